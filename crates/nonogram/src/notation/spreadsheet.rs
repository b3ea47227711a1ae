//! A spreadsheet's CSV, laid out as the puzzle is printed.
//!
//! ```text
//!      ,  , 1,  ,          Nothing states the size. The counts lie in two blocks, and the one
//!      ,  , 1, 2, 1        split that puts every column clue above and to the right of every
//!      , 2,  ,  ,          row clue finds them.
//!     1, 1,  ,  ,
//! ```
//!
//! Above them may stand a title, credits (`author,Ann`) and colours (`colour,r,#cc0000`).

use std::cmp::Ordering;

use unriddle_text::{DELIMITERS, InputError, Span, head, lines, without_mark};

use super::clue::too_large;
use super::inks::{Inks, rgb};
use super::{clipped, is_comment, starts_with_digit};
use crate::proof::totals;
use crate::puzzle::check_side;
use crate::{Credits, MAX_SIDE, Puzzle};

/// Room for the largest grid and its longest clues, with a margin.
const MOST_LINES: usize = 3 * MAX_SIDE;

/// A cell that is not empty.
#[derive(Clone, Copy)]
struct Cell<'a> {
    row: usize,
    column: usize,
    text: Span<'a>,
}

/// Whether `cell` is meant as a count, rightly or not.
fn is_count(cell: Span<'_>) -> bool {
    starts_with_digit(cell) && !cell.reads_as_title("")
}

/// The mark that parts the most cells.
fn delimiter(text: &str) -> char {
    let sample = || lines(head(text)).filter(|&line| starts_with_digit(line)).take(100);
    let count = |&mark: &char| sample().map(|it| it.as_str().matches(mark).count()).sum::<usize>();
    DELIMITERS.into_iter().rev().max_by_key(count).unwrap_or(',')
}

/// The cells of `line` without their quotes. A delimiter within quotes is text.
fn cells(line: Span<'_>, delimiter: char) -> impl Iterator<Item = Span<'_>> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (line, mut is_quoted) = (rest.take()?, false);
        let end = line.as_str().char_indices().find(|&(_, character)| {
            is_quoted ^= character == '"';
            character == delimiter && !is_quoted
        });
        rest = end.map(|(end, _)| line.after(end + 1));
        let cell = end.map_or(line, |(end, _)| line.slice(0..end)).trim();
        let inside = cell.as_str().strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        Some(inside.map_or(cell, |inside| cell.slice(1..1 + inside.len()).trim()))
    })
}

/// Whether `line`, the first with a number, opens with a title such as `2024`. No column's clue stands
/// so far left.
fn has_numeric_title(line: Span<'_>, delimiter: char) -> bool {
    let mut cells = cells(line, delimiter);
    cells.next().is_some_and(is_count) && cells.next().is_none_or(Span::is_empty)
}

/// Whether the first line of counts leaves room on its left for the counts of a later line.
pub(super) fn has_corner(text: &str) -> bool {
    let delimiter = delimiter(text);
    let top = lines(text).take(MOST_LINES).find(|&line| starts_with_digit(line));
    let titled = top.filter(|&line| has_numeric_title(line, delimiter)).map(Span::line);
    let mut indents = lines(text).take(MOST_LINES).filter_map(|line| {
        let cells = cells(line, delimiter).enumerate().take(MOST_LINES);
        let (indent, cell) =
            cells.skip(usize::from(titled == Some(line.line()))).find(|it| !it.1.is_empty())?;
        (is_count(cell) && cell.words().count() == 1).then_some(indent)
    });
    indents.next().is_some_and(|first| indents.any(|indent| indent < first))
}

/// A puzzle's title may share its row with counts, or have a number of its own in the next cell:
/// `Puzzle,1`. The totals of the rows and of the columns tell which.
pub(super) fn read(text: &str, credits: &mut Credits) -> Result<Puzzle, InputError> {
    let (delimiter, mut own) = (delimiter(text), credits.clone());
    let plain = read_without(None, text, delimiter, credits);
    let is_balanced = |it: &Result<Puzzle, _>| it.as_ref().is_ok_and(|it| balance(it).is_eq());
    if is_balanced(&plain) {
        return plain;
    }
    let mut rest = lines(text).take(MOST_LINES);
    let top = rest.find(|&line| cells(line, delimiter).take(MOST_LINES).any(is_count));
    let Some(top) = top.filter(|top| top.reads_as_title("")) else {
        return plain;
    };
    own.title = Some(words(top.unpadded()));
    let titled = read_without(Some(top.line()), text, delimiter, &mut own);
    if !is_balanced(&titled) {
        return plain;
    }
    if plain.is_ok() && !rest.next().is_some_and(Span::is_blank) {
        return Err(top.error(
            "the numbers in this row could be counts or part of the title, and the totals agree \
             only without them; expected the title in one cell",
        ));
    }
    *credits = own;
    titled
}

/// How the cells that the rows' clues fill compare with those of the columns', whatever their inks.
fn balance(puzzle: &Puzzle) -> Ordering {
    let by_rows: u64 = totals(puzzle, puzzle.rows()).iter().sum();
    by_rows.cmp(&totals(puzzle, puzzle.columns()).iter().sum())
}

fn read_without(
    title: Option<usize>,
    text: &str,
    delimiter: char,
    credits: &mut Credits,
) -> Result<Puzzle, InputError> {
    let (mut inks, mut background) = (Inks::default(), None);
    let (mut counts, mut others, mut row) = (Vec::new(), Vec::new(), 0);
    // Words above the grid are a title, unless they stand where the totals show a count to be missing.
    let mut doubtful = None;
    for line in lines(text).filter(|&line| !line.trim().is_empty() && Some(line.line()) != title) {
        if counts.is_empty() && heading(line, delimiter, credits, &mut inks, &mut background)? {
            doubtful = cells(line, delimiter).enumerate().find(|it| !it.1.is_empty());
            continue;
        }
        if line.trim().as_str().starts_with('#') {
            continue;
        }
        for (column, text) in cells(line, delimiter).enumerate().filter(|it| !it.1.is_empty()) {
            if row.max(column) >= MOST_LINES {
                return Err(too_large(text));
            }
            let is_title = (row, column) == (0, 0) && has_numeric_title(line, delimiter);
            (if is_count(text) && !is_title { &mut counts } else { &mut others }).push(Cell {
                row,
                column,
                text,
            });
        }
        row += 1;
    }
    let (above, beside) = counts.split_at(split(&counts)?);
    let last_above = above.last().map_or(0, |cell| cell.row);
    let last_beside = beside.iter().map(|cell| cell.column).max().unwrap_or(0);
    for cell in others {
        // Marks in the grid itself are a solver's, and the corner may hold the title.
        match (cell.row <= last_above, cell.column <= last_beside) {
            (false, false) => {}
            (true, true) => drop(credits.title.get_or_insert_with(|| words(cell.text))),
            _ if cell.text.as_str() == "?" => inks.push(&mut Vec::new(), cell.text)?,
            _ => return Err(cell.text.unexpected("a count of cells")),
        }
    }
    // Where `0` marks the empty lines, a blank one beside the clues only sets them off.
    let has_zeroes = counts.iter().any(|cell| cell.text.as_str() == "0");
    let mut side = |cells: &[Cell<'_>], line: fn(&Cell<'_>) -> usize, edge: usize, noun| {
        let least = cells.iter().map(line).min().unwrap_or(0);
        let first = if has_zeroes { least } else { edge + 1 };
        let size = cells.iter().map(line).max().unwrap_or(0) + 1 - first;
        check_side(size, noun)?;
        let mut clues = vec![Vec::new(); size];
        for cell in cells {
            if cell.text.words().count() > 1 {
                return Err(cell.text.unexpected("one count in each cell"));
            }
            inks.push(&mut clues[line(cell) - first], cell.text)?;
        }
        Ok(clues)
    };
    let rows = side(beside, |cell| cell.row, last_above, "row")?;
    let columns = side(above, |cell| cell.column, last_beside, "column")?;
    let puzzle = Puzzle::in_colour(rows, columns, inks.palette())?.on_background(background);
    match doubtful.filter(|it| it.0 > last_beside && balance(&puzzle).is_gt()) {
        Some((_, words)) => Err(words.unexpected("a count of cells")),
        None => Ok(puzzle),
    }
}

/// Takes a line that stands above the clues, and returns whether it is one.
fn heading(
    line: Span<'_>,
    delimiter: char,
    credits: &mut Credits,
    inks: &mut Inks,
    background: &mut Option<[u8; 3]>,
) -> Result<bool, InputError> {
    let mut filled = cells(line, delimiter).filter(|cell| !cell.is_empty());
    let (Some(first), second) = (filled.next(), filled.next()) else { return Ok(true) };
    let name = first.as_str().trim_end_matches(':').to_ascii_lowercase();
    match (credits.named(&name), second) {
        _ if is_comment(line) => {}
        (Some(credit), Some(text)) => *credit = Some(words(text)),
        (_, Some(code)) if name == "background" => *background = rgb(code.as_str()),
        (_, Some(_)) if name == "colour" || name == "color" => {
            inks.declare(line.unpadded().after(first.as_str().len()))?;
        }
        // Counts stand apart from a title in the corner, and the numbers of a sentence do not.
        _ if is_count(first) => return Ok(false),
        _ if cells(line, delimiter)
            .find(|&it| is_count(it))
            .is_some_and(|it| follows_mark(line, it)) =>
        {
            return Ok(false);
        }
        (_, None) => drop(credits.title.get_or_insert_with(|| words(first))),
        _ => drop(credits.title.get_or_insert_with(|| words(line.unpadded()))),
    }
    Ok(true)
}

/// Whether no space comes before `cell`, as one does after the comma of a sentence.
fn follows_mark(line: Span<'_>, cell: Span<'_>) -> bool {
    line.as_str().chars().nth(cell.column().saturating_sub(2)) != Some(' ')
}

/// A cell's text, without the apostrophe that keeps it from being a formula.
fn words(cell: Span<'_>) -> String {
    without_mark(clipped(cell.as_str())).replace("\"\"", "\"")
}

/// How many of `counts`, which are in reading order, belong to the columns.
fn split(counts: &[Cell<'_>]) -> Result<usize, InputError> {
    let mut rightmost = vec![0; counts.len() + 1];
    for (index, cell) in counts.iter().enumerate().rev() {
        rightmost[index] = rightmost[index + 1].max(cell.column);
    }
    let mut leftmost = usize::MAX;
    let found = (1..counts.len()).find(|&index| {
        leftmost = leftmost.min(counts[index - 1].column);
        counts[index - 1].row < counts[index].row && rightmost[index] < leftmost
    });
    found.ok_or_else(|| {
        InputError::new(
            "found no blank corner; expected column clues above the grid and row clues to its \
             left, one count in each cell, and no number within the grid",
        )
    })
}
