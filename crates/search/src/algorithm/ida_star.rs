//! Iterative-deepening A* (Korf, 1985).

use super::descent::{Deepening, Descent};
use crate::{Algorithm, Distinct, Goal, Heuristic, Memory, PathIn, Search, Space};

/// Searches depth first, and turns back where cost and estimate pass a bound. The next bound is the
/// least sum that passed. It finds a cheapest path, and holds only the path that it is on.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar<H> {
    heuristic: H,
    memory: Memory,
}

impl<H> IdaStar<H> {
    /// The algorithm guided by `heuristic`, which must never be too high, and without path checking.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, memory: Memory::None }
    }

    /// Sets whether it refuses the states on its current path. That costs time at every node, but
    /// lets it end on a space that has cycles and no path, or cycles that cost nothing.
    #[must_use]
    pub fn with_path_check(mut self, checks: bool) -> Self {
        self.memory = if checks { Memory::Path } else { Memory::None };
        self
    }
}

impl<S: Space, H: Heuristic<S>> Algorithm<S> for IdaStar<H> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        let remembering = (self.memory, Distinct);
        Descent::new(
            space,
            starts.into_iter().collect(),
            goal,
            self.heuristic,
            remembering,
            Deepening::ByCost,
        )
    }
}
