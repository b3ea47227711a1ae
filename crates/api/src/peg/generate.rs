//! `peg generate`.

use clap::Args;
use unriddle_peg::{Board, Goal, draw, generate};
use unriddle_search::Stop;
use unriddle_text::{Entry, counted};

use super::{Setup, goal_in_words, is_cell, jump_names, so_far};
use crate::document::Passage;
use crate::verb::{Failure, Job, Verb};
use crate::{Delivery, Document, Reply};

/// Make a layout on a board's holes that is sure to be solvable; --output saves it
#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    setup: Setup,
    /// Start with this many pegs [default: about half of the holes]
    #[arg(long, value_name = "N")]
    pegs: Option<usize>,
    /// Make this many layouts
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
}

impl Verb for Generate {
    type Puzzle = Board;

    fn read<'a>(
        &'a self,
        text: &'a str,
        _: Option<&str>,
    ) -> impl Iterator<Item = Entry<Board>> + 'a {
        self.setup.read(text).flat_map(|entry| {
            let copies = if entry.puzzle.is_ok() { self.count } else { 1 };
            (0..copies).map(move |_| Entry::new(entry.title.clone(), entry.puzzle.clone()))
        })
    }

    fn copies(&self) -> u32 {
        self.count
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let (shape, seed) = (self.setup.puzzle(board)?, job.fresh_seed());
        let usual = (shape.start().holes().len() + shape.goal().peg_count()) / 2;
        let report = generate(&shape, self.pegs.unwrap_or(usual), seed, &job.limits)?;
        let ((puzzle, play), stop) = match so_far(&report) {
            Ok(known) => known,
            Err(reason) => return Ok(Reply::stopped(reason, None).field("seed", seed.to_string())),
        };
        // Unless a number was asked for, the fullest layout will do.
        let stop = stop.filter(|&reason| reason != Stop::GaveUp || self.pegs.is_some());
        let (start, goal) = (puzzle.start(), puzzle.goal());
        let words = format!(
            "{} that can leave {} (seed {seed})",
            counted(start.peg_count(), "peg"),
            goal_in_words(goal)
        );
        let reply = match stop {
            None => Reply::done(format!("made a layout of {words}")),
            Some(reason) => Reply::stopped(reason, Some(format!("the fullest layout has {words}"))),
        };
        let aim = match goal {
            Goal::Any => String::new(),
            _ => format!("\n# To solve it, give --goal {goal}"),
        };
        let body =
            format!("Layout of seed {seed}{aim}\n{}\n", start.to_string().replace('/', "\n"));
        Ok(reply
            .field("board", start.to_string())
            .field("pegs", start.peg_count())
            .field("goal", goal.to_string())
            .field("jumps", jump_names(play.jumps()))
            .field("seed", seed.to_string())
            .stats(report.stats())
            .drawn(job.wants, || draw::text(start), || draw::svg(puzzle, None))
            .details(job.wants, || format!("board: {start}"))
            .document(Document::text("txt", Passage::divided(body, "\n"))))
    }

    fn is_cell(&self, word: &str) -> bool {
        is_cell(word)
    }

    fn recognises(&self, text: &str) -> bool {
        Board::preset(text).is_some()
    }

    fn delivery(&self, _: Option<&str>) -> Delivery {
        Delivery::OnRequest
    }

    fn formats(&self) -> Vec<&'static str> {
        vec!["txt"]
    }
}
