//! JSON values as slices of the text, which keeps their places, their order and every digit.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use unriddle_text::MAX_DEPTH;

use super::flaw::{Flaw, Reading};
use super::lists::{Nesting, Node};
use crate::graph::format::Syntax;

pub(super) struct Json;

/// The value that `text` starts with.
pub(super) fn first_value(text: &str) -> Reading<'_, &str> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text));
    if text.bytes().take_while(|&byte| byte == b'[').nth(MAX_DEPTH).is_some() {
        return Err(Flaw::new(
            text,
            format!("lists are nested past the limit of {MAX_DEPTH} deep"),
        ));
    }
    value.map(RawValue::get).map_err(|error| flaw(text, &error))
}

fn flaw<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    let above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let cause = if error.is_eof() { "it ends before a bracket or quote is closed" } else { cause };
    Flaw::new(&text[text.floor_char_boundary(at)..], format!("this is not valid JSON: {cause}"))
}

impl Nesting for Json {
    const SYNTAX: Syntax = Syntax::Json;

    fn open<'a>(&self, value: &'a str) -> Reading<'a, Node<'a>> {
        let node = match value.bytes().next() {
            Some(b'[') => serde_json::from_str::<Vec<&RawValue>>(value)
                .map(|items| Node::List(items.into_iter().map(RawValue::get).collect())),
            Some(b'{') => serde_json::Deserializer::from_str(value).deserialize_map(Members),
            Some(b'"') if value.contains('\\') => {
                serde_json::from_str(value).map(|text| Node::Atom(Cow::Owned(text)))
            }
            Some(b'"') => Ok(Node::Atom(value[1..value.len() - 1].into())),
            Some(b'n') => Ok(Node::Nothing),
            _ => Ok(Node::Atom(value.into())),
        };
        node.map_err(|error| flaw(value, &error))
    }
}

/// Takes an object's members in order, with any repeated keys.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Node<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((key.get(), value.get()));
        }
        Ok(Node::Object(members))
    }
}
