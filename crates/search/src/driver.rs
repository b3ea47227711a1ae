//! Algorithms only know how to take a few steps. The driver here owns the limits.

use crate::{Exhausted, Limits, Meter, Outcome, Report, Reservation, Stats, Stop};

/// Where a search stands after a [`step`](Search::step).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<Solution> {
    /// The fuel ran out; step again to go on.
    Running,
    /// A goal was reached.
    Solved(Solution),
    /// Every reachable state has been seen.
    Exhausted,
}

/// A search that can be paused and resumed.
pub trait Search {
    /// What it finds.
    type Solution;

    /// Expands at most `fuel` nodes. Once the search has ended, further steps repeat the ending.
    fn step(&mut self, fuel: u64) -> Step<Self::Solution>;

    /// The work done so far.
    fn stats(&self) -> Stats;

    /// The bytes that the search expects to hold during its next step, not counting what states
    /// themselves keep on the heap.
    fn footprint(&self) -> u64 {
        0
    }

    /// The most promising result so far, for a search that is stopped early.
    fn best(&self) -> Option<Self::Solution> {
        None
    }

    /// Steps until the search ends or meets a limit. A stopped search can be run again, and its
    /// report counts the work of that run.
    fn run(&mut self, limits: &Limits) -> Report<Self::Solution>
    where
        Self: Sized,
    {
        let mut meter = Meter::start(limits);
        let outcome = drive(self, &mut meter)
            .unwrap_or_else(|reason| Outcome::Stopped { reason, best: self.best() });
        Report::new(outcome, meter.stats())
    }
}

fn drive<S: Search>(search: &mut S, meter: &mut Meter) -> Result<Outcome<S::Solution>, Stop> {
    let mut held = Reservation::new(meter.memory(), 0)?;
    loop {
        let fuel = meter.fuel()?;
        held.resize(search.footprint())?;
        let before = search.stats();
        let step = search.step(fuel);
        let after = search.stats();
        meter.record(after.expanded - before.expanded, after.generated - before.generated);
        match step {
            Step::Running => {}
            Step::Solved(solution) => return Ok(Outcome::Solved(solution)),
            Step::Exhausted => return Ok(Outcome::Unsolvable(Exhausted)),
        }
    }
}
