//! `frogs check-heuristic`.

use unriddle_classics::frogs::{self, Puzzle};
use unriddle_search::Formula;

use super::setup::Each;
use crate::families::laboratory::{HeuristicCheck, check_limits, checked};
use crate::families::prelude::*;

/// Check that a heuristic is admissible and consistent on the rows that moves can reach
#[derive(Deserialize, JsonSchema)]
pub(super) struct CheckOptions {
    #[schemars(flatten)]
    pub each: Each,
    /// One of distance, crossings and misplaced, or a sum such as distance+0.5*crossings [default: distance]
    heuristic: Option<Spelled<Formula>>,
}

pub(super) fn answer(options: &CheckOptions, game: Puzzle, job: &Job) -> Answered<HeuristicCheck> {
    let formula = options.heuristic.clone().unwrap_or_default();
    Ok(checked(&frogs::audit(&game, &formula, &check_limits(job))?))
}
