//! Depth-first iterative deepening.

use super::descent::{Depth, Descent};
use crate::{Algorithm, Distinct, Goal, Memory, PathIn, Search, Space};

/// Searches depth first to one move, then to two, and so on. It finds a path of the fewest moves, and
/// holds only the path that it is on.
#[derive(Clone, Copy, Debug)]
pub struct IterativeDeepening {
    memory: Memory,
}

impl IterativeDeepening {
    /// The algorithm with path checking, so that it ends on any finite space.
    pub fn new() -> Self {
        Self { memory: Memory::Path }
    }

    /// Sets whether it refuses the states on its current path. Without that, a cycle keeps it from
    /// ever proving that there is no path.
    #[must_use]
    pub fn with_path_check(mut self, checks: bool) -> Self {
        self.memory = if checks { Memory::Path } else { Memory::None };
        self
    }
}

impl Default for IterativeDeepening {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Space> Algorithm<S> for IterativeDeepening {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        Descent::new(
            space,
            starts.into_iter().collect(),
            goal,
            self.memory,
            Distinct,
            Depth::Growing,
        )
    }
}
