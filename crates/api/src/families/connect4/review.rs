//! `connect4 review`.

use unriddle_connect4::tactics::explain_step;
use unriddle_connect4::{self as connect4, Fate, History, Record, present};

use super::setup::Setup;
use super::value::{Side, Valued, valued};
use super::why::{Why, explained};
use crate::families::prelude::*;

/// Go through a game, and show each move that threw away a win or a draw
#[derive(Deserialize, JsonSchema)]
pub(super) struct ReviewOptions {
    #[schemars(flatten)]
    pub setup: Setup,
}

/// The value of a game's last position, and what each move did to it.
#[derive(Serialize, JsonSchema)]
pub(super) struct Review {
    #[serde(flatten)]
    value: Option<Valued>,
    /// The columns that were played, from 1.
    #[schemars(extend("x-csv" = false))]
    moves: Vec<usize>,
    /// Every move that was reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<ReviewedMove>>,
    /// Those that threw something away.
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Vec<ReviewedMove>>,
    #[serde(flatten)]
    why: Option<Why>,
}

/// One move. Scores are for the player who made it.
#[derive(Serialize, JsonSchema)]
struct ReviewedMove {
    /// Its place in the game, from 1.
    number: usize,
    /// Who made it.
    player: Side,
    /// Its column, from 1.
    column: usize,
    /// Its score.
    score: i32,
    /// The score of the best move.
    best_score: i32,
    #[serde(flatten)]
    mistake: Option<Mistake>,
    /// What it does, or for a mistake what it misses or allows, if that can be seen on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(flatten)]
    why: Option<Why>,
}

#[derive(Serialize, JsonSchema)]
struct Mistake {
    /// The outcome that it gave up.
    threw_away: Spelled<Fate>,
    /// The columns that would have kept that.
    holding: Vec<usize>,
    /// The perfect play that punishes it.
    refutation: Vec<usize>,
}

fn reviewed(game: &History, step: &connect4::ReviewedMove) -> ReviewedMove {
    let (number, column, threw_away) = (step.number, step.column, Spelled(step.best.fate()));
    let mistake = step.mistake.clone().map(|it| Mistake {
        threw_away,
        holding: it.holding,
        refutation: it.refutation,
    });
    let explanation = explain_step(game, step);
    ReviewedMove {
        number,
        player: step.player.into(),
        column,
        score: step.played.score(),
        best_score: step.best.score(),
        mistake,
        why: explanation.as_ref().map(Why::from),
        explanation: explanation.map(|it| it.sentence),
    }
}

pub(super) fn answer(options: &ReviewOptions, record: Record, job: &Job) -> Answered<Review> {
    const NO_ORDER: &str =
        "a board does not say in which order it was played; give the columns played, such as 4453";
    let moves = record.moves().ok_or_else(|| Failure::unsuitable(NO_ORDER))?;
    let game = History::new(record.board().size(), moves)
        .map_err(|illegal| Mismatch::new(illegal.to_string()))?;
    let report = options.setup.solver(job.solvers).review(&game, &job.limits)?;
    let (review, length) = (known(&report), moves.len());
    let steps = review.map(|it| it.moves().iter().map(|step| reviewed(&game, step)).collect());
    let mistakes = review.map(|it| it.mistakes().map(|(step, _)| reviewed(&game, step)).collect());
    let value = review.map(connect4::Review::value);
    // The last mistake is the one that decided the game.
    let explanation = review.and_then(|it| it.mistakes().next_back()).and_then(|(step, _)| {
        let mut explanation = explain_step(&game, step)?;
        explanation.sentence.insert_str(0, &format!("move {}: ", step.number));
        Some(explanation)
    });
    let (reply, why) = explained(Reply::of(&report), explanation.as_ref());
    let reply = reply.presented(move |out| {
        present::review(&game, length, known(&report), report.solution().is_some(), out)
    });
    let (reply, value) = valued(reply, &record, value);
    Ok((reply, Review { value, moves: moves.to_vec(), steps, mistakes, why }))
}
