//! What a family is asked to do with a method, and what it gives back.

use super::{Method, Trace};
use crate::{Mismatch, Outcome, Report};

/// One run of a method on a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Experiment<'a> {
    /// The algorithm.
    pub method: &'a Method,
    /// Whether the puzzle's cheap proofs are tried before the search.
    pub prechecks: bool,
    /// How many of the first expansions to record.
    pub traced: usize,
}

/// The result of an [`Experiment`], in the family's own terms.
#[derive(Clone, Debug)]
pub struct Trial<Solution, Proof, Best = Solution> {
    /// How it ended, checked by the plain rules.
    pub report: Report<Solution, Proof, Best>,
    /// The first expansions.
    pub trace: Trace,
}

impl<Solution, Proof, Best> Trial<Solution, Proof, Best> {
    /// A trial that ended before its search began.
    pub fn unsearched(outcome: Outcome<Solution, Proof, Best>) -> Self {
        Self { report: Report::new(outcome, crate::Stats::default()), trace: Trace::default() }
    }
}

/// Why an experiment has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// The method cannot be used on this puzzle, for this reason.
    Unsuitable(String),
    /// Its answer failed the check.
    Mismatch(Mismatch),
}

impl Unsupported {
    /// An answer failed its check in this way.
    pub fn bug(finding: impl Into<String>) -> Self {
        Self::Mismatch(Mismatch::new(finding))
    }
}

impl From<Mismatch> for Unsupported {
    fn from(mismatch: Mismatch) -> Self {
        Self::Mismatch(mismatch)
    }
}

impl Method {
    /// The one of `known` heuristics that it names, or else the first.
    pub fn pick<T: Copy>(&self, known: &[(&str, T)]) -> Result<T, Unsupported> {
        pick(known, self.heuristic().unwrap_or(known[0].0))
    }
}

/// The one of `known` heuristics that has the `wanted` name.
pub(super) fn pick<T: Copy>(known: &[(&str, T)], wanted: &str) -> Result<T, Unsupported> {
    known.iter().find(|(name, _)| *name == wanted).map(|&(_, heuristic)| heuristic).ok_or_else(
        || {
            let names = known.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
            Unsupported::Unsuitable(format!(
                "found the heuristic `{wanted:.40}`; expected one of {names}"
            ))
        },
    )
}
