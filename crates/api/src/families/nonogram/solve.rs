//! `nonogram solve`, and `nonogram compare` for the classroom's ways of solving.

use unriddle_nonogram::classroom::Algorithm;
use unriddle_nonogram::{
    Format, Grid, Partial, Proof, Puzzle, Solver, certificate, present, prolog_grid,
    tournament_grid,
};

use super::convert::{own_number, text_of};
use super::fields::Rows;
use super::reading::Reading;
use super::unsolved::{Unsolved, unsolved};
use crate::families::laboratory::{Allowance, Runs};
use crate::families::prelude::*;

const USUAL_LISTED: usize = 100;

spelling! {
    Algorithm => named(Algorithm::ALL);
}

/// Find a picture that fits the clues, or prove that there is none
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// Write the grid in this form
    output_format: Option<Form>,
    /// Solve in one of the classroom's ways
    algorithm: Option<Spelled<Algorithm>>,
    /// Count the solutions, up to this many
    #[schemars(range(min = 1, max = 1u64 << 53), extend("x-conflicts" = ["algorithm", "output_format"]))]
    count: Option<u64>,
    /// List this many of the counted solutions [default: 100]
    #[schemars(extend("x-requires" = "count"))]
    list: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Form {
    /// `$n`, then rows of 0 and 1
    Tournament,
    /// A list of rows, with x for a filled cell
    Prolog,
}

/// A picture that fits the clues.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Solution {
    /// If the solutions were counted, how many were found.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// Whether those are all.
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    /// A string for each row, with `.` for an empty cell, `#` for a black one, and a letter for a colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Option<Rows>>,
    /// The solutions that were listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    grids: Option<Vec<Rows>>,
    #[serde(flatten)]
    unsolved: Unsolved,
    /// The classroom's algorithm, if one ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<&'static str>,
    /// The grid in the output format, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    output: Option<String>,
}

impl SolveOptions {
    fn form(&self, output_name: Option<&str>) -> Option<Form> {
        let is_prolog = output_name.and_then(Format::of_file_name) == Some(Format::Prolog)
            && self.count.is_none();
        self.output_format.or(is_prolog.then_some(Form::Prolog))
    }

    fn count(&self, puzzle: Puzzle, most: u64, clock: &Meter, job: &Job) -> Answered<Solution> {
        let wanted = self.list.unwrap_or(USUAL_LISTED);
        let report = Solver::new().count(&puzzle, most, wanted, &job.limits)?;
        let Some(found) = known(&report) else {
            let (reply, unsolved) = refuted(puzzle, &report, None, clock, job)?;
            let complete = Some(reply.stop.is_none());
            return Ok((
                reply,
                Solution { count: Some(0), complete, unsolved, ..Solution::default() },
            ));
        };
        let bytes = puzzle.height() * (4 * puzzle.width() + 64);
        let listed =
            found.grids().iter().take(wanted).take_while(|_| job.reserve(1, bytes).is_ok()).count();
        let answer = Solution {
            count: Some(found.count()),
            complete: Some(found.is_complete()),
            grid: Some(found.grids().first().map(Grid::rows)),
            grids: Some(found.grids()[..listed].iter().map(Grid::rows).collect()),
            ..Solution::default()
        };
        let reply = job.certify(Reply::of(&report), clock, &|meter| {
            let grids: Vec<_> = found.grids().iter().take(2).collect();
            let is_unique = found.is_complete() && found.count() == 1;
            let mut certificate = certificate(&puzzle, (&grids, is_unique), meter)?;
            let says_more = found.is_complete() || found.count() > grids.len() as u64;
            certificate.omission =
                (says_more && !is_unique).then_some("how many solutions there are");
            Ok(certificate)
        })?;
        let reply = reply.presented(move |out| {
            known(&report).into_iter().for_each(|it| {
                present::solutions(&puzzle, it, listed, report.solution().is_some(), out)
            })
        });
        Ok((reply, answer))
    }

    /// The answer for one search. `partial` is what it knows if it was stopped.
    fn found<Best>(
        &self,
        puzzle: Puzzle,
        report: &Report<Grid, Proof, Best>,
        partial: Option<Partial>,
        clock: &Meter,
        job: &Job,
    ) -> Answered<Solution> {
        let Some(grid) = report.solution().cloned() else {
            let (reply, unsolved) = refuted(puzzle, report, partial, clock, job)?;
            return Ok((reply, Solution { unsolved, ..Solution::default() }));
        };
        let text = match self.form(job.output_name()) {
            None => None,
            Some(Form::Tournament) => {
                Some(("txt", Some(own_number(&puzzle)), tournament_grid(&grid)?))
            }
            Some(Form::Prolog) => Some(("pl", None, prolog_grid(&grid))),
        };
        let document = text.map(|(suffix, number, body)| {
            Document::text(suffix, Passage { number, ..Passage::divided(body, "") })
        });
        let output = document.as_ref().and_then(|it| text_of(it, job));
        let answer = Solution { grid: Some(Some(grid.rows())), output, ..Solution::default() };
        let reply = job
            .certify(Reply::of(report), clock, &|it| certificate(&puzzle, (&[&grid], false), it))?;
        let reply = document.into_iter().fold(reply, Reply::document).presented(move |out| {
            out.say(format!("solved: this picture of {} fits every clue", present::size(&puzzle)));
            present::draw_grid(&puzzle, &grid, out);
        });
        Ok((reply, answer))
    }
}

/// As [`unsolved`], with a certificate if one is asked for.
fn refuted<Found, Best>(
    puzzle: Puzzle,
    report: &Report<Found, Proof, Best>,
    partial: Option<Partial>,
    clock: &Meter,
    job: &Job,
) -> Answered<Unsolved> {
    let (reply, fields) = unsolved(puzzle.clone(), report, partial, clock)?;
    Ok((job.certify(reply, clock, &|meter| certificate(&puzzle, (&[], true), meter))?, fields))
}

pub(super) fn output(options: &SolveOptions, name: Option<&str>) -> Output {
    let formats = match options.output_format {
        None => Output::answers(if options.count.is_some() { &[] } else { &["pl"] }).formats,
        Some(Form::Prolog) => vec!["pl", "txt"],
        Some(Form::Tournament) => vec!["txt"],
    };
    Output::new(options.form(name).map_or(Delivery::Answers, |_| Delivery::Documents), formats)
}

pub(super) fn solve(options: &SolveOptions, puzzle: Puzzle, job: &Job) -> Answered<Solution> {
    let clock = Meter::start(&job.limits);
    if let Some(most) = options.count {
        return options.count(puzzle, most, &clock, job);
    }
    let Some(Spelled(algorithm)) = options.algorithm else {
        let report = Solver::new().solve(&puzzle, &job.limits)?;
        return options.found(puzzle, &report, best(&report).cloned(), &clock, job);
    };
    let report = algorithm.solve(&puzzle, &job.limits)?;
    let ((reply, answer), nodes) =
        (options.found(puzzle, &report, None, &clock, job)?, report.stats().expanded);
    let reply = reply.presented(move |out| {
        out.details(|| match algorithm {
            Algorithm::GenerateAndTest => {
                format!("{algorithm} tested {}", counted(nodes, "image"))
            }
            _ => format!("{algorithm} solved {}", counted(nodes, "line")),
        })
    });
    Ok((reply, Solution { algorithm: Some(algorithm.name()), ..answer }))
}

/// Solve a puzzle in the classroom's ways, and count the images tested or the lines solved
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// The algorithms, with commas between them [default: generate-and-test,line,probe]
    #[schemars(extend("x-alias" = "algorithm"))]
    algorithms: Vec<Spelled<Algorithm>>,
}

pub(super) fn compare(options: &CompareOptions, puzzle: Puzzle, job: &Job) -> Answered<Comparison> {
    let named: Vec<_> = options.algorithms.iter().map(|it| it.0).collect();
    let algorithms = if named.is_empty() { Algorithm::ALL } else { &named };
    // A solution's length is the cells that it fills, which the clues fix.
    let filled = puzzle.rows().flatten().map(|run| run.length() as u64).sum();
    let (allowance, mut runs) = (Allowance::start(job), Runs::new(job));
    for (done, algorithm) in algorithms.iter().enumerate() {
        let (report, time) =
            job.timed(|| algorithm.solve(&puzzle, &allowance.one_of(algorithms.len() - done)));
        let run = report
            .map(|it| runs.add(algorithm, Reply::of(&it), it.solution().map(|_| filled), time))?;
        run.measure_against(Some(filled));
    }
    Ok(runs.compared())
}
