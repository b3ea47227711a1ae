//! Keeps a huge text from delaying its own refusal.

use crate::{Entry, InputError, lines, place_after};

/// A text of this length is looked through in a fraction of a second.
const LONGEST_SEARCHED: usize = 8 << 20;

/// The start of `text`, from which its format is told. It has room for the clues of any one puzzle.
pub fn head(text: &str) -> &str {
    const MOST_LINES: usize = 20_000;
    let text = &text[..text.floor_char_boundary(LONGEST_SEARCHED)];
    lines(text).nth(MOST_LINES).map_or(text, |line| &text[..line.offset_in(text)])
}

/// The bytes of more empty cells on end than any spreadsheet has columns.
pub(crate) const LONGEST_PADDING: usize = 64 << 10;

/// Refuses a row with over 64 KB of empty cells on end. Readers look through such padding many times over.
pub fn check_padding(text: &str) -> Result<(), InputError> {
    let is_padding = |byte: &&u8| b",;\t\" ".contains(byte);
    // A run that is too long covers one of these places.
    for place in (0..text.len()).step_by(LONGEST_PADDING) {
        let (before, after) = text.as_bytes().split_at(place);
        let start = place - before.iter().rev().take_while(is_padding).count();
        let end = place + after.iter().take(LONGEST_PADDING + 1).take_while(is_padding).count();
        if end - start > LONGEST_PADDING {
            let (line, column) = place_after((1, 1), text, start);
            let message = "these empty cells are past the limit of 64 KB in a row";
            return Err(InputError::new(message).at(line, column));
        }
    }
    Ok(())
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
            if has_ended { error.ending_the_input() } else { error }
        });
        Some(Entry::new(entry.title, puzzle))
    })
}
