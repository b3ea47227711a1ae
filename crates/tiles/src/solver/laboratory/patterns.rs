//! The tuned solver's pattern tables, as a heuristic for any algorithm.

use unriddle_search::Heuristic;

use super::space::{Cells, Slide, Sliding};
use crate::Puzzle;
use crate::solver::standard::{Position, Standard};
use crate::solver::tables::{
    NARROW_CELLS, NARROW_PATTERNS, Reader, Reading, TILE_SLOTS, Tables, VIEWS,
};

type Readings = [Reading<NARROW_PATTERNS>; VIEWS];

pub(super) struct Patterns<'a> {
    tables: &'a Tables,
    readers: [[(usize, Reader<'a>); TILE_SLOTS]; VIEWS],
    /// Each of the puzzle's tiles, and each of its cells, as the standard form names it.
    tiles: [u8; NARROW_CELLS],
    cells: [u8; NARROW_CELLS],
    /// The edge in each view between two cells of the standard form.
    edges: [[[u8; VIEWS]; NARROW_CELLS]; NARROW_CELLS],
}

impl<'a> Patterns<'a> {
    pub(super) fn new(puzzle: &Puzzle, standard: &Standard, tables: &'a Tables) -> Self {
        let (mut tiles, mut cells, mut edges) =
            ([0; NARROW_CELLS], [0; NARROW_CELLS], [[[0; VIEWS]; NARROW_CELLS]; NARROW_CELLS]);
        for name in 0..tables.shape().cells() as u8 {
            tiles[usize::from(standard.number_of(name.into()))] = name;
        }
        // The standard form names a tile after its home.
        for (cell, &tile) in cells.iter_mut().zip(puzzle.goal().tiles()) {
            *cell = tiles[usize::from(tile)];
        }
        for slide in tables.slides() {
            edges[usize::from(slide.from)][usize::from(slide.to)] = slide.edges;
        }
        Self { tables, readers: [0, 1].map(|view| tables.readers(view)), tiles, cells, edges }
    }
}

fn highest(readings: Readings) -> (u64, Readings) {
    (readings.iter().fold(0, |most, reading| most.max(reading.estimate())).into(), readings)
}

impl Heuristic<Sliding<u64>> for Patterns<'_> {
    type Memo = Readings;

    fn estimate(&self, board: &u64) -> (u64, Self::Memo) {
        let shape = self.tables.shape();
        let mut position = Position { shape, tiles: vec![0; shape.cells()] };
        for cell in 0..shape.cells() {
            position.tiles[usize::from(self.cells[cell])] =
                self.tiles[usize::from(board.tile(cell))].into();
        }
        match self.tables.read(&position) {
            Some(readings) => highest(readings),
            // A pattern of nearly all the tiles can show that an unsolvable board has no way home.
            None => (u64::MAX, Self::Memo::default()),
        }
    }

    #[inline]
    fn update(&self, readings: &Self::Memo, slide: &Slide, _: &u64) -> (u64, Self::Memo) {
        let [from, to] =
            [slide.from, slide.to].map(|cell| usize::from(self.cells[usize::from(cell)]));
        let (tile, mut readings) = (usize::from(self.tiles[usize::from(slide.tile)]), *readings);
        for (view, reading) in readings.iter_mut().enumerate() {
            let (pattern, reader) = &self.readers[view][tile];
            let (entry, before) = (
                reader.across(reading.entries[*pattern], self.edges[from][to][view]),
                reading.distances[*pattern],
            );
            let after = reader.distance(entry, before);
            (reading.entries[*pattern], reading.distances[*pattern]) = (entry, after);
        }
        highest(readings)
    }
}
