//! The fields that stand around a verb's own in every answer, and the objects that are no answers.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use unriddle_search::{Stats, Stop};

/// How a puzzle's work ended.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Status {
    /// There is an answer.
    #[default]
    Solved,
    /// A verb that counts or describes has finished.
    Done,
    /// It is proved that there is none.
    Unsolvable,
    /// The evidence of a certificate does not hold.
    Rejected,
    /// A limit came first.
    Stopped,
    /// The input is bad.
    Invalid,
}

impl Status {
    /// The word in JSON.
    pub fn name(self) -> &'static str {
        ["solved", "done", "unsolvable", "rejected", "stopped", "invalid"][self as usize]
    }
}

/// How an answer bears on a run's exit code, which is that of the gravest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// Answered.
    #[default]
    Answered,
    /// Proved no.
    ProvedNo,
    /// A limit came before an answer.
    Stopped,
    /// Bad input or usage.
    Invalid,
    /// A file could not be written, or an internal check failed.
    Failed,
}

/// The `reason` of a stopped answer.
pub fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "time limit",
        Stop::Nodes => "node limit",
        Stop::Memory => "memory limit",
        Stop::Cancelled => "interrupted",
        _ => "gave up",
    }
}

/// What ties an answer to its request.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Identity {
    /// Any value that the request gave as its `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub id: Option<Box<RawValue>>,
}

/// Where a puzzle came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Origin {
    /// The input that held the puzzle.
    pub source: String,
    /// The puzzle's place in its input, from 1.
    pub index: usize,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Origin {
    /// That of the only puzzle of `source`.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), index: 1, title: None }
    }
}

/// The fields before a verb's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Head {
    /// How the work ended.
    pub status: Status,
    #[serde(flatten)]
    #[expect(missing_docs)]
    pub origin: Origin,
    /// The name of the proof that the puzzle is unsolvable, or of the limit that stopped the work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The proof or the finding in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    /// What is wrong with the input, or which internal check failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What was lost or left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl Head {
    /// Adds `words` to the warning, unless it has them.
    pub(crate) fn warn(&mut self, words: String) {
        match &mut self.warning {
            Some(earlier) if earlier.contains(&words) => {}
            Some(earlier) => earlier.extend(["; ", &words]),
            none => *none = Some(words),
        }
    }
}

/// The fields after a verb's own.
#[derive(Default, Serialize, JsonSchema)]
pub struct Tail {
    /// The pictures, tables and certificates that were asked for, by file name. A PDF is in Base64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The work done.
    pub stats: Work,
}

/// The work that an answer took.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Stats")]
pub struct Work {
    /// The nodes expanded.
    pub expanded: u64,
    /// The nodes generated.
    pub generated: u64,
    /// The most states held at once. Only the generic algorithms count them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_states: Option<u64>,
    /// The wall time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Work {
    /// `stats`, with their `peak_states` if `counts_states`.
    pub fn new(stats: Stats, counts_states: bool, time: Option<Duration>) -> Self {
        let Stats { expanded, generated, peak_states, .. } = stats;
        let seconds = time.map(|time| time.as_micros() as f64 / 1e6);
        Self { expanded, generated, peak_states: counts_states.then_some(peak_states), seconds }
    }
}

/// The answer to bad input. `error` says what is wrong.
#[derive(Default, Serialize, JsonSchema)]
pub struct Invalid {
    /// The line of the flaw in the `source`, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Its column, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

/// What the server says by itself, with no work done.
#[derive(Serialize, JsonSchema)]
pub struct Refusal {
    /// `busy` if the same request may succeed later.
    #[schemars(extend("enum" = ["invalid", "busy"]))]
    pub status: &'static str,
    /// The cause.
    pub error: String,
}

/// A line of a stream before its answer.
#[derive(Default, Serialize, JsonSchema)]
pub struct Progress {
    #[expect(missing_docs)]
    pub status: Running,
    /// What the search is doing, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    /// Its work so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Work>,
    /// The nodes that wait for their turn in a generic algorithm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frontier: Option<u64>,
    /// The generation of a genetic algorithm that has just ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<Generation>,
}

/// The work goes on.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Running {
    #[default]
    Running,
}

/// One generation of a genetic algorithm. A lower fitness is better.
#[derive(Serialize, JsonSchema)]
pub struct Generation {
    /// Its best fitness.
    pub best: f64,
    /// Its mean fitness.
    pub mean: f64,
    /// The games played up to its end.
    pub games_played: u64,
}
