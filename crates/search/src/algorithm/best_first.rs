//! The engine of Dijkstra's algorithm, A*, weighted A* and greedy search, which differ only in their
//! [`Priority`].
//!
//! Among nodes of one priority the lowest estimate goes first. A node that is reached more cheaply is
//! queued again, even if it has been expanded, so a heuristic need only be admissible. Its old entry
//! stays in the queue, and is known as stale by a priority that no longer fits its cost.

use super::open_list::OpenList;
use super::store_for;
use crate::driver::Waiting;
use crate::store::{Entry, Id, Store};
use crate::{Goal, Heuristic, Merging, Observer, Path, PathIn, Search, Space, Stats, Step};

/// A weight counts to four decimal places.
const PARTS: u16 = 10_000;

/// A priority's whole units, and its [`PARTS`] of one.
type Rank = (u64, u16);

/// How cost and estimate make a priority.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priority {
    counts_cost: bool,
    weight: Rank,
}

impl Priority {
    pub(crate) const SUM: Self = Self { counts_cost: true, weight: (1, 0) };
    pub(crate) const ESTIMATE: Self = Self { counts_cost: false, ..Self::SUM };

    /// The cost plus `weight` times the estimate.
    pub(crate) fn weighted(weight: f64) -> Self {
        // The addend keeps 1.13, which is a little less as a float, from losing a part.
        let (parts, whole) = ((weight * f64::from(PARTS) + 1e-4) as u64, u64::from(PARTS));
        Self { weight: (parts / whole, (parts % whole) as u16), ..Self::SUM }
    }

    #[inline]
    fn of(self, cost: u64, estimate: u64) -> Rank {
        let cost = if self.counts_cost { cost } else { 0 };
        let sum = estimate.saturating_mul(self.weight.0).saturating_add(cost);
        match (u64::from(self.weight.1), u64::from(PARTS)) {
            (0, _) => (sum, 0),
            (parts, whole) => {
                let rest = estimate % whole * parts;
                (sum.saturating_add(estimate / whole * parts + rest / whole), (rest % whole) as u16)
            }
        }
    }
}

pub(crate) struct BestFirst<'a, S: Space, G, H: Heuristic<S>, M> {
    space: &'a S,
    goal: G,
    heuristic: H,
    merging: M,
    priority: Priority,
    starts: Vec<S::State>,
    store: Store<S::State>,
    /// By priority, then by estimate.
    open: OpenList<(Rank, u64), (Id, H::Memo)>,
    /// One node's children, with their hashes and moves.
    children: Vec<(u64, S::State, S::Move)>,
    /// The lowest estimate among the nodes taken from the queue, and the latest node that had it.
    closest: Option<(u64, Id)>,
    found: Option<Id>,
    stats: Stats,
}

impl<'a, S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> BestFirst<'a, S, G, H, M> {
    pub(crate) fn new(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        goal: G,
        heuristic: H,
        merging: M,
        priority: Priority,
    ) -> Self {
        let starts: Vec<S::State> = starts.into_iter().collect();
        let (store, open) = (store_for(space, &starts), OpenList::new());
        let (children, closest, found, stats) = Default::default();
        let mut search = Self {
            space,
            goal,
            heuristic,
            merging,
            priority,
            starts,
            store,
            open,
            children,
            closest,
            found,
            stats,
        };
        for start in search.starts.clone() {
            if let Entry::New(id) = search.store.add(merging.key(space, start), None, 0) {
                search.queue(id, 0, search.heuristic.estimate(search.store.state(id)));
            }
        }
        search
    }

    #[inline]
    fn queue(&mut self, id: Id, cost: u64, (estimate, memo): (u64, H::Memo)) {
        if estimate != u64::MAX {
            self.open.push((self.priority.of(cost, estimate), estimate), (id, memo));
        }
    }

    #[inline]
    fn expand(&mut self, id: Id, memo: &H::Memo) {
        let (space, merging, mut children) =
            (self.space, self.merging, std::mem::take(&mut self.children));
        let (state, so_far) = (self.store.state(id), self.store.cost(id));
        let (origin, mut generated) = (self.store.origin(id), 0);
        space.moves(state, |step| {
            let child = merging.key(space, space.apply(state, &step));
            generated += 1;
            if child != *origin {
                children.push((self.store.hash(&child), child, step));
            }
        });
        self.stats.expanded += 1;
        self.stats.generated += generated;
        for (hash, child, step) in children.drain(..) {
            let cost = so_far.saturating_add(space.cost(self.store.state(id), &step));
            let child = match self.store.offer(hash, child, Some(id), cost) {
                Entry::New(child) => child,
                Entry::Known(child)
                    if self.priority.counts_cost && cost < self.store.cost(child) =>
                {
                    self.store.relink(child, Some(id), cost);
                    child
                }
                Entry::Known(_) => continue,
            };
            // A canonical state is not the one that the move made, so the memo says nothing of it.
            let state = self.store.state(child);
            let estimate = if merging.merges() {
                self.heuristic.estimate(state)
            } else {
                self.heuristic.update(memo, &step, state)
            };
            self.queue(child, cost, estimate);
        }
        self.children = children;
    }

    fn path_to(&self, id: Id) -> Option<PathIn<S>> {
        Path::through(self.space, self.merging, &self.starts, self.store.chain(id))
    }
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> Search
    for BestFirst<'_, S, G, H, M>
{
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        if let Some(step) = self.store.tidy() {
            return step;
        }
        let until = self.stats.expanded.saturating_add(fuel);
        while self.found.is_none() && self.stats.expanded < until && !self.store.must_rest() {
            let Some(((priority, estimate), (id, memo))) = self.open.pop() else {
                return Step::Exhausted;
            };
            if let [.., (later, _), (next, _)] = *self.open.upcoming() {
                self.store.prepare(next, later);
            }
            if priority != self.priority.of(self.store.cost(id), estimate) {
                continue;
            }
            if self.closest.is_none_or(|(lowest, _)| estimate <= lowest) {
                self.closest = Some((estimate, id));
            }
            if self.goal.is_reached(self.store.state(id)) {
                self.found = Some(id);
            } else {
                observer(self.store.expansion(id));
                self.expand(id, &memo);
            }
        }
        self.found.map_or(Step::Running, |id| Step::reached(self.path_to(id)))
    }

    fn stats(&self) -> Stats {
        Stats { peak_states: self.store.len() as u64, ..self.stats }
    }

    fn frontier(&self) -> usize {
        self.open.len()
    }

    fn waiting(&self) -> Vec<Waiting<S::State>> {
        let mut waiting = Vec::new();
        for ((priority, estimate), &(id, _)) in self.open.in_order() {
            if priority == self.priority.of(self.store.cost(id), estimate) {
                waiting.push(self.store.waiting(id));
            }
        }
        waiting
    }

    fn footprint(&self) -> u64 {
        self.store.footprint() + self.open.footprint()
    }

    fn best(&self) -> Option<PathIn<S>> {
        self.path_to(self.closest?.1)
    }
}
