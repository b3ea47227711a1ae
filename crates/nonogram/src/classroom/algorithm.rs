//! Three plain solvers, each knowing one idea more than the last.

use std::fmt;
use std::str::FromStr;

use unriddle_search::{Limits, Meter, Mismatch, Outcome, Report, Stats, Stop};
use unriddle_text::{InputError, listed, quoted};

use super::placing::Image;
use crate::grid::runs;
use crate::solver::deduce::Board;
use crate::{Grid, Proof, Puzzle, Run};

/// The cells that are looked at between two polls.
const CELLS_PER_POLL: usize = 1 << 18;

/// A way of solving. A node is an image that is tested, or a line that is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Makes every image that fits the row clues, and tests its columns.
    GenerateAndTest,
    /// Applies line logic. When that ends, it guesses the first open cell, and backtracks.
    Line,
    /// As `Line`, but before each guess it strikes every colour that leads to a contradiction.
    Probe,
}

impl Algorithm {
    /// Every one, from the most naive.
    pub const ALL: &[Self] = &[Self::GenerateAndTest, Self::Line, Self::Probe];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::GenerateAndTest => "generate-and-test",
            Self::Line => "line",
            Self::Probe => "probe",
        }
    }

    /// Finds any one solution.
    pub fn solve(self, puzzle: &Puzzle, limits: &Limits) -> Result<Report<Grid, Proof>, Mismatch> {
        let mut stats = Stats::default();
        if let Some(proof) = Proof::by_length(puzzle) {
            return Ok(Report::new(Outcome::Unsolvable(proof), stats));
        }
        let mut peak = 1;
        let found = if self == Self::GenerateAndTest {
            let mut meter = Meter::start(limits);
            let found = generate_and_test(puzzle, &mut meter);
            stats = meter.stats();
            found
        } else {
            Board::new(puzzle, limits).and_then(|mut board| {
                board.count_lines_as_nodes();
                let is_solved = backtrack(&mut board, self == Self::Probe, &mut peak);
                stats = board.meter().stats();
                Ok(is_solved?.then(|| board.picture()))
            })
        };
        stats.peak_states = peak;
        let outcome = match found.map(|cells| cells.map(|cells| Grid::new(puzzle, cells))) {
            Ok(Some(grid)) if puzzle.is_solved_by(&grid) => Outcome::Solved(grid),
            Ok(Some(_)) => {
                return Err(Mismatch::new("a nonogram's solution breaks one of its clues"));
            }
            Ok(None) => Outcome::Unsolvable(Proof::Exhaustion),
            Err(reason) => Outcome::Stopped { reason, best: None },
        };
        Ok(Report::new(outcome, stats))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || {
                InputError::new(format!(
                    "found {}; expected {}",
                    quoted(name),
                    listed(Self::ALL, "or")
                ))
            },
        )
    }
}

fn generate_and_test(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Vec<u8>>, Stop> {
    let rows = puzzle.rows().map(<[Run]>::to_vec).collect();
    let Some(mut image) = Image::first(rows, puzzle.width()) else { return Ok(None) };
    let (mut cells, mut seen) = (Vec::new(), 0);
    loop {
        meter.expand()?;
        meter.generate(1);
        let fits = puzzle.columns().enumerate().all(|(column, clue)| {
            cells.clear();
            cells.extend(image.rows().map(|row| row[column]));
            seen += cells.len();
            runs(&cells).eq(clue.iter().copied())
        });
        if fits {
            return Ok(Some(image.rows().flatten().copied().collect()));
        }
        if !image.advance() {
            return Ok(None);
        }
        if seen >= CELLS_PER_POLL {
            seen = 0;
            meter.poll()?;
        }
    }
}

/// Fills `board` from its present state, and returns whether that can be done. A guess is an ink.
/// `peak` rises to the most states held.
fn backtrack(board: &mut Board, probes: bool, peak: &mut u64) -> Result<bool, Stop> {
    // For each guess: the trail's length before it, its cell and its colour.
    let mut guesses: Vec<(usize, usize, u8)> = Vec::new();
    loop {
        if board.propagate()?.is_some() || probes && !board.look_ahead(None)? {
            let Some((mark, cell, colour)) = guesses.pop() else { return Ok(false) };
            board.undo(mark);
            board.strike(cell, colour);
            continue;
        }
        let from = guesses.last().map_or(0, |guess| guess.1);
        let open = (from..board.cells()).find(|&cell| board.options(cell).are_several());
        let Some(cell) = open else { return Ok(true) };
        board.spend(board.colours * (cell - from))?;
        let colour = board.options(cell).iter().last().unwrap_or_default();
        guesses.push((board.trail().len(), cell, colour));
        *peak = (*peak).max(guesses.len() as u64 + 1);
        board.meter().generate(1);
        board.settle(cell, colour);
    }
}
