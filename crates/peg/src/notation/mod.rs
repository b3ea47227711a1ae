//! Boards, goals and plays as text.
//!
//! `rows`, `legend` and `lists` find the symbols and where they stand. `raw_board` makes a board of
//! them, with the meanings that `symbols` gives, and `ambiguity` refuses one that has a second
//! reading.

mod ambiguity;
mod jumps;
mod legend;
mod lists;
mod positions;
mod raw_board;
mod rows;
mod symbols;

use std::fmt::{self, Write};
use std::str::FromStr;

use unriddle_text::{
    Entries, Entry, InputError, Span, blocks, head, lines, listed, quoted, starts_with_list,
    until_excess, with_goals,
};

use self::ambiguity::{Usage, ambiguous};
use self::symbols::Key;
use crate::preset::{MAX_TRIANGLE_ROWS, triangle_rows};
use crate::shape::MAX_HOLES;
use crate::{Board, Goal, Hole};
pub use jumps::{Written, read_jumps};
pub use symbols::Symbols;

/// The letters that boards are written with.
const ALPHABET: &str = "ox";
const EXPECTED: &str = "a peg board such as `O O _ O`, or a preset such as `english`";
/// What stands before the goal of a generated board, on the line above it.
pub const GOAL_COMMENT: &str = "# To solve it, give --goal ";
const STATED_GOAL: &str = "found a goal beside this board; expected the start alone, and --goal";

/// A board, where its text starts, and how it was drawn.
#[derive(Clone)]
struct Found<'a> {
    board: Board,
    start: Span<'a>,
    usage: Usage<'a>,
}

impl<'a> Found<'a> {
    /// A board whose symbols leave no doubt.
    fn plain(board: Board, start: Span<'a>) -> Self {
        Self { board, start, usage: Usage::default() }
    }
}

/// The boards of `text`, which holds rows of symbols, lists, or just a preset's name.
///
/// With a `vacancy`, such as `d4`, every hole of each board is filled but that one. A board whose
/// symbols seem to be mixed up is an error, which [`read_with`] settles.
pub fn read<'a>(text: &'a str, vacancy: Option<&str>) -> Entries<'a, Board> {
    read_with(text, vacancy, None)
}

/// As [`read`], for boards that are drawn with `symbols`.
pub fn read_with<'a>(
    text: &'a str,
    vacancy: Option<&str>,
    symbols: Option<&'a Symbols>,
) -> Entries<'a, Board> {
    let vacancy = vacancy.map(str::to_owned);
    let start = move |Found { board, usage, start }, goal: Option<Found<'_>>| {
        let is_full = board.peg_count() == board.holes().len();
        if vacancy.is_none() && is_full {
            return Err(ambiguous(
                "a board with no empty hole, which needs a --vacancy or has its symbols mixed up",
            ));
        }
        usage.check_sense(&board, vacancy.is_some())?;
        match (goal, &vacancy) {
            (Some(goal), _) => Err(goal.start.error(STATED_GOAL)),
            (_, Some(name)) => board.with_vacancy(name),
            _ => with_named_goal(board, text, start),
        }
    };
    let entries = with_goals(text, move || boards(text, Key(symbols))).map(move |entry| {
        entry.and_then(|(found, goal)| {
            let place = found.start;
            start(found, goal).map_err(|error| place.locate(error))
        })
    });
    Entries::new(until_excess(text, entries), EXPECTED)
}

/// `board` with the goal that a comment names on the line above its `start` in `text`, as `generate` writes it.
fn with_named_goal(board: Board, text: &str, start: Span<'_>) -> Result<Board, InputError> {
    const LINE_ENDS: [char; 2] = ['\n', '\r'];
    let before = text.get(..start.as_str().as_ptr().addr().wrapping_sub(text.as_ptr().addr()));
    // Only a board that begins its line looks back, or many on one line would take quadratic time.
    let begins_line = |it: &&str| it[it.trim_end().len()..].contains(LINE_ENDS);
    let above = before.filter(begins_line).and_then(|it| it.trim_end().rsplit(LINE_ENDS).next());
    match above.and_then(|line| line.trim_start().strip_prefix(GOAL_COMMENT)) {
        Some(named) => {
            let flawed = |it: InputError| {
                InputError::new(format!("in the goal above this board: {}", it.message()))
            };
            Ok(board.clone().with_usual_goal(Goal::read(named, &board, None).map_err(flawed)?))
        }
        None => Ok(board),
    }
}

fn boards<'a>(
    text: &'a str,
    key: Key<'a>,
) -> Box<dyn Iterator<Item = Entry<Found<'a>>> + Send + 'a> {
    let is_row = move |line: Span<'_>| {
        key.could_be_row(line) || is_drawn_with_hashes(line) || rows::labelled(line, key).is_some()
    };
    match lone_name(text).filter(|&name| !key.could_be_row(name)) {
        Some(name) => Box::new(std::iter::once(Entry::new(None, preset(name)))),
        None if starts_with_list(text, ALPHABET) => Box::new(lists::read(text, key)),
        None => {
            let blocks = blocks(text, ALPHABET).with_rows(is_row);
            Box::new(blocks.flat_map(move |block| rows::read(block, key)))
        }
    }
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
    let is_name = !word.as_str().contains(['(', '[', '{', '/', ':'])
        && (word.as_str().starts_with(is_foreign) || word.reads_as_title(ALPHABET));
    (is_name && words.next().is_none() && head(text) == text).then_some(word)
}

fn preset(name: Span<'_>) -> Result<Found<'_>, InputError> {
    Board::preset(name.as_str()).map(|board| Found::plain(board, name)).ok_or_else(|| {
        let found = quoted(name.as_str());
        name.error(match triangle_rows(&name.as_str().to_ascii_lowercase()) {
            Some(1..) => format!(
                "found {found}, which is past the limit of {MAX_HOLES} holes; \
                 expected at most {MAX_TRIANGLE_ROWS} rows"
            ),
            _ => format!(
                "found {found}; expected rows of `O`, `_` and `X` or of --symbols, or a preset: {}",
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

impl Goal {
    /// Reads the goal of a game from `start`: `any`, a hole's name, its number on a triangle, or a
    /// board that is drawn with `symbols`.
    pub fn read(text: &str, start: &Board, symbols: Option<&Symbols>) -> Result<Self, InputError> {
        match start.numbered_hole(text) {
            Some(hole) => hole.map(Self::Hole),
            None => goal(text, Key(symbols)),
        }
    }
}

fn goal(text: &str, key: Key<'_>) -> Result<Goal, InputError> {
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(Goal::Any);
    }
    if let Ok(hole) = text.parse() {
        return Ok(Goal::Hole(hole));
    }
    match lone_name(text).filter(|&word| !key.could_be_row(word)) {
        Some(word) if Board::preset(word.as_str()).is_none() => {
            Err(word.unexpected("`any`, a hole such as d4, or a board"))
        }
        _ => Ok(Goal::Board(Entries::new(boards(text, key), EXPECTED).single()?.board)),
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        goal(text, Key(None))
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
