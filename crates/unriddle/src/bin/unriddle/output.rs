//! Answers as text, as JSON and as SVG files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::Args;
use unriddle_api::{Answer, Standing, Status, Wants};
use unriddle_store::write_atomically;
use unriddle_text::{counted, grouped, printable};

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
    /// Draw the answer in this file; with several puzzles, in this folder
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
    json: bool,
    quiet: bool,
    svg: Option<PathBuf>,
    /// The name of the file behind the sink, if there is one.
    pub output_name: Option<String>,
    tally: BTreeMap<Status, usize>,
    /// Raised when a picture cannot be written, which does not stop the answers.
    standing: Standing,
}

impl Printer {
    /// A printer for the answers to `inputs`, none of which it will write over.
    pub fn open(output: &Output, inputs: &[Input]) -> Result<Self, Fault> {
        for target in
            [&output.output, &output.svg].into_iter().flatten().filter(|target| target.is_file())
        {
            let real = |path: &Path| path.canonicalize().ok();
            if inputs.iter().filter_map(Input::path).any(|input| real(input) == real(target)) {
                return Err(Fault::usage(format!(
                    "{} is also an input, and would be lost; name another file",
                    target.display()
                )));
            }
        }
        let sink: Box<dyn Write + Send> = match output.output.as_deref().filter(|&path| path != "-")
        {
            Some(path) => {
                let file = File::create(path).map_err(|error| Fault::unwritable(path, &error))?;
                if output.json { Box::new(file) } else { Box::new(AutoStream::never(file)) }
            }
            None if output.json => Box::new(io::stdout()),
            None => Box::new(anstream::stdout()),
        };
        let Output { json, quiet, ref svg, .. } = *output;
        Ok(Self {
            sink: BufWriter::new(sink),
            json,
            quiet,
            svg: svg.clone(),
            output_name: output.output.as_ref().map(|path| path.display().to_string()),
            tally: BTreeMap::new(),
            standing: Standing::Answered,
        })
    }

    pub fn wants(&self) -> Wants {
        Wants { text: !self.json && !self.quiet, svg: self.svg.is_some() }
    }

    /// Writes one answer. Among several, each is told apart by a heading.
    pub fn print(
        &mut self,
        answer: &Answer,
        excerpt: Option<&str>,
        is_one_of_many: bool,
    ) -> Result<(), Fault> {
        *self.tally.entry(answer.status()).or_default() += 1;
        if self.json {
            serde_json::to_writer(&mut self.sink, answer).map_err(io::Error::from)?;
            writeln!(self.sink)?;
        } else if answer.standing() >= Standing::Invalid {
            tell("error", AnsiColor::Red, &answer.text().sentence);
            if let Some(excerpt) = excerpt.filter(|_| !self.quiet) {
                let _ = writeln!(io::stderr(), "{excerpt}");
            }
        } else {
            self.text(answer, is_one_of_many)?;
        }
        self.sink.flush()?;
        if let Err(fault) = self.picture(answer, is_one_of_many) {
            self.standing = fault.report();
        }
        Ok(())
    }

    fn text(&mut self, answer: &Answer, is_one_of_many: bool) -> io::Result<()> {
        let text = answer.text();
        if let Some(output) = &text.verbatim {
            return writeln!(self.sink, "{output}");
        }
        let colour = match answer.standing() {
            Standing::Answered => AnsiColor::Green,
            Standing::ProvedNo => AnsiColor::Red,
            _ => AnsiColor::Yellow,
        };
        let (bold, style) = (Style::new().bold(), colour.on_default());
        let place = is_one_of_many.then(|| format!("{} #{}", answer.source(), answer.index()));
        let heading = match (place, answer.title()) {
            (Some(place), Some(title)) => Some(format!("{place} ({title})")),
            (place, title) => place.or(title.filter(|_| !self.quiet).map(str::to_owned)),
        };
        if let Some(heading) = heading {
            let ending = if self.quiet { ": " } else { "\n" };
            write!(self.sink, "{bold}{}{bold:#}{ending}", printable(&heading))?;
        }
        if let Some(drawing) = &text.drawing {
            writeln!(self.sink, "{drawing}")?;
        }
        writeln!(self.sink, "{style}{}{style:#}", printable(&text.sentence))?;
        if let Some(details) = &text.details {
            writeln!(self.sink, "{details}")?;
        }
        if is_one_of_many && !self.quiet { writeln!(self.sink) } else { Ok(()) }
    }

    fn picture(&self, answer: &Answer, is_one_of_many: bool) -> Result<(), Fault> {
        let (Some(target), Some(svg)) = (&self.svg, answer.svg()) else { return Ok(()) };
        let mut path = target.clone();
        if is_one_of_many || target.is_dir() {
            fs::create_dir_all(target).map_err(|error| Fault::unwritable(target, &error))?;
            // The number keeps names apart and in order; the rest is only a reminder.
            let stem = Path::new(answer.source()).file_stem().unwrap_or_default().to_string_lossy();
            let stem: String = stem
                .chars()
                .filter(|&it| it.is_alphanumeric() || it == '-' || it == '_')
                .take(40)
                .collect();
            path.push(format!("{:04}-{stem}.svg", self.tally.values().sum::<usize>()));
        }
        write_atomically(&path, svg.as_bytes()).map_err(|error| Fault::unwritable(&path, &error))
    }

    /// Sums up a run of several puzzles, and says whether all the files were written.
    pub fn finish(self) -> Standing {
        let total: usize = self.tally.values().sum();
        if total > 1 && !self.json && !self.quiet {
            let parts: Vec<String> = self
                .tally
                .iter()
                .map(|(status, count)| format!("{} {}", grouped(count), status.name()))
                .collect();
            tell(&counted(total, "puzzle"), AnsiColor::Cyan, parts.join(", "));
        }
        self.standing
    }
}
