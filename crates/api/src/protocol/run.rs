//! The answer of `compare`, in every family.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unriddle_search::Stop;

use super::envelope::{Head, Status, Work, stop_name};
use super::values::Amount;

/// Several algorithms side by side.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    /// A run for each algorithm on each problem.
    pub runs: Vec<Run>,
}

/// What one algorithm made of one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    #[serde(flatten)]
    pub(crate) head: Head,
    /// The problem's size, if a range of sizes was compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) n: Option<u64>,
    /// How far a game was searched ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) depth: Option<u64>,
    /// Which of several boards it was, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board_number: Option<u64>,
    /// The algorithm with its settings, or the schedule.
    pub(crate) algorithm: String,
    /// True if it followed a schedule of subgoals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) staged: Option<bool>,
    /// The length of its solution.
    pub(crate) length: Option<u64>,
    /// Its cost, where moves have costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("format" = "decimal"))]
    pub(crate) cost: Option<String>,
    /// That cost, or else that length, less the least, if the least is known.
    pub(crate) excess: Option<Amount>,
    /// The branching of a uniform tree that is as deep as the solution, and has as many nodes as were generated.
    pub(crate) effective_branching_factor: Option<f64>,
    #[serde(flatten)]
    pub(crate) decision: Option<Decision>,
    /// The work done.
    pub(crate) stats: Work,
}

/// The move that a game search chose, and what it is worth.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    /// The move that a game search chose.
    pub(crate) column: Option<usize>,
    /// Its estimate in points, unless the outcome is known.
    pub(crate) value: Option<i32>,
    /// `win`, `draw` or `loss` for the side to move, if that is known.
    pub(crate) outcome: Option<String>,
    /// The moves that the winner still needs.
    pub(crate) moves_to_win: Option<u32>,
}

impl Run {
    /// The memory that one takes as a row, an object and a line of CSV.
    pub(crate) const BYTES: usize = 2048;

    /// The name and the value of the field that tells the problems of a range apart.
    pub(crate) fn case(&self) -> Option<(&'static str, u64)> {
        let fields = [("n", self.n), ("depth", self.depth), ("board_number", self.board_number)];
        fields.into_iter().find_map(|(name, value)| Some((name, value?)))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.head.status == Status::Stopped
    }

    pub(crate) fn is_stopped_by(&self, stop: Stop) -> bool {
        self.head.reason.as_deref() == Some(stop_name(stop))
    }

    pub(crate) fn measure_against(&mut self, optimum: Option<u64>) {
        self.excess = self
            .length
            .zip(optimum)
            .map(|(length, least)| Amount(length.saturating_sub(least) as f64));
    }
}
