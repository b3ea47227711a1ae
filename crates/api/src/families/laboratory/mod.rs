//! What `--algorithm`, `compare` and `check-heuristic` share across the families.

mod allowance;
mod audit;
mod choice;
mod runs;
mod steps;
mod tree;

pub(super) use allowance::Allowance;
pub(crate) use audit::HeuristicCheck;
pub(super) use audit::{check_limits, checked};
pub(super) use choice::Choice;
pub(super) use runs::{Choices, Runs, Subject, TrialOf};
pub(crate) use steps::Step;
pub(super) use steps::{Searched, StepCount, Stepping};
