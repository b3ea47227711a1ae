//! The plain rules: a grid of cells, a stone at a time. Every answer is checked against these.

use std::fmt;

use unriddle_text::InputError;

/// The most bits that a board may need, at one for each cell and one more for each column.
const MOST_BITS: usize = 128;
/// Steps across and up that a four can run in.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The columns and rows of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    /// Seven columns of six.
    pub const STANDARD: Self = Self { columns: 7, rows: 6 };

    /// Any size for which `columns * (rows + 1)` is at most 128.
    pub fn new(columns: usize, rows: usize) -> Result<Self, InputError> {
        if columns == 0 || rows == 0 {
            return Err(InputError::new("a board needs at least one column and one row"));
        }
        if columns.saturating_mul(rows.saturating_add(1)) > MOST_BITS {
            return Err(InputError::new(format!(
                "a board of {columns} columns and {rows} rows is past the limit of {MOST_BITS} \
                 bits; columns x (rows + 1) may be at most {MOST_BITS}"
            )));
        }
        Ok(Self { columns: columns as u8, rows: rows as u8 })
    }

    /// How wide the board is.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// How high the board is.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// How many stones fill it.
    pub fn cells(self) -> usize {
        self.columns() * self.rows()
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Columns, then rows: `7x6`.
impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.columns, self.rows)
    }
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first; `X` in drawings and `W` in Lisp.
    First,
    /// Moves second; `O` in drawings and `B` in Lisp.
    Second,
}

impl Player {
    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// `the first player` or `the second player`.
impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::First => "the first player",
            Self::Second => "the second player",
        })
    }
}

/// Why a stone cannot be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such column.
    NoSuchColumn,
    /// The column has no room.
    ColumnFull,
    /// Someone has four in a row, or the board is full.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoSuchColumn => "there is no such column",
            Self::ColumnFull => "the column is full",
            Self::GameOver => "the game is over",
        })
    }
}

impl std::error::Error for IllegalMove {}

/// A position: no stone floats, and the sides have taken turns. Columns count from 1 at the left, as players name them,
/// and rows from 1 at the bottom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Column after column, each from the bottom.
    cells: [Option<Player>; MOST_BITS],
    stones: usize,
    winner: Option<Player>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, cells: [None; MOST_BITS], stones: 0, winner: None }
    }

    /// The position whose columns hold `stacks`, each from the bottom and none too high. The first
    /// player has as many stones as the second, or one more.
    pub(crate) fn from_stacks(size: Size, stacks: &[Vec<Player>]) -> Result<Self, InputError> {
        let mut board = Self::new(size);
        for (column, stack) in (1..).zip(stacks) {
            for (row, &owner) in (1..).zip(stack) {
                board.cells[board.index(column, row)] = Some(owner);
                board.stones += 1;
            }
        }
        let Some(column) = board.column_of_a_four() else { return Ok(board) };
        let last_mover = board.to_move().opponent();
        let has_just_won = (1..).zip(stacks).any(|(column, stack)| {
            stack.last() == Some(&last_mover) && {
                let mut before = board.clone();
                before.cells[board.index(column, stack.len())] = None;
                before.column_of_a_four().is_none()
            }
        });
        if !has_just_won {
            return Err(InputError::new(format!(
                "play went on after the four in a row that has a stone in column {column}; a game ends with its first four"
            )));
        }
        Ok(Self { winner: Some(last_mover), ..board })
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose stone is in a cell; `None` for an empty cell, or one off the board.
    pub fn stone(&self, column: usize, row: usize) -> Option<Player> {
        let inside =
            (1..=self.size.columns()).contains(&column) && (1..=self.size.rows()).contains(&row);
        if inside { self.cells[self.index(column, row)] } else { None }
    }

    /// How many stones have been played.
    pub fn stones(&self) -> usize {
        self.stones
    }

    /// How many stones a column holds.
    pub fn height(&self, column: usize) -> usize {
        if !(1..=self.size.columns()).contains(&column) {
            return 0;
        }
        self.cells[self.index(column, 1)..][..self.size.rows()].iter().map_while(|&it| it).count()
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Player {
        if self.stones.is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// Who has four in a row, if anyone.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Whether someone has won or the board is full.
    pub fn is_finished(&self) -> bool {
        self.winner.is_some() || self.stones == self.size.cells()
    }

    /// The columns that can be played, from the left. A finished game has none.
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        (1..=self.size.columns()).filter(|&column| self.check(column).is_ok())
    }

    /// Drops the mover's stone in `column`. An illegal move changes nothing.
    pub fn play(&mut self, column: usize) -> Result<(), IllegalMove> {
        self.check(column)?;
        let (row, mover) = (self.height(column) + 1, self.to_move());
        self.cells[self.index(column, row)] = Some(mover);
        self.stones += 1;
        self.winner = self.is_in_a_four(column, row).then_some(mover);
        Ok(())
    }

    /// The board after a move in `column`.
    pub fn after(&self, column: usize) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        board.play(column).map(|()| board)
    }

    /// The board after each of `columns` in turn.
    pub(crate) fn after_all(
        &self,
        columns: impl IntoIterator<Item = usize>,
    ) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        columns.into_iter().try_for_each(|column| board.play(column)).map(|()| board)
    }

    /// Each legal column, from the left, with the board after it.
    pub(crate) fn children(&self) -> impl Iterator<Item = (usize, Self)> {
        (1..=self.size.columns()).filter_map(|column| Some((column, self.after(column).ok()?)))
    }

    /// Whether the stone in this cell is one of four in a row.
    pub(crate) fn is_in_a_four(&self, column: usize, row: usize) -> bool {
        let Some(owner) = self.stone(column, row) else { return false };
        let run = |across: isize, up: isize| {
            let cell = |distance: isize| {
                self.stone(
                    column.wrapping_add_signed(distance * across),
                    row.wrapping_add_signed(distance * up),
                )
            };
            (1..).take_while(|&distance| cell(distance) == Some(owner)).count()
        };
        DIRECTIONS.iter().any(|&(across, up)| 1 + run(across, up) + run(-across, -up) >= 4)
    }

    /// The cells of the lines of four or more that a stone of `owner` would make in this cell.
    pub(crate) fn fours_through(
        &self,
        column: usize,
        row: usize,
        owner: Player,
    ) -> Vec<(usize, usize)> {
        let run = |across: isize, up: isize| {
            let cell = move |distance: isize| {
                (
                    column.wrapping_add_signed(distance * across),
                    row.wrapping_add_signed(distance * up),
                )
            };
            (1..).map(cell).take_while(|&(column, row)| self.stone(column, row) == Some(owner))
        };
        let line = |(across, up): (isize, isize)| run(across, up).chain(run(-across, -up));
        let long = DIRECTIONS.into_iter().map(line).filter(|others| others.clone().count() >= 3);
        long.flat_map(|others| others.chain([(column, row)])).collect()
    }

    fn column_of_a_four(&self) -> Option<usize> {
        (1..=self.size.columns())
            .find(|&column| (1..=self.size.rows()).any(|row| self.is_in_a_four(column, row)))
    }

    fn check(&self, column: usize) -> Result<(), IllegalMove> {
        if !(1..=self.size.columns()).contains(&column) {
            Err(IllegalMove::NoSuchColumn)
        } else if self.is_finished() {
            Err(IllegalMove::GameOver)
        } else if self.stone(column, self.size.rows()).is_some() {
            Err(IllegalMove::ColumnFull)
        } else {
            Ok(())
        }
    }

    fn index(&self, column: usize, row: usize) -> usize {
        (column - 1) * self.size.rows() + row - 1
    }
}
