//! What is asked for: a size such as `3`, a range such as `1..7`, or a row such as `T T _ F F`. Also a
//! player's moves.

use std::ops::RangeInclusive;

use unriddle_text::{Entries, Entry, InputError, Span, blocks, grouped, quoted};

use super::line::Line;
use super::{Frogs, MOST_PAIRS, Piece, Row};

const EXPECTED: &str =
    "the number of each kind, such as 3, a range such as 1..7, or a row such as T T _ F F";
const LETTERS: &str = "tf";
const GAPS: [char; 3] = ['_', '.', '-'];
const MOST_HOLES: usize = 2 * MOST_PAIRS + 1;

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The usual row for each n from the first to the last, all of which [`Frogs::new`] takes.
    Sizes(RangeInclusive<usize>),
    /// Any one row.
    Row(Row),
}

/// An entry for each row in `text`, which has a line to itself, and for each number or range.
pub fn read(text: &str) -> Entries<'_, Start> {
    let entries = blocks(text, LETTERS).flat_map(|block| {
        let title = block.title();
        let starts = block.rows().flat_map(|line| {
            let whole = is_row(line).then(|| row(line).map(Start::Row));
            let words = whole.is_none().then(|| line.words()).into_iter().flatten();
            whole.into_iter().chain(words.map(|word| sizes(word).map(Start::Sizes)))
        });
        starts.map(move |start| Entry::new(title.clone(), start))
    });
    Entries::new(entries, EXPECTED)
}

/// The words of a line, where the brackets and quotes of a list, and slashes and arrows, only separate.
fn words(line: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    let parts = line.words().flat_map(|word| {
        let mut rest = Some(word);
        std::iter::from_fn(move || {
            let part = rest?;
            let arrow = part.as_str().find("->");
            rest = arrow.map(|at| part.after(at + 2));
            Some(arrow.map_or(part, |at| part.slice(0..at)))
        })
    });
    parts.flat_map(|part| part.split(|it| "[]()'‘’“”/→".contains(it))).filter(|it| !it.is_empty())
}

/// What a character says of a hole, if it stands for one.
fn content(character: char) -> Option<Option<Piece>> {
    match character.to_ascii_uppercase() {
        'T' => Some(Some(Piece::Toad)),
        'F' => Some(Some(Piece::Frog)),
        _ => GAPS.contains(&character).then_some(None),
    }
}

fn is_holes(word: Span<'_>) -> bool {
    word.as_str().chars().all(|it| content(it).is_some())
}

/// Whether a line is meant as a row, although it may have a mistake further on.
fn is_row(line: Span<'_>) -> bool {
    let opens_a_row = |word: Span<'_>| is_holes(word.before('_'));
    line.as_str().contains(char::is_alphabetic) && words(line).next().is_some_and(opens_a_row)
}

/// The row that fills `line`.
pub(super) fn row(line: Span<'_>) -> Result<Row, InputError> {
    row_of(words(line).flat_map(Span::characters), line.trim())
}

/// The row of these characters. An error that is in none of them is placed at `whole`.
fn row_of<'a>(
    characters: impl Iterator<Item = (char, Span<'a>)>,
    whole: Span<'_>,
) -> Result<Row, InputError> {
    let (mut holes, mut has_gap) = (Vec::new(), false);
    for (character, place) in characters {
        let piece = content(character)
            .ok_or_else(|| place.unexpected("T for a toad, F for a frog or _ for the gap"))?;
        if piece.is_none() && std::mem::replace(&mut has_gap, true) {
            return Err(place.error("found a second gap; expected one in a row"));
        }
        if holes.len() == MOST_HOLES {
            let most = grouped(MOST_HOLES);
            return Err(place.error(format!("this row is past the limit of {most} holes")));
        }
        holes.push(piece);
    }
    if !has_gap {
        return Err(whole.error("found a row with no gap; expected one _ among the pieces"));
    }
    Ok(Row(Line::new(holes.len(), |hole| holes[hole])))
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

/// One move as a player wrote it, which may be illegal.
#[derive(Clone, Copy, Debug)]
pub struct WrittenMove<'a> {
    /// The hole that the piece leaves, counted from 1.
    pub hole: usize,
    /// Whether it was written as a row that differs from the last by more than that piece.
    pub changes_more: bool,
    /// Where it stands in the text.
    pub place: Span<'a>,
}

/// The moves of a play from `start`: the holes that pieces leave, counted from 1, or else the row after each.
/// Rows may begin with the start, and each may follow its number.
pub fn read_moves<'a>(text: &'a str, start: &Row) -> Result<Vec<WrittenMove<'a>>, InputError> {
    let lines = || blocks(text, LETTERS).flat_map(|it| it.rows()).map(|line| line.labelled().1);
    let has_letters =
        |word: Span<'_>| is_holes(word) && word.as_str().contains(char::is_alphabetic);
    if !lines().flat_map(words).any(has_letters) {
        let moves = lines().flat_map(words).map(|word| {
            let hole = word.number("a hole's number, from 1, or a row such as T _ T F F")?;
            Ok(WrittenMove { hole, changes_more: false, place: word })
        });
        return moves.collect();
    }
    let is_number = |word: &Span<'_>| word.trim_matches(|it| it == '.').number::<u64>("").is_ok();
    let (mut moves, mut last, mut is_first) = (Vec::new(), start.clone(), true);
    for line in lines() {
        let unnumbered = words(line).skip(words(line).take(1).filter(is_number).count());
        let mut characters = unnumbered.flat_map(Span::characters).peekable();
        while let Some(&(_, first)) = characters.peek() {
            let row = row_of(characters.by_ref().take(start.holes()), first)?;
            if row.holes() < start.holes() {
                let (found, holes) = (row.holes(), start.holes());
                return Err(first.error(format!("found a row of {found} holes; expected {holes}")));
            }
            if !std::mem::take(&mut is_first) || row != last {
                let changes_more = row != Row(last.0.after(row.gap())) || row == last;
                moves.push(WrittenMove { hole: row.gap() + 1, changes_more, place: first });
            }
            last = row;
        }
    }
    Ok(moves)
}
