//! Weighted A* (Pohl, 1970).

use super::best_first::{BestFirst, Priority};
use crate::{Algorithm, Distinct, Goal, Heuristic, Merged, Merging, PathIn, Search, Space};

/// A* that trusts its estimates more than its costs, and so trades length for speed. If the heuristic
/// is never too high, the path costs at most the weight times the cheapest.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar<H, M = Distinct> {
    heuristic: H,
    priority: Priority,
    merging: M,
}

impl<H> WeightedAStar<H> {
    /// The algorithm with `weight` times the estimates of `heuristic`. A weight below 1 counts as 1.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self { heuristic, priority: Priority::weighted(weight.max(1.0)), merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> WeightedAStar<H, Merged> {
        WeightedAStar {
            heuristic: self.heuristic,
            priority: self.priority,
            merging: Merged(merges),
        }
    }
}

impl<S: Space, H: Heuristic<S>, M: Merging<S>> Algorithm<S> for WeightedAStar<H, M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        BestFirst::new(space, starts, goal, self.heuristic, self.merging, self.priority)
    }
}
