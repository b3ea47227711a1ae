//! Lisp values as slices of the text.
//!
//! The boards' list reader builds a tree, and takes every quote for a separator. A graph has millions
//! of items, and names that need their quotes: `"New York"`, `|a b|` and, within square brackets,
//! `'New York'`.

use std::borrow::Cow;

use unriddle_text::MAX_DEPTH;

use super::flaw::{At, Flaw, Reading, offset};
use super::lists::{self, Nesting, Node};
use super::{Found, first_line};
use crate::graph::format::{Shape, Syntax};
use crate::graph::watch::Watch;

const DEFINERS: [&str; 5] = ["define", "defvar", "defparameter", "setq", "setf"];

struct Lisp<'w> {
    watch: &'w Watch,
    /// Whether it only looks for the end of the graph.
    is_skimming: bool,
    has_single_quoted_names: bool,
}

/// The first graph of `text`.
pub(super) fn read<'a>(text: &'a str, shape: Option<Shape>, watch: &Watch) -> Found<'a> {
    let lisp = Lisp { watch, is_skimming: true, has_single_quoted_names: text.starts_with('[') };
    let mut rest = text;
    let value = match lisp.value(&mut rest) {
        Ok(Some(value)) if value.starts_with(['(', '[']) => value,
        Ok(_) => {
            return Found::last(text, Err(Flaw::found(text, "a list, such as ((A (B)) (B ()))")));
        }
        Err(flaw) => return Found::last(text, Err(flaw)),
    };
    let is_definer = |head: &str| DEFINERS.iter().any(|it| it.eq_ignore_ascii_case(head));
    let mut inner = &value[1..];
    let [head, second] = [(); 2].map(|()| lisp.token(&mut inner).ok().flatten());
    let lisp = Lisp { is_skimming: false, ..lisp };
    let definition = head.filter(|head| is_definer(head)).map(|_| lisp.items(value));
    let (title, value) = match definition.as_ref().map(Result::as_deref) {
        Some(Ok(&[_, name, value])) => (Some(name), value),
        // The brackets match, so a limit has come. The graph keeps its name.
        Some(Err(_)) => (second.filter(|name| is_symbol(name)), value),
        _ => (None, value),
    };
    Found { title: title.map(str::to_owned), graph: lists::read(&lisp, value, shape, watch), rest }
}

/// Whether `name` reads back as itself without quotes.
pub(super) fn is_symbol(name: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "-_+*/<>=!?.&$@~^".contains(it);
    let is_reserved =
        ["", ".", "nil", "list", "quote"].iter().any(|it| it.eq_ignore_ascii_case(name));
    !is_reserved && name.chars().all(is_plain)
}

fn ends_symbol(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')' | '[' | ']' | '"' | ';' | ',')
}

impl Lisp<'_> {
    /// The quote that ends a name which starts with `opening`.
    fn closing_quote(&self, opening: char) -> Option<char> {
        match opening {
            '"' | '|' => Some(opening),
            '“' => Some('”'),
            '\'' if self.has_single_quoted_names => Some(opening),
            _ => None,
        }
    }

    /// Takes a bracket, a symbol or a quoted name from `rest`.
    fn token<'a>(&self, rest: &mut &'a str) -> Reading<'a, Option<&'a str>> {
        loop {
            let text = rest.trim_start();
            if self.is_skimming { self.watch.skim(1) } else { self.watch.step() }.at(text)?;
            let Some(first) = text.chars().next() else { return Ok(None) };
            let (length, is_token) = match (first, self.closing_quote(first)) {
                (_, Some(closing)) => (quoted_length(text, closing)?, true),
                ('(' | ')' | '[' | ']', _) => (1, true),
                (',' | '\'' | '`' | '‘' | '’' | '\u{200b}', _) => (first.len_utf8(), false),
                ('#', _) if text.starts_with("#|") => {
                    (text.find("|#").map_or(text.len(), |end| end + 2), false)
                }
                (';' | '%' | '#', _) => (first_line(text).len(), false),
                _ => (text.find(ends_symbol).unwrap_or(text.len()), true),
            };
            *rest = &text[length..];
            if is_token {
                return Ok(Some(&text[..length]));
            }
        }
    }

    /// Takes an atom or a whole list from `rest`.
    fn value<'a>(&self, rest: &mut &'a str) -> Reading<'a, Option<&'a str>> {
        let text = *rest;
        let Some(first) = self.token(rest)? else { return Ok(None) };
        let mut open: Vec<&str> = Vec::new();
        let mut token = first;
        loop {
            match (token, open.last().copied()) {
                ("(" | "[", _) if open.len() == MAX_DEPTH => {
                    let message = format!("lists are nested past the limit of {MAX_DEPTH} deep");
                    return Err(Flaw::new(token, message));
                }
                ("(" | "[", _) => open.push(token),
                (")", Some("(")) | ("]", Some("[")) => drop(open.pop()),
                (")" | "]", None) => return Err(Flaw::new(token, "this bracket closes no list")),
                (")", _) => return Err(Flaw::found(token, "`]`")),
                ("]", _) => return Err(Flaw::found(token, "`)`")),
                _ => {}
            }
            let Some(bracket) = open.last() else {
                return Ok(Some(&text[offset(text, first)..offset(text, rest)]));
            };
            token = self
                .token(rest)?
                .ok_or_else(|| Flaw::new(bracket, "this bracket is never closed"))?;
        }
    }

    fn items<'a>(&self, list: &'a str) -> Reading<'a, Vec<&'a str>> {
        let (mut rest, mut items) = (&list[1..list.len() - 1], Vec::new());
        while let Some(item) = self.value(&mut rest)? {
            self.watch.list(size_of_val(&items[..])).at(item)?;
            items.push(item);
        }
        Ok(items)
    }
}

impl Nesting for Lisp<'_> {
    const SYNTAX: Syntax = Syntax::Lisp;

    fn open<'a>(&self, value: &'a str) -> Reading<'a, Node<'a>> {
        let mut characters = value.chars();
        match characters.next() {
            Some('(' | '[') => {}
            Some(first) if self.closing_quote(first).is_some() => {
                characters.next_back();
                return Ok(Node::Atom(unescaped(characters.as_str())));
            }
            _ if value.eq_ignore_ascii_case("nil") => return Ok(Node::Nothing),
            _ => return Ok(Node::Atom(value.into())),
        }
        let mut items = self.items(value)?;
        match items[..] {
            ["quote", inner] if inner.starts_with('(') => return self.open(inner),
            ["list", ..] => drop(items.remove(0)),
            _ => {}
        }
        // A dotted pair, `(B . 2)`, is read as the list of its parts.
        items.retain(|&item| item != ".");
        Ok(Node::List(items))
    }
}

/// The length of the quoted name that `text` starts with.
fn quoted_length(text: &str, closing: char) -> Reading<'_, usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        if character == closing {
            return Ok(index + closing.len_utf8());
        }
        if character == '\\' {
            characters.next();
        }
    }
    Err(Flaw::new(text, "this quote is never closed"))
}

/// Undoes Scheme's escapes: `\n`, `\t`, `\r`, `\x1b;`, and a backslash before anything else.
fn unescaped(text: &str) -> Cow<'_, str> {
    const LONGEST_CODE: usize = "10ffff;".len();
    if !text.contains('\\') {
        return text.into();
    }
    let (mut name, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        let rest = characters.as_str();
        name.push(match escaped {
            None => character,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('x') => {
                let code = rest[..rest.floor_char_boundary(LONGEST_CODE)].split_once(';');
                let coded = code.and_then(|(hex, _)| {
                    let coded = char::from_u32(u32::from_str_radix(hex, 16).ok()?)?;
                    characters = rest[hex.len() + 1..].chars();
                    Some(coded)
                });
                coded.unwrap_or('x')
            }
            Some(other) => other,
        });
    }
    name.into()
}
