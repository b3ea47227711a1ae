//! Routes in a directed graph, whose edges cost 0 or more.

use std::collections::HashSet;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::{Claim, Evidence, Fault, Step, expect, index, unsuited_claim, unsuited_step};

/// The most characters of a number.
const LONGEST_NUMBER: usize = 1200;

/// A graph and two of its vertices. Vertices and edges count from 1, and a cost is a decimal such as `"2.5"`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Graph {
    /// Their names, which all differ.
    pub vertices: Vec<String>,
    /// The vertex that each leaves, the one that it reaches, and its cost.
    pub edges: Vec<(u64, u64, String)>,
    /// Where the route starts.
    pub from: u64,
    /// Where it ends.
    pub to: u64,
}

/// The digits before and after the point.
fn parts(decimal: &str) -> (&str, &str) {
    decimal.split_once('.').unwrap_or((decimal, ""))
}

/// `decimal` in units of the last of so many `places`, unless it has more or is no number.
fn units(decimal: &str, places: usize) -> Option<BigUint> {
    let (whole, fraction) = parts(decimal);
    let is_short = !whole.is_empty() && decimal.len() <= LONGEST_NUMBER && fraction.len() <= places;
    let is_plain = is_short && whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit());
    is_plain.then(|| format!("{whole}{fraction:0<places$}").parse().ok())?
}

impl Graph {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (cost, needs_distances) = match claim {
            Claim::Cost(cost) => (Some(cost), false),
            Claim::Cheapest(cost) => (Some(cost), true),
            Claim::Unsolvable => (None, true),
            _ => return Err(unsuited_claim()),
        };
        let places = self.places(cost, evidence)?;
        let number = |decimal: &str| {
            let cause = "a distance is no decimal, or has more places than any cost";
            units(decimal, places).ok_or_else(|| Fault::Flawed(cause.to_owned()))
        };
        let (mut end, mut spent, mut has_route) = (self.from, BigUint::ZERO, false);
        let mut distances = Vec::new();
        while let Some(step) = evidence.step()? {
            match step {
                Step::Moves(edges) if cost.is_some() => {
                    has_route = true;
                    for edge in edges {
                        let (from, to, cost) = &self.edges[index(edge, self.edges.len(), "edge")?];
                        require!(*from == end, "edge {edge} does not leave vertex {end}");
                        evidence.work(cost.len() + places)?;
                        (end, spent) = (*to, spent + number(cost)?);
                    }
                }
                Step::Distances(more) if needs_distances => {
                    for distance in more {
                        let digits = distance.as_ref().map_or(0, String::len) + places;
                        evidence.hold(1, 100 + digits as u64).and(evidence.work(digits))?;
                        distances.push(distance.as_deref().map(number).transpose()?);
                    }
                }
                _ => return Err(unsuited_step()),
            }
        }
        let cost = cost.map(|cost| number(cost)).transpose()?;
        if let Some(cost) = &cost {
            require!(has_route && end == self.to, "no route leads to the end");
            require!(spent == *cost, "the route has another cost");
        }
        if !needs_distances {
            return Ok(());
        }
        // If no edge leads to a vertex for less than its distance, then no route does.
        require!(distances.len() == self.vertices.len(), "each vertex needs one distance");
        let distance = |vertex: u64| distances[vertex as usize - 1].as_ref();
        require!(distance(self.from) == Some(&BigUint::ZERO), "the start's distance is not 0");
        for (edge, (from, to, cost)) in (1..).zip(&self.edges) {
            evidence.work(cost.len() + places)?;
            let Some(before) = distance(*from) else { continue };
            let by_edge = before + number(cost)?;
            let is_no_less = distance(*to).is_some_and(|after| *after <= by_edge);
            require!(is_no_less, "edge {edge} reaches vertex {to} for less than its distance");
        }
        require!(distance(self.to) == cost.as_ref(), "the end's distance is not what is claimed");
        Ok(())
    }

    /// Tests the puzzle and the `claimed` cost, and gives the most places that a cost has after its point.
    fn places(
        &self,
        claimed: Option<&String>,
        evidence: &mut Evidence<'_>,
    ) -> Result<usize, Fault> {
        let mut ends = self.edges.iter().flat_map(|it| [it.0, it.1]).chain([self.from, self.to]);
        let vertices = 1..=self.vertices.len() as u64;
        expect(ends.all(|vertex| vertices.contains(&vertex)), "the numbers of vertices, from 1")?;
        let mut names = HashSet::new();
        expect(
            self.vertices.iter().all(|name| names.insert(name)),
            "a name of its own for each vertex",
        )?;
        let mut places = 0;
        for cost in self.edges.iter().map(|edge| &edge.2).chain(claimed) {
            evidence.work(10 * cost.len())?;
            places = places.max(parts(cost).1.len());
            expect(units(cost, parts(cost).1.len()).is_some(), "costs such as \"2.5\"")?;
        }
        Ok(places)
    }
}
