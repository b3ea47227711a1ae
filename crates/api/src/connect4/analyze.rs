//! `connect4 analyze`.

use clap::Args;
use unriddle_connect4::{Analysis, Board, Record, Solver, Value, draw};
use unriddle_search::Outcome;
use unriddle_text::{counted, listed};

use super::{Setup, board_text, reads_positions, signed, verdict, with_value};
use crate::Reply;
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};

/// Say what each column leads to with perfect play
#[derive(Args)]
pub(crate) struct Analyze {
    #[command(flatten)]
    setup: Setup,
    /// Add a perfect game from the position to its end
    #[arg(long)]
    line: bool,
}

impl Verb for Analyze {
    reads_positions!();

    fn answer(&self, record: Record, job: &Job<'_>) -> Result<Reply, Failure> {
        let board = record.board();
        let analyze = if self.line { Solver::analyze_with_line } else { Solver::analyze };
        let report = analyze(&self.setup.solver(job.engine), board, &job.limits)?;
        let (Outcome::Solved(analysis) | Outcome::Stopped { best: Some(analysis), .. }) =
            report.outcome()
        else {
            return Err(
                unriddle_search::Mismatch::new("an analysis ended with nothing to show").into()
            );
        };
        let scores: Vec<Option<i32>> =
            analysis.columns().iter().map(|value| value.map(Value::score)).collect();
        let summary = analysis.value().map(|value| summary(board, analysis, value));
        let mut reply = match report.outcome() {
            Outcome::Stopped { reason, .. } => {
                let so_far = || {
                    format!(
                        "{} of {} solved",
                        scores.iter().flatten().count(),
                        counted(board.moves().count(), "move")
                    )
                };
                Reply::stopped(*reason, Some(summary.unwrap_or_else(so_far)))
            }
            _ => Reply::solved(summary.unwrap_or_default()),
        };
        reply = match analysis.value() {
            Some(value) => with_value(reply, &record, value)
                .field("columns", scores)
                .field("best_columns", analysis.best_columns()),
            None => reply.field("partial_columns", scores),
        };
        Ok(reply
            .optional("line", analysis.line())
            .stats(report.stats())
            .details(job.wants, || table(board, analysis))
            .drawn(job.wants, || board_text(board), || draw::analysis_svg(board, analysis)))
    }
}

fn summary(board: &Board, analysis: &Analysis, value: Value) -> String {
    let (verdict, best) = (verdict(board, value), analysis.best_columns());
    match best.len() {
        0 => verdict,
        several if several > 1 && several == board.moves().count() => {
            format!("{verdict}, whatever is played now")
        }
        _ => format!("{verdict}; the best move is column {}", listed(best, "or")),
    }
}

fn table(board: &Board, analysis: &Analysis) -> String {
    let (best, width) = (analysis.best_columns(), board.size().columns().to_string().len());
    let columns = (1..).zip(analysis.columns()).filter(|_| !board.is_finished());
    let mut lines: Vec<String> = columns
        .map(|(column, value)| {
            let words = match value {
                Some(value) => {
                    let mark = if best.contains(&column) { "  best" } else { "" };
                    format!(
                        "{:<4}  {:<34} {:>3}{mark}",
                        value.fate().to_string(),
                        value.to_string(),
                        signed(*value)
                    )
                }
                None if board.after(column).is_ok() => "not reached".to_owned(),
                None => "full".to_owned(),
            };
            format!("column {column:>width$}: {words}")
        })
        .collect();
    lines.extend(
        analysis
            .line()
            .filter(|line| !line.is_empty())
            .map(|line| labelled_list("best line", line)),
    );
    lines.join("\n")
}
