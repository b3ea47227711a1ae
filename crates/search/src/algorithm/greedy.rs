//! Greedy best-first search.

use super::best_first::{BestFirst, Priority};
use crate::{Algorithm, Distinct, Goal, Heuristic, Merged, Merging, PathIn, Search, Space};

/// Always expands the node with the lowest estimate, whatever it cost to reach. It is quick, its paths
/// can be long, and it ends on any finite space.
#[derive(Clone, Copy, Debug)]
pub struct Greedy<H, M = Distinct> {
    heuristic: H,
    merging: M,
}

impl<H> Greedy<H> {
    /// The algorithm guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> Greedy<H, Merged> {
        Greedy { heuristic: self.heuristic, merging: Merged(merges) }
    }
}

impl<S: Space, H: Heuristic<S>, M: Merging<S>> Algorithm<S> for Greedy<H, M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        BestFirst::new(space, starts, goal, self.heuristic, self.merging, Priority::ESTIMATE)
    }
}
