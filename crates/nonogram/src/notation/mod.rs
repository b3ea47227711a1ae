//! Reading puzzles: a file for each format, and here the choice between them.

mod clue;
mod inks;
mod json;
mod non;
mod prolog;
mod tournament;

use std::fmt;
use std::str::FromStr;

use unriddle_text::{Entries, Entry, InputError, Span, lines, listed, quoted};

use crate::Puzzle;

const EXPECTED: &str = "a nonogram as a .non file, a tournament file, JSON such as \
    {\"rows\": [[2], [1]], \"columns\": [[2], [1]]}, or two Prolog lists of lists";

/// A way of writing puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.non`, or several of them in a `.nonpack`.
    Non,
    /// The records of the computer-games tournaments: `$1`, the columns, the rows.
    Tournament,
    /// `{"rows": [[..]], "columns": [[..]]}`.
    Json,
    /// Two lists of lists: the rows, then the columns.
    Prolog,
}

impl Format {
    /// Every format that is read.
    pub const ALL: &[Self] = &[Self::Non, Self::Tournament, Self::Json, Self::Prolog];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Non => "non",
            Self::Tournament => "tournament",
            Self::Json => "json",
            Self::Prolog => "prolog",
        }
    }

    fn suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Non => &["non", "nonpack"],
            Self::Tournament => &[],
            Self::Json => &["json", "jsonl"],
            Self::Prolog => &["pl", "pro"],
        }
    }

    fn has_suffix(self, suffix: &str) -> bool {
        self.suffixes().iter().any(|own| own.eq_ignore_ascii_case(suffix))
    }

    /// The format that a file's suffix stands for, if it stands for one.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let (_, suffix) = name.rsplit_once('.')?;
        Self::ALL.iter().copied().find(|format| format.has_suffix(suffix))
    }

    /// The format that `text` is written in, told from its first line that only one format has.
    pub fn of_content(text: &str) -> Option<Self> {
        let mut content = lines(text).map(Span::trim).filter(|&line| is_content(line));
        content.find_map(|line| match line {
            _ if json::opens(line) => Some(Self::Json),
            _ if tournament::is_header(line) => Some(Self::Tournament),
            _ if non::is_telltale(line) => Some(Self::Non),
            _ if prolog::opens(line) => Some(Self::Prolog),
            _ => None,
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let bare = name.trim().trim_start_matches('.');
        let is_named =
            |format: &Self| bare.eq_ignore_ascii_case(format.name()) || format.has_suffix(bare);
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            InputError::new(format!("found {}; expected {}", quoted(name), listed(Self::ALL, "or")))
        })
    }
}

/// The puzzles of `text`, in order. Without a `format`, it is told from the content.
pub fn read(text: &str, format: Option<Format>) -> Entries<'_, Puzzle> {
    match format.or_else(|| Format::of_content(text)) {
        Some(Format::Non) => Entries::new(non::read(text), EXPECTED),
        Some(Format::Tournament) => Entries::new(tournament::read(text), EXPECTED),
        Some(Format::Json) => Entries::new(json::read(text), EXPECTED),
        Some(Format::Prolog) => Entries::new(prolog::read(text), EXPECTED),
        None => {
            let first = lines(text).map(Span::trim).find(|&line| is_content(line));
            let refusal = first.map(|line| Entry::new(None, Err(unexpected(line, EXPECTED))));
            Entries::new(refusal.into_iter(), EXPECTED)
        }
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, None).single()
    }
}

fn unexpected(found: Span<'_>, expected: &str) -> InputError {
    found.error(format!("found {}; expected {expected}", quoted(found.as_str())))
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
    let is_typed = lines(text).nth(1).is_none();
    lines(text)
        .flat_map(move |line| line.split(move |character| is_typed && character == '/'))
        .filter(|&line| !is_comment(line))
}
