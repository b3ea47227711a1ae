//! Backtracking, for puzzles that line logic does not finish.
//!
//! A descent guesses a cell's colour, and when all below that guess is done, strikes the colour and
//! goes on. Its invariant is that every solution it has ruled out is in the findings, so a descent
//! that runs out of guesses has proved that there are no others.
//!
//! A hasty descent goes first, and gives up after a few failures. A careful one then runs to the
//! end. An early bad guess can hold it up for very long, so once it has failed often it takes turns
//! with a scout, which restarts from shaken beliefs on each turn. The scout cuts off the long waits
//! for a solution, and a proof loses only the scout's share of the time, in the end a third.

use unriddle_search::Stop;

use super::Findings;
use super::effort::Effort;
use super::guide::{Advice, Careful, Guide, Hasty};
use super::sheet::{Cell, Colours, NewSheet, Sheet};
use super::stack::Stack;
use crate::Puzzle;

/// The failures that the hasty descent is allowed.
const HASTY_FAILURES: u64 = 8;
/// The failures before the scout is sent out, and the unit of its turns.
const TURN_FAILURES: u64 = 20;

/// Searches from `sheet`, on which line logic has stalled, until the findings have as many
/// solutions as they want or all that there are.
pub(super) fn run<'a, S: NewSheet<'a>>(
    puzzle: &'a Puzzle,
    sheet: S,
    findings: &mut Findings,
    effort: &mut Effort,
) -> Result<(), Stop> {
    effort.meter.stage(format_args!("probing and guessing"));
    let mut hasty = Descent::new(sheet, Hasty(puzzle), effort)?;
    if hasty.advance(HASTY_FAILURES, findings, effort)? == Turn::Finished {
        return Ok(());
    }
    hasty.restart();
    let mut main = Descent::careful(puzzle, hasty.sheet, effort)?;
    if main.advance(TURN_FAILURES, findings, effort)? == Turn::Finished {
        return Ok(());
    }

    let mut scout = match new_scout::<S>(puzzle, effort) {
        Err(Stop::Memory) => return main.advance(u64::MAX, findings, effort).map(drop),
        scout => scout?,
    };
    for turn in 1.. {
        effort.meter.stage(format_args!("probing and guessing, restart {turn}"));
        let before = effort.steps();
        scout.restart();
        scout.guide.shake(&scout.sheet, effort)?;
        if scout.advance(TURN_FAILURES * luby(turn), findings, effort)? == Turn::Finished {
            break;
        }
        let until = effort.steps() + main_share(turn, effort.steps() - before);
        while effort.steps() < until {
            if main.advance(1, findings, effort)? == Turn::Finished {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The steps that the main descent gets for the scout's `spent`: half as many at first, rising to
/// twice as many as a proof becomes the likelier outcome.
fn main_share(turn: u64, spent: u64) -> u64 {
    spent * (8 + turn).min(32) / 16
}

fn new_scout<'a, S: NewSheet<'a>>(
    puzzle: &'a Puzzle,
    effort: &mut Effort,
) -> Result<Descent<S, Careful<'a>>, Stop> {
    let mut sheet = S::new(puzzle, effort.meter.memory())?;
    // This has ended without a contradiction once before.
    sheet.start(effort)?;
    Descent::careful(puzzle, sheet, effort)
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, ... of Luby, Sinclair and Zuckerman, from `index` 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

/// How a descent's turn ends.
#[derive(PartialEq, Eq)]
enum Turn {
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
struct Descent<S, G> {
    sheet: S,
    guide: G,
    guesses: Stack<Guess>,
}

impl<'a, S: Sheet> Descent<S, Careful<'a>> {
    fn careful(puzzle: &'a Puzzle, mut sheet: S, effort: &mut Effort) -> Result<Self, Stop> {
        let guide = Careful::new(puzzle, &mut sheet, effort)?;
        Self::new(sheet, guide, effort)
    }
}

impl<S: Sheet, G: Guide> Descent<S, G> {
    fn new(sheet: S, guide: G, effort: &Effort) -> Result<Self, Stop> {
        Ok(Self { sheet, guide, guesses: Stack::new(effort.meter.memory())? })
    }

    /// Takes back every guess, and keeps what was proved without any.
    fn restart(&mut self) {
        if let Some(first) = self.guesses.first() {
            self.sheet.undo(first.mark);
        }
        self.guesses.truncate(0);
    }

    /// Goes on until it has had to turn back `failures` times.
    fn advance(
        &mut self,
        failures: u64,
        findings: &mut Findings,
        effort: &mut Effort,
    ) -> Result<Turn, Stop> {
        for _ in 0..failures {
            let dived = self.dive(findings, effort).inspect_err(|_| self.note_proved(findings));
            if dived? && findings.add(self.sheet.picture()) || !self.backtrack(effort)? {
                return Ok(Turn::Finished);
            }
        }
        Ok(Turn::Paused)
    }

    /// Guesses until the sheet is solved, which gives `true`, or contradicts itself.
    fn dive(&mut self, findings: &mut Findings, effort: &mut Effort) -> Result<bool, Stop> {
        loop {
            effort.meter.expand()?;
            let latest = self.guesses.last().map(|guess| guess.cell);
            let (cell, colour) = match self.guide.advise(&mut self.sheet, latest, effort)? {
                Advice::Guess(cell, colour) => (cell, colour),
                Advice::Solved => return Ok(true),
                Advice::Contradiction => return Ok(false),
            };
            self.note_proved(findings);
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

    /// With no guess in force, and no solution found and ruled out, the sheet is proved.
    fn note_proved(&self, findings: &mut Findings) {
        if self.guesses.is_empty() && findings.solutions.is_empty() {
            findings.prove(self.sheet.picture());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restarts_follow_the_luby_sequence() {
        let sequence: Vec<u64> = (1..=15).map(luby).collect();
        assert_eq!(sequence, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
