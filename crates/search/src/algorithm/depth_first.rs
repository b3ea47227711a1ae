//! Depth-first search.

use super::descent::{Depth, Descent};
use crate::{Algorithm, Distinct, Goal, Memory, Merged, Merging, PathIn, Search, Space};

/// Follows each move as far as it leads before it tries the next. Its paths can be very long, and
/// whether it ends depends on its [`Memory`].
#[derive(Clone, Copy, Debug)]
pub struct DepthFirst<M = Distinct> {
    memory: Memory,
    depth: usize,
    merging: M,
}

impl DepthFirst {
    /// The algorithm with a visited set and no limit on depth.
    pub fn new() -> Self {
        Self { memory: Memory::Visited, depth: usize::MAX, merging: Distinct }
    }

    /// Sets which states it refuses to enter again.
    #[must_use]
    pub fn with_memory(mut self, memory: Memory) -> Self {
        self.memory = memory;
        self
    }

    /// Turns back after `moves` moves. If it then finds no goal, it has only given up. A visited
    /// set bars a state that was first met too deep, so use [`Memory::Path`] to miss no path this short.
    #[must_use]
    pub fn with_depth(mut self, moves: usize) -> Self {
        self.depth = moves;
        self
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> DepthFirst<Merged> {
        DepthFirst { memory: self.memory, depth: self.depth, merging: Merged(merges) }
    }
}

impl Default for DepthFirst {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Space, M: Merging<S>> Algorithm<S> for DepthFirst<M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        let starts = starts.into_iter().collect();
        Descent::new(space, starts, goal, self.memory, self.merging, Depth::Fixed(self.depth))
    }
}
