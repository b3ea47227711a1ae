//! `connect4 solve`.

use clap::Args;
use unriddle_connect4::{Record, draw};
use unriddle_search::Outcome;

use super::{Setup, board_text, reads_positions, signed, verdict, with_value};
use crate::Reply;
use crate::verb::{Failure, Job, Verb};

/// Say who wins with perfect play, and how soon
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    setup: Setup,
}

impl Verb for Solve {
    reads_positions!();

    fn answer(&self, record: Record, job: &Job<'_>) -> Result<Reply, Failure> {
        let board = record.board();
        let report = self.setup.solver(job.engine).solve(board, &job.limits)?;
        let stats = report.stats();
        let reply = match report.into_outcome() {
            Outcome::Solved(value) => {
                with_value(Reply::solved(verdict(board, value)), &record, value)
            }
            Outcome::Stopped { reason, best } => {
                let words = best.map(|bounds| {
                    let (least, most) = (bounds.lower(), bounds.upper());
                    let winner = least.winner().filter(|_| least.fate() == most.fate());
                    let lead =
                        winner.map(|winner| format!("{winner} wins, and ")).unwrap_or_default();
                    format!("{lead}the score is between {} and {}", signed(least), signed(most))
                });
                Reply::stopped(reason, words)
                    .optional("lower_bound", best.map(|bounds| bounds.lower().score()))
                    .optional("upper_bound", best.map(|bounds| bounds.upper().score()))
            }
        };
        Ok(reply.optional("stated_score", record.stated_score()).stats(stats).drawn(
            job.wants,
            || board_text(board),
            || draw::svg(board, None),
        ))
    }
}
