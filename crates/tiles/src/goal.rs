//! Where the tiles are to end up.

use std::str::FromStr;

use unriddle_text::{InputError, quoted};

use crate::board::BLANK;
use crate::{Board, notation};

/// The arrangement to reach. All but [`Goal::Board`] take the shape of the board they are used
/// with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3... in reading order, then the blank.
    #[default]
    BlankLast,
    /// The blank, then 1, 2, 3... in reading order.
    BlankFirst,
    /// 1, 2, 3... in a clockwise spiral from the top left, ending in the blank.
    Snail,
    /// These tiles in reading order, with 0 for the blank.
    #[doc(hidden)]
    List(Vec<u16>),
    /// Exactly this board.
    Board(Board),
    /// These cells in reading order, where `None` takes any tile that the others leave, or the blank.
    #[doc(hidden)]
    Partial {
        /// Its width, unless it is a flat list.
        columns: Option<usize>,
        cells: Vec<Option<u16>>,
    },
}

impl Goal {
    pub(crate) fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "blank-last" => Some(Self::BlankLast),
            "blank-first" => Some(Self::BlankFirst),
            "snail" => Some(Self::Snail),
            _ => None,
        }
    }

    /// The goal as a board of the given shape, which is the shape of a valid board.
    pub(crate) fn board(&self, rows: usize, columns: usize) -> Result<Board, InputError> {
        let cells = rows * columns;
        let numbers = (1..=u16::MAX).take(cells - 1);
        let unsupported = |found: String| {
            InputError::new(format!(
                "found {found}; expected one that fits the {rows}x{columns} board"
            ))
        };
        let tiles = match self {
            Self::BlankLast => numbers.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(numbers).collect(),
            Self::Snail => snail(rows, columns, numbers),
            Self::Partial { .. } => return Err(partial_goal_refused()),
            Self::List(tiles) if tiles.len() == cells => tiles.clone(),
            Self::List(tiles) => {
                return Err(unsupported(format!("a goal of {} cells", tiles.len())));
            }
            Self::Board(goal) if (goal.rows(), goal.columns()) == (rows, columns) => {
                return Ok(goal.clone());
            }
            Self::Board(goal) => {
                return Err(unsupported(format!("a {}x{} goal", goal.rows(), goal.columns())));
            }
        };
        Board::new(rows, columns, tiles)
    }
}

/// The error of whatever needs a home for every tile.
pub(crate) fn partial_goal_refused() -> InputError {
    InputError::new(
        "found a goal with `?`, and this needs a place for every tile; expected a whole board. \
         `?` serves to solve, hint, review, compare or check a heuristic on a given board, without \
         subgoals or the snake",
    )
}

fn snail(rows: usize, columns: usize, numbers: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut tiles = vec![BLANK; rows * columns];
    let (mut row, mut column) = (0_usize, 0_usize);
    let (mut down, mut right) = (0, 1);
    for number in numbers {
        tiles[row * columns + column] = number;
        let ahead = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if ahead.0 >= rows || ahead.1 >= columns || tiles[ahead.0 * columns + ahead.1] != BLANK {
            (down, right) = (right, -down);
        }
        (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    }
    tiles
}

/// Reads `blank-last`, `blank-first`, `snail`, or a board in any form that [`read`](crate::read)
/// takes. A flat list becomes a [`Goal::List`]. In a board, `?` stands for any tile that is not named.
impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let word = text.trim();
        if let Some(goal) = Self::named(word) {
            return Ok(goal);
        }
        if let Some(goal) = notation::partial_goal(text) {
            return goal;
        }
        if !word.contains(|character: char| character.is_ascii_digit()) {
            let found = quoted(word);
            let message =
                format!("found {found}; expected blank-last, blank-first, snail or a board");
            return Err(InputError::new(message).at(1, 1));
        }
        match notation::flat_list(text) {
            Some(tiles) => tiles.map(Self::List),
            None => text.parse().map(Self::Board),
        }
    }
}
