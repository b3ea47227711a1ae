//! The limits of the runs of a comparison.

use std::time::Duration;

use crate::families::prelude::*;

/// Some algorithms never end on some puzzles, so a comparison is never without a limit.
const USUAL_NODES: u64 = 5_000_000;

/// Each run has all the nodes and the memory. They share the time.
pub(crate) struct Allowance {
    clock: Meter,
    /// The time that is kept back for writing the runs.
    aside: Duration,
}

impl Allowance {
    pub fn start(job: &Job) -> Self {
        Self::at_least(&job.limits, 0)
    }

    /// One whose usual limit leaves room for so many `nodes`.
    pub fn at_least(limits: &Limits, nodes: usize) -> Self {
        match limits.time().is_some() || limits.nodes().is_some() {
            true => Self::of(limits),
            false => Self::of(&limits.clone().with_nodes(USUAL_NODES.max(nodes as u64 + 1))),
        }
    }

    /// That of a part of the comparison, such as one board.
    pub fn of(limits: &Limits) -> Self {
        Self { clock: Meter::start(limits), aside: Duration::ZERO }
    }

    /// Keeps back the time for writing so many runs, which is more than a quick one takes.
    pub fn set_aside(&mut self, runs: usize) {
        self.aside += Duration::from_micros(30) * runs as u32;
    }

    /// The limits of the next run, when so many are to come with it.
    pub fn one_of(&self, runs: usize) -> Limits {
        let (limits, runs) =
            (self.clock.limits_left(), u32::try_from(runs.max(1)).unwrap_or(u32::MAX));
        let share = limits.time().map(|left| left.saturating_sub(self.aside) / runs);
        share.into_iter().fold(limits, Limits::with_time)
    }

    /// Whether no time is left for any run.
    pub fn is_spent(&self) -> bool {
        self.one_of(1).time().is_some_and(|left| left.is_zero())
    }
}
