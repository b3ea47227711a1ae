//! `nonogram generate`.

use std::num::NonZeroU32;

use clap::Args;
use unriddle_nonogram::{Grade, Recipe, draw};
use unriddle_search::Outcome;
use unriddle_text::Entry;

use super::convert::Writing;
use super::{grade_in_words, size};
use crate::verb::{Failure, Job, Verb};
use crate::{Delivery, Reply};

use super::make::{Signature, designed};

const USUAL_SIDE: usize = 15;

/// Make random puzzles of a size and grade, each with one solution
#[derive(Args)]
pub(crate) struct Generate {
    /// The number of columns [default: the height, or else 15]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// The number of rows [default: the width, or else 15]
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    /// easy, medium or hard, which need no guessing; expert, which needs look-ahead; or extreme
    #[arg(long, default_value = "easy")]
    grade: Grade,
    /// Use up to this many colours besides the background
    #[arg(long, value_name = "N", visible_alias = "colors", default_value = "1")]
    colours: usize,
    /// Make this many puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU32,
    #[command(flatten)]
    signature: Signature,
    #[command(flatten)]
    writing: Writing,
}

impl Verb for Generate {
    type Puzzle = Recipe;

    fn read<'a>(&'a self, _: &'a str, _: Option<&str>) -> impl Iterator<Item = Entry<Recipe>> + 'a {
        let side = |own: Option<usize>, other| own.or(other).unwrap_or(USUAL_SIDE);
        let (height, width) = (side(self.height, self.width), side(self.width, self.height));
        let recipe =
            Recipe::new(width, height, self.grade).and_then(|it| it.with_colours(self.colours));
        let count = if recipe.is_ok() { self.count.get() as usize } else { 1 };
        std::iter::repeat_n(Entry::new(self.signature.title.clone(), recipe), count)
    }

    fn copies(&self) -> u32 {
        self.count.get()
    }

    fn answer(&self, recipe: Recipe, job: &Job<'_>) -> Result<Reply, Failure> {
        let (format, seed) = (self.writing.format(job)?, job.fresh_seed());
        let report = recipe.generate(seed, &job.limits)?;
        let reply = match report.outcome() {
            Outcome::Solved(design) => {
                let title = format!("Seed {seed}, {}", self.grade);
                let (puzzle, grid) =
                    (self.signature.sign(design.puzzle(), Some(&title)), design.grid());
                let graded = grade_in_words(design.difficulty());
                let reply = Reply::solved(format!(
                    "made a puzzle of {} from seed {seed}{graded}",
                    size(&puzzle)
                ))
                .drawn(
                    job.wants,
                    || draw::text(grid),
                    || draw::svg(&puzzle, Some(grid)),
                );
                designed(reply, design, &puzzle, format, job)?
            }
            Outcome::Stopped { reason, .. } => Reply::stopped(
                *reason,
                Some(format!("seed {seed} gave no {} puzzle of this size", self.grade)),
            ),
            Outcome::Unsolvable(_) => Reply::unsolvable("exhaustion", "there is no such puzzle"),
        };
        // The seeds of later puzzles pass 2^53.
        Ok(reply.field("seed", seed.to_string()).stats(report.stats()))
    }

    fn delivery(&self, _: Option<&str>) -> Delivery {
        self.writing.delivery()
    }

    fn formats(&self) -> Vec<&'static str> {
        self.writing.formats()
    }
}
