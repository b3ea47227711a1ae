//! Reads boards as people write them. [`lines`] and [`lists`] find the rows of cells, [`grid`] and
//! [`flat`] make a board of them, and [`batch`] decides whether they are one board or many.

mod batch;
mod flat;
mod grid;
mod label;
mod lines;
mod lists;
mod partial;
mod row;

use std::iter;
use std::str::FromStr;

use unriddle_text::{
    Entries, Entry, Form, InputError, Node, Span, blocks, forms, head, starts_with_list,
    until_excess, with_goals,
};

pub(crate) use self::partial::partial_goal;
use self::row::Row;
use crate::board::MAX_CELLS;
use crate::{Board, Goal, Puzzle};

/// The one letter that boards are written with.
const ALPHABET: &str = "x";
const EXPECTED: &str = "a board such as `1 2 3 / 4 5 6 / 7 8 0`";
/// An outermost list is held in memory whole. This leaves room for a batch inside one.
const MOST_LIST_ITEMS: usize = 4 * MAX_CELLS;

/// Rows, then columns.
type Size = (usize, usize);
type Boxed<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;
type Boards<'a> = Boxed<'a, Result<Board, InputError>>;

/// The boards in `text`: grids, lines with `/` between rows, flat lists and nested lists.
///
/// `size` is rows, then columns. It gives flat lists their shape, which is otherwise square, and
/// every other board must agree with it. A text that states a goal is for [`read_puzzles`].
pub fn read(text: &str, size: Option<(usize, usize)>) -> Entries<'_, Board> {
    let boards = stated(text, size).map(|entry| {
        entry.and_then(|(board, goal)| match goal {
            None => Ok(board),
            Some(_) => {
                Err(InputError::new("found a start and a goal; expected one board").at(1, 1))
            }
        })
    });
    Entries::new(until_excess(text, boards), EXPECTED)
}

/// The boards in `text`, as [`read`] finds them, each with its goal. That is the one that the text
/// states, or else `goal`, or else the usual one.
pub fn read_puzzles<'a>(
    text: &'a str,
    size: Option<(usize, usize)>,
    goal: Option<&'a Goal>,
) -> Entries<'a, Puzzle> {
    let puzzle = move |(board, stated): (Board, Option<Goal>)| {
        let puzzle = Puzzle::new(board, stated.as_ref().or(goal).unwrap_or(&Goal::BlankLast))?;
        match stated.and(goal) {
            Some(given) if Puzzle::new(puzzle.start().clone(), given)? != puzzle => {
                Err(InputError::new(
                    "found one goal in the input and another in --goal; expected only one",
                ))
            }
            _ => Ok(puzzle),
        }
    };
    let puzzles = stated(text, size).map(move |entry| entry.and_then(puzzle));
    Entries::new(until_excess(text, puzzles), EXPECTED)
}

/// Each board of `text`, with the goal that the text gives it.
fn stated(text: &str, size: Option<Size>) -> Boxed<'_, Entry<(Board, Option<Goal>)>> {
    let with_goal = |(board, goal): (Board, Option<Board>)| Ok((board, goal.map(Goal::Board)));
    let paired = move |entry: Entry<_>| entry.and_then(with_goal);
    // Lists that each fill a line may be the rows of one board.
    let rows = || blocks(head(text), ALPHABET).flat_map(|block| block.rows());
    let is_printed = |row: Span<'_>| lines::unbracketed(row).as_str().len() < row.as_str().len();
    if !starts_with_list(text, ALPHABET) || rows().nth(1).is_some() && rows().all(is_printed) {
        return Box::new(with_goals(text, move || lines::read(text, size)).map(paired));
    }
    let forms = move || forms(text, ALPHABET, MOST_LIST_ITEMS);
    if text.contains('{') && forms().next().is_some_and(|it| it.is_ok_and(|it| it.has_objects())) {
        return Box::new(forms().flat_map(move |form| {
            each(form, |node| Box::new(node.objects().map(move |it| lists::object(&it, size))))
        }));
    }
    let boards = move || forms().flat_map(move |form| each(form, |node| lists::boards(node, size)));
    Box::new(with_goals(text, boards).map(paired))
}

/// What `read` finds in `form`, under the form's title.
fn each<'a, T: Send + 'a>(
    form: Result<Form<'a>, InputError>,
    read: impl FnOnce(Node<'a>) -> Boxed<'a, Result<T, InputError>>,
) -> Boxed<'a, Entry<T>> {
    match form {
        Ok(Form { title, node }) => {
            Box::new(read(node).map(move |it| Entry::new(title.clone(), it)))
        }
        Err(error) => Box::new(iter::once(Entry::new(None, Err(error)))),
    }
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
