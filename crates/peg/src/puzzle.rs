//! A start and a goal on the same holes.

use unriddle_search::Space;
use unriddle_text::{InputError, counted};

use crate::{Board, Hole, IllegalJump, Jump};

/// How a game must end. It is written, and read, as `any`, a hole's name or a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// One peg, anywhere.
    Any,
    /// One peg, in this hole.
    Hole(Hole),
    /// Exactly these pegs.
    Board(Board),
}

impl Goal {
    /// How many pegs are left at the end.
    pub fn peg_count(&self) -> usize {
        match self {
            Self::Any | Self::Hole(_) => 1,
            Self::Board(board) => board.peg_count(),
        }
    }

    /// Whether a game that has come to `board` is won.
    pub fn is_met_by(&self, board: &Board) -> bool {
        match self {
            Self::Any => board.peg_count() == 1,
            Self::Hole(hole) => board.peg_count() == 1 && board.has_peg(*hole),
            Self::Board(goal) => board == goal,
        }
    }
}

/// A start, and a goal that fits its holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Goal,
}

impl Puzzle {
    /// The puzzle of reaching `goal` from `start`.
    ///
    /// Without a goal, an unchanged preset on the English board ends at `d4`, a board that was read
    /// under the comment `# To solve it, give --goal c3` ends there, and any other with one peg anywhere.
    pub fn new(start: Board, goal: Option<&Goal>) -> Result<Self, InputError> {
        let goal = match goal.or(start.usual_goal()) {
            None | Some(Goal::Any) => Goal::Any,
            Some(&Goal::Hole(hole)) => start.locate(hole, "goal").map(|_| Goal::Hole(hole))?,
            Some(Goal::Board(board)) => {
                check_same_holes(&start, board)?;
                // The start decides the directions, so a triangle's goal may be padded with `X`.
                Goal::Board(start.with_pegs(|index| board.has_peg_at(index)))
            }
        };
        Ok(Self { start, goal })
    }

    pub(crate) fn to_any(start: Board) -> Self {
        Self { start, goal: Goal::Any }
    }

    /// What is left of the puzzle once `jump` is made: a new start, and the same goal.
    pub fn after(&self, jump: Jump) -> Result<Self, IllegalJump> {
        let mut rest = self.clone();
        rest.start.play(jump).map(|()| rest)
    }

    /// The board before the first jump.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// How the game must end.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The one board that meets the goal; `None` if the last peg may be anywhere.
    pub(crate) fn goal_board(&self) -> Option<Board> {
        match &self.goal {
            Goal::Any => None,
            Goal::Hole(hole) => Some(self.start.with_pegs(|it| self.start.holes()[it] == *hole)),
            Goal::Board(board) => Some(board.clone()),
        }
    }

    /// Every board that meets the goal. It is not for long lines.
    pub(crate) fn goal_boards(&self) -> Vec<Board> {
        let lone_pegs =
            || (0..self.start.holes().len()).map(|it| self.start.with_lone_peg(it)).collect();
        self.goal_board().map_or_else(lone_pegs, |goal| vec![goal])
    }
}

fn check_same_holes(start: &Board, goal: &Board) -> Result<(), InputError> {
    if start.holes() == goal.holes() {
        return Ok(());
    }
    let only_in = |board: &Board, other: &Board| {
        board.holes().iter().copied().find(|&hole| other.cell(hole).is_none())
    };
    let extra = only_in(goal, start).map(|hole| format!("with {hole}"));
    let missing = || only_in(start, goal).map(|hole| format!("without {hole}"));
    Err(InputError::new(format!(
        "found a goal of {}, {}; expected the same {} as the start",
        counted(goal.holes().len(), "hole"),
        extra.or_else(missing).unwrap_or_default(),
        counted(start.holes().len(), "hole"),
    )))
}

impl Space for Puzzle {
    type State = Board;
    type Move = Jump;

    fn moves(&self, board: &Board, visit: impl FnMut(Jump)) {
        board.jumps().for_each(visit);
    }

    fn apply(&self, board: &Board, jump: &Jump) -> Board {
        let mut next = board.clone();
        let played = next.play(*jump);
        debug_assert!(played.is_ok(), "a search applies only the jumps that it was given");
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_rules_conform() {
        let puzzle = Puzzle::new("plus".parse().unwrap(), None).unwrap();
        let is_goal = |board: &Board| board.peg_count() == 1;
        let kit = unriddle_search::Conformance::new(&puzzle, puzzle.start().clone(), is_goal);
        assert_eq!(kit.check(), Ok(153));
    }
}
