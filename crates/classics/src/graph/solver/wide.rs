//! Dijkstra's algorithm on integers of any size, for weights whose exact sums pass 64 bits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::BigUint;
use unriddle_search::{Meter, Reservation, Stop};

use super::{Way, poll_now_and_then};
use crate::graph::Puzzle;
use crate::graph::adjacency::Adjacency;

/// The least cost known for a vertex, and the edge that reaches it for that.
pub(super) type Arrival = Option<(BigUint, Option<usize>)>;

/// The bytes that a cost takes besides its digits, in the queue and in the allocator.
const BYTES_BESIDE_DIGITS: u64 = 96;

pub(super) fn search(
    puzzle: &Puzzle<'_>,
    adjacency: &Adjacency,
    places: u32,
    meter: &mut Meter,
) -> Result<Way, Stop> {
    let (mut arrivals, _held) = settle(puzzle, adjacency, places, meter)?;
    let (ends, edge_into) = (&puzzle.graph.ends, |vertex| arrivals[vertex as usize].as_ref()?.1);
    let back = std::iter::successors(edge_into(puzzle.to), |&edge| edge_into(ends[edge][0]));
    let mut edges: Vec<usize> = back.collect();
    edges.reverse();
    Ok(arrivals.swap_remove(puzzle.to as usize).map(|(cost, _)| (edges, cost)))
}

/// The arrival at each vertex, once the end is settled or nothing more can be reached.
pub(super) fn settle(
    puzzle: &Puzzle<'_>,
    adjacency: &Adjacency,
    places: u32,
    meter: &mut Meter,
) -> Result<(Vec<Arrival>, Reservation), Stop> {
    let (ends, count) = (&puzzle.graph.ends, puzzle.graph.vertices().len());
    let mut held = Reservation::new(meter.memory(), (count * size_of::<Arrival>()) as u64)?;
    let mut arrivals: Vec<Arrival> = vec![None; count];
    arrivals[puzzle.from as usize] = Some((BigUint::ZERO, None));
    let mut open = BinaryHeap::from([Reverse((BigUint::ZERO, puzzle.from))]);
    meter.stage(format_args!("searching"));
    while let Some(Reverse((cost, vertex))) = open.pop() {
        if arrivals[vertex as usize].as_ref().is_some_and(|(least, _)| *least < cost) {
            continue;
        }
        if vertex == puzzle.to {
            break;
        }
        meter.expand()?;
        for (seen, edge) in (1..).zip(adjacency.leaving(vertex)) {
            poll_now_and_then(meter, seen)?;
            meter.generate(1);
            let (next, total) = (ends[edge][1], puzzle.cost(edge).wide(places) + &cost);
            if arrivals[next as usize].as_ref().is_none_or(|(least, _)| total < *least) {
                held.resize(held.bytes() + BYTES_BESIDE_DIGITS + 2 * total.bits().div_ceil(8))?;
                arrivals[next as usize] = Some((total.clone(), Some(edge)));
                open.push(Reverse((total, next)));
            }
        }
    }
    Ok((arrivals, held))
}
