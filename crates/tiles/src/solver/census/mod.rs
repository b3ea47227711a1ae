//! Enumerates the state space by breadth-first search, and counts the boards at each distance from
//! a goal.
//!
//! Up to 12 cells, every board has a bit in a [`bitmap`]. On a larger board only the first [`layers`] can
//! be counted.

mod bitmap;
mod layers;

use unriddle_search::{Limits, Meter, Mismatch, Outcome, Report};

use super::standard::Standard;
use crate::{Board, Metric, Puzzle};

/// The most boards that a census shows of its deepest layer.
const MOST_EXAMPLES: usize = 20;
/// Up to this size, the boards that cannot reach the goal are enumerated too.
const BOTH_COMPONENTS_CELLS: usize = 10;

/// An enumeration of the state space: the boards that can reach a goal, counted by their distance
/// from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "enumeration")]
pub struct Census {
    /// How many boards are 0, 1, 2... moves from the goal. Each of these layers is whole.
    pub by_depth: Vec<u64>,
    /// Whether no board is deeper.
    pub is_complete: bool,
    /// Up to 20 boards of the last layer of a complete census, of up to 12 cells.
    pub deepest: Vec<Board>,
    /// The sizes of all the sets of boards that can reach each other, the goal's first. They are
    /// enumerated for up to 10 cells, except in a single line.
    pub components: Option<Vec<u64>>,
}

/// So few layers take less memory as sets than a bitmap of all boards does.
const SHALLOW_LAYERS: usize = 20;

/// Counts the boards around the goal of `puzzle`, to the end or to `max_depth`. A stopped count gives
/// the layers that it has finished.
pub fn count(
    puzzle: &Puzzle,
    max_depth: Option<usize>,
    limits: &Limits,
) -> Result<Report<Census>, Mismatch> {
    count_in(Metric::SingleTile, puzzle, max_depth, limits)
}

/// As [`count`], with the distances in `metric`.
pub fn count_in(
    metric: Metric,
    puzzle: &Puzzle,
    max_depth: Option<usize>,
    limits: &Limits,
) -> Result<Report<Census>, Mismatch> {
    let (standard, layers) =
        (Standard::of(puzzle), max_depth.map_or(usize::MAX, |depth| depth.saturating_add(1)));
    let shape = standard.start().shape;
    let shallow = if metric == Metric::SingleTile { SHALLOW_LAYERS } else { SHALLOW_LAYERS / 2 };
    let is_shallow = shape.cells() > BOTH_COMPONENTS_CELLS && layers <= shallow;
    if shape.columns == 1 || shape.cells() > bitmap::MAX_CELLS || is_shallow {
        return Ok(layers::count((shape, metric), layers, limits));
    }
    let (mut meter, mut census) = (Meter::start(limits), Census::default());
    let mut deepest = Vec::new();
    let ended = bitmap::Boards::new(shape, metric, &meter).and_then(|mut boards| {
        census.is_complete =
            boards.count_layers(layers, &mut census.by_depth, &mut deepest, &mut meter)?;
        if census.is_complete && shape.cells() <= BOTH_COMPONENTS_CELLS {
            let mut sizes = vec![census.by_depth.iter().sum()];
            while boards.has_unseen() {
                let mut by_depth = Vec::new();
                boards.count_layers(usize::MAX, &mut by_depth, &mut Vec::new(), &mut meter)?;
                sizes.push(by_depth.iter().sum());
            }
            census.components = Some(sizes);
        }
        Ok(())
    });
    if census.is_complete {
        if 2 * census.by_depth.iter().sum::<u64>() != (1..=shape.cells() as u64).product::<u64>() {
            return Err(Mismatch::new("the count is not half of all boards"));
        }
        let boards = deepest.iter().map(|position| standard.board_of(position, puzzle.goal()));
        census.deepest =
            boards.collect::<Option<_>>().ok_or(Mismatch::new("a deepest board is no board"))?;
    }
    let outcome = match ended {
        Err(reason) if !census.is_complete => Outcome::Stopped { reason, best: Some(census) },
        _ => Outcome::Solved(census),
    };
    Ok(Report::new(outcome, meter.stats()))
}
