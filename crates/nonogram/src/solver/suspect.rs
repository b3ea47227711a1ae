//! Finds the clue that is most likely mistyped in a puzzle that line logic refutes.
//!
//! The line where a contradiction shows is often innocent. But if one clue is wrong, setting that
//! clue aside leaves no contradiction, and the other clues draw most of the picture without it.
//! Lines that cross the wrong run can pass this test too, by taking the extra or missing cell on
//! themselves. They tend to come in numbers, and to need more than one count changed.

use unriddle_search::Stop;

use super::effort::Effort;
use super::general::General;
use super::sheet::{NewSheet, Sheet};
use crate::grid::UNKNOWN;
use crate::{Grid, Line, Puzzle, Run};

/// The steps after which no further line is tried. The verdict is known, and should not wait.
const ALLOWANCE: u64 = 30_000_000;

/// A line without whose clue there is no contradiction.
struct Candidate {
    line: Line,
    /// Whether the picture then shows the line with just one of its counts changed.
    is_one_slip: bool,
    /// The cells that line logic then leaves open.
    unknown: usize,
}

/// The line to blame, given the one that `failed`. A limit only cuts the looking short.
pub(super) fn find(puzzle: &Puzzle, failed: Line, effort: &mut Effort) -> Line {
    effort.meter.stage(format_args!("looking for the wrong clue"));
    let end = effort.steps() + ALLOWANCE;
    let mut candidates = Vec::new();
    for line in std::iter::once(failed).chain(puzzle.lines().filter(|&line| line != failed)) {
        match set_aside(puzzle, line, effort) {
            Ok(candidate) if effort.steps() <= end => candidates.extend(candidate),
            _ => break,
        }
    }
    let is_row = |candidate: &Candidate| matches!(candidate.line, Line::Row(_));
    let rows = candidates.iter().filter(|candidate| is_row(candidate)).count();
    let rank = |candidate: &&Candidate| {
        let parallel = if is_row(candidate) { rows } else { candidates.len() - rows };
        (!candidate.is_one_slip, parallel, candidate.unknown)
    };
    candidates.iter().min_by_key(rank).map_or(failed, |candidate| candidate.line)
}

fn set_aside(puzzle: &Puzzle, line: Line, effort: &mut Effort) -> Result<Option<Candidate>, Stop> {
    effort.spend(puzzle.width() * puzzle.height() * puzzle.colours() / 32)?;
    let mut sheet = General::new(puzzle, effort.meter.memory())?.ignoring(line);
    if sheet.start(effort)?.is_some() {
        return Ok(None);
    }
    let grid = Grid::new(puzzle, sheet.picture());
    let unknown = grid.cells().iter().filter(|&&colour| colour == UNKNOWN).count();
    let is_one_slip = differ_in_one_run(&grid.runs(line), puzzle.clue(line));
    Ok(Some(Candidate { line, is_one_slip, unknown }))
}

fn differ_in_one_run(drawn: &[Run], clue: &[Run]) -> bool {
    let changed = drawn.iter().zip(clue).filter(|(drawn, written)| drawn != written).count();
    drawn.len() == clue.len() && changed == 1
}
