//! Small pieces of the sentences that readers and drawings write.

use std::fmt::Display;

/// `text` with control characters replaced, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// A user's text in quotes, cut short if it is long, for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// Whether a spreadsheet would run `text`, with or without the apostrophes that it starts with.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// `text` for a spreadsheet's cell: on one line and with no control character. One that starts like a
/// formula would be run, so it gets the apostrophe that marks it as text.
pub fn inert(text: &str) -> String {
    let text = printable(&text.replace(['\n', '\r'], " "));
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// A cell's text without the apostrophe that [`inert`] gave it.
pub fn without_mark(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// A number with its thousands marked: `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun, which takes a plain `s`: `1 move`, `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Items as a sentence lists them: `1, 2 or 3`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}
