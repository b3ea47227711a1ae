//! Reads boards as people write them. [`lines`] and [`lists`] find the rows of cells, [`grid`] and
//! [`flat`] make a board of them, and [`batch`] decides whether they are one board or many.

mod batch;
mod flat;
mod grid;
mod lines;
mod lists;
mod row;

use std::iter;
use std::str::FromStr;

use unriddle_text::{Entries, Entry, InputError, blocks, forms, starts_with_list, until_excess};

use self::row::Row;
use crate::Board;
use crate::board::MAX_CELLS;

/// The one letter that boards are written with.
const ALPHABET: &str = "x";
const EXPECTED: &str = "a board such as `1 2 3 / 4 5 6 / 7 8 0`";
/// An outermost list is held in memory whole. This leaves room for a batch inside one.
const MOST_LIST_ITEMS: usize = 4 * MAX_CELLS;

/// Rows, then columns.
type Size = (usize, usize);
type Boards<'a> = Box<dyn Iterator<Item = Result<Board, InputError>> + Send + 'a>;

/// The boards in `text`: grids, lines with `/` between rows, flat lists and nested lists.
///
/// `size` is rows, then columns. It gives flat lists their shape, which is otherwise square, and
/// every other board must agree with it.
pub fn read(text: &str, size: Option<(usize, usize)>) -> Entries<'_, Board> {
    if !starts_with_list(text, ALPHABET) {
        return Entries::new(until_excess(text, lines::read(text, size)), EXPECTED);
    }
    let entries = forms(text, ALPHABET, MOST_LIST_ITEMS).flat_map(move |form| {
        let (title, boards): (_, Boards<'_>) = match form {
            Ok(form) => (form.title, lists::boards(form.node, size)),
            Err(error) => (None, Box::new(iter::once(Err(error)))),
        };
        boards.map(move |board| Entry::new(title.clone(), board))
    });
    Entries::new(until_excess(text, entries), EXPECTED)
}

/// The tiles of `text` if it is one flat list, of any length; `None` if it is anything else.
pub(crate) fn flat_list(text: &str) -> Option<Result<Vec<u16>, InputError>> {
    let row = if starts_with_list(text, ALPHABET) {
        let list = only(forms(text, ALPHABET, MOST_LIST_ITEMS))?.ok()?.node;
        (!lists::is_nested(&list)).then(|| lists::flat_row(&list))?
    } else {
        let line = only(only(blocks(text, ALPHABET))?.rows())?;
        (!lines::has_slash(line)).then(|| Row::flat(line, line.cells()))?
    };
    Some(row.and_then(|row| row::tiles(&flat::cells(&row, |_| true)?)))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Reads a text that holds exactly one board, in any form that [`read`] takes.
impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text, None).single()
    }
}
