//! The check of a sum of the heuristics.

use unriddle_search::{Audit, Formula, Heuristic, Limits, Meter, Scope, Unsupported};

use super::estimates::{Estimate, Sum};
use super::patterns::Patterns;
use super::space::{Cells, MIDDLING_CELLS, MOST_CELLS, Sliding};
use super::{HEURISTICS, check_size};
use crate::Puzzle;
use crate::solver::standard::Standard;
use crate::solver::{Solver, pattern_database};

/// Checks `formula` on the boards around the goal of `puzzle`. Pattern tables are borrowed from `solver`.
pub fn audit(
    solver: &Solver,
    puzzle: &Puzzle,
    formula: &Formula,
    limits: &Limits,
) -> Result<Audit, Unsupported> {
    let (terms, mut meter) = (formula.terms(&HEURISTICS)?, Meter::start(limits));
    let has_tables = terms.iter().any(|term| term.1.is_none());
    check_size(puzzle, has_tables)?;
    // Of the boards that meet a goal with `?`, a space knows those that its start can reach.
    let is_cut_off = puzzle.is_partial() && puzzle.goals_by_blank().is_empty();
    let at_goal = is_cut_off.then(|| puzzle.starting_at(puzzle.goal().clone()));
    let puzzle = at_goal.as_ref().unwrap_or(puzzle);
    Ok(match puzzle.start().tiles().len() {
        _ if has_tables => {
            let standard = Standard::of(puzzle);
            let tables = match solver.store.small(standard.start().shape, &mut meter) {
                Ok(tables) => tables,
                Err(stop) => return Ok(Audit { stop: Some(stop), ..Audit::default() }),
            };
            let patterns = Patterns::new(puzzle, &standard, &tables);
            summed::<u64>(puzzle, &terms, &|cells| patterns.estimate(cells).0, &meter.limits_left())
        }
        cells if cells <= pattern_database::NARROW_CELLS => {
            summed::<u64>(puzzle, &terms, &|_| 0, limits)
        }
        ..=MIDDLING_CELLS => summed::<[u8; MIDDLING_CELLS]>(puzzle, &terms, &|_| 0, limits),
        _ => summed::<[u8; MOST_CELLS]>(puzzle, &terms, &|_| 0, limits),
    })
}

fn summed<C: Cells>(
    puzzle: &Puzzle,
    terms: &[(u64, Option<Sum>)],
    tables: &dyn Fn(&C) -> u64,
    limits: &Limits,
) -> Audit {
    let space = Sliding::<C>::new(puzzle);
    let terms: Vec<_> = terms
        .iter()
        .map(|&(factor, sum)| (factor, sum.map(|it| Estimate::new(&space, it))))
        .collect();
    let estimate = |sum: &Option<Estimate<'_, C>>, cells: &C| {
        sum.as_ref().map_or_else(|| tables(cells), |it| it.estimate(cells).0)
    };
    Formula::audit(&terms, estimate, (&space, Scope::of_reversible(&space)), limits)
}
