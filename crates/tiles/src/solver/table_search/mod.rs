//! One pass of iterative-deepening A* (Korf, 1985) on [pattern tables](super::tables), with
//! [repeats](super::repeats) refused.
//!
//! A node remembers only the first 32 moves that led to it. The rest are found by searching again
//! from there, which costs next to nothing.

mod batch;
mod node;
mod team;

use unriddle_search::Meter;

use self::batch::BatchSearch;
use self::node::{DIRECTION_BITS, Node, OPENING_MOVES, Packed};
use super::Halt;
use super::standard::Position;
use super::tables::{NARROW_CELLS, NARROW_PATTERNS, Reading, Tables, WIDE_PATTERNS};

/// Who searches a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crew {
    Alone,
    AllThreads,
}

fn broken() -> Halt {
    Halt::bug("the pattern tables missed a solution")
}

/// A lower bound on the moves that solve `start`, which has a solution.
pub(super) fn estimate(tables: &Tables, start: &Position) -> Result<u32, Halt> {
    let readings = tables.read::<WIDE_PATTERNS>(start).ok_or_else(broken)?;
    Ok(readings.iter().map(Reading::estimate).fold(0, u32::max))
}

/// The first solution of exactly `bound` moves. None may be shorter, `bound` has their parity and is
/// no lower than the [`estimate`], and `start` is not the goal.
pub(super) fn pass(
    tables: &Tables,
    start: &Position,
    bound: u32,
    crew: Crew,
    meter: &mut Meter,
) -> Result<Option<Vec<u16>>, Halt> {
    let opening_of = if start.shape.cells() <= NARROW_CELLS {
        opening::<u64, NARROW_PATTERNS>
    } else {
        opening::<u128, WIDE_PATTERNS>
    };
    let mut moves_left = u16::try_from(bound).map_err(|_| broken())?;
    let Some(mut opening) = opening_of(tables, start, moves_left, crew, meter)? else {
        return Ok(None);
    };
    let (mut position, mut moves) = (start.clone(), Vec::new());
    loop {
        let mut blank = position.blank();
        for index in 0..moves_left.min(OPENING_MOVES) {
            let direction = opening >> (DIRECTION_BITS * u32::from(index)) & 3;
            let cell = position.shape.neighbours(blank)[direction as usize].ok_or_else(broken)?;
            moves.push(position.tiles[cell]);
            position.tiles.swap(blank, cell);
            blank = cell;
        }
        moves_left = moves_left.saturating_sub(OPENING_MOVES);
        if moves_left == 0 {
            return Ok(Some(moves));
        }
        opening =
            opening_of(tables, &position, moves_left, Crew::Alone, meter)?.ok_or_else(broken)?;
    }
}

fn opening<T: Packed, const PATTERNS: usize>(
    tables: &Tables,
    start: &Position,
    bound: u16,
    crew: Crew,
    meter: &mut Meter,
) -> Result<Option<u64>, Halt> {
    let root = tables.read(start).and_then(|readings| Node::root(start, readings, bound));
    let mut search = BatchSearch::<T, PATTERNS>::new(tables, bound, meter)?;
    search.expand_root(root.ok_or_else(broken)?, start.blank(), meter)?;
    Ok(match crew {
        Crew::Alone => search.finish(|| true, meter)?,
        Crew::AllThreads => team::finish(search, tables, bound, meter)?,
    })
}
