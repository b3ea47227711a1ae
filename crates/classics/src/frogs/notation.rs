//! The sizes that are asked for: `3`, or a range such as `1..7`.

use std::ops::RangeInclusive;

use unriddle_text::{Entries, Entry, InputError, Span, blocks, quoted};

use super::Frogs;

const EXPECTED: &str = "the number of each kind, such as 3, or a range such as 1..7";

/// An entry for each number or range in `text`. A range includes both its ends, and each n in it is
/// one that [`Frogs::new`] takes.
pub fn read(text: &str) -> Entries<'_, RangeInclusive<usize>> {
    let entries = blocks(text, "").flat_map(|block| {
        let title = block.title();
        block.rows().flat_map(Span::words).map(move |word| Entry::new(title.clone(), sizes(word)))
    });
    Entries::new(entries, EXPECTED)
}

fn sizes(word: Span<'_>) -> Result<RangeInclusive<usize>, InputError> {
    let text = word.as_str();
    let mark = ["..=", "..", "-", "–", ":"]
        .into_iter()
        .find_map(|mark| Some((text.find(mark).filter(|&at| at > 0)?, mark.len())));
    let (first, last) =
        mark.map_or((word, word), |(at, length)| (word.slice(0..at), word.after(at + length)));
    let size = |end: Span<'_>| {
        Frogs::new(end.number(EXPECTED)?)
            .map(|frogs| frogs.pairs())
            .map_err(|error| end.locate(error))
    };
    let range = size(first)?..=size(last)?;
    if range.is_empty() {
        return Err(
            word.error(format!("found {}; expected the smaller number first", quoted(text)))
        );
    }
    Ok(range)
}
