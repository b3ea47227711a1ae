//! The verbs of nonograms.

use clap::Args;
use unriddle_nonogram::{Format, Grid, Partial, Proof, Puzzle, Solver, draw};
use unriddle_search::{Mismatch, Outcome, Stop};
use unriddle_text::{Entry, counted, grouped};

use crate::catalogue::{Family, declare};
use crate::verb::{Failure, Job, Verb};
use crate::{Reply, Wants};

const INPUT: Option<&str> = Some("the clues as two lists of lists, rows and then columns");

pub(crate) const FAMILY: Family = Family {
    name: "nonogram",
    about: "Nonograms, in black and white or in colour",
    verbs: &[
        declare::<Solve>("solve", INPUT, &["'[[3],[1],[1]] [[1],[3],[1]]'"]),
        declare::<Check>(
            "check",
            INPUT,
            &["'[[1],[1]] [[1],[1]]'", "puzzles/ --no-guessing --quiet"],
        ),
    ],
};

/// Find a picture that fits the clues, or prove that there is none
#[derive(Args)]
pub(crate) struct Solve {
    /// Read the input as non, tournament, json or prolog [default: told from its name and content]
    #[arg(long)]
    format: Option<Format>,
}

/// Prove that a puzzle has exactly one solution, or show a second one or why there is none
#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    input: Solve,
    /// Also fail a puzzle that cannot be solved by looking at one line at a time
    #[arg(long)]
    no_guessing: bool,
}

impl Verb for Solve {
    type Puzzle = Puzzle;

    fn read<'a>(
        &'a self,
        text: &'a str,
        name: Option<&str>,
    ) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        unriddle_nonogram::read(text, self.format.or_else(|| name.and_then(Format::of_file_name)))
    }

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let report = Solver::new().solve(&puzzle, &job.limits)?;
        let reply = match report.outcome() {
            Outcome::Solved(grid) => {
                let sentence = format!(
                    "solved: this picture of {} by {} fits every clue",
                    puzzle.width(),
                    puzzle.height()
                );
                with_grid(Reply::solved(sentence), &puzzle, grid, job.wants)
            }
            Outcome::Unsolvable(proof) => unsolvable(&puzzle, proof, job.wants),
            Outcome::Stopped { reason, best } => {
                stopped(&puzzle, *reason, best.as_ref(), job.wants)
            }
        };
        Ok(reply.stats(report.stats()))
    }

    fn claims(&self, name: &str) -> bool {
        Format::of_file_name(name).is_some_and(|format| format != Format::Json)
    }
}

impl Verb for Check {
    type Puzzle = Puzzle;

    fn read<'a>(
        &'a self,
        text: &'a str,
        name: Option<&str>,
    ) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        self.input.read(text, name)
    }

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let (check, wants) = (Solver::new().check(&puzzle, &job.limits)?, job.wants);
        let needs_guessing = check.line_solvable() == Some(false);
        let reply = match (check.grid(), check.second_grid(), check.proof(), check.stop()) {
            (Some(first), Some(second), ..) => {
                let cells = counted(first.differences(second), "cell");
                Reply::solved(format!(
                    "multiple: there is more than one solution; two of them differ in {cells}"
                ))
                .field("grid", first.rows())
                .field("second_grid", second.rows())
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
                with_grid(
                    Reply::solved(format!("unique: there is exactly one solution, {way}")),
                    &puzzle,
                    grid,
                    wants,
                )
            }
            (None, _, Some(proof), _) => unsolvable(&puzzle, proof, wants),
            (None, _, None, Some(stop)) => stopped(&puzzle, stop, check.partial(), wants),
            (None, _, None, None) => {
                return Err(Mismatch::new("a check ended with no evidence").into());
            }
        };
        Ok(reply
            .field("verdict", check.verdict().name())
            .field("line_solvable", check.line_solvable())
            .fails_if(self.no_guessing && needs_guessing)
            .stats(check.stats()))
    }

    fn claims(&self, name: &str) -> bool {
        self.input.claims(name)
    }
}

fn with_grid(reply: Reply, puzzle: &Puzzle, grid: &Grid, wants: Wants) -> Reply {
    reply.field("grid", grid.rows()).drawn(
        wants,
        || draw::text(grid),
        || draw::svg(puzzle, Some(grid)),
    )
}

fn unsolvable(puzzle: &Puzzle, proof: &Proof, wants: Wants) -> Reply {
    Reply::unsolvable(proof.name(), proof)
        .optional("suspect", proof.suspect().map(|line| line.to_string()))
        .drawn(wants, String::new, || draw::svg(puzzle, None))
}

fn stopped(puzzle: &Puzzle, stop: Stop, partial: Option<&Partial>, wants: Wants) -> Reply {
    let Some(partial) = partial else {
        return Reply::stopped(stop, None).drawn(wants, String::new, || draw::svg(puzzle, None));
    };
    let cells = grouped(puzzle.width() * puzzle.height());
    Reply::stopped(stop, Some(format!("{} of {cells} cells are known", grouped(partial.known()))))
        .field("partial_grid", partial.rows())
        .drawn(wants, || draw::partial(partial), || draw::svg_partial(puzzle, partial))
}
