//! The small spaces that the tests search.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle_search::{Reversible, Space, Symmetry};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Runs `$body` with `$algorithm` as each algorithm that takes a goal and ends on any finite space.
macro_rules! with_each_complete_algorithm {
    ($heuristic:expr, |$name:ident, $algorithm:ident| $body:expr) => {{
        use unriddle_search::{
            AStar, Beam, BreadthFirst, DepthFirst, Dijkstra, Greedy, IdaStar, IterativeDeepening,
            Memory, WeightedAStar,
        };
        macro_rules! each {
            ($label:literal, $value:expr) => {{
                let ($name, $algorithm) = ($label, $value);
                $body
            }};
        }
        each!("dfs", DepthFirst::new());
        each!("dfs:path", DepthFirst::new().with_memory(Memory::Path));
        each!("bfs", BreadthFirst::new());
        each!("iddfs", IterativeDeepening::new());
        each!("dijkstra", Dijkstra::new());
        each!("greedy", Greedy::new($heuristic));
        each!("astar", AStar::new($heuristic));
        each!("weighted-astar", WeightedAStar::new($heuristic, 2.0));
        each!("idastar", IdaStar::new($heuristic).with_path_check(true));
        each!("beam", Beam::new($heuristic, usize::MAX));
    }};
}
pub(crate) use with_each_complete_algorithm;

/// Edges as (from, to, cost).
#[derive(Debug)]
pub struct Graph(pub Vec<(usize, usize, u64)>);

impl Space for Graph {
    type State = usize;
    type Move = (usize, usize, u64);

    fn moves(&self, &vertex: &usize, visit: impl FnMut(Self::Move)) {
        self.0.iter().copied().filter(|edge| edge.0 == vertex).for_each(visit);
    }

    fn apply(&self, _: &usize, edge: &Self::Move) -> usize {
        edge.1
    }

    fn cost(&self, _: &usize, edge: &Self::Move) -> u64 {
        edge.2
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &vertex: &usize, mut visit: impl FnMut(usize, u64)) {
        self.0.iter().filter(|edge| edge.1 == vertex).for_each(|edge| visit(edge.0, edge.2));
    }
}

/// The whole numbers, where each leads to the next.
pub struct Counting;

impl Space for Counting {
    type State = u64;
    type Move = ();

    fn moves(&self, _: &u64, mut visit: impl FnMut(())) {
        visit(());
    }

    fn apply(&self, number: &u64, (): &()) -> u64 {
        number + 1
    }
}

pub type Square = (i32, i32);

/// A knight on the squares within this distance of the origin.
pub struct Knight(pub i32);

impl Space for Knight {
    type State = Square;
    type Move = Square;

    fn moves(&self, square: &Square, visit: impl FnMut(Square)) {
        let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let is_inside = |(x, y): Square| x.abs().max(y.abs()) <= self.0;
        leaps.into_iter().filter(|leap| is_inside(self.apply(square, leap))).for_each(visit);
    }

    fn apply(&self, square: &Square, leap: &Square) -> Square {
        (square.0 + leap.0, square.1 + leap.1)
    }

    fn undoes(&self, leap: &Square, previous: &Square) -> bool {
        self.apply(leap, previous) == (0, 0)
    }
}

impl Reversible for Knight {}

impl Symmetry for Knight {
    fn images(&self, &(x, y): &Square, visit: impl FnMut(Square)) {
        [(-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
            .into_iter()
            .for_each(visit);
    }
}

pub fn is_origin(&square: &Square) -> bool {
    square == (0, 0)
}

/// A leap covers three steps at most.
pub fn leaps_at_least(&(x, y): &Square) -> u64 {
    u64::from(x.unsigned_abs() + y.unsigned_abs()).div_ceil(3)
}
