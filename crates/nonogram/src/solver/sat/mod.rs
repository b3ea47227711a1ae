//! The portfolio's CDCL search (conflict-driven clause learning), which hands a probed puzzle to a
//! SAT solver.
//!
//! [`formula`] encodes the puzzle, and the solver then runs for a budget of conflicts each turn.
//! Each solution is excluded by a blocking clause, so an unsatisfiable formula proves that there
//! are no others. [`proof`] runs the solver again for a certificate.

mod backend;
mod formula;
mod proof;

use unriddle_search::{Reservation, Stop};

use self::backend::Monitor;
pub(super) use self::backend::{Backend, DefaultBackend};
use self::formula::{Formula, Literal};
pub(super) use self::proof::refute;
use super::branching::ProbingBrancher;
use super::depth_first::Turn;
use super::effort::Effort;
use super::findings::Findings;
use super::propagator::NewPropagator;

/// The conflicts of the first turn and of the longest. Each call makes a solver start some of its
/// schedules again, so turns grow.
const TURN_CONFLICTS: [u64; 2] = [500, 200_000];
/// A conflict costs about this many steps times the root of the number of clauses.
const STEPS_PER_ROOT_CLAUSE: usize = 100;
/// What a solver holds for each clause of the formula, learnt ones included.
const BYTES_PER_CLAUSE: u64 = 200;
/// Learnt clauses are thinned out, so that their number grows like the root of the conflicts'.
const BYTES_PER_ROOT_CONFLICT: u64 = 40_000;

/// A SAT solver that holds the puzzle's formula, and what is needed to read a model as a picture.
pub(super) struct CdclSearch<B = DefaultBackend> {
    backend: B,
    /// The cells that probing settled, and each other cell's colours with their literals.
    picture: Vec<u8>,
    choices: Vec<(usize, u8, Literal)>,
    clauses: u64,
    conflicts: u64,
    found: u64,
    room: Reservation,
}

impl<B: Backend> CdclSearch<B> {
    /// Probes a fresh grid and encodes it as clauses. It gives up on a formula that would be too
    /// large.
    pub fn new<'a, S: NewPropagator<'a>>(
        findings: &Findings<'a>,
        effort: &mut Effort,
    ) -> Result<Self, Stop> {
        effort.meter.stage(format_args!("writing clauses"));
        let (mut propagator, mut brancher) =
            ProbingBrancher::with_new_propagator::<S>(findings, effort)?;
        let mut backend = B::new(effort);
        let mut room = Reservation::new(effort.meter.memory(), 0)?;
        let mut formula = Formula::new(findings.puzzle, &mut backend, &mut room, effort);
        formula.write(&mut propagator, &mut brancher)?;
        let (choices, clauses) = formula.finish();
        Ok(Self {
            backend,
            picture: propagator.picture(),
            choices,
            clauses,
            conflicts: 0,
            found: 0,
            room,
        })
    }

    pub fn turn(&mut self, findings: &Findings<'_>, effort: &mut Effort) -> Result<Turn, Stop> {
        effort.meter.stage(format_args!("SAT solving"));
        let allowed = (self.conflicts / 4).clamp(TURN_CONFLICTS[0], TURN_CONFLICTS[1]);
        let learnt = (self.conflicts + allowed).isqrt() * BYTES_PER_ROOT_CONFLICT;
        self.room.resize(self.clauses * BYTES_PER_CLAUSE + learnt)?;
        effort.spend(self.clauses as usize)?;
        let steps_per_conflict = (self.clauses as usize).isqrt() * STEPS_PER_ROOT_CLAUSE;
        let (verdict, conflicts) =
            Monitor::run(&mut self.backend, effort, allowed, steps_per_conflict)?;
        self.conflicts += conflicts;
        match verdict {
            None => Ok(Turn::Paused),
            Some(false) => Ok(Turn::Finished),
            Some(true) => self.take_solution(findings, effort),
        }
    }

    /// Reads the solver's model, and forbids it from now on.
    fn take_solution(&mut self, findings: &Findings<'_>, effort: &Effort) -> Result<Turn, Stop> {
        let (mut picture, mut another) = (self.picture.clone(), Vec::new());
        for &(cell, colour, literal) in &self.choices {
            if self.backend.holds(literal) {
                picture[cell] = colour;
                // All solutions have as many inked cells, so another must lose one of these.
                another.extend((colour > 0).then_some(-literal));
            }
        }
        self.backend.add(&another);
        self.clauses += 1 + another.len() as u64 / 16;
        self.found += 1;
        let is_over = findings.add(picture, self.found, effort.meter.memory())?;
        Ok(if is_over { Turn::Finished } else { Turn::Paused })
    }
}
