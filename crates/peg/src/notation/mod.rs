//! Boards, goals and plays as text.
//!
//! `rows` and `lists` find the symbols and where they stand. `sketch` gives them their meaning.

mod jumps;
mod lists;
mod rows;
mod sketch;

use std::fmt::{self, Write};
use std::str::FromStr;

use unriddle_text::{
    Entries, Entry, InputError, Span, blocks, head, lines, listed, quoted, starts_with_list,
    until_excess,
};

use crate::preset::{MAX_TRIANGLE_ROWS, triangle_rows};
use crate::shape::MAX_HOLES;
use crate::{Board, Goal, Hole};
pub use jumps::{Written, read_jumps};

/// The letters that boards are written with.
const ALPHABET: &str = "ox";
const EXPECTED: &str = "a peg board such as `O O _ O`, or a preset such as `english`";

/// A board, and where its text starts.
type Found<'a> = (Board, Span<'a>);

/// The boards of `text`, which holds rows of symbols, lists, or just a preset's name.
///
/// With a `vacancy`, such as `d4`, every hole of each board is filled but that one. Without it, a
/// board with no empty hole is an error, since its symbols were probably mixed up.
pub fn read<'a>(text: &'a str, vacancy: Option<&str>) -> Entries<'a, Board> {
    let vacancy = vacancy.map(str::to_owned);
    read_with(text, move |board| match &vacancy {
        Some(name) => board.with_vacancy(name),
        None if board.peg_count() == board.holes().len() => Err(InputError::new(
            "found a board with no empty hole, so its symbols may be mixed up; expected `O` for a \
             peg, `_` for an empty hole and `X` for no hole, or else a vacancy",
        )),
        None => Ok(board),
    })
}

fn read_with<'a>(
    text: &'a str,
    finish: impl Fn(Board) -> Result<Board, InputError> + Send + 'a,
) -> Entries<'a, Board> {
    let found: Box<dyn Iterator<Item = Entry<Found<'a>>> + Send> = match lone_name(text) {
        Some(name) => Box::new(std::iter::once(Entry::new(None, preset(name)))),
        None if starts_with_list(text, ALPHABET) => Box::new(lists::read(text)),
        None => {
            Box::new(blocks(text, ALPHABET).with_rows(is_drawn_with_hashes).flat_map(rows::read))
        }
    };
    let entries = found.map(move |Entry { title, puzzle, .. }| {
        let finished = |(board, start): Found<'_>| finish(board).map_err(|it| start.locate(it));
        Entry::new(title, puzzle.and_then(finished))
    });
    Entries::new(until_excess(text, entries), EXPECTED)
}

/// Whether a line is a row such as `##OOO##`. Taken for a comment, it would leave another board.
fn is_drawn_with_hashes(line: Span<'_>) -> bool {
    const SYMBOLS: &str = "OoXx_01.*";
    let mut characters = line.words().flat_map(|word| word.as_str().chars());
    let is_all_symbols = characters.clone().all(|it| it == '#' || SYMBOLS.contains(it));
    is_all_symbols && line.as_str().matches('#').count() > 1 && characters.any(|it| it != '#')
}

/// The one word of `text`, if that is all there is and it is more like a name than a row.
fn lone_name(text: &str) -> Option<Span<'_>> {
    const LONGEST_NAME: usize = 100;
    let mut words = lines(head(text)).flat_map(|line| line.before('#').words());
    let word = words.next().filter(|word| word.as_str().len() <= LONGEST_NAME)?;
    let is_foreign = |it: char| it.is_alphabetic() && !ALPHABET.contains(it.to_ascii_lowercase());
    let is_name = !word.as_str().contains(['(', '[', '/'])
        && (word.as_str().starts_with(is_foreign) || word.reads_as_title(ALPHABET));
    (is_name && words.next().is_none() && head(text) == text).then_some(word)
}

fn preset(name: Span<'_>) -> Result<Found<'_>, InputError> {
    Board::preset(name.as_str()).map(|board| (board, name)).ok_or_else(|| {
        let found = quoted(name.as_str());
        name.error(match triangle_rows(&name.as_str().to_ascii_lowercase()) {
            Some(1..) => format!(
                "found {found}, which is past the limit of {MAX_HOLES} holes; \
                 expected at most {MAX_TRIANGLE_ROWS} rows"
            ),
            _ => format!(
                "found {found}; expected rows of `O`, `_` and `X`, or a preset: {}",
                listed(Board::PRESETS, "or")
            ),
        })
    })
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, None).single()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.shape().columns();
        for row in 0..self.shape().rows() {
            if row > 0 {
                formatter.write_char('/')?;
            }
            for column in 0..if self.is_triangle() { row + 1 } else { columns } {
                formatter.write_char(match self.cell(Hole::new(row, column)) {
                    Some(true) => 'O',
                    Some(false) => '_',
                    None => 'X',
                })?;
            }
        }
        Ok(())
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Self::Any);
        }
        if let Ok(hole) = text.parse() {
            return Ok(Self::Hole(hole));
        }
        match lone_name(text) {
            Some(word) if Board::preset(word.as_str()).is_none() => Err(word.error(format!(
                "found {}; expected `any`, a hole such as d4, or a board",
                quoted(word.as_str())
            ))),
            _ => read_with(text, Ok).single().map(Self::Board),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => formatter.write_str("any"),
            Self::Hole(hole) => hole.fmt(formatter),
            Self::Board(board) => board.fmt(formatter),
        }
    }
}
