//! JSON values as slices of the text, which keeps their places, their order and every digit.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use unriddle_text::MAX_DEPTH;

use super::flaw::{Flaw, Reading};
use super::lists::{Nesting, Node};
use crate::graph::format::Syntax;
use crate::graph::watch::Watch;

#[derive(Clone, Copy)]
pub(super) struct Json<'w>(pub(super) &'w Watch);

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

impl Nesting for Json<'_> {
    const SYNTAX: Syntax = Syntax::Json;

    fn open<'a>(&self, value: &'a str) -> Reading<'a, Node<'a>> {
        let node = match value.bytes().next() {
            Some(b'[' | b'{') => serde_json::Deserializer::from_str(value).deserialize_any(*self),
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

/// Takes a list's items, or an object's members in order, with any repeated keys.
impl<'a> Visitor<'a> for Json<'_> {
    type Value = Node<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<&RawValue>()? {
            self.0.list(size_of_val(&items[..])).map_err(Error::custom)?;
            items.push(item.get());
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.list(size_of_val(&members[..])).map_err(Error::custom)?;
            members.push((key.get(), value.get()));
        }
        Ok(Node::Object(members))
    }
}
