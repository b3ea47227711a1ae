//! Connect-4 as a [`Game`], with the static evaluation that depth-limited play steers by.

use std::cmp::Ordering;

use unriddle_search::{Game, Space};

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
/// The seed adds up to this many bits of points, so that moves of about the same worth take turns.
const JITTER_BITS: u32 = 5;

/// The rules on bitboards. A move is the cell that is filled.
pub(super) struct Contest<B> {
    pub(super) geometry: Geometry<B>,
    /// The columns' cells, from the centre outwards.
    centre_first: Vec<B>,
    jitter: u64,
}

impl<B: Bits> Contest<B> {
    /// `jitter` is any random word.
    pub(super) fn new(size: Size, jitter: u64) -> Self {
        let geometry = Geometry::new(size);
        let mut columns: Vec<usize> = (0..size.columns()).collect();
        columns.sort_by_key(|&column| (2 * column + 1).abs_diff(size.columns()));
        let centre_first = columns.into_iter().map(|column| geometry.column(column)).collect();
        Self { geometry, centre_first, jitter: jitter | 1 }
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

impl<B: Bits> Space for Contest<B> {
    type State = Stones<B>;
    type Move = B;

    fn moves(&self, stones: &Stones<B>, visit: impl FnMut(B)) {
        let playable = self.geometry.playable(stones.occupied());
        self.centre_first
            .iter()
            .map(|&column| playable & column)
            .filter(|cell| cell.any())
            .for_each(visit);
    }

    fn apply(&self, stones: &Stones<B>, &cell: &B) -> Stones<B> {
        stones.after(cell)
    }
}

impl<B: Bits> Game for Contest<B> {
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
        let jitter = stones.other.digest().wrapping_mul(self.jitter) >> (64 - JITTER_BITS);
        (self.points(stones.own, empty, own_parity) - self.points(stones.other, empty, !own_parity))
            as i32
            + jitter as i32
    }
}
