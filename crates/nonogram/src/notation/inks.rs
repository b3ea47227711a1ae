//! Colours that are declared with a letter, and counts that name one: `3r`.

use unriddle_text::{InputError, Span};

use super::clue::{count, push_run};
use super::unexpected;
use crate::{Ink, MAX_INKS, Run};

/// The characters that grids and this format have other uses for.
const RESERVED: &str = ".#?/-+";

/// Reads `a #rrggbb`.
pub(super) fn ink(value: Span<'_>) -> Result<Ink, InputError> {
    let mut words = value.words();
    let (Some(name), Some(code)) = (words.next(), words.next()) else {
        return Err(unexpected(value, "a letter and its colour, such as `r #cc0000`"));
    };
    let is_free = |it: &char| !it.is_ascii_digit() && !it.is_control() && !RESERVED.contains(*it);
    let symbol = name.as_str().parse().ok().filter(is_free);
    let symbol = symbol.ok_or_else(|| unexpected(name, "one letter to stand for the colour"))?;
    let hex = code.as_str().strip_prefix('#').unwrap_or(code.as_str());
    let digits: Option<Vec<u32>> = hex.chars().take(7).map(|it| it.to_digit(16)).collect();
    let rgb = match digits.as_deref() {
        Some(&[red, green, blue]) => [red, green, blue].map(|digit| 17 * digit),
        Some(digits) if digits.len() == 6 => [0, 2, 4].map(|at| 16 * digits[at] + digits[at + 1]),
        _ => return Err(unexpected(code, "a colour such as `#cc0000`")),
    };
    Ok(Ink { symbol, rgb: rgb.map(|part| part as u8) })
}

/// The colours that a puzzle declares, and those that its clues have used so far.
#[derive(Default)]
pub(super) struct Inks {
    declared: Vec<Ink>,
    used: Vec<Ink>,
}

impl Inks {
    pub fn declare(&mut self, value: Span<'_>) -> Result<(), InputError> {
        let ink = ink(value)?;
        if self.declared.iter().any(|known| known.symbol == ink.symbol) {
            let symbol = ink.symbol;
            return Err(value.error(format!("found `{symbol}` again; expected a new letter")));
        }
        add_ink(&mut self.declared, ink, value)
    }

    pub fn clue(&mut self, line: Span<'_>) -> Result<Vec<Run>, InputError> {
        let mut clue = Vec::new();
        for word in line.words() {
            let (ink, length) = match word.as_str().chars().next_back() {
                Some(symbol) if !symbol.is_ascii_digit() => {
                    let ink = self.named(symbol).ok_or_else(|| {
                        unexpected(
                            word,
                            "a count of cells, with a letter only if `color` declares it",
                        )
                    })?;
                    (ink, count(word.slice(0..word.as_str().len() - symbol.len_utf8()))?)
                }
                _ => (Ink::BLACK, count(word)?),
            };
            if length > 0 {
                let run = Run { length, colour: self.colour(ink, word)? };
                push_run(&mut clue, run, word)?;
            }
        }
        Ok(clue)
    }

    /// The inks that were used, or black if every clue is empty.
    pub fn palette(&self) -> Vec<Ink> {
        if self.used.is_empty() { vec![Ink::BLACK] } else { self.used.clone() }
    }

    /// The ink of a letter, or else of that letter in the other case.
    fn named(&self, symbol: char) -> Option<Ink> {
        let mut inks = self.declared.iter().copied();
        let exact = inks.clone().find(|ink| ink.symbol == symbol);
        exact.or_else(|| inks.find(|ink| ink.symbol.eq_ignore_ascii_case(&symbol)))
    }

    fn colour(&mut self, ink: Ink, place: Span<'_>) -> Result<u8, InputError> {
        let index = self.used.iter().position(|&used| used == ink).unwrap_or(self.used.len());
        if index == self.used.len() {
            add_ink(&mut self.used, ink, place)?;
        }
        Ok(index as u8 + 1)
    }
}

fn add_ink(inks: &mut Vec<Ink>, ink: Ink, place: Span<'_>) -> Result<(), InputError> {
    if inks.len() == MAX_INKS {
        return Err(place.error(format!("this puzzle is past the limit of {MAX_INKS} colours")));
    }
    inks.push(ink);
    Ok(())
}
