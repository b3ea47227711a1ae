//! `frogs solve`.

use unriddle_classics::frogs::{self, Puzzle, present};

use super::setup::Each;
use crate::families::laboratory::{Choice, Subject, experimental};
use crate::families::prelude::*;

const BYTES_PER_MOVE: usize = 12;

/// Make toads and frogs change sides, from the usual row or any other. The heuristics are distance,
/// crossings and misplaced
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub each: Each,
    #[schemars(flatten)]
    choice: Choice,
}

/// The moves that make the toads and the frogs change sides.
#[derive(Serialize, JsonSchema)]
pub(super) struct Solution {
    #[serde(flatten)]
    moves: Option<Moves>,
    /// The number of each kind, if there are as many of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<usize>,
    /// The rows that there are.
    states: Digits,
    /// The generic algorithm, if one ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Moves {
    /// The holes to move from, counted from 1.
    moves: Vec<u16>,
    /// The number of moves.
    length: u64,
    /// Whether it is known that no solution is shorter.
    optimal: bool,
}

pub(super) fn answer(options: &SolveOptions, game: Puzzle, job: &Job) -> Answered<Solution> {
    job.reserve((game.start().holes() / 2).pow(2), BYTES_PER_MOVE)?;
    let method = options.choice.method(job, "astar")?;
    let (report, trace) = match &method {
        Some(method) => game
            .run(options.choice.experiment(method, job), &job.limits)
            .map(|it| (it.report, it.trace))?,
        None => (frogs::shortest(&game, &job.limits)?, Default::default()),
    };
    let moves = report.solution().map(|it| Moves {
        moves: it.moves().map(|hole| hole as u16 + 1).collect(),
        length: it.length(),
        optimal: it.is_optimal(),
    });
    let answer = Solution {
        moves,
        n: game.pairs(),
        states: digits(game.states()),
        algorithm: method.as_ref().map(ToString::to_string),
    };
    let reply =
        Reply::of(&report).presented(move |out| present::solution(&game, report.solution(), out));
    Ok((experimental(reply, method.as_ref(), trace), answer))
}
