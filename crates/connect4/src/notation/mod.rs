//! Positions as people write them: columns played, scored lines, Lisp lists and drawn grids.

mod grid;
mod lisp;
mod moves;

use std::str::FromStr;

use unriddle_text::{
    Block, Entries, Entry, InputError, blocks, forms, quoted, starts_with_list, until_excess,
};

pub use self::lisp::to_lisp;
use self::moves::Scores;
pub use self::moves::to_moves;
use crate::{Board, Size};

/// The letters that positions are written with; a line with other letters may be a title.
const ALPHABET: &str = "xowbry";
/// Far more items than the largest board has.
const MOST_ITEMS: usize = 1000;
const EXPECTED: &str = "the columns played, such as 4453, or `start`";

/// A way to write positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The columns played, one position a line.
    Moves,
    /// The columns played and then the position's score, one position a line.
    Scored,
    /// A list of columns, each a list of `W` and `B` from the bottom.
    Lisp,
    /// The board drawn row by row from the top.
    Grid,
}

impl FromStr for Format {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name.to_ascii_lowercase().as_str() {
            "moves" => Ok(Self::Moves),
            "scored" => Ok(Self::Scored),
            "lisp" => Ok(Self::Lisp),
            "grid" => Ok(Self::Grid),
            _ => Err(InputError::new(format!(
                "found {}; expected moves, scored, lisp or grid",
                quoted(name)
            ))),
        }
    }
}

/// A position, with whatever else its text said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    board: Board,
    moves: Option<Vec<usize>>,
    stated_score: Option<i32>,
    format: Format,
}

impl Record {
    fn of(board: Board, format: Format) -> Self {
        Self { board, moves: None, stated_score: None, format }
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The columns played from the empty board, if the text gave them.
    pub fn moves(&self) -> Option<&[usize]> {
        self.moves.as_deref()
    }

    /// The score that a scored line gave. Nothing has checked it.
    pub fn stated_score(&self) -> Option<i32> {
        self.stated_score
    }

    /// How it was written.
    pub fn format(&self) -> Format {
        self.format
    }
}

/// The positions in `text`, on a board of `size`. Without a `format`, the text's own shape tells.
pub fn read(text: &str, size: Size, format: Option<Format>) -> Entries<'_, Record> {
    if format.map_or_else(|| starts_with_list(text, ALPHABET), |format| format == Format::Lisp) {
        let entries = forms(text, ALPHABET, MOST_ITEMS).map(move |form| match form {
            Ok(form) => Entry::new(form.title, lisp::read(&form.node, size)),
            Err(error) => Entry::new(None, Err(error)),
        });
        return Entries::new(
            until_excess(text, entries),
            "a list of columns, such as (() () () (W B) () () ())",
        );
    }
    let scores = match format {
        Some(Format::Scored) => Scores::Present,
        Some(_) => Scores::Absent,
        None => Scores::in_lines(text_blocks(text).flat_map(|block| block.rows()), size),
    };
    let entries = text_blocks(text).flat_map(move |block| {
        let title = block.title();
        let is_grid =
            format.map_or_else(|| grid::is_drawn(&block, size), |format| format == Format::Grid);
        let drawn = is_grid.then(|| grid::read(&block, size));
        let lines = block
            .rows()
            .take_while(move |_| !is_grid)
            .map(move |line| moves::read_line(line, size, scores));
        drawn.into_iter().chain(lines).map(move |record| Entry::new(title.clone(), record))
    });
    Entries::new(entries, EXPECTED)
}

fn text_blocks(text: &str) -> impl Iterator<Item = Block<'_>> + Send {
    blocks(text, ALPHABET).with_rows(moves::is_no_title)
}

/// Reads one position on the standard board, in any format.
impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, Size::STANDARD, None).single().map(|record| record.board)
    }
}
