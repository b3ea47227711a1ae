//! Certificates: a route, and for each vertex a distance that no edge undercuts.

use unriddle_check::{self as check, Claim, Step};
use unriddle_search::{Halt, Meter, Reservation};
use unriddle_store::{Certificate, Uncertified};

use super::{Scale, poll_now_and_then, wide};
use crate::graph::adjacency::Adjacency;
use crate::graph::decimal::spelled;
use crate::graph::{Puzzle, Route};

/// What a vertex or an edge takes in the checker's form, besides its text.
const BYTES_PER_ITEM: usize = 80;

/// That `route` has its cost, and is a cheapest if it is. Without one, that there is none.
pub fn certificate(
    puzzle: &Puzzle<'_>,
    route: Option<&Route>,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let Scale { places, _held, .. } = Scale::new(puzzle, meter)?;
    let (arrivals, _room) = wide::settle(puzzle, &Adjacency::new(puzzle.graph), places, meter)?;
    let known = |vertex: usize| arrivals[vertex].as_ref().map(|(cost, _)| cost);
    let least = known(puzzle.to as usize);
    let claim = match (route.map(Route::cost), least.map(|cost| spelled(cost, places))) {
        (Some(cost), Some(least)) if cost == least => Claim::Cheapest(least),
        (Some(cost), Some(_)) => Claim::Cost(cost.to_owned()),
        (None, None) => Claim::Unsolvable,
        _ => return Err(Halt::bug("two searches for a route give different verdicts").into()),
    };
    let needs_distances = !matches!(claim, Claim::Cost(_));
    let (stated, _copy) = stated(puzzle, meter)?;
    let mut certificate = Certificate::new(check::Puzzle::Graph(stated), claim, meter)?;
    if let Some(route) = route {
        certificate.add_list(Step::Moves, route.edges.iter().map(|&it| it as u64 + 1), meter)?;
    }
    if needs_distances {
        // The search ends at the route's end, and no vertex that it has not settled is nearer.
        let distance = |vertex| known(vertex).into_iter().chain(least).min();
        let distances =
            (0..arrivals.len()).map(|it| distance(it).map(|cost| spelled(cost, places)));
        certificate.add_list(Step::Distances, distances, meter)?;
    }
    Ok(certificate)
}

fn stated(
    puzzle: &Puzzle<'_>,
    meter: &mut Meter,
) -> Result<(check::graph::Graph, Reservation), Uncertified> {
    let (graph, number) = (puzzle.graph, |vertex| u64::from(vertex) + 1);
    let names: usize = graph.vertices().map(|name| name.len() + BYTES_PER_ITEM).sum();
    let mut room = Reservation::new(meter.memory(), names as u64)?;
    let mut edges = Vec::new();
    for (edge, &[from, to]) in graph.ends.iter().enumerate() {
        poll_now_and_then(meter, edge)?;
        let cost = puzzle.cost(edge);
        let cost = spelled(&cost.wide(cost.places()), cost.places());
        room.resize(room.bytes() + (cost.len() + BYTES_PER_ITEM) as u64)?;
        edges.push((number(from), number(to), cost));
    }
    let (vertices, from, to) =
        (graph.vertices().map(str::to_owned).collect(), number(puzzle.from), number(puzzle.to));
    Ok((check::graph::Graph { vertices, edges, from, to }, room))
}
