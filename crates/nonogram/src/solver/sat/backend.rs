//! Two CDCL SAT solvers behind one interface: batsat, in Rust, and with the feature `cadical`
//! CaDiCaL, in C++. batsat is the quicker on formulas that take under a second, and CaDiCaL on
//! longer ones.

use batsat::{SolverInterface, lbool};
use unriddle_check::Step;
use unriddle_search::{Cancel, Stop};

use super::formula::Literal;
use crate::solver::effort::Effort;

#[cfg(feature = "cadical")]
pub(in crate::solver) type DefaultBackend = cadical::Solver<Monitor>;
#[cfg(not(feature = "cadical"))]
pub(in crate::solver) type DefaultBackend = batsat::Solver<Monitor>;

/// An incremental solver whose first guess for each variable is `true`.
pub(in crate::solver) trait Backend {
    fn new(effort: &Effort) -> Self;
    fn monitor(&mut self) -> &mut Monitor;
    fn add(&mut self, clause: &[Literal]);
    /// Whether the clauses can be satisfied; `None` if the monitor ended the call first.
    fn solve(&mut self) -> Option<bool>;
    /// The value of `literal` in the model that has just been found.
    fn holds(&self, literal: Literal) -> bool;
}

/// The callbacks of a SAT solver, which count its conflicts as nodes and tell it when to stop.
pub(in crate::solver) struct Monitor {
    /// The caller's effort during a call, and a stand-in between calls.
    effort: Effort,
    conflicts: u64,
    allowed: u64,
    steps_per_conflict: usize,
    result: Result<(), Stop>,
    /// If it is kept, what batsat has learnt and forgotten.
    pub proof: Option<Vec<Step>>,
}

impl Monitor {
    fn new(effort: &Effort) -> Self {
        let effort = effort.fork(&Cancel::new());
        Self {
            effort,
            conflicts: 0,
            allowed: 0,
            steps_per_conflict: 0,
            result: Ok(()),
            proof: None,
        }
    }

    /// Runs `backend` for about `allowed` conflicts. Returns its verdict, and how many there were.
    pub fn run(
        backend: &mut impl Backend,
        effort: &mut Effort,
        allowed: u64,
        steps_per_conflict: usize,
    ) -> Result<(Option<bool>, u64), Stop> {
        let monitor = backend.monitor();
        (monitor.conflicts, monitor.allowed, monitor.result) = (0, allowed, Ok(()));
        monitor.steps_per_conflict = steps_per_conflict;
        std::mem::swap(&mut monitor.effort, effort);
        let verdict = backend.solve();
        let monitor = backend.monitor();
        std::mem::swap(&mut monitor.effort, effort);
        if verdict.is_none() {
            monitor.result?;
        }
        Ok((verdict, monitor.conflicts))
    }

    fn note_conflict(&mut self) {
        self.conflicts += 1;
        self.result = self.result.and_then(|()| {
            self.effort.meter.expand()?;
            self.effort.spend(self.steps_per_conflict)
        });
    }

    fn is_over(&self) -> bool {
        self.result.is_err() || self.conflicts >= self.allowed
    }
}

#[cfg(feature = "cadical")]
impl cadical::Callbacks for Monitor {
    /// CaDiCaL also calls this while it simplifies, when no conflict polls the limits.
    fn terminate(&mut self) -> bool {
        self.result = self.result.and_then(|()| self.effort.poll());
        self.is_over()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.note_conflict();
    }
}

#[cfg(feature = "cadical")]
impl Backend for cadical::Solver<Monitor> {
    fn new(effort: &Effort) -> Self {
        let mut solver = Self::with_config("sat").unwrap_or_default();
        solver.set_callbacks(Some(Monitor::new(effort)));
        solver
    }

    fn monitor(&mut self) -> &mut Monitor {
        self.get_callbacks().expect("the watch is set when the solver is made")
    }

    fn add(&mut self, clause: &[Literal]) {
        self.add_clause(clause.iter().copied());
    }

    fn solve(&mut self) -> Option<bool> {
        self.solve()
    }

    fn holds(&self, literal: Literal) -> bool {
        self.value(literal.abs()).unwrap_or(true) == (literal > 0)
    }
}

impl batsat::Callbacks for Monitor {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: batsat::ClauseKind) {
        if matches!(kind, batsat::ClauseKind::Learnt) {
            self.note_conflict();
            self.proof.iter_mut().for_each(|proof| proof.push(Step::Learn(literals(clause))));
        }
    }

    fn on_delete_clause(&mut self, clause: &[batsat::Lit]) {
        self.proof.iter_mut().for_each(|proof| proof.push(Step::Forget(literals(clause))));
    }

    fn stop(&self) -> bool {
        self.is_over()
    }
}

/// A clause of batsat's in our literals.
fn literals(clause: &[batsat::Lit]) -> Vec<Literal> {
    let literal =
        |it: &batsat::Lit| (it.var().idx() as Literal + 1) * if it.sign() { -1 } else { 1 };
    clause.iter().map(literal).collect()
}

/// batsat's first guess is `false`, so its variables stand for the negations of ours.
impl Backend for batsat::Solver<Monitor> {
    fn new(effort: &Effort) -> Self {
        Self::new(batsat::SolverOpts::default(), Monitor::new(effort))
    }

    fn monitor(&mut self) -> &mut Monitor {
        self.cb_mut()
    }

    fn add(&mut self, clause: &[Literal]) {
        let translate =
            |&it: &Literal| batsat::Lit::new(self.var_of_int(it.unsigned_abs() - 1), it < 0);
        let mut clause = clause.iter().map(translate).collect();
        self.add_clause_reuse(&mut clause);
    }

    fn solve(&mut self) -> Option<bool> {
        let verdict = self.solve_limited(&[]);
        (verdict != lbool::UNDEF).then_some(verdict == lbool::TRUE)
    }

    fn holds(&self, literal: Literal) -> bool {
        let value = self.get_model().get(literal.unsigned_abs() as usize - 1);
        (value != Some(&lbool::TRUE)) == (literal > 0)
    }
}
