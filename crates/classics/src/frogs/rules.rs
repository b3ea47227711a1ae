//! The row, and its moves.

use std::fmt;

use unriddle_search::{Reversible, Space, Symmetry};
use unriddle_text::{InputError, grouped};

use super::Puzzle;
use super::line::{AnyLength, Line};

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

    pub(super) fn name(self) -> &'static str {
        if self == Self::Toad { "toad" } else { "frog" }
    }
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The row has only so many holes.
    NoHole(usize),
    /// The hole is the gap.
    Gap,
    /// The piece is so many holes from the gap.
    TooFar(Piece, usize),
    /// The piece would go back, where pieces only go forward.
    Backward(Piece),
    /// The piece would jump its own kind, where pieces only go forward.
    OwnKind(Piece),
    /// In a list of rows, more has changed than one piece's going into the gap.
    NoMove,
}

impl fmt::Display for Illegal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match *self {
            Self::NoHole(holes) => format!("there is no such hole; they count from 1 to {holes}"),
            Self::Gap => "that hole is the gap".to_owned(),
            Self::TooFar(piece, holes) => {
                format!("the {} is {holes} holes from the gap, and can go 2 at most", piece.name())
            }
            Self::Backward(piece) => {
                let way = if piece == Piece::Toad { "right" } else { "left" };
                format!("a {} may move only {way}", piece.name())
            }
            Self::OwnKind(piece) => format!("a {0} may not jump a {0}", piece.name()),
            Self::NoMove => "no move of one piece into the gap gives this row".to_owned(),
        })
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
        Row(Line::sides(2 * self.pairs + 1, (self.pairs, Piece::Toad)))
    }

    /// Toads on the right.
    pub fn goal(&self) -> Row {
        Row(self.start().0.goal())
    }

    /// The rows that there are, (2n + 1) C(2n, n), in decimal.
    pub fn states(&self) -> String {
        Puzzle::from(*self).states()
    }

    /// Whether the piece in `hole` may go into the gap.
    pub fn allows(&self, row: &Row, hole: usize) -> bool {
        row.0.check(hole, self.is_forward_only).is_ok()
    }
}

impl Space for Frogs {
    type State = Row;
    type Move = usize;

    fn moves(&self, row: &Row, visit: impl FnMut(usize)) {
        row.0.moves(self.is_forward_only).for_each(visit);
    }

    fn apply(&self, row: &Row, hole: &usize) -> Row {
        Row(row.0.after(*hole))
    }

    fn heap_bytes(&self, Row(Line { toads, .. }): &Row) -> usize {
        // A clone rounds its room up.
        if toads.spilled() { size_of_val(&toads[..]).next_power_of_two() + 16 } else { 0 }
    }
}

impl Reversible for Frogs {
    fn predecessors(&self, row: &Row, mut visit: impl FnMut(Row, u64)) {
        row.0.earlier(self.is_forward_only).for_each(|line| visit(Row(line), 1));
    }
}

/// Seen in a mirror, with the kinds exchanged, it is the same puzzle.
impl Symmetry for Frogs {
    fn images(&self, row: &Row, mut visit: impl FnMut(Row)) {
        visit(Row(row.0.mirrored()));
    }
}
