//! `nonogram convert`, and the writing of puzzles for the other verbs that make them.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use unriddle_nonogram::{Format, Puzzle, draw};
use unriddle_text::{Entry, InputError, counted, listed, quoted};

use super::{Reading, is_puzzle_file, is_puzzle_text, size};
use crate::document::Passage;
use crate::verb::{Failure, Job, Verb};
use crate::{Delivery, Document, Reply};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct Writing {
    /// Write non, xml, g, nin, mk, cwd, csv, tournament, json or prolog [default: told from the suffix
    /// of --output, or else non]
    #[arg(long, value_name = "FORMAT")]
    output_format: Option<Format>,
}

/// Write a puzzle in another format, with its title, author and licence where there is a place
#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    reading: Reading,
    /// Take only puzzle number N of each input
    #[arg(long, value_name = "N")]
    pick: Option<NonZeroUsize>,
    #[command(flatten)]
    writing: Writing,
}

impl Writing {
    pub fn format(&self, job: &Job<'_>) -> Result<Format, InputError> {
        let name = job.output_name.unwrap_or_default();
        let suffix = Path::new(name).extension().filter(|_| !name.ends_with(['/', '\\']));
        match (self.output_format.or(Format::of_file_name(name)), suffix) {
            (Some(format), _) => Ok(format),
            (None, Some(suffix)) if !suffix.eq_ignore_ascii_case("txt") => {
                Err(InputError::new(format!(
                    "found the suffix {} in --output; expected {}, or an --output-format",
                    quoted(&suffix.to_string_lossy()),
                    listed(Format::ALL.iter().map(|format| format.suffix()), "or")
                )))
            }
            (None, _) => Ok(Format::Non),
        }
    }

    pub fn formats(&self) -> Vec<&'static str> {
        let is_allowed = |it: &&Format| {
            self.output_format.is_none_or(|asked| asked == **it) || it.suffix() == "txt"
        };
        Format::ALL.iter().filter(is_allowed).map(|format| format.suffix()).collect()
    }

    /// For a verb that has more to say than the puzzle.
    pub fn delivery(&self) -> Delivery {
        self.output_format.map_or(Delivery::OnRequest, |_| Delivery::Documents)
    }
}

/// The line `$n` that a tournament's puzzle came under, or nothing.
pub(super) fn own_number(puzzle: &Puzzle) -> String {
    let is_number =
        |title: &&str| title.strip_prefix('$').is_some_and(|it| it.parse::<u64>().is_ok());
    puzzle.credits().title().filter(is_number).unwrap_or_default().to_owned()
}

/// Adds a document, and its text as the field `output`.
pub(super) fn with_text(reply: Reply, document: Document) -> Reply {
    reply.field("output", String::from_utf8_lossy(&document.bytes())).document(document)
}

/// Adds `puzzle` as a document.
pub(super) fn with_puzzle(
    reply: Reply,
    puzzle: &Puzzle,
    format: Format,
    job: &Job<'_>,
) -> Result<Reply, Failure> {
    /// What is written is read back too, and XML is the largest.
    const BYTES_PER_RUN: usize = 256;
    job.room.take(puzzle.rows().chain(puzzle.columns()).flatten().count(), BYTES_PER_RUN)?;
    let written = unriddle_nonogram::write(puzzle, format)?;
    let warning = (!written.dropped.is_empty())
        .then(|| format!("{format} has no place for the {}", listed(&written.dropped, "or")));
    let passage = Passage {
        opening: written.opening.into(),
        number: (format == Format::Tournament).then(|| own_number(puzzle)),
        body: written.body,
        divider: written.divider.map(Into::into),
        closing: written.closing.into(),
    };
    let reply =
        reply.sized(puzzle).field("format", format.name()).field("dropped", written.dropped);
    Ok(with_text(reply, Document::text(format.suffix(), passage).with_warning(warning)))
}

/// Entry number `number`, from 1. It uses up all the `entries`, to count them.
fn pick(
    entries: impl Iterator<Item = Entry<Puzzle>>,
    number: usize,
) -> Entry<(Puzzle, Option<usize>)> {
    let (mut count, mut picked) = (0, None);
    for entry in entries {
        count += 1;
        if count == number {
            picked = Some(entry);
        }
    }
    match picked {
        Some(it) => Entry::new(it.title, it.puzzle.map(|puzzle| (puzzle, Some(count)))),
        None => {
            let held = counted(count, "puzzle");
            let message = format!("found {held}; expected at least {number} for --pick");
            Entry::new(None, Err(InputError::new(message)))
        }
    }
}

impl Verb for Convert {
    /// With the number of puzzles in its input, if it was picked from them.
    type Puzzle = (Puzzle, Option<usize>);

    fn read<'a>(
        &'a self,
        text: &'a str,
        name: Option<&str>,
    ) -> impl Iterator<Item = Entry<Self::Puzzle>> + 'a {
        let mut entries = self.reading.read(text, name);
        let picked = self.pick.map(|number| pick(&mut entries, number.get()));
        let all = entries.map(|it| Entry::new(it.title, it.puzzle.map(|puzzle| (puzzle, None))));
        picked.into_iter().chain(all)
    }

    fn claims(&self, name: &str) -> bool {
        is_puzzle_file(name)
    }

    fn recognises(&self, text: &str) -> bool {
        is_puzzle_text(text)
    }

    fn answer(&self, (puzzle, among): Self::Puzzle, job: &Job<'_>) -> Result<Reply, Failure> {
        let format = self.writing.format(job)?;
        let reply = Reply::done(format!("converted this puzzle of {} to {format}", size(&puzzle)));
        Ok(with_puzzle(reply.optional("puzzles", among), &puzzle, format, job)?.drawn(
            job.wants,
            String::new,
            || draw::svg(&puzzle, None),
        ))
    }

    fn delivery(&self, _: Option<&str>) -> Delivery {
        Delivery::Documents
    }

    fn formats(&self) -> Vec<&'static str> {
        self.writing.formats()
    }
}
