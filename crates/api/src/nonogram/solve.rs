//! `nonogram solve`, and `nonogram compare` for the classroom's ways of solving.

use std::time::Instant;

use clap::{Args, ValueEnum, value_parser};
use unriddle_nonogram::classroom::Algorithm;
use unriddle_nonogram::{
    Format, Grid, Puzzle, Solutions, Solver, draw, prolog_grid, tournament_grid,
};
use unriddle_search::{Meter, Outcome};
use unriddle_text::{InputError, counted};

use super::convert::{own_number, with_text};
use super::{Reading, reads_puzzles, size, stopped, unsolvable, with_grid};
use crate::document::Passage;
use crate::laboratory::{Allowance, Ending, Run};
use crate::verb::{Failure, Job, Verb};
use crate::{ANSWER_FORMATS, Delivery, Document, Product, Reply};

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// `$n`, then rows of 0 and 1
    Tournament,
    /// A list of rows, with x for a filled cell
    Prolog,
}

/// Find a picture that fits the clues, or prove that there is none
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    reading: Reading,
    /// Write only the grid, in this form
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    output_format: Option<Form>,
    /// Solve in a classroom's way: generate-and-test, line or probe
    #[arg(long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    /// Count the solutions, up to this many
    #[arg(long, value_name = "N", conflicts_with_all = ["algorithm", "output_format"], value_parser = value_parser!(u64).range(1..=1 << 53))]
    count: Option<u64>,
    /// List this many of the counted solutions
    #[arg(long, value_name = "N", requires = "count", default_value_t = 100)]
    list: usize,
}

/// Solve a puzzle in the classroom's ways, and count the images tested or the lines solved
#[derive(Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    reading: Reading,
    /// The algorithms, with commas between them [default: generate-and-test,line,probe]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', alias = "algorithm")]
    algorithms: Vec<Algorithm>,
}

fn tally(found: &Solutions) -> String {
    let (verb, bound) = (
        if found.count() == 1 { "is" } else { "are" },
        if found.is_complete() { "exactly" } else { "at least" },
    );
    format!("there {verb} {bound} {}", counted(found.count(), "solution"))
}

impl Solve {
    fn form(&self, output_name: Option<&str>) -> Option<Form> {
        let is_prolog = output_name.and_then(Format::of_file_name) == Some(Format::Prolog)
            && self.count.is_none();
        self.output_format.or(is_prolog.then_some(Form::Prolog))
    }

    fn counted(&self, reply: Reply, puzzle: &Puzzle, found: &Solutions, job: &Job<'_>) -> Reply {
        let bytes = puzzle.height() * (4 * puzzle.width() + 64);
        let wanted = found.grids().iter().take(self.list);
        let room = wanted.take_while(|_| job.room.take(1, bytes).is_ok()).count();
        let listed = || found.grids().iter().take(room);
        let pictures = || listed().map(draw::text).collect::<Vec<_>>().join("\n");
        reply
            .field("count", found.count())
            .field("complete", found.is_complete())
            .field("grid", found.grids().first().map(Grid::rows))
            .field("grids", listed().map(Grid::rows).collect::<Vec<_>>())
            .drawn(job.wants, pictures, || draw::svg(puzzle, found.grids().first()))
    }

    fn solved(&self, puzzle: &Puzzle, grid: &Grid, job: &Job<'_>) -> Result<Reply, InputError> {
        let sentence = format!("solved: this picture of {} fits every clue", size(puzzle));
        let reply = with_grid(Reply::solved(sentence), puzzle, grid, job.wants);
        let (suffix, number, body) = match self.form(job.output_name) {
            None => return Ok(reply),
            Some(Form::Tournament) => ("txt", Some(own_number(puzzle)), tournament_grid(grid)?),
            Some(Form::Prolog) => ("pl", None, prolog_grid(grid)),
        };
        let passage = Passage { number, ..Passage::divided(body, "") };
        Ok(with_text(reply, Document::text(suffix, passage)))
    }
}

impl Verb for Solve {
    reads_puzzles!();

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let clock = Meter::start(&job.limits);
        if let Some(most) = self.count {
            let report = Solver::new().count(&puzzle, most, self.list, &job.limits)?;
            let reply = match report.outcome() {
                Outcome::Solved(found) => self.counted(
                    Reply::solved(format!("solved: {}", tally(found))),
                    &puzzle,
                    found,
                    job,
                ),
                Outcome::Stopped { reason, best: Some(found) } => {
                    self.counted(Reply::stopped(*reason, Some(tally(found))), &puzzle, found, job)
                }
                Outcome::Stopped { reason, best: None } => {
                    stopped(&puzzle, *reason, None, job.wants)
                        .field("count", 0)
                        .field("complete", false)
                }
                Outcome::Unsolvable(proof) => unsolvable(&puzzle, proof, &clock, job.wants)?
                    .field("count", 0)
                    .field("complete", true),
            };
            return Ok(reply.stats(report.stats()));
        }
        let Some(algorithm) = self.algorithm else {
            let report = Solver::new().solve(&puzzle, &job.limits)?;
            let reply = match report.outcome() {
                Outcome::Solved(grid) => self.solved(&puzzle, grid, job)?,
                Outcome::Unsolvable(proof) => unsolvable(&puzzle, proof, &clock, job.wants)?,
                Outcome::Stopped { reason, best } => {
                    stopped(&puzzle, *reason, best.as_ref(), job.wants)
                }
            };
            return Ok(reply.stats(report.stats()));
        };
        let report = algorithm.solve(&puzzle, &job.limits)?;
        let reply = match report.outcome() {
            Outcome::Solved(grid) => self.solved(&puzzle, grid, job)?,
            Outcome::Unsolvable(proof) => unsolvable(&puzzle, proof, &clock, job.wants)?,
            Outcome::Stopped { reason, .. } => stopped(&puzzle, *reason, None, job.wants),
        };
        let nodes = report.stats().expanded;
        let work = || match algorithm {
            Algorithm::GenerateAndTest => format!("{algorithm} tested {}", counted(nodes, "image")),
            _ => format!("{algorithm} solved {}", counted(nodes, "line")),
        };
        Ok(reply
            .field("algorithm", algorithm.name())
            .details(job.wants, work)
            .stats(report.stats()))
    }

    fn delivery(&self, output_name: Option<&str>) -> Delivery {
        self.form(output_name).map_or(Delivery::Answers, |_| Delivery::Documents)
    }

    fn formats(&self) -> Vec<&'static str> {
        match self.output_format {
            None if self.count.is_some() => ANSWER_FORMATS.to_vec(),
            None => [ANSWER_FORMATS, &["pl"]].concat(),
            Some(Form::Prolog) => vec!["pl", "txt"],
            Some(Form::Tournament) => vec!["txt"],
        }
    }
}

impl Verb for Compare {
    const PRODUCTS: &[Product] = Product::OF_A_COMPARISON;

    reads_puzzles!();

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let algorithms = if self.algorithms.is_empty() { Algorithm::ALL } else { &self.algorithms };
        // A solution's length is the cells that it fills, which the clues fix.
        let filled = puzzle.rows().flatten().map(|run| run.length() as u64).sum();
        let (allowance, mut runs) = (Allowance::start(job), Vec::new());
        for algorithm in algorithms {
            let started = Instant::now();
            let report =
                algorithm.solve(&puzzle, &allowance.one_of(algorithms.len() - runs.len()))?;
            let ending = match report.outcome() {
                Outcome::Solved(_) => Ending::Solved(filled),
                Outcome::Unsolvable(proof) => Ending::Unsolvable(proof.name().into()),
                Outcome::Stopped { reason, .. } => Ending::Stopped(*reason),
            };
            let run = Run::new(algorithm.to_string(), ending, report.stats(), started.elapsed());
            runs.push(Run { excess: run.ending.length().map(|_| 0), ..run });
        }
        Ok(Reply::compared(runs, job.wants))
    }
}
