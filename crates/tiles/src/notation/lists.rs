//! Boards as lists: a flat list, a list of rows, or a list of either. An object may add a goal.

use std::iter;

use unriddle_text::{InputError, Node, Span};

use super::batch::{Vote, is_batch};
use super::row::Row;
use super::{Boards, Size, flat, grid, lines};
use crate::{Board, Goal};

/// The board of an object, and its goal if it has one: `{"start": [...], "goal": [...]}`.
pub(super) fn object(
    node: &Node<'_>,
    size: Option<Size>,
) -> Result<(Board, Option<Goal>), InputError> {
    let named =
        |is_key: fn(Span<'_>) -> bool| node.members().find(|it| is_key(it.0)).map(|it| it.1);
    let start = named(|key| key.names_a_start())
        .or_else(|| node.member(&["board", "tiles", "puzzle", "state", "grid"]))
        .ok_or_else(|| node.span().error("found no `board` or `start` in this object"))?;
    let side = |keys: &[&str]| node.member(keys)?.span().number::<usize>("").ok();
    let size = size.or(side(&["rows", "height"]).zip(side(&["columns", "cols", "width"])));
    let read = |value: &Node<'_>, size| match value {
        Node::Atom(text) => lines::line(*text, size),
        list => board(list, size),
    };
    let start = read(start, size)?;
    let goal = named(|key| key.names_a_goal()).or_else(|| node.member(&["final", "end"]));
    let goal = goal.map(|goal| match Goal::named(goal.span().as_str()) {
        Some(named) => Ok(named),
        None => read(goal, Some((start.rows(), start.columns()))).map(Goal::Board),
    });
    Ok((start, goal.transpose()?))
}

/// The boards in one outermost list.
pub(super) fn boards(list: Node<'_>, size: Option<Size>) -> Boards<'_> {
    let whole = board(&list, size);
    let vote = |item: &Node<'_>| {
        let words = item.as_list().unwrap_or_default().iter().map(Node::span);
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
