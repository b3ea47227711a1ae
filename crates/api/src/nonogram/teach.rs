//! `nonogram hint` and `nonogram explain`.

use clap::{Args, ValueHint};
use serde::Serialize;
use unriddle_nonogram::{Mark, Partial, Puzzle, Solver, Step, draw};
use unriddle_search::{Meter, Mismatch, Outcome};
use unriddle_text::{InputError, counted, listed};

use super::{Cell, Reading, reads_puzzles, stopped, unsolvable, with_grid};
use crate::verb::{Failure, Job, Verb};
use crate::{Reply, Wants};

/// The most mistakes that a sentence names.
const MOST_NAMED: usize = 5;

/// Point out a player's mistakes, or else give the next deduction in words
#[derive(Args)]
pub(crate) struct Hint {
    #[command(flatten)]
    reading: Reading,
    /// The player's grid, or its file: # or a colour's letter is filled, . is empty, ? is undecided,
    /// and / parts rows [default: nothing is marked]
    #[arg(long, value_hint = ValueHint::AnyPath, allow_hyphen_values = true)]
    grid: Option<String>,
}

/// Solve a puzzle as a person would, and give every deduction in words
#[derive(Args)]
pub(crate) struct Explain {
    #[command(flatten)]
    reading: Reading,
}

fn cells(marks: &[Mark]) -> Vec<Cell> {
    marks
        .iter()
        .map(|it| Cell { row: it.row + 1, column: it.column + 1, value: Some(it.symbol) })
        .collect()
}

/// A step in JSON.
#[derive(Serialize)]
struct Deduction {
    technique: &'static str,
    line: Option<String>,
    cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    excluded: Vec<Cell>,
    explanation: String,
}

impl Reply {
    fn with_steps(self, steps: &[Step]) -> Self {
        let deduction = |step: &Step| Deduction {
            technique: step.technique().name(),
            line: step.line().map(|line| line.to_string()),
            cells: cells(step.settled()),
            excluded: cells(step.excluded()),
            explanation: step.to_string(),
        };
        self.field("steps", steps.iter().map(deduction).collect::<Vec<_>>())
    }

    fn with_marks(
        self,
        wants: Wants,
        puzzle: &Puzzle,
        grid: &Partial,
        marks: &[Mark],
        key: [&str; 2],
    ) -> Self {
        self.drawn(
            wants,
            || draw::marked(grid, marks, key[0], key[1]),
            || draw::svg_marked(puzzle, grid, marks),
        )
    }
}

fn numbered(steps: &[Step]) -> String {
    let width = steps.len().to_string().len();
    let lines =
        (1..).zip(steps).map(|(number, step): (usize, _)| format!("{number:>width$}. {step}"));
    lines.collect::<Vec<_>>().join("\n")
}

fn mistakes_in_words(mistakes: &[Mark], grid: &Partial) -> String {
    let place = |mark: &Mark| format!("row {}, column {}", mark.row + 1, mark.column + 1);
    let more = mistakes
        .len()
        .checked_sub(MOST_NAMED)
        .filter(|&more| more > 0)
        .map(|it| format!("{it} more"));
    let places: Vec<String> = mistakes.iter().take(MOST_NAMED).map(place).chain(more).collect();
    let may_mean_undecided = grid.known() == grid.width() * grid.height()
        && mistakes.iter().all(|mark| mark.symbol == '.');
    let advice = if may_mean_undecided {
        " (`.` says that a cell is empty; write `?` if it is undecided)"
    } else {
        ""
    };
    format!("{}: {}{advice}", counted(mistakes.len(), "mistake"), places.join("; "))
}

impl Verb for Hint {
    reads_puzzles!();

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let clock = Meter::start(&job.limits);
        use unriddle_nonogram::Hint::{Finished, Mistakes, Next};
        let grid = self
            .grid
            .as_deref()
            .map_or_else(|| Ok(Partial::blank(&puzzle)), |it| Partial::read(it, &puzzle));
        let grid = grid.map_err(|error| InputError::new(format!("in the grid, {error}")))?;
        let (report, wants) = (Solver::new().hint(&puzzle, Some(&grid), &job.limits)?, job.wants);
        let (mistakes, steps): (&[Mark], &[Step]) = match report.outcome() {
            Outcome::Solved(Mistakes(mistakes)) => (mistakes, &[]),
            Outcome::Solved(Next(steps)) => (&[], steps),
            Outcome::Solved(Finished) => (&[], &[]),
            Outcome::Solved(_) => return Err(Mismatch::new("a hint is of an unknown kind").into()),
            Outcome::Unsolvable(proof) => {
                return Ok(unsolvable(&puzzle, proof, &clock, wants)?.stats(report.stats()));
            }
            Outcome::Stopped { reason, .. } => {
                return Ok(stopped(&puzzle, *reason, None, wants).stats(report.stats()));
            }
        };
        let (sentence, marks, key) = match steps.last() {
            Some(step) => (step.to_string(), step.settled(), ["()", "settled by this step"]),
            None if mistakes.is_empty() => {
                ("finished: every cell is right".to_owned(), mistakes, ["", ""])
            }
            None => (mistakes_in_words(mistakes, &grid), mistakes, ["!!", "a mistake"]),
        };
        let preparation = || match steps {
            [earlier @ .., _] if !earlier.is_empty() => {
                format!("It rests on:\n{}", numbered(earlier))
            }
            _ => String::new(),
        };
        Ok(Reply::solved(&sentence)
            .field("explanation", &sentence)
            .field("finished", mistakes.is_empty() && steps.is_empty())
            .field("mistakes", cells(mistakes))
            .with_steps(steps)
            .with_marks(wants, &puzzle, &grid, marks, key)
            .details(wants, preparation)
            .stats(report.stats()))
    }
}

/// Each cell is an object in some step, and is named in its sentence.
const BYTES_PER_EXPLAINED_CELL: usize = 200;

impl Verb for Explain {
    reads_puzzles!(BYTES_PER_EXPLAINED_CELL);

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let clock = Meter::start(&job.limits);
        let (report, wants) = (Solver::new().explain(&puzzle, &job.limits)?, job.wants);
        let (reply, steps) = match report.outcome() {
            Outcome::Solved(explanation) => {
                let steps = explanation.steps();
                let mut techniques: Vec<_> = steps.iter().map(Step::technique).collect();
                techniques.sort_unstable();
                let tally = techniques
                    .chunk_by(PartialEq::eq)
                    .map(|it| format!("{} by {}", it.len(), it[0].name()));
                let (verdict, caveat) = match explanation.is_unique() {
                    true => ("unique", ""),
                    false => ("multiple", "; this is one of several solutions"),
                };
                let sentence = format!(
                    "solved in {}: {}{caveat}",
                    counted(steps.len(), "step"),
                    listed(tally, "and")
                );
                let reply = Reply::solved(sentence).field("verdict", verdict);
                let reply = reply.field("technique", techniques.last().map(|it| it.name()));
                (with_grid(reply, &puzzle, explanation.grid(), wants), steps)
            }
            Outcome::Unsolvable(proof) => (unsolvable(&puzzle, proof, &clock, wants)?, &[][..]),
            Outcome::Stopped { reason, best } => {
                (stopped(&puzzle, *reason, None, wants), best.as_deref().unwrap_or_default())
            }
        };
        Ok(reply.with_steps(steps).details(wants, || numbered(steps)).stats(report.stats()))
    }
}
