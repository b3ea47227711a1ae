//! `nonogram render`. Each puzzle is checked and graded by itself, and a PDF is laid out once all are known.

use std::path::Path;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::Error;
use unriddle_draw::FontFile;
use unriddle_nonogram::book::{self, Order, Style};
use unriddle_nonogram::{self as nonogram, Check, Puzzle, Solver, present};

use super::fields::{Size, Verdict};
use super::reading::{BYTES_PER_DRAWN_CELL, Reading};
use super::trim::Trimming;
use super::unsolved::{Unsolved, stopped, unsolvable};
use crate::engine::Fields;
use crate::families::prelude::*;
use crate::present::{Binder, Book, Unbound};
use crate::protocol::{Origin, from_base64};

/// Lay puzzles out for printing: a page each as SVG, or a book as PDF, with the answers at the back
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
    #[serde(deserialize_with = "Trimming::roomy")]
    #[schemars(flatten)]
    trimming: Trimming,
    /// Put this many puzzles on a page [default: up to 6, while their cells stay large enough for a pencil]
    #[schemars(range(min = 1, max = 24))]
    per_page: Option<usize>,
    /// The order of the puzzles. By difficulty, each grade has a section [default: difficulty for a folder,
    /// and else input]
    #[schemars(title = "ORDER")]
    sort: Option<Sort>,
    /// Begin a PDF with this title on a page of its own, and then the rules
    title: Option<String>,
    /// Name this author on the title page
    author: Option<String>,
    /// Print each title at its puzzle, and not only at its answer
    show_titles: bool,
    /// Set a PDF in this TrueType or OpenType font, for scripts that the built-in one lacks
    #[serde(deserialize_with = "font_in_file")]
    #[schemars(with = "Option<String>", title = "FILE", extend("format" = "file"))]
    font: Option<FontFile>,
    /// The same, as the bytes of the font's file
    #[serde(deserialize_with = "font_in_base64")]
    #[schemars(with = "Option<String>", extend("contentEncoding" = "base64", "x-python" = false))]
    font_base64: Option<FontFile>,
    /// Write a PDF even if a puzzle is not proved to have exactly one solution
    allow_flawed: bool,
    /// Leave the bookmarks and the metadata out of a PDF, as some printers ask
    no_bookmarks: bool,
}

/// Bytes are what [`Given`](crate::protocol::Given) makes of a file's name.
fn font_in_file<'de, D: Deserializer<'de>>(from: D) -> Result<Option<FontFile>, D::Error> {
    let file: Option<Vec<u8>> = serde_bytes::deserialize(from)?;
    file.map(FontFile::new).transpose().map_err(Error::custom)
}

fn font_in_base64<'de, D: Deserializer<'de>>(from: D) -> Result<Option<FontFile>, D::Error> {
    let font =
        |text: String| FontFile::new(from_base64(&text).map_err(|cause| format!("this {cause}"))?);
    Option::deserialize(from)?.map(font).transpose().map_err(Error::custom)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Form {
    Svg,
    Pdf,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Sort {
    Difficulty,
    Size,
    Input,
}

/// A puzzle laid out for printing, or a book of several. The file is in `files`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Page {
    #[serde(flatten)]
    size: Option<Size>,
    /// The kind of file.
    format: Form,
    /// How many solutions the puzzle has, if the page needed to know.
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(flatten)]
    unsolved: Unsolved,
    #[serde(flatten)]
    extent: Option<Extent>,
}

#[derive(Serialize, JsonSchema)]
struct Extent {
    /// The puzzles in a book.
    puzzles: usize,
    /// Its pages.
    pages: usize,
}

impl RenderOptions {
    fn form(&self, name: Option<&str>) -> Result<Form, Failure> {
        let name = name.filter(|name| !name.ends_with(['/', '\\']));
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

    fn style(&self, form: Form) -> Style {
        let words = |text: &Option<String>| {
            text.as_deref()
                .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "))
                .filter(|it| !it.is_empty())
        };
        Style {
            geometry: self.trimming.geometry(),
            per_page: self.per_page,
            order: Order::Input,
            title: words(&self.title),
            author: words(&self.author),
            // An SVG has no answer at which its title could stand, and a filled grid has nothing to give away.
            shows_titles: self.show_titles || self.solution || form == Form::Svg,
            is_filled: self.solution,
            has_answers: form == Form::Pdf && !self.no_answers && !self.solution,
            has_bookmarks: !self.no_bookmarks,
            font: self.font.clone().or_else(|| self.font_base64.clone()),
        }
    }
}

struct Bookbinder {
    style: Style,
    sort: Option<Sort>,
    allows_flawed: bool,
}

impl Binder for Bookbinder {
    fn bind(&self, parts: &[Arc<str>], has_folder: bool) -> Result<Book, Unbound> {
        let entries: Option<Vec<_>> = parts.iter().map(|it| book::Entry::restore(it)).collect();
        let damaged = "a puzzle in the .partial file is damaged; remove that file";
        let entries = entries.ok_or_else(|| Unbound::Failed(damaged.to_owned()))?;
        let flaw = |it: &book::Entry| Some(format!("{} {}", it.name, it.flaw.as_ref()?));
        let flaws: Vec<String> = entries.iter().filter_map(flaw).collect();
        if !flaws.is_empty() && !self.allows_flawed {
            let count = counted(flaws.len(), "flawed puzzle");
            return Err(Unbound::Flawed(
                format!("no PDF is made with {count}, unless --allow-flawed is given"),
                flaws,
            ));
        }
        let order =
            match self.sort.unwrap_or(if has_folder { Sort::Difficulty } else { Sort::Input }) {
                Sort::Difficulty => Order::Difficulty,
                Sort::Size => Order::Size,
                Sort::Input => Order::Input,
            };
        let book::Book { bytes, pages, mut warnings } =
            Style { order, ..self.style.clone() }.book(entries).map_err(Unbound::Failed)?;
        warnings.extend(flaws.into_iter().filter(|_| parts.len() > 1));
        let (extent, unsolved) =
            (Some(Extent { puzzles: parts.len(), pages }), Unsolved::default());
        let fields =
            Fields::of(&Page { size: None, format: Form::Pdf, verdict: None, unsolved, extent });
        let summary = format!("{} on {}", counted(parts.len(), "puzzle"), counted(pages, "page"));
        Ok(Book { bytes, summary, fields: fields.into_json(), warnings })
    }
}

pub(super) fn output(options: &RenderOptions, name: Option<&str>) -> Output {
    let formats: &[_] = match options.output_format {
        None => &["svg", "pdf"],
        Some(Form::Svg) => &["svg"],
        Some(Form::Pdf) => &["pdf"],
    };
    let mut output = Output::new(Delivery::Documents, formats);
    if let Ok(Form::Pdf) = options.form(name) {
        let (style, sort) = (options.style(Form::Pdf), options.sort);
        output.binder =
            Some(Arc::new(Bookbinder { style, sort, allows_flawed: options.allow_flawed }));
    }
    output
}

/// What a message calls a puzzle.
fn name(Origin { source, index, title }: &Origin) -> String {
    let title = title.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    match (source.as_str(), index) {
        ("input", _) => format!("puzzle {index}{title}"),
        (_, 1) => format!("{source}{title}"),
        _ => format!("{source} #{index}{title}"),
    }
}

/// What is wrong with a puzzle, and what that means for its page if it is printed all the same.
fn flaw(check: &Check) -> Option<(&'static str, &'static str)> {
    let unproved = "is not proved to have one solution within the limits";
    match (check.verdict(), check.grid()) {
        (nonogram::Verdict::Unique, _) => None,
        (nonogram::Verdict::None, _) => Some(("has no solution", "its page has no answer")),
        (nonogram::Verdict::Multiple, _) => {
            Some(("has more than one solution", "it has other solutions than the one shown"))
        }
        (_, None) => Some((unproved, "its page has no answer")),
        _ => Some((unproved, "it may have other solutions than the one shown")),
    }
}

pub(super) fn answer(options: &RenderOptions, puzzle: Puzzle, job: &Job) -> Answered<Page> {
    job.reserve(puzzle.width() * puzzle.height(), BYTES_PER_DRAWN_CELL)?;
    let (clock, format) = (Meter::start(&job.limits), options.form(job.output_name())?);
    let (is_pdf, style) = (format == Form::Pdf, options.style(format));
    let check = (options.solution || is_pdf)
        .then(|| Solver::new().check(&puzzle, &job.limits))
        .transpose()?;
    let (grid, flaw) = (check.as_ref().and_then(Check::grid), check.as_ref().and_then(flaw));
    let graded = grid.filter(|_| is_pdf && flaw.is_none());
    let graded =
        graded.map(|grid| Solver::new().grade(&puzzle, grid, &clock.limits_left())).transpose()?;
    let difficulty = graded.as_ref().and_then(|it| it.solution().copied());
    let mut entry = book::Entry::new(name(&job.origin), &puzzle, grid, difficulty);
    entry.flaw = flaw.map(|it| it.0.to_owned());
    if is_pdf {
        style.check_scripts(std::slice::from_ref(&entry)).map_err(Failure::unsuitable)?;
    }

    let is_refused = is_pdf && flaw.is_some() && !options.allow_flawed;
    let mut warnings = match flaw {
        Some((flaw, _)) if is_refused => {
            vec![format!("no PDF is made of a puzzle that {flaw}, unless --allow-flawed is given")]
        }
        _ => flaw
            .map(|it| it.1.to_owned())
            .into_iter()
            .chain(style.warnings(&entry, is_pdf))
            .collect(),
    };
    let is_ungraded = graded.is_some() && difficulty.is_none();
    warnings.extend(is_ungraded.then(|| "a limit came before its grade was known".to_owned()));
    let (size, words) =
        (Size::of(&puzzle), format!("laid out this puzzle of {}", present::size(&puzzle)));
    let ending = check.as_ref().map(|it| (it.proof(), it.stop()));
    let (reply, unsolved) = match ending.unwrap_or_default() {
        (Some(proof), _) => unsolvable(puzzle, proof, &clock)?,
        (_, Some(stop)) if grid.is_none() || is_refused => stopped(puzzle, stop, None),
        _ if is_refused => (Reply::done(None).fails_if(true), Unsolved::default()),
        _ => (Reply::done(None).saying(words), Unsolved::default()),
    };
    let reply = warnings.into_iter().fold(reply, Reply::warning);
    let reply = match format {
        Form::Svg => reply.document(Document::svg(style.page(&entry))),
        Form::Pdf => reply
            .document(Document::of_book(entry.save()))
            .presented(move |out| out.page = out.wants.picture.then(|| style.page(&entry))),
    };
    let verdict = check.as_ref().map(|it| it.verdict().into());
    let answer = Page { size: Some(size), format, verdict, unsolved, extent: None };
    Ok((reply.stats(check.map(|it| it.stats()).unwrap_or_default()), answer))
}
