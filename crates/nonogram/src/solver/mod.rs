//! The solver, in the order of its efforts: counting, line logic, probing, guessing and SAT.
//!
//! One search runs on two kinds of [`sheet`]. Black-and-white puzzles whose lines fit a word get
//! [`Narrow`], compiled for 32 and for 64 bits; all others get [`General`].

mod any_line;
mod belief;
mod bits;
pub(crate) mod deduce;
mod descent;
mod effort;
mod findings;
mod general;
mod guide;
mod line;
mod narrow;
mod placings;
mod probe;
mod sat;
mod sheet;
mod slips;
mod stack;
mod surprise;
mod suspects;
mod team;
#[cfg(test)]
mod tests;

use unriddle_search::{Limits, Mismatch, Outcome, Report, Reservation, Stop};

use self::effort::Effort;
use self::findings::{Findings, Harvest, Wish};
use self::general::General;
use self::narrow::Narrow;
use self::sheet::NewSheet;
use crate::check::Ending;
use crate::grid::UNKNOWN;
use crate::{Check, Grid, Partial, Proof, Puzzle, Solutions, Suspect};

/// The most pictures, of a byte a cell, that are held at once besides the solutions.
const PICTURES: usize = 3;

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
        self.complete(puzzle, &[], limits)
    }

    /// The same, among the solutions that give the cells of `marks`, by number, these colours.
    pub(crate) fn complete(
        &self,
        puzzle: &Puzzle,
        marks: &[(usize, u8)],
        limits: &Limits,
    ) -> Result<Report<Grid, Proof, Partial>, Mismatch> {
        let findings = Findings::new(puzzle, Wish::all_of(1)).with_marks(marks);
        let Check { mut solutions, ending, stats, .. } = examine(findings, limits)?;
        let outcome = match ending {
            Ending::Solved => Outcome::Solved(solutions.swap_remove(0)),
            Ending::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Ending::Stopped(reason, best) => Outcome::Stopped { reason, best },
        };
        Ok(Report::new(outcome, stats))
    }

    /// Finds a solution, and then either a second one or a proof that there is no other.
    pub fn check(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Check, Mismatch> {
        examine(Findings::new(puzzle, Wish::all_of(2)), limits)
    }

    /// For a puzzle without a solution, up to five lines whose clue may be mistyped, the likeliest
    /// first. There may be none if several clues are wrong. A limit only cuts the looking short.
    pub fn suspects(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Suspect>, Mismatch> {
        suspects::find(puzzle, &mut Effort::start(&limits.clone().with_threads(1)))
    }

    /// Counts the solutions until there are `most`, and keeps the first `listed` of them. Either is at
    /// least one.
    pub fn count(
        &self,
        puzzle: &Puzzle,
        most: u64,
        listed: usize,
        limits: &Limits,
    ) -> Result<Report<Solutions, Proof, Solutions>, Mismatch> {
        let (counted, listed) = (most.max(1), listed.max(1));
        let wish =
            Wish { counted, kept: usize::try_from(counted).map_or(listed, |it| it.min(listed)) };
        let Check { solutions: grids, count, ending, stats, .. } =
            examine(Findings::new(puzzle, wish), limits)?;
        let is_complete = ending == Ending::Solved && count < counted;
        let solutions = Solutions { grids, count, is_complete };
        let outcome = match ending {
            Ending::Solved => Outcome::Solved(solutions),
            Ending::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Ending::Stopped(reason, _) => {
                Outcome::Stopped { reason, best: (count > 0).then_some(solutions) }
            }
        };
        Ok(Report::new(outcome, stats))
    }
}

/// What is known before any search.
#[derive(Default)]
struct Prelude {
    line_solvable: Option<bool>,
    /// A reason why there is no solution.
    proof: Option<Proof>,
}

/// Looks for solutions, each of which the findings check by the plain rules.
fn examine(findings: Findings<'_>, limits: &Limits) -> Result<Check, Mismatch> {
    let mut effort = Effort::start(limits);
    let mut prelude = Prelude::default();
    let result = investigate(&mut prelude, &findings, &mut effort);

    let Harvest { solutions, count, proved } = findings.finish()?;
    let line_solvable = if prelude.proof.is_some() { Some(false) } else { prelude.line_solvable };
    let ending = match (prelude.proof, result) {
        (Some(proof), _) => Ending::Unsolvable(proof),
        (None, Err(reason)) => Ending::Stopped(reason, proved),
        (None, Ok(())) if solutions.is_empty() => Ending::Unsolvable(Proof::Exhaustion),
        (None, Ok(())) => Ending::Solved,
    };
    Ok(Check { solutions, count, ending, line_solvable, stats: effort.meter.stats() })
}

fn investigate(
    prelude: &mut Prelude,
    findings: &Findings<'_>,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let puzzle = findings.puzzle;
    // The line solver relies on every clue fitting its line.
    prelude.proof = Proof::by_length(puzzle).or_else(|| Proof::by_totals(puzzle));
    if prelude.proof.is_some() {
        return Ok(());
    }
    effort.meter.stage(format_args!("line logic"));
    effort.meter.expand()?;
    let cells = puzzle.width() * puzzle.height();
    let _pictures = Reservation::new(effort.meter.memory(), (PICTURES * cells) as u64)?;
    if Narrow::<u32>::suits(puzzle) {
        fill::<Narrow<u32>>(prelude, findings, effort)
    } else if Narrow::<u64>::suits(puzzle) {
        fill::<Narrow<u64>>(prelude, findings, effort)
    } else {
        fill::<General>(prelude, findings, effort)
    }
}

/// Applies line logic to a blank sheet, and searches if that does not decide the puzzle.
fn fill<'a, S: NewSheet<'a>>(
    prelude: &mut Prelude,
    findings: &Findings<'a>,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let mut sheet = S::new(findings.puzzle, effort.meter.memory())?;
    if let Some(line) =
        findings.start(&mut sheet, effort).inspect_err(|_| findings.prove(sheet.picture()))?
    {
        prelude.proof = Some(Proof::Contradiction { line });
        return Ok(());
    }
    let picture = sheet.picture();
    let is_solved = !picture.contains(&UNKNOWN);
    prelude.line_solvable = Some(is_solved);
    if is_solved {
        return findings.add(picture, 1, effort.meter.memory()).map(drop);
    }
    findings.prove(picture);
    team::run(sheet, findings, effort)
}
