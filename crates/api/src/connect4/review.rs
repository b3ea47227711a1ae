//! `connect4 review`.

use clap::Args;
use serde::Serialize;
use unriddle_connect4::{Fate, History, Mistake, Record, ReviewedMove, draw};
use unriddle_search::{Mismatch, Outcome};
use unriddle_text::{InputError, counted, listed};

use super::{Setup, board_text, reads_positions, side, signed, verdict, with_value};
use crate::Reply;
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};

/// Go through a game, and show each move that threw away a win or a draw
#[derive(Args)]
pub(crate) struct Review {
    #[command(flatten)]
    setup: Setup,
}

/// A move in JSON. Scores are for the player who made it.
#[derive(Serialize)]
struct Judged<'a> {
    number: usize,
    player: &'static str,
    column: usize,
    score: i32,
    best_score: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    threw_away: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holding: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<&'a [usize]>,
}

impl<'a> From<&'a ReviewedMove> for Judged<'a> {
    fn from(step: &'a ReviewedMove) -> Self {
        let mistake = step.mistake.as_ref();
        Self {
            number: step.number,
            player: side(step.player),
            column: step.column,
            score: step.played.score(),
            best_score: step.best.score(),
            threw_away: mistake.map(|_| step.best.fate().to_string()),
            holding: mistake.map(|mistake| &mistake.holding[..]),
            refutation: mistake.map(|mistake| &mistake.refutation[..]),
        }
    }
}

impl Verb for Review {
    reads_positions!();

    fn answer(&self, record: Record, job: &Job<'_>) -> Result<Reply, Failure> {
        let board = record.board();
        let moves = record.moves().ok_or_else(|| {
            InputError::new("a board does not say in which order it was played; give the columns played, such as 4453")
        })?;
        let game = History::new(board.size(), moves)
            .map_err(|illegal| Mismatch::new(illegal.to_string()))?;
        let report = self.setup.solver(job.engine).review(&game, &job.limits)?;
        let stats = report.stats();
        let (reply, review) = match report.into_outcome() {
            Outcome::Solved(review) => (
                Reply::solved(format!(
                    "{}; {}",
                    turning_point(&review),
                    verdict(board, review.value())
                )),
                review,
            ),
            Outcome::Stopped { reason, best: Some(review) } => {
                let words = format!(
                    "the last {} of {} were reviewed",
                    review.moves().len(),
                    counted(moves.len(), "move")
                );
                (Reply::stopped(reason, Some(words)), review)
            }
            Outcome::Stopped { reason, best: None } => {
                let reply = Reply::stopped(reason, None).stats(stats);
                return Ok(reply.drawn(job.wants, || board_text(board), || draw::svg(board, None)));
            }
        };
        let mistakes = || review.mistakes().map(|(step, _)| Judged::from(step));
        Ok(with_value(reply, &record, review.value())
            .field("steps", review.moves().iter().map(Judged::from).collect::<Vec<_>>())
            .field("mistakes", mistakes().collect::<Vec<_>>())
            .stats(stats)
            .details(job.wants, || {
                review
                    .mistakes()
                    .map(|(step, mistake)| account(step, mistake))
                    .collect::<Vec<_>>()
                    .join("\n")
            })
            .drawn(job.wants, || board_text(board), || draw::review_svg(&game, &review)))
    }
}

fn turning_point(review: &unriddle_connect4::Review) -> String {
    match review.mistakes().next_back() {
        Some((step, _)) => {
            format!("{} threw away the {} with move {}", step.player, step.best.fate(), step.number)
        }
        None => "neither player threw anything away".to_owned(),
    }
}

fn account(step: &ReviewedMove, mistake: &Mistake) -> String {
    let kept = if step.best.fate() == Fate::Win { "won" } else { "held the draw" };
    let refutation = labelled_list("  refutation", &mistake.refutation);
    format!(
        "move {}, by {}, in column {}, threw away the {} (score {} to {})\n  column {} would have {kept}; instead {}\n{refutation}",
        step.number,
        step.player,
        step.column,
        step.best.fate(),
        signed(step.best),
        signed(step.played),
        listed(&mistake.holding, "or"),
        step.played,
    )
    .trim_end()
    .to_owned()
}
