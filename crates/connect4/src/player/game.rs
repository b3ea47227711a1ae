//! Connect-4 as a [`Game`], with the static evaluation that depth-limited play steers by.

use std::cmp::Ordering;

use unriddle_search::{Game, Space, sort_by_key};

use crate::Size;
use crate::bitboard::{Bits, Geometry, Stones, UP};

/// Points for each four that a side can still make and has begun.
const BEGUN: i64 = 2;
/// More points if it holds two stones of that four.
const HALF_MADE: i64 = 6;
/// Points for each empty cell that would complete a four.
const THREAT: i64 = 24;
/// More points if that cell is on a row that falls to this side when the board fills up.
const OWN_PARITY: i64 = 40;
/// The seed adds up to this many bits of noise to an evaluation, so that play varies among moves of
/// about the same worth.
const JITTER_BITS: u32 = 5;
/// A search that looks less far ahead than `STEADY_DEPTH` gets more, and so plays like a beginner.
const BEGINNERS_JITTER_BITS: u32 = 8;
const STEADY_DEPTH: u32 = 4;

/// The rules on bitboards. A move is the cell that is filled.
pub(super) struct BitboardGame<B> {
    geometry: Geometry<B>,
    /// The columns' cells, in the order that they are tried.
    columns: Vec<B>,
    /// The noise added to an evaluation: an odd hash multiplier, or 0 for none, and the noise's
    /// width in bits.
    jitter: (u64, u32),
}

impl<B: Bits> BitboardGame<B> {
    /// The game as the computer plays it when it looks `depth` stones ahead. `jitter` is any random word.
    pub(super) fn new(size: Size, depth: u32, jitter: u64) -> Self {
        let bits = if depth < STEADY_DEPTH { BEGINNERS_JITTER_BITS } else { JITTER_BITS };
        Self { jitter: (jitter | 1, bits), ..Self::plain(size, true) }
    }

    /// The game without jitter, with its moves from the centre outwards or else from the left.
    pub(super) fn plain(size: Size, is_centre_first: bool) -> Self {
        let geometry = Geometry::new(size);
        let mut columns: Vec<usize> = (0..size.columns()).collect();
        if is_centre_first {
            sort_by_key(&mut columns, |&column| (2 * column + 1).abs_diff(size.columns()));
        }
        Self {
            geometry,
            columns: columns.into_iter().map(|column| geometry.column(column)).collect(),
            jitter: (0, 1),
        }
    }

    /// The column of a move, counted from 1.
    pub(super) fn column_of(&self, cell: B) -> usize {
        cell.index() / self.geometry.stride() + 1
    }

    fn points(&self, stones: B, empty: B, own_parity: B) -> i64 {
        let threats = self.geometry.threats(stones, empty);
        let [falling, level, rising] = self.geometry.slants();
        let fours = [UP, falling, level, rising].map(|step| {
            let open = (stones | empty).fours(step);
            let (either, both) = (stones | stones >> step, stones & stones >> step);
            let two = both | both >> (2 * step) | (either & either >> (2 * step));
            BEGUN * (open & stones.starts_through(step)).count() + HALF_MADE * (open & two).count()
        });
        fours.iter().sum::<i64>()
            + THREAT * threats.count()
            + OWN_PARITY * (threats & own_parity).count()
    }
}

impl<B: Bits> Space for BitboardGame<B> {
    type State = Stones<B>;
    type Move = B;

    fn moves(&self, stones: &Stones<B>, visit: impl FnMut(B)) {
        let playable = self.geometry.playable(stones.occupied());
        self.columns
            .iter()
            .map(|&column| playable & column)
            .filter(|cell| cell.any())
            .for_each(visit);
    }

    fn apply(&self, stones: &Stones<B>, &cell: &B) -> Stones<B> {
        stones.after(cell)
    }
}

impl<B: Bits> Game for BitboardGame<B> {
    fn result(&self, stones: &Stones<B>) -> Option<Ordering> {
        if self.geometry.has_four(stones.other) {
            Some(Ordering::Less)
        } else {
            (stones.occupied() == self.geometry.cells).then_some(Ordering::Equal)
        }
    }

    fn evaluate(&self, stones: &Stones<B>) -> i32 {
        let empty = self.geometry.cells & !stones.occupied();
        // Whoever fills the last cell gets the top row, and every second row below it.
        let top = self.geometry.top_parity;
        let own_parity = if empty.count() % 2 == 1 { top } else { !top };
        let jitter = stones.other.digest().wrapping_mul(self.jitter.0) >> (64 - self.jitter.1);
        (self.points(stones.own, empty, own_parity) - self.points(stones.other, empty, !own_parity))
            as i32
            + jitter as i32
    }
}

#[cfg(test)]
mod tests {
    use unriddle_search::Conformance;

    use super::*;

    #[test]
    fn the_game_conforms_and_its_evaluation_is_the_documented_one() {
        let game = BitboardGame::<u64>::plain(Size::STANDARD, true);
        let kit = Conformance::new(&game, Stones::default(), |stones: &Stones<u64>| {
            game.result(stones).is_some()
        });
        assert_eq!(kit.check(), Ok(20_000));
        // Seven fours pass through the bottom of the middle column, and three through a corner.
        let after = |moves: &str| game.evaluate(&Stones::of(&moves.parse().unwrap()));
        assert_eq!([after("4"), after("1")], [-7 * 2, -3 * 2]);
    }
}
