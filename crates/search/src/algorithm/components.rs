//! Connected components.

use super::store_for;
use crate::driver::room_for;
use crate::store::{Entry, Id, Store};
use crate::{Observer, Reversible, Search, Stats, Step};

/// Sorts states into the sets that moves join, whichever way the moves point. The 15-puzzle's boards
/// fall into two.
///
/// An observer sees each state, one component after another; a state without a parent begins one. A
/// stopped search gives the components that it has finished.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Components;

/// A set of states that moves join, and that no move leaves or enters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component<State> {
    /// The first of the given states that lies in it.
    pub first: State,
    /// How many states it has.
    pub size: u64,
}

impl Components {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }

    /// A search for the components that hold any of `states`, ready to be stepped or run.
    pub fn search<S: Reversible>(
        self,
        space: &S,
        states: impl IntoIterator<Item = S::State>,
    ) -> impl Search<State = S::State, Solution = Vec<Component<S::State>>> {
        let mut seeds = states.into_iter().fuse().peekable();
        let store = store_for(space, seeds.peek().map(std::slice::from_ref).unwrap_or_default());
        Flood { space, seeds, store, firsts: Vec::new(), stats: Stats::default() }
    }
}

struct Flood<'a, S: Reversible, Seeds> {
    space: &'a S,
    seeds: Seeds,
    /// Each component is one stretch of it, and the nodes not yet expanded are its tail.
    store: Store<S::State>,
    /// Where each component begins.
    firsts: Vec<Id>,
    stats: Stats,
}

impl<S: Reversible, Seeds> Flood<'_, S, Seeds> {
    fn expand(&mut self, id: Id) {
        let (space, state, depth) =
            (self.space, self.store.state(id).clone(), self.store.cost(id) + 1);
        let mut reach = |neighbour| {
            self.stats.generated += 1;
            self.store.add(neighbour, Some(id), depth);
        };
        space.moves(&state, |step| reach(space.apply(&state, &step)));
        space.predecessors(&state, |before, _| reach(before));
        self.stats.expanded += 1;
    }

    fn waiting(&self) -> usize {
        self.store.len() - self.stats.expanded as usize
    }

    fn finished(&self) -> Vec<Component<S::State>> {
        let last_end = (self.waiting() == 0).then_some(self.store.len() as Id);
        let stretches = self.firsts.iter().zip(self.firsts.iter().copied().skip(1).chain(last_end));
        stretches
            .map(|(&first, end)| Component {
                first: self.store.state(first).clone(),
                size: (end - first).into(),
            })
            .collect()
    }
}

impl<S: Reversible, Seeds: Iterator<Item = S::State>> Search for Flood<'_, S, Seeds> {
    type State = S::State;
    type Solution = Vec<Component<S::State>>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<Self::Solution> {
        if let Some(step) = self.store.tidy() {
            return step;
        }
        for _ in 0..fuel {
            if self.store.must_rest() {
                break;
            }
            if self.waiting() > 0 {
                observer(self.store.expansion(self.stats.expanded as Id));
                self.expand(self.stats.expanded as Id);
            } else if let Some(seed) = self.seeds.next() {
                if let Entry::New(id) = self.store.add(seed, None, 0) {
                    self.firsts.push(id);
                }
            } else {
                return Step::Solved(self.finished());
            }
        }
        Step::Running
    }

    fn stats(&self) -> Stats {
        Stats { peak_states: self.store.len() as u64, ..self.stats }
    }

    fn frontier(&self) -> usize {
        self.waiting()
    }

    fn footprint(&self) -> u64 {
        self.store.footprint() + room_for(&self.firsts)
    }

    fn best(&self) -> Option<Self::Solution> {
        Some(self.finished())
    }
}
