//! Breadth-first search with duplicates removed.
//!
//! Each state is stored once, in the order found, so the store is also the queue. A hash table of
//! indices finds duplicates. A node remembers only its parent; the moves are found again when the
//! path is asked for.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::{Goal, Path, Search, Space, Stats, Step};

/// Finds a path of the fewest moves, whatever they cost, and ends on any finite space.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BreadthFirst;

impl BreadthFirst {
    /// The algorithm with its default settings.
    pub fn new() -> Self {
        Self
    }

    /// A search from `start`, ready to be stepped or run.
    pub fn search<S: Space, G: Goal<S::State>>(
        self,
        space: &S,
        start: S::State,
        goal: G,
    ) -> impl Search<Solution = Path<S::State, S::Move>> {
        let mut search = Sweep {
            space,
            goal,
            nodes: Vec::new(),
            seen: HashTable::new(),
            next: 0,
            found: None,
            stats: Stats::default(),
        };
        search.admit(start, 0);
        search
    }
}

struct Node<State> {
    state: State,
    parent: usize,
}

struct Sweep<'a, S: Space, G> {
    space: &'a S,
    goal: G,
    nodes: Vec<Node<S::State>>,
    seen: HashTable<usize>,
    /// The front of the queue: nodes before it have been expanded.
    next: usize,
    found: Option<usize>,
    stats: Stats,
}

impl<S: Space, G: Goal<S::State>> Sweep<'_, S, G> {
    #[inline]
    fn admit(&mut self, state: S::State, parent: usize) {
        let hash = |state: &S::State| FixedState::default().hash_one(state);
        let nodes = &mut self.nodes;
        let entry = self.seen.entry(
            hash(&state),
            |&index| nodes[index].state == state,
            |&index| hash(&nodes[index].state),
        );
        if let Entry::Vacant(slot) = entry {
            slot.insert(nodes.len());
            if self.found.is_none() && self.goal.is_reached(&state) {
                self.found = Some(nodes.len());
            }
            nodes.push(Node { state, parent });
        }
    }

    fn path_to(&self, mut index: usize) -> Path<S::State, S::Move> {
        let mut moves = Vec::new();
        while index != 0 {
            let node = &self.nodes[index];
            let parent = &self.nodes[node.parent].state;
            let mut link = None;
            self.space.moves(parent, |step| {
                if link.is_none() && self.space.apply(parent, &step) == node.state {
                    link = Some(step);
                }
            });
            moves.extend(link);
            index = node.parent;
        }
        moves.reverse();
        Path::replay(self.space, self.nodes[0].state.clone(), moves)
    }
}

impl<S: Space, G: Goal<S::State>> Search for Sweep<'_, S, G> {
    type Solution = Path<S::State, S::Move>;

    fn step(&mut self, fuel: u64) -> Step<Self::Solution> {
        let space = self.space;
        for _ in 0..fuel {
            if self.found.is_some() || self.next == self.nodes.len() {
                break;
            }
            let parent = self.next;
            let state = self.nodes[parent].state.clone();
            self.next += 1;
            self.stats.expanded += 1;
            space.moves(&state, |step| {
                self.stats.generated += 1;
                self.admit(space.apply(&state, &step), parent);
            });
        }
        match self.found {
            Some(index) => Step::Solved(self.path_to(index)),
            None if self.next == self.nodes.len() => Step::Exhausted,
            None => Step::Running,
        }
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn footprint(&self) -> u64 {
        // Either store may double during a step, and holds its old and new blocks for a moment.
        let nodes = self.nodes.capacity() * size_of::<Node<S::State>>();
        3 * (nodes + self.seen.allocation_size()) as u64
    }
}
