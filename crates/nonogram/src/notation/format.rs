//! The formats, and how each is told from a file's name and content.

use std::fmt;
use std::str::FromStr;

use unriddle_text::{InputError, Span, head, lines, listed, quoted};

use super::{is_content, json, non, numbers, olsak, prolog, spreadsheet, tournament, xml};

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
    /// The XML of webpbn.com.
    Xml,
    /// The `.g` of Mirek and Petr Olšák's solver.
    Olsak,
    /// `.nin`: the width and the height, the rows, the columns.
    Nin,
    /// `.mk`: the height and the width, the rows, `#`, the columns.
    Mk,
    /// `.cwd`: the height, the width, the rows, a blank line, the columns.
    Cwd,
    /// A spreadsheet that is laid out as the puzzle is printed.
    Csv,
    /// A formula in DIMACS, for SAT solvers. It is only written.
    Cnf,
}

impl Format {
    /// Every format that is read and written.
    pub const ALL: &[Self] = Self::WRITTEN.split_at(Self::WRITTEN.len() - 1).0;

    /// Those, and the one that is only written.
    #[doc(hidden)]
    pub const WRITTEN: &[Self] = &[
        Self::Non,
        Self::Xml,
        Self::Olsak,
        Self::Nin,
        Self::Mk,
        Self::Cwd,
        Self::Csv,
        Self::Tournament,
        Self::Json,
        Self::Prolog,
        Self::Cnf,
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tournament => "tournament",
            Self::Prolog => "prolog",
            _ => self.suffix(),
        }
    }

    /// The usual suffix of its files, without the dot.
    pub fn suffix(self) -> &'static str {
        self.suffixes().first().unwrap_or(&"txt")
    }

    fn suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Non => &["non", "nonpack"],
            Self::Tournament => &[],
            Self::Json => &["json", "jsonl"],
            Self::Prolog => &["pl", "pro"],
            Self::Xml => &["xml", "pbn", "xpbn"],
            Self::Olsak => &["g"],
            Self::Nin => &["nin"],
            Self::Mk => &["mk"],
            Self::Cwd => &["cwd"],
            Self::Csv => &["csv", "tsv"],
            Self::Cnf => &["cnf", "dimacs"],
        }
    }

    fn has_suffix(self, suffix: &str) -> bool {
        self.suffixes().iter().any(|own| own.eq_ignore_ascii_case(suffix))
    }

    /// The format that a file's suffix stands for, if it stands for one.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let (_, suffix) = name.rsplit_once('.')?;
        Self::WRITTEN.iter().copied().find(|format| format.has_suffix(suffix))
    }

    /// The format that a file's name settles. A spreadsheet saves whatever it is given as CSV, so that
    /// suffix counts only where the content says nothing.
    #[doc(hidden)]
    pub fn of_file(name: &str, text: &str) -> Option<Self> {
        let says_nothing = || Self::of_content(text).is_none() && numbers::doubt(text).is_none();
        Self::of_file_name(name).filter(|&format| format != Self::Csv || says_nothing())
    }

    /// The format that `text` is written in, told from its first line that only one format has.
    #[doc(hidden)]
    pub fn of_content(text: &str) -> Option<Self> {
        let text = head(text);
        let mut content = lines(text).map(Span::trim).filter(|&line| is_content(line));
        let keyed = content.find_map(|line| match line {
            _ if xml::opens(line) => Some(Self::Xml),
            _ if json::opens(line) => Some(Self::Json),
            _ if tournament::is_header(line) => Some(Self::Tournament),
            _ if non::is_telltale(line) => Some(Self::Non),
            _ if prolog::opens(line) => Some(Self::Prolog),
            _ => None,
        });
        let has_lists = |line: Span<'_>| {
            prolog::opens(line) && line.as_str().contains("[[") && !line.as_str().contains('"')
        };
        // The free text of a `.g` file, and the credits above a spreadsheet, may look like anything.
        match keyed {
            Some(Self::Xml | Self::Json | Self::Tournament) => keyed,
            _ if olsak::has_sections(text) => Some(Self::Olsak),
            _ if spreadsheet::has_corner(text) && !non::has_sections(text) => Some(Self::Csv),
            // `Rows` and `Columns` head lists too.
            Some(Self::Non) if content.any(has_lists) => Some(Self::Prolog),
            _ => keyed.or_else(|| numbers::format(text)),
        }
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
        Self::WRITTEN.iter().copied().find(is_named).ok_or_else(|| {
            InputError::new(format!(
                "found {}; expected {}",
                quoted(name),
                listed(Self::WRITTEN, "or")
            ))
        })
    }
}
