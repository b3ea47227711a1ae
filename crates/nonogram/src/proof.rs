//! Why a puzzle has no solution, and the two reasons that counting alone can give.

use std::fmt;

use unriddle_text::{counted, grouped};

use crate::puzzle::cells_needed;
use crate::{Ink, Line, Puzzle, Run};

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// A clue does not fit its line.
    #[non_exhaustive]
    ClueTooLong {
        /// The line.
        line: Line,
        /// The cells that its runs and their gaps take.
        needed: u64,
        /// The cells that it has.
        length: usize,
    },
    /// The rows and the columns disagree on how many cells have one colour.
    #[non_exhaustive]
    TotalsDiffer {
        /// The colour.
        ink: Ink,
        /// The sum of its runs in the rows.
        rows: u64,
        /// The sum of its runs in the columns.
        columns: u64,
        /// The line whose clue is most likely wrong, if line logic points to one.
        suspect: Option<Line>,
    },
    /// Line logic leaves some line with no way to place its runs.
    #[non_exhaustive]
    Contradiction {
        /// The line whose clue is most likely wrong.
        suspect: Line,
    },
    /// Search tried every possibility.
    Exhausted,
}

impl Proof {
    /// A stable name for the kind of proof.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ClueTooLong { .. } => "clue too long",
            Self::TotalsDiffer { .. } => "totals differ",
            Self::Contradiction { .. } => "contradiction",
            Self::Exhausted => "exhausted",
        }
    }

    /// The line to look at first for a mistyped clue.
    pub fn suspect(&self) -> Option<Line> {
        match *self {
            Self::ClueTooLong { line, .. } | Self::Contradiction { suspect: line } => Some(line),
            Self::TotalsDiffer { suspect, .. } => suspect,
            Self::Exhausted => None,
        }
    }

    /// The proof for the first clue that does not fit its line.
    pub(crate) fn by_length(puzzle: &Puzzle) -> Option<Self> {
        puzzle.lines().find_map(|line| {
            let (needed, length) = (cells_needed(puzzle.clue(line)), puzzle.length(line));
            (needed > length as u64).then_some(Self::ClueTooLong { line, needed, length })
        })
    }

    /// The proof for the first colour whose totals differ.
    pub(crate) fn by_totals(puzzle: &Puzzle) -> Option<Self> {
        let (rows, columns) = (totals(puzzle, puzzle.rows()), totals(puzzle, puzzle.columns()));
        let index = (0..rows.len()).find(|&index| rows[index] != columns[index])?;
        let ink = puzzle.palette()[index];
        Some(Self::TotalsDiffer { ink, rows: rows[index], columns: columns[index], suspect: None })
    }
}

/// The cells that `clues` fill with each ink.
fn totals<'a>(puzzle: &Puzzle, clues: impl Iterator<Item = &'a [Run]>) -> Vec<u64> {
    let mut totals = vec![0; puzzle.palette().len()];
    for run in clues.flatten() {
        totals[run.colour() - 1] += u64::from(run.length);
    }
    totals
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ClueTooLong { line, needed, length } => {
                let (needed, length) = (counted(needed, "cell"), grouped(length));
                write!(formatter, "the clue of {line} needs {needed}, but the line has {length}")
            }
            Self::TotalsDiffer { ink, rows, columns, suspect } => {
                write!(formatter, "the row clues fill {}", counted(rows, "cell"))?;
                if ink != Ink::BLACK {
                    write!(formatter, " with colour `{}`", ink.symbol)?;
                }
                write!(formatter, " but the column clues fill {}", grouped(columns))?;
                suspect.map_or(Ok(()), |line| write!(formatter, "; check {line} first"))
            }
            Self::Contradiction { suspect } => {
                write!(formatter, "the clues contradict each other; check {suspect} first")
            }
            Self::Exhausted => {
                formatter.write_str("every way of filling the grid breaks some clue")
            }
        }
    }
}
