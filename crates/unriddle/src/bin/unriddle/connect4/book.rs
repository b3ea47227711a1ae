//! `connect4 book`: building, merging and describing opening books.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use indicatif::HumanDuration;
use unriddle_api::engine::{Fields, Reply, Setting};
use unriddle_api::families::connect4::Sizing;
use unriddle_api::families::connect4::books::{describe, fraction, stopped};
use unriddle_api::protocol::{LimitOptions, Origin, Standing};
use unriddle_connect4::{Book, Coverage, Share};
use unriddle_host::books::{load, open, probe};
use unriddle_search::Outcome;
use unriddle_text::parse_bytes;

use crate::arguments::examples;
use crate::exit::{Fault, Pending};
use crate::flags::Flags;
use crate::local::Run;
use crate::output::{Printer, Writer, check_suffix};
use crate::progress::Gauge;

const EXAMPLES: &[&str] = &[
    "build --columns 5 --rows 4 --depth 4 --share 1/2 --output one.book",
    "build --columns 5 --rows 4 --depth 4 --share 2/2 --output two.book",
    "merge one.book two.book --output 5x4.book",
    "info 5x4.book",
];
/// At most this much work is lost if the process is killed.
const SAVE_EVERY: Duration = Duration::from_secs(20);

/// Build, merge and describe opening books
#[derive(Args)]
#[command(arg_required_else_help = true)]
pub struct Books {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Solve every position up to a depth. Run it again to go on where it stopped
    #[command(after_help = examples("connect4 book ", &EXAMPLES[..2]))]
    Build(Build),
    /// Join books, or shares of one, into a book that knows all that they do
    #[command(after_help = examples("connect4 book ", &EXAMPLES[2..3]))]
    Merge(Merge),
    /// Say what a book is for, and how much of it is filled
    #[command(after_help = examples("connect4 book ", &EXAMPLES[3..]))]
    Info(Info),
}

#[derive(Args)]
pub struct Build {
    /// The book to make, or to go on with
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// The most stones in a position [default: 8, or the existing book's]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    #[command(flatten)]
    sizing: Flags<Sizing>,
    /// Do only one of several equal parts of the work, such as 2/8
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    share: Share,
    /// Keep the transposition table within this [default: it grows up to the memory limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    table_size: Option<u64>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    options: Flags<LimitOptions>,
}

#[derive(Args)]
pub struct Merge {
    /// The books to join
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,
    /// The joined book. What it knows already is kept
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    form: Form,
}

#[derive(Args)]
pub struct Info {
    /// The book [default: the one that comes with unriddle]
    book: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
}

#[derive(Args)]
struct Form {
    /// Write one JSON object, and nothing else
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

impl Run for Books {
    const EXAMPLES: &[&str] = EXAMPLES;

    fn run(self) -> Result<Standing, Fault> {
        let (started, _pending) =
            (Instant::now(), matches!(self.verb, Verb::Build(_)).then(Pending::new));
        let (result, path, form) = match &self.verb {
            Verb::Build(build) => (build.run(), Some(&build.output), &build.form),
            Verb::Merge(merge) => (merge.run(), Some(&merge.output), &merge.form),
            Verb::Info(info) => {
                let book = info.book.as_deref().map_or_else(|| Ok(Book::standard()), load);
                (
                    book.map(|book| describe(&book)).map_err(Fault::from),
                    info.book.as_ref(),
                    &info.form,
                )
            }
        };
        let source = path.map_or_else(|| "standard".to_owned(), |path| path.display().to_string());
        Printer::standard(form.json, false).answer(
            result.or_else(Fault::into_reply)?,
            Origin::new(source),
            started.elapsed(),
        )
    }
}

fn save(book: &Book, path: &Path) -> Result<(), Fault> {
    Writer::save(path, &book.to_bytes())
}

/// A book that is there already may be called anything.
fn check_name(path: &Path) -> Result<(), Fault> {
    if path.exists() { Ok(()) } else { check_suffix("output", path, &["book"]) }
}

impl Merge {
    fn run(&self) -> Result<(Reply, Fields), Fault> {
        check_name(&self.output)?;
        let mut merged = self.output.exists().then(|| load(&self.output)).transpose()?;
        for path in &self.books {
            let book = load(path)?;
            let merged = merged.get_or_insert_with(|| book.clone());
            merged
                .merge(&book)
                .map_err(|error| Fault::usage(format!("{}: {error}", path.display())))?;
        }
        let merged = merged.ok_or_else(|| Fault::usage("there is no book to merge"))?;
        save(&merged, &self.output).map(|()| describe(&merged))
    }
}

impl Build {
    fn run(&self) -> Result<(Reply, Fields), Fault> {
        check_name(&self.output)?;
        let mut book = open(&self.output, |usual| self.sizing.or(usual), self.depth)?;
        probe(&self.output).map_err(|error| Fault::unwritable(&self.output, &error))?;
        let (engine, gauge) = (unriddle_host::engine(*self.options), Gauge::new(self.form.quiet));
        let limits = engine.limits(&Setting { hooks: gauge.hooks(), ..Setting::default() });
        let solver = engine.solvers.connect4().clone().with_book(None);
        let solver = solver.with_table_size(self.table_size.unwrap_or(u64::MAX));
        let mut keeper = Keeper {
            build: self,
            gauge: &gauge,
            started: Instant::now(),
            saved: Instant::now(),
            at_start: None,
            fault: None,
        };
        let report = solver.fill_book(&mut book, self.share, &limits, |book, coverage| {
            keeper.observe(book, coverage)
        });
        gauge.clear();
        // A run that was stopped before it began has nothing to add.
        if keeper.at_start.is_some() {
            keeper.fault.map_or_else(|| save(&book, &self.output), Err)?;
        }
        let report = report?;
        let stats = report.stats();
        let (reply, fields) = match report.into_outcome() {
            Outcome::Solved(_) => describe(&book),
            Outcome::Stopped { reason, best } => stopped(&book, reason, best),
        };
        Ok((reply.stats(stats), fields))
    }
}

/// Saves a growing book now and then, and shows how far it is.
struct Keeper<'a> {
    build: &'a Build,
    gauge: &'a Gauge,
    started: Instant,
    saved: Instant,
    /// The positions that were known before this run.
    at_start: Option<usize>,
    fault: Option<Fault>,
}

impl Keeper<'_> {
    fn observe(&mut self, book: &Book, coverage: Coverage) -> ControlFlow<()> {
        let left = coverage.total - coverage.known;
        let Some(at_start) = self.at_start else {
            self.at_start = Some(coverage.known);
            self.gauge.expect(left);
            return ControlFlow::Continue(());
        };
        self.gauge.advance();
        if self.saved.elapsed() >= SAVE_EVERY {
            self.fault = save(book, &self.build.output).err();
            self.saved = Instant::now();
            // A log has no bar, so it gets a line at each save.
            if !self.gauge.is_shown() && !self.build.form.quiet {
                let estimate = self
                    .started
                    .elapsed()
                    .mul_f64(left as f64 / (coverage.known - at_start) as f64);
                let _ = writeln!(
                    io::stderr(),
                    "{} are solved; about {} left",
                    fraction(coverage),
                    HumanDuration(estimate)
                );
            }
        }
        if self.fault.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
