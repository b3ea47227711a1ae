//! The clues as a formula in DIMACS, for SAT solvers and proof checkers. It is the one that the checker of
//! certificates builds, and is never read.

use std::fmt::Write;

use unriddle_check::nonogram::Nonogram;
use unriddle_text::{InputError, grouped};

use crate::{Puzzle, Run};

/// The most clauses that are written, in about 100 MB.
const MOST_CLAUSES: usize = 5_000_000;
pub(super) const UNREAD: &str = "a formula in DIMACS is written for SAT solvers, and is not read";

/// The clues in the checker's form.
pub(crate) fn stated(puzzle: &Puzzle) -> Nonogram {
    let clue = |runs: &[Run]| runs.iter().map(|run| (run.length, run.colour)).collect();
    Nonogram {
        colours: puzzle.palette().len() as u8,
        rows: puzzle.rows().map(clue).collect(),
        columns: puzzle.columns().map(clue).collect(),
    }
}

impl Puzzle {
    /// How many variables and clauses its formula has.
    #[doc(hidden)]
    pub fn formula_size(&self) -> Result<(u32, usize), InputError> {
        let (clues, mut clauses) = (stated(self), 0);
        let last_cell = self.width() * self.height() - 1;
        let mut variables = clues.literal(last_cell, clues.colours).unsigned_abs();
        clues.each_clause(&mut |clause| {
            variables = clause.iter().map(|it| it.unsigned_abs()).fold(variables, u32::max);
            clauses += 1;
            let most = || grouped(MOST_CLAUSES);
            let excess =
                || format!("this puzzle's formula is past the limit of {} clauses", most());
            (clauses <= MOST_CLAUSES).then_some(()).ok_or_else(|| InputError::new(excess()))
        })?;
        Ok((variables, clauses))
    }
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, InputError> {
    let ((variables, clauses), width, height) =
        (puzzle.formula_size()?, puzzle.width(), puzzle.height());
    let cells = match puzzle.colours() {
        2 => "one for each cell in reading order, which is true if it is filled".to_owned(),
        colours => format!("{colours} for each cell in reading order, from the background up"),
    };
    let mut text = format!(
        "c A nonogram of {width} columns and {height} rows, with one model for each solution.\n\
         c The first variables are {cells}.\np cnf {variables} {clauses}\n"
    );
    stated(puzzle).each_clause(&mut |clause| {
        clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
        text.push_str("0\n");
        Ok(())
    })?;
    Ok(text)
}
