//! The breadth-first engine. States are stored in the order found, so the store is also the queue.

use super::store_for;
use crate::store::{Entry, Id, Store};
use crate::{Goal, Merging, Observer, Path, PathIn, Search, Space, Stats, Step};

pub(super) struct Sweep<'a, S: Space, G, M> {
    space: &'a S,
    goal: G,
    merging: M,
    starts: Vec<S::State>,
    /// A node's cost here is its number of moves.
    pub(super) store: Store<S::State>,
    /// The front of the queue: nodes before it have been expanded.
    pub(super) next: usize,
    /// One node's children, with their hashes.
    children: Vec<(u64, S::State)>,
    found: Option<Id>,
    generated: u64,
}

impl<'a, S: Space, G: Goal<S::State>, M: Merging<S>> Sweep<'a, S, G, M> {
    pub(super) fn new(space: &'a S, starts: Vec<S::State>, goal: G, merging: M) -> Self {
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

    #[inline]
    fn expand(&mut self, id: Id) {
        let Self { space, merging, store, children, .. } = self;
        let (state, depth) = (store.state(id), store.cost(id) + 1);
        space.moves(state, |step| {
            let child = merging.key(space, space.apply(state, &step));
            children.push((store.hash(&child), child));
        });
        self.generated += children.len() as u64;
        for (hash, child) in children.drain(..) {
            if let Entry::New(child) = store.offer(hash, child, Some(id), depth)
                && self.found.is_none()
                && self.goal.is_reached(store.state(child))
            {
                self.found = Some(child);
            }
        }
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
        for _ in 0..fuel {
            if self.found.is_some() || self.store.must_rest() || self.frontier() == 0 {
                break;
            }
            observer(self.store.expansion(self.next as Id));
            self.expand(self.next as Id);
            self.next += 1;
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

    fn footprint(&self) -> u64 {
        self.store.footprint()
    }

    fn best(&self) -> Option<PathIn<S>> {
        self.path_to(self.store.len().checked_sub(1)? as Id)
    }
}
