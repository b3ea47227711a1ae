//! Alpha-beta with iterative deepening and a transposition table.

use super::negamax::{Negamax, Settings};
use super::{Decision, Game};
use crate::Search;

/// Skips the moves that cannot change the result, and looks one move further each time until the
/// result is proved.
///
/// Run under a time limit, it stops with the decision of the last depth that it completed. The table
/// takes equal states to be worth the same however they were reached, so a rule such as a draw by
/// repetition must be part of the state.
#[derive(Clone, Copy, Debug)]
pub struct AlphaBeta {
    depth: u32,
    deepens: bool,
    table_entries: usize,
}

impl AlphaBeta {
    /// No limit on depth, and a table of up to 400,000 states.
    pub fn new() -> Self {
        Self { depth: u32::MAX, deepens: true, table_entries: 400_000 }
    }

    /// Looks no more than `depth` moves ahead, and at least one.
    #[must_use]
    pub fn with_depth(mut self, depth: u32) -> Self {
        self.depth = depth.max(1);
        self
    }

    /// With `false`, goes to the full depth at once, and has no decision until it ends.
    #[must_use]
    pub fn with_deepening(mut self, deepens: bool) -> Self {
        self.deepens = deepens;
        self
    }

    /// Remembers up to this many states, with their bounds and best moves; 0 turns the table off.
    #[must_use]
    pub fn with_table(mut self, entries: usize) -> Self {
        self.table_entries = entries;
        self
    }

    /// A search from `start`, ready to be stepped or run.
    pub fn search<G: Game>(
        self,
        game: &G,
        start: G::State,
    ) -> impl Search<State = G::State, Solution = Decision<G::Move>> {
        let depths = if self.deepens { 1 } else { self.depth }..=self.depth;
        Negamax::new(
            game,
            start,
            Settings { depths, prunes: true, table_entries: self.table_entries },
        )
    }
}

impl Default for AlphaBeta {
    fn default() -> Self {
        Self::new()
    }
}
