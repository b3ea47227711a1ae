//! Certificates: the solutions, and a proof that there are no others.
//!
//! The search's own reasoning is too tuned to be written down, so the proof is found afresh by the plainest
//! means that will do: line logic, then probing, and for what is still open a [SAT proof](super::sat::refute).

use unriddle_check::nonogram::{Clause, Nonogram};
use unriddle_check::{self as check, Claim, Step};
use unriddle_search::{Meter, Reservation};
use unriddle_store::{Certificate, Uncertified};

use super::effort::Effort;
use super::general_propagator::GeneralPropagator;
use super::propagator::{Cell, Colours, NewPropagator, Propagator};
use super::sat;
use crate::notation::stated;
use crate::proof::totals;
use crate::{Grid, Line, Proof, Puzzle};

/// What a run and a cell take in the checker's form.
const BYTES_PER_ITEM: usize = 16;

/// That `grids` are solutions of `puzzle`, and if they `are_all`, that it has no other. Only two count.
pub fn certificate(
    puzzle: &Puzzle,
    (grids, are_all): (&[&Grid], bool),
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let claim = match grids {
        [] => Claim::Unsolvable,
        [_] if are_all => Claim::Unique,
        [_] => Claim::Solvable,
        _ => Claim::Multiple,
    };
    let needs_proof = matches!(claim, Claim::Unsolvable | Claim::Unique);
    let items =
        puzzle.rows().chain(puzzle.columns()).flatten().count() + puzzle.width() * puzzle.height();
    let _copies = Reservation::new(meter.memory(), (items * BYTES_PER_ITEM) as u64)?;
    let mut certificate = Certificate::new(check::Puzzle::Nonogram(stated(puzzle)), claim, meter)?;
    for grid in grids.iter().take(2) {
        certificate
            .add(&Step::Grid(grid.cells().chunks(grid.width()).map(<[_]>::to_vec).collect()))?;
    }
    let (rows, columns) = (totals(puzzle, puzzle.rows()), totals(puzzle, puzzle.columns()));
    if let Some(index) = (0..rows.len()).find(|&index| rows[index] != columns[index]) {
        certificate.add(&Step::Totals(index as u8 + 1))?;
    } else if let Some(line) = Proof::by_length(puzzle).and_then(|proof| proof.line()) {
        certificate.add(&line_step(line))?;
    } else if needs_proof {
        let propagator =
            GeneralPropagator::new(puzzle, meter.memory())?.with_journal(meter.memory())?;
        let (effort, solution) =
            (Effort::start(&meter.all_left()), grids.first().map(|it| it.cells()));
        Prover { puzzle, solution, propagator, effort, certificate: &mut certificate }.prove()?;
    }
    Ok(certificate)
}

fn line_step(line: Line) -> Step {
    match line {
        Line::Row(row) => Step::Row(row as u64 + 1),
        Line::Column(column) => Step::Column(column as u64 + 1),
    }
}

/// Rules out every grid but the solution, if there is one.
struct Prover<'a> {
    puzzle: &'a Puzzle,
    solution: Option<&'a [u8]>,
    propagator: GeneralPropagator<'a>,
    effort: Effort,
    certificate: &'a mut Certificate,
}

impl Prover<'_> {
    fn prove(mut self) -> Result<(), Uncertified> {
        self.effort.meter.stage(format_args!("writing the certificate"));
        let failed = self.propagator.start(&mut self.effort)?;
        self.write_lines()?;
        if failed.is_some() || !self.probe()? || self.open_cells().is_empty() {
            return Ok(());
        }
        let clues = stated(self.puzzle);
        sat::refute(&clues, &self.givens(&clues), self.certificate, &mut self.effort)
    }

    fn cell(&self, number: usize) -> Cell {
        Cell::new(number / self.puzzle.width(), number % self.puzzle.width())
    }

    fn open_cells(&self) -> Vec<usize> {
        let picture = self.propagator.picture();
        (0..picture.len()).filter(|&number| picture[number] == crate::grid::UNKNOWN).collect()
    }

    /// Writes the line steps that have been made since the last call.
    fn write_lines(&mut self) -> Result<(), Uncertified> {
        let lines = self.propagator.journal();
        lines.iter().try_for_each(|&line| self.certificate.add(&line_step(line)))?;
        self.propagator.clear_journal();
        Ok(())
    }

    /// Supposes each wrong colour in turn, until line logic refutes none. Returns whether any grid is left.
    fn probe(&mut self) -> Result<bool, Uncertified> {
        let (cells, mut quiet) = (self.open_cells(), 0);
        if !cells.is_empty() {
            self.propagator.enlarge_cache(self.effort.meter.memory())?;
        }
        for &number in cells.iter().cycle() {
            let (cell, right) = (self.cell(number), self.solution.map(|cells| cells[number]));
            self.effort.spend(self.puzzle.colours())?;
            quiet += 1;
            for colour in self.propagator.options(cell).iter().filter(|&it| Some(it) != right) {
                let options = self.propagator.options(cell);
                if options.are_several()
                    && options.contains(colour)
                    && self.refutes(cell, colour)?
                {
                    let holds = self.propagator.restrict(
                        cell,
                        Colours::all_but(colour),
                        &mut self.effort,
                    )?;
                    self.write_lines()?;
                    if !holds {
                        return Ok(false);
                    }
                    quiet = 0;
                }
            }
            if quiet == cells.len() {
                break;
            }
        }
        Ok(true)
    }

    /// Whether line logic refutes that `cell` has `colour`. If so, that is written.
    fn refutes(&mut self, cell: Cell, colour: u8) -> Result<bool, Uncertified> {
        self.effort.meter.expand()?;
        let mark = self.propagator.mark();
        let holds = self.propagator.restrict(cell, Colours::only(colour), &mut self.effort)?;
        self.propagator.undo(mark);
        if !holds {
            let supposed = [u64::from(cell.row) + 1, u64::from(cell.column) + 1, colour.into()];
            self.certificate.add(&Step::Suppose(supposed))?;
            self.write_lines()?;
            self.certificate.add(&Step::Refuted(supposed))?;
        }
        self.propagator.clear_journal();
        Ok(!holds)
    }

    /// What is known of each cell, and that some open cell differs from the solution.
    fn givens(&self, clues: &Nonogram) -> Vec<Clause> {
        let mut givens = Vec::new();
        for number in 0..self.puzzle.width() * self.puzzle.height() {
            let options = self.propagator.options(self.cell(number));
            let struck = (0..self.puzzle.colours() as u8).filter(|&it| !options.contains(it));
            match options.are_several() {
                true => givens.extend(struck.map(|colour| vec![-clues.literal(number, colour)])),
                false => givens.extend(options.iter().map(|it| vec![clues.literal(number, it)])),
            }
        }
        let denial = |cells: &[u8]| {
            self.open_cells().into_iter().map(|it| -clues.literal(it, cells[it])).collect()
        };
        givens.extend(self.solution.map(denial));
        givens
    }
}
