//! `connect4 compare`.

use unriddle_connect4::{Record, Strategy, present};
use unriddle_search::Worth;

use super::setup::Reading;
use super::trace::{self, Counted};
use crate::families::laboratory::{Allowance, Runs};
use crate::families::prelude::*;
use crate::protocol::Decision;

const USUAL_DEPTH: u32 = 7;
const USUAL: [&str; 5] =
    ["minimax", "alphabeta", "alphabeta:ordering", "alphabeta:table", "alphabeta:ordering:table"];

spelling! {
    Strategy => json_schema!({"type": "string", "examples": USUAL});
}

/// Set minimax against alpha-beta, with and without move ordering and a table, at each depth. The
/// trace is of the first alphabeta without a table, at the greatest depth at which that is a small search
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// The searches, with commas between them: minimax, or alphabeta with :ordering, :table or both
    /// [default: all five]
    #[schemars(extend("x-alias" = "algorithm"))]
    algorithms: Vec<Spelled<Strategy>>,
    /// Look from one stone ahead up to this many [default: 7]
    #[schemars(range(min = 1, max = 128))]
    depth: Option<u32>,
}

fn decision(column: Option<usize>, worth: Worth) -> Decision {
    let (value, outcome, stones) = match worth {
        Worth::Win(stones) => (None, Some("win"), Some(stones)),
        Worth::Loss(stones) => (None, Some("loss"), Some(stones)),
        Worth::Estimate(points) => (Some(points), None, None),
        _ => (None, Some("draw"), None),
    };
    Decision {
        column,
        value,
        outcome: outcome.map(str::to_owned),
        moves_to_win: stones.map(|it| it.div_ceil(2)),
    }
}

pub(super) fn answer(options: &CompareOptions, record: Record, job: &Job) -> Answered<Comparison> {
    let (board, allowance, mut runs) = (record.board(), Allowance::start(job), Runs::new(job));
    if board.is_finished() {
        return Err(Failure::unsuitable(format!(
            "{}; there is nothing to search",
            present::ending(board)
        )));
    }
    // One that has met a limit would meet it again at every greater depth, and so drops out.
    let usual = USUAL.into_iter().filter(|_| options.algorithms.is_empty()).flat_map(str::parse);
    let mut running: Vec<Strategy> =
        options.algorithms.iter().map(|it| it.0).chain(usual).collect();
    let pictured =
        running.iter().copied().min_by_key(|it| (it.without_table() != *it, !it.prunes()));
    let mut drawn = None;
    for depth in
        1..=options.depth.unwrap_or(USUAL_DEPTH).min((board.size().cells() - board.stones()) as u32)
    {
        let (mut agreed, mut waiting) = (None, std::mem::take(&mut running).into_iter());
        while let Some(strategy) = waiting.next() {
            let limits = allowance.one_of(1 + waiting.len() + running.len());
            let (report, time) = job.timed(|| strategy.run(board, depth, &limits));
            let run = runs.add(strategy, Reply::of(&report), None, time);
            run.depth = Some(depth.into());
            run.decision =
                Some(report.solution().map(|it| decision(it.0, it.1)).unwrap_or_default());
            if let Some(&found @ (_, worth)) = report.solution() {
                let stats = report.stats();
                if Some(strategy) == pictured && trace::is_small(strategy, depth, stats) {
                    drawn = Some(Counted { strategy, depth, found, stats });
                }
                // Whether a value of 0 is known to be a draw depends on which lines were seen.
                let worth = if worth == Worth::Draw { Worth::Estimate(0) } else { worth };
                if *agreed.get_or_insert(worth) != worth {
                    let finding =
                        format!("at depth {depth}, {strategy} gives another value than the others");
                    return Err(Mismatch::new(finding).into());
                }
                running.push(strategy);
            }
        }
    }
    let (reply, comparison) = runs.compared();
    let reply = match drawn {
        _ if !job.setting.wants.has(Product::Trace) => reply,
        None => reply.saying("no trace is drawn, since its search finished at no depth"),
        Some(run) => {
            let picture = trace::picture(board, &run, job)?;
            reply.presented(move |out| out.tree = Some(picture.clone()))
        }
    };
    Ok((reply, comparison))
}
