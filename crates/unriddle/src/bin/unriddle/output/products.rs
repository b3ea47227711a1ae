//! The files of `--svg`, `--trace`, `--plot`, `--csv` and `--certificate`.

use std::path::PathBuf;

use unriddle_api::engine::{Answer, Declaration};
use unriddle_api::present::{Columns, Summary, comparison};
use unriddle_api::protocol::{Product, Run, Standing};

use super::targets::{make_folder, names_folder, stem};
use super::writer::{Ending, Writer};
use crate::exit::Fault;

#[derive(Default)]
pub struct Products {
    /// Those that each puzzle has to itself.
    own: Vec<(Product, PathBuf)>,
    /// The table that gets a row as each answer comes, and the heading that it still lacks.
    table: Option<(Writer, Columns, String)>,
    /// Those that are written at the end, from the `runs` on each puzzle.
    compared: Vec<(Product, Writer)>,
    is_comparison: bool,
    runs: Vec<Vec<Run>>,
    /// The puzzles that an error or a limit has kept out of `runs`.
    lacking: usize,
    /// The table for the terminal, if the verb has one.
    summary: Option<Summary>,
}

impl Products {
    pub fn open(verb: Option<&Declaration>, targets: &[(Product, PathBuf)]) -> Result<Self, Fault> {
        let Some(verb) = verb else { return Ok(Self::default()) };
        let mut this = Self {
            summary: verb.summary.map(|_| Summary::new(verb.columns())),
            is_comparison: verb.products.contains(&Product::Runs),
            ..Self::default()
        };
        for (product, path) in targets.iter().cloned() {
            match product {
                Product::Table => {
                    this.table =
                        Some((Writer::create(&path)?, verb.columns(), verb.columns().heading()))
                }
                _ if product.is_shared() => this.compared.push((product, Writer::create(&path)?)),
                _ => this.own.push((product, path)),
            }
        }
        Ok(this)
    }

    /// The table under several answers: a row for each, or the means of comparisons.
    pub fn summary(&self) -> Option<String> {
        self.summary.as_ref().map(Summary::text).or_else(|| comparison::summary(&self.runs))
    }

    pub fn has_targets(&self) -> bool {
        !self.own.is_empty() || self.table.is_some() || !self.compared.is_empty()
    }

    /// Adds an answer to what the puzzles share.
    pub fn gather(&mut self, answer: &Answer) -> Result<(), Fault> {
        self.summary.iter_mut().for_each(|summary| summary.add(&answer.json()));
        if self.is_comparison {
            match answer.runs() {
                Some(runs) => self.runs.push(runs),
                None => self.lacking += usize::from(answer.standing() >= Standing::Stopped),
            }
        }
        let Some((writer, columns, heading)) = &mut self.table else { return Ok(()) };
        writer.add(|sink| write!(sink, "{}{}", std::mem::take(heading), answer.rows(columns)))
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
        let is_kept = self.table.map_or(Ok(true), |(writer, ..)| writer.finish(ending, 0))?;
        self.compared.into_iter().try_fold(is_kept, |is_kept, (product, mut writer)| {
            if !(self.runs.is_empty() || ending == Ending::Early && writer.is_file()) {
                let make =
                    if product == Product::Plot { comparison::plot } else { comparison::csv };
                writer.add(|sink| sink.write_all(make(&self.runs).as_bytes()))?;
            }
            Ok(writer.finish(ending, self.lacking)? && is_kept)
        })
    }
}
