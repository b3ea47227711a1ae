//! Beam search.
//!
//! Only the states that are expanded are stored for good. The children of a layer wait in a store of
//! their own, which removes their duplicates and is thrown away once the best have been chosen.

use super::store_for;
use crate::driver::{Waiting, room_for};
use crate::store::{Entry, Id, Store};
use crate::{
    Algorithm, Distinct, Goal, Heuristic, Merged, Merging, Observer, Path, PathIn, Search, Space,
    Stats, Step, Stop,
};

/// Goes a layer at a time like breadth-first search, but keeps only the states of each layer with the
/// lowest estimates. If it has dropped any and finds no goal, it has only given up.
#[derive(Clone, Copy, Debug)]
pub struct Beam<H, M = Distinct> {
    heuristic: H,
    width: usize,
    merging: M,
}

impl<H> Beam<H> {
    /// The algorithm that keeps `width` states of each layer, and at least one.
    pub fn new(heuristic: H, width: usize) -> Self {
        Self { heuristic, width: width.max(1), merging: Distinct }
    }

    /// Takes a state to be the same as its images under [`Symmetry`](crate::Symmetry), if `merges`. The
    /// path is still in real states.
    pub fn with_symmetry(self, merges: bool) -> Beam<H, Merged> {
        self.with_merging(Merged(merges))
    }

    pub(crate) fn with_merging<M>(self, merging: M) -> Beam<H, M> {
        Beam { heuristic: self.heuristic, width: self.width, merging }
    }
}

impl<S: Space, H: Heuristic<S>, M: Merging<S>> Algorithm<S> for Beam<H, M> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        let starts: Vec<S::State> = starts.into_iter().collect();
        let (kept, candidates) = (store_for(space, &starts), store_for(space, &starts));
        let (layer, memos, ranked, closest, found, stats) = Default::default();
        let mut search = Layered {
            beam: self,
            space,
            goal,
            starts,
            kept,
            layer,
            candidates,
            memos,
            ranked,
            has_dropped: false,
            closest,
            found,
            stats,
        };
        for start in search.starts.clone() {
            search.nominate(search.beam.merging.key(space, start), None, None);
        }
        search
    }
}

/// A state that may be expanded in the next layer.
#[derive(Clone)]
struct Nominee {
    estimate: u64,
    /// Its place among the candidates, which also breaks ties.
    place: Id,
    parent: Option<Id>,
}

/// Keeps the best `width` of `nominees`, the best last, and tells whether it dropped any. It is not
/// generic, so that its sorting code exists once.
#[inline(never)]
fn keep_best(nominees: &mut Vec<Nominee>, width: usize) -> bool {
    let drops = nominees.len() > width;
    if drops {
        nominees.select_nth_unstable_by_key(width, |nominee| (nominee.estimate, nominee.place));
        nominees.truncate(width);
    }
    nominees.sort_unstable_by_key(|nominee| std::cmp::Reverse((nominee.estimate, nominee.place)));
    drops
}

struct Layered<'a, S: Space, G, H: Heuristic<S>, M> {
    beam: Beam<H, M>,
    space: &'a S,
    goal: G,
    starts: Vec<S::State>,
    /// A node's cost here is its number of moves.
    kept: Store<S::State>,
    /// The rest of the current layer; the last is next.
    layer: Vec<(S::State, H::Memo, Nominee)>,
    candidates: Store<S::State>,
    /// The memo of each candidate.
    memos: Vec<H::Memo>,
    ranked: Vec<Nominee>,
    has_dropped: bool,
    closest: Option<(u64, Id)>,
    found: Option<Id>,
    stats: Stats,
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> Layered<'_, S, G, H, M> {
    /// Enters a state for the next layer. `origin` is its parent's memo and the move from there.
    fn nominate(
        &mut self,
        state: S::State,
        parent: Option<Id>,
        origin: Option<(&H::Memo, &S::Move)>,
    ) {
        let hash = self.kept.hash(&state);
        if self.found.is_some() || self.kept.find(hash, &state).is_some() {
            return;
        }
        if self.goal.is_reached(&state) {
            self.found = self.keep(state, parent);
        } else if let Entry::New(place) = self.candidates.offer(hash, state, None, 0) {
            let (heuristic, state) = (&self.beam.heuristic, self.candidates.state(place));
            let (estimate, memo) = match origin.filter(|_| !self.beam.merging.merges()) {
                Some((memo, step)) => heuristic.update(memo, step, state),
                None => heuristic.estimate(state),
            };
            self.ranked.extend((estimate != u64::MAX).then_some(Nominee {
                estimate,
                place,
                parent,
            }));
            self.memos.push(memo);
        }
    }

    fn keep(&mut self, state: S::State, parent: Option<Id>) -> Option<Id> {
        let depth = parent.map_or(0, |parent| self.kept.cost(parent) + 1);
        if let Entry::New(id) = self.kept.add(state, parent, depth) { Some(id) } else { None }
    }

    /// Makes the best candidates the current layer.
    fn choose(&mut self) {
        self.stats.peak_states = self.stats().peak_states;
        // One that was entered while it still waited in the last layer would waste a place.
        let (kept, candidates) = (&self.kept, &self.candidates);
        self.ranked.retain(|nominee| {
            let state = candidates.state(nominee.place);
            kept.find(kept.hash(state), state).is_none()
        });
        self.has_dropped |= keep_best(&mut self.ranked, self.beam.width);
        self.layer.extend(self.ranked.drain(..).map(|nominee| {
            let memo = self.memos[nominee.place as usize].clone();
            (candidates.state(nominee.place).clone(), memo, nominee)
        }));
        self.memos.clear();
        self.candidates = store_for(self.space, &self.starts);
    }

    fn expand(
        &mut self,
        state: S::State,
        memo: &H::Memo,
        nominee: &Nominee,
        observer: &mut impl Observer<S::State>,
    ) {
        let Some(id) = self.keep(state.clone(), nominee.parent) else { return };
        if self.closest.is_none_or(|(lowest, _)| nominee.estimate <= lowest) {
            self.closest = Some((nominee.estimate, id));
        }
        observer(self.kept.expansion(id));
        self.stats.expanded += 1;
        let space = self.space;
        space.moves(&state, |step| {
            self.stats.generated += 1;
            let child = self.beam.merging.key(space, space.apply(&state, &step));
            self.nominate(child, Some(id), Some((memo, &step)));
        });
    }

    fn path_to(&self, id: Id) -> Option<PathIn<S>> {
        Path::through(self.space, self.beam.merging, &self.starts, self.kept.chain(id))
    }
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> Search
    for Layered<'_, S, G, H, M>
{
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        if let Some(step) = self.kept.tidy().or_else(|| self.candidates.tidy()) {
            return step;
        }
        let until = self.stats.expanded.saturating_add(fuel);
        while self.found.is_none()
            && self.stats.expanded < until
            && !self.kept.must_rest()
            && !self.candidates.must_rest()
        {
            if self.layer.is_empty() {
                self.choose();
            }
            match self.layer.pop() {
                Some((state, memo, nominee)) => self.expand(state, &memo, &nominee, observer),
                None if self.has_dropped => return Step::Stopped(Stop::GaveUp),
                None => return Step::Exhausted,
            }
        }
        self.found.map_or(Step::Running, |id| Step::reached(self.path_to(id)))
    }

    fn stats(&self) -> Stats {
        let held = (self.kept.len() + self.layer.len() + self.candidates.len()) as u64;
        Stats { peak_states: self.stats.peak_states.max(held), ..self.stats }
    }

    fn frontier(&self) -> usize {
        self.layer.len() + self.ranked.len()
    }

    /// The goal if it is found, the rest of the layer, and the best so far for the next.
    fn waiting(&self) -> Vec<Waiting<S::State>> {
        let waiting = |state: &S::State, nominee: &Nominee| {
            Waiting::new(state.clone(), nominee.parent.map(u64::from), 0)
        };
        let (mut next, kept) = (self.ranked.clone(), &self.kept);
        let (mut in_layer, mut all) =
            (Vec::new(), Vec::from_iter(self.found.map(|id| kept.waiting(id))));
        for (state, _, nominee) in self.layer.iter().rev() {
            in_layer.extend(self.candidates.find(kept.hash(state), state));
            all.push(waiting(state, nominee));
        }
        next.retain(|nominee| {
            let state = self.candidates.state(nominee.place);
            kept.find(kept.hash(state), state).is_none() && !in_layer.contains(&nominee.place)
        });
        keep_best(&mut next, self.beam.width);
        all.extend(next.iter().rev().map(|it| waiting(self.candidates.state(it.place), it)));
        all
    }

    fn footprint(&self) -> u64 {
        // The next layer is a copy of some of the candidates.
        self.kept.footprint()
            + 2 * self.candidates.footprint()
            + room_for(&self.layer)
            + room_for(&self.memos)
            + room_for(&self.ranked)
    }

    fn best(&self) -> Option<PathIn<S>> {
        self.path_to(self.closest?.1)
    }
}
