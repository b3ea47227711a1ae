//! A start and a goal of the same shape.

use unriddle_search::{Mismatch, Space};
use unriddle_text::InputError;

use crate::{Board, Goal};

const SMALL_CELLS: usize = 16;

/// A board to start from and a board to reach.
///
/// As a [`Space`], its states are boards and its moves are the numbers of the tiles slid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

impl Puzzle {
    /// The puzzle of reaching `goal` from `start`, or an error if the goal does not fit the board.
    pub fn new(start: Board, goal: &Goal) -> Result<Self, InputError> {
        let goal = goal.board(start.rows(), start.columns())?;
        Ok(Self { start, goal })
    }

    /// The board to start from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The same goal from another board of the same shape.
    pub(crate) fn starting_at(&self, start: Board) -> Self {
        Self { start, goal: self.goal.clone() }
    }

    /// Whether its solution is a shortest one without being asked for.
    pub(crate) fn is_small(&self) -> bool {
        self.start.tiles().len() <= SMALL_CELLS || self.start.rows().min(self.start.columns()) == 1
    }

    /// Replays a solution by the plain rules.
    pub(crate) fn check(&self, moves: &[u16]) -> Result<(), Mismatch> {
        let is_solved = self.start.after(moves)? == self.goal;
        is_solved.then_some(()).ok_or_else(|| Mismatch::new("the moves do not end at the goal"))
    }
}

impl Space for Puzzle {
    type State = Board;
    type Move = u16;

    fn moves(&self, board: &Board, visit: impl FnMut(u16)) {
        board.movable_tiles().for_each(visit);
    }

    fn apply(&self, board: &Board, &tile: &u16) -> Board {
        let mut next = board.clone();
        // `Space` only asks for moves that it was given, and any other leaves the board as it is.
        let _ = next.slide(tile);
        next
    }

    fn undoes(&self, tile: &u16, previous: &u16) -> bool {
        tile == previous
    }

    fn heap_bytes(&self, board: &Board) -> usize {
        size_of_val(board.tiles()).next_multiple_of(16) + 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_rules_conform() {
        let puzzle = Puzzle::new("1 5 / 3 0 / 4 2".parse().unwrap(), &Goal::BlankLast).unwrap();
        let is_goal = |board: &Board| board == puzzle.goal();
        let kit = unriddle_search::Conformance::new(&puzzle, puzzle.start().clone(), is_goal);
        assert_eq!(kit.check(), Ok(360));
    }
}
