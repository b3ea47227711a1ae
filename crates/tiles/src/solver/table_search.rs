//! Iterative-deepening A* (Korf, 1985) on [pattern tables](super::tables), a batch of nodes at a time.
//!
//! Whether a child survives the bound is a coin toss to the processor, and each table look-up waits
//! for the one before. So the search does not follow one path. It takes a batch of nodes of one
//! depth, lists their moves, and evaluates them in loops that do not branch on the result: every
//! child is written, and only a survivor advances the end of the list. Look-ups for different
//! children then overlap.
//!
//! The survivors make the next layer, which is used up before the layer above gives another batch:
//!
//! ```text
//! nodes:  | depth 1: done, batch, waiting | depth 2: done, batch, waiting | depth 3: ...
//! ```
//!
//! Layers keep the order of a plain depth-first search, so the solution found is the first of the
//! shortest in that order, whatever the tables. A node as deep as the bound has estimate zero, so it
//! is the goal, and no other test is needed.

use std::ops::Range;

use unriddle_search::{Meter, Stop};

use super::Halt;
use super::stack::Stack;
use super::standard::Position;
use super::tables::{Entry, MAX_CELLS, Reader, Reading, Slide, Tables, VIEWS};

/// The most nodes expanded together.
const BATCH: usize = 64;
/// Only the root has four moves, and it is expanded alone.
const MOST_CHILDREN: usize = 3 * BATCH;
const TILE_BITS: u8 = 4;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Four bits a cell, from cell 0 up. The blank's are zero.
    tiles: u64,
    readings: [Reading; VIEWS],
    parent: u32,
    /// The slide that made this node.
    slide: u8,
}

impl Node {
    #[inline]
    fn tile_at(&self, cell: u8) -> usize {
        (self.tiles >> (TILE_BITS * cell)) as usize % MAX_CELLS
    }
}

/// A move that may lead to a node, and what the views consulted so far say about it.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    slide: u8,
    tile: u8,
    distances: [u8; VIEWS],
    entries: [Entry; VIEWS],
}

struct TableSearch<'a> {
    slides: &'a [Slide],
    readers: [[(usize, Reader<'a>); MAX_CELLS]; VIEWS],
    blank: u8,
    nodes: Stack<Node>,
    /// For each depth from 1, the nodes that are still to be expanded.
    layers: Vec<Range<usize>>,
    candidates: [Candidate; MOST_CHILDREN],
}

/// A shortest solution of `start`, which has one and is not the goal.
pub(super) fn solve(
    tables: &Tables,
    start: &Position,
    lower_bound: &mut u32,
    meter: &mut Meter,
) -> Result<Vec<u16>, Halt> {
    let [Some(first), Some(second)] = [0, 1].map(|view| tables.read(view, start)) else {
        return Err(Halt::bug("a pattern table has no way to the goal"));
    };
    *lower_bound = u32::from(first.estimate.max(second.estimate)).max(*lower_bound);
    let blank = start.blank();
    let tiles = start.tiles.iter().enumerate().filter(|&(cell, _)| cell != blank);
    let tiles = tiles.map(|(cell, &tile)| u64::from(tile) << (TILE_BITS * cell as u8)).sum();
    let mut search = TableSearch {
        slides: tables.slides(),
        readers: [0, 1].map(|view| tables.readers(view)),
        blank: blank as u8,
        nodes: Stack::new(meter.memory())?,
        layers: Vec::new(),
        candidates: [Candidate::default(); MOST_CHILDREN],
    };
    search.nodes.push(Node { tiles, readings: [first, second], ..Node::default() })?;
    loop {
        meter.stage(format_args!("trying {lower_bound} moves"));
        if let Some(goal) = search.pass(*lower_bound as usize, meter)? {
            return Ok(search.moves_to(goal));
        }
        // All solutions of a puzzle have the same parity.
        *lower_bound += 2;
    }
}

impl TableSearch<'_> {
    /// The goal's node, if it is `bound` moves away. It is no nearer.
    fn pass(&mut self, bound: usize, meter: &mut Meter) -> Result<Option<usize>, Stop> {
        meter.expand()?;
        let count = self.list_first_moves();
        self.add_layer(count, 1, bound, meter)?;
        loop {
            let depth = self.layers.len();
            let Some(waiting) = self.layers.last_mut() else { return Ok(None) };
            if waiting.start == waiting.end {
                self.layers.pop();
            } else if depth == bound {
                return Ok(Some(waiting.start));
            } else {
                let batch = waiting.start..waiting.end.min(waiting.start + BATCH);
                waiting.start = batch.end;
                let end = waiting.end;
                let count = self.list_moves(batch, meter)?;
                self.add_layer(count, end, bound, meter)?;
            }
        }
    }

    fn list_first_moves(&mut self) -> usize {
        let slides = (0..self.slides.len()).filter(|&slide| self.slides[slide].to == self.blank);
        let candidates = self.candidates.iter_mut().zip(slides);
        candidates.map(|(it, slide)| (it.parent, it.slide) = (0, slide as u8)).count()
    }

    #[inline]
    fn list_moves(&mut self, batch: Range<usize>, meter: &mut Meter) -> Result<usize, Stop> {
        let mut count = 0;
        for (parent, node) in batch.clone().zip(&self.nodes[batch]) {
            meter.expand()?;
            let last = &self.slides[usize::from(node.slide)];
            for (candidate, slide) in self.candidates[count..][..3].iter_mut().zip(last.sequels) {
                (candidate.parent, candidate.slide) = (parent as u32, slide);
            }
            count += usize::from(last.sequel_count);
        }
        Ok(count)
    }

    /// Makes a layer, from node `start` on, of those of `count` candidates that are within `bound`.
    #[inline]
    fn add_layer(
        &mut self,
        count: usize,
        start: usize,
        bound: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.generate(count as u64);
        let moves_left = bound - (self.layers.len() + 1);
        let count = self.sift::<0>(count, moves_left);
        let count = self.sift::<1>(count, moves_left);
        self.nodes.fill_to(start + count, Node::default())?;
        let (parents, children) = self.nodes.split_at_mut(start);
        for (child, candidate) in children.iter_mut().zip(&self.candidates[..count]) {
            let Slide { from, to, .. } = self.slides[usize::from(candidate.slide)];
            let tile = u64::from(candidate.tile);
            *child = parents[candidate.parent as usize];
            child.tiles ^= tile << (TILE_BITS * from) | tile << (TILE_BITS * to);
            (child.parent, child.slide) = (candidate.parent, candidate.slide);
            for (view, reading) in child.readings.iter_mut().enumerate() {
                let (pattern, _) = self.readers[view][tile as usize % MAX_CELLS];
                let distance = candidate.distances[view];
                reading.estimate = reading.estimate - reading.distances[pattern] + distance;
                reading.distances[pattern] = distance;
                reading.entries[pattern] = candidate.entries[view];
            }
        }
        self.layers.push(start..start + count);
        Ok(())
    }

    /// Keeps the candidates whose estimate in one view is at most `moves_left`, and counts them.
    #[inline]
    fn sift<const VIEW: usize>(&mut self, count: usize, moves_left: usize) -> usize {
        let (nodes, candidates) = (&self.nodes[..], &mut self.candidates[..count]);
        let mut kept = 0;
        for index in 0..count {
            let mut candidate = candidates[index];
            let parent = &nodes[candidate.parent as usize];
            let slide = &self.slides[usize::from(candidate.slide)];
            let tile = parent.tile_at(slide.from);
            let (pattern, reader) = &self.readers[VIEW][tile];
            let reading = &parent.readings[VIEW];
            let before = reading.distances[*pattern];
            let (entry, after) = reader.step(reading.entries[*pattern], before, slide.edges[VIEW]);
            candidate.tile = tile as u8;
            (candidate.entries[VIEW], candidate.distances[VIEW]) = (entry, after);
            candidates[kept] = candidate;
            kept += usize::from(usize::from(reading.estimate - before + after) <= moves_left);
        }
        kept
    }

    fn moves_to(&self, mut index: usize) -> Vec<u16> {
        let mut moves = Vec::with_capacity(self.layers.len());
        while index != 0 {
            let node = &self.nodes[index];
            moves.push(node.tile_at(self.slides[usize::from(node.slide)].to) as u16);
            index = node.parent as usize;
        }
        moves.reverse();
        moves
    }
}
