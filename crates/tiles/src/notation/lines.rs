//! Boards in plain text: grids, and whole boards on single lines.

use std::iter;

use unriddle_text::{Block, Entry, InputError, Span};

use super::batch::{Vote, is_batch};
use super::row::Row;
use super::{ALPHABET, Boards, Size, flat, grid};
use crate::Board;

/// The boards of one block. Where the block has a title, each further line of prose with rows below
/// it is a title too. Any other prose is a mistake, and is reported as one.
pub(super) fn entries<'a>(
    block: &Block<'a>,
    size: Option<Size>,
) -> impl Iterator<Item = Entry<Board>> + Send + use<'a> {
    let mut rest = block.rows();
    let mut next_title = block.title();
    let sections = iter::from_fn(move || {
        let (title, lines) = (next_title.take(), rest.clone());
        let first = rest.next()?;
        let mut count = 1;
        while let Some(line) = rest.next() {
            if title.is_some() && line.reads_as_title(ALPHABET) && rest.clone().next().is_some() {
                next_title = Some(line.unpadded().as_str().to_owned());
                break;
            }
            count += 1;
        }
        let boards = section(first, lines.take(count), size);
        Some(boards.map(move |board| Entry::new(title.clone(), board)))
    });
    sections.flatten()
}

/// One grid, or else a board for each of `lines`, which start with `first`.
fn section<'a>(
    first: Span<'a>,
    lines: impl Iterator<Item = Span<'a>> + Clone + Send + 'a,
    size: Option<Size>,
) -> Boards<'a> {
    let Some(second) = lines.clone().nth(1) else { return Box::new(iter::once(line(first, size))) };
    let grid = grid::board(first, lines.clone().map(grid_row), size);
    if grid.is_ok() {
        return Box::new(iter::once(grid));
    }
    let header = grid_row(first).ok().and_then(|row| grid::header(&row));
    let header =
        header.filter(|&it| size.is_none_or(|size| size == it) && line(second, header).is_ok());
    let (lines, size) = (lines.skip(usize::from(header.is_some())), header.or(size));
    let votes = lines.clone().map(|it| Vote::new(line(it, size).ok(), it.words()));
    if has_slash(first) && has_slash(second) || is_batch(votes) {
        Box::new(lines.map(move |it| line(it, size)))
    } else {
        Box::new(iter::once(grid))
    }
}

/// The board that `line` holds alone.
fn line(line: Span<'_>, size: Option<Size>) -> Result<Board, InputError> {
    if has_slash(line) {
        let rows = line.split(|character| character == '/').filter(|row| !row.is_blank());
        grid::board(line, rows.map(grid_row), size)
    } else {
        flat::board(&Row::flat(line, line.cells())?, size)
    }
}

fn grid_row(text: Span<'_>) -> Result<Row<'_>, InputError> {
    Row::of_grid(text, text.cells())
}

pub(super) fn has_slash(line: Span<'_>) -> bool {
    line.as_str().contains('/')
}
