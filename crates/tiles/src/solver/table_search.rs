//! Iterative-deepening A* (Korf, 1985) on [pattern tables](super::tables), a batch of nodes at a
//! time.
//!
//! A search that follows one path spends its time waiting: each look-up misses the cache, and
//! whether a child survives is a coin toss to the processor. This one pops a batch of nodes off its
//! stack, and takes all their moves through each step in turn, so that the misses overlap. No loop
//! branches on what it reads: every item is written, and only a survivor advances the end of the
//! list.
//!
//! The stack is always in the order of a plain depth-first search, earliest on top. A goal discards
//! what lies below it, and the nodes above are searched to their end. So the solution is the first
//! of the shortest in that order, whatever the tables.
//!
//! A node remembers only the first 32 moves that led to it. The rest are found by searching again
//! from there, which costs next to nothing.

use unriddle_search::{Meter, Stop};

use super::Halt;
use super::stack::Stack;
use super::standard::Position;
use super::tables::{Entry, MAX_CELLS, Reader, Reading, Slide, Tables, VIEWS};

/// The most nodes expanded together.
const BATCH: usize = 64;
/// Only the root has four moves, and it is expanded alone.
const MOST_SEQUELS: usize = 3;
const TILE_BITS: u8 = 4;
const DIRECTION_BITS: u32 = 2;
const OPENING_MOVES: u8 = (u64::BITS / DIRECTION_BITS) as u8;

/// A shortest solution of `start`, which has one and is not the goal.
pub(super) fn solve(
    tables: &Tables,
    start: &Position,
    lower_bound: &mut u32,
    meter: &mut Meter,
) -> Result<Vec<u16>, Halt> {
    let missed = || Halt::bug("the search missed a solution");
    let mut search = TableSearch::new(tables, meter)?;
    let root = Node::root(tables, start)?;
    *lower_bound = root.readings.iter().map(|it| it.estimate.into()).fold(*lower_bound, u32::max);
    let (mut opening, mut moves_left) = loop {
        meter.stage(format_args!("trying {lower_bound} moves"));
        let bound = u8::try_from(*lower_bound).map_err(|_| missed())?;
        match search.pass(root, start.blank(), bound, meter)? {
            Some(opening) => break (opening, bound),
            // All solutions of a puzzle have the same parity.
            None => *lower_bound += 2,
        }
    };
    let (mut position, mut moves) = (start.clone(), Vec::new());
    loop {
        let mut blank = position.blank();
        for index in 0..moves_left.min(OPENING_MOVES) {
            let direction = opening >> (DIRECTION_BITS * u32::from(index)) & 3;
            let cell = position.shape.neighbours(blank)[direction as usize].ok_or_else(missed)?;
            moves.push(position.tiles[cell]);
            position.tiles.swap(blank, cell);
            blank = cell;
        }
        moves_left = moves_left.saturating_sub(OPENING_MOVES);
        if moves_left == 0 {
            return Ok(moves);
        }
        let root = Node::root(tables, &position)?;
        opening = search.pass(root, blank, moves_left, meter)?.ok_or_else(missed)?;
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Four bits a cell, from cell 0 up. The blank's are zero.
    tiles: u64,
    /// The blank's first moves, two bits each, from the lowest up.
    opening: u64,
    readings: [Reading; VIEWS],
    depth: u8,
    /// The slide that made this node.
    slide: u8,
}

impl Node {
    fn root(tables: &Tables, position: &Position) -> Result<Self, Halt> {
        let [Some(first), Some(second)] = [0, 1].map(|view| tables.read(view, position)) else {
            return Err(Halt::bug("a pattern table has no way to the goal"));
        };
        let blank = position.blank();
        let tiles = position.tiles.iter().enumerate().filter(|&(cell, _)| cell != blank);
        let tiles = tiles.map(|(cell, &tile)| u64::from(tile) << (TILE_BITS * cell as u8)).sum();
        Ok(Self { tiles, readings: [first, second], ..Self::default() })
    }

    #[inline]
    fn tile_at(&self, cell: u8) -> usize {
        (self.tiles >> (TILE_BITS * cell)) as usize % MAX_CELLS
    }
}

/// A move from a node of the batch, and what the views make of the moved tile's pattern.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u8,
    slide: u8,
    tile: u8,
    /// The highest estimate with which it is still within the bound.
    moves_left: u8,
    distances: [u8; VIEWS],
    estimates: [u8; VIEWS],
    entries: [Entry; VIEWS],
}

struct TableSearch<'a> {
    slides: &'a [Slide],
    readers: [[(usize, Reader<'a>); MAX_CELLS]; VIEWS],
    /// The first `height` of these wait to be expanded. All are within the bound.
    stack: Stack<Node>,
    height: usize,
    batch: [Node; BATCH],
    candidates: [Candidate; MOST_SEQUELS * BATCH],
}

impl<'a> TableSearch<'a> {
    fn new(tables: &'a Tables, meter: &Meter) -> Result<Self, Stop> {
        Ok(Self {
            slides: tables.slides(),
            readers: [0, 1].map(|view| tables.readers(view)),
            stack: Stack::new(meter.memory())?,
            height: 0,
            batch: [Node::default(); BATCH],
            candidates: [Candidate::default(); MOST_SEQUELS * BATCH],
        })
    }

    /// The opening of a solution of exactly `bound` moves, given that none is shorter.
    fn pass(
        &mut self,
        root: Node,
        blank: usize,
        bound: u8,
        meter: &mut Meter,
    ) -> Result<Option<u64>, Stop> {
        meter.expand()?;
        let count = self.list_first_moves(root, blank);
        self.push_children(count, bound, meter)?;
        let mut opening = None;
        while self.height > 0 {
            let top = self.height.saturating_sub(BATCH)..self.height;
            self.height = top.start;
            let mut batch = &self.stack[top];
            // A node as deep as the bound has the estimate zero, so it is the goal.
            if let Some(goal) = batch.iter().rposition(|node| node.depth == bound) {
                opening = Some(batch[goal].opening);
                (batch, self.height) = (&batch[goal + 1..], 0);
            }
            let size = batch.len();
            self.batch[..size].copy_from_slice(batch);
            let count = self.list_moves(size, meter)?;
            self.push_children(count, bound, meter)?;
        }
        Ok(opening)
    }

    fn list_first_moves(&mut self, root: Node, blank: usize) -> usize {
        self.batch[0] = root;
        let slides = (0..self.slides.len()).rev();
        let slides = slides.filter(|&slide| usize::from(self.slides[slide].to) == blank);
        let candidates = self.candidates.iter_mut().zip(slides);
        candidates.map(|(it, slide)| (it.parent, it.slide) = (0, slide as u8)).count()
    }

    #[inline]
    fn list_moves(&mut self, size: usize, meter: &mut Meter) -> Result<usize, Stop> {
        let mut count = 0;
        for (parent, node) in self.batch[..size].iter().enumerate() {
            meter.expand()?;
            let last = &self.slides[usize::from(node.slide)];
            let candidates = &mut self.candidates[count..][..MOST_SEQUELS];
            for (candidate, slide) in candidates.iter_mut().zip(last.sequels) {
                (candidate.parent, candidate.slide) = (parent as u8, slide);
            }
            count += usize::from(last.sequel_count);
        }
        Ok(count)
    }

    /// Pushes those of the first `count` candidates that are within `bound`.
    fn push_children(&mut self, count: usize, bound: u8, meter: &mut Meter) -> Result<(), Stop> {
        meter.generate(count as u64);
        let count = self.sift::<0>(count, bound);
        let count = self.sift::<1>(count, bound);
        self.stack.fill_to(self.height + count, Node::default())?;
        for (child, candidate) in
            self.stack[self.height..].iter_mut().zip(&self.candidates[..count])
        {
            let Slide { from, to, direction, .. } = self.slides[usize::from(candidate.slide)];
            let parent = &self.batch[usize::from(candidate.parent) % BATCH];
            let tile = u64::from(candidate.tile);
            *child = *parent;
            child.tiles = parent.tiles ^ tile << (TILE_BITS * from) ^ tile << (TILE_BITS * to);
            child.opening = parent.opening
                | u64::from(direction).unbounded_shl(DIRECTION_BITS * u32::from(parent.depth));
            (child.depth, child.slide) = (parent.depth + 1, candidate.slide);
            for (view, reading) in child.readings.iter_mut().enumerate() {
                let (pattern, _) = self.readers[view][tile as usize % MAX_CELLS];
                reading.estimate = candidate.estimates[view];
                reading.distances[pattern] = candidate.distances[view];
                reading.entries[pattern] = candidate.entries[view];
            }
        }
        self.height += count;
        Ok(())
    }

    /// Keeps the candidates that one view leaves within `bound`, and counts them. Each loop asks
    /// for the memory that the next one reads.
    #[inline]
    fn sift<const VIEW: usize>(&mut self, count: usize, bound: u8) -> usize {
        let (readers, candidates) = (&self.readers[VIEW], &mut self.candidates[..count]);
        let reader = |candidate: &Candidate| &readers[usize::from(candidate.tile) % MAX_CELLS].1;
        for candidate in candidates.iter_mut() {
            let parent = &self.batch[usize::from(candidate.parent) % BATCH];
            let slide = &self.slides[usize::from(candidate.slide)];
            let (tile, reading) = (parent.tile_at(slide.from), &parent.readings[VIEW]);
            let (pattern, reader) = &readers[tile];
            let entry = reading.entries[*pattern];
            reader.prefetch_crossing(entry, slide.edges[VIEW]);
            (candidate.tile, candidate.moves_left) = (tile as u8, bound - parent.depth - 1);
            candidate.estimates[VIEW] = reading.estimate;
            candidate.distances[VIEW] = reading.distances[*pattern];
            candidate.entries[VIEW] = entry;
        }
        for candidate in candidates.iter_mut() {
            let edge = self.slides[usize::from(candidate.slide)].edges[VIEW];
            let entry = reader(candidate).across(candidate.entries[VIEW], edge);
            reader(candidate).prefetch_distance(entry);
            candidate.entries[VIEW] = entry;
        }
        let mut kept = 0;
        for index in 0..count {
            let candidate = candidates[index];
            let before = candidate.distances[VIEW];
            let after = reader(&candidate).distance(candidate.entries[VIEW], before);
            let estimate = candidate.estimates[VIEW] - before + after;
            candidates[kept] = candidate;
            (candidates[kept].distances[VIEW], candidates[kept].estimates[VIEW]) =
                (after, estimate);
            kept += usize::from(estimate <= candidate.moves_left);
        }
        kept
    }
}
