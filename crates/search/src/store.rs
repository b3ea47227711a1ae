//! The states that a search has seen, each held once.
//!
//! Nodes lie in one array, in the order found, and an [`Index`] finds them by hash. A node keeps its
//! parent and no move; a path finds its moves again.
//!
//! When the index is crowded it is thrown away and filled again from the array, a piece in each step, so
//! that two indexes never take memory together and no step is long.
//!
//! What runs seldom is never inlined, so that all the algorithms share one copy of it.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::driver::{Waiting, room_for};
use crate::index::Index;
use crate::slab::ask_for_huge_pages;
use crate::{Expansion, Step, Stop, prefetch};

/// Nodes that are entered into a new index in one step.
const REFILL_QUANTUM: usize = 1 << 16;
/// How many nodes ahead a refill asks for its buckets.
const REFILL_LEAD: usize = 16;

/// A node's place in its store.
pub(crate) type Id = u32;

struct Node<State> {
    state: State,
    /// A start is its own parent.
    parent: Id,
    low_cost: u32,
}

/// What became of a state that was offered to a store.
pub(crate) enum Entry {
    New(Id),
    Known(Id),
}

pub(crate) struct Store<State> {
    nodes: Vec<Node<State>>,
    /// The upper halves of the costs, as far as any node has one.
    high_costs: Vec<u32>,
    /// Missing if the system refused it, after which the search can only stop.
    index: Option<Index>,
    /// How many nodes the index knows; fewer than there are only while it is being filled.
    indexed: usize,
    /// What each state keeps on the heap.
    heap_bytes: usize,
}

impl<State: Eq + Hash> Store<State> {
    #[inline(never)]
    pub(crate) fn new(heap_bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            high_costs: Vec::new(),
            index: Index::small(),
            indexed: 0,
            heap_bytes,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &State {
        &self.nodes[id as usize].state
    }

    #[inline]
    pub(crate) fn cost(&self, id: Id) -> u64 {
        let high = self.high_costs.get(id as usize).copied().unwrap_or(0);
        u64::from(high) << 32 | u64::from(self.nodes[id as usize].low_cost)
    }

    /// Records a way to a node. `parent` is `None` for a start.
    #[inline]
    pub(crate) fn relink(&mut self, id: Id, parent: Option<Id>, cost: u64) {
        let (node, high) = (&mut self.nodes[id as usize], (cost >> 32) as u32);
        (node.parent, node.low_cost) = (parent.unwrap_or(id), cost as u32);
        if high > 0 && self.high_costs.len() <= id as usize {
            self.high_costs.resize(id as usize + 1, 0);
        }
        if let Some(kept) = self.high_costs.get_mut(id as usize) {
            *kept = high;
        }
    }

    #[inline]
    fn parent(&self, id: Id) -> Option<Id> {
        Some(self.nodes[id as usize].parent).filter(|&parent| parent != id)
    }

    /// The state that a node was reached from, or its own at a start. A move back there needs no look-up.
    #[inline]
    pub(crate) fn origin(&self, id: Id) -> &State {
        self.state(self.nodes[id as usize].parent)
    }

    /// Starts to load what two coming expansions will read: the origin of the `next`, whose own node an
    /// earlier call asked for, and the node of the `later`.
    #[inline]
    pub(crate) fn prepare(&self, next: Id, later: Id) {
        prefetch(self.origin(next));
        prefetch(self.state(later));
    }

    /// The states from a start to the node.
    #[inline(never)]
    pub(crate) fn chain(&self, id: Id) -> Vec<&State> {
        let ancestors = std::iter::successors(Some(id), |&id| self.parent(id));
        let mut chain: Vec<&State> = ancestors.map(|id| self.state(id)).collect();
        chain.reverse();
        chain
    }

    #[inline]
    pub(crate) fn expansion(&self, id: Id) -> Expansion<'_, State> {
        Expansion::new(self.state(id), id.into(), self.parent(id).map(u64::from), self.cost(id))
    }

    #[inline(never)]
    pub(crate) fn waiting(&self, id: Id) -> Waiting<State>
    where
        State: Clone,
    {
        Waiting::new(self.state(id).clone(), self.parent(id).map(u64::from), self.cost(id))
    }

    /// The hash of `state`. Its bucket starts to load, so hash a node's children first and look them up
    /// after.
    #[inline]
    pub(crate) fn hash(&self, state: &State) -> u64 {
        let hash = FixedState::default().hash_one(state);
        self.index.as_ref().inspect(|index| index.prefetch(hash));
        hash
    }

    /// The node of `state`. Any growing that was begun must have been [finished](Self::tidy).
    #[inline]
    pub(crate) fn find(&self, hash: u64, state: &State) -> Option<Id> {
        self.index.as_ref()?.find(hash, |id| self.state(id) == state).ok()
    }

    /// Adds `state` with this way to it, unless it is known.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        hash: u64,
        state: State,
        parent: Option<Id>,
        cost: u64,
    ) -> Entry {
        if self.is_fuller_than(15, 16) {
            self.grow_at_once();
        }
        // Without an index nothing more is let in, and the step that follows stops the search.
        let (Some(index), id) = (&mut self.index, self.nodes.len() as Id) else {
            return Entry::Known(0);
        };
        match index.find(hash, |id| self.nodes[id as usize].state == state) {
            Ok(known) => return Entry::Known(known),
            Err(vacancy) => index.insert(vacancy, hash, id),
        }
        self.nodes.push(Node { state, parent: parent.unwrap_or(id), low_cost: cost as u32 });
        if cost > u32::MAX.into() {
            self.relink(id, parent, cost);
        }
        self.indexed += 1;
        Entry::New(id)
    }

    /// As [`offer`](Self::offer), for a state that has not been hashed.
    pub(crate) fn add(&mut self, state: State, parent: Option<Id>, cost: u64) -> Entry {
        self.offer(self.hash(&state), state, parent, cost)
    }

    #[inline]
    fn is_fuller_than(&self, part: u64, whole: u64) -> bool {
        self.index
            .as_ref()
            .is_none_or(|index| self.len() as u64 * whole > index.capacity() as u64 * part)
    }

    /// Whether the search should end its step here, and let the next one [`tidy`](Self::tidy).
    #[inline]
    pub(crate) fn must_rest(&self) -> bool {
        self.is_fuller_than(3, 4)
    }

    /// Does a piece of any growing that is due. It gives the step's result if no node can be expanded yet.
    pub(crate) fn tidy<T>(&mut self) -> Option<Step<T>> {
        if self.must_rest() {
            self.replace_index();
        }
        self.refill(REFILL_QUANTUM);
        match self.index {
            None => Some(Step::Stopped(Stop::Memory)),
            Some(_) => (self.indexed < self.len()).then_some(Step::Running),
        }
    }

    #[cold]
    fn grow_at_once(&mut self) {
        self.replace_index();
        self.refill(usize::MAX);
    }

    #[inline(never)]
    fn replace_index(&mut self) {
        self.index = self.index.take().and_then(Index::successor);
        // The nodes too get all the room that they need until the next time. Pages cost only once touched.
        let room = self.index.as_ref().map_or(0, Index::capacity).saturating_sub(self.len());
        if self.nodes.try_reserve_exact(room).is_err() {
            self.index = None;
        }
        ask_for_huge_pages(
            self.nodes.as_mut_ptr().cast(),
            self.nodes.capacity() * size_of::<Node<State>>(),
        );
        self.indexed = 0;
    }

    #[inline(never)]
    fn refill(&mut self, count: usize) {
        let Some(index) = &mut self.index else { return };
        let end = self.nodes.len().min(self.indexed.saturating_add(count));
        for batch in self.nodes[self.indexed..end].chunks(REFILL_LEAD) {
            let mut hashes = [0; REFILL_LEAD];
            for (hash, node) in hashes.iter_mut().zip(batch) {
                *hash = FixedState::default().hash_one(&node.state);
                index.prefetch(*hash);
            }
            for &hash in &hashes[..batch.len()] {
                index.insert(index.vacancy(hash), hash, self.indexed as Id);
                self.indexed += 1;
            }
        }
    }

    /// The bytes that it may hold by the end of the next step.
    pub(crate) fn footprint(&self) -> u64 {
        let Some(index) = &self.index else { return 0 };
        let growth = if self.must_rest() { index.growth() } else { 1 };
        let fixed = growth * (index.bytes() + index.capacity() * size_of::<Node<State>>());
        (fixed + self.len() * self.heap_bytes) as u64 + room_for(&self.high_costs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_is_found_again_whether_the_index_grew_in_steps_or_at_once() {
        for rests in [true, false] {
            let mut store = Store::new(0);
            for number in 0..200_000_u64 {
                while rests && store.tidy::<()>().is_some() {}
                let parent = number.checked_sub(1).map(|parent| parent as Id);
                assert!(
                    matches!(store.add(number << 40, parent, number << 20), Entry::New(id) if u64::from(id) == number)
                );
            }
            for number in 0..200_000_u64 {
                assert!(
                    matches!(store.add(number << 40, None, 0), Entry::Known(id) if store.cost(id) == number << 20)
                );
                assert_eq!(store.find(store.hash(&(number * 2 + 1)), &(number * 2 + 1)), None);
            }
            assert_eq!(store.chain(2), [&0, &(1 << 40), &(2 << 40)]);
        }
    }
}
