//! Backtracking, for puzzles that line logic does not finish.
//!
//! A descent guesses a cell's colour, and when all below that guess is done, strikes the colour and
//! goes on. Its invariant is that it has counted every solution that it has ruled out, so a descent
//! that runs out of guesses has proved that there are no others.

use unriddle_search::Stop;

use super::effort::Effort;
use super::findings::Findings;
use super::guide::{Advice, Careful, Guide};
use super::sheet::{Cell, Colours, Sheet};
use super::stack::Stack;
use crate::Puzzle;

/// How a searcher's turn ends.
#[derive(PartialEq, Eq)]
pub(super) enum Turn {
    /// There are enough solutions, or no more.
    Finished,
    Paused,
}

struct Guess {
    cell: Cell,
    colour: u8,
    /// The sheet just before it.
    mark: usize,
}

/// A depth-first search that can pause.
pub(super) struct Descent<S, G> {
    pub sheet: S,
    pub guide: G,
    guesses: Stack<Guess>,
    /// The solutions that it has ruled out, and those of them that no guess in force leads to.
    found: u64,
    found_for_good: u64,
}

impl<S: Sheet, G: Guide> Descent<S, G> {
    pub fn new(sheet: S, guide: G, effort: &Effort) -> Result<Self, Stop> {
        let guesses = Stack::new(effort.meter.memory())?;
        Ok(Self { sheet, guide, guesses, found: 0, found_for_good: 0 })
    }

    /// The same search, restarted under a careful guide.
    pub fn into_careful<'a>(
        mut self,
        puzzle: &'a Puzzle,
        effort: &mut Effort,
    ) -> Result<Descent<S, Careful<'a>>, Stop> {
        self.restart();
        let Self { mut sheet, guesses, found, found_for_good, .. } = self;
        let guide = Careful::new(puzzle, &mut sheet, effort)?;
        Ok(Descent { sheet, guide, guesses, found, found_for_good })
    }

    /// Takes back every guess, and keeps what was proved without any.
    pub fn restart(&mut self) {
        if let Some(first) = self.guesses.first() {
            self.sheet.undo(first.mark);
            self.found = self.found_for_good;
        }
        self.guesses.truncate(0);
    }

    /// Goes on until it has met a contradiction `failures` times more often than a solution.
    pub fn advance(
        &mut self,
        mut failures: u64,
        findings: &Findings<'_>,
        effort: &mut Effort,
    ) -> Result<Turn, Stop> {
        while failures > 0 {
            if self.dive(findings, effort).inspect_err(|_| self.note_proved(findings))? {
                (self.found, failures) = (self.found + 1, failures.saturating_add(1));
                let picture = self.sheet.picture();
                effort.spend(4 * picture.len())?;
                if findings.add(picture, self.found, effort.meter.memory())? {
                    return Ok(Turn::Finished);
                }
            } else {
                failures -= 1;
            }
            if !self.backtrack(effort)? {
                return Ok(Turn::Finished);
            }
        }
        Ok(Turn::Paused)
    }

    /// Guesses until the sheet is solved, which gives `true`, or contradicts itself.
    fn dive(&mut self, findings: &Findings<'_>, effort: &mut Effort) -> Result<bool, Stop> {
        loop {
            effort.meter.expand()?;
            let latest = self.guesses.last().map(|guess| guess.cell);
            let (cell, colour) = match self.guide.advise(&mut self.sheet, latest, effort)? {
                Advice::Guess(cell, colour) => (cell, colour),
                Advice::Solved => return Ok(true),
                Advice::Contradiction => return Ok(false),
            };
            self.note_proved(findings);
            if self.guesses.is_empty() {
                self.found_for_good = self.found;
            }
            self.guesses.push(Guess { cell, colour, mark: self.sheet.mark() })?;
            effort.meter.generate(1);
            if !self.sheet.restrict(cell, Colours::only(colour), effort)? {
                return Ok(false);
            }
        }
    }

    /// Reverses the latest guess that can be reversed. Returns whether there was one.
    fn backtrack(&mut self, effort: &mut Effort) -> Result<bool, Stop> {
        while let Some(Guess { cell, colour, mark }) = self.guesses.pop() {
            self.sheet.undo(mark);
            effort.meter.generate(1);
            if self.sheet.restrict(cell, Colours::all_but(colour), effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With no guess in force, and no solution ruled out, the sheet is proved.
    fn note_proved(&self, findings: &Findings<'_>) {
        if self.guesses.is_empty() && self.found == 0 {
            findings.prove(self.sheet.picture());
        }
    }
}
