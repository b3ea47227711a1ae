//! Nested lists as handouts print them: Lisp, Prolog, Python and JSON arrays.
//!
//! Round and square brackets both make lists. Commas and quotes only separate, and `;`, `%` and `#`
//! start comments. Wrappers are taken off, and the name in one becomes the title:
//! `(define plus '(...))`, `(list ...)`, `plus = [...]` and `plus([...]).`.

use crate::span::is_space;
use crate::{InputError, Lines, Span, grouped, head, lines, quoted};

/// The deepest nesting that is read.
pub const MAX_DEPTH: usize = 256;

const COMMENT_MARKS: [char; 3] = [';', '%', '#'];
const DEFINERS: [&str; 5] = ["define", "defvar", "defparameter", "setq", "setf"];

/// A symbol, a number or a list.
#[derive(Clone, Debug)]
pub enum Node<'a> {
    /// A symbol or a number. Empty quotes, `""` or `' '`, give an empty atom.
    Atom(Span<'a>),
    /// A list, with the place of its opening bracket.
    List(Span<'a>, Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    /// Where it starts.
    pub fn span(&self) -> Span<'a> {
        match self {
            Self::Atom(span) | Self::List(span, _) => *span,
        }
    }

    /// Its text, or an error that says `what` was expected.
    pub fn atom(&self, what: &str) -> Result<Span<'a>, InputError> {
        match self {
            Self::Atom(span) => Ok(*span),
            Self::List(span, _) => Err(span.error(format!("found a list; expected {what}"))),
        }
    }

    /// Its items, or an error that says `what` was expected.
    pub fn items(&self, what: &str) -> Result<&[Self], InputError> {
        match self {
            Self::List(_, items) => Ok(items),
            Self::Atom(span) => Err(span.unexpected(what)),
        }
    }

    fn is_one_of(&self, symbols: &[&str]) -> bool {
        matches!(self, Self::Atom(atom) if symbols.iter().any(|it| atom.as_str().eq_ignore_ascii_case(it)))
    }
}

/// One outermost list.
#[derive(Clone, Debug)]
pub struct Form<'a> {
    /// The name it is given, or else the line of prose above it.
    pub title: Option<String>,
    /// The list, without its wrappers.
    pub node: Node<'a>,
}

fn is_quote(character: char) -> bool {
    matches!(character, '\'' | '"' | '`' | '‘' | '’' | '“' | '”')
}

fn is_filler(character: char) -> bool {
    is_space(character) || is_quote(character) || character == ','
}

fn is_bracket(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']')
}

/// If a list opens on `line`, the name before it (which may be empty) and the rest from its bracket.
fn opening(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    let text = line.as_str();
    let bracket = text.find(['(', '['])?;
    let (lead, rest) = (line.slice(0..bracket), line.after(bracket));
    let name = lead.trim_matches(|it| is_filler(it) || matches!(it, '=' | ':' | '.' | '?' | '-'));
    let is_name = name.as_str().chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '-'));
    let is_assigned = lead.as_str().contains(['=', ':', '\'']) || rest.as_str().starts_with('[');
    let is_functor = lead.as_str().ends_with(char::is_alphanumeric);
    // Such as `Puzzle [1]`.
    let label = rest.unpadded().as_str().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let is_title = label.is_some_and(|it| it.chars().all(char::is_alphanumeric))
        && lead.as_str().ends_with(is_space)
        && !lead.as_str().contains(['=', ':']);
    (name.is_empty() || is_name && !is_title && (is_assigned || is_functor)).then_some((name, rest))
}

fn is_comment(line: Span<'_>) -> bool {
    let text = line.trim().as_str();
    text.starts_with(COMMENT_MARKS) || text.starts_with("/*") && text.ends_with("*/")
}

/// The comment on a `list` of `text` that begins its line: the one above it, or else the one beside it.
pub fn remark<'a>(text: &'a str, list: &Node<'a>) -> Option<&'a str> {
    const ENDS: [char; 2] = ['\n', '\r'];
    let (before, after) = text.split_at(list.span().offset_in(text));
    let before = before.trim_end_matches(|it| is_filler(it) && !ENDS.contains(&it));
    if !before.is_empty() && !before.ends_with(ENDS) {
        return None;
    }
    let above = before.trim_end().rsplit(ENDS).next()?.trim_start_matches(is_space);
    let beside = || Some(after.split(ENDS).next()?.split_once(COMMENT_MARKS)?.1);
    above.strip_prefix(COMMENT_MARKS).or_else(beside)
}

/// Whether the first thing in `text`, after comments and prose, is a list. `alphabet` is as for
/// [`Span::reads_as_title`].
pub fn starts_with_list(text: &str, alphabet: &str) -> bool {
    // A spreadsheet's row can start with a semicolon too, but then no list follows it.
    let is_content = |line: &Span<'_>| opening(*line).is_some() || !line.reads_as_title(alphabet);
    let mut content = lines(head(text)).filter(|&line| !line.is_blank() && !is_comment(line));
    content.find(is_content).and_then(opening).is_some()
}

/// The outermost lists of `text`, each of at most `most_items` atoms and lists. After an error that
/// leaves the brackets in doubt, reading goes on at the next line that opens a list in column 1.
pub fn forms<'a>(text: &'a str, alphabet: &'a str, most_items: usize) -> Forms<'a> {
    Forms {
        lines: lines(text),
        rest: None,
        alphabet,
        most_items,
        most_in_one: most_items,
        lost: false,
    }
}

/// See [`forms`].
#[derive(Clone, Debug)]
pub struct Forms<'a> {
    lines: Lines<'a>,
    /// What is left of the current line.
    rest: Option<Span<'a>>,
    alphabet: &'a str,
    most_items: usize,
    most_in_one: usize,
    lost: bool,
}

impl<'a> Forms<'a> {
    /// Also refuses any one list of more than `most` items, not counting what they hold.
    #[must_use]
    pub fn with_longest(self, most: usize) -> Self {
        Self { most_in_one: most, ..self }
    }

    fn token(&mut self) -> Option<Span<'a>> {
        loop {
            let rest = self.rest.take().or_else(|| self.lines.next())?;
            let text = rest.as_str();
            let start = text.find(|it| !is_filler(it)).unwrap_or(text.len());
            let mut fillers = rest.slice(0..start).split(|it| it == ',');
            if let Some(empty) =
                fillers.find(|it| matches!(it.trim().as_str(), "\"\"" | "''" | "\" \"" | "' '"))
            {
                let end = empty.offset_in(text) + empty.as_str().len();
                self.rest = Some(rest.after(end));
                return Some(empty.trim().slice(0..0));
            }
            let Some(first) = text[start..].chars().next() else { continue };
            let is_quoted = text[..start].ends_with(['"', '\''])
                && text[start + first.len_utf8()..].starts_with(['"', '\'']);
            if COMMENT_MARKS.contains(&first) && !is_quoted {
                continue;
            }
            let after_first = start + first.len_utf8();
            let ends_atom = |it| is_filler(it) || is_bracket(it) || COMMENT_MARKS.contains(&it);
            let end = if is_bracket(first) {
                after_first
            } else {
                text[after_first..]
                    .find(ends_atom)
                    .map_or(text.len(), |length| after_first + length)
            };
            self.rest = Some(rest.after(end));
            return Some(rest.slice(start..end));
        }
    }

    /// Reads the list whose opening bracket is the next token.
    fn list(&mut self, start: Span<'a>) -> Result<Node<'a>, InputError> {
        let mut open: Vec<(Span<'a>, Vec<Node<'a>>)> = Vec::new();
        let mut count = 0;
        while let Some(token) = self.token() {
            let node = match (token.as_str(), open.pop_if(|_| matches!(token.as_str(), ")" | "]")))
            {
                ("(" | "[", _) if open.len() == MAX_DEPTH => {
                    return Err(
                        token.error(format!("lists are nested past the limit of {MAX_DEPTH} deep"))
                    );
                }
                ("(" | "[", _) => {
                    open.push((token, Vec::new()));
                    continue;
                }
                (closing, Some((bracket, items))) => {
                    let expected = if bracket.as_str() == "(" { ")" } else { "]" };
                    if closing != expected {
                        return Err(
                            token.error(format!("found `{closing}`; expected `{expected}`"))
                        );
                    }
                    without_constructor(bracket, items)
                }
                (_, None) => Node::Atom(token),
            };
            count += 1;
            let too_long = |most| format!("this list is past the limit of {} items", grouped(most));
            match open.last_mut() {
                _ if count > self.most_items => return Err(start.error(too_long(self.most_items))),
                Some((bracket, items)) if items.len() == self.most_in_one => {
                    return Err(bracket.error(too_long(self.most_in_one)));
                }
                Some((_, items)) => items.push(node),
                None => return Ok(node),
            }
        }
        let bracket = open.last().map_or(start, |(bracket, _)| *bracket);
        Err(bracket.error("this bracket is never closed"))
    }

    fn form(
        &mut self,
        name: Span<'a>,
        rest: Span<'a>,
        prose: Option<Span<'a>>,
    ) -> Result<Form<'a>, InputError> {
        self.rest = Some(rest);
        let mut node = self.list(rest)?;
        let mut title = if name.is_empty() { prose } else { Some(name) };
        if let Node::List(bracket, items) = &mut node {
            let wraps_one_list = matches!(items.last(), Some(Node::List(..)));
            let is_definition = items.len() == 3 && items[0].is_one_of(&DEFINERS);
            let is_fact =
                items.len() == 1 && bracket.as_str() == "(" && items[0].span().as_str() == "[";
            if is_definition {
                title = Some(items[1].span());
            }
            if let Some(inner) = items.pop_if(|_| wraps_one_list && (is_definition || is_fact)) {
                node = inner;
            }
        }
        Ok(Form { title: title.map(|title| title.unpadded().as_str().to_owned()), node })
    }
}

/// `(list a b)` is `(a b)`, and `(quote (a b))` is too.
fn without_constructor<'a>(bracket: Span<'a>, mut items: Vec<Node<'a>>) -> Node<'a> {
    if items.first().is_some_and(|head| head.is_one_of(&["list"])) {
        items.remove(0);
    } else if items.len() == 2 && items[0].is_one_of(&["quote"]) {
        return items.swap_remove(1);
    }
    Node::List(bracket, items)
}

impl<'a> Iterator for Forms<'a> {
    type Item = Result<Form<'a>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut prose = None;
        while let Some(line) = self.rest.take().or_else(|| self.lines.next()) {
            let start = line.as_str().find(|it| !is_filler(it) && it != '.');
            let Some(content) = start.map(|start| line.after(start)).filter(|&it| !is_comment(it))
            else {
                continue;
            };
            let result = match opening(content) {
                _ if self.lost && line.as_str().starts_with(is_space) => continue,
                Some((name, rest)) => self.form(name, rest, prose),
                None if self.lost => continue,
                None if content.reads_as_title(self.alphabet) => {
                    prose.get_or_insert(content);
                    continue;
                }
                None => {
                    let found = quoted(content.as_str());
                    Err(content
                        .error(format!("found {found} outside any list; check the brackets")))
                }
            };
            self.lost = result.is_err();
            self.rest = self.rest.filter(|_| !self.lost);
            return Some(result);
        }
        None
    }
}
