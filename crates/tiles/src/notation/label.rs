//! What stands before a board on its line: a label such as `Goal:`, or its number in a test set.

use unriddle_text::Span;

use super::row::{self, is_cell};
use super::{ALPHABET, Size};

/// No longer line has a number, or another label than a goal's.
const LONGEST_LINE: usize = 1000;
/// Korf's table follows a board with its estimate, its length and its nodes.
const MOST_FIGURES_AFTER: usize = 3;
/// Fewer numbers after a word are part of a title, as in `Week 3, 12 5 2024`.
const FEWEST_CELLS: usize = 4;

/// The label that opens `line`, and the cells after it: `Start: 1 2 3`, `easy,1,2,3,0`.
pub(super) fn before_cells(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    if line.as_str().len() > LONGEST_LINE {
        let colon = line.as_str()[..line.as_str().floor_char_boundary(LONGEST_LINE)].find(':')?;
        return Some((line.slice(0..colon + 1), line.after(colon + 1)))
            .filter(|it| it.0.names_a_goal());
    }
    let is_cells = |word: &Span<'_>| row::could_be_row(*word);
    let last_of_label = line.words().filter(|word| !is_cells(word)).last()?;
    let colon = last_of_label.as_str().rfind([':', '=']);
    let end = last_of_label.offset_in(line.as_str())
        + colon.map_or(last_of_label.as_str().len(), |at| at + 1);
    let (label, cells) = (line.slice(0..end).unpadded(), line.after(end));
    let cells = cells.after(usize::from(cells.as_str().starts_with([',', ';', '\t'])));
    let parts = || cells.words().flat_map(|word| word.split_at_each('/'));
    let is_board = parts().count() >= FEWEST_CELLS && parts().any(|it| it.as_str() == "1")
        || row::run_together(parts()).is_some_and(|rows| row::tiles(&rows.concat()).is_ok());
    if line.states_a_goal() {
        return line.labelled().0.map(|label| (label, line.labelled().1));
    }
    let is_title = label.names_a_start() && colon.is_some()
        || is_board && label.reads_as_title(ALPHABET) && !label.names_a_row();
    let is_label = label.names_a_goal() || is_title && !has_comment(label);
    (is_label && !cells.is_blank() && cells.words().all(|it| is_cells(&it)))
        .then_some((label, cells))
}

/// Whether a comment starts within `label`. The `#` of `Puzzle #1` starts none.
fn has_comment(label: Span<'_>) -> bool {
    label.as_str().split_once('#').is_some_and(|(name, number)| {
        !name.trim_end().ends_with(char::is_alphabetic)
            || !number.trim_start().starts_with(|it: char| it.is_ascii_digit())
    })
}

/// `line`, in two parts if a goal follows other cells on it: `Start: 1 2 3 0  Goal: 0 1 2 3`.
pub(super) fn split_at_goal(line: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    let may_have_goal = line.as_str().len() <= LONGEST_LINE && line.as_str().contains(':');
    let mut words =
        line.words().take_while(|_| may_have_goal).skip_while(|&it| !row::could_be_row(it));
    let goal = words.find(|it| it.names_a_goal()).map(|it| it.offset_in(line.as_str()));
    let goal = goal.filter(|&at| line.slice(0..at).words().next().is_some_and(Span::names_a_start));
    std::iter::once(goal.map_or(line, |at| line.slice(0..at))).chain(goal.map(|at| line.after(at)))
}

/// The number that opens `line`, and the board after it, as Korf lists his: `7 2 11 15 5 ...`.
pub(super) fn number(line: Span<'_>, size: Option<Size>) -> Option<(Span<'_>, Span<'_>)> {
    let is_short = line.as_str().len() <= LONGEST_LINE;
    let words: Vec<_> = is_short.then(|| line.words().collect())?;
    let (&number, rest) = words.split_first()?;
    let count = match size {
        _ if row::run_together(rest.iter().copied().take(1)).is_some_and(|it| it[0].len() > 8) => 1,
        Some((rows, columns)) => rows.saturating_mul(columns),
        None => rest.len().isqrt().max(3).pow(2),
    };
    let (cells, figures) = rest.split_at_checked(count)?;
    let digits = number.as_str().trim_end_matches([':', '.', ')']);
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let fits = is_number(number.part(digits).without_decimals().as_str())
        && figures.len() <= MOST_FIGURES_AFTER
        && figures.iter().all(|&figure| is_cell(figure));
    let (first, last) = (cells.first().filter(|_| fits)?, cells.last()?);
    let end = last.offset_in(line.as_str()) + last.as_str().len();
    Some((number.part(digits), line.slice(first.offset_in(line.as_str())..end)))
}

/// Whether `line` is a number and a board, and neither one larger board nor a board and a number.
pub(super) fn is_numbered(line: Span<'_>, size: Option<Size>) -> bool {
    let is_full_set = |text: Span<'_>, count: usize| {
        let words = text.words().take(count);
        let cells =
            row::run_together(words.clone()).map_or_else(|| words.collect(), |it| it.concat());
        row::tiles(&cells).is_ok()
    };
    number(line, size).is_some_and(|(_, cells)| {
        let (all, count) = (line.words().count(), cells.words().count());
        let has_a_shape = size.is_none() && (2..all).any(|rows| all.is_multiple_of(rows));
        let has_another_reading =
            has_a_shape && is_full_set(line, all) || count > 1 && is_full_set(line, count);
        is_full_set(cells, count) && !has_another_reading
    })
}
