//! One iteration of IDA* on the [tables](super::tables).
//!
//! Nearly every lookup misses the processor's cache. So the search goes down with a batch of nodes at a
//! time, and asks for all their children's entries before it reads any. The batches keep the order of a
//! plain depth-first search, and so find the same solution.

use std::ops::Range;

use unriddle_search::{Meter, Stop};

use super::tables::{Class, ColourTables, VIEWS};
use super::{Axis, line_length, locate, play};
use crate::solver::standard::Position;

const BATCH: usize = 32;

/// The first solution of exactly `bound` moves, given that none is shorter.
pub(super) fn pass(
    tables: &ColourTables,
    start: &Position,
    bound: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<u16>>, Stop> {
    for axis in 0..2 {
        let (class, place) =
            (tables.class_of(start, axis), locate(start.shape, axis, start.blank()).1 as u8);
        let nodes = vec![Node { class, place, parent: 0, entries: [0; VIEWS] }];
        if class.distances.iter().all(|&distance| u32::from(distance) < bound)
            && let Some(moves) =
                (Pass { tables, start, first_axis: axis, nodes, meter }).below(0..1, bound)?
        {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Node {
    class: Class,
    /// Where the blank is in the class's line.
    place: u8,
    parent: u32,
    /// Those of the class in the tables.
    entries: [u32; VIEWS],
}

struct Pass<'a> {
    tables: &'a ColourTables,
    start: &'a Position,
    first_axis: Axis,
    /// The start, and then the children of the current batch at each depth.
    nodes: Vec<Node>,
    meter: &'a mut Meter,
}

impl Pass<'_> {
    /// Looks for a solution of `moves` more from any node of `batch`.
    fn below(&mut self, batch: Range<usize>, moves: u32) -> Result<Option<Vec<u16>>, Stop> {
        let first = self.nodes.len();
        for parent in batch {
            self.meter.expand()?;
            if moves > 1 {
                self.add_children(parent);
            } else if let Some(tiles) = self.solution_through(parent) {
                return Ok(Some(tiles));
            }
        }
        let mut end = first;
        for index in first..self.nodes.len() {
            let mut child = self.nodes[index];
            let is_kept = self.tables.is_within(&mut child.class, child.entries, moves - 2);
            self.nodes[end] = child;
            end += usize::from(is_kept);
        }
        for from in (first..end).step_by(BATCH) {
            self.nodes.truncate(end);
            if let Some(tiles) = self.below(from..end.min(from + BATCH), moves - 1)? {
                return Ok(Some(tiles));
            }
        }
        Ok(None)
    }

    fn add_children(&mut self, parent: usize) {
        let Node { class, place: own, .. } = self.nodes[parent];
        let others = line_length(self.start.shape, class.axis.into()) - 1;
        self.meter.generate(others as u64);
        self.nodes.extend((0..others).map(|other| {
            let place = other + usize::from(other >= usize::from(own));
            let (child, entries) = self.tables.crossing(&class, place);
            Node { class: child, place: class.line, parent: parent as u32, entries }
        }));
    }

    /// The tiles slid on the way to a node and in one more move, if that solves the board. The colours
    /// are right by then, but the tiles may not be.
    fn solution_through(&self, mut index: usize) -> Option<Vec<u16>> {
        let (shape, axis) = (self.start.shape, self.nodes[index].class.axis);
        let mut places = vec![locate(shape, axis.into(), shape.blank_home).1 as u8];
        while index > 0 {
            places.push(self.nodes[index].class.line);
            index = self.nodes[index].parent as usize;
        }
        places.reverse();
        let mut end = self.start.clone();
        let tiles = play(&mut end, self.first_axis, &places);
        (end.manhattan() == 0).then_some(tiles)
    }
}
