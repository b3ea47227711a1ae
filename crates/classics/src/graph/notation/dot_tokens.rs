//! The words of DOT, as the Graphviz manual's "The DOT Language" defines them.

use std::borrow::Cow;

use super::first_line;
use super::flaw::{Flaw, Reading};

const KEYWORDS: [&str; 6] = ["digraph", "graph", "subgraph", "node", "edge", "strict"];

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | '.')
        || !character.is_ascii() && !character.is_whitespace()
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether `name` needs no quotes.
pub(super) fn is_bare(name: &str) -> bool {
    let is_identifier = name.starts_with(|it: char| !it.is_ascii_digit())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let is_numeral = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    is_identifier && !is_keyword(name) || is_numeral
}

/// A text, one token ahead.
pub(super) struct Tokens<'a> {
    /// The next token; empty at the end.
    pub(super) next: &'a str,
    /// What follows it.
    pub(super) rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Reading<'a, Self> {
        let mut tokens = Self { next: text, rest: text };
        tokens.advance().map(|_| tokens)
    }

    /// Moves on, and gives the token that was next.
    pub(super) fn advance(&mut self) -> Reading<'a, &'a str> {
        let mut text = self.rest.trim_start();
        while text.starts_with('#') || text.starts_with("//") || text.starts_with("/*") {
            let after = match text.strip_prefix("/*") {
                Some(comment) => comment.split_once("*/").map(|(_, after)| after),
                None => Some(&text[first_line(text).len()..]),
            };
            text =
                after.ok_or_else(|| Flaw::new(text, "this comment is never closed"))?.trim_start();
        }
        let length = match text.chars().next() {
            None => Some(0),
            Some('"') => string_length(text),
            Some('<') => markup_length(text),
            Some('-') if text.starts_with("->") || text.starts_with("--") => Some(2),
            Some(first) if is_word(first) || first == '-' => Some(word_length(text)),
            Some(first) => Some(first.len_utf8()),
        };
        let length = length.ok_or_else(|| Flaw::new(text, "this name is never closed"))?;
        self.rest = &text[length..];
        Ok(std::mem::replace(&mut self.next, &text[..length]))
    }

    pub(super) fn is(&self, token: &str) -> bool {
        self.next.eq_ignore_ascii_case(token)
    }

    /// Moves past `token` if it is next, and says whether it was.
    pub(super) fn skip(&mut self, token: &str) -> Reading<'a, bool> {
        if self.is(token) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, token: &str) -> Reading<'a, ()> {
        if self.skip(token)? { Ok(()) } else { Err(Flaw::found(self.next, &format!("`{token}`"))) }
    }

    /// Takes a name or a value, with any quoted parts that `+` joins to it.
    pub(super) fn name(&mut self, expected: &str) -> Reading<'a, Cow<'a, str>> {
        let token = self.next;
        if token.starts_with('"') {
            let mut name = unquoted(self.advance()?);
            while self.skip("+")? {
                if !self.next.starts_with('"') {
                    return Err(Flaw::found(self.next, "a quoted text after `+`"));
                }
                name.to_mut().push_str(&unquoted(self.advance()?));
            }
            return Ok(name);
        }
        let name = match token.strip_prefix('<') {
            Some(markup) => &markup[..markup.len() - 1],
            None if token.ends_with(is_word) => token,
            None => return Err(Flaw::found(token, expected)),
        };
        self.advance().map(|_| name.into())
    }
}

/// A name or a number. People leave the quotes off `1e-3`, so a number's exponent may have a sign.
fn word_length(text: &str) -> usize {
    let end_from =
        |start: usize| text[start..].find(|it| !is_word(it)).map_or(text.len(), |at| start + at);
    let end = end_from(usize::from(text.starts_with('-')));
    let (word, after) = text.split_at(end);
    let has_exponent = word.starts_with(|it: char| it.is_ascii_digit() || "-.".contains(it))
        && word.ends_with(['e', 'E'])
        && matches!(after.as_bytes(), [b'-' | b'+', b'0'..=b'9', ..]);
    if has_exponent { end_from(end + 1) } else { end }
}

fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index + 1),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

fn markup_length(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let closes = |byte| {
        depth = depth + usize::from(byte == b'<') - usize::from(byte == b'>');
        depth == 0
    };
    text.bytes().position(closes).map(|index| index + 1)
}

/// A backslash escapes a quote, a backslash or the end of a line, and otherwise stands for itself.
fn unquoted(token: &str) -> Cow<'_, str> {
    let mut rest = &token[1..token.len() - 1];
    if !rest.contains('\\') {
        return rest.into();
    }
    let mut name = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        name.push_str(before);
        let (kept, skipped) = match after.as_bytes() {
            [b'"' | b'\\', ..] => (&after[..1], 1),
            [b'\r', b'\n', ..] => ("", 2),
            [b'\n', ..] => ("", 1),
            _ => ("\\", 0),
        };
        name.push_str(kept);
        rest = &after[skipped..];
    }
    (name + rest).into()
}
