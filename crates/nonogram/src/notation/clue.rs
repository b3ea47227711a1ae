//! What all formats share: counts, and the limits on how many there may be.

use unriddle_text::{InputError, Span, grouped};

use crate::{MAX_SIDE, Run};

pub(super) const BLOTTED: &str =
    "found a blotted clue, whose count is hidden; such puzzles are not supported";
pub(super) const TRIDDLER: &str =
    "found a triddler, whose cells are triangles; only square cells are supported";

/// The length of a run.
pub(super) fn count(word: Span<'_>) -> Result<u32, InputError> {
    if word.as_str() == "?" {
        return Err(word.error(BLOTTED));
    }
    word.number("a count of cells")
}

/// Adds a run, which was read at `place`, to `clue`. A count of 0 adds nothing.
pub(super) fn push_run(clue: &mut Vec<Run>, run: Run, place: Span<'_>) -> Result<(), InputError> {
    if run.length == 0 {
        return Ok(());
    }
    if clue.len() == MAX_SIDE {
        let most = grouped(MAX_SIDE);
        return Err(place.error(format!("this clue is past the limit of {most} counts")));
    }
    clue.push(run);
    Ok(())
}

/// Adds the black run that `word` counts.
pub(super) fn push_black(clue: &mut Vec<Run>, word: Span<'_>) -> Result<(), InputError> {
    push_run(clue, Run { length: count(word)?, colour: 1 }, word)
}

/// Refuses a further row or column, at `place`, when there are `already` as many as may be.
pub(super) fn check_room(already: usize, noun: &str, place: Span<'_>) -> Result<(), InputError> {
    if already < MAX_SIDE {
        return Ok(());
    }
    Err(place.error(format!("this puzzle is past the limit of {} {noun}s", grouped(MAX_SIDE))))
}

/// The refusal of a puzzle that outgrows the limit at `place`, in whichever direction.
pub(super) fn too_large(place: Span<'_>) -> InputError {
    let most = grouped(MAX_SIDE);
    place.error(format!("this puzzle is past the limit of {most} x {most}"))
}
