//! The row, and its moves.

use std::fmt;

use num_bigint::BigUint;
use smallvec::{SmallVec, smallvec};
use unriddle_search::{Reversible, Space, Specimen, Symmetry};
use unriddle_text::{InputError, grouped};

/// The largest n. Its solution has 25 million moves.
pub const MOST_PAIRS: usize = 5000;

/// One of the two kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Starts on the left.
    Toad,
    /// Starts on the right.
    Frog,
}

/// A position. Holes count from 0 at the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    /// A bit for each hole that holds a toad.
    toads: SmallVec<[u64; 2]>,
    gap: u32,
    holes: u32,
}

impl Row {
    fn new(holes: usize, piece: impl Fn(usize) -> Option<Piece>) -> Self {
        let mut row = Self { toads: smallvec![0; holes.div_ceil(64)], gap: 0, holes: holes as u32 };
        for hole in 0..holes {
            match piece(hole) {
                Some(Piece::Toad) => row.flip(hole),
                Some(Piece::Frog) => {}
                None => row.gap = hole as u32,
            }
        }
        row
    }

    fn flip(&mut self, hole: usize) {
        self.toads[hole / 64] ^= 1 << (hole % 64);
    }

    /// How many holes there are.
    pub fn holes(&self) -> usize {
        self.holes as usize
    }

    /// The empty hole.
    pub fn gap(&self) -> usize {
        self.gap as usize
    }

    /// What is in a hole; `None` for the gap, or past the end.
    pub fn piece(&self, hole: usize) -> Option<Piece> {
        let is_filled = hole != self.gap() && hole < self.holes();
        is_filled.then(|| {
            if self.toads[hole / 64] >> (hole % 64) & 1 == 1 { Piece::Toad } else { Piece::Frog }
        })
    }

    /// Moves the piece in `hole` into the gap.
    pub(super) fn hop(&mut self, hole: usize) {
        if self.piece(hole) == Some(Piece::Toad) {
            self.flip(hole);
            self.flip(self.gap());
        }
        self.gap = hole as u32;
    }
}

/// `TT_FF`.
impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |hole| {
            self.piece(hole).map_or('_', |piece| if piece == Piece::Toad { 'T' } else { 'F' })
        };
        formatter.pad(&(0..self.holes()).map(letter).collect::<String>())
    }
}

/// The puzzle for one n. A move is the hole of the piece that goes into the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frogs {
    pairs: usize,
    is_forward_only: bool,
}

impl Frogs {
    /// The game with `pairs` of each kind, in which any piece may move either way.
    pub fn new(pairs: usize) -> Result<Self, InputError> {
        if !(1..=MOST_PAIRS).contains(&pairs) {
            return Err(InputError::new(format!(
                "found {pairs} of each kind; expected from 1 to the limit of {}",
                grouped(MOST_PAIRS)
            )));
        }
        Ok(Self { pairs, is_forward_only: false })
    }

    /// With `true`, toads move only right and frogs only left, and each jumps only the other kind.
    #[must_use]
    pub fn with_forward_only(self, is_forward_only: bool) -> Self {
        Self { is_forward_only, ..self }
    }

    /// The number of each kind.
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    /// The length of a shortest solution, which is known to be n(n + 2) under either rule.
    pub fn fewest_moves(&self) -> usize {
        self.pairs * (self.pairs + 2)
    }

    /// Toads on the left.
    pub fn start(&self) -> Row {
        self.sides(Piece::Toad, Piece::Frog)
    }

    /// Toads on the right.
    pub fn goal(&self) -> Row {
        self.sides(Piece::Frog, Piece::Toad)
    }

    /// The rows that there are, (2n + 1) C(2n, n), in decimal.
    pub fn states(&self) -> String {
        let orders = (1..=self.pairs)
            .fold(BigUint::from(1_u8), |ways, chosen| ways * (self.pairs + chosen) / chosen);
        (orders * (2 * self.pairs + 1)).to_string()
    }

    /// Whether the piece in `hole` may go into the gap.
    pub fn allows(&self, row: &Row, hole: usize) -> bool {
        let (Some(piece), distance @ (1 | 2)) = (row.piece(hole), hole.abs_diff(row.gap())) else {
            return false;
        };
        let is_forward = (hole < row.gap()) == (piece == Piece::Toad);
        let passes_its_own = distance == 2 && row.piece(hole.midpoint(row.gap())) == Some(piece);
        !self.is_forward_only || is_forward && !passes_its_own
    }

    fn sides(&self, left: Piece, right: Piece) -> Row {
        Row::new(2 * self.pairs + 1, |hole| {
            (hole != self.pairs).then_some(if hole < self.pairs { left } else { right })
        })
    }
}

/// The holes within a jump of the gap.
fn near_the_gap(row: &Row) -> impl Iterator<Item = usize> {
    (row.gap().saturating_sub(2)..row.holes().min(row.gap() + 3)).filter(|&hole| hole != row.gap())
}

impl Space for Frogs {
    type State = Row;
    type Move = usize;

    fn moves(&self, row: &Row, visit: impl FnMut(usize)) {
        near_the_gap(row).filter(|&hole| self.allows(row, hole)).for_each(visit);
    }

    fn apply(&self, row: &Row, &hole: &usize) -> Row {
        let mut next = row.clone();
        next.hop(hole);
        next
    }

    fn heap_bytes(&self, row: &Row) -> usize {
        // A clone rounds its room up.
        if row.toads.spilled() { size_of_val(&row.toads[..]).next_power_of_two() + 16 } else { 0 }
    }
}

impl Reversible for Frogs {
    fn predecessors(&self, row: &Row, mut visit: impl FnMut(Row, u64)) {
        let earlier = near_the_gap(row).map(|hole| self.apply(row, &hole));
        earlier.filter(|before| self.allows(before, row.gap())).for_each(|before| visit(before, 1));
    }
}

/// Seen in a mirror, with the kinds exchanged, it is the same puzzle.
impl Symmetry for Frogs {
    fn images(&self, row: &Row, mut visit: impl FnMut(Row)) {
        let other = |piece| if piece == Piece::Toad { Piece::Frog } else { Piece::Toad };
        visit(Row::new(row.holes(), |hole| row.piece(row.holes() - 1 - hole).map(other)));
    }
}

#[doc(hidden)]
impl Specimen for Frogs {
    fn start(&self) -> Row {
        Self::start(self)
    }

    fn is_goal(&self, row: &Row) -> bool {
        row.gap() == self.pairs && (0..self.pairs).all(|hole| row.piece(hole) == Some(Piece::Frog))
    }

    fn goals(&self) -> Vec<Row> {
        vec![self.goal()]
    }

    fn label(&self, row: &Row) -> String {
        row.to_string()
    }
}
