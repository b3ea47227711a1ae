//! Counting a space layer by layer.

use super::sweep::Sweep;
use crate::store::Id;
use crate::{Distinct, Goal, Merged, Merging, Observer, Search, Space, Stats, Step};

/// Visits every reachable state once, breadth first, and counts them by their distance in moves.
///
/// An observer sees each state, with that distance as its cost. A stopped search gives the layers that
/// it has counted in full.
#[derive(Clone, Copy, Debug)]
pub struct Layers<M = Distinct> {
    merging: M,
}

impl Layers {
    /// The enumeration, with no state merged with another.
    pub fn new() -> Self {
        Self { merging: Distinct }
    }

    /// Counts a state and its images under [`Symmetry`](crate::Symmetry) as one, if `merges`.
    pub fn with_symmetry(self, merges: bool) -> Layers<Merged> {
        Layers { merging: Merged(merges) }
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Layers<M> {
    /// An enumeration from `starts`, ready to be stepped or run. Its solution is the counts.
    pub fn search<S: Space>(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
    ) -> impl Search<State = S::State, Solution = Vec<u64>>
    where
        M: Merging<S>,
    {
        Counting(Sweep::new(
            space,
            starts.into_iter().collect(),
            |_: &S::State| false,
            self.merging,
        ))
    }
}

struct Counting<'a, S: Space, G, M>(Sweep<'a, S, G, M>);

impl<S: Space, G, M> Counting<'_, S, G, M> {
    /// The store is in order of depth, so each layer's end is found by halving.
    fn by_depth(&self) -> Vec<u64> {
        let (store, mut counts, mut start) = (&self.0.store, Vec::new(), 0);
        // A layer is whole once every node before it has been expanded.
        while start < store.len() && start <= self.0.next {
            let (mut inside, mut beyond) = (start, store.len());
            while beyond - inside > 1 {
                let middle = inside.midpoint(beyond);
                *if store.cost(middle as Id) == counts.len() as u64 {
                    &mut inside
                } else {
                    &mut beyond
                } = middle;
            }
            counts.push((beyond - start) as u64);
            start = beyond;
        }
        counts
    }
}

impl<S: Space, G: Goal<S::State>, M: Merging<S>> Search for Counting<'_, S, G, M> {
    type State = S::State;
    type Solution = Vec<u64>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<Vec<u64>> {
        match self.0.step_observed(fuel, observer) {
            Step::Running => Step::Running,
            Step::Stopped(reason) => Step::Stopped(reason),
            Step::Solved(_) | Step::Exhausted => Step::Solved(self.by_depth()),
        }
    }

    fn stats(&self) -> Stats {
        self.0.stats()
    }

    fn frontier(&self) -> usize {
        self.0.frontier()
    }

    fn footprint(&self) -> u64 {
        self.0.footprint()
    }

    fn best(&self) -> Option<Vec<u64>> {
        Some(self.by_depth())
    }
}
