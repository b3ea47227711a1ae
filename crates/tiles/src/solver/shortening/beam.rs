//! A beam search that keeps the best few boards at each depth, on up to 256 cells.
//!
//! A board's score is its [`Evaluation`]. Each node lists its moves with their scores
//! while it is still in the cache; a histogram then finds the cut, and only the moves under it
//! become nodes. A node remembers its last 32 moves and an ancestor, and the moves of every 32nd
//! layer are saved, from which the path is traced back.

use bytemuck::Zeroable;
use unriddle_search::{Meter, Reservation, Slab, Stop, prefetch};

use super::budget::Budget;
use super::evaluation::Evaluation;
use super::weights::{UNIT, Weights};
use crate::Metric;
use crate::solver::move_pruning::zobrist_key;
use crate::solver::stack::Stack;
use crate::solver::standard::{Position, Shape};

pub(super) const MAX_CELLS: usize = 256;
/// What one unit of width takes, apart from its boards, in a search of a few hundred moves.
const BYTES_PER_WIDTH: usize = 400;
/// The keys and the weights, for each tile in each cell.
const BYTES_PER_PAIR: usize = 16;
const SEGMENT_MOVES: usize = 32;
/// Scores this far above a layer's best are not told apart.
const SCORE_RANGE: usize = 512;
/// A search whose best score stands still for so many layers has stalled, and ends.
const STALLED_LAYERS: usize = 64;
/// Slots in the hash table that detects duplicate boards, for each unit of width. It then remembers
/// several layers.
const SEEN_PER_WIDTH: usize = 4;
/// Past so many rows and columns together, all boards would soon be busy in one corner. They then get
/// this handicap in [`Candidates::cut`].
const HANDICAP: (usize, u32) = (16, 13);
const LEAST_SEEN: usize = 4096;
const PREFETCH_DISTANCE: usize = 8;
const CACHE_LINE: usize = 64;
/// What a change of direction adds to the score, where tiles that slide together are one move.
const TURN: u32 = 2 * UNIT as u32;
/// A seed changes each tile's weight in each cell by less than this.
const NOISE: u64 = 3;
/// The share of the limits that a paced search leaves for what follows it.
const RESERVE: f64 = 0.015;

/// The greatest width that `bytes` allow on a board of `cells`.
pub(super) fn affordable_width(cells: usize, bytes: u64) -> u64 {
    bytes / (BYTES_PER_WIDTH + 16 * cells) as u64
}

/// The settings of one search.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub(super) weights: &'a Weights,
    pub(super) metric: Metric,
    pub(super) width: usize,
    /// Whether to grow narrower, if the search would otherwise outlast its limits.
    pub(super) is_paced: bool,
    /// Boards from which the goal is out of reach within so many single moves are dropped.
    pub(super) most_moves: usize,
    /// Any but 0 shakes the weights a little, so that the search goes another way.
    pub(super) seed: usize,
}

/// Up to 32 of the blank's directions, two bits each and the latest lowest, and the index of the
/// segment before them.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(4))]
struct PathSegment {
    directions: u64,
    previous: u32,
}

/// What goes with a board.
#[derive(Clone, Copy, Zeroable)]
struct Node {
    segment: PathSegment,
    /// The part of the score that changes of direction have added.
    turns: u32,
    hash: u64,
    /// The Manhattan distance.
    steps: u16,
    blank: u8,
}

#[derive(Clone, Copy, Zeroable)]
struct Candidate {
    hash: u64,
    score: u32,
    /// The parent's index, above two bits of direction and a byte for the blank's new cell.
    origin: u32,
}

/// The moves out of one layer.
struct Candidates {
    list: Slab<Candidate>,
    count: usize,
    /// For each cell of the blank, the least score.
    least: Vec<u32>,
}

impl Candidates {
    fn new(width: usize, cells: usize, meter: &Meter) -> Result<Self, Stop> {
        let list = Slab::zeroed(3 * width + 1, meter.memory())?;
        Ok(Self { list, count: 0, least: vec![u32::MAX; cells] })
    }

    /// Lists the moves of a node that the blank reached by going `ahead`.
    #[inline(always)]
    fn add_moves(
        &mut self,
        (index, node, board): (usize, &Node, &mut [u8]),
        (score, ahead): (u32, usize),
        rules: &Rules<'_>,
    ) {
        let blank = usize::from(node.blank);
        let around = rules.evaluation.surroundings(board, blank);
        let Exits { count, list } = &rules.exits[blank][ahead];
        for &(direction, cell) in &list[..usize::from(*count)] {
            let (direction, cell) = (usize::from(direction), usize::from(cell));
            let change = rules.evaluation.change(board, around, (cell, blank));
            let score = score.wrapping_add_signed(change) + rules.turn(ahead, direction);
            let keys = usize::from(board[cell]) * rules.exits.len();
            let hash = node.hash ^ rules.keys[keys + cell] ^ rules.keys[keys + blank];
            self.list[self.count] =
                Candidate { hash, score, origin: ((index << 2 | direction) << 8 | cell) as u32 };
            self.count += 1;
            self.least[cell] = self.least[cell].min(score);
        }
    }

    /// Keeps the `width` best, after each is forgiven `handicap` sixteenths of the lag of the best with
    /// the blank in the same cell.
    fn cut(&mut self, width: usize, handicap: u32) {
        if self.count <= width {
            return;
        }
        let (least, mut bases) = (self.least.iter().copied().min().unwrap_or(0), [0; MAX_CELLS]);
        for (base, own) in bases.iter_mut().zip(&self.least) {
            *base = least + (own - least).min(u16::MAX.into()) * handicap / 16;
        }
        let rank = |candidate: &Candidate| {
            ((candidate.score - bases[usize::from(candidate.origin as u8)]) as usize)
                .min(SCORE_RANGE - 1)
        };
        let mut histogram = [0_u32; SCORE_RANGE];
        self.list[..self.count].iter().for_each(|candidate| histogram[rank(candidate)] += 1);
        let (mut last, mut ties) = (0, width);
        while (histogram[last] as usize) < ties {
            ties -= histogram[last] as usize;
            last += 1;
        }
        let mut kept = 0;
        for index in 0..self.count {
            let candidate = self.list[index];
            let is_tie = (rank(&candidate) == last) & (ties > 0);
            self.list[kept] = candidate;
            kept += usize::from((rank(&candidate) < last) | is_tie);
            ties -= usize::from(is_tie);
        }
        self.count = kept;
    }
}

/// The way that the blank came to the start: it may leave in any direction.
const FROM_NOWHERE: usize = 4;

/// The directions and the cells that the blank may go to.
#[derive(Default)]
struct Exits {
    count: u8,
    list: [(u8, u8); 4],
}

/// What the searches of one shape look up.
pub(super) struct Rules<'a> {
    pub(super) evaluation: Evaluation<'a>,
    /// For each cell, and each direction in which the blank came there.
    exits: Vec<[Exits; FROM_NOWHERE + 1]>,
    /// For each tile and then each cell.
    keys: Vec<u64>,
    turn: u32,
    handicap: u32,
}

impl<'a> Rules<'a> {
    pub(super) fn new(shape: Shape, &Beam { weights, metric, seed, .. }: &Beam<'a>) -> Self {
        let cells = shape.cells();
        let exits = |cell: usize, ahead: usize| {
            let mut exits = Exits::default();
            for (direction, next) in shape.neighbours(cell).into_iter().enumerate() {
                if let Some(next) = next.filter(|_| direction + ahead != 3) {
                    exits.list[usize::from(exits.count)] = (direction as u8, next as u8);
                    exits.count += 1;
                }
            }
            exits
        };
        let noise = |tile: usize, cell: usize| match seed {
            0 => 0,
            _ => (zobrist_key(seed as u16, tile * cells + cell) % NOISE) as i32,
        };
        Self {
            evaluation: Evaluation::new(shape, weights, &noise),
            exits: (0..cells).map(|cell| std::array::from_fn(|ahead| exits(cell, ahead))).collect(),
            keys: (0..cells * cells)
                .map(|it| zobrist_key((it / cells) as u16, it % cells))
                .collect(),
            handicap: if shape.rows + shape.columns > HANDICAP.0 { HANDICAP.1 } else { 0 },
            turn: if metric == Metric::MultiTile { TURN } else { 0 },
        }
    }

    #[inline]
    fn turn(&self, ahead: usize, direction: usize) -> u32 {
        self.turn * u32::from(direction != ahead)
    }
}

impl Beam<'_> {
    /// The moves to the goal, or else to the best board met on the way.
    pub(super) fn search(&self, start: &Position, meter: &mut Meter) -> Result<Vec<u16>, Stop> {
        let bytes = start.shape.cells().pow(2) * BYTES_PER_PAIR;
        let _tables = Reservation::new(meter.memory(), bytes as u64)?;
        self.search_by(start, &Rules::new(start.shape, self), |_| (), meter)
    }

    /// The same, with rules made beforehand. It shows `watch` the boards of each whole layer, end to end.
    pub(super) fn search_by(
        &self,
        start: &Position,
        rules: &Rules<'_>,
        mut watch: impl FnMut(&[u8]),
        meter: &mut Meter,
    ) -> Result<Vec<u16>, Stop> {
        let (budget, mut first) = (meter.memory(), rules.evaluation.board(start));
        let size = first.len();
        let layer = || {
            Ok((
                Slab::<Node>::zeroed(self.width, budget)?,
                Slab::zeroed(self.width * size, budget)?,
            ))
        };
        let (mut parents, mut children) = (layer()?, layer()?);
        let mut chosen = Candidates::new(self.width, rules.exits.len(), meter)?;
        let mut next = Candidates::new(self.width, rules.exits.len(), meter)?;
        let mut seen = Slab::<u32>::zeroed((SEEN_PER_WIDTH * self.width).max(LEAST_SEEN), budget)?;
        let places = seen.len() as u64;
        let place = |hash: u64| (((hash >> 32) * places) >> 32) as usize;
        let mut segments = Stack::<PathSegment>::new(budget)?;

        let root = &mut children.0[0];
        children.1[..size].copy_from_slice(&first);
        (root.blank, root.steps, root.hash) =
            (start.blank() as u8, start.manhattan() as u16, zobrist_key(0, start.shape.cells()));
        // Scores are relative to the start's. Any board's is far below this.
        let (mut best_score, mut best_depth, mut best) = (u32::MAX / 2, 0, *root);
        next.add_moves((0, root, &mut first), (best_score, FROM_NOWHERE), rules);
        let (begun, mut nodes) = (Budget::of(meter), 0);
        'search: for depth in 1..=self.most_moves {
            std::mem::swap(&mut parents, &mut children);
            std::mem::swap(&mut chosen, &mut next);
            next.count = 0;
            next.least.fill(u32::MAX);
            meter.generate(chosen.count as u64);
            // Few boards take more than twice their Manhattan distance.
            let layers = (self.most_moves - depth + 1).min(2 * usize::from(best.steps) + 32);
            chosen.cut(self.paced_width(begun, nodes, layers, meter), rules.handicap);
            let (chosen, mut count) = (&chosen.list[..chosen.count], 0);
            for (index, &Candidate { hash, score, origin }) in chosen.iter().enumerate() {
                if let Some(later) = chosen.get(index + PREFETCH_DISTANCE) {
                    let parent = (later.origin >> 10) as usize;
                    prefetch(&seen[place(later.hash)]);
                    prefetch(&parents.0[parent]);
                    parents.1[parent * size..][..size]
                        .chunks(CACHE_LINE)
                        .for_each(|it| prefetch(&it[0]));
                }
                if std::mem::replace(&mut seen[place(hash)], hash as u32) == hash as u32 {
                    continue;
                }
                let (parent, direction) = ((origin >> 10) as usize, (origin >> 8) as usize % 4);
                let (mut node, board) =
                    (parents.0[parent], &mut children.1[count * size..][..size]);
                board.copy_from_slice(&parents.1[parent * size..][..size]);
                let step =
                    rules.evaluation.slide(board, usize::from(origin as u8), node.blank.into());
                node.steps = node.steps.wrapping_add_signed(step);
                if depth + usize::from(node.steps) > self.most_moves {
                    continue;
                }
                meter.expand()?;
                let ahead =
                    if depth == 1 { FROM_NOWHERE } else { node.segment.directions as usize % 4 };
                node.turns += rules.turn(ahead, direction);
                node.segment.directions = node.segment.directions << 2 | direction as u64;
                (node.blank, node.hash) = (origin as u8, hash);
                if score - node.turns < best_score || node.steps == 0 {
                    (best_score, best_depth, best) = (score - node.turns, depth, node);
                    if node.steps == 0 {
                        break 'search;
                    }
                }
                if depth % SEGMENT_MOVES == 0 {
                    segments.push(node.segment)?;
                    node.segment.previous =
                        u32::try_from(segments.len() - 1).map_err(|_| Stop::Memory)?;
                }
                next.add_moves((count, &node, board), (score, direction), rules);
                children.0[count] = node;
                count += 1;
            }
            nodes += chosen.len();
            if count == 0 || depth > best_depth + STALLED_LAYERS {
                break;
            }
            watch(&children.1[..count * size]);
        }
        Ok(start.clone().follow(retrace(best.segment, best_depth, &segments)))
    }

    /// The width at which `layers` more fit in the limits, if `nodes` have cost what is gone of `begun`.
    fn paced_width(&self, begun: Budget, nodes: usize, layers: usize, meter: &Meter) -> usize {
        if !self.is_paced || nodes < 4 * self.width {
            return self.width;
        }
        let left = Budget::of(meter);
        let usable = left.minus(begun.times(RESERVE));
        let affordable = usable.divided_by(begun.minus(left)) * (nodes / layers) as f64;
        (affordable as usize).clamp(1, self.width)
    }
}

/// The directions of the `depth` moves that end with `segment`.
fn retrace(mut segment: PathSegment, depth: usize, segments: &[PathSegment]) -> Vec<u8> {
    let mut directions = vec![0; depth];
    for index in (0..depth).rev() {
        directions[index] = (segment.directions % 4) as u8;
        segment.directions >>= 2;
        if index % SEGMENT_MOVES == 0 && index > 0 {
            segment = segments[segment.previous as usize];
        }
    }
    directions
}
