//! `nonogram render`.

use std::path::Path;

use unriddle_draw::booklet::Leaf;
use unriddle_nonogram::{Grid, Puzzle, Solver, draw, present};

use super::fields::{Size, Verdict};
use super::reading::{BYTES_PER_DRAWN_CELL, Reading};
use super::unsolved::{Unsolved, stopped, unsolvable};
use crate::families::prelude::*;
use crate::families::worksheet::Paper;

/// Lay puzzles out for printing: a page each as SVG, or one PDF with the answers at the back
#[derive(Deserialize, JsonSchema)]
pub(super) struct RenderOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// The kind of file [default: told from the suffix of --output, or else svg]
    output_format: Option<Form>,
    /// Fill the grid in
    solution: bool,
    /// Leave the answers out of a PDF
    no_answers: bool,
    /// The size of the pages [default: a4]
    paper: Option<Paper>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Form {
    Svg,
    Pdf,
}

/// A puzzle laid out for printing. The page is in `files`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Page {
    #[serde(flatten)]
    size: Size,
    /// The kind of file.
    format: Form,
    /// How many solutions the puzzle has, if the page needed one.
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(flatten)]
    unsolved: Unsolved,
}

impl RenderOptions {
    fn form(&self, job: &Job) -> Result<Form, Failure> {
        let name = job.output_name().filter(|name| !name.ends_with(['/', '\\']));
        let suffix = name.and_then(|name| Path::new(name).extension()?.to_str()).unwrap_or("svg");
        match (self.output_format, suffix.to_ascii_lowercase().as_str()) {
            (Some(form), _) => Ok(form),
            (None, "svg") => Ok(Form::Svg),
            (None, "pdf") => Ok(Form::Pdf),
            _ => Err(Failure::unsuitable(format!(
                "found the suffix {} in --output; expected svg or pdf",
                quoted(suffix)
            ))),
        }
    }

    fn leaf(&self, puzzle: &Puzzle, grid: Option<&Grid>) -> Leaf {
        let (credits, dimensions) =
            (puzzle.credits(), format!("{} × {}", puzzle.width(), puzzle.height()));
        let joined = |parts: [Option<String>; 2]| {
            parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
        };
        Leaf {
            paper: Paper::points(self.paper),
            title: credits.title().map(str::to_owned),
            byline: joined([
                credits.author().map(|author| format!("by {author}")),
                Some(dimensions),
            ]),
            footnote: joined(
                [credits.copyright(), credits.licence()].map(|it| it.map(str::to_owned)),
            ),
            figure: draw::printed(puzzle, grid.filter(|_| self.solution)),
            answer: grid.filter(|_| !self.solution).map(|grid| draw::answer(puzzle, grid)),
        }
    }
}

pub(super) fn output(options: &RenderOptions, _: Option<&str>) -> Output {
    let formats: &[_] = match options.output_format {
        None => &["svg", "pdf"],
        Some(Form::Svg) => &["svg"],
        Some(Form::Pdf) => &["pdf"],
    };
    Output::new(Delivery::Documents, formats)
}

pub(super) fn answer(options: &RenderOptions, puzzle: Puzzle, job: &Job) -> Answered<Page> {
    job.reserve(puzzle.width() * puzzle.height(), BYTES_PER_DRAWN_CELL)?;
    let (clock, format) = (Meter::start(&job.limits), options.form(job)?);
    let needs_solution = options.solution || format == Form::Pdf && !options.no_answers;
    let check = needs_solution.then(|| Solver::new().check(&puzzle, &job.limits)).transpose()?;
    let (check, words) =
        (check.as_ref(), format!("laid out this puzzle of {}", present::size(&puzzle)));
    let grid = check.and_then(|it| it.grid());
    let (leaf, size) = (options.leaf(&puzzle, grid), Size::of(&puzzle));
    let (mut reply, unsolved) =
        match (check.and_then(|it| it.proof()), check.and_then(|it| it.stop()), grid) {
            (Some(proof), ..) => unsolvable(puzzle, proof, &clock)?,
            (_, Some(stop), None) => stopped(puzzle, stop, None),
            _ => (Reply::done(None).saying(words), Unsolved::default()),
        };
    reply.head.warning = present::printing_warning(&leaf, format == Form::Pdf, check);
    let reply =
        reply.document(if format == Form::Pdf { Document::pdf(leaf) } else { Document::svg(leaf) });
    let answer = Page { size, format, verdict: check.map(|it| it.verdict().into()), unsolved };
    Ok((reply.stats(check.map(|it| it.stats()).unwrap_or_default()), answer))
}
