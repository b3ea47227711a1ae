//! Boards in plain text: grids, and whole boards on single lines.

use std::iter;

use unriddle_text::{Block, Entry, InputError, Span, blocks};

use super::batch::{Vote, is_batch};
use super::row::Row;
use super::{ALPHABET, Boards, Size, flat, grid};
use crate::Board;

/// The boards of every block. A header that stands apart belongs to the block below, if it fits.
pub(super) fn read(text: &str, size: Option<Size>) -> impl Iterator<Item = Entry<Board>> + Send {
    let mut blocks = blocks(text, ALPHABET).peekable();
    let read = iter::from_fn(move || {
        let block = blocks.next()?;
        let stated = lone_header(&block, size);
        let fits = |body: &Block<'_>| {
            body.title().is_none()
                && entries(body, None, stated).next().is_some_and(|it| it.puzzle.is_ok())
        };
        // Finding the next block takes a pass over this one, which only a header is worth.
        Some(match stated.and_then(|_| blocks.next_if(fits)) {
            Some(body) => entries(&body, block.title(), stated),
            None => entries(&block, block.title(), size),
        })
    });
    read.flatten()
}

/// The size that `block` states, if it is one line and no board.
fn lone_header(block: &Block<'_>, size: Option<Size>) -> Option<Size> {
    let short = Some(block.first()).filter(|line| line.words().nth(2).is_none())?;
    let stated = grid::header(&grid_row(short).ok()?)?;
    let is_alone = block.rows().nth(1).is_none() && line(block.first(), size).is_err();
    (is_alone && size.is_none_or(|size| size == stated)).then_some(stated)
}

/// The boards of one block. Where the block has a title, each further line of prose with rows below
/// it is a title too. Any other prose is a mistake, and is reported as one.
fn entries<'a>(
    block: &Block<'a>,
    title: Option<String>,
    size: Option<Size>,
) -> impl Iterator<Item = Entry<Board>> + Send + use<'a> {
    let mut next = Some((title, block.rows()));
    let sections = iter::from_fn(move || {
        let (title, lines) = next.take()?;
        let mut rest = lines.clone();
        let first = rest.next()?;
        let mut count = usize::MAX;
        if title.is_some()
            && let Some((index, prose)) =
                rest.by_ref().enumerate().find(|(_, line)| line.reads_as_title(ALPHABET))
            && rest.clone().next().is_some()
        {
            count = index + 1;
            next = Some((Some(prose.unpadded().as_str().to_owned()), rest));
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
    let header = batch_header(first, second).filter(|&it| size.is_none_or(|size| size == it));
    let (lines, size) = (lines.skip(usize::from(header.is_some())), header.or(size));
    let votes = lines.clone().map(|it| Vote::new(line(it, size).ok(), it.words()));
    if has_rows(first) && has_rows(second) || is_batch(votes) {
        Box::new(lines.map(move |it| line(it, size)))
    } else {
        Box::new(iter::once(grid))
    }
}

/// The size that `first` states, if `second` is a board of that size. Two lines of two numbers are
/// more likely the rows of a grid.
fn batch_header(first: Span<'_>, second: Span<'_>) -> Option<Size> {
    let size = grid::header(&grid_row(first).ok()?)?;
    line(second, Some(size)).is_ok_and(|board| board.tiles().len() > 2).then_some(size)
}

/// The board that `line` holds alone.
fn line(line: Span<'_>, size: Option<Size>) -> Result<Board, InputError> {
    if has_slash(line) {
        grid::board(line, slashed_rows(line).map(grid_row), size)
    } else {
        flat::board(&Row::flat(line, line.cells())?, size)
    }
}

fn slashed_rows(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.split_at_each('/').filter(|row| !row.is_blank())
}

fn has_rows(line: Span<'_>) -> bool {
    slashed_rows(line).nth(1).is_some()
}

/// A row of a grid, which may end in a slash although it has a line to itself.
fn grid_row(text: Span<'_>) -> Result<Row<'_>, InputError> {
    let text = if has_rows(text) { text } else { slashed_rows(text).next().unwrap_or(text) };
    Row::of_grid(text, text.cells())
}

pub(super) fn has_slash(line: Span<'_>) -> bool {
    line.as_str().contains('/')
}
