//! The solver, in the order of its efforts: counting, line logic, probing and guessing.
//!
//! One search runs on two kinds of [`sheet`]. Black-and-white puzzles whose lines fit a word get
//! [`Narrow`], compiled for 32 and for 64 bits; all others get [`General`].

mod any_line;
mod belief;
mod bits;
pub(crate) mod deduce;
mod effort;
mod general;
mod guide;
mod line;
mod narrow;
mod placings;
mod probe;
mod search;
mod sheet;
mod stack;
mod suspect;
#[cfg(test)]
mod tests;

use unriddle_search::{Limits, Mismatch, Outcome, Report, Reservation, Stop};

use self::effort::Effort;
use self::general::General;
use self::narrow::Narrow;
use self::sheet::NewSheet;
use crate::check::Ending;
use crate::grid::UNKNOWN;
use crate::{Check, Grid, Line, Partial, Proof, Puzzle};

/// The most pictures, of a byte a cell, that are held at once.
const PICTURES: usize = 4;

/// Solves and checks puzzles. Any number of threads may share one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solver {}

impl Solver {
    /// A solver.
    pub fn new() -> Self {
        Self {}
    }

    /// Finds any one solution. If a limit comes first, the report has the cells proved so far.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Grid, Proof, Partial>, Mismatch> {
        let Check { mut solutions, ending, stats, .. } = examine(puzzle, 1, limits)?;
        let outcome = match ending {
            Ending::Solved => Outcome::Solved(solutions.swap_remove(0)),
            Ending::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Ending::Stopped(reason, best) => Outcome::Stopped { reason, best },
        };
        Ok(Report::new(outcome, stats))
    }

    /// Finds a solution, and then either a second one or a proof that there is no other.
    pub fn check(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Check, Mismatch> {
        examine(puzzle, 2, limits)
    }
}

/// What the solver has learnt so far, kept apart so that it outlives a stop.
#[derive(Default)]
struct Findings {
    wanted: usize,
    /// Different pictures that the solver takes for solutions.
    solutions: Vec<Vec<u8>>,
    /// The cells on which all solutions agree, as far as is known.
    proved: Option<Vec<u8>>,
    line_solvable: Option<bool>,
    /// A reason why there is no solution, if one was found without search.
    proof: Option<Proof>,
}

impl Findings {
    /// Adds the known cells of `picture` to those that are proved.
    fn prove(&mut self, mut picture: Vec<u8>) {
        for (colour, &known) in picture.iter_mut().zip(self.proved.iter().flatten()) {
            if known != UNKNOWN {
                *colour = known;
            }
        }
        self.proved = Some(picture);
    }

    /// Keeps a solution unless it is known already. Returns whether there are now enough.
    fn add(&mut self, solution: Vec<u8>) -> bool {
        if !self.solutions.contains(&solution) {
            self.solutions.push(solution);
        }
        self.solutions.len() >= self.wanted
    }
}

/// Looks for up to `wanted` solutions, and checks each by the plain rules.
fn examine(puzzle: &Puzzle, wanted: usize, limits: &Limits) -> Result<Check, Mismatch> {
    let mut effort = Effort::start(limits);
    let mut findings = Findings { wanted, ..Findings::default() };
    let result = investigate(puzzle, &mut findings, &mut effort);

    let grid = |cells| Grid::new(puzzle, cells);
    let solutions: Vec<Grid> = findings.solutions.into_iter().map(grid).collect();
    if !solutions.iter().all(|solution| puzzle.is_solved_by(solution)) {
        return Err(Mismatch::new("a nonogram's solution breaks one of its clues"));
    }
    let line_solvable = if findings.proof.is_some() { Some(false) } else { findings.line_solvable };
    let ending = match (findings.proof, result) {
        (Some(proof), _) => Ending::Unsolvable(proof),
        (None, Err(reason)) => Ending::Stopped(reason, findings.proved.map(grid).map(Partial)),
        (None, Ok(())) if solutions.is_empty() => Ending::Unsolvable(Proof::Exhausted),
        (None, Ok(())) => Ending::Solved,
    };
    Ok(Check { solutions, ending, line_solvable, stats: effort.meter.stats() })
}

fn investigate(puzzle: &Puzzle, findings: &mut Findings, effort: &mut Effort) -> Result<(), Stop> {
    // The line solver relies on every clue fitting its line.
    findings.proof = Proof::by_length(puzzle);
    if findings.proof.is_some() {
        return Ok(());
    }
    findings.proof = Proof::by_totals(puzzle);
    effort.meter.stage(format_args!("line logic"));
    effort.meter.expand()?;
    let cells = puzzle.width() * puzzle.height();
    let _pictures = Reservation::new(effort.meter.memory(), (PICTURES * cells) as u64)?;
    if Narrow::<u32>::suits(puzzle) {
        fill::<Narrow<u32>>(puzzle, findings, effort)
    } else if Narrow::<u64>::suits(puzzle) {
        fill::<Narrow<u64>>(puzzle, findings, effort)
    } else {
        fill::<General>(puzzle, findings, effort)
    }
}

/// Applies line logic to a blank sheet, and searches if that does not decide the puzzle.
fn fill<'a, S: NewSheet<'a>>(
    puzzle: &'a Puzzle,
    findings: &mut Findings,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let mut sheet = S::new(puzzle, effort.meter.memory())?;
    let failed = sheet.start(effort).inspect_err(|_| findings.prove(sheet.picture()))?;
    if let Some(failed) = failed {
        drop(sheet);
        blame(suspect::find(puzzle, failed, effort), &mut findings.proof);
        return Ok(());
    }
    if findings.proof.is_some() {
        return Ok(());
    }
    let picture = sheet.picture();
    let is_solved = !picture.contains(&UNKNOWN);
    findings.line_solvable = Some(is_solved);
    if is_solved {
        findings.add(picture);
        return Ok(());
    }
    findings.prove(picture);
    search::run(puzzle, sheet, findings, effort)
}

/// Records a contradiction. Totals that differ are the plainer reason, so they only gain a suspect.
fn blame(line: Line, proof: &mut Option<Proof>) {
    match proof {
        Some(Proof::TotalsDiffer { suspect, .. }) => *suspect = Some(line),
        _ => *proof = Some(Proof::Contradiction { suspect: line }),
    }
}
