//! Nonograms: each row and column must show the runs of its clue, in order. Runs of one colour need a gap
//! between them. Colour 0 is the background.
//!
//! A proof keeps the colours that each cell may still have. Its invariant is that every solution survives,
//! unless a supposition is in force.

mod clauses;
mod formula;
mod line;

use serde::{Deserialize, Serialize};

use self::clauses::Clauses;
use crate::{Claim, Evidence, Fault, Step, expect, index, unsuited_claim, unsuited_step};

const MOST_LINES: usize = 1000;
const MOST_COLOURS: u8 = 64;
/// What a cell takes for its colours, and for each entry of the trail.
const BYTES_PER_CELL: u64 = 20;
const BYTES_PER_CHANGE: u64 = 64;

/// The length and the colour of each run.
pub type Clue = Vec<(u32, u8)>;
/// Literals of which one must hold, as in DIMACS: a variable's number, or its negative.
pub type Clause = Vec<i32>;
/// A set of colours, with a bit for each.
type Colours = u128;

/// The clues of a puzzle.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Nonogram {
    /// How many there are besides the background. They count from 1.
    pub colours: u8,
    /// From the top.
    pub rows: Vec<Clue>,
    /// From the left.
    pub columns: Vec<Clue>,
}

impl Nonogram {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let is_side = |lines: &[Clue]| (1..=MOST_LINES).contains(&lines.len());
        expect(is_side(&self.rows) && is_side(&self.columns), "1 to 1,000 rows and columns")?;
        expect((1..=MOST_COLOURS).contains(&self.colours), "1 to 64 colours")?;
        let is_run =
            |&(length, colour): &(u32, u8)| length > 0 && (1..=self.colours).contains(&colour);
        expect(
            self.rows.iter().chain(&self.columns).flatten().all(is_run),
            "runs with a length and a colour",
        )?;
        let (wanted, is_complete) = match claim {
            Claim::Unsolvable => (0, true),
            Claim::Solvable => (1, false),
            Claim::Unique => (1, true),
            Claim::Multiple => (2, false),
            _ => return Err(unsuited_claim()),
        };
        evidence.hold(self.cells(), BYTES_PER_CELL)?;
        let mut proof = Proof::new(self);
        while let Some(step) = evidence.step()? {
            match step {
                Step::Grid(rows) if proof.grids.len() < wanted => proof.add_grid(&rows)?,
                _ if is_complete => proof.take(step, evidence)?,
                _ => return Err(unsuited_step()),
            }
        }
        require!(proof.grids.len() == wanted, "a grid is missing");
        require!(proof.suppositions.is_empty(), "a supposition is not refuted");
        let is_settled = wanted == 1 && proof.options.iter().all(|it| it.is_power_of_two());
        require!(
            !is_complete || is_settled || proof.is_contradicted,
            "other grids are not ruled out"
        );
        Ok(())
    }

    fn cells(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// The clue and the cells of a line. The rows come before the columns, and cells are in reading order.
    fn line(&self, line: usize) -> (&Clue, Vec<usize>) {
        let width = self.columns.len();
        match line.checked_sub(self.rows.len()) {
            None => (&self.rows[line], (line * width..).take(width).collect()),
            Some(column) => {
                (&self.columns[column], (column..self.cells()).step_by(width).collect())
            }
        }
    }

    fn lines(&self) -> impl Iterator<Item = (&Clue, Vec<usize>)> {
        (0..self.rows.len() + self.columns.len()).map(|line| self.line(line))
    }
}

/// What the steps have established so far.
struct Proof<'a> {
    puzzle: &'a Nonogram,
    /// Solutions, all different.
    grids: Vec<Vec<u8>>,
    options: Vec<Colours>,
    /// Whether no grid is left. With a grid and no supposition, it means no other grid.
    is_contradicted: bool,
    /// Each that is in force, with the length that the trail had before it.
    suppositions: Vec<([u64; 3], usize)>,
    /// The cells that have changed under a supposition, with their colours before.
    trail: Vec<(usize, Colours)>,
    clauses: Clauses,
    has_formula: bool,
}

impl<'a> Proof<'a> {
    fn new(puzzle: &'a Nonogram) -> Self {
        let options = vec![(2 << puzzle.colours) - 1; puzzle.cells()];
        let (grids, is_contradicted, suppositions, trail, clauses, has_formula) =
            Default::default();
        Self { puzzle, grids, options, is_contradicted, suppositions, trail, clauses, has_formula }
    }

    fn add_grid(&mut self, rows: &[Vec<u8>]) -> Result<(), Fault> {
        let (height, width, grid) =
            (self.puzzle.rows.len(), self.puzzle.columns.len(), rows.concat());
        require!(
            rows.len() == height && rows.iter().all(|it| it.len() == width),
            "the grid has another size"
        );
        for (line, (clue, cells)) in self.puzzle.lines().enumerate() {
            let stretches = cells.chunk_by(|&one, &next| grid[one] == grid[next]);
            let runs = stretches.map(|it| (it.len() as u32, grid[it[0]])).filter(|run| run.1 != 0);
            let (noun, index) = line.checked_sub(height).map_or(("row", line), |it| ("column", it));
            require!(
                runs.eq(clue.iter().copied()),
                "the grid breaks the clue of {noun} {}",
                index + 1
            );
        }
        require!(!self.grids.contains(&grid), "this is the same grid again");
        self.grids.push(grid);
        Ok(())
    }

    fn take(&mut self, step: Step, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let Nonogram { rows, columns, .. } = self.puzzle;
        match step {
            Step::Row(row) => self.solve_line(index(row, rows.len(), "row")?, evidence)?,
            Step::Column(it) => {
                self.solve_line(rows.len() + index(it, columns.len(), "column")?, evidence)?
            }
            Step::Suppose(supposed) => {
                let (cell, colour) = self.locate(supposed)?;
                evidence.hold(1, BYTES_PER_CHANGE)?;
                self.suppositions.push((supposed, self.trail.len()));
                self.restrict(cell, colour);
            }
            Step::Refuted(supposed) => {
                let (cell, colour) = self.locate(supposed)?;
                let latest = self.suppositions.pop().filter(|latest| latest.0 == supposed);
                require!(latest.is_some(), "this is not the latest supposition");
                require!(self.is_contradicted, "the supposition has led to no contradiction");
                for (cell, before) in self.trail.drain(latest.map_or(0, |it| it.1)..).rev() {
                    self.options[cell] = before;
                }
                self.is_contradicted = false;
                self.restrict(cell, !colour);
            }
            _ if !self.suppositions.is_empty() => return Err(unsuited_step()),
            Step::Totals(colour) => {
                let total = |lines: &[Clue]| -> u64 {
                    lines
                        .iter()
                        .flatten()
                        .filter(|run| run.1 == colour)
                        .map(|run| u64::from(run.0))
                        .sum()
                };
                evidence.work(rows.iter().chain(columns).map(|clue| 1 + clue.len()).sum())?;
                require!(
                    total(rows) != total(columns),
                    "the rows and the columns have the same total"
                );
                self.is_contradicted = true;
            }
            Step::Given(clause) => self.give(clause, evidence)?,
            Step::Learn(clause) => self.learn(clause, evidence)?,
            Step::Forget(clause) => self.clauses.forget(clause),
            _ => return Err(unsuited_step()),
        }
        evidence.make_room((self.trail.len() + MOST_LINES) as u64 * BYTES_PER_CHANGE)
    }

    fn locate(&self, [row, column, colour]: [u64; 3]) -> Result<(usize, Colours), Fault> {
        let Nonogram { rows, columns, colours } = self.puzzle;
        require!(colour <= (*colours).into(), "there is no colour {colour}");
        let cell = index(row, rows.len(), "row")? * columns.len()
            + index(column, columns.len(), "column")?;
        Ok((cell, 1 << colour))
    }

    fn restrict(&mut self, cell: usize, kept: Colours) {
        if self.options[cell] & !kept != 0 && !self.suppositions.is_empty() {
            self.trail.push((cell, self.options[cell]));
        }
        self.options[cell] &= kept;
        self.is_contradicted |= self.options[cell] == 0;
    }

    fn solve_line(&mut self, line: usize, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (clue, cells) = self.puzzle.line(line);
        let size = (cells.len() + 1) * (clue.len().min(cells.len()) + 1);
        evidence.work(size).and(evidence.make_room(4 * size as u64))?;
        let options: Vec<Colours> = cells.iter().map(|&cell| self.options[cell]).collect();
        let kept = line::colours_of_placings(clue, &options);
        cells.into_iter().zip(kept).for_each(|(cell, kept)| self.restrict(cell, kept));
        Ok(())
    }

    /// Accepts one literal about a cell that is known to hold, or else a clause that says "not the grid": it
    /// denies the grid's colour for each open cell, in reading order.
    fn give(&mut self, clause: Clause, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let is_known = |&literal: &i32| {
            self.puzzle
                .meaning(literal)
                .is_some_and(|(cell, colours)| self.options[cell] & !colours == 0)
        };
        if clause.len() != 1 || !is_known(&clause[0]) {
            evidence.work(self.options.len())?;
            let denies = |grid: &Vec<u8>| {
                let open = (0..grid.len()).filter(|&cell| !self.options[cell].is_power_of_two());
                open.map(|cell| -self.puzzle.literal(cell, grid[cell])).eq(clause.iter().copied())
            };
            require!(
                self.grids.first().is_some_and(denies),
                "the steps so far do not give this clause"
            );
        }
        self.clauses.add(clause, evidence)
    }

    fn learn(&mut self, clause: Clause, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.has_formula, true) {
            self.puzzle.each_clause(&mut |clause| self.clauses.add(clause.to_vec(), evidence))?;
        }
        self.is_contradicted |= clause.is_empty();
        self.clauses.learn(clause, evidence)
    }
}
