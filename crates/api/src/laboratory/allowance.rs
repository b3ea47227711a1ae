//! The limits of the runs of a comparison.

use std::time::{Duration, Instant};

use unriddle_search::Limits;

use crate::verb::Job;

/// Some algorithms never end on some puzzles, so a comparison is never without a limit.
const USUAL_NODES: u64 = 5_000_000;

/// Each run has all the nodes and the memory. They share the time.
pub(crate) struct Allowance {
    limits: Limits,
    started: Instant,
}

impl Allowance {
    pub(crate) fn start(job: &Job<'_>) -> Self {
        let limits = job.limits.clone();
        let is_limited = limits.time().is_some() || limits.nodes().is_some();
        let limits = if is_limited { limits } else { limits.with_nodes(USUAL_NODES) };
        Self { limits, started: Instant::now() }
    }

    /// That of the next board, when so many are to come with it.
    pub(crate) fn part(&self, boards: usize) -> Self {
        Self { limits: self.one_of(boards), started: Instant::now() }
    }

    /// Keeps back the time for writing so many runs, which is more than a quick one takes.
    pub(crate) fn set_aside(&mut self, runs: usize) {
        const WRITING: Duration = Duration::from_micros(30);
        let left = self.limits.time().map(|time| time.saturating_sub(WRITING * runs as u32));
        self.limits = left.into_iter().fold(self.limits.clone(), Limits::with_time);
    }

    /// The limits of the next run, when so many are to come with it.
    pub(crate) fn one_of(&self, runs: usize) -> Limits {
        let left = self.limits.time().map(|time| time.saturating_sub(self.started.elapsed()));
        let share = left.map(|left| left / u32::try_from(runs.max(1)).unwrap_or(u32::MAX));
        share.into_iter().fold(self.limits.clone(), Limits::with_time)
    }

    /// Whether no time is left for any run.
    pub(crate) fn is_spent(&self) -> bool {
        self.one_of(1).time().is_some_and(|left| left.is_zero())
    }
}
