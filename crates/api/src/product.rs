//! The files that a verb can make beside its answer.

/// A picture or a table. The command writes it to the file that its option names; a request that sets
/// the option to `true` gets it back in `files`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// The answer, drawn.
    Svg,
    /// The tree of a search.
    Trace,
    /// The table of a comparison.
    Csv,
    /// The chart of a comparison.
    Plot,
    /// A row for each puzzle of a command, with these fields of its answer. The first tells what came
    /// of the puzzle. The command also prints it under the answers to several puzzles.
    Table(&'static [&'static str]),
    /// The chart of one answer.
    Chart,
    /// A table of one answer, with a row for each game that it played.
    Log,
}

impl Product {
    pub(crate) const OF_A_SEARCH: &[Self] = &[Self::Svg, Self::Trace];
    pub(crate) const OF_A_COMPARISON: &[Self] = &[Self::Csv, Self::Plot];

    /// The name of its option.
    pub fn option(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Trace => "trace",
            Self::Csv | Self::Table(_) | Self::Log => "csv",
            Self::Plot | Self::Chart => "plot",
        }
    }

    /// The usual suffixes of the formats that its file may be named after. It gets the first where the
    /// command names it.
    pub fn formats(self) -> &'static [&'static str] {
        if self.option() == "csv" { &["csv", "txt"] } else { &["svg"] }
    }

    /// Whether all the puzzles of a command share one file. Otherwise each has its own.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Csv | Self::Plot | Self::Table(_))
    }

    /// Its name in a request's `files`.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Svg => "answer.svg",
            Self::Trace => "trace.svg",
            Self::Csv => "comparison.csv",
            Self::Table(_) => "table.csv",
            Self::Log => "games.csv",
            Self::Plot | Self::Chart => "plot.svg",
        }
    }

    /// The help of its option.
    pub fn help(self) -> &'static str {
        match self {
            Self::Svg => "Draw the answer in this file; with several puzzles, in this folder",
            Self::Trace => {
                "Draw the algorithm's first 150 nodes as a tree in this file; with several puzzles, in this folder"
            }
            Self::Csv => "Write every run to this file, as CSV",
            Self::Table(_) => "Write a row for each puzzle to this file, as CSV",
            Self::Chart => {
                "Draw a chart in this file, as SVG; with several puzzles, in this folder"
            }
            Self::Log => {
                "Write a row for each game to this file, as CSV; with several puzzles, in this folder"
            }
            Self::Plot => "Draw the nodes that each run expanded in this file, as SVG",
        }
    }
}
