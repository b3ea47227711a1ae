//! The engine of depth-first search, iterative deepening and IDA*.
//!
//! The path and the untried moves are explicit stacks, so no depth overflows them and the search can
//! pause anywhere. A child is made only when its turn comes, as in the recursive textbook form, and so
//! the node counts are the textbook's.

use super::recall::{Memory, Recall};
use crate::driver::room_for;
use crate::{
    Expansion, Goal, Heuristic, Merging, Observer, Path, PathIn, Search, Space, Stats, Step, Stop,
};

/// Where the search turns back, and what it does when it has been everywhere within that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deepening {
    /// At this many moves; then it ends.
    Never(usize),
    /// At a number of moves that grows by one.
    ByMoves,
    /// Where cost and estimate pass a bound, which grows to the least sum that passed it.
    ByCost,
}

struct Frame<State, Move, Memo> {
    state: State,
    /// The move that made it; `None` at a start.
    step: Option<Move>,
    memo: Memo,
    cost: u64,
    id: u64,
}

type FrameOf<S, H> = Frame<<S as Space>::State, <S as Space>::Move, <H as Heuristic<S>>::Memo>;

/// The path to the lowest estimate so far.
struct Closest<Move> {
    estimate: u64,
    start: usize,
    moves: Vec<Move>,
    /// The `id` of the frame that each move made, which shows how much of the current path it shares.
    ids: Vec<u64>,
}

pub(super) struct Descent<'a, S: Space, G, H: Heuristic<S>, M> {
    space: &'a S,
    goal: G,
    heuristic: H,
    merging: M,
    deepening: Deepening,
    starts: Vec<S::State>,
    /// How many starts this iteration has tried.
    started: usize,
    path: Vec<FrameOf<S, H>>,
    /// Each untried move, with the depth of the frame that it leaves from; the last is next.
    untried: Vec<(usize, S::Move)>,
    recall: Recall<S::State>,
    most_moves: usize,
    bound: u64,
    /// The least sum past the bound, or any number if the search turned back at `most_moves`.
    next_bound: u64,
    closest: Closest<S::Move>,
    is_solved: bool,
    stats: Stats,
}

/// The `next_bound` of an iteration that has not turned back anywhere.
const NOTHING_CUT: u64 = u64::MAX;

impl<'a, S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> Descent<'a, S, G, H, M> {
    pub(super) fn new(
        space: &'a S,
        starts: Vec<S::State>,
        goal: G,
        heuristic: H,
        (memory, merging): (Memory, M),
        deepening: Deepening,
    ) -> Self {
        let recall = Recall::new(memory, starts.first().map_or(0, |start| space.heap_bytes(start)));
        Self {
            space,
            goal,
            heuristic,
            merging,
            deepening,
            starts,
            started: 0,
            path: Vec::new(),
            untried: Vec::new(),
            recall,
            most_moves: match deepening {
                Deepening::Never(moves) => moves,
                Deepening::ByMoves => 0,
                Deepening::ByCost => usize::MAX,
            },
            // Short of the estimate that marks a dead end.
            bound: if deepening == Deepening::ByCost { 0 } else { u64::MAX - 1 },
            next_bound: NOTHING_CUT,
            closest: Closest { estimate: u64::MAX, start: 0, moves: Vec::new(), ids: Vec::new() },
            is_solved: false,
            stats: Stats::default(),
        }
    }

    /// Tries moves until the fuel is spent, none is left or a goal is reached. `REMEMBERS` is false
    /// for [`Memory::None`], whose loop then holds nothing but the search.
    #[inline(always)]
    fn descend<const REMEMBERS: bool>(
        &mut self,
        until: u64,
        observer: &mut impl Observer<S::State>,
    ) {
        while let Some((depth, step)) = self.untried.pop() {
            let parent = &self.path[depth];
            let state = self.space.apply(&parent.state, &step);
            let cost = parent.cost.saturating_add(self.space.cost(&parent.state, &step));
            let (estimate, memo) = self.heuristic.update(&parent.memo, &step, &state);
            self.stats.generated += 1;
            let frame = Frame { state, step: Some(step), memo, cost, id: self.stats.expanded };
            if self.visit::<REMEMBERS>(frame, depth + 1, estimate, observer)
                && (self.is_solved
                    || self.stats.expanded >= until
                    || REMEMBERS && self.recall.must_rest())
            {
                return;
            }
        }
    }

    /// Puts a node on the path at `depth` and expands it, unless it is refused or past the bound.
    #[inline(always)]
    fn visit<const REMEMBERS: bool>(
        &mut self,
        frame: FrameOf<S, H>,
        depth: usize,
        estimate: u64,
        observer: &mut impl Observer<S::State>,
    ) -> bool {
        let (space, total) = (self.space, frame.cost.saturating_add(estimate));
        if REMEMBERS {
            for left in self.path.drain(depth..) {
                self.recall.leave(space, self.merging, left.state);
            }
        }
        if total > self.bound {
            // A cycle is no reason to search deeper.
            if !REMEMBERS || !self.recall.knows(space, self.merging, &frame.state) {
                self.next_bound = self.next_bound.min(total);
            }
            return false;
        }
        if REMEMBERS && !self.recall.admits(space, self.merging, &frame.state) {
            return false;
        }
        self.path.truncate(depth);
        self.is_solved = self.goal.is_reached(&frame.state);
        if depth >= self.most_moves {
            self.next_bound = 0;
        } else if !self.is_solved {
            observer(Expansion::new(
                &frame.state,
                frame.id,
                self.path.last().map(|parent| parent.id),
                frame.cost,
            ));
            self.stats.expanded += 1;
            let first = self.untried.len();
            space.moves(&frame.state, |step| {
                if !frame.step.as_ref().is_some_and(|previous| space.undoes(&step, previous)) {
                    self.untried.push((depth, step));
                }
            });
            self.untried[first..].reverse();
        }
        self.path.push(frame);
        if depth as u64 >= self.stats.peak_states {
            self.stats.peak_states = depth as u64 + 1;
        }
        if estimate < self.closest.estimate {
            self.note_closest(estimate);
        }
        true
    }

    #[cold]
    fn note_closest(&mut self, estimate: u64) {
        let (closest, below_start) = (&mut self.closest, &self.path[1..]);
        let overlap = closest.ids.len().min(below_start.len());
        let shared = (0..overlap)
            .rfind(|&depth| closest.ids[depth] == below_start[depth].id)
            .map_or(0, |depth| depth + 1);
        closest.ids.truncate(shared);
        closest.moves.truncate(shared);
        for frame in &below_start[shared..] {
            closest.ids.push(frame.id);
            closest.moves.extend(frame.step.clone());
        }
        (closest.estimate, closest.start) = (estimate, self.started - 1);
    }

    /// Visits the next start, in the next iteration if need be. If there is none, it gives the ending.
    fn restart(&mut self, observer: &mut impl Observer<S::State>) -> Option<Step<PathIn<S>>> {
        if self.started == self.starts.len() {
            match self.deepening {
                _ if self.next_bound == NOTHING_CUT => return Some(Step::Exhausted),
                Deepening::Never(_) => return Some(Step::Stopped(Stop::GaveUp)),
                Deepening::ByMoves => self.most_moves += 1,
                Deepening::ByCost => self.bound = self.next_bound,
            }
            (self.started, self.next_bound) = (0, NOTHING_CUT);
        }
        let state = self.starts[self.started].clone();
        let (estimate, memo) = self.heuristic.estimate(&state);
        self.started += 1;
        self.visit::<true>(
            Frame { state, step: None, memo, cost: 0, id: self.stats.expanded },
            0,
            estimate,
            observer,
        );
        None
    }

    fn current(&self) -> Option<PathIn<S>> {
        let moves = self.path.iter().filter_map(|frame| frame.step.clone());
        Some(Path::replay(self.space, self.path.first()?.state.clone(), moves))
    }
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>, M: Merging<S>> Search
    for Descent<'_, S, G, H, M>
{
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        if let Some(step) = self.recall.tidy() {
            return step;
        }
        let until = self.stats.expanded.saturating_add(fuel);
        while !self.is_solved && self.stats.expanded < until && !self.recall.must_rest() {
            match self.recall {
                _ if self.untried.is_empty() => {
                    if let Some(ending) = self.restart(observer) {
                        return ending;
                    }
                }
                Recall::None => self.descend::<false>(until, observer),
                _ => self.descend::<true>(until, observer),
            }
        }
        if self.is_solved { Step::reached(self.current()) } else { Step::Running }
    }

    fn stats(&self) -> Stats {
        Stats { peak_states: self.stats.peak_states.max(self.recall.len() as u64), ..self.stats }
    }

    fn frontier(&self) -> usize {
        self.untried.len()
    }

    fn footprint(&self) -> u64 {
        let heap_bytes = self.starts.first().map_or(0, |start| self.space.heap_bytes(start));
        // The path counts twice, since an answer is a copy of it.
        let path = room_for(&self.path) + (2 * self.path.len() * heap_bytes) as u64;
        path + room_for(&self.untried)
            + room_for(&self.closest.ids)
            + self.recall.footprint(heap_bytes)
    }

    fn best(&self) -> Option<PathIn<S>> {
        let Closest { estimate, start, moves, .. } = &self.closest;
        let is_informed = self.deepening == Deepening::ByCost && *estimate != u64::MAX;
        if is_informed {
            Some(Path::replay(self.space, self.starts[*start].clone(), moves.clone()))
        } else {
            self.current()
        }
    }
}
