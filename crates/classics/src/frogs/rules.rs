//! The row, and its moves.

use std::fmt;

use num_bigint::BigUint;
use unriddle_search::{Reversible, Space, Symmetry};
use unriddle_text::{InputError, grouped};

use super::line::{AnyLength, Game, Line};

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

impl Piece {
    pub(super) fn other(self) -> Self {
        if self == Self::Toad { Self::Frog } else { Self::Toad }
    }
}

/// A position. Holes count from 0 at the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub(super) Line<AnyLength>);

impl Row {
    /// How many holes there are.
    pub fn holes(&self) -> usize {
        self.0.holes()
    }

    /// The empty hole.
    pub fn gap(&self) -> usize {
        self.0.gap()
    }

    /// What is in a hole; `None` for the gap, or past the end.
    pub fn piece(&self, hole: usize) -> Option<Piece> {
        self.0.piece(hole)
    }
}

/// `TT_FF`.
impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The puzzle for one n. A move is the hole of the piece that goes into the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frogs {
    pairs: usize,
    pub(super) is_forward_only: bool,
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
        Row(Line::sides(self.pairs, Piece::Toad))
    }

    /// Toads on the right.
    pub fn goal(&self) -> Row {
        Row(Line::sides(self.pairs, Piece::Frog))
    }

    /// The rows that there are, (2n + 1) C(2n, n), in decimal.
    pub fn states(&self) -> String {
        let orders = (1..=self.pairs)
            .fold(BigUint::from(1_u8), |ways, chosen| ways * (self.pairs + chosen) / chosen);
        (orders * (2 * self.pairs + 1)).to_string()
    }

    /// Whether the piece in `hole` may go into the gap.
    pub fn allows(&self, row: &Row, hole: usize) -> bool {
        Game::new(self).allows(&row.0, hole)
    }
}

impl Space for Frogs {
    type State = Row;
    type Move = usize;

    fn moves(&self, row: &Row, visit: impl FnMut(usize)) {
        Game::new(self).moves(&row.0, visit);
    }

    fn apply(&self, row: &Row, hole: &usize) -> Row {
        Row(Game::new(self).apply(&row.0, hole))
    }

    fn heap_bytes(&self, Row(Line { toads, .. }): &Row) -> usize {
        // A clone rounds its room up.
        if toads.spilled() { size_of_val(&toads[..]).next_power_of_two() + 16 } else { 0 }
    }
}

impl Reversible for Frogs {
    fn predecessors(&self, row: &Row, mut visit: impl FnMut(Row, u64)) {
        Game::new(self).predecessors(&row.0, |line, cost| visit(Row(line), cost));
    }
}

/// Seen in a mirror, with the kinds exchanged, it is the same puzzle.
impl Symmetry for Frogs {
    fn images(&self, row: &Row, mut visit: impl FnMut(Row)) {
        Game::new(self).images(&row.0, |line| visit(Row(line)));
    }
}
