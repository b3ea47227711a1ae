//! The pictures and tables of `--svg`, `--trace`, `--plot` and `--csv`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgMatches};
use unriddle_api::{Answer, Comparison, Product, Standing, Summary};

use super::targets::{make_folder, names_folder, stem};
use super::writer::{Ending, Writer};
use crate::exit::Fault;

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

/// Those of `products` that are asked for, each with its file.
pub fn targets(products: &[Product], matches: &ArgMatches) -> Vec<(Product, PathBuf)> {
    let target = |&it: &Product| Some((it, matches.get_one::<PathBuf>(it.option())?.clone()));
    products.iter().filter_map(target).collect()
}

pub struct Products {
    /// Those that each puzzle has to itself.
    own: Vec<(Product, PathBuf)>,
    /// Those that are written at the end, from `comparison` or `summary`.
    shared: Vec<(Product, Writer)>,
    comparison: Comparison,
    /// The puzzles that an error or a limit has kept out of `comparison`.
    lacking: usize,
    /// A row for each puzzle, if the verb has such a table.
    summary: Option<Summary>,
}

impl Products {
    /// The `targets` of a verb that has `products`.
    pub fn open(products: &[Product], targets: &[(Product, PathBuf)]) -> Result<Self, Fault> {
        let (shared, own): (Vec<_>, _) = targets.iter().cloned().partition(|it| it.0.is_shared());
        let shared = shared.iter().map(|(product, path)| Ok((*product, Writer::create(path)?)));
        let summary = products.iter().find_map(|product| match product {
            Product::Table(fields) => Some(Summary::new(fields)),
            _ => None,
        });
        let shared = shared.collect::<Result<_, Fault>>()?;
        Ok(Self { own, shared, comparison: Comparison::default(), lacking: 0, summary })
    }

    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    pub fn has_targets(&self) -> bool {
        !self.own.is_empty() || !self.shared.is_empty()
    }

    /// Adds an answer to what the puzzles share.
    pub fn gather(&mut self, answer: &Answer) {
        match (&mut self.summary, answer.comparison()) {
            (Some(summary), _) => summary.add(answer),
            (None, Some(runs)) if !self.shared.is_empty() => self.comparison.extend(runs),
            (None, None) if answer.standing() >= Standing::Stopped => self.lacking += 1,
            _ => {}
        }
    }

    /// Writes the files that answer `number` has to itself.
    pub fn save(&self, answer: &Answer, number: usize, is_one_of_many: bool) -> Result<(), Fault> {
        self.own.iter().try_for_each(|(product, target)| {
            let Some(content) = answer.picture(*product) else { return Ok(()) };
            if !is_one_of_many && !names_folder(target) {
                return Writer::save(target, content.as_bytes());
            }
            make_folder(target)?;
            // The number keeps names apart and in order; the rest is only a reminder.
            let name = format!("{number:04}-{}.{}", stem(answer), product.formats()[0]);
            Writer::save(&target.join(name), content.as_bytes())
        })
    }

    /// Writes what the puzzles share. See [`Writer::finish`] for the result.
    pub fn finish(self, ending: Ending) -> Result<bool, Fault> {
        self.shared.into_iter().try_fold(true, |is_kept, (product, mut writer)| {
            let content = match product {
                _ if ending == Ending::Early && writer.is_file() => None,
                Product::Table(_) => self.summary.as_ref().map(Summary::csv),
                _ if self.comparison.is_empty() => None,
                Product::Plot => Some(self.comparison.plot()),
                _ => Some(self.comparison.csv()),
            };
            if let Some(content) = content {
                writer.add(|sink| sink.write_all(content.as_bytes()))?;
            }
            Ok(writer.finish(ending, self.lacking)? && is_kept)
        })
    }
}
