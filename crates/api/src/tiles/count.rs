//! `tiles count`.

use clap::Args;
use unriddle_draw::chart::{Reading, lines};
use unriddle_search::Outcome;
use unriddle_text::{Entry, counted, grouped, listed};
use unriddle_tiles::{Census, Puzzle};

use super::{Setup, rows};
use crate::table::{Align, table};
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply};

/// Boards of up to this many cells can be counted to the end.
const WHOLE_CELLS: usize = 12;
/// A larger board has a few million positions at most within this many moves.
const USUAL_DEPTH: usize = 16;

/// Count the boards at each distance from the goal
#[derive(Args)]
pub(crate) struct Count {
    #[command(flatten)]
    setup: Setup,
    /// Count boards up to this many moves away [default: all for up to 12 cells or under a limit on
    /// time or nodes, and otherwise 16]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

impl Verb for Count {
    type Puzzle = Puzzle;
    const PRODUCTS: &[Product] = &[Product::Chart];

    fn read<'a>(&'a self, _: &'a str, _: Option<&str>) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        std::iter::once(Entry::new(None, self.setup.scrambled(0)))
    }

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let (height, width) = self.setup.shape();
        let is_limited = job.limits.time().is_some() || job.limits.nodes().is_some();
        let is_endless = height * width > WHOLE_CELLS && height.min(width) > 1 && !is_limited;
        let report = unriddle_tiles::count(
            &puzzle,
            self.depth.or(is_endless.then_some(USUAL_DEPTH)),
            &job.limits,
        )?;
        let summary = |census: &Census| summary(&format!("{height}x{width}"), census);
        let (reply, census) = match report.outcome() {
            Outcome::Solved(census) => (Reply::done(summary(census)), census),
            Outcome::Stopped { reason, best: Some(census) } if !census.by_depth.is_empty() => {
                (Reply::stopped(*reason, Some(summary(census))), census)
            }
            Outcome::Stopped { reason, .. } => {
                return Ok(Reply::stopped(*reason, None).stats(report.stats()));
            }
            Outcome::Unsolvable(_) => unreachable!("a count has no goal to miss"),
        };
        let chart = || {
            let depths: Vec<String> =
                (0..census.by_depth.len()).map(|depth| depth.to_string()).collect();
            let readings =
                census.by_depth.iter().map(|&count| Some(Reading { count, is_partial: false }));
            let series = [(format!("{height}x{width}"), readings.collect())];
            (lines(&depths, &series, "moves from the goal", "boards"), summary(census))
        };
        Ok(reply
            .field("by_depth", &census.by_depth)
            .field("positions", census.by_depth.iter().sum::<u64>().to_string())
            .field("complete", census.is_complete)
            .optional("components", census.components.as_ref())
            .field("deepest", census.deepest.iter().map(rows).collect::<Vec<_>>())
            .stats(report.stats())
            .details(job.wants, || details(census))
            .charted(job.wants, chart))
    }
}

fn summary(size: &str, census: &Census) -> String {
    let boards = counted(census.by_depth.iter().sum::<u64>(), "board");
    let depth = counted(census.by_depth.len().saturating_sub(1), "move");
    match census.by_depth.last().filter(|_| census.is_complete) {
        Some(&last) => format!(
            "on the {size}, {boards} can reach the goal; the greatest distance is {depth}, for {}",
            counted(last, "board")
        ),
        None => format!(
            "on the {size}, the count reaches {boards} within {depth} of the goal, and is not complete"
        ),
    }
}

fn details(census: &Census) -> String {
    let mut total = 0;
    let mut lines = vec![table(census.by_depth.iter().enumerate().map(|(depth, &count)| {
        total += count;
        let cells =
            [("depth", depth.to_string()), ("boards", grouped(count)), ("so far", grouped(total))];
        cells.map(|(heading, cell)| (heading, Align::Right, cell)).into()
    }))];
    lines.extend(census.components.as_ref().map(|sizes| {
        let (all, parts) = (grouped(sizes.iter().sum::<u64>()), counted(sizes.len(), "component"));
        format!(
            "all {all} arrangements fall into {parts}, of {}",
            listed(sizes.iter().map(grouped), "and")
        )
    }));
    lines.extend(census.deepest.iter().map(|board| format!("farthest: {board}")));
    lines.join("\n")
}
