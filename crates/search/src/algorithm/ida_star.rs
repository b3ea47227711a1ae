//! Iterative-deepening A* (Korf, 1985).
//!
//! Each iteration is a depth-first search that turns back where cost plus estimate passes a bound.
//! The next bound is the least such sum. The path is an explicit stack, so no depth overflows it and
//! the search can pause anywhere.

use crate::{Goal, Heuristic, Path, Search, Space, Stats, Step};

/// Finds a cheapest path in memory that grows only with its length.
///
/// It keeps no record of where it has been, so it proves a problem unsolvable only if the space has
/// no cycles beyond those that [`Space::undoes`] rules out.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar<H> {
    heuristic: H,
}

impl<H> IdaStar<H> {
    /// The algorithm guided by `heuristic`, which must never be too high.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic }
    }

    /// A search from `start`, ready to be stepped or run.
    pub fn search<S: Space, G: Goal<S::State>>(
        self,
        space: &S,
        start: S::State,
        goal: G,
    ) -> impl Search<Solution = Path<S::State, S::Move>>
    where
        H: Heuristic<S>,
    {
        let (estimate, memo) = self.heuristic.estimate(&start);
        let root = Node { state: start, memo, cost: 0, depth: 0, step: None };
        Descent {
            space,
            goal,
            heuristic: self.heuristic,
            root,
            open: Vec::new(),
            trail: Vec::new(),
            bound: 0,
            next_bound: Some(estimate),
            stats: Stats::default(),
        }
    }
}

#[derive(Clone)]
struct Node<State, Move, Memo> {
    state: State,
    memo: Memo,
    cost: u64,
    /// The moves made before `step`.
    depth: usize,
    step: Option<Move>,
}

type NodeOf<S, H> = Node<<S as Space>::State, <S as Space>::Move, <H as Heuristic<S>>::Memo>;

struct Descent<'a, S: Space, G, H: Heuristic<S>> {
    space: &'a S,
    goal: G,
    heuristic: H,
    root: NodeOf<S, H>,
    /// Nodes within the bound that wait their turn; the last is next.
    open: Vec<NodeOf<S, H>>,
    /// The moves to the node expanded last.
    trail: Vec<S::Move>,
    bound: u64,
    next_bound: Option<u64>,
    stats: Stats,
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>> Descent<'_, S, G, H> {
    #[inline]
    fn expand(&mut self, node: &NodeOf<S, H>) {
        let (space, first) = (self.space, self.open.len());
        self.stats.expanded += 1;
        space.moves(&node.state, |step| {
            if node.step.as_ref().is_some_and(|previous| space.undoes(&step, previous)) {
                return;
            }
            self.stats.generated += 1;
            let state = space.apply(&node.state, &step);
            let cost = node.cost.saturating_add(space.cost(&node.state, &step));
            let (estimate, memo) = self.heuristic.update(&node.memo, &step, &state);
            let total = cost.saturating_add(estimate);
            if total <= self.bound {
                let depth = self.trail.len();
                self.open.push(Node { state, memo, cost, depth, step: Some(step) });
            } else {
                self.next_bound = Some(self.next_bound.map_or(total, |least| least.min(total)));
            }
        });
        self.open[first..].reverse();
    }
}

impl<S: Space, G: Goal<S::State>, H: Heuristic<S>> Search for Descent<'_, S, G, H> {
    type Solution = Path<S::State, S::Move>;

    fn step(&mut self, fuel: u64) -> Step<Self::Solution> {
        for _ in 0..fuel {
            let node = match self.open.pop() {
                Some(node) => node,
                None => {
                    let Some(bound) = self.next_bound.take() else { return Step::Exhausted };
                    self.bound = bound;
                    self.root.clone()
                }
            };
            self.trail.truncate(node.depth);
            self.trail.extend(node.step.clone());
            if self.goal.is_reached(&node.state) {
                self.open.push(node);
                let start = self.root.state.clone();
                return Step::Solved(Path::replay(self.space, start, self.trail.clone()));
            }
            self.expand(&node);
        }
        Step::Running
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn footprint(&self) -> u64 {
        let open = self.open.capacity() * size_of::<NodeOf<S, H>>();
        2 * (open + self.trail.capacity() * size_of::<S::Move>()) as u64
    }
}
