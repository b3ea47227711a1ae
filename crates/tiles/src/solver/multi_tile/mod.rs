//! Shortest solutions in the multi-tile metric, where tiles that slide together are one move.
//!
//! Two moves in a row along one line are never needed, so the moves of a shortest solution are
//! vertical and horizontal in turn. One move may slide tiles of several patterns, so their distances
//! do not add up. IDA* runs first on a [`bare`] estimate, and on up to 16 cells then on [`tables`] of
//! the whole board, whose tiles are told apart only by a few colours.

mod bare;
mod pass;
mod sequences;
mod tables;

use unriddle_search::{Halt, Meter};

pub(super) use self::bare::BareSearch;
use self::pass::pass;
pub(super) use self::tables::{ColourTables, MAX_CELLS};
use super::database_store::DatabaseStore;
use super::standard::{Position, Shape};
use crate::TableSize;

/// The nodes that a search gets before it builds the small tables, which cost a few times as much.
const BARE_NODES: u64 = 200_000;

/// Whether boards of this shape are searched on tables.
fn has_tables(shape: Shape) -> bool {
    shape.columns > 1 && shape.cells() <= MAX_CELLS
}

/// The way along which a move goes: 0 is down a column, and 1 along a row.
type Axis = usize;

/// The places in a line along `axis`.
fn line_length(shape: Shape, axis: Axis) -> usize {
    [shape.rows, shape.columns][axis]
}

/// The line along `axis` that `cell` is in, and its place there.
fn locate(shape: Shape, axis: Axis, cell: usize) -> (usize, usize) {
    let (row, column) = (cell / shape.columns, cell % shape.columns);
    [(column, row), (row, column)][axis]
}

/// Takes the blank to each of `places` in turn, first along `axis`, and lists the tiles slid.
fn play(position: &mut Position, axis: Axis, places: &[u8]) -> Vec<u16> {
    let mut tiles = Vec::new();
    for (axis, &place) in [axis, 1 - axis].into_iter().cycle().zip(places) {
        let (place, (_, own)) =
            (usize::from(place), locate(position.shape, axis, position.blank()));
        let direction = if place < own { axis } else { 3 - axis };
        tiles.extend(position.follow(std::iter::repeat_n(direction as u8, place.abs_diff(own))));
    }
    tiles
}

/// A shortest solution of `start`, which is not the goal, or `None` once `lower_bound` has risen to
/// `ceiling`. It is the first in the order of the search, whatever the tables.
pub(super) fn search(
    store: &DatabaseStore<ColourTables>,
    pinned: Option<TableSize>,
    start: &Position,
    (lower_bound, ceiling): (&mut u32, u32),
    meter: &mut Meter,
) -> Result<Option<Vec<u16>>, Halt> {
    let bare_nodes = match has_tables(start.shape) {
        true if pinned.is_some() || store.holds(start.shape) => 0,
        true => BARE_NODES,
        false => u64::MAX,
    };
    if let Some(moves) =
        BareSearch::new(start, &|_| true).attempt(bare_nodes, lower_bound, ceiling, meter)?
    {
        return Ok(Some(moves));
    }
    let (mut last_pass, mut held) = (0, None);
    while *lower_bound < ceiling {
        // The last pass's tables are held meanwhile, or a shortage would count them as idle.
        let tables = &**held.insert(store.best(start.shape, pinned, last_pass, meter)?);
        let before = meter.stats().expanded;
        meter.stage(format_args!("trying {lower_bound} multi-tile moves"));
        let found = pass(tables, start, *lower_bound, meter);
        last_pass = meter.stats().expanded - before;
        if store.settle(tables, last_pass) {
            if let Some(moves) = found? {
                return Ok(Some(moves));
            }
            *lower_bound += 1;
        }
    }
    Ok(None)
}
