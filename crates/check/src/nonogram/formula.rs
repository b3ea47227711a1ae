//! The clues as a formula in conjunctive normal form, which has one model for each solution.
//!
//! The cells' variables come first. Then each run has *order* variables. A run starts between its place when all
//! runs are packed to the left and that place plus the line's *slack*; for each shift below the slack, a variable
//! says that it is shifted by no more than that.

use super::{Clue, Colours, Nonogram};

/// The literal that always holds. It is never written: it drops its clause, and its negative drops out.
const TRUE: i32 = i32::MAX;

/// The first cell of each run when all are packed to the left, and the cells that are then left over.
fn packed(clue: &Clue, length: usize) -> (Vec<i64>, i64) {
    let (mut starts, mut end, mut last_colour) = (Vec::new(), 0, 0);
    for &(size, colour) in clue {
        let start = end + i64::from(colour == last_colour);
        starts.push(start);
        (end, last_colour) = (start + i64::from(size), colour);
    }
    (starts, length as i64 - end)
}

impl Nonogram {
    /// Black and white needs one variable for a cell. Otherwise it has one for each colour, from the background up.
    fn variables_per_cell(&self) -> usize {
        if self.colours == 1 { 1 } else { usize::from(self.colours) + 1 }
    }

    /// The literal that says that `cell`, counted from 0 in reading order, has `colour`.
    pub fn literal(&self, cell: usize, colour: u8) -> i32 {
        let first = (cell * self.variables_per_cell() + 1) as i32;
        match (self.colours, colour) {
            (1, 0) => -first,
            (1, _) => first,
            _ => first + i32::from(colour),
        }
    }

    /// The cell that `literal` is about, and the colours that make it true.
    pub(super) fn meaning(&self, literal: i32) -> Option<(usize, Colours)> {
        let (index, each) =
            (literal.unsigned_abs().checked_sub(1)? as usize, self.variables_per_cell());
        let colour = 1 << (index % each + usize::from(self.colours == 1));
        (index / each < self.cells())
            .then_some((index / each, if literal > 0 { colour } else { !colour }))
    }

    /// Hands `take` each clause, until it fails.
    pub fn each_clause<E>(&self, take: &mut dyn FnMut(&[i32]) -> Result<(), E>) -> Result<(), E> {
        let mut kept = Vec::new();
        let mut add = |clause: &[i32]| {
            kept.clear();
            kept.extend(clause.iter().filter(|&&literal| literal != -TRUE));
            if clause.contains(&TRUE) { Ok(()) } else { take(&kept) }
        };
        // Each cell has exactly one colour.
        for cell in (0..self.cells()).filter(|_| self.colours > 1) {
            let literals: Vec<i32> = (0..=self.colours).map(|it| self.literal(cell, it)).collect();
            add(&literals)?;
            for (place, one) in literals.iter().enumerate() {
                literals[..place].iter().try_for_each(|other| add(&[-other, -one]))?;
            }
        }
        let mut variables = (self.cells() * self.variables_per_cell()) as i64;
        for (clue, cells) in self.lines() {
            let (starts, slack) = packed(clue, cells.len());
            if slack < 0 {
                add(&[])?;
                continue;
            }
            // Says that `run` is shifted by no more than `shift`.
            let within = |run: usize, shift: i64| match shift {
                ..0 => -TRUE,
                _ if shift >= slack => TRUE,
                _ => (variables + run as i64 * slack + shift + 1) as i32,
            };
            let has_begun = |run: usize, place: i64| within(run, place - starts[run]);
            let has_ended = |run: usize, place: i64| has_begun(run, place - i64::from(clue[run].0));
            for run in 0..clue.len() {
                for shift in 0..slack {
                    add(&[-within(run, shift), within(run, shift + 1)])?;
                    // A run pushes the next one along.
                    add(&[
                        -within(run, shift),
                        run.checked_sub(1).map_or(TRUE, |it| within(it, shift)),
                    ])?;
                }
            }
            for (place, &cell) in (0..).zip(&cells) {
                // A cell is empty after the end of one run and before the next, and else it has its run's colour.
                let mut is_past = TRUE;
                for (run, &(_, colour)) in clue.iter().enumerate() {
                    add(&[-is_past, has_begun(run, place), self.literal(cell, 0)])?;
                    is_past = has_ended(run, place);
                    add(&[-has_begun(run, place), is_past, self.literal(cell, colour)])?;
                }
                add(&[-is_past, self.literal(cell, 0)])?;
            }
            variables += clue.len() as i64 * slack;
        }
        Ok(())
    }
}
