//! The bitboard layout and move generation. Holes are mapped to bits so that one expression finds
//! every jump along an axis.
//!
//! The hole in row r and column c is given bit (r x down + c x right) mod the word's width, with
//! strides chosen so that no two holes collide. With down = 5 and right = 1:
//!
//! ```text
//!      0  1  2  3  4        the triples along a row are bits (i, i + 1, i + 2),
//!      5  6  7  8  9        and those along a column are bits (i, i + 5, i + 10)
//!     10 11 12 13 14
//! ```
//!
//! A *triple* is three holes in a row, and those whose bits lie the same two distances apart form a
//! [`ShiftGroup`]. Rotating a position by those distances brings all three holes of each triple to
//! one bit. Where no strides fit, the holes are numbered in reading order, which only makes more
//! groups.

use super::bits::Bits;
use crate::shape::{MAX_HOLES, Shape};
use crate::{Board, Hole, Jump};

/// The triples whose middle and last bits lie at the same distances from their first.
struct ShiftGroup<B> {
    /// The bit of each triple's first hole.
    firsts: B,
    to_middle: u32,
    to_last: u32,
    /// The index of the triple that starts at each bit.
    triples: [u16; MAX_HOLES],
}

/// One jump, as the search sees it.
#[derive(Clone, Copy)]
pub struct Step<B> {
    /// The index of its triple in the shape.
    pub triple: usize,
    /// Whether it runs from the triple's last hole to its first.
    pub is_backwards: bool,
    /// The position after it.
    pub child: B,
}

/// A shape's holes and triples as bits.
pub struct Layout<'a, B> {
    shape: &'a Shape,
    bits: Vec<u32>,
    all: B,
    groups: Vec<ShiftGroup<B>>,
    triples: Vec<B>,
}

impl<'a, B: Bits> Layout<'a, B> {
    pub fn new(shape: &'a Shape) -> Self {
        let in_order = || (0..shape.holes().len() as u32).collect();
        let bits = strided_bits::<B>(shape.holes()).unwrap_or_else(in_order);
        let mut groups: Vec<ShiftGroup<B>> = Vec::new();
        let mut triples = Vec::with_capacity(shape.triples().len());
        for triple in shape.triples() {
            let [first, middle, last] = triple.map(|hole| bits[hole]);
            let [to_middle, to_last] = [middle, last].map(|it| it.wrapping_sub(first) % B::WIDTH);
            let fits =
                |group: &ShiftGroup<B>| (group.to_middle, group.to_last) == (to_middle, to_last);
            let group = groups.iter().position(fits).unwrap_or_else(|| {
                groups.push(ShiftGroup {
                    firsts: B::NONE,
                    to_middle,
                    to_last,
                    triples: [0; MAX_HOLES],
                });
                groups.len() - 1
            });
            groups[group].firsts = groups[group].firsts | B::bit(first);
            groups[group].triples[first as usize] = triples.len() as u16;
            triples.push(B::from_ones([first, middle, last]));
        }
        Self { shape, all: B::from_ones(bits.iter().copied()), bits, groups, triples }
    }

    pub fn shape(&self) -> &'a Shape {
        self.shape
    }

    /// The bit of the hole at `index`.
    pub fn bit(&self, index: usize) -> u32 {
        self.bits[index]
    }

    /// The bits of each triple.
    pub fn triples(&self) -> &[B] {
        &self.triples
    }

    pub fn position(&self, board: &Board) -> B {
        B::from_ones(board.peg_indices().map(|index| self.bits[index]))
    }

    /// The position with pegs and empty holes exchanged.
    #[inline(always)]
    pub fn complement(&self, position: B) -> B {
        position ^ self.all
    }

    /// Calls `visit` with each legal jump over one of `victims`, which are pegs of `position`. There
    /// is one wherever a triple has a victim in the middle and a peg at just one end.
    #[inline(always)]
    pub fn steps(&self, position: B, victims: B, visit: impl FnMut(Step<B>)) {
        self.steps_by(position, position, victims, visit);
    }

    /// As [`steps`](Self::steps), for the jumps that one of the pegs `movers` makes. With empty holes
    /// for `victims`, it gives the jumps that those pegs can take back.
    #[inline(always)]
    pub fn steps_by(&self, position: B, movers: B, victims: B, mut visit: impl FnMut(Step<B>)) {
        for group in &self.groups {
            let one_end = (position ^ position.rotated(group.to_last))
                & (movers | movers.rotated(group.to_last));
            for first in (one_end & victims.rotated(group.to_middle) & group.firsts).ones() {
                let triple = usize::from(group.triples[first as usize]);
                let child = position ^ self.triples[triple];
                visit(Step { triple, is_backwards: child.has(first), child });
            }
        }
    }

    /// The bits of the hole that `step` leaves, and of the one that it lands in.
    #[inline(always)]
    pub fn ends(&self, step: Step<B>) -> [u32; 2] {
        let [first, _, last] = self.shape.triples()[step.triple].map(|hole| self.bits[hole]);
        if step.is_backwards { [last, first] } else { [first, last] }
    }

    /// How many jumps are legal.
    #[inline(always)]
    pub fn mobility(&self, position: B) -> u32 {
        let jumps = |group: &ShiftGroup<B>| {
            (position ^ position.rotated(group.to_last))
                & position.rotated(group.to_middle)
                & group.firsts
        };
        self.groups.iter().map(|group| jumps(group).count()).sum()
    }

    /// The pegs that have no neighbour to jump, or to be jumped by.
    #[inline(always)]
    pub fn isolated(&self, position: B) -> B {
        self.groups.iter().fold(position, |alone, group| {
            let middles = position.rotated(group.to_middle) & group.firsts;
            let (early, late) = (middles & position, middles & position.rotated(group.to_last));
            let back = |pegs: B, distance: u32| pegs.rotated(B::WIDTH - distance);
            alone & !(early | back(early | late, group.to_middle) | back(late, group.to_last))
        })
    }

    /// The jump that turns `position` into `child`.
    pub fn jump_between(&self, position: B, child: B) -> Option<Jump> {
        let triple = self.triples.iter().position(|&triple| triple == position ^ child)?;
        let [first, _, last] = self.shape.triples()[triple];
        let (from, to) = if position.has(self.bits[first]) { (first, last) } else { (last, first) };
        Some(Jump::new(self.shape.holes()[from], self.shape.holes()[to]))
    }
}

fn strided_bits<B: Bits>(holes: &[Hole]) -> Option<Vec<u32>> {
    /// Larger strides along a row seldom fit where these do not.
    const RIGHT_STRIDES: [u32; 4] = [1, 2, 3, 4];
    let bits = |(down, right): (u32, u32)| {
        holes.iter().map(move |hole| (hole.row() * down + hole.column() * right) % B::WIDTH)
    };
    let fits = |&strides: &(u32, u32)| {
        let claim = |taken: B, bit| (!taken.has(bit)).then(|| taken | B::bit(bit));
        bits(strides).try_fold(B::NONE, claim).is_some()
    };
    let with_each_down = |right| (1..B::WIDTH).map(move |down| (down, right));
    RIGHT_STRIDES.into_iter().flat_map(with_each_down).find(fits).map(|it| bits(it).collect())
}
