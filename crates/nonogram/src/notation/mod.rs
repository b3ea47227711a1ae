//! Reading and writing puzzles: a file for each format, and here the choice between them.

pub(crate) mod cells;
mod clue;
mod dimacs;
mod drawn;
mod format;
mod inks;
mod json;
mod non;
mod numbers;
mod olsak;
mod pattern;
mod prolog;
mod row_clues;
mod sides;
mod spreadsheet;
mod tournament;
mod write;
mod xml;
mod xml_tree;

use std::str::FromStr;

use unriddle_text::{Entries, Entry, InputError, Span, game_id, head, lines, until_excess};

pub(crate) use self::dimacs::stated;
pub use self::format::Format;
pub use self::write::{Written, prolog_grid, tournament_grid, write};
use crate::{Credits, Puzzle};

const EXPECTED: &str = "a nonogram as a .non file, webpbn XML, .g, .nin, .mk, .cwd, CSV, a \
    tournament file, JSON such as {\"rows\": [[2], [1]], \"columns\": [[2], [1]]}, or two Prolog \
    lists of lists";

/// The puzzles of `text`, in order. Without a `format`, it is told from the content.
pub fn read(text: &str, format: Option<Format>) -> Entries<'_, Puzzle> {
    let first = lines(head(text)).map(Span::trim).find(|&line| is_content(line));
    if format.is_none() {
        if first.and_then(game_id).is_some() {
            return several(text, pattern::read(text));
        }
        if let Some(doubt) = numbers::doubt(text) {
            return several(text, std::iter::once(Entry::new(None, Err(doubt))));
        }
    }
    match format.or_else(|| Format::of_content(text)) {
        Some(Format::Non) => several(text, non::read(text)),
        Some(Format::Tournament) => several(text, tournament::read(text)),
        Some(Format::Json) => several(text, json::read(text)),
        Some(Format::Prolog) => several(text, prolog::read(text)),
        Some(Format::Xml) => several(text, xml::read(text)),
        Some(Format::Olsak) => only(text, olsak::read),
        Some(Format::Csv) => only(text, spreadsheet::read),
        Some(format @ (Format::Nin | Format::Mk | Format::Cwd)) => {
            only(text, |text, credits| numbers::read(text, format, credits))
        }
        Some(Format::Cnf) => only(text, |_, _| Err(InputError::new(dimacs::UNREAD))),
        None => {
            let refusal = first.map(|line| Entry::new(None, Err(line.unexpected(EXPECTED))));
            Entries::new(refusal.into_iter(), EXPECTED)
        }
    }
}

fn several<'a>(
    text: &'a str,
    entries: impl Iterator<Item = Entry<Puzzle>> + Send + 'a,
) -> Entries<'a, Puzzle> {
    Entries::new(until_excess(text, entries), EXPECTED)
}

/// The entry of a format that holds one puzzle, whose `reader` fills in the credits that it finds.
fn only<'a>(
    text: &str,
    reader: impl FnOnce(&str, &mut Credits) -> Result<Puzzle, InputError>,
) -> Entries<'a, Puzzle> {
    let entry = lines(text).find(|line| !line.is_blank()).map(|first| {
        let mut credits = Credits::default();
        let puzzle = reader(text, &mut credits).map_err(|error| first.locate(error));
        Entry::new(credits.title.clone(), puzzle.map(|puzzle| puzzle.with_credits(credits)))
    });
    Entries::new(entry.into_iter(), EXPECTED)
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, None).single()
    }
}

/// A title or a name, cut short if it is of a length that no real one has.
fn clipped(text: &str) -> &str {
    const LONGEST: usize = 10_000;
    &text[..text.floor_char_boundary(LONGEST)]
}

fn is_comment(line: Span<'_>) -> bool {
    line.unpadded().as_str().starts_with('#')
}

fn is_content(line: Span<'_>) -> bool {
    !line.is_blank() && !is_comment(line) && !line.trim().as_str().starts_with('%')
}

/// The lines of `text` that are not `#` comments. In a text of one line, `/` ends a line.
fn typed_lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone + Send {
    unriddle_text::typed_lines(text).filter(|&line| !is_comment(line))
}

fn starts_with_digit(line: Span<'_>) -> bool {
    line.unpadded().as_str().starts_with(|first: char| first.is_ascii_digit())
}
