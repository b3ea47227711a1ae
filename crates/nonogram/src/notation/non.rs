//! The `.non` format: keys in any order, of which `rows` and `columns` head a clue a line.
//!
//! A blank line is both an empty clue and a separator, so the clues cannot be read until the sizes
//! are known. A first pass collects the keys and marks where the clues begin; a second reads them.

use std::collections::BTreeSet;
use std::iter;

use html_escape::decode_html_entities;
use unriddle_text::{Entry, InputError, Span, counted, quoted};

use super::clue::too_large;
use super::inks::{Inks, ink};
use super::{clipped, sides, starts_with_digit, typed_lines};
use crate::puzzle::check_side;
use crate::{Credits, Ink, MAX_SIDE, Puzzle, Run, colours};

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
    /// `rows` or `columns`, likewise, with or without their number.
    Clues(usize),
    Colour,
    Credit(fn(&mut Credits) -> &mut Option<String>),
    Goal,
    /// A game in progress.
    Saved,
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
    let heading = || line.before('#').before('(').unpadded();
    let size = Some(value.before('#').unpadded().trim_matches(|it| "():".contains(it)))
        .filter(|it| it.number::<u32>("").is_ok());
    if let Some(side) = sides::named(word)
        && (size.is_some() || heading().words().nth(2).is_none() && is_heading(heading()))
    {
        return Some((Key::Clues(side), size.unwrap_or(value.slice(0..0))));
    }
    let key = match word.to_ascii_lowercase().as_str() {
        "height" => Key::Size(0),
        "width" => Key::Size(1),
        "color" | "colour" => Key::Colour,
        "title" => Key::Credit(|credits| &mut credits.title),
        "by" | "author" => Key::Credit(|credits| &mut credits.author),
        "copyright" => Key::Credit(|credits| &mut credits.copyright),
        "license" | "licence" => Key::Credit(|credits| &mut credits.licence),
        "catalogue" => Key::Credit(|credits| &mut credits.catalogue),
        "goal" => Key::Goal,
        "saved" => Key::Saved,
        _ => return None,
    };
    Some((key, value))
}

/// Whether `line` is such as `rows` or `Column clues:`, and has no clue on it.
fn is_heading(line: Span<'_>) -> bool {
    sides::named(line.as_str()).is_some()
        && !line.as_str().contains(|it: char| it.is_ascii_digit() || it == '[')
}

/// Whether `line` is a key that has no use here, such as `difficulty "easy"`, and so no title.
fn is_unknown_key(line: Span<'_>) -> bool {
    line.trim().as_str().split_once([' ', '\t']).is_some_and(|(key, value)| {
        key.bytes().all(|byte| byte.is_ascii_lowercase())
            && (value.trim().starts_with('"') || value.trim().parse::<f64>().is_ok())
    })
}

/// Whether `line` marks its text as being in this format.
pub(super) fn is_telltale(line: Span<'_>) -> bool {
    let first = line.split(|it| it == '/').next().unwrap_or(line);
    match key(first) {
        Some((Key::Size(_), value)) => value.as_str().starts_with(|it: char| it.is_ascii_digit()),
        Some((Key::Clues(_), _)) => !first.as_str().ends_with(['=', '(', '{']),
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

/// A clue such as `[1, 2]` without its brackets.
fn unbracketed(line: Span<'_>) -> Span<'_> {
    let inside = line.unpadded().as_str().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.map_or(line, |it| line.part(it))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let (mut lines, mut is_inside) = (typed_lines(text).map(unbracketed).peekable(), false);
    iter::from_fn(move || {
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
    /// What follows the key `goal`, and the lines after it.
    goal: Option<(Span<'a>, Lines)>,
}

impl<'a, Lines: Iterator<Item = Span<'a>> + Clone> Keys<'a, Lines> {
    fn new() -> Self {
        let (inks, credits) = Default::default();
        Self { sizes: [None; 2], sections: [None, None], inks, credits, goal: None }
    }

    fn collect(&mut self, mut lines: Lines) -> Result<(), InputError> {
        let (mut is_first, mut in_clues, mut in_goal, mut clues) = (true, false, false, 0);
        while let Some(line) = lines.next() {
            let is_prose = std::mem::take(&mut is_first) && !is_telltale(line);
            match key(line) {
                Some((Key::Size(_) | Key::Colour, _)) | None
                    if is_prose && line.reads_as_title("") && !is_unknown_key(line) =>
                {
                    self.credits.title = Some(line.unpadded().as_str().to_owned());
                }
                Some((key, value)) => {
                    in_clues = matches!(key, Key::Clues(_));
                    in_goal = matches!(key, Key::Goal | Key::Saved)
                        && value.as_str().matches('"').count() < 2;
                    self.take(key, line.unpadded(), value, &lines)?;
                }
                None if in_goal => in_goal = !line.as_str().trim_end().ends_with('"'),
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
            Key::Size(side) => self.sizes[side].replace(SIDES[side].size(value)?).is_some(),
            Key::Clues(side) => self.sections[side].replace((line, rest.clone())).is_some(),
            Key::Colour => return self.inks.declare(value),
            Key::Credit(field) => {
                *field(&mut self.credits) = credit(value);
                false
            }
            Key::Goal => {
                self.goal = Some((value, rest.clone()));
                false
            }
            Key::Saved => false,
        };
        if is_repeated {
            return Err(line.error(format!(
                "found {}, whose key was given before; expected a line `====` between puzzles",
                quoted(line.as_str())
            )));
        }
        Ok(())
    }

    /// Gives a colour to each letter that has none. One that only the rows or only the columns have is a
    /// slip, and is left to be refused.
    fn declare_the_rest(&mut self) -> Result<(), InputError> {
        let [Some((place, rows)), Some((_, columns))] = &self.sections else { return Ok(()) };
        let letters = |lines: &Lines| -> BTreeSet<char> {
            let clues = lines.clone().take_while(|&line| key(line).is_none());
            let clues = clues.filter(|&line| starts_with_digit(line));
            let words = clues.flat_map(|line| line.before('#').words().take(MAX_SIDE));
            words
                .filter_map(|word| word.as_str().chars().next_back())
                .filter(|it| it.is_alphabetic())
                .collect()
        };
        let in_rows = letters(rows);
        let in_columns = if in_rows.is_empty() { BTreeSet::new() } else { letters(columns) };
        let undeclared =
            in_rows.intersection(&in_columns).filter(|&&it| self.inks.named(it).is_none());
        for symbol in undeclared.copied().collect::<Vec<_>>() {
            let rgb = colours::unused(symbol, &self.inks.declared());
            self.inks.declare_as(symbol, Ink { symbol, rgb }, *place)?;
        }
        Ok(())
    }

    fn puzzle(&mut self) -> Result<Puzzle, InputError> {
        self.declare_the_rest()?;
        let (rows, columns) = (self.section(0)?, self.section(1)?);
        rows.check_last_line(&columns)?;
        columns.check_last_line(&rows)?;
        let puzzle = Puzzle::in_colour(rows.clues, columns.clues, self.inks.palette())?;
        let size = puzzle.width() * puzzle.height();
        let goal =
            self.goal.take().into_iter().flat_map(|(first, rest)| iter::once(first).chain(rest));
        let cells = goal.flat_map(|line| line.as_str().chars());
        let cells = cells.filter(|&it| !it.is_whitespace() && !"\",;".contains(it)).take(size);
        let puzzle = puzzle.with_goal(cells.map(|it| !matches!(it, '0' | '.')));
        Ok(puzzle.with_credits(self.credits.clone()))
    }

    fn section(&mut self, index: usize) -> Result<Section<'a>, InputError> {
        let side @ Side { noun, size_key } = SIDES[index];
        let (keyword, lines) = self.sections[index].take().ok_or_else(|| {
            InputError::new(format!(
                "found no line `{noun}s`; expected one, with the {noun} clues below it"
            ))
        })?;
        let lines = lines.take_while(|&line| key(line).is_none());
        let filled = lines.clone().filter(|&line| starts_with_digit(line)).count();
        let beside = key(keyword).map(|it| it.1).filter(|value| !value.is_empty());
        let beside = beside.map(|value| side.size(value)).transpose()?;
        let size = match (self.sizes[index], beside) {
            (Some(size), Some(other)) if size != other => {
                return Err(keyword.unexpected(&format!("{size}, the puzzle's {size_key}")));
            }
            (Some(size), _) | (_, Some(size)) => size,
            (None, None) => {
                let below = lines.clone().skip_while(|line| line.is_blank());
                if let Some(gap) = below.take(filled).find(|line| line.is_blank()) {
                    return Err(gap.error(format!(
                        "found a blank line, which may be an empty {noun} or spacing; expected `0`, or \
                         the puzzle's size in a line such as `{size_key} 10`"
                    )));
                }
                check_side(filled, noun).map(|()| filled).map_err(|error| keyword.locate(error))?
            }
        };
        // Blank lines are spacing if there are enough clues without them.
        let mut lines = lines.filter(|line| filled != size || !line.is_blank());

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
    fn size(self, value: Span<'_>) -> Result<usize, InputError> {
        let size = value.before('#').unpadded().number(&format!("a number of {}s", self.noun))?;
        check_side(size, self.noun).map(|()| size).map_err(|error| value.locate(error))
    }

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
