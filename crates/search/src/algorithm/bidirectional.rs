//! Bidirectional search: Dijkstra's algorithm from both ends, which with equal costs is breadth-first
//! search from both ends.
//!
//! The side with the smaller frontier expands all its nodes of the least cost, and then the sides are
//! compared again. Each state that both have reached gives a path. The cheapest of those is proved once
//! no two waiting nodes and a move between them could cost less.

use super::open_list::OpenList;
use super::store_for;
use crate::driver::Waiting;
use crate::store::{Entry, Id, Store};
use crate::{
    Distinct, Expansion, Merged, Merging, Observer, Path, PathIn, Reversible, Search, Stats, Step,
};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Finds a cheapest path by searching from the start and from the goal states until the two meet. It
/// ends as soon as either side has nowhere left to go.
#[derive(Clone, Copy, Debug)]
pub struct Bidirectional<M = Distinct> {
    least_cost: u64,
    merging: M,
}

impl Bidirectional {
    /// The algorithm for moves of any cost.
    pub fn new() -> Self {
        Self { least_cost: 0, merging: Distinct }
    }

    /// Promises that no move costs less than `cost`, which proves a path sooner. Where every move costs
    /// that much, the first meeting ends the search.
    #[must_use]
    pub fn with_least_cost(mut self, cost: u64) -> Self {
        self.least_cost = cost;
        self
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> Bidirectional<Merged> {
        self.with_merging(Merged(merges))
    }

    pub(crate) fn with_merging<M>(self, merging: M) -> Bidirectional<M> {
        Bidirectional { least_cost: self.least_cost, merging }
    }
}

impl Default for Bidirectional {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Bidirectional<M> {
    /// A search from any of `starts` to any of `goals`, ready to be stepped or run.
    pub fn search<S: Reversible>(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goals: impl IntoIterator<Item = S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>>
    where
        M: Merging<S>,
    {
        let starts: Vec<S::State> = starts.into_iter().collect();
        let sides =
            [(); 2].map(|()| Side { store: store_for(space, &starts), open: OpenList::new() });
        let (neighbours, turn, meeting, stats) = Default::default();
        let mut search =
            Meeting { settings: self, space, starts, sides, neighbours, turn, meeting, stats };
        for start in search.starts.clone() {
            search.reach(FORWARD, start, None, 0);
        }
        for goal in goals {
            search.reach(BACKWARD, goal, None, 0);
        }
        search
    }
}

struct Side<State> {
    store: Store<State>,
    open: OpenList<u64, Id>,
}

struct Meeting<'a, S: Reversible, M> {
    settings: Bidirectional<M>,
    space: &'a S,
    starts: Vec<S::State>,
    sides: [Side<S::State>; 2],
    /// One node's neighbours, with what the move to each costs.
    neighbours: Vec<(S::State, u64)>,
    /// The side that is expanding, and the cost of its layer.
    turn: Option<(usize, u64)>,
    /// The cost of the cheapest path so far, and its middle state's node on each side.
    meeting: Option<(u64, [Id; 2])>,
    stats: Stats,
}

impl<S: Reversible, M: Merging<S>> Meeting<'_, S, M> {
    fn reach(&mut self, side: usize, state: S::State, parent: Option<Id>, cost: u64) {
        let state = self.settings.merging.key(self.space, state);
        let hash = self.sides[side].store.hash(&state);
        let across = self.sides[1 - side].store.find(hash, &state);
        let Side { store, open } = &mut self.sides[side];
        let id = match store.offer(hash, state, parent, cost) {
            Entry::New(id) => id,
            Entry::Known(id) if cost < store.cost(id) => {
                store.relink(id, parent, cost);
                id
            }
            Entry::Known(_) => return,
        };
        open.push(cost, id);
        if let Some(across) = across {
            let total = cost.saturating_add(self.sides[1 - side].store.cost(across));
            if self.meeting.is_none_or(|(cheapest, _)| total < cheapest) {
                self.meeting =
                    Some((total, if side == FORWARD { [id, across] } else { [across, id] }));
            }
        }
    }

    fn smaller_side(&self) -> usize {
        usize::from(self.sides[BACKWARD].open.len() < self.sides[FORWARD].open.len())
    }

    /// The side to expand next, or `None` if the search is over.
    fn next_side(&mut self) -> Option<usize> {
        let least = [self.sides[FORWARD].open.least()?, self.sides[BACKWARD].open.least()?];
        let unseen =
            least[FORWARD].saturating_add(least[BACKWARD]).saturating_add(self.settings.least_cost);
        if self.meeting.is_some_and(|(cheapest, _)| cheapest <= unseen) {
            return None;
        }
        let smaller = self.smaller_side();
        self.turn = self
            .turn
            .filter(|&(side, cost)| least[side] == cost)
            .or(Some((smaller, least[smaller])));
        self.turn.map(|(side, _)| side)
    }

    fn expand(&mut self, side: usize, observer: &mut impl Observer<S::State>) {
        let Side { store, open } = &mut self.sides[side];
        let Some((cost, id)) = open.pop().filter(|&(cost, id)| cost == store.cost(id)) else {
            return;
        };
        // The sides' nodes are told apart by the lowest bit of their ids.
        let (seen, apart) = (store.expansion(id), |id: u64| 2 * id + side as u64);
        observer(Expansion {
            id: apart(seen.id),
            parent: seen.parent.map(apart),
            is_backward: side == BACKWARD,
            ..seen
        });
        let (space, state, mut neighbours) =
            (self.space, store.state(id), std::mem::take(&mut self.neighbours));
        if side == FORWARD {
            space.moves(state, |step| {
                neighbours.push((space.apply(state, &step), space.cost(state, &step)))
            });
        } else {
            space.predecessors(state, |before, cost| neighbours.push((before, cost)));
        }
        self.stats.expanded += 1;
        self.stats.generated += neighbours.len() as u64;
        for (neighbour, more) in neighbours.drain(..) {
            self.reach(side, neighbour, Some(id), cost.saturating_add(more));
        }
        self.neighbours = neighbours;
    }

    fn path_through(&self, middle: [Id; 2]) -> Option<PathIn<S>> {
        let [ahead, behind] =
            [FORWARD, BACKWARD].map(|side| self.sides[side].store.chain(middle[side]));
        let keys = ahead.into_iter().chain(behind.into_iter().rev().skip(1));
        Path::through(self.space, self.settings.merging, &self.starts, keys)
    }
}

impl<S: Reversible, M: Merging<S>> Search for Meeting<'_, S, M> {
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        if let Some(step) = self.sides.iter_mut().find_map(|side| side.store.tidy()) {
            return step;
        }
        let until = self.stats.expanded.saturating_add(fuel);
        while self.stats.expanded < until && !self.sides.iter().any(|side| side.store.must_rest()) {
            match self.next_side() {
                Some(side) => self.expand(side, observer),
                None => {
                    return self.meeting.map_or(Step::Exhausted, |(_, middle)| {
                        Step::reached(self.path_through(middle))
                    });
                }
            }
        }
        Step::Running
    }

    fn stats(&self) -> Stats {
        Stats {
            peak_states: self.sides.iter().map(|side| side.store.len() as u64).sum(),
            ..self.stats
        }
    }

    fn frontier(&self) -> usize {
        self.sides.iter().map(|side| side.open.len()).sum()
    }

    /// Those of the side whose turn it is, and then those of the other.
    fn waiting(&self) -> Vec<Waiting<S::State>> {
        let (turn, mut waiting) = (self.turn.map_or(FORWARD, |it| it.0), Vec::new());
        let goes_on =
            self.turn.is_some_and(|(side, cost)| self.sides[side].open.least() == Some(cost));
        let first = if goes_on { turn } else { self.smaller_side() };
        for side in [first, 1 - first] {
            let Side { store, open } = &self.sides[side];
            for (_, &id) in open.in_order().filter(|&(cost, &id)| cost == store.cost(id)) {
                let node = store.waiting(id);
                let parent = node.parent.map(|id| 2 * id + side as u64);
                waiting.push(Waiting { parent, is_backward: side == BACKWARD, ..node });
            }
        }
        waiting
    }

    fn footprint(&self) -> u64 {
        self.sides.iter().map(|side| side.store.footprint() + side.open.footprint()).sum()
    }

    fn best(&self) -> Option<PathIn<S>> {
        if let Some((_, middle)) = self.meeting {
            return self.path_through(middle);
        }
        let store = &self.sides[FORWARD].store;
        Path::through(
            self.space,
            self.settings.merging,
            &self.starts,
            store.chain(store.len().checked_sub(1)? as Id),
        )
    }
}
