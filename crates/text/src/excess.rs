//! Keeps a huge text from delaying its own refusal.

use crate::{Entry, InputError, lines};

/// A text of this length is looked through in a fraction of a second.
const LONGEST_SEARCHED: usize = 8 << 20;

/// The start of `text`, from which its format is told. It has room for the clues of any one puzzle.
pub fn head(text: &str) -> &str {
    const MOST_LINES: usize = 20_000;
    let text = &text[..text.floor_char_boundary(LONGEST_SEARCHED)];
    lines(text).nth(MOST_LINES).map_or(text, |line| &text[..line.offset_in(text)])
}

/// The `entries` of `text`. In a huge text they end at a puzzle that is past a limit, and its error
/// says so: the search for the next puzzle could take many seconds.
pub fn until_excess<T>(
    text: &str,
    mut entries: impl Iterator<Item = Entry<T>>,
) -> impl Iterator<Item = Entry<T>> {
    let (is_huge, mut has_ended) = (text.len() > LONGEST_SEARCHED, false);
    std::iter::from_fn(move || {
        let entry = (!has_ended).then(|| entries.next())??;
        let puzzle = entry.puzzle.map_err(|error: InputError| {
            has_ended = is_huge && error.is_past_a_limit();
            if has_ended { error.noting("the rest of this input is not read") } else { error }
        });
        Some(Entry::new(entry.title, puzzle))
    })
}
