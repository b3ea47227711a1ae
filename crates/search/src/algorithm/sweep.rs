//! The breadth-first engine. States are stored in the order found, so the store is also the queue.

use super::{push_if, store_for};
use crate::driver::Waiting;
use crate::store::{Entry, Id, Store};
use crate::{Goal, Merging, Observer, Path, PathIn, Search, Space, Stats, Step};

const BATCH: u64 = 32;

pub(crate) struct Sweep<'a, S: Space, G, M> {
    space: &'a S,
    goal: G,
    merging: M,
    starts: Vec<S::State>,
    /// A node's cost here is its number of moves.
    pub(super) store: Store<S::State>,
    /// The front of the queue: nodes before it have been expanded.
    pub(super) next: usize,
    /// The children of a batch of nodes, with their hashes and parents.
    children: Vec<(u64, S::State, Id)>,
    found: Option<Id>,
    generated: u64,
}

impl<'a, S: Space, G: Goal<S::State>, M: Merging<S>> Sweep<'a, S, G, M> {
    pub(crate) fn new(space: &'a S, starts: Vec<S::State>, goal: G, merging: M) -> Self {
        let (mut store, mut found) = (store_for(space, &starts), None);
        for start in &starts {
            if let Entry::New(id) = store.add(merging.key(space, start.clone()), None, 0) {
                found = found.or(goal.is_reached(start).then_some(id));
            }
        }
        Self {
            space,
            goal,
            merging,
            starts,
            store,
            next: 0,
            children: Vec::new(),
            found,
            generated: 0,
        }
    }

    /// Expands up to `most` nodes, and only then looks their children up, so that the look-ups wait for
    /// memory together. It goes no further than the parent of a goal.
    #[inline]
    fn expand(&mut self, most: usize, observer: &mut impl Observer<S::State>) {
        let Self { space, goal, merging, store, children, .. } = self;
        let (end, mut winner) = (store.len().min(self.next + most), None);
        while self.next < end && winner.is_none() {
            let id = self.next as Id;
            let (state, origin, mut generated) = (store.state(id), store.origin(id), 0);
            observer(store.expansion(id));
            space.moves(state, |step| {
                let child = merging.key(space, space.apply(state, &step));
                if goal.is_reached(&child) {
                    winner.get_or_insert_with(|| child.clone());
                }
                let is_onward = child != *origin;
                push_if(children, (store.hash(&child), child, id), is_onward);
                generated += 1;
            });
            self.generated += generated;
            self.next += 1;
        }
        for (hash, child, parent) in children.drain(..) {
            store.offer(hash, child, Some(parent), store.cost(parent) + 1);
        }
        self.found = winner.and_then(|state| store.find(store.hash(&state), &state));
    }

    fn path_to(&self, id: Id) -> Option<PathIn<S>> {
        Path::through(self.space, self.merging, &self.starts, self.store.chain(id))
    }
}

impl<S: Space, G: Goal<S::State>, M: Merging<S>> Search for Sweep<'_, S, G, M> {
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        if let Some(id) = self.found {
            return Step::reached(self.path_to(id));
        }
        if let Some(step) = self.store.tidy() {
            return step;
        }
        let until = (self.next as u64).saturating_add(fuel);
        while self.found.is_none()
            && (self.next as u64) < until
            && self.frontier() > 0
            && !self.store.must_rest()
        {
            self.expand(BATCH.min(until - self.next as u64) as usize, observer);
        }
        match self.found {
            Some(id) => Step::reached(self.path_to(id)),
            None if self.frontier() == 0 && !self.store.must_rest() => Step::Exhausted,
            None => Step::Running,
        }
    }

    fn stats(&self) -> Stats {
        Stats {
            expanded: self.next as u64,
            generated: self.generated,
            peak_states: self.store.len() as u64,
        }
    }

    #[inline]
    fn frontier(&self) -> usize {
        self.store.len() - self.next
    }

    fn waiting(&self) -> Vec<Waiting<S::State>> {
        (self.next..self.store.len()).map(|id| self.store.waiting(id as Id)).collect()
    }

    fn footprint(&self) -> u64 {
        self.store.footprint()
    }

    fn best(&self) -> Option<PathIn<S>> {
        self.path_to(self.store.len().checked_sub(1)? as Id)
    }
}
