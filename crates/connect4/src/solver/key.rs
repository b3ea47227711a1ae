//! Transposition keys, which are equal for positions that play the same.
//!
//! A key is one side's stones and a marker above each column, which identifies the position
//! exactly. Two kinds of position are merged first: mirror images, and those that differ only in
//! the colour of stones that no longer matter.

use crate::bitboard::{Bits, Geometry, Stones};

/// The cells of every four that a side with `stones` can still make.
#[inline(always)]
pub(super) fn live_cells<B: Bits>(geometry: &Geometry<B>, stones: B, empty: B) -> B {
    geometry.in_any_direction(
        #[inline(always)]
        |step| (stones | empty).fours(step).spread(step),
    )
}

/// The key of the position that `mover` has just moved in; `live` is the mover's [`live_cells`].
///
/// A stone of the mover's that is in no live four is counted as the opponent's, unless that would
/// open a four for the opponent. Both sides then have the same fours to play for as before.
#[inline(always)]
pub(super) fn merged_key<B: Bits>(geometry: &Geometry<B>, mover: B, opponent: B, live: B) -> B {
    let empty = geometry.cells & !(mover | opponent);
    let idle = mover & !live;
    let given = opponent | idle;
    let blocking = geometry.in_any_direction(
        #[inline(always)]
        |step| ((given | empty).fours(step) & !given.fours(step)).spread(step),
    );
    let key = (mover & (live | blocking)) | geometry.above(mover | opponent);
    let image = geometry.mirrored(key);
    if image.is_below(key) { image } else { key }
}

/// The [`merged_key`] of a position whose live cells are not at hand.
pub(super) fn position_key<B: Bits>(geometry: &Geometry<B>, stones: Stones<B>) -> B {
    let live = live_cells(geometry, stones.other, geometry.cells & !stones.occupied());
    merged_key(geometry, stones.other, stones.own, live)
}
