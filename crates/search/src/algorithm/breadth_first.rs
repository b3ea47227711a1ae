//! Breadth-first search.

use super::sweep::Sweep;
use crate::{Algorithm, Distinct, Goal, Merged, Merging, PathIn, Search, Space};

/// Finds a path of the fewest moves, whatever they cost. It holds every state that it meets, and ends
/// on any finite space.
#[derive(Clone, Copy, Debug)]
pub struct BreadthFirst<M = Distinct> {
    merging: M,
}

impl BreadthFirst {
    /// The algorithm, with no state merged with another.
    pub fn new() -> Self {
        Self { merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> BreadthFirst<Merged> {
        BreadthFirst { merging: Merged(merges) }
    }
}

impl Default for BreadthFirst {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Space, M: Merging<S>> Algorithm<S> for BreadthFirst<M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        Sweep::new(space, starts.into_iter().collect(), goal, self.merging)
    }
}
