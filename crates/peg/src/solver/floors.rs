//! Pegs that must not be captured.
//!
//! A peg jumps two holes at a time, so it keeps the parity of its row and of its column: its
//! *kind*. The pegs of one kind only ever get fewer. Once a kind is down to what the target needs,
//! a jump over one of them loses, and is not made.

use super::bits::Bits;
use super::layout::Layout;

/// The fewest pegs of each kind that can still reach a target.
pub struct Floors<B> {
    /// The holes of a kind, and its floor. Kinds whose floor is zero are left out.
    kinds: Vec<(B, u32)>,
}

impl<B: Bits> Floors<B> {
    /// Floors that forbid no jump.
    pub fn none() -> Self {
        Self { kinds: Vec::new() }
    }

    /// The floors for reaching any one of `targets`.
    pub fn new(layout: &Layout<'_, B>, targets: &[B]) -> Self {
        let mut kinds = [B::NONE; 4];
        for (index, hole) in layout.shape().holes().iter().enumerate() {
            let kind = &mut kinds[(hole.row() % 2 * 2 + hole.column() % 2) as usize];
            *kind = *kind | B::bit(layout.bit(index));
        }
        let with_floor = |kind: B| {
            let floor = targets.iter().map(|&target| (target & kind).count()).min()?;
            (floor > 0).then_some((kind, floor))
        };
        Self { kinds: kinds.into_iter().filter_map(with_floor).collect() }
    }

    /// The pegs of `position` that may be jumped over.
    #[inline(always)]
    pub fn spare_pegs(&self, position: B) -> B {
        self.kinds.iter().fold(position, |spare, &(kind, floor)| {
            if (position & kind).count() > floor { spare } else { spare & !kind }
        })
    }
}
