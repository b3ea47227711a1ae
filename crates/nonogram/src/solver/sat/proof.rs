//! A clausal proof that the checker's own formula has no model: the clauses that batsat learns and forgets.

use batsat::SolverInterface;
use unriddle_check::Step;
use unriddle_check::nonogram::{Clause, Nonogram};
use unriddle_search::{Halt, Reservation, Stop};
use unriddle_store::{Certificate, Uncertified};

use super::backend::{Backend, Monitor};
use super::{BYTES_PER_CLAUSE, BYTES_PER_ROOT_CONFLICT, STEPS_PER_ROOT_CLAUSE, TURN_CONFLICTS};
use crate::solver::effort::Effort;

/// What the solver holds for each variable.
const BYTES_PER_VARIABLE: u64 = 160;
const STEPS_PER_CLAUSE: usize = 60;

/// Writes `givens`, and then the proof that they contradict the formula of `clues`.
pub(in crate::solver) fn refute(
    clues: &Nonogram,
    givens: &[Clause],
    certificate: &mut Certificate,
    effort: &mut Effort,
) -> Result<(), Uncertified> {
    type Solver = batsat::Solver<Monitor>;
    let mut solver = <Solver as Backend>::new(effort);
    let mut room = Reservation::new(effort.meter.memory(), 0)?;
    let bytes = |solver: &Solver| {
        solver.num_clauses() * BYTES_PER_CLAUSE + u64::from(solver.num_vars()) * BYTES_PER_VARIABLE
    };
    let mut add = |clause: &[i32]| -> Result<(), Stop> {
        solver.add(clause);
        room.resize(bytes(&solver).next_multiple_of(1 << 16)).and(effort.spend(STEPS_PER_CLAUSE))
    };
    for clause in givens {
        certificate.add(&Step::Given(clause.clone()))?;
        add(clause)?;
    }
    clues.each_clause(&mut add)?;
    let steps_per_conflict = solver.num_clauses().isqrt() as usize * STEPS_PER_ROOT_CLAUSE;
    let mut conflicts = 0;
    loop {
        let allowed = (conflicts / 4_u64).clamp(TURN_CONFLICTS[0], TURN_CONFLICTS[1]);
        room.resize(bytes(&solver) + 2 * (conflicts + allowed).isqrt() * BYTES_PER_ROOT_CONFLICT)?;
        solver.monitor().proof = Some(Vec::new());
        let (verdict, more) = Monitor::run(&mut solver, effort, allowed, steps_per_conflict)?;
        conflicts += more;
        solver.monitor().proof.iter().flatten().try_for_each(|step| certificate.add(step))?;
        match verdict {
            None => {}
            Some(false) => return certificate.add(&Step::Learn(Clause::new())),
            Some(true) => {
                return Err(Halt::bug("a nonogram has a solution that its search missed").into());
            }
        }
    }
}
