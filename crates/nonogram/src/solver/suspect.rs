//! Finds the clue that is most likely mistyped in a puzzle that line logic refutes.
//!
//! The line where a contradiction shows is often innocent. But if one clue is wrong, setting that
//! clue aside leaves no contradiction, and the other clues draw most of the picture without it.

use unriddle_search::Stop;

use super::effort::Effort;
use super::general::General;
use super::sheet::{NewSheet, Sheet};
use crate::grid::UNKNOWN;
use crate::{Line, Puzzle};

/// The steps after which no further line is tried. The verdict is known, and should not wait.
const ALLOWANCE: u64 = 30_000_000;

/// The line to blame, given the one that `failed`. A limit only cuts the looking short.
pub(super) fn find(puzzle: &Puzzle, failed: Line, effort: &mut Effort) -> Line {
    effort.meter.stage(format_args!("looking for the wrong clue"));
    let end = effort.steps() + ALLOWANCE;
    let (mut suspect, mut fewest) = (failed, usize::MAX);
    for line in std::iter::once(failed).chain(puzzle.lines().filter(|&line| line != failed)) {
        match unknown_without(puzzle, line, effort) {
            Ok(Some(unknown)) if unknown < fewest => (suspect, fewest) = (line, unknown),
            Ok(_) => {}
            Err(_) => break,
        }
        if fewest == 0 || effort.steps() > end {
            break;
        }
    }
    suspect
}

/// The cells that line logic leaves open without the clue of `line`; `None` if it still fails.
fn unknown_without(
    puzzle: &Puzzle,
    line: Line,
    effort: &mut Effort,
) -> Result<Option<usize>, Stop> {
    effort.spend(puzzle.width() * puzzle.height() * puzzle.colours() / 32)?;
    let mut sheet = General::new(puzzle, effort.meter.memory())?.ignoring(line);
    let holds = sheet.start(effort)?.is_none();
    Ok(holds.then(|| sheet.picture().iter().filter(|&&colour| colour == UNKNOWN).count()))
}
