//! `connect4 solve`.

use std::path::PathBuf;
use std::sync::Arc;

use unriddle_connect4::{Checkpoint, Record, Solver, certificate, present};

use super::setup::Setup;
use super::value::{Valued, bounded, valued};
use crate::families::checkpoint::{Resuming, out_of_date};
use crate::families::prelude::*;

/// Say who wins with perfect play, and how soon
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// Prove only who wins, and not how soon
    weak: bool,
    /// Add a perfect game from the position to its end
    #[schemars(extend("x-conflicts" = "weak"))]
    line: bool,
    /// Save what is proved in this file now and then, and go on from there if it exists
    #[schemars(title = "FILE", extend("format" = "checkpoint"))]
    checkpoint: Option<PathBuf>,
    /// The solver that all the positions share, once the checkpoint has been read.
    #[serde(skip)]
    resumed: Resuming<(Solver, Arc<Checkpoint>)>,
}

/// A position's value, or the bounds that a weak or a stopped search has put on it.
#[derive(Serialize, JsonSchema)]
pub(super) struct Value {
    #[serde(flatten)]
    value: Option<Valued>,
    /// The least that the score can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<i32>,
    /// The most that it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<i32>,
    /// The score that the input gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    stated_score: Option<i32>,
    /// The columns of a perfect game to the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<usize>>,
}

pub(super) fn answer(options: &SolveOptions, record: Record, job: &Job) -> Answered<Value> {
    let (board, limits, clock) = (record.board().clone(), &job.limits, Meter::start(&job.limits));
    let resume = |path| {
        options.resumed.get(path, job, |file, save| {
            let checkpoint = Arc::new(Checkpoint::new(board.size(), file, save)?);
            Ok((
                options.setup.solver(job.solvers).with_checkpoint(Arc::clone(&checkpoint)),
                checkpoint,
            ))
        })
    };
    let (solver, checkpoint) =
        options.checkpoint.as_deref().map(resume).transpose()?.cloned().unzip();
    let solver = solver.unwrap_or_else(|| options.setup.solver(job.solvers));
    let (mut reply, value, bounds, line) = if options.weak {
        let report = solver.solve_weakly(&board, limits)?;
        (Reply::of(&report), None, known(&report).copied(), None)
    } else if options.line {
        let report = solver.solve_with_line(&board, limits)?;
        let (value, line) = report.solution().cloned().unzip();
        // The limit may have fallen after the value was proved.
        let proved = best(&report).and_then(|it| it.exact());
        (Reply::of(&report), value.or(proved), best(&report).copied(), line)
    } else {
        let report = solver.solve(&board, limits)?;
        (Reply::of(&report), report.solution().copied(), best(&report).copied(), None)
    };
    reply.head.warning = checkpoint.and_then(|it| it.failure()).map(out_of_date);
    let winner = value.or(bounds.map(|it| it.lower())).and_then(|it| it.winner());
    let reply = job.certify(reply, &clock, &|meter| certificate(&solver, &board, winner, meter))?;
    let columns = line.clone().unwrap_or_default();
    let reply = reply.presented(move |out| present::value(&board, value, bounds, &columns, out));
    let (reply, value) = match bounds.filter(|_| options.weak) {
        Some(bounds) => bounded(reply, &record, bounds),
        None => valued(reply, &record, value),
    };
    let (lower_bound, upper_bound) =
        bounds.map(|it| (it.lower().score(), it.upper().score())).unzip();
    Ok((
        reply,
        Value { value, lower_bound, upper_bound, stated_score: record.stated_score(), line },
    ))
}
