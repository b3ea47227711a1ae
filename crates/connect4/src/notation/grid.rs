//! A drawn board, top row first, with or without a frame and a line of column numbers.

use unriddle_text::{Block, InputError, Span, counted, quoted};

use super::{Format, Record};
use crate::{Board, Player, Size};

/// The pairs of symbols in use: the first player's, then the second's.
const SIDES: [[char; 2]; 4] = [['X', 'O'], ['W', 'B'], ['R', 'Y'], ['1', '2']];
const EMPTY: [char; 5] = ['.', '_', '-', '·', '0'];
const BARS: [char; 2] = ['|', '│'];
/// No board has so many rows or columns, so reading stops here whatever the input holds.
const PLENTY: usize = 300;

/// The rows of a block, with those typed on one line split at `/`, and without the decoration.
fn rows<'a>(block: &Block<'a>, size: Size) -> impl Iterator<Item = Span<'a>> {
    let rows = block.rows().flat_map(|line| line.split(|it| it == '/')).take(PLENTY);
    // Under the foot of a frame there is only the line of column numbers.
    let rows = rows.take_while(|row| !row.trim().as_str().starts_with('└'));
    rows.filter(move |&row| !row.is_empty() && !is_decoration(row, size))
}

fn is_decoration(row: Span<'_>, size: Size) -> bool {
    let text = row.trim().as_str();
    let is_rule = text.chars().all(|it| "+-=|└┘┌┐─┴┬├┤┼ ".contains(it))
        && (text.contains(['+', '=', '─'])
            || text.contains("--") && text.matches('-').count() != size.columns());
    let numbers = || text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let is_legend = size.columns() > 2
        && numbers().map(|it| it.parse().ok()).eq((1..=size.columns()).map(Some));
    is_rule || is_legend
}

/// The cells of a row. Between bars, commas or tabs a cell may be left empty.
fn cells(row: Span<'_>, size: Size) -> Vec<Span<'_>> {
    let bars = row.trim().as_str().matches(BARS).take(PLENTY).count();
    let mut cells: Vec<Span<'_>> = if bars > 2 {
        let between = row.trim().trim_matches(|it| BARS.contains(&it));
        between.split(|it| BARS.contains(&it)).map(Span::trim).take(PLENTY).collect()
    } else {
        let unframed =
            if bars > 0 { row.trim().trim_matches(|it| BARS.contains(&it)) } else { row };
        let symbols = unframed.cells().flat_map(|cell| {
            cell.characters().map(|(_, symbol)| symbol).chain(cell.is_empty().then_some(cell))
        });
        symbols.take(PLENTY).collect()
    };
    // What lies outside a full row of symbols is a spreadsheet's padding.
    if cells.iter().filter(|cell| !cell.is_empty()).count() == size.columns() {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}

fn symbol(cell: Span<'_>) -> Option<char> {
    let mut characters = cell.as_str().chars();
    let first = characters.next().unwrap_or(EMPTY[0]);
    characters.next().is_none().then_some(first.to_ascii_uppercase())
}

/// Whether a block is a drawing, and so no list of moves.
pub(super) fn is_drawn(block: &Block<'_>, size: Size) -> bool {
    let symbols =
        |row| cells(row, size).into_iter().filter(|cell| !cell.is_empty()).filter_map(symbol);
    let is_drawn_with = |it: char| {
        !it.is_ascii_digit() && (EMPTY.contains(&it) || SIDES.as_flattened().contains(&it))
    };
    let Some(top) = rows(block, size).next() else { return false };
    let drawn = symbols(top).filter(|&it| is_drawn_with(it)).count();
    let is_framed = top.trim().as_str().starts_with(BARS);
    let is_numbered = || {
        let is_row = |row| {
            symbols(row).count() == size.columns()
                && symbols(row).all(|it| ('0'..='2').contains(&it))
        };
        rows(block, size).all(is_row) && rows(block, size).any(|row| row.as_str().contains('0'))
    };
    is_framed || 2 * drawn > symbols(top).count() || is_numbered()
}

pub(super) fn read(block: &Block<'_>, size: Size) -> Result<Record, InputError> {
    let rows: Vec<(Span<'_>, Vec<Span<'_>>)> =
        rows(block, size).map(|row| (row.trim(), cells(row, size))).collect();
    if let Some((row, cells)) = rows.iter().find(|(_, cells)| cells.len() != size.columns()) {
        let (found, columns) = (counted(cells.len(), "cell"), size.columns());
        return Err(row.error(format!(
            "this row has {found}; expected {columns} (for another width, give --columns)"
        )));
    }
    // A spreadsheet's empty top rows look like blank lines, and are not seen.
    let may_lack_rows = rows.iter().any(|(_, cells)| cells.iter().any(|cell| cell.is_empty()));
    if rows.len() > size.rows() || rows.len() < size.rows() && !may_lack_rows {
        let (found, expected) = (counted(rows.len(), "row"), size.rows());
        return Err(block.first().error(format!(
            "found {found}; expected {expected} (for another height, give --rows)"
        )));
    }
    let symbols = || rows.iter().flat_map(|(_, cells)| cells).filter_map(|&cell| symbol(cell));
    let names = symbols()
        .find_map(|it| SIDES.into_iter().find(|pair| pair.contains(&it)))
        .unwrap_or(SIDES[0]);
    let mut stacks = vec![Vec::new(); size.columns()];
    for (height, (_, cells)) in rows.iter().rev().enumerate() {
        for ((column, stack), &cell) in (1..).zip(&mut stacks).zip(cells) {
            let Some(owner) = owner(cell, names)? else { continue };
            if stack.len() < height {
                return Err(cell.error(format!("this stone in column {column} floats above an empty cell; the top row comes first")));
            }
            stack.push(owner);
        }
    }
    let board =
        Board::from_stacks(size, &stacks, names).map_err(|error| block.first().locate(error))?;
    Ok(Record::of(board, Format::Grid))
}

fn owner(cell: Span<'_>, [first, second]: [char; 2]) -> Result<Option<Player>, InputError> {
    match symbol(cell) {
        Some(it) if it == first => Ok(Some(Player::First)),
        Some(it) if it == second => Ok(Some(Player::Second)),
        // Beside the letter O, a zero is more likely a slip than an empty cell.
        Some(it) if EMPTY.contains(&it) && (it, second) != ('0', 'O') => Ok(None),
        _ => Err(cell.error(format!(
            "found {}; expected {first}, {second}, or `.` for an empty cell",
            quoted(cell.as_str())
        ))),
    }
}
