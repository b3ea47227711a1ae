//! `connect4 count`.

use clap::Args;
use unriddle_connect4::{Census, Counter, Size};
use unriddle_search::Outcome;
use unriddle_text::{Entry, counted, grouped};

use super::Sizing;
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply};

/// Count the positions at each ply, and estimate the number of games
#[derive(Args)]
pub(crate) struct Count {
    #[command(flatten)]
    sizing: Sizing,
    /// Count positions of up to this many stones [default: until a ply has over a million]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Base the estimates on this many random games
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    samples: u64,
}

impl Verb for Count {
    type Puzzle = Size;
    const PRODUCTS: &[Product] = &[];

    fn read<'a>(&'a self, _: &'a str, _: Option<&str>) -> impl Iterator<Item = Entry<Size>> + 'a {
        std::iter::once(Entry::new(None, self.sizing.or(Size::STANDARD)))
    }

    fn answer(&self, size: Size, job: &Job<'_>) -> Result<Reply, Failure> {
        let counter = Counter::new(size).with_samples(self.samples).with_seed(job.seed);
        let report = self.depth.map_or(counter, |depth| counter.with_depth(depth)).run(&job.limits);
        let stats = report.stats();
        let (reply, census) = match report.into_outcome() {
            Outcome::Solved(census) => (Reply::done(summary(size, &census)), census),
            Outcome::Stopped { reason, best: Some(census) } => {
                (Reply::stopped(reason, Some(summary(size, &census))), census)
            }
            Outcome::Stopped { reason, best: None } => return Ok(Reply::stopped(reason, None)),
        };
        let sample = census.sample;
        Ok(reply
            .field("by_depth", &census.by_depth)
            .field("positions", census.by_depth.iter().sum::<u64>().to_string())
            .field("complete", census.is_complete)
            .field("full_boards", census.full_boards.to_string())
            .optional("branching_factor", sample.map(|sample| sample.branching_factor))
            .optional("mean_game_length", sample.map(|sample| sample.mean_game_length))
            .optional("games_estimate", sample.map(|sample| sample.games))
            .optional("games_standard_error", sample.map(|sample| sample.games_standard_error))
            .stats(stats)
            .details(job.wants, || table(&census)))
    }
}

fn summary(size: Size, census: &Census) -> String {
    let positions = counted(census.by_depth.iter().sum::<u64>(), "position");
    let reach = if census.is_complete {
        "in all".to_owned()
    } else {
        format!("of up to {}", counted(census.by_depth.len() - 1, "stone"))
    };
    format!("the {size} board has {positions} {reach}")
}

fn table(census: &Census) -> String {
    let mut lines = vec![format!("ply {:>15}  growth", "positions")];
    for (ply, &count) in census.by_depth.iter().enumerate() {
        let before =
            ply.checked_sub(1).map(|ply| census.by_depth[ply]).filter(|&before| before > 0);
        let growth = before.map(|before| format!("  {:>6.2}", count as f64 / before as f64));
        lines.push(format!("{ply:>3} {:>15}{}", grouped(count), growth.unwrap_or_default()));
    }
    lines.push(format!(
        "full boards: {}, whether or not a game can end so",
        grouped(census.full_boards)
    ));
    if let Some(sample) = census.sample {
        lines.push(format!(
            "branching factor: {:.2} moves a turn, in random games of {:.1} stones on average",
            sample.branching_factor, sample.mean_game_length
        ));
        lines.push(format!(
            "games: about {:.2e}, give or take {:.1e}, from {}",
            sample.games,
            sample.games_standard_error,
            counted(sample.samples, "sample")
        ));
    }
    lines.join("\n")
}
