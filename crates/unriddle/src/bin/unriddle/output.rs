//! Answers as text or as JSON.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::Args;
use unriddle_api::{Answer, Delivery, Product, Setting, Standing, Status, Wants};
use unriddle_text::{counted, grouped, printable};

use crate::destinations::{Overwriting, Products, guard};
use crate::documents::Shelf;
use crate::exit::{Fault, tell};
use crate::inputs::Input;

/// Where answers go, and in what form.
#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write one JSON object for each puzzle, and nothing else
    #[arg(long)]
    json: bool,
    /// Write only one sentence for each puzzle, and show no progress
    #[arg(long, short)]
    quiet: bool,
    /// Write here, and not to standard output: the puzzle, graph or pages that a verb makes, or else
    /// the answers
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn json(output: Option<PathBuf>) -> Self {
        Self { json: true, output, ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// A file of answers gets JSON if its name says so, and must not promise another format.
    fn heed_suffix(&mut self) -> Result<(), Fault> {
        let suffix = self.path().and_then(Path::extension).map(OsStr::to_ascii_lowercase);
        match suffix.as_deref().and_then(OsStr::to_str) {
            Some("json" | "jsonl") => self.json = true,
            Some(suffix @ ("svg" | "pdf" | "png" | "csv")) => {
                return Err(Fault::usage(format!(
                    "here --output takes the answers as text or JSON, and a .{suffix} file is neither; \
                     --help shows whether this verb has --svg, --plot or --csv"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }
}

/// Writes answers one after another.
pub struct Printer {
    sink: BufWriter<Box<dyn Write + Send>>,
    is_terminal: bool,
    is_coloured: bool,
    form: Output,
    products: Products,
    /// Where documents go, if there are any to go anywhere.
    shelf: Option<Shelf>,
    /// Whether an answer that has several runs gets a line of JSON for each.
    splits_runs: bool,
    tally: BTreeMap<Status, usize>,
    /// Raised when a picture cannot be written, which does not stop the answers.
    standing: Standing,
}

impl Printer {
    /// A printer that will write over none of `inputs`.
    pub fn open(form: Output, products: Products, inputs: &[Input]) -> Result<Self, Fault> {
        Self::delivering(Delivery::Answers, form, products, inputs)
    }

    /// The same, for a verb that may make documents.
    pub fn delivering(
        delivery: Delivery,
        mut form: Output,
        products: Products,
        inputs: &[Input],
    ) -> Result<Self, Fault> {
        if matches!(delivery, Delivery::Answers) {
            form.heed_suffix()?;
        }
        let file = form.output.as_deref().filter(|&path| path != "-");
        guard(&products.paths().chain(file).collect::<Vec<_>>(), inputs)?;
        let is_shelved = match delivery {
            Delivery::Answers => false,
            Delivery::OnRequest => file.is_some() || !form.json && form.output.is_some(),
            Delivery::Documents => file.is_some() || !form.json,
        };
        let shelf = is_shelved.then(|| Shelf::new(file, inputs));
        let file = file.filter(|_| !is_shelved);
        let is_terminal = file.is_none() && io::stdout().is_terminal();
        let is_coloured = file.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let sink: Box<dyn Write + Send> = match file.map(Overwriting::open).transpose()? {
            Some(file) => Box::new(file),
            None if is_coloured && !form.json => Box::new(anstream::stdout()),
            None => Box::new(io::stdout()),
        };
        Ok(Self {
            sink: BufWriter::new(sink),
            is_terminal,
            is_coloured,
            form,
            products,
            shelf,
            splits_runs: true,
            tally: BTreeMap::new(),
            standing: Standing::Answered,
        })
    }

    /// The same, with exactly one line for each answer.
    pub fn line_for_line(self) -> Self {
        Self { splits_runs: false, ..self }
    }

    /// What a task must be told so that its answer can be printed.
    pub fn setting(&self) -> Setting {
        let wants = Wants::new(!self.form.json && !self.form.quiet, &self.products.kinds());
        Setting {
            wants,
            output_name: self.form.output.as_ref().map(|path| path.display().to_string()),
            ..Setting::default()
        }
    }

    /// Writes all that belongs to one answer: its pictures, its document and the answer itself.
    pub fn deliver(
        &mut self,
        answer: &mut Answer,
        excerpt: Option<&str>,
        is_one_of_many: bool,
    ) -> Result<(), Fault> {
        *self.tally.entry(answer.status()).or_default() += 1;
        let faults = self.products.add(answer, self.tally.values().sum(), is_one_of_many);
        self.standing = faults.into_iter().map(Fault::report).fold(self.standing, Standing::max);
        let is_drawn = self.products.kinds().contains(&Product::Svg)
            && answer.document().is_some_and(|it| it.is_drawing());
        if is_drawn && self.form.output.is_none() {
            answer.take_document();
        } else if let Some(shelf) = &mut self.shelf {
            let document = answer.take_document();
            match &document {
                Some(document) => shelf.add(document, answer, is_one_of_many)?,
                None => shelf.pass(),
            }
            // Among documents, words would be damage.
            if shelf.is_standard_output() && answer.standing() < Standing::Invalid {
                let is_plain = answer.standing() == Standing::Answered;
                let sentence = answer.text().sentence.as_str();
                let words = if is_plain {
                    document.as_ref().and_then(|it| it.warning())
                } else {
                    Some(sentence)
                };
                let place = format!("{} #{}", answer.source(), answer.index());
                words.inspect(|words| {
                    tell("warning", AnsiColor::Yellow, format!("{place}: {words}"))
                });
                return Ok(());
            }
        }
        self.print(answer, excerpt, is_one_of_many)
    }

    /// Writes one answer. Among several, each is told apart by a heading.
    pub fn print(
        &mut self,
        answer: &Answer,
        excerpt: Option<&str>,
        is_one_of_many: bool,
    ) -> Result<(), Fault> {
        if self.form.json && self.splits_runs {
            answer.lines().iter().try_for_each(|line| self.json_line(line))?;
        } else if self.form.json {
            self.json_line(answer)?;
        } else if answer.standing() >= Standing::Invalid {
            tell("error", AnsiColor::Red, &answer.text().sentence);
            if let Some(excerpt) = excerpt.filter(|_| !self.form.quiet) {
                let _ = writeln!(io::stderr(), "{excerpt}");
            }
        } else {
            self.text(answer, is_one_of_many)?;
        }
        Ok(self.sink.flush()?)
    }

    fn json_line(&mut self, object: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.sink, object)?;
        writeln!(self.sink)
    }

    fn text(&mut self, answer: &Answer, is_one_of_many: bool) -> io::Result<()> {
        let text = answer.text();
        if let Some(output) = &text.verbatim {
            // Another program gets every byte. A terminal would obey some of them.
            let shown = self
                .is_terminal
                .then(|| output.lines().map(printable).collect::<Vec<_>>().join("\n"));
            return writeln!(self.sink, "{}", shown.as_ref().unwrap_or(output));
        }
        let colour = match answer.standing() {
            Standing::Answered => AnsiColor::Green,
            Standing::ProvedNo => AnsiColor::Red,
            _ => AnsiColor::Yellow,
        };
        let (bold, style) = if self.is_coloured {
            (Style::new().bold(), colour.on_default())
        } else {
            Default::default()
        };
        let place = is_one_of_many.then(|| format!("{} #{}", answer.source(), answer.index()));
        let heading = match (place, answer.title()) {
            (Some(place), Some(title)) => Some(format!("{place} ({title})")),
            (place, title) => place.or(title.filter(|_| !self.form.quiet).map(str::to_owned)),
        };
        if let Some(heading) = heading {
            let ending = if self.form.quiet { ": " } else { "\n" };
            write!(self.sink, "{bold}{}{bold:#}{ending}", printable(&heading))?;
        }
        if let Some(drawing) = &text.drawing {
            writeln!(self.sink, "{drawing}")?;
        }
        writeln!(self.sink, "{style}{}{style:#}", printable(&text.sentence))?;
        if let Some(details) = &text.details {
            writeln!(self.sink, "{details}")?;
        }
        if is_one_of_many && !self.form.quiet { writeln!(self.sink) } else { Ok(()) }
    }

    /// Sums up a run of several puzzles, and says whether all the files were written.
    pub fn finish(&mut self) -> Standing {
        let total: usize = self.tally.values().sum();
        let mut faults = self.products.finish();
        faults.extend(self.shelf.take().and_then(|shelf| shelf.finish().err()));
        if total > 1 && !self.form.json && !self.form.quiet {
            if let Some(summary) = self.products.summary() {
                let written =
                    writeln!(self.sink, "{}", summary.text()).and_then(|()| self.sink.flush());
                faults.extend(written.err().map(Fault::from));
            }
            let parts: Vec<String> = self
                .tally
                .iter()
                .map(|(status, count)| format!("{} {}", grouped(count), status.name()))
                .collect();
            tell(&counted(total, "puzzle"), AnsiColor::Cyan, parts.join(", "));
        }
        faults.into_iter().map(Fault::report).fold(self.standing, Standing::max)
    }
}
