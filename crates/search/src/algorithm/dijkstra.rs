//! Dijkstra's algorithm, also called uniform-cost search.

use super::best_first::{BestFirst, Priority};
use crate::space::blind;
use crate::{Algorithm, Distinct, Goal, Merged, Merging, PathIn, Search, Space};

/// Finds a cheapest path by always expanding the cheapest node. It holds every state that it meets, and
/// ends on any finite space.
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra<M = Distinct> {
    merging: M,
}

impl Dijkstra {
    /// The algorithm, with no state merged with another.
    pub fn new() -> Self {
        Self { merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> Dijkstra<Merged> {
        Dijkstra { merging: Merged(merges) }
    }
}

impl Default for Dijkstra {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Space, M: Merging<S>> Algorithm<S> for Dijkstra<M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        BestFirst::new(space, starts, goal, blind, self.merging, Priority::SUM)
    }
}
