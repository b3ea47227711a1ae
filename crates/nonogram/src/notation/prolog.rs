//! Two lists of lists, as Prolog courses print them: the rows, then the columns.
//!
//! The two may stand alone, be named (`Rows = [[1]], Cols = [[1]].`), or be the arguments of one
//! fact, whose first atom is then the title (`puzzle(hen, [[1]], [[1]]).`). Names, or the
//! comments `% columns` and `% rows`, may put the columns first.

use unriddle_text::syntax::OPENERS;
use unriddle_text::{Entry, Form, Forms, InputError, Node, Span, counted, forms, remark};

use super::clue::{check_room, push_black};
use super::sides::{self, COLUMNS};
use crate::puzzle::check_side;
use crate::{Credits, MAX_SIDE, Puzzle, Run};

/// Both directions of the largest puzzle, and a few atoms for a title.
const MOST_ITEMS: usize = 2 * MAX_SIDE * (MAX_SIDE + 1) + 100;
/// A slight excess is left to be told as one of rows, columns or counts.
const LONGEST_LIST: usize = 10 * MAX_SIDE;
const A_SIDE: &str = "a list of clues, such as `[[1, 2], [3]]`";

/// Whether `line` opens a list, and is not just prose with a bracket in it.
pub(super) fn opens(line: Span<'_>) -> bool {
    let text = line.as_str();
    let Some(bracket) = text.find(OPENERS).filter(|_| !text.starts_with([';', '<'])) else {
        return false;
    };
    let inside = text[bracket + 1..].trim_start();
    // A lone `[` could as well open an array of JSON objects, so the next line is left to tell.
    let is_clue = bracket == 0 && inside.starts_with(|it: char| it.is_ascii_digit() || it == ']');
    let is_nested =
        inside.starts_with(OPENERS) || ["[[", "{{", "'(("].iter().any(|it| inside.contains(it));
    is_nested || is_clue && !text.starts_with('(')
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let mut forms = forms(text, "", MOST_ITEMS).with_longest(LONGEST_LIST).peekable();
    let mut lacks_partner = false;
    std::iter::from_fn(move || {
        let is_half = |form: &Read<'_>| !form.as_ref().is_ok_and(is_whole);
        // An error takes the place of one list, so that later lists keep their partners.
        if std::mem::take(&mut lacks_partner) {
            forms.next_if(is_half);
        }
        let first = forms.next()?.inspect_err(|_| lacks_partner = true);
        Some(match first {
            Ok(form) if is_whole(&form) => whole(text, &form),
            Ok(form) => halves(text, &form, forms.next_if(is_half)),
            Err(error) => entry(None, Err(error)),
        })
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
    node.as_list().unwrap_or_default()
}

fn whole(text: &str, form: &Form<'_>) -> Entry<Puzzle> {
    let items = items(&form.node);
    let words: Vec<&str> =
        items.iter().map_while(|item| item.as_atom()).map(Span::as_str).collect();
    let title = if words.is_empty() { form.title.clone() } else { Some(words.join(" ")) };
    // A query ends with the variable that is to hold the solution.
    let end = items.iter().rposition(is_list).map_or(0, |it| it + 1);
    match items.get(words.len()..end).unwrap_or_default() {
        [first, second] => entry(title, as_remarked(text, first, second)),
        lists => entry(
            title,
            Err(form.node.span().error(format!(
                "found {}; expected two lists, the rows and then the columns",
                counted(lists.len(), "item")
            ))),
        ),
    }
}

fn halves(text: &str, first: &Form<'_>, second: Option<Read<'_>>) -> Entry<Puzzle> {
    let alone = || {
        let error =
            first.node.span().error("found one list; expected the rows and then the columns");
        Err(error)
    };
    let second = second.unwrap_or_else(alone);
    let names = [Some(first), second.as_ref().ok()].map(|form| form?.title.as_deref());
    // A title such as `Collie` stands above the first list only.
    let sides = match names.map(|name| sides::named(name?)) {
        [None, None] if names.iter().all(Option::is_some) => {
            names.map(|name| sides::suggested(name?))
        }
        named => named,
    };
    let title = first.title.clone().filter(|_| sides[0].is_none());
    let puzzle = second.and_then(|second| match sides {
        [None, None] => as_remarked(text, &first.node, &second.node),
        [one, other] if one == other => Err(second.node.span().error(
            "found two lists that are named for the same side; expected the rows and the columns",
        )),
        [Some(COLUMNS), _] | [_, Some(..COLUMNS)] => puzzle(&second.node, &first.node),
        _ => puzzle(&first.node, &second.node),
    });
    entry(title, puzzle)
}

/// The puzzle whose rows come first, unless the comments on both lists say otherwise.
fn as_remarked(text: &str, first: &Node<'_>, second: &Node<'_>) -> Result<Puzzle, InputError> {
    let side = |list| sides::named(remark(text, list)?.split('(').next()?);
    match (side(first) == Some(COLUMNS), side(second).is_some_and(|it| it != COLUMNS)) {
        (false, false) => puzzle(first, second),
        (true, true) => puzzle(second, first),
        (is_first, _) => Err(if is_first { first } else { second }.span().error(
            "found a comment that may put the columns first; expected the rows first, or a line \
             `% columns` above one list and `% rows` above the other",
        )),
    }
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
            return Err(item.span().unexpected("a clue in brackets, such as `[1, 2]`"));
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
