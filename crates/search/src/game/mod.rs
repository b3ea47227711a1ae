//! Games of two sides that take turns, where one side's gain is the other's loss.

mod alpha_beta;
mod memory;
mod minimax;
mod negamax;

pub use alpha_beta::AlphaBeta;
pub use minimax::Minimax;

use std::cmp::Ordering;

use crate::Space;

/// A [`Space`] in which the sides alternate. A state says whose turn it is, and everything here is
/// seen by that side. List the likeliest moves first: alpha-beta gains by it.
pub trait Game: Space {
    /// `None` while the game goes on. Then `Greater` if the side to move has won, `Less` if it has
    /// lost, and `Equal` for a draw. A state without moves that gives `None` counts as a draw.
    fn result(&self, state: &Self::State) -> Option<Ordering>;

    /// A guess at how good an unfinished state is, for where the search stops looking. Zero is even,
    /// and the opponent's view is the negative.
    fn evaluate(&self, _state: &Self::State) -> i32 {
        0
    }
}

/// What a search makes of a state, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Worth {
    /// Proved: a win within this many moves by the two sides together.
    Win(u32),
    /// Proved: a loss within this many moves by the two sides together.
    Loss(u32),
    /// Proved: a draw.
    Draw,
    /// Not proved: the evaluation at the end of the best line seen.
    Estimate(i32),
}

/// The move that a game search would make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision<Move> {
    best: Option<Move>,
    worth: Worth,
    depth: u32,
}

impl<Move> Decision<Move> {
    /// The move; `None` if the game is over.
    pub fn best(&self) -> Option<&Move> {
        self.best.as_ref()
    }

    /// What it leads to.
    pub fn worth(&self) -> Worth {
        self.worth
    }

    /// How many moves ahead the search looked.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}
