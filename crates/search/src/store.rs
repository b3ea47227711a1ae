//! The states that a search has seen, each held once.
//!
//! Nodes lie in one array, in the order found. An open-addressed table finds them: each slot is four
//! bytes, a node's number in the low bits and part of its hash in the rest, so that a look-up seldom
//! touches a node that is not the one. A node keeps its parent and no move; a path finds its moves again.
//!
//! When the table is crowded it is thrown away and filled again from the array, a piece in each step, so
//! that two tables never take memory together and no step is long.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::driver::room_for;
use crate::{Expansion, MemoryBudget, Slab, Step, Stop, prefetch};

const FIRST_SLOTS: usize = 256;
/// A slot must keep at least one bit for the hash.
const MOST_SLOTS: usize = 1 << 31;
/// Nodes that are entered into a new table in one step.
const REFILL_QUANTUM: usize = 1 << 16;
/// How many nodes ahead a refill asks for its slots.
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
    slots: Option<Slab<u32>>,
    /// How many nodes the table knows; fewer than there are only while it is being filled.
    indexed: usize,
    /// What each state keeps on the heap.
    heap_bytes: usize,
}

impl<State: Eq + Hash> Store<State> {
    pub(crate) fn new(heap_bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            high_costs: Vec::new(),
            slots: table(FIRST_SLOTS),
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

    /// The states from a start to the node.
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

    /// The hash of `state`. Its slot starts to load, so hash a node's children first and look them up after.
    #[inline]
    pub(crate) fn hash(&self, state: &State) -> u64 {
        let hash = FixedState::default().hash_one(state);
        if let Some(slots) = &self.slots {
            prefetch(&slots[home(hash, slots)]);
        }
        hash
    }

    /// The node of `state`, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, slots: &[u32], hash: u64, state: &State) -> Result<Id, usize> {
        let (mask, mut place) = (slots.len() - 1, home(hash, slots));
        loop {
            let slot = slots[place];
            if slot == 0 {
                return Err(place);
            }
            // Where the hash bits agree they cancel, and leave the node's number plus one.
            let id = (slot ^ tag(hash, slots)).wrapping_sub(1);
            if (id as usize) < mask && self.state(id) == state {
                return Ok(id);
            }
            place = (place + 1) & mask;
        }
    }

    /// The node of `state`. The store must not be [resting](Self::must_rest) from an earlier step.
    #[inline]
    pub(crate) fn find(&self, hash: u64, state: &State) -> Option<Id> {
        self.probe(self.slots.as_ref()?, hash, state).ok()
    }

    /// Adds `state` with this way to it, unless it is known.
    #[inline]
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
        // Without a table nothing more is let in, and the step that follows stops the search.
        let Some(slots) = &self.slots else { return Entry::Known(0) };
        let place = match self.probe(slots, hash, &state) {
            Ok(id) => return Entry::Known(id),
            Err(place) => place,
        };
        let id = self.len() as Id;
        if let Some(slots) = &mut self.slots {
            slots[place] = tag(hash, slots) | (id + 1);
        }
        self.nodes.push(Node { state, parent: id, low_cost: 0 });
        self.relink(id, parent, cost);
        self.indexed += 1;
        Entry::New(id)
    }

    /// As [`offer`](Self::offer), for a state that has not been hashed.
    pub(crate) fn add(&mut self, state: State, parent: Option<Id>, cost: u64) -> Entry {
        self.offer(self.hash(&state), state, parent, cost)
    }

    #[inline]
    fn is_fuller_than(&self, part: u64, whole: u64) -> bool {
        self.slots
            .as_ref()
            .is_none_or(|slots| self.len() as u64 * whole > slots.len() as u64 * part)
    }

    /// Whether the search should end its step here, and let the next one [`tidy`](Self::tidy).
    #[inline]
    pub(crate) fn must_rest(&self) -> bool {
        self.is_fuller_than(3, 4)
    }

    /// Does a piece of any growing that is due. It gives the step's result if no node can be expanded yet.
    pub(crate) fn tidy<T>(&mut self) -> Option<Step<T>> {
        if self.must_rest() {
            self.replace_table();
        }
        self.refill(REFILL_QUANTUM);
        match self.slots {
            None => Some(Step::Stopped(Stop::Memory)),
            Some(_) => (self.indexed < self.len()).then_some(Step::Running),
        }
    }

    #[cold]
    fn grow_at_once(&mut self) {
        self.replace_table();
        self.refill(usize::MAX);
    }

    fn replace_table(&mut self) {
        self.slots = self.slots.take().map(|slots| 2 * slots.len()).and_then(table);
        self.indexed = 0;
    }

    fn refill(&mut self, count: usize) {
        let Some(slots) = &mut self.slots else { return };
        let end = self.nodes.len().min(self.indexed.saturating_add(count));
        for batch in self.nodes[self.indexed..end].chunks(REFILL_LEAD) {
            let mut hashes = [0; REFILL_LEAD];
            for (hash, node) in hashes.iter_mut().zip(batch) {
                *hash = FixedState::default().hash_one(&node.state);
                prefetch(&slots[home(*hash, slots)]);
            }
            for &hash in &hashes[..batch.len()] {
                let mut place = home(hash, slots);
                while slots[place] != 0 {
                    place = (place + 1) & (slots.len() - 1);
                }
                self.indexed += 1;
                slots[place] = tag(hash, slots) | self.indexed as u32;
            }
        }
    }

    /// The bytes that it may hold by the end of the next step.
    pub(crate) fn footprint(&self) -> u64 {
        let slots =
            self.slots.as_ref().map_or(0, |slots| slots.len() << usize::from(self.must_rest()));
        let rest = slots * size_of::<u32>() + self.len() * self.heap_bytes;
        room_for(&self.nodes) + room_for(&self.high_costs) + rest as u64
    }
}

/// The driver has already counted the bytes, from the footprint.
fn table(slots: usize) -> Option<Slab<u32>> {
    (slots <= MOST_SLOTS).then(|| Slab::zeroed(slots, &MemoryBudget::default()).ok())?
}

#[inline]
fn home(hash: u64, slots: &[u32]) -> usize {
    (hash >> 32) as usize & (slots.len() - 1)
}

#[inline]
fn tag(hash: u64, slots: &[u32]) -> u32 {
    hash as u32 & !(slots.len() as u32 - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_is_found_again_whether_the_table_grew_in_steps_or_at_once() {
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
