//! Boards written as lists: of symbols, of rows, or of a triangle's `(row column symbol)` triples.

use std::collections::BTreeMap;

use unriddle_text::{Entry, Form, InputError, Node, Span, forms, quoted};

use super::raw_board::{MAX_LINE_CELLS, PositionUnit, RawBoard};
use super::symbols::{Key, Symbol};
use super::{ALPHABET, Found, STATED_GOAL, rows};
use crate::preset::MAX_TRIANGLE_ROWS;
use crate::shape::{Lattice, MAX_HOLES};
use crate::{Board, Hole};

const SYMBOL: &str = "`O`, `_` or `X`";
const TRIPLE: &str = "a triple such as `(2 0 *)` or `(2 0 o)`";

/// The board of each outermost list.
pub fn read<'a>(text: &'a str, key: Key<'a>) -> impl Iterator<Item = Entry<Found<'a>>> {
    forms(text, ALPHABET, MAX_LINE_CELLS).map(move |form| match form {
        Ok(Form { title, node }) => Entry::new(title, board(&node, key)),
        Err(error) => Entry::new(None, Err(error)),
    })
}

/// The board of a list, of a string with `/` between its rows, or of an object's `board`.
pub fn board<'a>(node: &Node<'a>, key: Key<'a>) -> Result<Found<'a>, InputError> {
    let Node::List(start, items) = node else { return rows::inline(node.span(), key) };
    if let Some((goal, _)) = node.members().find(|it| it.0.names_a_goal()) {
        return Err(goal.error(STATED_GOAL));
    }
    match items.first() {
        _ if node.is_object() => {
            let missing = || start.error("found no `board` in this object");
            board(node.member(&["board", "grid", "start"]).ok_or_else(missing)?, key)
        }
        None => Err(start.error(format!("found an empty list; expected {SYMBOL}"))),
        Some(Node::Atom(_)) => flat_list(*start, items, key),
        Some(first) if is_triple(first) => triangle(*start, items.iter()),
        Some(Node::List(_, row)) if row.first().is_some_and(is_triple) => {
            let rows: Result<Vec<_>, _> = items.iter().map(|row| row.items(TRIPLE)).collect();
            triangle(*start, rows?.into_iter().flatten())
        }
        Some(_) => list_of_rows(*start, items, key),
    }
}

fn atoms<'a>(items: &[Node<'a>]) -> Result<Vec<Span<'a>>, InputError> {
    items.iter().map(|item| item.atom(SYMBOL)).collect()
}

/// The symbols of a row in brackets. An empty string is one, which only `--symbols` gives a meaning.
fn symbols<'a>(atoms: Vec<Span<'a>>, key: Key<'a>) -> impl Iterator<Item = Span<'a>> {
    atoms.into_iter().flat_map(move |atom| {
        let words = atom.words().flat_map(move |word| key.split(word, true));
        words.chain(atom.is_empty().then_some(atom))
    })
}

/// A line of symbols, or rows as words: `["OOO", "O_O"]`.
fn flat_list<'a>(
    start: Span<'a>,
    items: &[Node<'a>],
    key: Key<'a>,
) -> Result<Found<'a>, InputError> {
    let atoms = atoms(items)?;
    if atoms.iter().any(|&atom| atom.as_str().chars().nth(1).is_some() && !key.is_symbol(atom)) {
        let is_level = |pair: &[Span<'_>]| pair[0].as_str().len() == pair[1].as_str().len();
        let is_spaced = atoms.iter().any(|atom| atom.as_str().starts_with(' '));
        let found = rows::board(start, atoms.iter().copied(), key)?;
        let is_placed = is_spaced || found.board.is_triangle() || atoms.windows(2).all(is_level);
        return if is_placed { Ok(found) } else { Err(uneven_rows(start)) };
    }
    let is_wrapped = atoms.iter().any(|atom| atom.line() != atoms[0].line());
    if is_wrapped && atoms.iter().any(|&atom| key.read(atom) == Ok(Symbol::NoHole)) {
        return Err(start.error(
            "found a flat list that is laid out in rows, which could be a line or a grid; \
             expected a list for each row",
        ));
    }
    let mut raw_board = RawBoard::new(key);
    raw_board.add_row(start, atoms.into_iter().zip(0..))?;
    raw_board.into_board(start, PositionUnit::Characters)
}

fn list_of_rows<'a>(
    start: Span<'a>,
    rows: &[Node<'a>],
    key: Key<'a>,
) -> Result<Found<'a>, InputError> {
    let mut raw_board = RawBoard::new(key);
    for row in rows {
        raw_board
            .add_row(row.span(), symbols(atoms(row.items("a row in brackets")?)?, key).zip(0..))?;
    }
    if raw_board.is_ragged() {
        raw_board = indented_rows(rows, key).ok_or_else(|| uneven_rows(start))?;
    }
    raw_board.into_board(start, PositionUnit::Characters)
}

/// Rows placed by their indentation. That takes a line for each, and a row that spans the others:
/// without one, the first row has probably been pushed aside by the text before it.
fn indented_rows<'a>(rows: &[Node<'a>], key: Key<'a>) -> Option<RawBoard<'a>> {
    let mut raw_board = RawBoard::new(key);
    let mut previous_line = 0;
    for row in rows {
        let (bracket, atoms) = (row.span(), atoms(row.as_list()?).ok()?);
        if bracket.line() == previous_line || atoms.iter().any(|it| it.line() != bracket.line()) {
            return None;
        }
        previous_line = bracket.line();
        let (column, address) = (bracket.column(), bracket.as_str().as_ptr().addr());
        let placed = |it: Span<'a>| (it, column + (it.as_str().as_ptr().addr() - address));
        raw_board.add_row(bracket, symbols(atoms, key).map(placed)).ok()?;
    }
    raw_board.has_spanning_row().then_some(raw_board)
}

fn uneven_rows(start: Span<'_>) -> InputError {
    start.error(
        "found rows of different lengths that no indentation places; expected rows of one length, \
         with `X` where there is no hole, or rows of 1, 2, 3... cells",
    )
}

fn is_triple(node: &Node<'_>) -> bool {
    let Node::List(_, items) = node else { return false };
    let [Node::Atom(row), Node::Atom(column), Node::Atom(symbol)] = items[..] else { return false };
    let is_number = |atom: Span<'_>| atom.as_str().starts_with(|it: char| it.is_ascii_digit());
    is_number(row) && is_number(column) && matches!(symbol.as_str(), "*" | "o" | "O")
}

/// A triple's place, as it is numbered there, and whether it has a peg.
fn triple(node: &Node<'_>) -> Result<(Hole, bool), InputError> {
    let [row, column, symbol] = node.items(TRIPLE)? else {
        return Err(node
            .span()
            .error(format!("found a list of another length; expected {TRIPLE}")));
    };
    let number = |node: &Node<'_>, what| node.atom(what)?.number::<u32>(what);
    let (row, column) = (number(row, "a row's number")?, number(column, "a column's number")?);
    let has_peg = match symbol.atom("`*` or `o`")?.as_str() {
        "*" => true,
        "o" | "O" => false,
        other => {
            let message = format!("found {}; expected `*` (peg) or `o` (hole)", quoted(other));
            return Err(symbol.span().error(message));
        }
    };
    if column > row {
        let message = format!("found column {column} in row {row}; expected at most {row}");
        return Err(node.span().error(message));
    }
    Ok((Hole::new(row, column), has_peg))
}

/// A whole triangle, in any order. It is numbered from 0, or from 1 if no column is 0.
fn triangle<'a: 'b, 'b>(
    start: Span<'a>,
    triples: impl Iterator<Item = &'b Node<'a>>,
) -> Result<Found<'a>, InputError> {
    let mut given = BTreeMap::new();
    for node in triples {
        let (place, has_peg) = triple(node)?;
        if given.insert(place, has_peg).is_some() {
            let (row, column) = (place.row(), place.column());
            let message = format!("found ({row} {column}) again; expected each hole once");
            return Err(node.span().error(message));
        }
    }
    let base = u32::from(given.keys().all(|place| place.column() > 0));
    let last_row = given.keys().next_back().map_or(0, |place| place.row() - base);
    if last_row >= MAX_TRIANGLE_ROWS {
        return Err(start.error(format!(
            "found a triangle past the limit of {MAX_HOLES} holes; \
             expected at most {MAX_TRIANGLE_ROWS} rows"
        )));
    }
    let cell = |hole: Hole| {
        let (row, column) = (hole.row() + base, hole.column() + base);
        given.get(&Hole::new(row, column)).map(|&has_peg| (hole, has_peg)).ok_or_else(|| {
            start.error(format!("found no triple for ({row} {column}); expected one for each hole"))
        })
    };
    let holes = (0..=last_row).flat_map(|row| (0..=row).map(move |column| Hole::new(row, column)));
    let cells: Vec<_> = holes.map(cell).collect::<Result<_, _>>()?;
    Ok(Found::plain(Board::new(Lattice::Triangular, &cells), start))
}
