//! A position as bits, in whatever holds them, and the game on such positions.
//!
//! The public [`Row`](super::Row) has room for any n. A search keeps its millions of states in arrays of a
//! fixed length instead: blocks on the heap would be slow to free, and the allocator would keep their memory.

use std::fmt;
use std::hash::Hash;

use smallvec::{SmallVec, smallvec};
use unriddle_search::{BackwardSearch, Instance, Label, Reversible, Space, Symmetries, Symmetry};

use super::{Illegal, Piece, Puzzle};

/// A bit for each hole, and zeroes after the last.
pub(super) trait Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Ord + Hash {
    fn zeroed(holes: usize) -> Self;
}

pub(super) type AnyLength = SmallVec<[u64; 2]>;

impl Words for AnyLength {
    fn zeroed(holes: usize) -> Self {
        smallvec![0; holes.div_ceil(64)]
    }
}

impl<const N: usize> Words for [u64; N] {
    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

/// A position. Holes count from 0 at the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Line<W> {
    /// A bit is set for each hole that holds a toad.
    pub(super) toads: W,
    gap: u32,
    holes: u32,
}

impl<W: Words> Line<W> {
    pub(super) fn new(holes: usize, piece: impl Fn(usize) -> Option<Piece>) -> Self {
        let mut line = Self { toads: W::zeroed(holes), gap: 0, holes: holes as u32 };
        for hole in 0..holes {
            match piece(hole) {
                Some(Piece::Toad) => line.flip(hole),
                Some(Piece::Frog) => {}
                None => line.gap = hole as u32,
            }
        }
        line
    }

    /// So many of `left`, the gap, and the other kind in the holes that remain.
    pub(super) fn sides(holes: usize, (count, left): (usize, Piece)) -> Self {
        let piece = |hole| if hole < count { left } else { left.other() };
        Self::new(holes, |hole| (hole != count).then(|| piece(hole)))
    }

    /// The same pieces, with the frogs left of the gap and the toads right of it.
    pub(super) fn goal(&self) -> Self {
        Self::sides(self.holes(), (self.frogs(), Piece::Frog))
    }

    /// How many frogs there are, which is also the hole of the gap at the goal.
    pub(super) fn frogs(&self) -> usize {
        let words = &self.toads.as_ref()[..self.holes().div_ceil(64)];
        self.holes() - 1 - words.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    fn flip(&mut self, hole: usize) {
        self.toads.as_mut()[hole / 64] ^= 1 << (hole % 64);
    }

    pub(super) fn holes(&self) -> usize {
        self.holes as usize
    }

    pub(super) fn gap(&self) -> usize {
        self.gap as usize
    }

    pub(super) fn piece(&self, hole: usize) -> Option<Piece> {
        let is_toad = || self.toads.as_ref()[hole / 64] >> (hole % 64) & 1 == 1;
        (hole != self.gap() && hole < self.holes())
            .then(|| if is_toad() { Piece::Toad } else { Piece::Frog })
    }

    /// Moves the piece in `hole` into the gap.
    pub(super) fn hop(&mut self, hole: usize) {
        if self.piece(hole) == Some(Piece::Toad) {
            self.flip(hole);
            self.flip(self.gap());
        }
        self.gap = hole as u32;
    }

    /// Why the piece in `hole` may not go into the gap, if it may not.
    #[inline]
    pub(super) fn check(&self, hole: usize, is_forward_only: bool) -> Result<(), Illegal> {
        let empty = if hole == self.gap() { Illegal::Gap } else { Illegal::NoHole(self.holes()) };
        let (piece, distance) = (self.piece(hole).ok_or(empty)?, hole.abs_diff(self.gap()));
        if distance > 2 {
            Err(Illegal::TooFar(piece, distance))
        } else if !is_forward_only {
            Ok(())
        } else if (hole < self.gap()) != (piece == Piece::Toad) {
            Err(Illegal::Backward(piece))
        } else if distance == 2 && self.piece(hole.midpoint(self.gap())) == Some(piece) {
            Err(Illegal::OwnKind(piece))
        } else {
            Ok(())
        }
    }

    /// The holes whose piece may go into the gap.
    pub(super) fn moves(&self, is_forward_only: bool) -> impl Iterator<Item = usize> {
        self.near_the_gap().filter(move |&hole| self.check(hole, is_forward_only).is_ok())
    }

    /// The line after the move from `hole`.
    pub(super) fn after(&self, hole: usize) -> Self {
        let mut next = self.clone();
        next.hop(hole);
        next
    }

    /// The lines from which one move leads here.
    pub(super) fn earlier(&self, is_forward_only: bool) -> impl Iterator<Item = Self> {
        let near = self.near_the_gap().map(|hole| self.after(hole));
        near.filter(move |before| before.check(self.gap(), is_forward_only).is_ok())
    }

    /// The line in a mirror, with the kinds exchanged.
    pub(super) fn mirrored(&self) -> Self {
        Self::new(self.holes(), |hole| self.piece(self.holes() - 1 - hole).map(Piece::other))
    }

    /// The holes within a jump of the gap.
    fn near_the_gap(&self) -> impl Iterator<Item = usize> {
        let gap = self.gap();
        (gap.saturating_sub(2)..self.holes().min(gap + 3)).filter(move |&hole| hole != gap)
    }
}

/// `TT_FF`.
impl<W: Words> fmt::Display for Line<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |hole| {
            self.piece(hole).map_or('_', |piece| if piece == Piece::Toad { 'T' } else { 'F' })
        };
        formatter.pad(&(0..self.holes()).map(letter).collect::<String>())
    }
}

/// A [`Puzzle`] on lines of `W`. A move is the hole of the piece that goes into the gap.
pub(super) struct Game<W> {
    start: Line<W>,
    goal: Line<W>,
    is_forward_only: bool,
}

impl<W: Words> Game<W> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let start = Line::new(puzzle.start().holes(), |hole| puzzle.start().piece(hole));
        Self { goal: start.goal(), start, is_forward_only: puzzle.is_forward_only() }
    }
}

impl<W: Words> Space for Game<W> {
    type State = Line<W>;
    type Move = usize;

    fn moves(&self, line: &Line<W>, visit: impl FnMut(usize)) {
        line.moves(self.is_forward_only).for_each(visit);
    }

    fn apply(&self, line: &Line<W>, &hole: &usize) -> Line<W> {
        line.after(hole)
    }
}

impl<W: Words> Reversible for Game<W> {
    fn predecessors(&self, line: &Line<W>, mut visit: impl FnMut(Line<W>, u64)) {
        line.earlier(self.is_forward_only).for_each(|before| visit(before, 1));
    }
}

impl<W: Words> Symmetry for Game<W> {
    fn images(&self, line: &Line<W>, mut visit: impl FnMut(Line<W>)) {
        visit(line.mirrored());
    }
}

impl<W: Words> Instance for Game<W> {
    fn start(&self) -> Line<W> {
        self.start.clone()
    }

    fn is_goal(&self, line: &Line<W>) -> bool {
        line.gap == self.goal.gap && line.toads == self.goal.toads
    }

    /// The mirror exchanges the kinds, so it needs as many of each.
    fn symmetries(&self) -> Option<Symmetries<Self>> {
        (self.goal.mirrored() == self.goal).then(Symmetries::by_images)
    }

    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        Some(BackwardSearch::from_goals(vec![self.goal.clone()]))
    }

    fn label(&self, line: &Line<W>) -> Label {
        line.to_string().into()
    }
}
