//! A tree as nested lists of numbers, in JSON, Python, Lisp or C, and the line that says who moves first.

use unriddle_text::{
    Entries, Entry, Form, InputError, Node as Item, Span, forms, lines, quoted, until_excess,
};

use super::{MOST_DEPTH, MOST_NODES, Node, Side, Tree};

const EXPECTED: &str = "a tree of numbers in nested lists, such as [[3,12,8],[2,4,6]]";
const UNCLEAR: &str = "the text speaks of MIN, and does not plainly say who moves first in this tree; \
                       give --root min or --root max, or write `# MIN to move` above it";

/// An entry for each outermost list of `text`. The root is `side`'s if that is given. Otherwise it is
/// MAX's, unless a line such as `MIN to move` stands above the tree.
pub fn read(text: &str, side: Option<Side>) -> Entries<'_, Tree> {
    let (mut forms, mut lines) = (forms(text, "", MOST_NODES).peekable(), lines(text).peekable());
    // A file's heading may be meant for all its trees, so MAX is no longer taken for granted after it.
    let mut has_named_min = false;
    let entries = std::iter::from_fn(move || {
        let Form { title, node } = match forms.next()? {
            Ok(form) => form,
            Err(error) => return Some(Entry::new(None, Err(error))),
        };
        let mut stated = None;
        while let Some(line) = lines.next_if(|it| it.line() <= node.span().line()) {
            let (names_min, statement) = statement(line.as_str());
            (has_named_min, stated) = (has_named_min || names_min, statement.or(stated));
        }
        // Comments inside a tree are about its nodes. Those at its end, or at the text's, may be about it.
        let (last, is_last_tree) = (last_span(&node).line(), forms.peek().is_none());
        while let Some(line) = lines.next_if(|it| it.line() <= last || is_last_tree) {
            has_named_min |= line.line() >= last && statement(line.as_str()).0;
        }
        let mut tree = tree_under(&node, 0).and_then(|root| {
            check_commas(text, &node)?;
            let side = side.or(stated).or((!has_named_min).then_some(Side::Max));
            Ok(Tree { root, side: side.ok_or_else(|| node.span().error(UNCLEAR))? })
        });
        while forms.next_if(|it| it.as_ref().is_ok_and(|it| follows_a_list(text, it))).is_some() {
            let message = "found lists with commas between them; expected brackets round them all";
            tree = Err(node.span().error(message));
        }
        Some(Entry::new(title, tree))
    });
    Entries::new(until_excess(text, entries), EXPECTED)
}

fn last_span<'a>(item: &Item<'a>) -> Span<'a> {
    item.as_list().and_then(<[_]>::last).map_or(item.span(), last_span)
}

/// Whether only a comma parts `form` from the list before it, as when the outer brackets are forgotten.
fn follows_a_list(text: &str, form: &Form<'_>) -> bool {
    let before = text[..form.node.span().offset_in(text)].trim_end().strip_suffix(',');
    before.is_some_and(|it| it.trim_end().ends_with([']', ')', '}']))
}

/// Whether `line` speaks of MIN, and the side that it gives the root if it says nothing else.
fn statement(line: &str) -> (bool, Option<Side>) {
    const FILLERS: [&str; 14] = [
        "a", "at", "begins", "first", "is", "move", "moves", "node", "player", "plays", "root",
        "starts", "the", "to",
    ];
    let line = line.to_lowercase().replace("min-max", "").replace("min max", "");
    let side = |word: &str| match word {
        _ if word == "min" || word.starts_with("minimi") => Some(Side::Min),
        _ if word == "max" || word.starts_with("maximi") => Some(Side::Max),
        _ => None,
    };
    let words = line.split(|it: char| !it.is_alphabetic());
    let sides: Vec<_> =
        words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(side).collect();
    (sides.contains(&Some(Side::Min)), if let [only] = sides[..] { only } else { None })
}

fn tree_under(item: &Item<'_>, depth: usize) -> Result<Node, InputError> {
    match item {
        Item::Atom(word) if depth == 0 => Err(word.unexpected(EXPECTED)),
        Item::Atom(word) => value(*word).map(Node::Leaf),
        Item::List(bracket, items) if items.is_empty() => {
            Err(bracket.error("found an empty list; expected a leaf's value, or one or more moves"))
        }
        Item::List(bracket, _) if depth == MOST_DEPTH => {
            Err(bracket.error(format!("this tree is past the limit of {MOST_DEPTH} moves deep")))
        }
        Item::List(_, items) => {
            let children = items.iter().map(|item| tree_under(item, depth + 1));
            children.collect::<Result<_, _>>().map(Node::Choice)
        }
    }
}

/// The digits of a number from the first to the last that is not 0.
fn significant_digits(number: &str) -> String {
    let digits = number.chars().take_while(|it| !"eE".contains(*it)).filter(char::is_ascii_digit);
    digits.collect::<String>().trim_matches('0').to_owned()
}

fn value(word: Span<'_>) -> Result<f64, InputError> {
    let text = word.as_str().replace(['−', '–'], "-");
    let refusal = |cause: &str| word.error(format!("found {}; {cause}", quoted(word.as_str())));
    let unsigned = text.trim_start_matches(['-', '+']);
    if ["∞", "inf", "infinity"].iter().any(|it| it.eq_ignore_ascii_case(unsigned)) {
        return Err(refusal("expected a finite value, so give a win a large one"));
    }
    let Some(value) = text.parse::<f64>().ok().filter(|it| !it.is_nan()) else {
        return Err(refusal(
            "expected a leaf's value, such as 3 or -2.5, or a list; nodes have no names",
        ));
    };
    if matches!(unsigned.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return Err(refusal("a comma parts two leaves, so write 1000 and 1.05 without one"));
    }
    // Two leaves that differ must not become equal.
    if significant_digits(&format!("{value:e}")) != significant_digits(&text) || value.is_infinite()
    {
        return Err(refusal(
            "this is past the limit of 15 digits, and of sizes from 1e-300 to 1e300",
        ));
    }
    Ok(value + 0.0)
}

/// Refuses a list such as `(1,5 2,5)`, whose commas may be decimal commas.
fn check_commas(text: &str, item: &Item<'_>) -> Result<(), InputError> {
    let items = item.as_list().unwrap_or_default();
    let gaps = items.windows(2).filter_map(|pair| match pair {
        [Item::Atom(one), Item::Atom(next)] => {
            Some((*one, text.get(one.offset_in(text) + one.as_str().len()..next.offset_in(text))?))
        }
        _ => None,
    });
    match gaps.clone().find(|it| it.1 == ",") {
        Some((word, _)) if gaps.clone().any(|it| it.1.trim().is_empty()) => Err(word.error(
            "found both commas and bare spaces between the leaves of one list; expected one or the \
             other, and a point in a decimal",
        )),
        _ => items.iter().try_for_each(|item| check_commas(text, item)),
    }
}
