//! The plain rules: a rectangle of numbered tiles, and one blank that a neighbour may slide into.

use std::fmt;

use unriddle_search::Mismatch;
use unriddle_text::InputError;

/// The number that stands for the blank.
pub(crate) const BLANK: u16 = 0;
/// The most rows, and the most columns, that a board may have.
pub(crate) const MAX_SIDE: usize = 256;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A rectangle that holds one blank and each of the tiles 1, 2, 3... once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    tiles: Vec<u16>,
    blank: usize,
}

impl Board {
    /// A board from its `tiles` in reading order, with 0 for the blank.
    pub fn new(rows: usize, columns: usize, tiles: Vec<u16>) -> Result<Self, InputError> {
        check_size(rows, columns)?;
        if tiles.len() != rows * columns {
            let (found, cells) = (tiles.len(), rows * columns);
            return Err(InputError::new(format!(
                "found {found} cells; expected {cells} for a {rows}x{columns} board"
            )));
        }
        check_tiles(&tiles).map_err(|(_, error)| error)?;
        let blank = tiles.iter().take_while(|&&tile| tile != BLANK).count();
        Ok(Self { columns, tiles, blank })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tiles in reading order, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The blank's row and column, from 0.
    pub fn blank(&self) -> (usize, usize) {
        (self.blank / self.columns, self.blank % self.columns)
    }

    /// The tiles next to the blank, in reading order.
    pub fn movable_tiles(&self) -> impl Iterator<Item = u16> {
        self.cells_by_the_blank().map(|cell| self.tiles[cell])
    }

    /// Slides `tile` into the blank. If it is not next to the blank, nothing changes and the answer
    /// is `false`.
    #[must_use]
    pub fn slide(&mut self, tile: u16) -> bool {
        let Some(cell) = self.cells_by_the_blank().find(|&cell| self.tiles[cell] == tile) else {
            return false;
        };
        self.tiles.swap(self.blank, cell);
        self.blank = cell;
        true
    }

    /// The board after moves that are held to be legal.
    pub(crate) fn after(&self, moves: &[u16]) -> Result<Self, Mismatch> {
        let mut board = self.clone();
        match moves.iter().position(|&tile| !board.slide(tile)) {
            Some(index) => {
                Err(Mismatch::new(format!("tile {} cannot make move {}", moves[index], index + 1)))
            }
            None => Ok(board),
        }
    }

    /// The board with two tiles lifted out and put back the other way round.
    pub(crate) fn exchanged(&self, one: u16, other: u16) -> Self {
        let swapped = |&tile: &u16| {
            if tile == one {
                other
            } else if tile == other {
                one
            } else {
                tile
            }
        };
        Self { tiles: self.tiles.iter().map(swapped).collect(), ..*self }
    }

    /// The board with some cells given other tiles, which must be the same ones in another order.
    pub(crate) fn rearranged(&self, cells: impl Iterator<Item = (usize, u16)>) -> Self {
        let mut board = self.clone();
        for (cell, tile) in cells {
            board.tiles[cell] = tile;
            board.blank = if tile == BLANK { cell } else { board.blank };
        }
        board
    }

    /// For each tile's number, its cell in reading order.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    fn cells_by_the_blank(&self) -> impl Iterator<Item = usize> + use<> {
        neighbours(self.blank, self.columns, self.tiles.len()).into_iter().flatten()
    }
}

/// The rows with `/` between them, as [`FromStr`](std::str::FromStr) reads them.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            let gap = match cell {
                0 => "",
                _ if cell % self.columns == 0 => " / ",
                _ => " ",
            };
            write!(formatter, "{gap}{tile}")?;
        }
        // Without the mark, a single row would read as a flat list.
        formatter.write_str(if self.rows() == 1 { " /" } else { "" })
    }
}

/// The cells above, left of, right of and below `cell`.
#[inline]
pub(crate) fn neighbours(cell: usize, columns: usize, cells: usize) -> [Option<usize>; 4] {
    let column = cell % columns;
    [
        cell.checked_sub(columns),
        (column > 0).then(|| cell - 1),
        (column + 1 < columns).then_some(cell + 1),
        (cell + columns < cells).then_some(cell + columns),
    ]
}

pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), InputError> {
    let expected = match (rows.min(columns), rows.max(columns)) {
        (0, _) => "at least one row and one column".to_owned(),
        (_, ..=MAX_SIDE) => return Ok(()),
        _ => format!("one within the limit of {MAX_SIDE}x{MAX_SIDE}"),
    };
    Err(InputError::new(format!("found a {rows}x{columns} board; expected {expected}")))
}

/// Checks that `tiles` holds 0, 1, 2... once each. An error comes with the index of the culprit.
pub(crate) fn check_tiles<T: Copy + Into<u64>>(tiles: &[T]) -> Result<(), (usize, InputError)> {
    let mut seen = vec![false; tiles.len()];
    let mut culprit = None;
    for (index, &tile) in tiles.iter().enumerate() {
        match usize::try_from(tile.into()).ok().and_then(|tile| seen.get_mut(tile)) {
            Some(seen @ false) => *seen = true,
            _ => culprit = culprit.or(Some(index)),
        }
    }
    let Some(index) = culprit else { return Ok(()) };
    let last = tiles.len() - 1;
    let found = match tiles[index].into() {
        0 => "a second blank".to_owned(),
        tile if tile <= last as u64 => format!("tile {tile} a second time"),
        tile => format!("tile {tile}"),
    };
    let missing = match seen.iter().take_while(|&&seen| seen).count() {
        0 => "no blank".to_owned(),
        tile => format!("no tile {tile}"),
    };
    let expected = match last {
        0 => "only a blank".to_owned(),
        1 => "one blank and tile 1".to_owned(),
        _ => format!("one blank and each of 1 to {last} once"),
    };
    Err((index, InputError::new(format!("found {found}, and {missing}; expected {expected}"))))
}
