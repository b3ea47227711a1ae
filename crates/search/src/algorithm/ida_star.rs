//! Iterative-deepening A* (Korf, 1985).
//!
//! Whether a child lies within the bound is a coin toss to the processor. So all of a node's children
//! are made at once and written to a stack, and one that passes the bound is written over, with no
//! branch. The count of generated nodes leaves out the younger siblings along a solution, which the
//! recursive form never reaches, and so it is the published count.

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::push_if;
use crate::driver::{Waiting, room_for};
use crate::{
    Algorithm, Expansion, Goal, Heuristic, Observer, Path, PathIn, Search, Space, Stats, Step,
};

/// The next bound of an iteration in which nothing has passed the bound.
const NOTHING_CUT: u64 = u64::MAX;

/// Searches depth first, and turns back where cost and estimate pass a bound. The next bound is the
/// least sum that passed. It finds a cheapest path, and holds only the path that it is on and the
/// siblings along it.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar<H> {
    heuristic: H,
    checks_path: bool,
}

impl<H> IdaStar<H> {
    /// The algorithm guided by `heuristic`, which must never be too high, and without path checking.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, checks_path: false }
    }

    /// Sets whether it refuses the states on its current path. That costs time at every node, but
    /// lets it end on a space that has cycles and no path, or cycles that cost nothing.
    #[must_use]
    pub fn with_path_check(mut self, checks: bool) -> Self {
        self.checks_path = checks;
        self
    }
}

impl<S: Space, H: Heuristic<S>> Algorithm<S> for IdaStar<H> {
    fn search_from(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        goal: impl Goal<S::State>,
    ) -> impl Search<State = S::State, Solution = PathIn<S>> {
        let starts: Vec<S::State> = starts.into_iter().collect();
        let closest = Closest { estimate: u64::MAX, start: 0, trail: Vec::new() };
        let (open, trail, path, on_path, bound, is_solved, stats) = Default::default();
        Iterations {
            settings: self,
            space,
            goal,
            starts,
            started: 0,
            open,
            trail,
            path,
            on_path,
            bound,
            next_bound: NOTHING_CUT,
            closest,
            is_solved,
            stats,
        }
    }
}

/// A node within the bound.
struct Node<State, Move, Memo> {
    state: State,
    memo: Memo,
    /// The move that made it; `None` at a start.
    step: Option<Move>,
    cost: u64,
    estimate: u64,
    /// Its number of moves, and its place among its parent's children, from 1.
    depth: u32,
    place: u32,
}

type NodeOf<S, H> = Node<<S as Space>::State, <S as Space>::Move, <H as Heuristic<S>>::Memo>;

/// What is kept of a node of the current path.
#[derive(Clone)]
struct Link<Move> {
    step: Option<Move>,
    id: u64,
    place: u32,
    children: u32,
}

/// The path to the lowest estimate so far.
struct Closest<Move> {
    estimate: u64,
    start: usize,
    trail: Vec<Link<Move>>,
}

struct Iterations<'a, S: Space, G, H: Heuristic<S>> {
    settings: IdaStar<H>,
    space: &'a S,
    goal: G,
    starts: Vec<S::State>,
    /// How many starts this iteration has tried.
    started: usize,
    /// The nodes that wait for their turn; the last is next.
    open: Vec<NodeOf<S, H>>,
    trail: Vec<Link<S::Move>>,
    /// The states of the trail, in order and as a set. They are kept only for path checking.
    path: Vec<S::State>,
    on_path: HashSet<S::State, FixedState>,
    bound: u64,
    next_bound: u64,
    closest: Closest<S::Move>,
    is_solved: bool,
    stats: Stats,
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>> Iterations<'_, S, G, H> {
    /// Visits waiting nodes until the fuel is spent, none is left or a goal is reached.
    #[inline(never)]
    fn descend<const CHECKS: bool>(&mut self, until: u64, observer: &mut impl Observer<S::State>) {
        while !self.is_solved && self.stats.expanded < until {
            let Some(node) = self.open.pop() else { return };
            let (id, mut children) = (self.stats.expanded, 0);
            self.trail.truncate(node.depth as usize);
            if CHECKS {
                self.path
                    .drain(node.depth as usize..)
                    .for_each(|left| _ = self.on_path.remove(&left));
                self.path.push(node.state.clone());
                self.on_path.insert(node.state.clone());
            }
            self.is_solved = self.goal.is_reached(&node.state);
            if !self.is_solved {
                observer(Expansion::new(
                    &node.state,
                    id,
                    self.trail.last().map(|parent| parent.id),
                    node.cost,
                ));
                children = self.expand::<CHECKS>(&node);
            }
            self.trail.push(Link { step: node.step, id, place: node.place, children });
            if node.estimate < self.closest.estimate {
                self.note_closest(node.estimate);
            }
        }
    }

    /// Stacks the children that lie within the bound, the first on top, and counts them all.
    #[inline(always)]
    fn expand<const CHECKS: bool>(&mut self, parent: &NodeOf<S, H>) -> u32 {
        let (space, open, bound, depth) =
            (self.space, &mut self.open, self.bound, parent.depth + 1);
        let (first, mut children, mut next_bound) = (open.len(), 0, self.next_bound);
        space.moves(&parent.state, |step| {
            if parent.step.as_ref().is_some_and(|previous| space.undoes(&step, previous)) {
                return;
            }
            children += 1;
            let state = space.apply(&parent.state, &step);
            if CHECKS && self.on_path.contains(&state) {
                return;
            }
            let cost = parent.cost.saturating_add(space.cost(&parent.state, &step));
            let (estimate, memo) = self.settings.heuristic.update(&parent.memo, &step, &state);
            let total = cost.saturating_add(estimate);
            next_bound =
                next_bound.min(std::hint::select_unpredictable(total <= bound, NOTHING_CUT, total));
            push_if(
                open,
                Node { state, memo, step: Some(step), cost, estimate, depth, place: children },
                total <= bound,
            );
        });
        open[first..].reverse();
        self.next_bound = next_bound;
        self.stats.expanded += 1;
        self.stats.generated += u64::from(children);
        self.stats.peak_states = self.stats.peak_states.max(u64::from(depth) + open.len() as u64);
        children
    }

    /// Copies only the part of the trail that the last closest one does not share.
    #[cold]
    fn note_closest(&mut self, estimate: u64) {
        let (closest, trail) = (&mut self.closest, &self.trail);
        let overlap = closest.trail.len().min(trail.len());
        let shared = (0..overlap)
            .rfind(|&depth| closest.trail[depth].id == trail[depth].id)
            .map_or(0, |depth| depth + 1);
        closest.trail.truncate(shared);
        closest.trail.extend_from_slice(&trail[shared..]);
        (closest.estimate, closest.start) = (estimate, self.started - 1);
    }

    /// Stacks the next start, if it lies within the bound.
    fn begin(&mut self) {
        let state = self.starts[self.started].clone();
        let (estimate, memo) = self.settings.heuristic.estimate(&state);
        self.started += 1;
        if estimate <= self.bound {
            self.open.push(Node { state, memo, step: None, cost: 0, estimate, depth: 0, place: 0 });
        } else {
            self.next_bound = self.next_bound.min(estimate);
        }
    }

    fn path_along(&self, start: usize, trail: &[Link<S::Move>]) -> PathIn<S> {
        Path::replay(
            self.space,
            self.starts[start].clone(),
            trail.iter().filter_map(|link| link.step.clone()),
        )
    }
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>> Search for Iterations<'_, S, G, H> {
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<S::State>,
    ) -> Step<PathIn<S>> {
        let until = self.stats.expanded.saturating_add(fuel);
        while !self.is_solved && self.stats.expanded < until {
            match (self.open.is_empty(), self.settings.checks_path) {
                (false, false) => self.descend::<false>(until, observer),
                (false, true) => self.descend::<true>(until, observer),
                _ if self.started < self.starts.len() => self.begin(),
                _ if self.next_bound == NOTHING_CUT => return Step::Exhausted,
                _ => {
                    (self.started, self.bound, self.next_bound) = (0, self.next_bound, NOTHING_CUT)
                }
            }
        }
        if self.is_solved {
            Step::Solved(self.path_along(self.started - 1, &self.trail))
        } else {
            Step::Running
        }
    }

    fn stats(&self) -> Stats {
        let younger = |pair: &[Link<S::Move>]| u64::from(pair[0].children - pair[1].place);
        let unreached: u64 =
            if self.is_solved { self.trail.windows(2).map(younger).sum() } else { 0 };
        Stats { generated: self.stats.generated - unreached, ..self.stats }
    }

    fn frontier(&self) -> usize {
        self.open.len()
    }

    fn waiting(&self) -> Vec<Waiting<S::State>> {
        let waiting = |node: &NodeOf<S, H>| {
            let parent = node.depth.checked_sub(1).map(|depth| self.trail[depth as usize].id);
            Waiting::new(node.state.clone(), parent, node.cost)
        };
        self.open.iter().rev().map(waiting).collect()
    }

    fn bound(&self) -> Option<u64> {
        Some(self.bound)
    }

    fn footprint(&self) -> u64 {
        let heap_bytes = self.starts.first().map_or(0, |start| self.space.heap_bytes(start));
        // An answer holds a state for each link, and the set holds two tables while it doubles.
        let states = (self.open.len() + self.trail.len() + 2 * self.path.len())
            * (size_of::<S::State>() + heap_bytes);
        room_for(&self.open)
            + 2 * room_for(&self.trail)
            + (states + 3 * self.on_path.allocation_size()) as u64
    }

    fn best(&self) -> Option<PathIn<S>> {
        (!self.closest.trail.is_empty())
            .then(|| self.path_along(self.closest.start, &self.closest.trail))
    }
}
