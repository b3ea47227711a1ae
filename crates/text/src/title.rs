//! Tells a title from a row of a puzzle with a slip in it.

use crate::Span;
use crate::cells::is_separator;
use crate::span::is_digits;

impl Span<'_> {
    /// Whether this line is a date, or a name and a number: `2024-03-01`, `Row 1`, `Ex. 2`, `Q3`.
    /// Its shape tells, so the name may be spelled with the letters of a puzzle.
    pub fn reads_as_label(self) -> bool {
        let text = self.unpadded().as_str();
        let Some(first) = text.chars().next().filter(char::is_ascii_uppercase) else {
            let is_date = text.len() == 10 && text.split('-').map(str::len).eq([4, 2, 2]);
            return is_date && text.split('-').all(is_digits);
        };
        let rest = text[1..].trim_start_matches(|it: char| it.is_ascii_lowercase());
        let number = match text.len() - rest.len() {
            1 => Some(rest).filter(|_| first == 'Q'),
            _ => rest.trim_start_matches('.').strip_prefix(' '),
        };
        number.is_some_and(|number| number.len() <= 2 && is_digits(number))
    }

    /// Whether this line is prose, and so no mistyped row of a puzzle that is written with digits,
    /// punctuation and the letters of `alphabet` (given in lower case).
    ///
    /// It takes two different letters side by side, and two from outside the alphabet. A line that
    /// starts with a digit or with a word of the puzzle's own must be at least half such letters. A
    /// [label](Self::reads_as_label) is a title too.
    pub fn reads_as_title(self, alphabet: &str) -> bool {
        const LONGEST_TITLE: usize = 1000;
        let is_foreign = |letter: &char| {
            letter.is_alphabetic() && !alphabet.contains(letter.to_ascii_lowercase())
        };
        let text = self.as_str();
        if text.len() > LONGEST_TITLE {
            return false;
        }
        if self.reads_as_label() {
            return true;
        }
        let foreign = text.chars().filter(is_foreign).count();
        let symbols = text.chars().filter(|&symbol| !is_separator(symbol)).count();
        let opens_with_prose = self.words().find(|&word| !is_ornament(word)).is_some_and(|word| {
            let word = word.as_str();
            !word.starts_with(|first: char| first.is_ascii_digit())
                && word.chars().filter(is_foreign).count() >= 2
        });
        // A row in symbols that we do not know, such as `N,N,O` or `PPP`, has no such pair.
        let is_spelled = text
            .chars()
            .zip(text.chars().skip(1))
            .any(|(one, next)| one.is_alphabetic() && next.is_alphabetic() && one != next);
        is_spelled && foreign >= 2 && (opens_with_prose || 2 * foreign > symbols)
    }
}

/// Whether `word` is such as the `===` or `//` before a heading.
fn is_ornament(word: Span<'_>) -> bool {
    word.as_str().len() > 1 && word.as_str().chars().all(|it| "=-~/".contains(it))
}
