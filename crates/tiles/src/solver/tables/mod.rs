//! Additive, zero-aware pattern tables (Korf and Felner, 2002; Clausecker and Reinefeld, 2019).
//!
//! The tiles are split into patterns. A pattern's table counts only the moves of its own tiles, so
//! the distances of all patterns add up to a lower bound. A *view* is one such split. There are
//! two, and the search believes the higher.
//!
//! Where the goal is its own image in the diagonal, the second view reads the first one's tables
//! through that mirror. Elsewhere it has tables of its own.

mod orders;
mod partition;
mod pattern;
mod prefetch;
mod slide;
mod zones;

use unriddle_search::{Meter, Stop};

pub(super) use self::pattern::Reader;
use self::pattern::{PatternTable, Workspace};
pub(super) use self::slide::Slide;
pub(super) use self::zones::Entry;
use self::zones::Zones;
use super::standard::{Position, Shape};

/// The largest board that gets tables.
pub(super) const MAX_CELLS: usize = 16;
pub(super) const VIEWS: usize = 2;
/// The most patterns in a view.
pub(super) const PATTERNS: usize = 3;

/// How large the patterns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    /// 6-6-3 on 16 cells.
    Full,
    /// 5-5-5 on 16 cells, for a tight memory budget.
    Small,
}

impl Grade {
    fn largest_pattern(self) -> usize {
        match self {
            Self::Full => orders::MAX_TILES,
            Self::Small => 5,
        }
    }
}

/// All the tables for one [`Shape`].
#[derive(Debug)]
pub(super) struct Tables {
    shape: Shape,
    grade: Grade,
    /// One item for each size of pattern.
    zones: Vec<Zones>,
    tables: Vec<PatternTable>,
    views: [View; VIEWS],
    slides: Vec<Slide>,
}

#[derive(Clone, Debug, Default)]
struct View {
    /// Where each cell appears in this view, and so also what each tile is called in it.
    image: Vec<u8>,
    /// The view's patterns, as a range of [`Tables::tables`].
    patterns: std::ops::Range<usize>,
}

/// How a position looks in one view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) entries: [Entry; PATTERNS],
    pub(super) distances: [u8; PATTERNS],
    /// The sum of the distances.
    pub(super) estimate: u8,
}

impl Tables {
    /// How many nodes to search without tables first: about a tenth of the time that building
    /// takes.
    pub(super) fn worth_in_nodes(shape: Shape) -> u64 {
        const ENTRIES_PER_NODE: usize = 64;
        const LEAST: usize = 2_000;
        let entries: usize = (1..=shape.cells()).rev().take(orders::MAX_TILES).product();
        (entries / ENTRIES_PER_NODE).max(LEAST) as u64
    }

    /// Takes all the memory first, so that a budget that is too small costs little time.
    pub(super) fn build(shape: Shape, grade: Grade, meter: &mut Meter) -> Result<Self, Stop> {
        let [first, second] = partition::partitions(shape, grade);
        let (zones, tables, slides) = Default::default();
        let mut this = Self { shape, grade, zones, tables, views: Default::default(), slides };
        this.views[0] = this.add_view(&first, meter)?;
        let is_symmetric =
            shape.rows == shape.columns && shape.mirrored(shape.blank_home) == shape.blank_home;
        this.views[1] = if is_symmetric {
            let image = (0..shape.cells()).map(|cell| shape.mirrored(cell) as u8).collect();
            View { image, ..this.views[0].clone() }
        } else {
            this.add_view(&second, meter)?
        };
        this.slides = slide::all(shape, this.views.each_ref().map(|view| &view.image[..]));
        let mut workspace = Workspace::new(&this.tables, meter.memory())?;
        for table in &mut this.tables {
            table.fill(zones_for(&this.zones, table.tiles()), &mut workspace, meter)?;
        }
        Ok(this)
    }

    fn add_view(&mut self, partition: &[u8], meter: &mut Meter) -> Result<View, Stop> {
        let (shape, first) = (self.shape, self.tables.len());
        let cells = || 0..shape.cells() as u8;
        for pattern in 0..PATTERNS as u8 {
            let belongs = |home: usize| home != shape.blank_home && partition[home] == pattern;
            let tiles: Vec<u8> = cells().filter(|&home| belongs(home.into())).collect();
            if tiles.is_empty() {
                continue;
            }
            if self.zones.iter().all(|zones| zones.tiles() != tiles.len()) {
                meter.poll()?;
                self.zones.push(Zones::new(shape, tiles.len(), meter.memory())?);
            }
            let zones = zones_for(&self.zones, &tiles);
            self.tables.push(PatternTable::empty(shape, tiles, zones, meter.memory())?);
        }
        Ok(View { image: cells().collect(), patterns: first..self.tables.len() })
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn grade(&self) -> Grade {
        self.grade
    }

    /// Every slide on the board. Those into one cell are in the order of [`Shape::neighbours`].
    pub(super) fn slides(&self) -> &[Slide] {
        &self.slides
    }

    /// For each tile, the number and the table of its pattern in `view`.
    pub(super) fn readers(&self, view: usize) -> [(usize, Reader<'_>); MAX_CELLS] {
        let View { image, patterns } = &self.views[view];
        let tables = &self.tables[patterns.clone()];
        std::array::from_fn(|tile| {
            let holds =
                |table: &PatternTable| image.get(tile).is_some_and(|it| table.tiles().contains(it));
            // The blank, and tiles past the end of a small board, are never looked up.
            let pattern = tables.iter().position(holds).unwrap_or(0);
            let table = &tables[pattern];
            (pattern, table.reader(zones_for(&self.zones, table.tiles())))
        })
    }

    /// Reads a solvable `position` from scratch. `None` means that a table is broken.
    pub(super) fn read(&self, view: usize, position: &Position) -> Option<Reading> {
        let View { image, patterns } = &self.views[view];
        let mut cell_of = [0; MAX_CELLS];
        for (cell, &tile) in position.tiles.iter().enumerate() {
            cell_of[usize::from(image[usize::from(tile)])] = image[cell];
        }
        let blank = cell_of[self.shape.blank_home].into();
        let mut reading = Reading::default();
        for (pattern, table) in self.tables[patterns.clone()].iter().enumerate() {
            let (tiles, zones) = (table.tiles(), zones_for(&self.zones, table.tiles()));
            let (mut cells, mut steps) = ([0; orders::MAX_TILES], 0);
            for (cell, &tile) in cells.iter_mut().zip(tiles) {
                *cell = cell_of[usize::from(tile)];
                steps += self.shape.distance((*cell).into(), tile.into());
            }
            let entry = zones.entry(&cells[..tiles.len()], blank);
            let distance = table.distance(zones, entry, steps % 2 == 1)?;
            reading.entries[pattern] = entry;
            reading.distances[pattern] = distance;
            reading.estimate = reading.estimate.checked_add(distance)?;
        }
        Some(reading)
    }
}

fn zones_for<'a>(all: &'a [Zones], tiles: &[u8]) -> &'a Zones {
    &all[all.iter().take_while(|zones| zones.tiles() != tiles.len()).count()]
}
