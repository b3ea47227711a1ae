//! The nonogram solver. It tries its methods from the cheapest up: counting, line logic (constraint
//! propagation), probing, backtracking, and CDCL in a SAT solver.
//!
//! | Part | Modules |
//! |---|---|
//! | Solving one line | [`mod@line`], [`any_line`] |
//! | Propagation over the grid | [`propagator`], [`word_propagator`], [`general_propagator`] |
//! | Choosing a guess | [`branching`], [`probe`], [`belief_propagation`], [`forward_backward`] |
//! | Search | [`portfolio`], [`depth_first`], [`sat`] |
//! | Finding a mistyped clue | [`suspects`], [`typos`], [`code_length`] |
//! | Writing a proof down | [`mod@certificate`] |
//!
//! One search runs on two kinds of propagator. Black-and-white puzzles whose lines fit a word get
//! [`WordPropagator`], compiled for 32 and for 64 bits; all others get [`GeneralPropagator`].

mod any_line;
mod belief_propagation;
mod bits;
mod branching;
mod certificate;
mod code_length;
pub(crate) mod deduce;
mod depth_first;
mod effort;
mod findings;
mod forward_backward;
mod general_propagator;
mod line;
mod portfolio;
mod probe;
mod propagator;
mod sat;
mod stack;
mod suspects;
#[cfg(test)]
mod tests;
mod typos;
mod word_propagator;

use unriddle_search::{Limits, Mismatch, Outcome, Report, Reservation, Stop};

pub use self::certificate::certificate;
use self::effort::Effort;
use self::findings::{Findings, Quota, Results};
use self::general_propagator::GeneralPropagator;
use self::propagator::NewPropagator;
use self::word_propagator::WordPropagator;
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

    /// As [`solve`](Self::solve), among the solutions that give the cells of `marks`, by number,
    /// these colours.
    pub(crate) fn complete(
        &self,
        puzzle: &Puzzle,
        marks: &[(usize, u8)],
        limits: &Limits,
    ) -> Result<Report<Grid, Proof, Partial>, Mismatch> {
        let findings = Findings::new(puzzle, Quota::all_of(1)).with_marks(marks);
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
        examine(Findings::new(puzzle, Quota::all_of(2)), limits)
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
        let quota =
            Quota { counted, kept: usize::try_from(counted).map_or(listed, |it| it.min(listed)) };
        let Check { solutions: grids, count, ending, stats, .. } =
            examine(Findings::new(puzzle, quota), limits)?;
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

/// What counting and line logic establish before any search.
#[derive(Default)]
struct Presolve {
    line_solvable: Option<bool>,
    /// A reason why there is no solution.
    proof: Option<Proof>,
}

/// Looks for solutions, each of which the findings check by the plain rules.
fn examine(findings: Findings<'_>, limits: &Limits) -> Result<Check, Mismatch> {
    let mut effort = Effort::start(limits);
    let mut presolve = Presolve::default();
    let result = investigate(&mut presolve, &findings, &mut effort);

    let Results { solutions, count, proved } = findings.finish()?;
    let line_solvable = if presolve.proof.is_some() { Some(false) } else { presolve.line_solvable };
    let ending = match (presolve.proof, result) {
        (Some(proof), _) => Ending::Unsolvable(proof),
        (None, Err(reason)) => Ending::Stopped(reason, proved),
        (None, Ok(())) if solutions.is_empty() => Ending::Unsolvable(Proof::Exhaustion),
        (None, Ok(())) => Ending::Solved,
    };
    Ok(Check { solutions, count, ending, line_solvable, stats: effort.meter.stats() })
}

fn investigate(
    presolve: &mut Presolve,
    findings: &Findings<'_>,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let puzzle = findings.puzzle;
    // The line solver relies on every clue fitting its line.
    presolve.proof = Proof::by_length(puzzle).or_else(|| Proof::by_totals(puzzle));
    if presolve.proof.is_some() {
        return Ok(());
    }
    effort.meter.stage(format_args!("line logic"));
    effort.meter.expand()?;
    let cells = puzzle.width() * puzzle.height();
    let _pictures = Reservation::new(effort.meter.memory(), (PICTURES * cells) as u64)?;
    if WordPropagator::<u32>::suits(puzzle) {
        fill::<WordPropagator<u32>>(presolve, findings, effort)
    } else if WordPropagator::<u64>::suits(puzzle) {
        fill::<WordPropagator<u64>>(presolve, findings, effort)
    } else {
        fill::<GeneralPropagator>(presolve, findings, effort)
    }
}

/// Applies line logic to a blank grid, and searches if that does not decide the puzzle.
fn fill<'a, S: NewPropagator<'a>>(
    presolve: &mut Presolve,
    findings: &Findings<'a>,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let mut propagator = S::new(findings.puzzle, effort.meter.memory())?;
    if let Some(line) = findings
        .start(&mut propagator, effort)
        .inspect_err(|_| findings.prove(propagator.picture()))?
    {
        presolve.proof = Some(Proof::Contradiction { line });
        return Ok(());
    }
    let picture = propagator.picture();
    let is_solved = !picture.contains(&UNKNOWN);
    presolve.line_solvable = Some(is_solved);
    if is_solved {
        return findings.add(picture, 1, effort.meter.memory()).map(drop);
    }
    findings.prove(picture);
    portfolio::run(propagator, findings, effort)
}
