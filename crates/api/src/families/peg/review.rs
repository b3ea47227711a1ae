//! `peg review`.

use unriddle_peg::{self as peg, Board, present};

use super::proof::{Refuted, unsolvable};
use super::replay::{Illegal, replay};
use super::setup::Setup;
use super::writing::{Jumps, Play, jump_names};
use crate::families::prelude::*;

/// Name the first jump of a play that lost the game, and those that would have held it
#[derive(Deserialize, JsonSchema)]
pub(super) struct ReviewOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// The jumps or their file, such as 'd2-d4 f3-d3', '4-1 6-4' or '(2 0) UR (3 2) UL', or a list of positions
    moves: SecondInput,
}

/// A player's jumps, judged as far as they are legal. An illegal one makes the status `invalid`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Review {
    /// Whether every jump is legal.
    legal: bool,
    /// Whether they are, and reach the goal.
    finished: bool,
    /// The first jump that the rules refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal: Option<Illegal>,
    /// The first jump after which the goal cannot be reached, if that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<Mistake>,
    /// The most jumps of the play after which the goal is proved to be within reach.
    winnable_after: Option<usize>,
    /// The fewest after which it is proved not to be.
    lost_after: Option<usize>,
    #[serde(flatten)]
    play: Play,
    /// The pegs that the legal jumps leave.
    pegs_left: usize,
    /// A hole, a board or `any`.
    goal: String,
    #[serde(flatten)]
    refuted: Refuted,
}

/// The jump that lost a game.
#[derive(Serialize, JsonSchema)]
struct Mistake {
    /// Its place among the jumps, from 1.
    number: usize,
    /// The holes that it goes from and to.
    jump: [String; 2],
    /// The position before it.
    board: String,
    /// The jumps that would have held the game there.
    winning_jumps: Jumps,
    /// Those that a limit has left open.
    undecided_jumps: Jumps,
}

pub(super) fn answer(options: &ReviewOptions, board: Board, job: &Job) -> Answered<Review> {
    let puzzle = options.setup.puzzle(board)?;
    let (play, illegal) = replay(puzzle.start(), ("moves", &options.moves), &options.setup.start)?;
    let ((illegal, error), review) = (illegal.unzip(), peg::review(&puzzle, &play, &job.limits)?);
    let legal = illegal.is_none();
    let mut answer = Review {
        legal,
        finished: legal && puzzle.goal().is_met_by(play.final_board()),
        illegal,
        mistake: review.blunder.as_ref().map(|it| Mistake {
            number: it.number,
            jump: [it.jump.from(), it.jump.to()].map(|hole| hole.to_string()),
            board: it.board.to_string(),
            winning_jumps: jump_names(&it.holding),
            undecided_jumps: jump_names(&it.undecided),
        }),
        winnable_after: review.winnable_after,
        lost_after: review.lost_after,
        play: Play::new(&play),
        pegs_left: play.final_board().peg_count(),
        goal: puzzle.goal().to_string(),
        refuted: Refuted::default(),
    };
    let reply = match (error, review.proof.clone().filter(|_| review.lost_after == Some(0))) {
        // An illegal jump is one of the things that this verb is there to find.
        (Some(error), _) => Reply { is_error: false, ..Reply::refused(error.to_string()) },
        (None, Some(proof)) => {
            let reply;
            (reply, answer.refuted) = unsolvable(puzzle, proof, None);
            return Ok((reply.stats(review.stats).saying("no jump is to blame"), answer));
        }
        _ if answer.finished => Reply::solved(),
        _ => Reply::done(review.stop),
    };
    let reply = reply.stats(review.stats);
    Ok((reply.presented(move |out| present::review(&puzzle, (&play, legal), &review, out)), answer))
}
