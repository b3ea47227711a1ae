//! Positions as people write them: columns played, scored lines, Lisp lists and drawn grids.

mod columns;
mod grid;
mod lines;
mod lists;
mod moves;
mod stones;

use std::str::FromStr;

use unriddle_text::{
    Entries, Entry, InputError, Span, blocks, forms, quoted, starts_with_list, until_excess,
};

pub use self::columns::MoveNotation;
use self::lines::Layout;
pub use self::lines::linked_moves;
pub use self::lists::to_lisp;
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

/// Options that decide how an ambiguous text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    format: Option<Format>,
    counts_from_zero: Option<bool>,
    first_player: Option<&'static str>,
}

impl ReadOptions {
    /// The text's own shape tells its format, columns count from 1, and the usual side begins.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the text in this format.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The number of the leftmost column in lists of moves, which is 0 or 1.
    pub fn with_first_column(self, number: usize) -> Result<Self, InputError> {
        match number {
            0 | 1 => Ok(Self { counts_from_zero: Some(number == 0), ..self }),
            _ => Err(InputError::new(format!(
                "found {number} for the first column; expected 0 or 1"
            ))),
        }
    }

    /// The side that began on a drawn board, by its symbol or its colour: `Y`, `yellow`.
    pub fn with_first_player(self, name: &str) -> Result<Self, InputError> {
        let side = stones::side(Span::new(name, 1).trim().as_str()).ok_or_else(|| {
            InputError::new(format!(
                "found {} for the first player; expected a stone's symbol: X, O, R, Y, W, B, 1 or 2",
                quoted(name)
            ))
        })?;
        Ok(Self { first_player: Some(side), ..self })
    }

    fn first_column(self) -> usize {
        usize::from(self.counts_from_zero != Some(true))
    }

    fn allows_a_grid(self, looks_like_one: bool) -> bool {
        self.format.map_or(looks_like_one, |format| format == Format::Grid)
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
    read_with(text, size, ReadOptions { format, ..ReadOptions::new() })
}

/// As [`read`], with `options` for what the text leaves open.
pub fn read_with(text: &str, size: Size, options: ReadOptions) -> Entries<'_, Record> {
    let is_list = match options.format {
        None | Some(Format::Grid | Format::Moves) => starts_with_list(text, ALPHABET),
        Some(format) => format == Format::Lisp,
    };
    let may_count_from_zero = options.counts_from_zero.is_none() && text.contains('0');
    let entries = if is_list { in_lists } else { in_lines };
    entries(text, size, options, may_count_from_zero).unwrap_or_else(|zero| {
        let error = zero.error(format!(
            "found column 0, so either this move is a slip or all the moves count from 0, from 0 to {}; \
             say which with --first-column 1 or --first-column 0",
            size.columns() - 1
        ));
        Entries::new(std::iter::once(Entry::new(None, Err(error))), EXPECTED)
    })
}

/// The positions of a text, or else its first move in column 0, where that is looked for.
type Found<'a> = Result<Entries<'a, Record>, Span<'a>>;

fn in_lists(text: &str, size: Size, options: ReadOptions, looks_for_zero: bool) -> Found<'_> {
    let forms = || {
        let entries = forms(text, ALPHABET, MOST_ITEMS).map(|form| match form {
            Ok(form) => Entry::new(form.title, Ok(form.node)),
            Err(error) => Entry::new(None, Err(error)),
        });
        until_excess(text, entries)
    };
    let zero =
        |entry: Entry<_>| moves::zero(lists::moves(&entry.puzzle.ok()?, size)?.into_iter(), size);
    if looks_for_zero && let Some(zero) = forms().find_map(zero) {
        return Err(zero);
    }
    let entries = forms().map(move |entry| entry.and_then(|it| lists::read(&it, size, options)));
    Ok(Entries::new(entries, "a list of columns, such as (() () () (W B) () () ())"))
}

fn in_lines(text: &str, size: Size, options: ReadOptions, looks_for_zero: bool) -> Found<'_> {
    let blocks = blocks(text, ALPHABET).with_rows(move |line| {
        lines::is_no_title(line, size) || grid::inline_rows(lines::labelled(line).1, size).is_some()
    });
    let played = || {
        let blocks = blocks.clone().filter(|block| grid::block(block, size, options).is_none());
        blocks.flat_map(|block| block.rows())
    };
    let is_drawn = |line: Span<'_>| grid::inline_rows(lines::labelled(line).1, size).is_some();
    let layout = Layout::of(played(), size, options);
    let zero = |line| {
        let zero = moves::zero(layout.split(line).1.ok()?.moves.words(), size)?;
        (!is_drawn(line)).then_some(zero)
    };
    if looks_for_zero
        && let Some(zero) = played().filter(|it| it.as_str().contains('0')).find_map(zero)
    {
        return Err(zero);
    }
    let entries = blocks.flat_map(move |block| {
        let (title, drawn) = (block.title(), grid::block(&block, size, options));
        let is_played = drawn.is_none();
        let drawn = drawn.map(|record| Entry::new(title.clone(), record));
        let lines = block.rows().take_while(move |_| is_played).map(move |line| {
            let (label, rest) = lines::labelled(line);
            let prose = label.map(Span::as_str).or(title.as_deref());
            let (label, record) = match grid::line(rest, prose, size, options) {
                Some(record) => (label, record),
                None => {
                    let (label, parts) = layout.split(line);
                    (label, parts.and_then(|parts| layout.record(&parts)))
                }
            };
            Entry::new(label.map(|it| it.as_str().to_owned()).or_else(|| title.clone()), record)
        });
        drawn.into_iter().chain(lines)
    });
    Ok(Entries::new(entries, EXPECTED))
}

/// Reads one position on the standard board, in any format.
impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, Size::STANDARD, None).single().map(|record| record.board)
    }
}
