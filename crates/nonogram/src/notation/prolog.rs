//! Two lists of lists, as Prolog courses print them: the rows, then the columns.
//!
//! The two may stand alone, be named (`Rows = [[1]], Cols = [[1]].`), or be the arguments of one
//! fact, whose first atom is then the title (`puzzle(hen, [[1]], [[1]]).`).

use unriddle_text::{Entry, Form, Forms, InputError, Node, Span, counted, forms};

use super::clue::{check_room, push_black};
use super::unexpected;
use crate::puzzle::check_side;
use crate::{Credits, MAX_SIDE, Puzzle, Run};

/// Both directions of the largest puzzle, and a few atoms for a title.
const MOST_ITEMS: usize = 2 * MAX_SIDE * (MAX_SIDE + 1) + 100;
const A_SIDE: &str = "a list of clues, such as `[[1, 2], [3]]`";
/// The names that say which list is which.
const ROWS: [&str; 3] = ["row", "rows", "rowclues"];
const COLUMNS: [&str; 6] = ["col", "cols", "column", "columns", "colclues", "columnclues"];

/// Whether `line` opens a list, and is not just prose with a bracket in it.
pub(super) fn opens(line: Span<'_>) -> bool {
    let text = line.as_str();
    let Some(bracket) = text.find(['[', '(']).filter(|_| !text.starts_with([';', '<'])) else {
        return false;
    };
    let inside = text[bracket + 1..].trim_start();
    // A lone `[` could as well open an array of JSON objects, so the next line is left to tell.
    let is_clue = bracket == 0 && inside.starts_with(|it: char| it.is_ascii_digit() || it == ']');
    inside.starts_with(['[', '(']) || inside.contains("[[") || is_clue && text.starts_with('[')
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let mut forms = forms(text, "", MOST_ITEMS).peekable();
    std::iter::from_fn(move || {
        let first = forms.next()?;
        if let Ok(form) = &first
            && is_whole(form)
        {
            return Some(whole(form));
        }
        // An error takes the place of one list, so that later lists keep their partners.
        let second = forms.next_if(|form| !form.as_ref().is_ok_and(is_whole));
        Some(halves(first, second))
    })
}

type Read<'a> = <Forms<'a> as Iterator>::Item;

/// Whether `form` holds both directions, which makes it three lists deep.
fn is_whole(form: &Form<'_>) -> bool {
    let is_side = |node: &Node<'_>| !items(node).is_empty() && items(node).iter().all(is_list);
    items(&form.node).iter().any(is_side)
}

fn is_list(node: &Node<'_>) -> bool {
    matches!(node, Node::List(..))
}

/// The items of a list; an atom has none.
fn items<'a, 'b>(node: &'b Node<'a>) -> &'b [Node<'a>] {
    match node {
        Node::List(_, items) => items,
        Node::Atom(_) => &[],
    }
}

fn whole(form: &Form<'_>) -> Entry<Puzzle> {
    let items = items(&form.node);
    let words: Vec<&str> =
        items.iter().map_while(|item| item.atom("").ok()).map(Span::as_str).collect();
    let title = if words.is_empty() { form.title.clone() } else { Some(words.join(" ")) };
    // A query ends with the variable that is to hold the solution.
    let end = items.iter().rposition(is_list).map_or(0, |it| it + 1);
    match items.get(words.len()..end).unwrap_or_default() {
        [rows, columns] => entry(title, puzzle(rows, columns)),
        lists => entry(
            title,
            Err(form.node.span().error(format!(
                "found {}; expected two lists, the rows and then the columns",
                counted(lists.len(), "item")
            ))),
        ),
    }
}

fn halves(first: Read<'_>, second: Option<Read<'_>>) -> Entry<Puzzle> {
    let first = match first {
        Ok(first) => first,
        Err(error) => return entry(None, Err(error)),
    };
    let title =
        first.title.clone().filter(|_| !is_named(&first, &ROWS) && !is_named(&first, &COLUMNS));
    let alone = || {
        let error =
            first.node.span().error("found one list; expected the rows and then the columns");
        Err(error)
    };
    let puzzle = second.unwrap_or_else(alone).and_then(|second| {
        if is_named(&first, &COLUMNS) || is_named(&second, &ROWS) {
            puzzle(&second.node, &first.node)
        } else {
            puzzle(&first.node, &second.node)
        }
    });
    entry(title, puzzle)
}

fn is_named(form: &Form<'_>, names: &[&str]) -> bool {
    let letters = |title: &str| title.replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
    form.title.as_deref().is_some_and(|title| names.contains(&letters(title).as_str()))
}

fn entry(title: Option<String>, puzzle: Result<Puzzle, InputError>) -> Entry<Puzzle> {
    let credits = Credits { title: title.clone(), ..Credits::default() };
    Entry::new(title, puzzle.map(|puzzle| puzzle.with_credits(credits)))
}

fn puzzle(rows: &Node<'_>, columns: &Node<'_>) -> Result<Puzzle, InputError> {
    Puzzle::in_black(clues(rows, "row")?, clues(columns, "column")?)
}

fn clues(side: &Node<'_>, noun: &str) -> Result<Vec<Vec<Run>>, InputError> {
    let mut clues = Vec::new();
    for item in side.items(A_SIDE)? {
        check_room(clues.len(), noun, item.span())?;
        let Node::List(_, counts) = item else {
            return Err(unexpected(item.span(), "a clue in brackets, such as `[1, 2]`"));
        };
        let mut clue = Vec::new();
        for count in counts {
            push_black(&mut clue, count.atom("a count of cells")?)?;
        }
        clues.push(clue);
    }
    check_side(clues.len(), noun).map_err(|error| side.span().locate(error))?;
    Ok(clues)
}
