//! The engine of depth-first search and iterative deepening.
//!
//! The path and the untried moves are explicit stacks, so no depth overflows them and the search can
//! pause anywhere. A child is made only when its turn comes, as in the recursive textbook form.

use super::recall::{Memory, Recall};
use crate::driver::{Waiting, room_for};
use crate::{Expansion, Goal, Merging, Observer, Path, PathIn, Search, Space, Stats, Step, Stop};

/// How far the search goes.
#[derive(Clone, Copy)]
pub(crate) enum Depth {
    /// To this many moves.
    Fixed(usize),
    /// To no moves, then to one, and so on.
    Growing,
}

struct Frame<State, Move> {
    state: State,
    /// The move that made it; `None` at a start.
    step: Option<Move>,
    id: u64,
}

pub(crate) struct Descent<'a, S: Space, G, M> {
    space: &'a S,
    goal: G,
    merging: M,
    starts: Vec<S::State>,
    /// How many starts this iteration has tried.
    started: usize,
    path: Vec<Frame<S::State, S::Move>>,
    /// Each untried move, with the depth of the frame that it leaves from; the last is next.
    untried: Vec<(usize, S::Move)>,
    recall: Recall<S::State>,
    deepens: bool,
    most_moves: usize,
    /// Whether this iteration has turned back at `most_moves`.
    has_turned_back: bool,
    is_solved: bool,
    stats: Stats,
}

impl<'a, S: Space, G: Goal<S::State>, M: Merging<S>> Descent<'a, S, G, M> {
    pub(crate) fn new(
        space: &'a S,
        starts: Vec<S::State>,
        goal: G,
        memory: Memory,
        merging: M,
        depth: Depth,
    ) -> Self {
        let recall = Recall::new(memory, starts.first().map_or(0, |start| space.heap_bytes(start)));
        let (deepens, most_moves) =
            if let Depth::Fixed(moves) = depth { (false, moves) } else { (true, 0) };
        let (started, path, untried, has_turned_back, is_solved, stats) = Default::default();
        Self {
            space,
            goal,
            merging,
            starts,
            started,
            path,
            untried,
            recall,
            deepens,
            most_moves,
            has_turned_back,
            is_solved,
            stats,
        }
    }

    /// Puts a state on the path at `depth` and expands it, unless it is refused.
    #[inline]
    fn visit(
        &mut self,
        state: S::State,
        step: Option<S::Move>,
        depth: usize,
        observer: &mut impl Observer<S::State>,
    ) {
        let (space, id) = (self.space, self.stats.expanded);
        while self.path.len() > depth
            && let Some(left) = self.path.pop()
        {
            if self.path.len() < self.most_moves {
                self.recall.leave(space, self.merging, left.state);
            }
        }
        let is_leaf = depth >= self.most_moves;
        if !self.recall.admits(space, self.merging, &state, is_leaf) {
            return;
        }
        self.is_solved = self.goal.is_reached(&state);
        if is_leaf {
            self.has_turned_back = true;
        } else if !self.is_solved {
            observer(Expansion::new(
                &state,
                id,
                self.path.last().map(|parent| parent.id),
                depth as u64,
            ));
            self.stats.expanded += 1;
            let first = self.untried.len();
            space.moves(&state, |next| {
                if !step.as_ref().is_some_and(|previous| space.undoes(&next, previous)) {
                    self.untried.push((depth, next));
                }
            });
            self.untried[first..].reverse();
        }
        self.path.push(Frame { state, step, id });
        self.stats.peak_states =
            self.stats.peak_states.max(self.path.len().max(self.recall.len()) as u64);
    }
}

impl<S: Space, G: Goal<S::State>, M: Merging<S>> Search for Descent<'_, S, G, M> {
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
            if let Some((depth, step)) = self.untried.pop() {
                self.stats.generated += 1;
                self.visit(
                    self.space.apply(&self.path[depth].state, &step),
                    Some(step),
                    depth + 1,
                    observer,
                );
            } else if let Some(start) = self.starts.get(self.started).cloned() {
                self.started += 1;
                self.visit(start, None, 0, observer);
            } else if !self.has_turned_back {
                return Step::Exhausted;
            } else if self.deepens {
                (self.started, self.most_moves, self.has_turned_back) =
                    (0, self.most_moves + 1, false);
            } else {
                return Step::Stopped(Stop::GaveUp);
            }
        }
        if self.is_solved { Step::reached(self.best()) } else { Step::Running }
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn frontier(&self) -> usize {
        self.untried.len()
    }

    fn waiting(&self) -> Vec<Waiting<S::State>> {
        let child = |(depth, step): &(usize, S::Move)| {
            let Frame { state, id, .. } = &self.path[*depth];
            Waiting::new(self.space.apply(state, step), Some(*id), *depth as u64 + 1)
        };
        self.untried.iter().rev().map(child).collect()
    }

    fn bound(&self) -> Option<u64> {
        self.deepens.then_some(self.most_moves as u64)
    }

    fn footprint(&self) -> u64 {
        let heap_bytes = self.starts.first().map_or(0, |start| self.space.heap_bytes(start));
        // An answer holds a copy of each state of the path.
        let states = self.path.len() * (size_of::<S::State>() + 2 * heap_bytes);
        room_for(&self.path)
            + room_for(&self.untried)
            + self.recall.footprint(heap_bytes)
            + states as u64
    }

    fn best(&self) -> Option<PathIn<S>> {
        let moves = self.path.iter().filter_map(|frame| frame.step.clone());
        Some(Path::replay(self.space, self.path.first()?.state.clone(), moves))
    }
}
