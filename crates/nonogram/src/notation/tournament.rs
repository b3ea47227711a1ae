//! Tournament files: a line `$n`, then the columns of a square puzzle, then its rows.
//!
//! Nothing states the size, and a blank line is an empty clue. Blank lines at the end of a record
//! may be either clues or spacing, and the totals tell which.

use unriddle_text::{Entry, InputError, Span, counted};

use super::clue::{push_black, too_large};
use super::typed_lines;
use crate::{Credits, MAX_SIDE, Puzzle, Run};

pub(super) fn is_header(line: Span<'_>) -> bool {
    let number = line.unpadded().as_str().strip_prefix('$');
    number.is_some_and(|number| number.trim_start().starts_with(|it: char| it.is_ascii_digit()))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let mut lines = typed_lines(text).peekable();
    let has_records = lines.clone().any(is_header);
    let mut is_inside = false;
    std::iter::from_fn(move || {
        if std::mem::replace(&mut is_inside, true) {
            while lines.next_if(|&line| !is_header(line)).is_some() {}
        }
        let is_heading = |line: Span<'_>| has_records && line.reads_as_title("");
        let header =
            lines.find(|&line| is_header(line) || !line.is_blank() && !is_heading(line))?;
        let body = std::iter::from_fn(|| lines.next_if(|&line| !is_header(line)));
        Some(if is_header(header) {
            let title = Some(header.before('#').unpadded().as_str().to_owned());
            let credits = Credits { title: title.clone(), ..Credits::default() };
            Entry::new(title, record(header, body).map(|it| it.with_credits(credits)))
        } else {
            Entry::new(None, Err(header.unexpected("a puzzle's number, such as `$1`")))
        })
    })
}

fn record<'a>(
    header: Span<'a>,
    body: impl Iterator<Item = Span<'a>>,
) -> Result<Puzzle, InputError> {
    let mut clues: Vec<Vec<Run>> = Vec::new();
    let mut blanks = 0;
    for line in body.map(|line| line.before('#')) {
        if line.is_blank() {
            blanks += 1;
            continue;
        }
        if clues.len() + blanks >= 2 * MAX_SIDE {
            return Err(too_large(line));
        }
        clues.resize(clues.len() + std::mem::take(&mut blanks), Vec::new());
        let mut clue = Vec::new();
        line.words().try_for_each(|word| push_black(&mut clue, word))?;
        clues.push(clue);
    }
    if clues.is_empty() {
        return Err(header.error("found no clues in this record; expected its columns and rows"));
    }
    let size = size(&clues, blanks).map_err(|error| header.locate(error))?;
    clues.resize(2 * size, Vec::new());
    let rows = clues.split_off(size);
    Puzzle::in_black(rows, clues).map_err(|error| header.locate(error))
}

/// The side of a record that has `clues` and then some blank lines.
///
/// Each further pair of blank lines that is read as clues moves one line from the rows to the
/// columns, so equal totals fix the size, unless the line that moves is empty too. Then the record
/// is read as the format has it, with every line a clue.
fn size(clues: &[Vec<Run>], blanks: usize) -> Result<usize, InputError> {
    let total = |clues: &[Vec<Run>]| clues.iter().flatten().map(|run| u64::from(run.length)).sum();
    let totals: Vec<u64> = clues.chunks(1).map(total).collect();
    let is_balanced =
        |&size: &usize| 2 * totals.iter().take(size).sum::<u64>() == totals.iter().sum::<u64>();
    let sizes = clues.len().div_ceil(2)..=((clues.len() + blanks) / 2).min(MAX_SIDE);
    let as_written = [clues.len(), clues.len() + blanks].into_iter().find(|it| it % 2 == 0);
    // One blank line after an odd number is more likely spacing after a record that lost a line.
    let as_written = as_written.filter(|&lines| lines != clues.len() + 1).map(|lines| lines / 2);
    sizes.rev().find(is_balanced).or(as_written.filter(|&it| it <= MAX_SIDE)).ok_or_else(|| {
        InputError::new(format!(
            "found {}; expected an even number, the columns and then as many rows",
            counted(clues.len(), "clue line")
        ))
    })
}
