//! Nested lists as handouts print them, as trees whose nodes know their places.
//!
//! Wrappers are taken off, and the name in one becomes the title: `(define plus '(...))`, `(list ...)`,
//! `plus = [...]` and `plus([...]).`.

pub mod syntax;

use self::syntax::{OPENERS, inside, is_definer};
use crate::span::is_space;
use crate::{Flaw, InputError, Lines, Span, grouped, head, lines, offset, quoted};

const COMMENT_MARKS: [char; 3] = [';', '%', '#'];

/// A symbol, a number or a list.
#[derive(Clone, Debug)]
pub enum Node<'a> {
    /// A symbol, a number, or what stands between quotes. A string of spaces is empty.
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

    /// Its text, if it is an atom.
    pub fn as_atom(&self) -> Option<Span<'a>> {
        if let Self::Atom(span) = self { Some(*span) } else { None }
    }

    /// Its items, if it is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(_, items) = self { Some(items) } else { None }
    }

    /// Its text, or an error that says `what` was expected. Placing an error counts through the line,
    /// so ask [`as_atom`](Self::as_atom) where a list is no fault.
    pub fn atom(&self, what: &str) -> Result<Span<'a>, InputError> {
        self.as_atom().ok_or_else(|| self.span().error(format!("found a list; expected {what}")))
    }

    /// Its items, or an error that says `what` was expected.
    pub fn items(&self, what: &str) -> Result<&[Self], InputError> {
        self.as_list().ok_or_else(|| self.span().unexpected(what))
    }

    /// Its keys and their values, if it is an object: `{"board": [...]}`.
    pub fn members(&self) -> impl Iterator<Item = (Span<'a>, &Self)> {
        let items = self.as_list().filter(|_| self.is_object()).unwrap_or_default();
        items.windows(3).filter(|it| it[1].is_word(":")).map(|it| (it[0].span(), &it[2]))
    }

    /// The value of its first member that has one of `keys`.
    pub fn member(&self, keys: &[&str]) -> Option<&Self> {
        let is_wanted = |key: Span<'_>| keys.iter().any(|it| it.eq_ignore_ascii_case(key.as_str()));
        self.members().find(|&(key, _)| is_wanted(key)).map(|(_, value)| value)
    }

    /// Whether it is a list of keys and their values.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::List(bracket, items)
            if bracket.as_str() == "{" && items.get(1).is_some_and(|it| it.is_word(":")))
    }

    /// Its items if they are objects, and otherwise itself.
    pub fn objects(self) -> std::vec::IntoIter<Self> {
        match self {
            Self::List(_, items) if items.first().is_some_and(Self::is_object) => items.into_iter(),
            other => vec![other].into_iter(),
        }
    }

    fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Atom(atom) if atom.as_str().eq_ignore_ascii_case(word))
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

impl Form<'_> {
    /// Whether it is an object, or a list of them.
    pub fn has_objects(&self) -> bool {
        let first = self.node.as_list().and_then(<[_]>::first);
        self.node.is_object() || first.is_some_and(Node::is_object)
    }
}

fn is_quote(character: char) -> bool {
    matches!(character, '\'' | '"' | '`' | '‘' | '’' | '“' | '”')
}

fn is_filler(character: char) -> bool {
    is_space(character) || is_quote(character) || character == ','
}

/// The name that a program gives the list on `line`, and the rest from its bracket:
/// `int board[3][3] = {`, `const start = np.array([`.
fn declaration(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    const LONGEST: usize = 100;
    let is_name = |it: char| it.is_alphanumeric() || it == '_';
    let text = line.as_str();
    let equals = text[..text.floor_char_boundary(LONGEST)].find('=')?;
    let lead = line.slice(0..equals).trim();
    let value = text[equals + 1..].trim_start().trim_start_matches(|it| is_name(it) || it == '.');
    let is_declared = lead.as_str().starts_with(char::is_alphabetic)
        && lead.as_str().chars().all(|it| is_name(it) || " []:<>".contains(it))
        && value.starts_with(OPENERS);
    let names = lead.before(':').words().map(|word| word.before('['));
    Some((names.last().filter(|_| is_declared)?, line.part(value)))
}

/// If a list opens on `line`, the name before it (which may be empty) and the rest from its bracket.
fn opening(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    if let Some(declared) = declaration(line) {
        return Some(declared);
    }
    let bracket = line.as_str().find(OPENERS)?;
    let (lead, rest) = (line.slice(0..bracket), line.after(bracket));
    let name = lead.trim_matches(|it| is_filler(it) || matches!(it, '=' | ':' | '.' | '?' | '-'));
    let is_phrase = lead.as_str().trim_end().ends_with(':') && rest.as_str().starts_with('[');
    let is_name = name
        .as_str()
        .chars()
        .all(|it| it.is_alphanumeric() || "_-".contains(it) || is_phrase && it == ' ');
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
    text.starts_with(COMMENT_MARKS)
        || text.starts_with("//")
        || text.starts_with("/*") && text.ends_with("*/")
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
    let is_mark = |it: char| COMMENT_MARKS.contains(&it) || it == '/';
    let beside = || Some(after.split(ENDS).next()?.split_once(is_mark)?.1);
    above.strip_prefix(is_mark).or_else(beside)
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
        text,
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
    text: &'a str,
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

    /// The span of `part`, which starts on `line` or later. That line becomes `line`.
    fn span_of(&mut self, line: &mut Span<'a>, part: &'a str) -> Span<'a> {
        let start = part.as_ptr();
        while start >= self.lines.rest().as_ptr()
            && let Some(next) = self.lines.next()
        {
            *line = next;
        }
        let text = &line.as_str()[offset(line.as_str(), part)..];
        line.part(&text[..text.len().min(part.len())])
    }

    /// Reads the list that `start` opens, which is the rest of the current line.
    fn list(&mut self, start: Span<'a>) -> Result<Node<'a>, InputError> {
        let (mut rest, mut line) = (&self.text[start.offset_in(self.text)..], start);
        // The outermost list becomes the one item of a list that is never closed.
        let (mut open, mut count) = (vec![(start, Vec::new())], 0);
        let too_long = |list: Span<'a>, most: usize| {
            let message = format!("this list is past the limit of {} items", grouped(most));
            Err(Flaw::new(list.as_str(), message))
        };
        let read = syntax::value(&mut rest, false, &mut |token| {
            let span = self.span_of(&mut line, token);
            let node = match open.pop_if(|_| matches!(token, ")" | "]" | "}")) {
                Some((bracket, items)) => without_constructor(bracket, items),
                None if token.starts_with(OPENERS) => {
                    open.push((span, Vec::new()));
                    return Ok(());
                }
                None if inside(token).trim().is_empty() => Node::Atom(span.slice(0..0)),
                None => Node::Atom(span.part(inside(span.as_str()))),
            };
            count += 1;
            match open.last_mut() {
                _ if count > self.most_items => too_long(start, self.most_items),
                Some((list, items)) if items.len() == self.most_in_one => {
                    too_long(*list, self.most_in_one)
                }
                Some((_, items)) => {
                    items.push(node);
                    Ok(())
                }
                None => Ok(()),
            }
        });
        if let Err(Flaw { at, message }) = read {
            let bracket = open.iter().map(|it| it.0).find(|it| it.as_str().as_ptr() == at.as_ptr());
            return Err(bracket.unwrap_or_else(|| self.span_of(&mut line, at)).error(message));
        }
        self.rest = Some(line.after(offset(line.as_str(), rest)));
        open.into_iter().flat_map(|it| it.1).next().ok_or_else(|| start.unexpected("a list"))
    }

    fn form(
        &mut self,
        name: Span<'a>,
        rest: Span<'a>,
        prose: Option<Span<'a>>,
    ) -> Result<Form<'a>, InputError> {
        let mut node = self.list(rest)?;
        let mut title = if name.is_empty() { prose } else { Some(name) };
        if let Node::List(bracket, items) = &mut node {
            let wraps_one_list = matches!(items.last(), Some(Node::List(..)));
            let is_definition = items.len() == 3 && is_definer(items[0].span().as_str());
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
    if items.first().is_some_and(|head| head.is_word("list")) {
        items.remove(0);
    } else if items.len() == 2 && items[0].is_word("quote") {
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
