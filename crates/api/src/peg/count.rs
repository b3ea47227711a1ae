//! `peg count`.

use clap::{Args, ValueEnum};
use serde_json::json;
use unriddle_peg::{Board, Census, Puzzle, Scope, Solver, Tally, draw};
use unriddle_text::{counted, grouped};

use super::{Setup, goal_in_words, so_far};
use crate::table::{Align, table};
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply};

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    /// The reachable and the winning positions
    Positions,
    /// Those, the solutions and the chance of winning, but not the complete games
    Solutions,
}

/// Count the positions, the solutions and the games, and find the chance that random play wins
#[derive(Args)]
pub(super) struct Count {
    #[command(flatten)]
    setup: Setup,
    /// Count less, in less time and memory
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    only: Option<Only>,
}

impl Verb for Count {
    reads_boards!();
    const PRODUCTS: &[Product] = &[];

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let puzzle = self.setup.puzzle(board)?;
        let scope = match self.only {
            Some(Only::Positions) => Scope::Positions,
            Some(Only::Solutions) => Scope::Solutions,
            None => Scope::Games,
        };
        let report = Solver::new().count(&puzzle, scope, &job.limits);
        let reply = match so_far(&report) {
            Ok((census, None)) => described(Reply::done(summary(&puzzle, census)), census, job),
            Ok((census, Some(reason))) => {
                described(Reply::stopped(reason, Some(summary(&puzzle, census))), census, job)
            }
            Err(reason) => Reply::stopped(reason, None),
        };
        let start = puzzle.start();
        let reply = reply.field("goal", puzzle.goal().to_string()).stats(report.stats());
        Ok(reply.drawn(job.wants, || draw::text(start), || draw::svg(&puzzle, None)))
    }
}

fn summary(puzzle: &Puzzle, census: &Census) -> String {
    let mut sentence = counted(census.reachable().positions, "reachable position");
    if let Some(winning) = census.winning() {
        sentence += &format!(
            ", of which {} can leave {}",
            grouped(winning.positions),
            goal_in_words(puzzle.goal())
        );
    }
    sentence.extend(
        census.solutions().map(|solutions| format!("; {}", counted(solutions, "solution"))),
    );
    sentence
}

fn described(reply: Reply, census: &Census, job: &Job<'_>) -> Reply {
    let [all, distinct] =
        [|it: Tally| it.positions.to_string(), |it: Tally| it.distinct.to_string()];
    let layer = |pegs| {
        let (reachable, winning) = (census.reachable_with(pegs), census.winning_with(pegs));
        json!({
            "pegs": pegs,
            "positions": all(reachable),
            "winning_positions": winning.map(all),
            "distinct_positions": distinct(reachable),
            "distinct_winning_positions": winning.map(distinct),
        })
    };
    reply
        .field("positions", all(census.reachable()))
        .optional("winning_positions", census.winning().map(all))
        .field("distinct_positions", distinct(census.reachable()))
        .optional("distinct_winning_positions", census.winning().map(distinct))
        .field("symmetries", census.symmetries())
        .optional("solutions", census.solutions())
        .optional("games", census.games())
        .optional("random_win_probability", census.random_win_probability())
        .field("by_pegs", census.peg_counts().map(layer).collect::<Vec<_>>())
        .details(job.wants, || details(census))
}

fn details(census: &Census) -> String {
    let is_symmetric = census.symmetries() > 1;
    let row = |pegs: String, reachable: Tally, winning: Option<Tally>| {
        let counts = [
            ("reachable", Some(reachable.positions)),
            ("winning", winning.map(|it| it.positions)),
            ("distinct", Some(reachable.distinct).filter(|_| is_symmetric)),
            ("distinct winning", winning.map(|it| it.distinct).filter(|_| is_symmetric)),
        ];
        let counts =
            counts.into_iter().filter_map(|(name, it)| Some((name, Align::Right, grouped(it?))));
        [("pegs", Align::Right, pegs)].into_iter().chain(counts).collect()
    };
    let layers = census
        .peg_counts()
        .map(|it| row(it.to_string(), census.reachable_with(it), census.winning_with(it)));
    let mut lines =
        vec![table(layers.chain([row("all".to_owned(), census.reachable(), census.winning())]))];
    lines.extend(is_symmetric.then(|| {
        format!(
            "distinct: merged under the {} symmetries that keep the start and the goal",
            census.symmetries()
        )
    }));
    lines.extend(census.games().map(|games| format!("complete games: {}", grouped(games))));
    lines.extend(census.random_win_probability().map(|chance| match 1.0 / chance {
        ..1e4 => {
            format!("random play wins 1 game in {:.2} (probability {chance:.9})", 1.0 / chance)
        }
        ..1e15 => format!(
            "random play wins 1 game in {} (probability {chance:.9e})",
            grouped((1.0 / chance).round())
        ),
        _ if census.solutions() == Some("0") => "random play never wins".to_owned(),
        _ => format!("random play wins with probability {chance:.9e}"),
    }));
    lines.join("\n")
}
