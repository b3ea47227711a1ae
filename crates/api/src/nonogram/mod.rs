//! The verbs of nonograms, and what they share.

mod blame;
mod check;
mod convert;
mod generate;
mod make;
mod render;
mod solve;
mod teach;

use clap::Args;
use serde::Serialize;
use unriddle_nonogram::{Difficulty, Format, Grid, Partial, Puzzle, Technique, draw};
use unriddle_search::Stop;
use unriddle_text::{Entries, counted, grouped};

use self::blame::unsolvable;
use crate::catalogue::{Family, declare};
use crate::{Reply, Wants};

const BYTES_PER_DRAWN_CELL: usize = 80;
const INPUT: Option<&str> = Some("the clues as two lists of lists, rows and then columns");

pub(crate) const FAMILY: Family = Family {
    name: "nonogram",
    about: "Nonograms, in black and white or in colour",
    verbs: &[
        declare::<solve::Solve>(
            "solve",
            INPUT,
            &[
                "'[[3],[1],[1]] [[1],[3],[1]]'",
                "'[[2],[1]] [[2],[1]]' --output-format prolog",
                "'[[1],[1],[1]] [[1],[1],[1]]' --count 100",
            ],
        ),
        declare::<check::Check>(
            "check",
            INPUT,
            &["'[[1],[1]] [[1],[1]]'", "puzzles/ --no-guessing --quiet --csv report.csv"],
        ),
        declare::<teach::Hint>(
            "hint",
            INPUT,
            &["'[[3],[1],[1]] [[1],[3],[1]]' --grid '###/???/???'"],
        ),
        declare::<teach::Explain>("explain", INPUT, &["'[[3],[1],[1]] [[1],[3],[1]]'"]),
        declare::<make::Make>(
            "make",
            Some("a picture's rows, such as '#.#/.#./#.#'"),
            &["'#.../.#../..##' --output made.non"],
        ),
        declare::<generate::Generate>(
            "generate",
            None,
            &["--width 20 --height 15 --grade medium --seed 7"],
        ),
        declare::<convert::Convert>(
            "convert",
            INPUT,
            &["'[[3],[1]] [[1],[2],[1]]' --output-format xml"],
        ),
        declare::<render::Render>(
            "render",
            INPUT,
            &[
                "puzzles/ --output booklet.pdf",
                "'[[3],[1]] [[1],[2],[1]]' --solution --output answer.svg",
            ],
        ),
        declare::<solve::Compare>(
            "compare",
            INPUT,
            &["'[[1,1],[2],[1],[3]] [[1,1],[1,1],[3],[1]]'"],
        ),
    ],
};

#[derive(Args)]
#[command(about = None, long_about = None)]
struct Reading {
    /// Read the input as non, xml, g, nin, mk, cwd, csv, tournament, json or prolog [default: told
    /// from its name and content]
    #[arg(long)]
    format: Option<Format>,
}

impl Reading {
    fn read<'a>(&self, text: &'a str, name: Option<&str>) -> Entries<'a, Puzzle> {
        unriddle_nonogram::read(text, self.format.or_else(|| Format::of_file(name?, text)))
    }
}

/// Whether files of this name hold nothing but nonograms.
fn is_puzzle_file(name: &str) -> bool {
    Format::of_file_name(name)
        .is_some_and(|it| !matches!(it, Format::Json | Format::Xml | Format::Csv))
}

/// Whether a text is a nonogram's, in a format that other things are written in too.
fn is_puzzle_text(text: &str) -> bool {
    match Format::of_content(text) {
        Some(Format::Xml) => text.contains("<puzzle"),
        Some(Format::Json) => text.contains("\"rows\"") && text.contains("\"columns\""),
        Some(Format::Csv) => true,
        // A `.non` that is typed on one line.
        _ => text.contains("/rows/") && text.contains("/columns/"),
    }
}

/// The parts of [`Verb`](crate::verb::Verb) that are the same in every verb with a field `reading`.
/// A verb whose answer is always large names the bytes that it takes for a cell.
macro_rules! reads_puzzles {
    () => {
        reads_puzzles!(0);
    };
    ($bytes_per_cell:expr) => {
        type Puzzle = unriddle_nonogram::Puzzle;

        fn read<'a>(
            &'a self,
            text: &'a str,
            name: Option<&str>,
        ) -> impl Iterator<Item = unriddle_text::Entry<Self::Puzzle>> + 'a {
            self.reading.read(text, name)
        }

        fn footprint(&self, puzzle: &Self::Puzzle, wants: crate::Wants) -> usize {
            let drawn = if wants.svg { super::BYTES_PER_DRAWN_CELL } else { 0 };
            puzzle.width() * puzzle.height() * ($bytes_per_cell + drawn)
        }

        fn claims(&self, name: &str) -> bool {
            super::is_puzzle_file(name)
        }

        fn recognises(&self, text: &str) -> bool {
            super::is_puzzle_text(text)
        }
    };
}
use reads_puzzles;

fn size(puzzle: &Puzzle) -> String {
    format!("{} by {}", puzzle.width(), puzzle.height())
}

impl Reply {
    fn sized(self, puzzle: &Puzzle) -> Self {
        self.field("width", puzzle.width())
            .field("height", puzzle.height())
            .field("colours", puzzle.palette().len())
    }

    fn graded(self, difficulty: Option<Difficulty>) -> Self {
        self.field("grade", difficulty.map(|it| it.grade().name()))
            .field("technique", difficulty.map(|it| it.technique().name()))
            .field("rounds", difficulty.map(|it| it.rounds()))
            .field("narrow_rounds", difficulty.map(|it| it.narrow_rounds()))
    }
}

/// The end of a sentence: the grade and its grounds, if they are known.
fn grade_in_words(difficulty: Option<Difficulty>) -> String {
    let Some(difficulty) = difficulty else { return String::new() };
    let (rounds, narrow) = (counted(difficulty.rounds(), "round"), difficulty.narrow_rounds());
    let narrow =
        if narrow > 0 { format!(", {} with few moves", grouped(narrow)) } else { String::new() };
    let grounds = match difficulty.technique() {
        Technique::Overlap => format!("overlap is enough, in {rounds}{narrow}"),
        Technique::Line => format!("it takes full line logic, in {rounds}{narrow}"),
        technique => format!("it takes {}", technique.name()),
    };
    format!("; graded {} ({grounds})", difficulty.grade())
}

/// A cell in JSON. Its row and column count from 1.
#[derive(Serialize)]
struct Cell {
    row: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<char>,
}

fn from_one(cells: Vec<(usize, usize)>) -> Vec<Cell> {
    cells
        .into_iter()
        .map(|(row, column)| Cell { row: row + 1, column: column + 1, value: None })
        .collect()
}

fn with_grid(reply: Reply, puzzle: &Puzzle, grid: &Grid, wants: Wants) -> Reply {
    reply.field("grid", grid.rows()).drawn(
        wants,
        || draw::text(grid),
        || draw::svg(puzzle, Some(grid)),
    )
}

fn stopped(puzzle: &Puzzle, stop: Stop, partial: Option<&Partial>, wants: Wants) -> Reply {
    let Some(partial) = partial else {
        return Reply::stopped(stop, None).drawn(wants, String::new, || draw::svg(puzzle, None));
    };
    let cells = grouped(puzzle.width() * puzzle.height());
    Reply::stopped(stop, Some(format!("{} of {cells} cells are known", grouped(partial.known()))))
        .field("partial_grid", partial.rows())
        .drawn(wants, || draw::partial(partial), || draw::svg_partial(puzzle, partial))
}
