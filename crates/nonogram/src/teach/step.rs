//! One deduction, and the technique that it takes.

use std::fmt;

use crate::Line;

/// A way of deducing cells. Each is harder than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Technique {
    /// Push a line's runs to one end and then to the other, and keep what does not change.
    Overlap,
    /// Keep what every placing of a line's runs agrees on.
    Line,
    /// Suppose one cell, and follow line logic to a contradiction.
    LookAhead,
    /// Suppose several cells at once.
    Search,
}

impl Technique {
    /// `overlap`, `line`, `look-ahead` or `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::Line => "line",
            Self::LookAhead => "look-ahead",
            Self::Search => "search",
        }
    }
}

/// A cell and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// The colour, as in a grid's rows.
    pub symbol: char,
}

/// One deduction. It is displayed as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) line: Option<Line>,
    pub(super) settled: Vec<Mark>,
    pub(super) excluded: Vec<Mark>,
    pub(super) words: String,
}

impl Step {
    /// How it is made.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The line that it is made in; for a look-ahead, the line where the contradiction shows.
    pub fn line(&self) -> Option<Line> {
        self.line
    }

    /// The cells whose colours it settles.
    pub fn settled(&self) -> &[Mark] {
        &self.settled
    }

    /// The colours that it takes from cells which still have several.
    pub fn excluded(&self) -> &[Mark] {
        &self.excluded
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}
