//! One row of a comparison.

use std::borrow::Cow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use unriddle_search::{Stats, Stop, Worth};

use crate::Reply;
use crate::reply::stop_name;
use crate::saved;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    /// With a solution of this length.
    Solved(u64),
    /// With the proof of this name.
    Unsolvable(Cow<'static, str>),
    Stopped(#[serde(with = "saved::stop")] Stop),
}

impl Ending {
    pub(crate) fn length(&self) -> Option<u64> {
        if let Self::Solved(length) = *self { Some(length) } else { None }
    }

    /// The `status` and the `reason`.
    pub(super) fn names(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Solved(_) => ("solved", None),
            Self::Unsolvable(proof) => ("unsolvable", Some(proof)),
            Self::Stopped(stop) => ("stopped", Some(stop_name(*stop))),
        }
    }

    pub(super) fn in_words(&self) -> String {
        match self.names() {
            (status, Some(reason)) => format!("{status}: {reason}"),
            (status, None) => status.to_owned(),
        }
    }
}

/// The move that a game search chose, and what it is worth: an estimate in points, or else the outcome and
/// the winner's moves to come. A search that was stopped has none of these.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub(super) column: Option<usize>,
    value: Option<i32>,
    outcome: Option<Cow<'static, str>>,
    moves_to_win: Option<u32>,
}

impl Decision {
    pub(crate) fn new(column: Option<usize>, worth: Worth) -> Self {
        let (value, outcome, stones) = match worth {
            Worth::Win(stones) => (None, Some("win"), Some(stones)),
            Worth::Loss(stones) => (None, Some("loss"), Some(stones)),
            Worth::Estimate(points) => (Some(points), None, None),
            _ => (None, Some("draw"), None),
        };
        let moves_to_win = stones.map(|stones| stones.div_ceil(2));
        Self { column, value, outcome: outcome.map(Cow::from), moves_to_win }
    }

    pub(super) fn worth_in_words(&self) -> String {
        match (self.value, &self.outcome, self.moves_to_win) {
            (Some(points), ..) => points.to_string(),
            (_, Some(outcome), Some(moves)) => format!("{outcome} in {moves}"),
            (_, outcome, _) => outcome.as_deref().unwrap_or_default().to_owned(),
        }
    }
}

/// What tells the problems of a range apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Axis {
    N,
    Depth,
    BoardNumber,
}

impl Axis {
    /// Its field in JSON.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::N => "n",
            Self::Depth => "depth",
            Self::BoardNumber => "board_number",
        }
    }
}

/// What one algorithm made of one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    /// Which of a range of problems it was, such as n = 3.
    pub(crate) case: Option<(Axis, u64)>,
    pub(crate) algorithm: String,
    pub(crate) ending: Ending,
    /// Its length less the shortest, if that is known.
    pub(crate) excess: Option<u64>,
    /// For a game, this takes the place of length and excess.
    pub(crate) decision: Option<Decision>,
    /// Whether it followed a schedule of subgoals.
    pub(crate) is_staged: bool,
    #[serde(with = "saved::stats")]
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
        let mut reply = match &self.ending {
            Ending::Solved(_) => Reply::solved(""),
            Ending::Unsolvable(proof) => Reply::unsolvable(proof, "no path reaches the goal"),
            Ending::Stopped(stop) => Reply::stopped(*stop, None),
        };
        if let Some((axis, value)) = self.case {
            reply = reply.field(axis.name(), value);
        }
        reply = reply.field("algorithm", &self.algorithm);
        reply = match &self.decision {
            Some(Decision { column, value, outcome, moves_to_win }) => {
                let reply = reply.field("length", ()).field("column", column).field("value", value);
                reply.field("outcome", outcome).field("moves_to_win", moves_to_win)
            }
            None => reply.field("length", self.ending.length()).field("excess", self.excess),
        };
        reply.counts_states = true;
        (reply.stats(self.stats), self.time)
    }
}
