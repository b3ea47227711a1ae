//! A line as words, or as a spreadsheet's cells.

use crate::Span;
use crate::span::is_space;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '"')
}

impl<'a> Span<'a> {
    /// Whether it holds nothing but spaces and a spreadsheet's empty cells.
    pub fn is_blank(self) -> bool {
        self.as_str().chars().all(is_separator)
    }

    /// What stands between spaces, tabs, commas, semicolons and double quotes. No word is empty.
    pub fn words(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.split(is_separator).filter(|word| !word.is_empty())
    }

    /// The cells of a spreadsheet's row, trimmed and unquoted, with the empty ones kept. A line with
    /// no comma, semicolon or tab has no empty cells, and gives its [`words`](Self::words). So does
    /// a cell that holds several.
    pub fn cells(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let delimiter = DELIMITERS.into_iter().find(|&mark| self.as_str().contains(mark));
        self.split(move |character| Some(character) == delimiter).flat_map(move |cell| {
            let empty = (delimiter.is_some() && cell.is_blank()).then(|| cell.slice(0..0));
            cell.words().chain(empty)
        })
    }

    /// Without the spaces, quotes and empty cells that pad it at either end.
    #[must_use]
    pub fn unpadded(self) -> Self {
        self.trim_matches(is_separator)
    }

    /// Whether this line is prose, and so no mistyped row of a puzzle that is written with digits,
    /// punctuation and the letters of `alphabet` (given in lower case).
    ///
    /// It takes two different letters side by side, and two from outside the alphabet. A line that
    /// starts with a digit or with a word of the puzzle's own must be at least half such letters.
    pub fn reads_as_title(self, alphabet: &str) -> bool {
        const LONGEST_TITLE: usize = 1000;
        let is_foreign = |letter: &char| {
            letter.is_alphabetic() && !alphabet.contains(letter.to_ascii_lowercase())
        };
        let text = self.as_str();
        if text.len() > LONGEST_TITLE {
            return false;
        }
        let foreign = text.chars().filter(is_foreign).count();
        let symbols = text.chars().filter(|&symbol| !is_separator(symbol)).count();
        let opens_with_prose = self.words().next().is_some_and(|word| {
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
