//! The `.non` format: keys in any order, of which `rows` and `columns` head a clue a line.
//!
//! A blank line is both an empty clue and a separator, so the clues cannot be read until the sizes
//! are known. A first pass collects the keys and marks where the clues begin; a second reads them.

use html_escape::decode_html_entities;
use unriddle_text::{Entry, InputError, Span, counted, quoted};

use super::clue::too_large;
use super::inks::{Inks, ink};
use super::{clipped, starts_with_digit, typed_lines};
use crate::puzzle::check_side;
use crate::{Credits, MAX_SIDE, Puzzle, Run};

/// Rows or columns, and the words that go with them.
#[derive(Clone, Copy)]
struct Side {
    noun: &'static str,
    size_key: &'static str,
}

const SIDES: [Side; 2] =
    [Side { noun: "row", size_key: "height" }, Side { noun: "column", size_key: "width" }];

enum Key {
    /// `height` or `width`, by its index in [`SIDES`].
    Size(usize),
    /// `rows` or `columns`, likewise.
    Clues(usize),
    Colour,
    Credit(fn(&mut Credits) -> &mut Option<String>),
    Goal,
}

/// A line's key, if it is a known one, and the rest of the line.
fn key(line: Span<'_>) -> Option<(Key, Span<'_>)> {
    const LONGEST_KEY: usize = 9;
    let line = line.trim_matches(|it| it.is_whitespace() || matches!(it, ',' | ';'));
    let end = line.as_str().find(|it: char| !it.is_alphabetic()).unwrap_or(line.as_str().len());
    let word =
        Some(&line.as_str()[..end]).filter(|word| (1..=LONGEST_KEY).contains(&word.len()))?;
    let value = line.after(end).trim_matches(|it| it.is_whitespace() || ",;:=".contains(it));
    if line.after(end).as_str().starts_with(['-', '_']) {
        return None;
    }
    let is_bare = value.before('#').is_blank();
    let key = match word.to_ascii_lowercase().as_str() {
        "height" => Key::Size(0),
        "width" => Key::Size(1),
        "rows" if is_bare => Key::Clues(0),
        "columns" if is_bare => Key::Clues(1),
        "color" | "colour" => Key::Colour,
        "title" => Key::Credit(|credits| &mut credits.title),
        "by" | "author" => Key::Credit(|credits| &mut credits.author),
        "copyright" => Key::Credit(|credits| &mut credits.copyright),
        "license" | "licence" => Key::Credit(|credits| &mut credits.licence),
        "catalogue" => Key::Credit(|credits| &mut credits.catalogue),
        "goal" => Key::Goal,
        _ => return None,
    };
    Some((key, value))
}

/// Whether `line` marks its text as being in this format.
pub(super) fn is_telltale(line: Span<'_>) -> bool {
    let first = line.split(|it| it == '/').next().unwrap_or(line);
    match key(first) {
        Some((Key::Size(_), value)) => value.as_str().starts_with(|it: char| it.is_ascii_digit()),
        Some((Key::Clues(_), _)) => !first.as_str().ends_with('='),
        Some((Key::Credit(_), value)) => value.as_str().starts_with('"'),
        Some((Key::Colour, value)) => ink(value).is_ok(),
        _ => false,
    }
}

/// Whether `text` has a line `rows` or `columns`.
pub(super) fn has_sections(text: &str) -> bool {
    typed_lines(text).any(|line| matches!(key(line), Some((Key::Clues(_), _))))
}

/// Whether `line` parts two puzzles of a `.nonpack`.
fn is_divider(line: Span<'_>) -> bool {
    line.unpadded().as_str().starts_with("====")
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let (mut lines, mut is_inside) = (typed_lines(text).peekable(), false);
    std::iter::from_fn(move || {
        if std::mem::replace(&mut is_inside, true) {
            lines.find(|&line| is_divider(line));
        }
        while lines.next_if(|&line| line.is_blank() || is_divider(line)).is_some() {}
        let first = *lines.peek()?;
        let own = lines.clone().take_while(|&line| !is_divider(line));
        let mut keys = Keys::new();
        let puzzle = keys.collect(own).and_then(|()| keys.puzzle());
        Some(Entry::new(keys.credits.title, puzzle.map_err(|error| first.locate(error))))
    })
}

/// What the first pass finds.
struct Keys<'a, Lines> {
    sizes: [Option<usize>; 2],
    /// The keyword, and the lines after it.
    sections: [Option<(Span<'a>, Lines)>; 2],
    inks: Inks,
    credits: Credits,
}

impl<'a, Lines: Iterator<Item = Span<'a>> + Clone> Keys<'a, Lines> {
    fn new() -> Self {
        let (inks, credits) = Default::default();
        Self { sizes: [None; 2], sections: [None, None], inks, credits }
    }

    fn collect(&mut self, mut lines: Lines) -> Result<(), InputError> {
        let (mut is_first, mut in_clues, mut clues) = (true, false, 0);
        while let Some(line) = lines.next() {
            let is_prose = std::mem::take(&mut is_first) && !is_telltale(line);
            match key(line) {
                Some((Key::Size(_) | Key::Colour, _)) | None
                    if is_prose && line.reads_as_title("") =>
                {
                    self.credits.title = Some(line.unpadded().as_str().to_owned());
                }
                Some((key, value)) => {
                    in_clues = matches!(key, Key::Clues(_));
                    self.take(key, line.unpadded(), value, &lines)?;
                }
                None if !in_clues && starts_with_digit(line) => {
                    return Err(line.unpadded().unexpected("`rows` or `columns` above the clues"));
                }
                None if starts_with_digit(line) => {
                    // A slight excess is left to the second pass, which can tell its direction.
                    clues += 1;
                    if clues > 4 * MAX_SIDE {
                        return Err(too_large(line));
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        key: Key,
        line: Span<'a>,
        value: Span<'a>,
        rest: &Lines,
    ) -> Result<(), InputError> {
        let is_repeated = match key {
            Key::Size(side) => {
                let Side { noun, .. } = SIDES[side];
                let size = value.before('#').unpadded().number(&format!("a number of {noun}s"))?;
                check_side(size, noun).map_err(|error| value.locate(error))?;
                self.sizes[side].replace(size).is_some()
            }
            Key::Clues(side) => self.sections[side].replace((line, rest.clone())).is_some(),
            Key::Colour => return self.inks.declare(value),
            Key::Credit(field) => {
                *field(&mut self.credits) = credit(value);
                false
            }
            Key::Goal => false,
        };
        if is_repeated {
            return Err(line.error(format!(
                "found {}, whose key was given before; expected a line `====` between puzzles",
                quoted(line.as_str())
            )));
        }
        Ok(())
    }

    fn puzzle(&mut self) -> Result<Puzzle, InputError> {
        let (rows, columns) = (self.section(0)?, self.section(1)?);
        rows.check_last_line(&columns)?;
        columns.check_last_line(&rows)?;
        let puzzle = Puzzle::in_colour(rows.clues, columns.clues, self.inks.palette())?;
        Ok(puzzle.with_credits(self.credits.clone()))
    }

    fn section(&mut self, index: usize) -> Result<Section<'a>, InputError> {
        let side @ Side { noun, size_key } = SIDES[index];
        let missing = |what: String| InputError::new(format!("found no {what}"));
        let size = self.sizes[index].ok_or_else(|| {
            missing(format!("`{size_key}`; expected a line such as `{size_key} 10`"))
        })?;
        let (keyword, lines) = self.sections[index].take().ok_or_else(|| {
            missing(format!("line `{noun}s`; expected one, with the {noun} clues below it"))
        })?;
        let lines = lines.take_while(|&line| key(line).is_none());
        // Blank lines under the keyword are spacing if there are enough clues without them.
        let filled = lines.clone().filter(|&line| starts_with_digit(line)).take(size + 1).count();
        let mut lines = lines.skip_while(|line| filled == size && line.is_blank());

        let mut section = Section { side, keyword, clues: Vec::new(), ends_in_doubt: false };
        for line in lines.by_ref().take(size) {
            section.clues.push(self.inks.clue(line.before('#'))?);
            section.ends_in_doubt = line.is_blank();
        }
        if section.clues.len() < size {
            let found = section.clues.len() - usize::from(section.ends_in_doubt);
            return Err(keyword.error(side.miscount(found, size)));
        }
        section.ends_in_doubt &= lines.clone().next().is_none_or(|line| !line.is_blank());
        let mut surplus = lines.filter(|&line| starts_with_digit(line));
        match surplus.next() {
            Some(line) => Err(line.error(side.miscount(size + 1 + surplus.count(), size))),
            None => Ok(section),
        }
    }
}

impl Side {
    fn miscount(self, found: usize, size: usize) -> String {
        let found = counted(found, &format!("{} clue", self.noun));
        format!("found {found}; expected {size}, the puzzle's {}", self.size_key)
    }
}

/// The clues of the rows or of the columns.
struct Section<'a> {
    side: Side,
    keyword: Span<'a>,
    clues: Vec<Vec<Run>>,
    /// Whether the last clue is a blank line that could as well be the separator.
    ends_in_doubt: bool,
}

impl Section<'_> {
    /// Refuses a separator that has stood in for a missing clue, as the totals then show.
    fn check_last_line(&self, other: &Self) -> Result<(), InputError> {
        let total = |section: &Self| -> u64 {
            section.clues.iter().flatten().map(|run| u64::from(run.length)).sum()
        };
        if !self.ends_in_doubt || total(self) >= total(other) {
            return Ok(());
        }
        let miscount = self.side.miscount(self.clues.len() - 1, self.clues.len());
        Err(self.keyword.error(format!("{miscount} (write `0` for an empty {})", self.side.noun)))
    }
}

/// A string without its quotes and with its HTML entities decoded.
fn credit(value: Span<'_>) -> Option<String> {
    let text = value.as_str();
    let text = text.strip_prefix('"').map_or(text, |it| it.rsplit_once('"').map_or(it, |it| it.0));
    let text = decode_html_entities(clipped(text));
    (!text.trim().is_empty()).then(|| text.trim().to_owned())
}
