//! The files that a verb can make beside its answer.

/// A picture, a table or a proof. The command writes it to the file that its option names; a request that sets
/// the option to `true` gets it back in `files`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// The answer, drawn.
    Svg,
    /// The tree of a search.
    Trace,
    /// The table of a comparison.
    Runs,
    /// The chart of a comparison.
    Plot,
    /// A row for each puzzle of a command, with the fields of its answer.
    Table,
    /// The chart of one answer.
    Chart,
    /// A table of one answer, with a row for each game that it played.
    Log,
    /// The puzzle, a claim and its evidence, for `verify`.
    Certificate,
}

impl Product {
    pub(crate) const OF_A_SEARCH: &[Self] =
        &[Self::Svg, Self::Trace, Self::Table, Self::Certificate];
    pub(crate) const OF_A_PROOF: &[Self] = &[Self::Svg, Self::Table, Self::Certificate];
    pub(crate) const OF_A_COMPARISON: &[Self] = &[Self::Runs, Self::Plot];

    fn row(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Svg => ("svg", "answer.svg", "the answer's picture"),
            Self::Trace => ("trace", "trace.svg", "the top of the search's tree"),
            Self::Runs => ("csv", "comparison.csv", "a row for each run"),
            Self::Plot => ("plot", "plot.svg", "a chart of the nodes that each run expanded"),
            Self::Table => ("csv", "table.csv", "a row for each puzzle"),
            Self::Chart => ("plot", "plot.svg", "the answer's chart"),
            Self::Log => ("csv", "games.csv", "a row for each game"),
            Self::Certificate => {
                ("certificate", "certificate.jsonl", "a proof that `unriddle verify` checks")
            }
        }
    }

    /// The name of its option.
    pub fn option(self) -> &'static str {
        self.row().0
    }

    /// Its name in a request's `files`.
    pub fn file_name(self) -> &'static str {
        self.row().1
    }

    /// What it holds, in words.
    pub fn content(self) -> &'static str {
        self.row().2
    }

    /// The usual suffixes of the formats that its file may be named after. It gets the first where the
    /// command names it.
    pub fn formats(self) -> &'static [&'static str] {
        match self.option() {
            "csv" => &["csv", "txt"],
            "certificate" => &["jsonl", "json"],
            _ => &["svg"],
        }
    }

    /// Whether all the puzzles of a command share one file. Otherwise each has its own.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Runs | Self::Plot | Self::Table)
    }
}
