//! `frogs solve`.

use unriddle_classics::frogs::{self, Puzzle, present};

use super::setup::Each;
use crate::families::laboratory::{Choice, Searched, Subject};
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
    /// The row that it starts from.
    start: String,
    /// The rows that there are.
    states: Digits,
    #[serde(flatten)]
    searched: Searched,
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
    let (method, clock) = (options.choice.method(job, "astar")?, Meter::start(&job.limits));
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
    let (n, start, states) = (game.pairs(), game.start().to_string(), digits(game.states()));
    let certificate = |meter: &mut Meter| frogs::certificate(&game, report.solution(), meter);
    let reply = job
        .certify(Reply::of(&report), &clock, &certificate)?
        .presented(move |out| present::solution(&game, report.solution(), out));
    let (reply, searched) = options.choice.stepping.tell(reply, method.as_ref(), trace, job)?;
    Ok((reply, Solution { moves, n, start, states, searched }))
}
