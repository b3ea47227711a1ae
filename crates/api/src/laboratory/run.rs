//! One row of a comparison.

use std::time::Duration;

use unriddle_search::{Stats, Stop, Worth};

use crate::Reply;
use crate::reply::stop_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// With a solution of this length.
    Solved(u64),
    /// With the proof of this name.
    Unsolvable(&'static str),
    Stopped(Stop),
}

impl Ending {
    pub(crate) fn length(self) -> Option<u64> {
        if let Self::Solved(length) = self { Some(length) } else { None }
    }

    /// The `status` and the `reason`.
    pub(super) fn names(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Solved(_) => ("solved", None),
            Self::Unsolvable(proof) => ("unsolvable", Some(proof)),
            Self::Stopped(stop) => ("stopped", Some(stop_name(stop))),
        }
    }

    pub(super) fn in_words(self) -> String {
        match self.names() {
            (status, Some(reason)) => format!("{status}: {reason}"),
            (status, None) => status.to_owned(),
        }
    }
}

/// An estimate in points, or else the outcome and the winner's stones to come.
fn parts(worth: Worth) -> (Option<i32>, Option<&'static str>, Option<u32>) {
    match worth {
        Worth::Win(stones) => (None, Some("win"), Some(stones.div_ceil(2))),
        Worth::Loss(stones) => (None, Some("loss"), Some(stones.div_ceil(2))),
        Worth::Estimate(points) => (Some(points), None, None),
        _ => (None, Some("draw"), None),
    }
}

pub(super) fn worth_in_words(worth: Worth) -> String {
    match parts(worth) {
        (Some(points), ..) => points.to_string(),
        (_, Some(outcome), Some(moves)) => format!("{outcome} in {moves}"),
        _ => "draw".to_owned(),
    }
}

/// What one algorithm made of one problem.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Which of a range of problems it was, such as `("n", 3)`.
    pub(crate) case: Option<(&'static str, u64)>,
    pub(crate) algorithm: String,
    pub(crate) ending: Ending,
    /// Its length less the shortest, if that is known.
    pub(crate) excess: Option<u64>,
    /// For a game, the column chosen and what it is worth. They take the place of length and excess.
    pub(crate) decision: Option<(Option<usize>, Option<Worth>)>,
    /// Whether it followed a schedule of subgoals.
    pub(crate) is_staged: bool,
    pub(crate) stats: Stats,
    pub(crate) time: Duration,
}

impl Run {
    /// What one takes as a row, an object and a line of CSV.
    pub(crate) const BYTES: usize = 2048;

    pub(crate) fn new(algorithm: String, ending: Ending, stats: Stats, time: Duration) -> Self {
        Self {
            case: None,
            algorithm,
            ending,
            excess: None,
            decision: None,
            is_staged: false,
            stats,
            time,
        }
    }

    pub(crate) fn measure_against(&mut self, optimum: Option<u64>) {
        self.excess =
            self.ending.length().zip(optimum).map(|(length, least)| length.saturating_sub(least));
    }

    /// Its line of JSON.
    pub(super) fn reply(&self) -> (Reply, Duration) {
        let mut reply = match self.ending {
            Ending::Solved(_) => Reply::solved(""),
            Ending::Unsolvable(proof) => Reply::unsolvable(proof, "no path reaches the goal"),
            Ending::Stopped(stop) => Reply::stopped(stop, None),
        };
        if let Some((name, value)) = self.case {
            reply = reply.field(name, value);
        }
        reply = reply.field("algorithm", &self.algorithm);
        reply = match &self.decision {
            Some((column, worth)) => {
                let (value, outcome, moves) = worth.map(parts).unwrap_or_default();
                let reply = reply.field("length", ()).field("column", column).field("value", value);
                reply.field("outcome", outcome).field("moves_to_win", moves)
            }
            None => reply.field("length", self.ending.length()).field("excess", self.excess),
        };
        reply.counts_states = true;
        (reply.stats(self.stats), self.time)
    }
}
