//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use unriddle_text::{Entries, InputError};

/// More puzzles in one text show nothing new.
const MOST_ENTRIES: usize = 8;

/// A first input, and the second one that follows `@@` if there is one.
pub fn halves(text: &str) -> (&str, &str) {
    text.split_once("@@").unwrap_or((text, text))
}

/// The first puzzles of a text. No text goes unanswered, and no error is without words.
pub fn puzzles<T>(entries: Entries<'_, T>) -> Vec<T> {
    let results: Vec<_> = entries.take(MOST_ENTRIES).map(|entry| entry.puzzle).collect();
    assert!(!results.is_empty());
    let has_words = |error: &InputError| assert!(!error.message().is_empty());
    results.into_iter().filter_map(|result| result.inspect_err(has_words).ok()).collect()
}

/// What `text` says, if it can be read. Written out, that must read as the same.
pub fn round_trip<T>(text: &str) -> Option<T>
where
    T: FromStr<Err: Debug> + Display + PartialEq + Debug,
{
    let value: T = text.parse().ok()?;
    let written = value.to_string();
    assert_eq!(written.parse::<T>().expect(&written), value, "{written}");
    Some(value)
}
