//! A* (Hart, Nilsson and Raphael, 1968).

use super::best_first::{BestFirst, Priority};
use crate::{Algorithm, Distinct, Goal, Heuristic, Merged, Merging, PathIn, Search, Space};

/// Finds a cheapest path by always expanding the node whose cost and estimate have the least sum. It
/// holds every state that it meets, and ends on any finite space.
#[derive(Clone, Copy, Debug)]
pub struct AStar<H, M = Distinct> {
    heuristic: H,
    merging: M,
}

impl<H> AStar<H> {
    /// The algorithm guided by `heuristic`, which must never be too high.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> AStar<H, Merged> {
        AStar { heuristic: self.heuristic, merging: Merged(merges) }
    }
}

impl<S: Space, H: Heuristic<S>, M: Merging<S>> Algorithm<S> for AStar<H, M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        BestFirst::new(space, starts, goal, self.heuristic, self.merging, Priority::SUM)
    }
}
