//! `connect4 compare`.

use std::time::Instant;

use clap::Args;
use unriddle_connect4::{Record, Strategy};
use unriddle_search::{Mismatch, Outcome, Stop, Worth};
use unriddle_text::InputError;

use super::{Reading, ending, reads_positions};
use crate::laboratory::{Allowance, Axis, Decision, Ending, Run};
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply};

/// Set minimax against alpha-beta, with and without move ordering and a table, at each depth
#[derive(Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    setup: Reading,
    /// The searches, with commas between them
    #[arg(
        long,
        value_name = "A,B,...",
        value_delimiter = ',',
        alias = "algorithm",
        default_value = "minimax,alphabeta,alphabeta:ordering,alphabeta:table,alphabeta:ordering:table"
    )]
    algorithms: Vec<Strategy>,
    /// Look from one stone ahead up to this many
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=128))]
    depth: u32,
}

impl Verb for Compare {
    reads_positions!();
    const PRODUCTS: &[Product] = Product::OF_A_COMPARISON;

    fn answer(&self, record: Record, job: &Job<'_>) -> Result<Reply, Failure> {
        let (board, allowance, mut runs) = (record.board(), Allowance::start(job), Vec::new());
        if board.is_finished() {
            return Err(
                InputError::new(format!("{}; there is nothing to search", ending(board))).into()
            );
        }
        // One that has met a limit would meet it again at every greater depth.
        let mut running = self.algorithms.clone();
        for depth in 1..=self.depth.min((board.size().cells() - board.stones()) as u32) {
            let mut agreed = None;
            let mut waiting = std::mem::take(&mut running).into_iter();
            while let Some(strategy) = waiting.next() {
                let limits = allowance.one_of(1 + waiting.len() + running.len());
                let started = Instant::now();
                let report = strategy.run(board, depth, &limits);
                let (ending, decision) = match *report.outcome() {
                    Outcome::Solved((column, worth)) => {
                        (Ending::Solved(depth.into()), Decision::new(column, worth))
                    }
                    Outcome::Stopped { reason, .. } => {
                        (Ending::Stopped(reason), Default::default())
                    }
                    Outcome::Unsolvable(_) => (Ending::Stopped(Stop::GaveUp), Default::default()),
                };
                if let Some(&(_, worth)) = report.solution() {
                    // Whether a value of 0 is known to be a draw depends on which lines were seen.
                    let worth = if worth == Worth::Draw { Worth::Estimate(0) } else { worth };
                    if *agreed.get_or_insert(worth) != worth {
                        return Err(Mismatch::new(format!(
                            "at depth {depth}, {strategy} gives another value than the others"
                        ))
                        .into());
                    }
                    running.push(strategy);
                }
                let run = Run::new(strategy.to_string(), ending, report.stats(), started.elapsed());
                runs.push(Run {
                    case: Some((Axis::Depth, depth.into())),
                    decision: Some(decision),
                    ..run
                });
            }
        }
        Ok(Reply::compared(runs, job.wants))
    }
}
