//! `nonogram render`.

use std::path::Path;

use clap::{Args, ValueEnum};
use unriddle_draw::booklet::Leaf;
use unriddle_draw::unprintable;
use unriddle_nonogram::{Grid, Puzzle, Solver, Verdict, draw};
use unriddle_search::Meter;
use unriddle_text::{InputError, quoted};

use super::{Reading, reads_puzzles, size, stopped, unsolvable};
use crate::verb::{Failure, Job, Verb};
use crate::{Delivery, Document, Reply};

/// Below this scale a cell is under 2 mm wide.
const LEAST_LEGIBLE: f64 = 0.28;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    Svg,
    Pdf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A3,
    A4,
    A5,
    Letter,
}

impl Paper {
    fn points(self) -> (f64, f64) {
        match self {
            Self::A3 => (841.89, 1190.55),
            Self::A4 => (595.28, 841.89),
            Self::A5 => (419.53, 595.28),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Lay puzzles out for printing: a page each as SVG, or one PDF with the answers at the back
#[derive(Args)]
pub(crate) struct Render {
    #[command(flatten)]
    reading: Reading,
    /// The kind of file [default: told from the suffix of --output, or else svg]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    output_format: Option<Form>,
    /// Fill the grid in
    #[arg(long)]
    solution: bool,
    /// Leave the answers out of a PDF
    #[arg(long)]
    no_answers: bool,
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
}

impl Render {
    fn form(&self, job: &Job<'_>) -> Result<Form, InputError> {
        let name = job.output_name.filter(|name| !name.ends_with(['/', '\\']));
        match (self.output_format, name.and_then(|name| Path::new(name).extension()?.to_str())) {
            (Some(form), _) => Ok(form),
            (None, None) => Ok(Form::Svg),
            (None, Some(suffix)) => Form::from_str(suffix, true).map_err(|_| {
                InputError::new(format!(
                    "found the suffix {} in --output; expected svg or pdf",
                    quoted(suffix)
                ))
            }),
        }
    }

    fn leaf(&self, puzzle: &Puzzle, grid: Option<&Grid>) -> Leaf {
        let credits = puzzle.credits();
        let joined = |parts: [Option<String>; 2]| {
            parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
        };
        let dimensions = format!("{} × {}", puzzle.width(), puzzle.height());
        Leaf {
            paper: self.paper.points(),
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

impl Verb for Render {
    reads_puzzles!(super::BYTES_PER_DRAWN_CELL);

    fn answer(&self, puzzle: Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let clock = Meter::start(&job.limits);
        let form = self.form(job)?;
        let needs_solution = self.solution || form == Form::Pdf && !self.no_answers;
        let check =
            needs_solution.then(|| Solver::new().check(&puzzle, &job.limits)).transpose()?;
        let check = check.as_ref();
        let (grid, verdict) = (check.and_then(|it| it.grid()), check.map(|it| it.verdict()));
        let leaf = self.leaf(&puzzle, grid);

        let mut warnings = Vec::from_iter(match (verdict, grid) {
            (None | Some(Verdict::Unique), _) => None,
            (_, None) => Some("its page has no answer".to_owned()),
            (Some(Verdict::Multiple), _) => {
                Some("it has other solutions than the one shown".to_owned())
            }
            _ => Some("it may have other solutions than the one shown".to_owned()),
        });
        let words =
            [leaf.title.as_deref().unwrap_or_default(), &leaf.byline, &leaf.footnote].concat();
        let lacking = unprintable(&words).filter(|_| form == Form::Pdf);
        warnings.extend(lacking.map(|it| {
            format!("the font lacks {}, which prints as a box", quoted(&it.to_string()))
        }));
        warnings.extend(
            (leaf.scale() < LEAST_LEGIBLE)
                .then(|| "its cells are under 2 mm wide on this paper".to_owned()),
        );

        let reply = match (check.and_then(|it| it.proof()), check.and_then(|it| it.stop()), grid) {
            (Some(proof), ..) => unsolvable(&puzzle, proof, &clock, job.wants)?,
            (_, Some(stop), None) => stopped(&puzzle, stop, None, job.wants),
            _ => Reply::done(format!("laid out this puzzle of {}", size(&puzzle))),
        };
        let document = if form == Form::Pdf { Document::pdf(leaf) } else { Document::svg(leaf) };
        Ok(reply
            .sized(&puzzle)
            .field("format", document.suffix())
            .optional("verdict", verdict.map(Verdict::name))
            .document(document.with_warning((!warnings.is_empty()).then(|| warnings.join("; "))))
            .stats(check.map(|it| it.stats()).unwrap_or_default()))
    }

    fn delivery(&self, _: Option<&str>) -> Delivery {
        Delivery::Documents
    }

    fn formats(&self) -> Vec<&'static str> {
        match self.output_format {
            None => vec!["svg", "pdf"],
            Some(Form::Svg) => vec!["svg"],
            Some(Form::Pdf) => vec!["pdf"],
        }
    }
}
