//! Boards as lists: a flat list, a list of rows, or a list of either.

use std::iter;

use unriddle_text::{InputError, Node, Span};

use super::batch::{Vote, is_batch};
use super::row::Row;
use super::{Boards, Size, flat, grid};
use crate::Board;

/// The boards in one outermost list.
pub(super) fn boards(list: Node<'_>, size: Option<Size>) -> Boards<'_> {
    let whole = board(&list, size);
    let vote = |item: &Node<'_>| {
        let words = item.items("a list").unwrap_or_default().iter().map(Node::span);
        Vote::new(board(item, size).ok(), words)
    };
    match list {
        Node::List(_, items)
            if whole.is_err()
                && (items.iter().any(is_nested) || is_batch(items.iter().map(vote))) =>
        {
            Box::new(items.into_iter().map(move |item| board(&item, size)))
        }
        _ => Box::new(iter::once(whole)),
    }
}

fn board(list: &Node<'_>, size: Option<Size>) -> Result<Board, InputError> {
    if !is_nested(list) {
        return flat::board(&flat_row(list)?, size);
    }
    let rows = list.items("a board")?.iter();
    let rows =
        rows.map(|row| Row::of_grid(row.span(), atoms(row, "a row in brackets")?.into_iter()));
    grid::board(list.span(), rows, size)
}

/// Whether `node` is a list that starts with a list.
pub(super) fn is_nested(node: &Node<'_>) -> bool {
    matches!(node, Node::List(_, items) if matches!(items.first(), Some(Node::List(..))))
}

pub(super) fn flat_row<'a>(list: &Node<'a>) -> Result<Row<'a>, InputError> {
    Row::flat(list.span(), atoms(list, "a board in brackets")?.into_iter())
}

fn atoms<'a>(list: &Node<'a>, what: &str) -> Result<Vec<Span<'a>>, InputError> {
    list.items(what)?.iter().map(|item| item.atom("a tile's number")).collect()
}
