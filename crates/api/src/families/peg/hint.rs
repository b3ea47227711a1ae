//! `peg hint`.

use unriddle_peg::{Board, Puzzle, Solver, present};

use super::proof::{Refuted, proof_of, unsolvable};
use super::replay::replay;
use super::setup::Setup;
use super::writing::{Jumps, jump_names};
use crate::families::prelude::*;

/// Say which jumps still win
#[derive(Deserialize, JsonSchema)]
pub(super) struct HintOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// Make these jumps first: a file, or the jumps themselves
    moves: Option<SecondInput>,
}

/// The jumps on a board, sorted by what they lead to.
#[derive(Serialize, JsonSchema)]
pub(super) struct Hint {
    /// The board after the `moves`.
    board: String,
    /// A hole, a board or `any`.
    goal: String,
    /// The jumps after which the goal can still be reached.
    winning_jumps: Jumps,
    /// Those after which it cannot.
    losing_jumps: Jumps,
    /// Those that a limit has left open.
    undecided_jumps: Jumps,
    #[serde(flatten)]
    refuted: Refuted,
}

pub(super) fn answer(options: &HintOptions, board: Board, job: &Job) -> Answered<Hint> {
    let mut puzzle = options.setup.puzzle(board)?;
    if let Some(moves) = &options.moves {
        match replay(puzzle.start(), ("moves", moves), &options.setup.start)? {
            (play, None) => puzzle = Puzzle::new(play.final_board().clone(), Some(puzzle.goal()))?,
            (_, Some((_, error))) => return Err(error.into()),
        }
    }
    let (clock, board, goal) =
        (Meter::start(&job.limits), puzzle.start().to_string(), puzzle.goal().to_string());
    let report = Solver::new().hint(&puzzle, &job.limits)?;
    let (hint, is_won) = (so_far(&report)?.clone(), puzzle.goal().is_met_by(puzzle.start()));
    let [winning_jumps, losing_jumps, undecided_jumps] =
        [Some(true), Some(false), None].map(|it| jump_names(&present::with_verdict(&hint, it)));
    let (reply, refuted) = if !is_won && report.solution().is_some() && winning_jumps.is_empty() {
        let proof = proof_of(&puzzle, &clock)?;
        unsolvable(puzzle, proof, None)
    } else {
        let reply = if is_won { Reply::solved() } else { Reply::of(&report) };
        (reply.presented(move |out| present::hint(&puzzle, &hint, out)), Refuted::default())
    };
    Ok((
        reply.stats(report.stats()),
        Hint { board, goal, winning_jumps, losing_jumps, undecided_jumps, refuted },
    ))
}
