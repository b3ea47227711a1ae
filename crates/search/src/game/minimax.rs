//! Minimax: every line, to a fixed depth.

use super::negamax::{Negamax, Settings};
use super::{Decision, Game};
use crate::Search;

/// Looks at every sequence of moves up to a depth. It is the yardstick for [`AlphaBeta`](super::AlphaBeta),
/// which finds the same value with less work.
#[derive(Clone, Copy, Debug)]
pub struct Minimax {
    depth: u32,
}

impl Minimax {
    /// A search that looks `depth` moves ahead, and at least one.
    pub fn new(depth: u32) -> Self {
        Self { depth: depth.max(1) }
    }

    /// A search from `start`, ready to be stepped or run.
    pub fn search<G: Game>(
        self,
        game: &G,
        start: G::State,
    ) -> impl Search<State = G::State, Solution = Decision<G::Move>> {
        let settings =
            Settings { depths: self.depth..=self.depth, prunes: false, table_entries: 0 };
        Negamax::new(game, start, settings)
    }
}
