//! The moves of a pattern, which depend on how many tiles it has but not on which.
//!
//! The other tiles are all alike and move for free, so the blank roams its region at no cost. A
//! *zone* is a set of cells that the pattern's tiles occupy, with one region of the remaining
//! cells:
//!
//! ```text
//! . # b b      # the six tiles
//! # b b #      b the blank's region
//! b b # .      . cells that the blank cannot reach; each other region makes another zone
//! b # . #
//! ```
//!
//! An [`Entry`] is a zone and the order of the tiles in it. A move across an edge between two cells
//! leads to a zone that does not depend on the order. Sideways it keeps the order; vertically the
//! tile passes the few that stand between its two cells in reading order.

use std::iter;

use bytemuck::Zeroable;
use unriddle_search::{MemoryBudget, Slab, Stop};

use super::orders;
use super::prefetch::prefetch;
use crate::solver::standard::Shape;

/// Bit `n` stands for cell `n`.
type Cells = u16;

/// All that a pattern's table knows of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solver) struct Entry {
    pub(super) zone: u16,
    pub(super) order: u16,
}

/// What a move across one edge does to the entries of one zone.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Crossing {
    pub(super) zone: u16,
    /// An [`orders::rotation_start`].
    pub(super) rotation: u16,
}

/// The zone of a crossing that cannot be made.
const NOWHERE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Zeroable)]
struct Zone {
    occupied: Cells,
    region: Cells,
}

/// The zones of all patterns of one size on one rectangle.
#[derive(Debug)]
pub(super) struct Zones {
    tiles: usize,
    edge_count: usize,
    zones: Slab<Zone>,
    /// For each set of occupied cells, the first of its zones, which are numbered in a row.
    first_zone: Slab<u16>,
    /// For each zone and then each edge.
    crossings: Slab<Crossing>,
    rotations: Slab<u16>,
}

/// The pairs of neighbouring cells, the lower cell first. An edge is an index into them.
pub(super) fn edges(shape: Shape) -> Vec<(usize, usize)> {
    let onward =
        |cell| shape.neighbours(cell).into_iter().skip(2).flatten().map(move |to| (cell, to));
    (0..shape.cells()).flat_map(onward).collect()
}

impl Zones {
    pub(super) fn new(shape: Shape, tiles: usize, budget: &MemoryBudget) -> Result<Self, Stop> {
        let (count, edges) = (all_zones(shape, tiles).count(), edges(shape));
        let mut this = Self {
            tiles,
            edge_count: edges.len(),
            zones: Slab::zeroed(count, budget)?,
            first_zone: Slab::zeroed(1 << shape.cells(), budget)?,
            crossings: Slab::zeroed(count * edges.len(), budget)?,
            rotations: orders::rotations(tiles, shape.columns, budget)?,
        };
        for (number, zone) in all_zones(shape, tiles).enumerate() {
            if number == 0 || this.zones[number - 1].occupied != zone.occupied {
                this.first_zone[usize::from(zone.occupied)] = number as u16;
            }
            this.zones[number] = zone;
        }
        for number in 0..count {
            for (edge, &ends) in edges.iter().enumerate() {
                this.crossings[number * edges.len() + edge] = this.cross(this.zones[number], ends);
            }
        }
        Ok(this)
    }

    fn cross(&self, zone: Zone, (low, high): (usize, usize)) -> Crossing {
        let is_move = |from: usize, to: usize| zone.occupied >> from & zone.region >> to & 1 == 1;
        let (from, to) = match (is_move(low, high), is_move(high, low)) {
            (true, _) => (low, high),
            (_, true) => (high, low),
            _ => return Crossing { zone: NOWHERE, rotation: 0 },
        };
        let others = zone.occupied ^ 1 << from;
        let slot = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        Crossing {
            zone: self.zone_of(others | 1 << to, from),
            rotation: orders::rotation_start(self.tiles, slot(from), slot(to)),
        }
    }

    fn zone_of(&self, occupied: Cells, blank: usize) -> u16 {
        let first = self.first_zone[usize::from(occupied)];
        let zones = self.zones[first.into()..].iter();
        first + zones.take_while(|zone| zone.region >> blank & 1 == 0).count() as u16
    }

    /// The entry of a position in which the pattern's tiles, in the goal's order, are in `cells`.
    pub(super) fn entry(&self, cells: &[u8], blank: usize) -> Entry {
        let occupied = cells.iter().fold(0, |set: Cells, cell| set | 1 << cell);
        let mut tiles = [0; orders::MAX_TILES];
        for (tile, cell) in cells.iter().enumerate() {
            tiles[cells.iter().filter(|&other| other < cell).count()] = tile as u8;
        }
        Entry { zone: self.zone_of(occupied, blank), order: orders::rank(&tiles[..cells.len()]) }
    }

    pub(super) fn count(&self) -> usize {
        self.zones.len()
    }

    pub(super) fn tiles(&self) -> usize {
        self.tiles
    }

    /// The crossings that can be made from `zone`.
    #[inline]
    pub(super) fn exits(&self, zone: usize) -> impl Iterator<Item = Crossing> {
        let crossings = &self.crossings[zone * self.edge_count..][..self.edge_count];
        crossings.iter().copied().filter(|crossing| crossing.zone != NOWHERE)
    }

    /// The arrays that moves are read from.
    #[inline]
    pub(super) fn moves(&self) -> Moves<'_> {
        Moves {
            edge_count: self.edge_count,
            crossings: &self.crossings,
            rotations: &self.rotations,
        }
    }
}

/// The part of [`Zones`] that inner loops need, as plain slices.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    edge_count: usize,
    crossings: &'a [Crossing],
    rotations: &'a [u16],
}

impl Moves<'_> {
    /// The entry after one of the pattern's tiles crosses `edge` into the blank.
    #[inline]
    pub(super) fn across(&self, entry: Entry, edge: u8) -> Entry {
        self.follow(self.crossings[self.index(entry, edge)], entry.order)
    }

    /// Prepares for [`Self::across`].
    #[inline]
    pub(super) fn prefetch(&self, entry: Entry, edge: u8) {
        prefetch(self.crossings, self.index(entry, edge));
    }

    #[inline]
    fn index(&self, entry: Entry, edge: u8) -> usize {
        usize::from(entry.zone) * self.edge_count + usize::from(edge)
    }

    #[inline]
    pub(super) fn follow(&self, crossing: Crossing, order: u16) -> Entry {
        let order = self.rotations[usize::from(crossing.rotation) + usize::from(order)];
        Entry { zone: crossing.zone, order }
    }
}

fn all_zones(shape: Shape, tiles: usize) -> impl Iterator<Item = Zone> {
    let (columns, board) = (shape.columns, Cells::MAX >> (Cells::BITS as usize - shape.cells()));
    let left_side = (0..shape.rows).fold(0, |set: Cells, row| set | 1 << (row * columns));
    let spread = move |set: Cells| {
        set | set << columns | set >> columns | (set << 1) & !left_side | (set & !left_side) >> 1
    };
    let placements = (0..=board).filter(move |set| set.count_ones() as usize == tiles);
    placements.flat_map(move |occupied| {
        let mut free = board & !occupied;
        iter::from_fn(move || {
            let mut region = (free != 0).then(|| 1 << free.trailing_zeros())?;
            while spread(region) & free != region {
                region = spread(region) & free;
            }
            free ^= region;
            Some(Zone { occupied, region })
        })
    })
}
