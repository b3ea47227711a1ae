//! The question of a route, its answers, and the plain rules that check one.

use std::fmt;

use num_bigint::BigUint;
use unriddle_search::{Limits, Mismatch};
use unriddle_text::{InputError, counted, listed, quoted};

use super::Graph;
use super::decimal::{Decimal, spelled};
use super::digraph::Vertex;
use super::watch::Watch;

/// A graph whose edges all have a weight of 0 or more, or all have none, and two of its vertices.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    pub(super) graph: &'a Graph,
    pub(super) from: Vertex,
    pub(super) to: Vertex,
}

impl<'a> Puzzle<'a> {
    /// The question of the way from `from` to `to`.
    pub fn new(graph: &'a Graph, from: &str, to: &str) -> Result<Self, InputError> {
        let puzzle = Self { graph, from: graph.vertex(from)?, to: graph.vertex(to)? };
        let lacking = (0..graph.ends.len()).find(|&edge| graph.weight(edge).is_none());
        if let Some((edge, place)) = lacking.map(|it| graph.edge(it)).zip(graph.unweighted) {
            let error = InputError::new(format!(
                "the edge from {} to {} has no weight, and others have one; a route needs a weight on \
                 every edge, or --weight none",
                quoted(edge.from),
                quoted(edge.to)
            ));
            return Err(error.at(place.line, place.column));
        }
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

    /// Whether there would be a route if every edge went both ways; `None` if a limit comes first.
    #[doc(hidden)]
    pub fn is_joined_undirected(&self, limits: &Limits) -> Option<bool> {
        // Union-find, with path halving.
        fn root(parents: &mut [Vertex], mut vertex: Vertex) -> Vertex {
            while parents[vertex as usize] != vertex {
                parents[vertex as usize] = parents[parents[vertex as usize] as usize];
                vertex = parents[vertex as usize];
            }
            vertex
        }
        let watch = Watch::start(limits, "following edges both ways");
        let mut parents: Vec<Vertex> = (0..self.graph.vertices().len() as Vertex).collect();
        for ends in &self.graph.ends {
            watch.step().ok()?;
            let [one, other] = ends.map(|vertex| root(&mut parents, vertex));
            parents[one.max(other) as usize] = one.min(other);
        }
        Some(root(&mut parents, self.from) == root(&mut parents, self.to))
    }

    /// An edge costs its weight, or 1 in a graph without weights.
    pub(super) fn cost(&self, edge: usize) -> Decimal<'a> {
        self.graph.weight(edge).and_then(|it| Decimal::parse(it).ok()).unwrap_or(Decimal::ONE)
    }

    /// The route along `edges`, if they lead from the start to the end.
    pub(super) fn follow(&self, edges: Vec<usize>) -> Result<Route, Mismatch> {
        let mut vertices = vec![self.from];
        for &edge in &edges {
            match self.graph.ends.get(edge) {
                Some([from, to]) if vertices.last() == Some(from) => vertices.push(*to),
                _ => return Err(Mismatch::new("the edges of a route do not join up")),
            }
        }
        if vertices.last() != Some(&self.to) {
            return Err(Mismatch::new("a route has the wrong end"));
        }
        let costs = || edges.iter().map(|&edge| self.cost(edge));
        let places = costs().map(Decimal::places).max().unwrap_or(0);
        let cost = spelled(&costs().map(|cost| cost.wide(places)).sum(), places);
        let vertices = vertices.into_iter().map(|it| self.graph.name(it).to_owned()).collect();
        Ok(Route { vertices, edges, cost })
    }

    /// The same, if they also cost `claimed` units of the last of `places`.
    pub(super) fn check(
        &self,
        edges: Vec<usize>,
        claimed: &BigUint,
        places: u32,
    ) -> Result<Route, Mismatch> {
        let route =
            Some(self.follow(edges)?).filter(|route| route.cost == spelled(claimed, places));
        route.ok_or_else(|| Mismatch::new("a route has the wrong cost"))
    }
}

impl Graph {
    /// The vertex of that name, or else an error with advice.
    pub(super) fn vertex(&self, name: &str) -> Result<Vertex, InputError> {
        const MOST_LISTED: usize = 8;
        self.find(name).ok_or_else(|| {
            let alike = self.vertices().find(|it| it.trim().eq_ignore_ascii_case(name.trim()));
            let some = || listed(self.vertices().take(MOST_LISTED).map(quoted), "or");
            let advice = match (alike, self.vertices().len()) {
                (Some(alike), _) => format!("did you mean {}?", quoted(alike)),
                (None, 0) => "it has no vertices at all".to_owned(),
                (None, ..=MOST_LISTED) => format!("expected {}", some()),
                (None, _) => format!("expected one such as {}", some()),
            };
            InputError::new(format!("the graph has no vertex {}; {advice}", quoted(name)))
        })
    }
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

    /// The exact sum of the weights, as a decimal with no exponent. Without weights, each edge counts 1.
    pub fn cost(&self) -> &str {
        &self.cost
    }

    /// How much more it costs than `least`, as the nearest float.
    #[doc(hidden)]
    pub fn excess_over(&self, least: &Self) -> f64 {
        let parts = [self, least].map(|it| it.cost.split_once('.').unwrap_or((&it.cost, "")));
        let places = parts[0].1.len().max(parts[1].1.len());
        let [own, least]: [BigUint; 2] = parts.map(|(whole, fraction)| {
            format!("{whole}{fraction:0<places$}").parse().unwrap_or_default()
        });
        let excess = if own > least { own - least } else { BigUint::ZERO };
        spelled(&excess, places as u32).parse().unwrap_or(f64::NAN)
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
