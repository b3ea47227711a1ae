//! Finds routes with the generic algorithms: breadth-first without weights, and Dijkstra's with them.
//!
//! Their costs are whole numbers, so weights are counted in units of the finest decimal place that any
//! of them uses. If the sum of them all fits in 64 bits then so does every route. If not, `wide` runs
//! the same algorithm on integers of any size.

mod certificate;
mod laboratory;
mod wide;

use num_bigint::BigUint;
use unriddle_search::{
    Algorithm, BreadthFirst, Dijkstra, Limits, Meter, Mismatch, Outcome, Report, Reservation,
    Search, Space, Stats, Stop,
};

pub use self::certificate::certificate;
pub use self::laboratory::{Heuristic, Laboratory};
use super::adjacency::Adjacency;
use super::digraph::Vertex;
use super::{Proof, Puzzle, Route};

/// Edges between two looks at the clock, in work that expands no vertex.
const EDGES_BETWEEN_POLLS: usize = 4096;

/// The edges of a cheapest way and its cost, or that there is none.
type Way = Option<(Vec<usize>, BigUint)>;

/// Finds a cheapest route, or proves that there is none.
pub fn solve(puzzle: &Puzzle<'_>, limits: &Limits) -> Result<Report<Route, Proof, ()>, Mismatch> {
    let mut meter = Meter::start(limits);
    let stopped = |reason| Outcome::Stopped { reason, best: None };
    let Scale { places, costs, _held } = match Scale::new(puzzle, &mut meter) {
        Ok(scale) => scale,
        Err(reason) => return Ok(Report::new(stopped(reason), meter.stats())),
    };
    let adjacency = Adjacency::new(puzzle.graph);
    let (way, stats) = match costs {
        Some(costs) => {
            search(puzzle, &Network { ends: &puzzle.graph.ends, adjacency, costs }, limits)
        }
        None => (wide::search(puzzle, &adjacency, places, &mut meter), meter.stats()),
    };
    let outcome = match way {
        Ok(Some((edges, cost))) => Outcome::Solved(puzzle.check(edges, &cost, places)?),
        Ok(None) => Outcome::Unsolvable(Proof::Exhaustion { reached: stats.expanded }),
        Err(reason) => stopped(reason),
    };
    Ok(Report::new(outcome, stats))
}

fn search(
    puzzle: &Puzzle<'_>,
    network: &Network<'_>,
    limits: &Limits,
) -> (Result<Way, Stop>, Stats) {
    let is_end = |vertex: &Vertex| *vertex == puzzle.to;
    let report = if puzzle.graph.is_weighted() {
        Dijkstra::new().search(network, puzzle.from, is_end).run(limits)
    } else {
        BreadthFirst::new().search(network, puzzle.from, is_end).run(limits)
    };
    let way = match report.outcome() {
        Outcome::Solved(path) => Ok(Some((path.moves().to_vec(), path.cost().into()))),
        Outcome::Unsolvable(_) => Ok(None),
        Outcome::Stopped { reason, .. } => Err(*reason),
    };
    (way, report.stats())
}

/// The weights as whole numbers.
struct Scale {
    /// The decimal place that they count in.
    places: u32,
    /// `None` if their sum could overflow.
    costs: Option<Vec<u64>>,
    /// The bytes of the costs, and of the [`Adjacency`] that goes with them.
    _held: Reservation,
}

impl Scale {
    fn new(puzzle: &Puzzle<'_>, meter: &mut Meter) -> Result<Self, Stop> {
        let (vertices, edges) = (puzzle.graph.vertices().len(), puzzle.graph.ends.len());
        let weighed = if puzzle.graph.is_weighted() { edges } else { 0 };
        let bytes = size_of::<u32>() * (vertices + edges) + size_of::<u64>() * weighed;
        let _held = Reservation::new(meter.memory(), bytes as u64)?;
        meter.stage(format_args!("reading the weights"));
        let mut places = 0;
        for edge in 0..weighed {
            poll_now_and_then(meter, edge)?;
            places = places.max(puzzle.cost(edge).places());
        }
        Ok(Self { places, costs: narrow_costs(puzzle, weighed, places, meter)?, _held })
    }
}

fn poll_now_and_then(meter: &mut Meter, edges_seen: usize) -> Result<(), Stop> {
    if edges_seen.is_multiple_of(EDGES_BETWEEN_POLLS) { meter.poll() } else { Ok(()) }
}

/// The costs of the first `count` edges, unless their sum could overflow.
fn narrow_costs(
    puzzle: &Puzzle<'_>,
    count: usize,
    places: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<u64>>, Stop> {
    // The algorithms may keep the largest cost to mean "never".
    let mut room = u64::MAX - 1;
    let mut costs = Vec::with_capacity(count);
    for edge in 0..count {
        poll_now_and_then(meter, edge)?;
        let Some(cost) = puzzle.cost(edge).narrow(places).filter(|&cost| cost <= room) else {
            return Ok(None);
        };
        room -= cost;
        costs.push(cost);
    }
    Ok(Some(costs))
}

/// A graph as a space: a state is a vertex, and a move is an edge.
struct Network<'a> {
    ends: &'a [[Vertex; 2]],
    adjacency: Adjacency,
    /// Empty if the graph has no weights.
    costs: Vec<u64>,
}

impl Space for Network<'_> {
    type State = Vertex;
    type Move = usize;

    fn moves(&self, vertex: &Vertex, visit: impl FnMut(usize)) {
        self.adjacency.leaving(*vertex).for_each(visit);
    }

    fn apply(&self, _: &Vertex, edge: &usize) -> Vertex {
        self.ends[*edge][1]
    }

    fn cost(&self, _: &Vertex, edge: &usize) -> u64 {
        self.costs.get(*edge).copied().unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use unriddle_search::Conformance;

    use super::*;
    use crate::graph::Graph;

    #[test]
    fn a_network_conforms() {
        let graph: Graph = "A,B,2\nB,C,0\nC,A,1\nC,C,1\nA,B,1\nD,A,1".parse().unwrap();
        let (adjacency, costs) = (Adjacency::new(&graph), vec![2, 0, 1, 1, 1, 1]);
        let network = Network { ends: &graph.ends, adjacency, costs };
        assert_eq!(Conformance::new(&network, 0, |vertex: &Vertex| *vertex == 2).check(), Ok(3));
    }

    #[test]
    fn the_plain_rules_refuse_a_wrong_route() {
        let graph: Graph = "A,B,2\nB,C,3".parse().unwrap();
        let puzzle = Puzzle::new(&graph, "A", "C").unwrap();
        let check =
            |edges: &[usize], cost: u8| puzzle.check(edges.to_vec(), &cost.into(), 0).is_ok();
        assert!(check(&[0, 1], 5));
        assert!(!check(&[0, 1], 4) && !check(&[1], 3) && !check(&[0], 2) && !check(&[0, 7], 5));
    }
}
