//! `nonogram convert`, and the writing of puzzles for the other verbs that make them.

use std::num::NonZeroUsize;
use std::path::Path;

use unriddle_nonogram::{Format, Puzzle, Solver, Verdict, draw, present};

use super::fields::Size;
use super::reading::Reading;
use crate::families::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Writing {
    /// Write the puzzle in this format [default: told from the suffix of --output, or else non]
    output_format: Option<Spelled<Format>>,
}

/// A puzzle as text.
#[derive(Serialize, JsonSchema)]
pub(super) struct Conversion {
    /// If one was picked, how many puzzles its input has.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzles: Option<usize>,
    #[serde(flatten)]
    size: Size,
    /// The format of the text.
    format: &'static str,
    /// What that format has no place for.
    dropped: Vec<&'static str>,
    /// The rows of the answer that the input carried, unless line logic gives it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    goal: Option<Vec<String>>,
    /// The text, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    pub output: Option<String>,
}

impl Writing {
    pub fn format(&self, job: &Job) -> Result<Format, Failure> {
        let name = job.output_name().unwrap_or_default();
        let suffix = Path::new(name).extension().filter(|_| !name.ends_with(['/', '\\']));
        match (self.output_format.map(|it| it.0).or(Format::of_file_name(name)), suffix) {
            (Some(format), _) => Ok(format),
            (None, Some(suffix)) if !suffix.eq_ignore_ascii_case("txt") => {
                let (found, all) = (
                    quoted(&suffix.to_string_lossy()),
                    listed(Format::WRITTEN.iter().map(|it| it.suffix()), "or"),
                );
                Err(Failure::unsuitable(format!(
                    "found the suffix {found} in --output; expected {all}, or an --output-format"
                )))
            }
            (None, _) => Ok(Format::Non),
        }
    }

    /// For a verb that has more to say than the puzzle.
    pub fn output(&self) -> Output {
        let is_allowed = |it: &&Format| {
            self.output_format.is_none_or(|asked| asked.0 == **it) || it.suffix() == "txt"
        };
        let formats: Vec<_> =
            Format::WRITTEN.iter().filter(is_allowed).map(|format| format.suffix()).collect();
        Output::new(
            self.output_format.map_or(Delivery::OnRequest, |_| Delivery::Documents),
            formats,
        )
    }
}

/// The line `$n` that a tournament's puzzle came under, or nothing.
pub(super) fn own_number(puzzle: &Puzzle) -> String {
    let is_number =
        |title: &&str| title.strip_prefix('$').is_some_and(|it| it.parse::<u64>().is_ok());
    puzzle.credits().title().filter(is_number).unwrap_or_default().to_owned()
}

/// The text of `document`, unless that goes to a file of its own.
pub(super) fn text_of(document: &Document, job: &Job) -> Option<String> {
    (!job.setting.sets_documents_apart)
        .then(|| String::from_utf8_lossy(&document.bytes()).into_owned())
}

/// Adds `puzzle` to `reply` as a document.
pub(super) fn written(
    mut reply: Reply,
    puzzle: &Puzzle,
    format: Format,
    job: &Job,
) -> Answered<Conversion> {
    /// What is written is read back too, and XML is the largest.
    const BYTES_PER_RUN: usize = 256;
    const BYTES_PER_CLAUSE: usize = 80;
    job.reserve(puzzle.rows().chain(puzzle.columns()).flatten().count(), BYTES_PER_RUN)?;
    if format == Format::Cnf {
        job.reserve(puzzle.formula_size()?.1, BYTES_PER_CLAUSE)?;
    }
    let written = unriddle_nonogram::write(puzzle, format)?;
    let dropped = written.dropped;
    reply.head.warning = (!dropped.is_empty())
        .then(|| format!("{format} has no place for the {}", listed(&dropped, "or")));
    let passage = Passage {
        opening: written.opening.into(),
        number: (format == Format::Tournament).then(|| own_number(puzzle)),
        body: written.body,
        divider: written.divider.map(Into::into),
        closing: written.closing.into(),
    };
    let document = Document::text(format.suffix(), passage);
    let output = text_of(&document, job);
    Ok((
        reply.document(document),
        Conversion {
            puzzles: None,
            size: Size::of(puzzle),
            format: format.name(),
            dropped,
            goal: puzzle.goal().map(|it| it.rows()),
            output,
        },
    ))
}

/// Write a puzzle in another format, with its title, author and licence where there is a place
#[derive(Deserialize, JsonSchema)]
pub(super) struct ConvertOptions {
    #[schemars(flatten)]
    reading: Reading,
    /// Take only puzzle number N of each input
    pick: Option<NonZeroUsize>,
    #[schemars(flatten)]
    writing: Writing,
}

impl Reader for ConvertOptions {
    /// With the number of puzzles in its input, if it was picked from them.
    type Puzzle = (Puzzle, Option<usize>);
    const INPUT: Option<&str> = Reading::INPUT;

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Self::Puzzle>> + 'a {
        let mut entries = self.reading.read(input);
        // Picking uses up all the entries, to count them.
        let picked = self.pick.map(|number| {
            let before = entries.by_ref().take(number.get() - 1).count();
            let Some(picked) = entries.next() else {
                let message = format!(
                    "found {}; expected at least {number} for --pick",
                    counted(before, "puzzle")
                );
                return Entry::new(None, Err(InputError::new(message)));
            };
            let count = number.get() + entries.by_ref().count();
            picked.and_then(|puzzle| Ok((puzzle, Some(count))))
        });
        picked.into_iter().chain(entries.map(|it| it.and_then(|puzzle| Ok((puzzle, None)))))
    }

    fn claims(name: &str) -> bool {
        Reading::claims(name)
    }

    fn recognises(text: &str) -> bool {
        Reading::recognises(text)
    }

    fn weigh((puzzle, _): &Self::Puzzle) -> Weight {
        Reading::weigh(puzzle)
    }
}

pub(super) fn output(options: &ConvertOptions, _: Option<&str>) -> Output {
    Output { delivery: Delivery::Documents, ..options.writing.output() }
}

pub(super) fn answer(
    options: &ConvertOptions,
    (puzzle, puzzles): (Puzzle, Option<usize>),
    job: &Job,
) -> Answered<Conversion> {
    let format = options.writing.format(job)?;
    // One node is all that line logic takes. An answer that it gives back need not be given away.
    let solve = |_| Solver::new().check(&puzzle, &job.limits.clone().with_nodes(1));
    let is_implied =
        puzzle.goal().map(solve).transpose()?.is_some_and(|it| it.verdict() == Verdict::Unique);
    let puzzle = if is_implied { puzzle.without_goal() } else { puzzle };
    let (reply, answer) = written(Reply::done(None), &puzzle, format, job)?;
    let reply = reply.presented(move |out| {
        out.say(format!("converted this puzzle of {} to {format}", present::size(&puzzle)));
        out.draw(String::new, || draw::svg(&puzzle, None));
    });
    Ok((reply, Conversion { puzzles, ..answer }))
}
