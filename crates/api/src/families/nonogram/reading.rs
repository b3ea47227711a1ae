//! The option that says how puzzles are read.

use unriddle_nonogram::{Format, Puzzle};

use crate::families::prelude::*;

pub(super) const BYTES_PER_DRAWN_CELL: usize = 80;

spelling! {
    Format => named(Format::WRITTEN.iter().map(|it| it.name()));
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reading {
    /// Read the input in this format [default: told from its name and content]
    #[schemars(extend("enum" = Vec::from_iter(Format::ALL.iter().map(|it| Some(it.name())).chain([None]))))]
    pub format: Option<Spelled<Format>>,
}

impl Reader for Reading {
    type Puzzle = Puzzle;
    const INPUT: Option<&str> = Some("the clues as two lists of lists, rows and then columns");

    fn read<'a>(
        &'a self,
        Input { text, name, .. }: Input<'a>,
    ) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        unriddle_nonogram::read(
            text,
            self.format.map(|it| it.0).or_else(|| Format::of_file(name?, text)),
        )
    }

    /// Other things than nonograms are written in JSON, XML, CSV and DIMACS.
    fn claims(name: &str) -> bool {
        Format::of_file_name(name)
            .is_some_and(|it| !matches!(it, Format::Json | Format::Xml | Format::Csv | Format::Cnf))
    }

    fn recognises(text: &str) -> bool {
        match Format::of_content(text) {
            Some(Format::Xml) => text.contains("<puzzle"),
            Some(Format::Json) => text.contains("\"rows\"") && text.contains("\"columns\""),
            Some(Format::Csv) => true,
            // A `.non` that is typed on one line.
            _ => text.contains("/rows/") && text.contains("/columns/"),
        }
    }

    fn weigh(puzzle: &Puzzle) -> Weight {
        let bytes = puzzle.rows().chain(puzzle.columns()).map(size_of_val).sum();
        Weight {
            bytes,
            drawn_bytes: puzzle.width() * puzzle.height() * BYTES_PER_DRAWN_CELL,
            is_followed: false,
        }
    }
}
