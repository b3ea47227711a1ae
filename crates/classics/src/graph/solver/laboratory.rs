//! Routes by any textbook algorithm, and the check of a heuristic.
//!
//! Weights and estimates are counted in units of the finest decimal place that any of them uses. Where
//! their total would then pass 64 bits, as floats of 17 digits soon do, they are rounded to 15 digits of
//! that total. A route's cost is still summed exactly from its edges.

use unriddle_search::{
    Audit, BackwardSearch, Estimates, Instance, Label, Limits, Meter, Method, Outcome, Report,
    Reservation, Reversible, Scope, Space, Stop, Trace, Unsupported,
};

use super::{Network, poll_now_and_then};
use crate::graph::adjacency::Adjacency;
use crate::graph::decimal::Decimal;
use crate::graph::digraph::Vertex;
use crate::graph::draw::shortened;
use crate::graph::{Proof, Puzzle, Route};

/// The largest total that is counted exactly. Twice as much still fits in 64 bits.
const EXACT_TOTAL: f64 = 4e18;
/// The largest total of rounded numbers, each of which a float holds to well within a unit.
const ROUNDED_TOTAL: f64 = 1e15;

/// An estimate for each vertex of one graph: a decimal, or nothing for infinity.
#[derive(Clone, Debug)]
pub struct Heuristic(pub(in crate::graph) Vec<Box<str>>);

/// A puzzle and its heuristic in whole numbers, ready for the textbook algorithms.
pub struct Laboratory<'a> {
    puzzle: Puzzle<'a>,
    network: Network<'a>,
    /// The edges by the vertex that they enter.
    entering: Adjacency,
    /// Empty without a heuristic.
    estimates: Vec<u64>,
    places: u32,
    is_rounded: bool,
    _held: Reservation,
}

impl<'a> Laboratory<'a> {
    /// Prepares `puzzle`, unless a limit comes first or its weights are too large.
    pub fn new(
        puzzle: Puzzle<'a>,
        heuristic: Option<&Heuristic>,
        limits: &Limits,
    ) -> Result<Result<Self, Unsupported>, Stop> {
        let (graph, mut meter) = (puzzle.graph, Meter::start(limits));
        let (vertices, edges) = (graph.vertices().len(), graph.ends.len());
        let _held = Reservation::new(meter.memory(), 16 * (vertices + edges) as u64)?;
        let texts = heuristic.map_or(&[][..], |it| &it.0);
        let numbers = || {
            let costs = (0..edges).map(|edge| Some(puzzle.cost(edge)));
            costs.chain(texts.iter().map(|text| Decimal::parse(text).ok())).enumerate()
        };
        let (mut total, mut finest) = (1.0, 0);
        for (seen, number) in numbers() {
            poll_now_and_then(&mut meter, seen)?;
            total += number.map_or(0.0, Decimal::approximate);
            finest = finest.max(number.map_or(0, Decimal::places));
        }
        let is_rounded = f64::from(finest) > (EXACT_TOTAL / total).log10();
        if is_rounded && total > ROUNDED_TOTAL {
            let cause =
                "the weights and estimates add up to more than the textbook algorithms can count";
            return Ok(Err(Unsupported::Unsuitable(format!("{cause}; scale them down"))));
        }
        let places = if is_rounded { (ROUNDED_TOTAL / total).log10() as u32 } else { finest };
        let units = |number: Decimal<'_>| {
            let exact = (number.places() <= places).then(|| number.narrow(places)).flatten();
            exact.unwrap_or_else(|| {
                (number.approximate() * 10_f64.powi(places as i32)).round() as u64
            })
        };
        let mut costs = Vec::with_capacity(edges + texts.len());
        for (seen, number) in numbers() {
            poll_now_and_then(&mut meter, seen)?;
            costs.push(number.map_or(u64::MAX, units));
        }
        let estimates = costs.split_off(edges);
        let network = Network { ends: &graph.ends, adjacency: Adjacency::new(graph), costs };
        let entering = Adjacency::entering(graph);
        Ok(Ok(Self { puzzle, network, entering, estimates, places, is_rounded, _held }))
    }

    fn estimate(&self, vertex: Vertex) -> u64 {
        self.estimates.get(vertex as usize).copied().unwrap_or(0)
    }

    /// Searches by `method`, and records up to `traced` of its first expansions. The route need not be
    /// a cheapest one.
    pub fn run(
        &self,
        method: &Method,
        traced: usize,
        limits: &Limits,
    ) -> Result<(Report<Route, Proof, ()>, Trace), Unsupported> {
        if let Some(name) = method.heuristic() {
            let cause = format!(
                "a graph has no heuristic called `{name:.40}`; give its estimates with --heuristic"
            );
            return Err(Unsupported::Unsuitable(cause));
        }
        let (report, trace) =
            method.run(self, |vertex: &Vertex| self.estimate(*vertex), limits, traced)?;
        let outcome = match report.outcome() {
            Outcome::Solved(path) => Outcome::Solved(self.puzzle.follow(path.moves().to_vec())?),
            // What a heuristic calls a dead end need not be one, so the plain search has the last word.
            Outcome::Unsolvable(_) => match super::solve(&self.puzzle, limits)?.into_outcome() {
                Outcome::Solved(_) => Outcome::Stopped { reason: Stop::GaveUp, best: None },
                other => other,
            },
            &Outcome::Stopped { reason, .. } => Outcome::Stopped { reason, best: None },
        };
        Ok((Report::new(outcome, report.stats()), trace))
    }

    /// Checks the heuristic at every vertex.
    pub fn audit(&self, limits: &Limits) -> Audit {
        let of = |vertex: &Vertex| self.estimate(*vertex);
        let all = Scope::From((0..self.puzzle.graph.vertices().len() as Vertex).collect());
        Audit::of(self, &Estimates { of: &of, finer: 0, is_rounded: self.is_rounded }, all, limits)
    }
}

impl Space for Laboratory<'_> {
    type State = Vertex;
    type Move = usize;

    fn moves(&self, vertex: &Vertex, visit: impl FnMut(usize)) {
        self.network.moves(vertex, visit);
    }

    fn apply(&self, vertex: &Vertex, edge: &usize) -> Vertex {
        self.network.apply(vertex, edge)
    }

    fn cost(&self, vertex: &Vertex, edge: &usize) -> u64 {
        self.network.cost(vertex, edge)
    }
}

impl Reversible for Laboratory<'_> {
    fn predecessors(&self, vertex: &Vertex, mut visit: impl FnMut(Vertex, u64)) {
        let Network { ends, costs, .. } = &self.network;
        self.entering.leaving(*vertex).for_each(|edge| visit(ends[edge][0], costs[edge]));
    }
}

impl Instance for Laboratory<'_> {
    fn start(&self) -> Vertex {
        self.puzzle.from
    }

    fn is_goal(&self, vertex: &Vertex) -> bool {
        *vertex == self.puzzle.to
    }

    fn label(&self, vertex: &Vertex) -> Label {
        let name = self.puzzle.graph.name(*vertex);
        Label { drawn: shortened(name), typed: name.to_owned() }
    }

    fn decimal_places(&self) -> u32 {
        self.places
    }

    fn least_cost(&self) -> u64 {
        self.network.costs.iter().copied().min().unwrap_or(0)
    }

    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        Some(BackwardSearch::from_goals(vec![self.puzzle.to]))
    }
}
