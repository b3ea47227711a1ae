//! JSON values as slices of the text, which keeps their places, their order and every digit.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;
use unriddle_text::MAX_DEPTH;

use super::flaw::{At, Flaw, Reading, offset};
use super::lists::{Nesting, Node};
use crate::graph::format::Syntax;
use crate::graph::watch::Watch;

/// `serde_json` cannot be stopped, so it gets no list longer than this. A longer one is taken item by item.
const LONGEST_UNWATCHED: usize = 1 << 18;
/// So many bytes take it about as long as a token takes the other readers.
const BYTES_PER_STEP: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Json<'w>(pub(super) &'w Watch);

impl Json<'_> {
    /// The value that `text` starts with.
    pub(super) fn first_value(self, text: &str) -> Reading<'_, &str> {
        if text.bytes().take_while(|&byte| byte == b'[').nth(MAX_DEPTH).is_some() {
            return Err(too_deep(text));
        }
        self.value(text, 0)
    }

    fn value(self, text: &str, depth: usize) -> Reading<'_, &str> {
        let is_nested = text.starts_with(['[', '{']);
        let near =
            if is_nested { &text[..text.floor_char_boundary(LONGEST_UNWATCHED)] } else { text };
        match <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(near)) {
            Ok(value) => {
                self.0.skim(1 + value.get().len() / BYTES_PER_STEP).at(text).map(|()| value.get())
            }
            Err(error) if near.len() == text.len() => Err(flaw(text, &error)),
            Err(_) if depth == MAX_DEPTH => Err(too_deep(text)),
            Err(_) => self.parts(text, depth + 1, |_| Ok(())),
        }
    }

    /// The list or object that `text` starts with. `visit` gets its items, or its keys and values in turn.
    fn parts<'a>(
        self,
        text: &'a str,
        depth: usize,
        mut visit: impl FnMut(&'a str) -> Reading<'a, ()>,
    ) -> Reading<'a, &'a str> {
        let (closer, mut is_key) = if text.starts_with('{') { ('}', true) } else { (']', false) };
        let mut rest = text[1..].trim_ascii_start();
        let mut is_due = !rest.starts_with(closer);
        while is_due {
            if is_key && !rest.starts_with('"') {
                return Err(invalid(rest, "key must be a string"));
            }
            let part = self.value(rest, depth)?;
            visit(part)?;
            rest = rest[offset(rest, part) + part.len()..].trim_ascii_start();
            match rest.strip_prefix(if is_key { ':' } else { ',' }) {
                Some(after) => rest = after.trim_ascii_start(),
                None if is_key => return Err(invalid(rest, "expected `:`")),
                None if rest.starts_with(closer) => is_due = false,
                None => return Err(invalid(rest, &format!("expected `,` or `{closer}`"))),
            }
            is_key = !is_key && closer == '}';
        }
        Ok(&text[..=offset(text, rest)])
    }
}

fn too_deep(text: &str) -> Flaw<'_> {
    Flaw::new(text, format!("lists are nested past the limit of {MAX_DEPTH} deep"))
}

fn invalid<'a>(at: &'a str, cause: &str) -> Flaw<'a> {
    Flaw::new(at, format!("this is not valid JSON: {cause}"))
}

fn flaw<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    let above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let cause = if error.is_eof() { "it ends before a bracket or quote is closed" } else { cause };
    invalid(&text[text.floor_char_boundary(at)..], cause)
}

impl Nesting for Json<'_> {
    const SYNTAX: Syntax = Syntax::Json;

    fn open<'a>(&self, value: &'a str) -> Reading<'a, Node<'a>> {
        Ok(match value.bytes().next() {
            Some(opener @ (b'[' | b'{')) => {
                let mut parts = Vec::new();
                self.parts(value, 0, |part| {
                    parts.push(part);
                    self.0.list(size_of_val(&parts[..])).at(part)
                })?;
                match opener {
                    b'[' => Node::List(parts),
                    _ => Node::Object(parts.chunks(2).map(|pair| (pair[0], pair[1])).collect()),
                }
            }
            Some(b'"') if value.contains('\\') => {
                let text = serde_json::from_str(value).map_err(|error| flaw(value, &error))?;
                Node::Atom(Cow::Owned(text))
            }
            Some(b'"') => Node::Atom(value[1..value.len() - 1].into()),
            Some(b'n') => Node::Nothing,
            _ => Node::Atom(value.into()),
        })
    }
}
