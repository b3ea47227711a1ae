//! Pictures: a whole one, and one of which only some cells are known.

use crate::puzzle::BACKGROUND;
use crate::{Ink, Line, Puzzle, Run};

/// Stands in place of a colour where a cell is not yet known.
pub(crate) const UNKNOWN: u8 = u8::MAX;

/// A colour for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    /// Row by row.
    cells: Vec<u8>,
    palette: Vec<Ink>,
}

impl Grid {
    pub(crate) fn new(puzzle: &Puzzle, cells: Vec<u8>) -> Self {
        Self { width: puzzle.width(), cells, palette: puzzle.palette().to_vec() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// A string a row: `.` for an empty cell, `#` for a black one, and otherwise the ink's symbol.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &[u8]| row.iter().map(|&colour| self.symbol(colour)).collect();
        self.cells.chunks(self.width).map(text).collect()
    }

    /// How many cells differ from those of `other`, another solution of the same puzzle.
    pub fn differences(&self, other: &Self) -> usize {
        self.cells.iter().zip(&other.cells).filter(|(own, other)| own != other).count()
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub(crate) fn palette(&self) -> &[Ink] {
        &self.palette
    }

    pub(crate) fn symbol(&self, colour: u8) -> char {
        match colour {
            BACKGROUND => '.',
            UNKNOWN => '?',
            _ => self.palette[usize::from(colour) - 1].symbol,
        }
    }

    /// The clue that describes `line`.
    pub(crate) fn runs(&self, line: Line) -> Vec<Run> {
        let cells: Vec<u8> = match line {
            Line::Row(row) => self.cells[row * self.width..][..self.width].to_vec(),
            Line::Column(column) => {
                self.cells[column..].iter().step_by(self.width).copied().collect()
            }
        };
        cells
            .chunk_by(|left, right| left == right)
            .filter(|stretch| stretch[0] != BACKGROUND)
            .map(|stretch| Run { length: stretch.len() as u32, colour: stretch[0] })
            .collect()
    }
}

/// The cells that a search had proved when it stopped: every solution agrees with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partial(pub(crate) Grid);

impl Partial {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height()
    }

    /// As [`Grid::rows`], with `?` for a cell that is not known.
    pub fn rows(&self) -> Vec<String> {
        self.0.rows()
    }

    /// How many cells are known.
    pub fn known(&self) -> usize {
        self.0.cells.iter().filter(|&&colour| colour != UNKNOWN).count()
    }
}
