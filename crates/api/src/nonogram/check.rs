//! `nonogram check`.

use clap::Args;
use unriddle_nonogram::{Ambiguity, Grid, Puzzle, Solver, draw};
use unriddle_search::{Meter, Mismatch};
use unriddle_text::{counted, grouped};

use super::{Reading, from_one, grade_in_words, reads_puzzles, stopped, unsolvable, with_grid};
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply};

/// The fields that sum a puzzle up.
const COLUMNS: &[&str] = &[
    "verdict",
    "width",
    "height",
    "colours",
    "line_solvable",
    "grade",
    "technique",
    "rounds",
    "narrow_rounds",
    "suspect",
    "mend",
];

/// Prove that a puzzle has exactly one solution and grade it, or show a second one or why there is none
#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    reading: Reading,
    /// Also fail a puzzle that cannot be solved by looking at one line at a time
    #[arg(long)]
    no_guessing: bool,
    /// If there are several solutions, find every cell in which any two of them differ
    #[arg(long)]
    ambiguous_cells: bool,
}

fn ambiguous(
    words: String,
    puzzle: &Puzzle,
    solutions: [&Grid; 2],
    clock: &Meter,
) -> Result<Reply, Mismatch> {
    let Ambiguity { ambiguous, undecided } =
        Ambiguity::of(puzzle, solutions, &clock.limits_left())?;
    let least = if undecided.is_empty() { "" } else { "at least " };
    Ok(Reply::solved(format!("{words}, and {least}{} are ambiguous", grouped(ambiguous.len())))
        .field("ambiguous_cells", from_one(ambiguous))
        .field("undecided_cells", from_one(undecided)))
}

impl Verb for Check {
    const PRODUCTS: &[Product] = &[Product::Svg, Product::Table(COLUMNS)];

    reads_puzzles!();

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let clock = Meter::start(&job.limits);
        let mut difficulty = None;
        let (check, wants) = (Solver::new().check(&puzzle, &job.limits)?, job.wants);
        let needs_guessing = check.line_solvable() == Some(false);
        let reply = match (check.grid(), check.second_grid(), check.proof(), check.stop()) {
            (Some(first), Some(second), ..) => {
                let cells = counted(first.differences(second), "cell");
                let words = format!(
                    "multiple: there is more than one solution; two of them differ in {cells}"
                );
                match self.ambiguous_cells {
                    true => ambiguous(words, &puzzle, [first, second], &clock)?,
                    false => Reply::solved(words),
                }
                .field("grid", first.rows())
                .field("second_grid", second.rows())
                .field("differences", from_one(first.differing_cells(second)))
                .drawn(
                    wants,
                    || draw::differences(first, second),
                    || draw::svg_differences(&puzzle, first, second),
                )
                .fails_if(true)
            }
            (Some(grid), None, _, Some(stop)) => {
                let words = "there is this solution, and it is not known whether there is another";
                with_grid(Reply::stopped(stop, Some(words.to_owned())), &puzzle, grid, wants)
            }
            (Some(grid), None, _, None) => {
                let way = if needs_guessing {
                    "but line logic alone does not reach it"
                } else {
                    "and line logic alone reaches it"
                };
                difficulty =
                    Solver::new().grade(&puzzle, grid, &clock.limits_left())?.solution().copied();
                let graded = grade_in_words(difficulty);
                with_grid(
                    Reply::solved(format!("unique: there is exactly one solution, {way}{graded}")),
                    &puzzle,
                    grid,
                    wants,
                )
            }
            (None, _, Some(proof), _) => unsolvable(&puzzle, proof, &clock, wants)?,
            (None, _, None, Some(stop)) => stopped(&puzzle, stop, check.partial(), wants),
            (None, _, None, None) => {
                return Err(Mismatch::new("a check ended with no evidence").into());
            }
        };
        Ok(reply
            .field("verdict", check.verdict().name())
            .field("line_solvable", check.line_solvable())
            .graded(difficulty)
            .sized(&puzzle)
            .fails_if(self.no_guessing && needs_guessing)
            .stats(check.stats()))
    }
}
