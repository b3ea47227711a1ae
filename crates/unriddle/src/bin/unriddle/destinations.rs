//! The files that a command writes, and the guard that keeps them off the files that it reads.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgMatches};
use same_file::Handle;
use unriddle_api::{Answer, Comparison, Product, Summary};
use unriddle_store::write_atomically;

use crate::exit::Fault;
use crate::inputs::Input;

/// Refuses targets that are each other or one of `inputs`, under whatever name.
pub fn guard(targets: &[&Path], inputs: &[Input]) -> Result<(), Fault> {
    // Only a plain file can be lost, and opening anything else may wait for ever.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    for (place, &target) in targets.iter().enumerate() {
        let (name, existing) = (target.display(), handle(target));
        let is_same = |other: Option<Handle>| existing.is_some() && other == existing;
        let full = |path: &Path| std::path::absolute(path).ok();
        if targets[..place]
            .iter()
            .any(|&other| full(other) == full(target) || is_same(handle(other)))
        {
            return Err(Fault::usage(format!(
                "{name} is named for two outputs; give each its own file"
            )));
        }
        let is_read = |input: &Input| match input {
            Input::Standard => is_same(Handle::stdin().ok()),
            _ => existing.is_some() && is_same(input.path().and_then(handle)),
        };
        if inputs.iter().any(is_read) {
            return Err(Fault::usage(format!(
                "{name} is also an input, and would be lost; name another file"
            )));
        }
    }
    Ok(())
}

/// A file that keeps its old content until there is something to put in its place.
pub struct Overwriting {
    file: File,
    has_begun: bool,
}

impl Overwriting {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self { file: file.map_err(|error| Fault::unwritable(path, &error))?, has_begun: false })
    }
}

impl Write for Overwriting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_begun, true) && self.file.metadata()?.is_file() {
            self.file.set_len(0)?;
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The pictures and tables that were asked for, each with its file.
#[derive(Default)]
pub struct Products {
    targets: Vec<(Product, PathBuf)>,
    /// The runs of all the puzzles, which share one table and one plot.
    comparison: Comparison,
    /// A row for each puzzle, if the verb has such a table.
    summary: Option<Summary>,
}

impl Products {
    /// The option that asks for `product`.
    pub fn argument(product: Product) -> Arg {
        let option = product.option();
        let file = |path: PathBuf| match path == Path::new("-") {
            true => Err("expected a file, since standard output has the answer"),
            false => Ok(path),
        };
        Arg::new(option)
            .long(option)
            .value_name("FILE")
            .value_parser(PathBufValueParser::new().try_map(file))
            .help(product.help())
    }

    pub fn new(products: &[Product], matches: &ArgMatches) -> Self {
        let target = |&product: &Product| {
            Some((product, matches.get_one::<PathBuf>(product.option())?.clone()))
        };
        let summary = products.iter().find_map(|product| match product {
            Product::Table(fields) => Some(Summary::new(fields)),
            _ => None,
        });
        Self { targets: products.iter().filter_map(target).collect(), summary, ..Self::default() }
    }

    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    pub fn kinds(&self) -> Vec<Product> {
        self.targets.iter().map(|target| target.0).collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().map(|target| target.1.as_path())
    }

    /// Writes the pictures of answer `number`. A picture that fails is not tried again for the next.
    pub fn add(&mut self, answer: &Answer, number: usize, is_one_of_many: bool) -> Vec<Fault> {
        if let Some(comparison) = answer.comparison().filter(|_| !self.targets.is_empty()) {
            self.comparison.extend(comparison);
        }
        self.summary.iter_mut().for_each(|summary| summary.add(answer));
        let mut faults = Vec::new();
        self.targets.retain(|(product, target)| {
            let picture =
                matches!(product, Product::Svg | Product::Trace | Product::Chart | Product::Log)
                    .then(|| answer.product(*product))
                    .flatten();
            let write = |picture: String| {
                let suffix = if *product == Product::Log { "csv" } else { "svg" };
                save(&place(target, suffix, answer, number, is_one_of_many)?, picture.as_bytes())
            };
            picture.map_or(Ok(()), write).map_err(|fault| faults.push(fault)).is_ok()
        });
        faults
    }

    /// Writes what the puzzles share.
    pub fn finish(&self) -> Vec<Fault> {
        let content = |product| match product {
            Product::Table(_) => self.summary().map(Summary::csv),
            _ if self.comparison.is_empty() => None,
            Product::Csv => Some(self.comparison.csv()),
            Product::Plot => Some(self.comparison.plot()),
            Product::Svg | Product::Trace | Product::Chart | Product::Log => None,
        };
        self.targets
            .iter()
            .filter_map(|(product, path)| save(path, content(*product)?.as_bytes()).err())
            .collect()
    }
}

/// The file for one answer's picture: `target`, or a file inside it.
fn place(
    target: &Path,
    suffix: &str,
    answer: &Answer,
    number: usize,
    is_one_of_many: bool,
) -> Result<PathBuf, Fault> {
    if !is_one_of_many && !target.is_dir() {
        return Ok(target.to_owned());
    }
    if target.is_file() {
        return Err(Fault::unwritable(
            target,
            &io::Error::other("several puzzles need a folder, and this is a file"),
        ));
    }
    fs::create_dir_all(target).map_err(|error| Fault::unwritable(target, &error))?;
    // The number keeps names apart and in order; the rest is only a reminder.
    Ok(target.join(format!("{number:04}-{}.{suffix}", stem(answer))))
}

/// The harmless part of the name of an answer's input.
pub fn stem(answer: &Answer) -> String {
    let stem = Path::new(answer.source()).file_stem().unwrap_or_default().to_string_lossy();
    let kept = stem.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_');
    kept.take(40).collect::<String>().trim_start_matches('-').to_owned()
}

pub fn save(path: &Path, content: &[u8]) -> Result<(), Fault> {
    write_atomically(path, content).map_err(|error| Fault::unwritable(path, &error))
}
