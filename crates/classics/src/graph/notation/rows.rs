//! The rows and cells of CSV, whatever separates them, and the way a name is kept as text in a cell.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::flaw::{Flaw, Reading, offset};
use super::{FENCE, first_line};
use crate::graph::decimal::Decimal;
use crate::graph::watch::Watch;

/// In order of preference: a comma beside one of the others is a decimal comma, or part of a name.
const DELIMITERS: [u8; 4] = *b"\t;,|";
/// How many rows are looked at to tell the delimiter and the header.
pub(super) const ROWS_SAMPLED: usize = 30;
/// The CSV parser cannot be stopped within a row, and keeps eight bytes for each of its cells.
const LONGEST_ROW: usize = 256 << 10;
/// A wide row counts as several steps.
const BYTES_PER_STEP: usize = 64;

/// A text, and what separates its cells and its rows.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    text: &'a str,
    pub(super) delimiter: u8,
    /// Whether it is typed on one line, with `/` between its rows.
    is_typed: bool,
}

/// A row that is not blank and is no comment.
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    cells: StringRecord,
    /// Whether it is past the limit, and so cut short, and the last that is read.
    is_too_long: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str, watch: &Watch) -> Self {
        let note = first_line(text);
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter] =
            *note.trim_matches('"').as_bytes()
        {
            return Self { text: &text[note.len()..], delimiter, is_typed: false };
        }
        // The header that is written here settles it, whatever marks and line ends the names hold.
        if matches!(note, "from,to" | "from,to,weight") {
            return Self { text, delimiter: b',', is_typed: false };
        }
        let is_row = |part: &str| part.trim().contains([',', ';', '\t', ' ']);
        let is_typed = note.len() == text.trim_end().len() && note.split('/').all(is_row);
        let split_by = |delimiter| Self { text, delimiter, is_typed };
        let score = |table: &Self| {
            table.rows(watch).take(ROWS_SAMPLED).filter(|it| it.cells.len() > 1).count()
        };
        let best = DELIMITERS.into_iter().rev().map(split_by).max_by_key(score);
        best.filter(|table| score(table) > 0).unwrap_or(split_by(b' '))
    }

    /// They end early at a limit.
    pub(super) fn rows(self, watch: &Watch) -> impl Iterator<Item = Row<'a>> {
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(if self.is_typed { Terminator::Any(b'/') } else { Terminator::CRLF })
            .from_reader(self.text.as_bytes().take(0));
        let (mut cells, mut is_too_long) = (StringRecord::new(), false);
        let rows = std::iter::from_fn(move || {
            if is_too_long {
                return None;
            }
            let start = reader.position().byte() as usize;
            let given = self.text.len() - reader.get_ref().get_ref().len();
            let end = self.text.ceil_char_boundary(start + LONGEST_ROW + 1);
            reader.get_mut().set_limit(end.saturating_sub(given) as u64);
            // The text is valid UTF-8 in memory, and rows may differ in length, so nothing can fail.
            let has_row = reader.read_record(&mut cells).ok()?;
            let text = self.text.get(start..reader.position().byte() as usize)?;
            is_too_long = text.len() > LONGEST_ROW;
            if !has_row && !is_too_long {
                return None;
            }
            let whole = text.trim_matches(['\r', '\n']);
            let text = without_remark(whole);
            let bare = || if self.is_typed { text.trim_end_matches('/') } else { text };
            let cells = match self.delimiter {
                b' ' if !text.contains('"') => bare().split_whitespace().collect(),
                b' ' => cells.iter().filter(|cell| !cell.is_empty()).collect(),
                mark if text.len() < whole.len() => text.split(char::from(mark)).collect(),
                _ => cells.clone(),
            };
            Some(Row { text, cells, is_too_long })
        });
        let rows = rows.take_while(|row| watch.allows_many(1 + row.text.len() / BYTES_PER_STEP));
        rows.filter(|row| row.is_too_long || !is_comment(row.text) && row.filled().next().is_some())
    }
}

/// `#1` is a name, as a spreadsheet saves it.
fn is_comment(row: &str) -> bool {
    let comment = row.trim_start().strip_prefix('#');
    row.starts_with(FENCE)
        || comment.is_some_and(|comment| !comment.starts_with(|it: char| it.is_ascii_digit()))
}

/// `row` up to a `#` that stands alone before any quote. `C#`, `#tag` and `Pier # 4` are names.
fn without_remark(row: &str) -> &str {
    let opens_remark = |&at: &usize| {
        let after = &row[at + 1..];
        row[..at].ends_with(char::is_whitespace)
            && after.starts_with(char::is_whitespace)
            && !after.trim_start().starts_with(|it: char| it.is_ascii_digit())
    };
    let start = row.match_indices('#').map(|(at, _)| at).find(opens_remark);
    start.map(|at| row[..at].trim_end()).filter(|it| !it.contains('"')).unwrap_or(row)
}

impl<'a> Row<'a> {
    /// Refuses a row that has not been read whole.
    pub(super) fn check_length(&self, delimiter: u8) -> Reading<'a, ()> {
        match self.is_too_long.then(|| self.open_quote(delimiter)) {
            None => Ok(()),
            Some(Some(quote)) => {
                Err(Flaw::new(quote, "this quote is not closed within the limit of 256 KB"))
            }
            Some(None) => Err(Flaw::new(self.text, "this row is past the limit of 256 KB")),
        }
    }

    /// About what its cells take.
    pub(super) fn bytes(&self) -> usize {
        2 * (self.text.len() + self.width() * size_of::<usize>())
    }

    /// A cell, without the spaces outside its quotes. It is empty past the end of the row.
    pub(super) fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default();
        let trimmed = cell.trim();
        if trimmed.len() == cell.len() {
            return cell;
        }
        // After `, ` the csv crate takes quotes for part of the cell.
        let inner = trimmed.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        // Only so much of a row is searched, since it may have very many cells.
        let near = &self.text[..self.text.floor_char_boundary(cell.len() * 2 + (1 << 16))];
        if !trimmed.is_empty() && near.contains(&in_quotes(cell)) {
            cell
        } else {
            inner.unwrap_or(trimmed)
        }
    }

    /// The columns that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> {
        let cells = self.cells.iter().enumerate();
        cells.filter(|(_, cell)| !cell.trim().is_empty()).map(|(column, _)| column)
    }

    /// How many cells it has, empty ones included.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The text from a cell on, as nearly as quoting lets it be found.
    pub(super) fn place(&self, column: usize) -> &'a str {
        let before = self.cells.iter().take(column).map(|cell| cell.len() + 1).sum();
        let rest = &self.text[self.text.floor_char_boundary(before)..];
        &rest[rest.find(self.cell(column)).unwrap_or(0)..]
    }

    /// The quote that opens a cell and never closes, which the csv crate lets run on.
    pub(super) fn open_quote(&self, delimiter: u8) -> Option<&'a str> {
        let quotes = self.text.matches('"');
        let last = quotes.clone().next_back().filter(|_| quotes.count() % 2 == 1)?;
        let opens_cell = |quote: &&str| {
            self.text[..offset(self.text, quote)]
                .bytes()
                .next_back()
                .is_none_or(|it| it == delimiter)
        };
        Some(last).filter(opens_cell).or_else(|| self.text.matches('"').find(opens_cell))
    }
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Whether a spreadsheet would run `name` as a formula, or lose it as blank, even after apostrophes.
fn needs_apostrophe(name: &str) -> bool {
    let bare = name.trim_start_matches('\'');
    let is_formula = bare.trim_start().starts_with(['=', '+', '-', '@']);
    bare.trim().is_empty() || is_formula && Decimal::parse(bare).is_err()
}

/// The name in a cell, without the apostrophe that marks it as text.
pub(super) fn name_in(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_apostrophe(name)).unwrap_or(cell)
}

/// Appends the cell that [`name_in`] reads as `name`.
pub(super) fn push_cell(output: &mut String, name: &str) {
    let is_special = |it: char| it.is_control() || "\",;|#`".contains(it);
    if needs_apostrophe(name) {
        output.push_str(&in_quotes(&format!("'{name}")));
    } else if name.contains(is_special) || name.trim().len() < name.len() {
        output.push_str(&in_quotes(name));
    } else {
        output.push_str(name);
    }
}
