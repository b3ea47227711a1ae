//! Answers as text or as JSON.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::Args;
use unriddle_api::{Answer, Setting, Standing, Status, Wants};
use unriddle_text::{counted, grouped, printable};

use crate::destinations::{Overwriting, Products, guard};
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
    /// Write the answers here, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn json(output: Option<PathBuf>) -> Self {
        Self { json: true, output, ..Self::default() }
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
    /// Whether an answer that has several runs gets a line of JSON for each.
    splits_runs: bool,
    tally: BTreeMap<Status, usize>,
    /// Raised when a picture cannot be written, which does not stop the answers.
    standing: Standing,
}

impl Printer {
    /// A printer that will write over none of `inputs`.
    pub fn open(form: Output, products: Products, inputs: &[Input]) -> Result<Self, Fault> {
        let file = form.output.as_deref().filter(|&path| path != "-");
        guard(&products.paths().chain(file).collect::<Vec<_>>(), inputs)?;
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

    /// Writes one answer. Among several, each is told apart by a heading.
    pub fn print(
        &mut self,
        answer: &Answer,
        excerpt: Option<&str>,
        is_one_of_many: bool,
    ) -> Result<(), Fault> {
        *self.tally.entry(answer.status()).or_default() += 1;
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
        self.sink.flush()?;
        let faults = self.products.add(answer, self.tally.values().sum(), is_one_of_many);
        self.standing = faults.into_iter().map(Fault::report).fold(self.standing, Standing::max);
        Ok(())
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
    pub fn finish(&self) -> Standing {
        let total: usize = self.tally.values().sum();
        if total > 1 && !self.form.json && !self.form.quiet {
            let parts: Vec<String> = self
                .tally
                .iter()
                .map(|(status, count)| format!("{} {}", grouped(count), status.name()))
                .collect();
            tell(&counted(total, "puzzle"), AnsiColor::Cyan, parts.join(", "));
        }
        self.products.finish().into_iter().map(Fault::report).fold(self.standing, Standing::max)
    }
}
