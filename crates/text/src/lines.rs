//! A text as lines, and as blocks of lines with a title above.

use crate::Span;

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text.strip_prefix('\u{feff}').unwrap_or(text), number: 0 }
}

/// See [`lines`]. A clone is a bookmark.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
        self.number += 1;
        Some(Span::new(line, self.number))
    }
}

/// A line without its `#` comment; `None` if it is only a comment, or Excel's `sep=;` note.
fn uncommented(line: Span<'_>) -> Option<Span<'_>> {
    let content = line.before('#');
    let only_comment = content.as_str().len() < line.as_str().len() && content.is_blank();
    let separator_note = line.line() == 1 && line.unpadded().as_str().eq_ignore_ascii_case("sep=");
    (!only_comment && !separator_note).then_some(content)
}

/// The runs of lines in `text` that blank lines set apart, without `#` comments.
///
/// Prose above a run, as [`Span::reads_as_title`] tells it with `alphabet`, is the run's title. Prose
/// with no rows after it is returned as a row, so that the reader can say what is wrong with it.
pub fn blocks<'a>(text: &'a str, alphabet: &'a str) -> Blocks<'a> {
    Blocks { lines: lines(text), alphabet, keyword: None, is_inside: false }
}

/// See [`blocks`].
#[derive(Clone, Debug)]
pub struct Blocks<'a> {
    lines: Lines<'a>,
    alphabet: &'a str,
    keyword: Option<&'a str>,
    /// Whether `lines` still stands within the block that was returned last.
    is_inside: bool,
}

impl<'a> Blocks<'a> {
    /// Takes a line for a row, and never for a title, if `keyword` is its first word and no prose
    /// follows.
    #[must_use]
    pub fn with_keyword(self, keyword: &'a str) -> Self {
        Self { keyword: Some(keyword), ..self }
    }

    fn is_prose(&self, line: Span<'_>) -> bool {
        let mut words = line.words().map(Span::as_str);
        let opens_with_keyword = words
            .next()
            .zip(self.keyword)
            .is_some_and(|(word, keyword)| word.eq_ignore_ascii_case(keyword));
        line.reads_as_title(self.alphabet)
            && (!opens_with_keyword || words.any(|word| word.contains(char::is_alphabetic)))
    }
}

/// A run of lines with no blank one among them.
#[derive(Clone, Debug)]
pub struct Block<'a> {
    title: Option<Span<'a>>,
    first: Span<'a>,
    rest: Lines<'a>,
}

impl<'a> Block<'a> {
    /// The first line of prose above it.
    pub fn title(&self) -> Option<String> {
        self.title.map(|title| title.unpadded().as_str().to_owned())
    }

    /// The first row.
    pub fn first(&self) -> Span<'a> {
        self.first
    }

    /// The rows, read as they are asked for, so a block of any length costs no memory.
    pub fn rows(&self) -> impl Iterator<Item = Span<'a>> + Clone + use<'a> {
        let rest = self.rest.clone().filter_map(uncommented).take_while(|row| !row.is_blank());
        std::iter::once(self.first).chain(rest)
    }
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        if std::mem::take(&mut self.is_inside) {
            self.lines.by_ref().filter_map(uncommented).find(|row| row.is_blank());
        }
        let mut prose: Option<Block<'a>> = None;
        while let Some(line) = self.lines.next() {
            let Some(first) = uncommented(line).filter(|row| !row.is_blank()) else { continue };
            let block = Block { title: None, first, rest: self.lines.clone() };
            if self.is_prose(first) {
                prose.get_or_insert(block);
                continue;
            }
            self.is_inside = true;
            return Some(Block { title: prose.map(|prose| prose.first), ..block });
        }
        prose
    }
}
