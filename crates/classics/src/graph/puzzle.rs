//! The question of a route, its answers, and the plain rules that check one.

use std::fmt;

use num_bigint::BigUint;
use unriddle_search::Mismatch;
use unriddle_text::{InputError, counted, listed, quoted};

use super::Graph;
use super::decimal::{Decimal, spelled};
use super::digraph::Vertex;

/// A graph with no negative weight, and two of its vertices.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    pub(super) graph: &'a Graph,
    pub(super) from: Vertex,
    pub(super) to: Vertex,
}

impl<'a> Puzzle<'a> {
    /// The question of the way from `from` to `to`.
    pub fn new(graph: &'a Graph, from: &str, to: &str) -> Result<Self, InputError> {
        let puzzle = Self { graph, from: vertex(graph, from)?, to: vertex(graph, to)? };
        let has_minus = |&edge: &usize| graph.weight(edge).is_some_and(|it| it.starts_with('-'));
        let mut suspects = (0..graph.ends.len()).filter(has_minus);
        let Some(edge) = suspects.find(|&edge| puzzle.cost(edge).is_negative()) else {
            return Ok(puzzle);
        };
        let edge = graph.edge(edge);
        Err(InputError::new(format!(
            "the edge from {} to {} has the negative weight {}; a route needs weights of 0 or more",
            quoted(edge.from),
            quoted(edge.to),
            edge.weight.unwrap_or_default()
        )))
    }

    /// An edge costs its weight, or 1 if it has none.
    pub(super) fn cost(&self, edge: usize) -> Decimal<'a> {
        self.graph.weight(edge).and_then(|it| Decimal::parse(it).ok()).unwrap_or(Decimal::ONE)
    }

    /// The route along `edges`, if they lead from the start to the end and cost `claimed` units of the
    /// last of `places`.
    pub(super) fn check(
        &self,
        edges: Vec<usize>,
        claimed: &BigUint,
        places: u32,
    ) -> Result<Route, Mismatch> {
        let mut vertices = vec![self.from];
        let mut cost = BigUint::ZERO;
        for &edge in &edges {
            match self.graph.ends.get(edge) {
                Some([from, to]) if vertices.last() == Some(from) => vertices.push(*to),
                _ => return Err(Mismatch::new("the edges of a route do not join up")),
            }
            cost += self.cost(edge).wide(places);
        }
        if vertices.last() != Some(&self.to) || cost != *claimed {
            return Err(Mismatch::new("a route has the wrong end or the wrong cost"));
        }
        let vertices = vertices.into_iter().map(|it| self.graph.name(it).to_owned()).collect();
        Ok(Route { vertices, edges, cost: spelled(&cost, places) })
    }
}

fn vertex(graph: &Graph, name: &str) -> Result<Vertex, InputError> {
    const MOST_LISTED: usize = 8;
    graph.find(name).ok_or_else(|| {
        let alike = graph.vertices().find(|it| it.trim().eq_ignore_ascii_case(name.trim()));
        let some = || listed(graph.vertices().take(MOST_LISTED).map(quoted), "or");
        let advice = match (alike, graph.vertices().len()) {
            (Some(alike), _) => format!("did you mean {}?", quoted(alike)),
            (None, 0) => "it has no vertices at all".to_owned(),
            (None, ..=MOST_LISTED) => format!("expected {}", some()),
            (None, _) => format!("expected one such as {}", some()),
        };
        InputError::new(format!("the graph has no vertex {}; {advice}", quoted(name)))
    })
}

/// A cheapest way from the start to the end. Without weights, that is one with the fewest edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    vertices: Vec<String>,
    pub(super) edges: Vec<usize>,
    cost: String,
}

impl Route {
    /// The vertices, the start and the end included.
    pub fn vertices(&self) -> &[String] {
        &self.vertices
    }

    /// The number of edges.
    pub fn length(&self) -> u64 {
        self.edges.len() as u64
    }

    /// The exact sum of the weights, as a decimal with no exponent. An edge without a weight counts 1.
    pub fn cost(&self) -> &str {
        &self.cost
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Every vertex that the start leads to was seen, and the end is not among them.
    Exhaustion {
        /// How many they are, the start included.
        reached: u64,
    },
}

impl Proof {
    /// A stable word for it.
    pub fn name(&self) -> &'static str {
        "exhaustion"
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Exhaustion { reached } = *self;
        match reached.saturating_sub(1) {
            0 => formatter.write_str("the start leads to no other vertex"),
            others => {
                let others = counted(others, "other");
                write!(formatter, "the start leads to {others}, and the end is not among them")
            }
        }
    }
}
