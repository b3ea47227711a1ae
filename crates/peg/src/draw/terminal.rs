//! A board in plain Unicode.

use unriddle_text::counted;

use crate::hole::column_name;
use crate::{Board, Hole};

/// The columns in one stretch of a long line: once through the alphabet.
const STRETCH: u32 = 26;
/// The stretches shown at each end of a line that is too long to show whole.
const STRETCHES_AT_EACH_END: u32 = 4;

/// The board under its column letters and beside its row numbers: `●` is a peg and `·` an empty
/// hole.
///
/// A triangle's letters stand at the head of its columns, which slope down to the left. A long
/// line is broken into stretches, and a very long one loses its middle.
pub fn text(board: &Board) -> String {
    let lines = if board.is_triangle() {
        triangle(board)
    } else if board.shape().is_line() && board.shape().columns() > STRETCH {
        long_line(board)
    } else {
        grid(board)
    };
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The board alone, as tightly as it can be read.
pub(crate) fn bare(board: &Board) -> String {
    let (rows, columns) = (board.shape().rows(), board.shape().columns());
    let line = |row: u32| {
        let indent = if board.is_triangle() { (rows - 1 - row) as usize } else { 0 };
        format!("{:indent$}{}", "", &cells(board, row, 0..columns, 2)[1..]).trim_end().to_owned()
    };
    (0..rows).map(line).collect::<Vec<_>>().join("\n")
}

/// The board with the text that `cell` gives for the hole at each index. A long line is broken into
/// stretches, and a very long one is cut short.
pub(super) fn labelled(board: &Board, cell: impl Fn(usize) -> String) -> String {
    const LINE_STRETCH: usize = 20;
    const MOST_HOLES: usize = 7 * LINE_STRETCH;
    let (shape, shown) = (board.shape(), board.holes().len().min(MOST_HOLES));
    let width = (0..shown).map(|hole| cell(hole).chars().count()).max().unwrap_or(0);
    let width = if board.is_triangle() { (width + 1).next_multiple_of(2) } else { width };
    let mut lines = Vec::new();
    if shape.is_line() {
        for first in (0..shown).step_by(LINE_STRETCH) {
            let gap = |it: usize| {
                if it > 0 && board.holes()[it - 1].column() + 1 < board.holes()[it].column() {
                    " X"
                } else {
                    ""
                }
            };
            let cells = (first..shown.min(first + LINE_STRETCH))
                .map(|it| format!("{}{:>width$}", gap(it), cell(it)));
            lines.push(format!(
                "{:>4} {}",
                board.holes()[first].to_string(),
                cells.collect::<String>()
            ));
        }
        lines.extend((shown < board.holes().len()).then(|| "     …".to_owned()));
    } else {
        for row in 0..shape.rows() {
            let indent =
                if board.is_triangle() { (shape.rows() - 1 - row) as usize * width / 2 } else { 0 };
            let text =
                |column| shape.index_of(Hole::new(row, column)).map(&cell).unwrap_or_default();
            let cells: String =
                (0..shape.columns()).map(|it| format!("{:>width$}", text(it))).collect();
            lines.push(format!("{:>2} {:indent$}{cells}", row + 1, ""));
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The cells of `row` in `columns`, each at the right of `width` characters.
fn cells(board: &Board, row: u32, columns: impl Iterator<Item = u32>, width: usize) -> String {
    let symbol = |column| match board.cell(Hole::new(row, column)) {
        Some(true) => '●',
        Some(false) => '·',
        None => ' ',
    };
    columns.map(|column| format!("{:>width$}", symbol(column))).collect()
}

fn grid(board: &Board) -> Vec<String> {
    let (rows, columns) = (board.shape().rows(), board.shape().columns());
    let (margin, width) = (rows.to_string().len(), column_name(columns - 1).len() + 1);
    let letters: String = (0..columns).map(|it| format!("{:>width$}", column_name(it))).collect();
    let line = |row| format!("{:>margin$} {}", row + 1, cells(board, row, 0..columns, width));
    std::iter::once(format!("{:margin$} {letters}", "")).chain((0..rows).map(line)).collect()
}

fn triangle(board: &Board) -> Vec<String> {
    let rows = board.shape().rows();
    let margin = rows.to_string().len();
    // A column's letter stands where the row above its first hole would go on.
    let line = |length: u32| {
        let number = if length == 0 { String::new() } else { length.to_string() };
        let indent = (rows - length) as usize;
        let holes = cells(board, length.saturating_sub(1), 0..length, 2);
        let letter = if length < rows { column_name(length) } else { String::new() };
        format!("{number:>margin$} {:indent$}{holes} {letter}", "")
    };
    (0..=rows).map(line).collect()
}

/// Stretches under the alphabet, each beside the letters that come first in its columns' names.
fn long_line(board: &Board) -> Vec<String> {
    let stretches = board.shape().columns().div_ceil(STRETCH);
    let prefix = |stretch: u32| stretch.checked_sub(1).map(column_name).unwrap_or_default();
    let margin = prefix(stretches - 1).len() + 1;
    let line = |stretch: u32| {
        let holes = cells(board, 0, stretch * STRETCH..(stretch + 1) * STRETCH, 2);
        format!("{:>margin$} {holes}", format!("{}_", prefix(stretch)))
    };
    let letters: String = (0..STRETCH).map(|column| format!(" {}", column_name(column))).collect();
    let mut lines = vec![format!("{:margin$} {letters}", "")];
    if stretches <= 2 * STRETCHES_AT_EACH_END + 1 {
        lines.extend((0..stretches).map(line));
        return lines;
    }
    let tail = stretches - STRETCHES_AT_EACH_END;
    let hidden_columns = STRETCHES_AT_EACH_END * STRETCH..tail * STRETCH;
    let is_hidden = |hole: &Hole| hidden_columns.contains(&hole.column());
    let holes = counted(board.holes().iter().copied().filter(is_hidden).count(), "more hole");
    let pegs = counted(board.pegs().filter(is_hidden).count(), "peg");
    lines.extend((0..STRETCHES_AT_EACH_END).map(line));
    lines.push(format!("{:margin$}  … {holes}, with {pegs} …", ""));
    lines.extend((tail..stretches).map(line));
    lines
}
