//! One pattern's table: for each [`Entry`], the fewest moves of the pattern's own tiles that bring
//! them home and let the blank reach its home too.
//!
//! Each such move takes one tile one step, so it changes that distance by exactly one. A search
//! that knows the distance `d` before a move need only tell `d + 1` from `d - 1`, and those differ
//! in bit 1. The table keeps that bit alone (Clausecker and Reinefeld, 2019): a row of bits a zone,
//! with a bit for each order. Six tiles on the 4x4 take one megabyte.

use std::mem;

use unriddle_search::{MemoryBudget, Meter, Slab, Stop};

use super::orders;
use super::prefetch::prefetch;
use super::zones::{Entry, Moves, Zones};
use crate::solver::standard::Shape;

const WORD_BITS: usize = u64::BITS as usize;
const MAX_ORDERS: usize = orders::count(orders::MAX_TILES);
const ZONES_PER_POLL: usize = 1024;

#[derive(Debug)]
pub(super) struct PatternTable {
    /// The tiles, which is to say their home cells, in ascending order.
    tiles: Vec<u8>,
    goal: Entry,
    row_words: usize,
    bits: Slab<u64>,
}

/// The sets of entries that a breadth-first search holds, laid out like a table.
pub(super) struct Workspace {
    seen: Slab<u64>,
    frontier: Slab<u64>,
    next: Slab<u64>,
}

impl Workspace {
    /// Room to fill any one of `tables`.
    pub(super) fn new(tables: &[PatternTable], budget: &MemoryBudget) -> Result<Self, Stop> {
        let words = tables.iter().map(|table| table.bits.len()).max().unwrap_or(0);
        let set = || Slab::zeroed(words, budget);
        Ok(Self { seen: set()?, frontier: set()?, next: set()? })
    }
}

impl PatternTable {
    /// A table that has its memory, and is yet to be filled.
    pub(super) fn empty(
        shape: Shape,
        tiles: Vec<u8>,
        zones: &Zones,
        budget: &MemoryBudget,
    ) -> Result<Self, Stop> {
        let row_words = orders::count(tiles.len()).div_ceil(WORD_BITS);
        let bits = Slab::zeroed(zones.count() * row_words, budget)?;
        Ok(Self { goal: zones.entry(&tiles, shape.blank_home), tiles, row_words, bits })
    }

    pub(super) fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Searches breadth first from the goal, a whole row of entries at a time.
    pub(super) fn fill(
        &mut self,
        zones: &Zones,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Workspace { seen, frontier, next } = workspace;
        let [seen, mut frontier, mut next] =
            [seen, frontier, next].map(|set| &mut set[..self.bits.len()]);
        seen.fill(0);
        next[usize::from(self.goal.zone) * self.row_words] = 1 << self.goal.order;
        for distance in 0_usize.. {
            mem::swap(&mut frontier, &mut next);
            let stored = if distance & 2 == 0 { 0 } else { u64::MAX };
            let mut is_last = true;
            let rows = frontier.chunks_exact_mut(self.row_words);
            let known = seen
                .chunks_exact_mut(self.row_words)
                .zip(self.bits.chunks_exact_mut(self.row_words));
            for (zone, (row, (seen, bits))) in rows.zip(known).enumerate() {
                if zone % ZONES_PER_POLL == 0 {
                    meter.poll()?;
                }
                if settle(row, seen, bits, stored) {
                    spread(zones, zone, row, next);
                    row.fill(0);
                    is_last = false;
                }
            }
            if is_last {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn reader<'a>(&'a self, zones: &'a Zones) -> Reader<'a> {
        Reader { moves: zones.moves(), row_words: self.row_words, bits: &self.bits }
    }

    /// The whole distance of `entry`, found by walking downhill to the goal. `is_odd` is its
    /// parity, which is that of the tiles' Manhattan distance. `None` means that the table is
    /// broken.
    pub(super) fn distance(&self, zones: &Zones, mut entry: Entry, is_odd: bool) -> Option<u8> {
        let reader = self.reader(zones);
        let mut low_bits = 2 * reader.bit(entry) + u8::from(is_odd);
        for distance in 0..u8::MAX {
            if entry == self.goal {
                return Some(distance);
            }
            low_bits = (low_bits + 3) % 4;
            let exits = zones.exits(entry.zone.into());
            let mut neighbours = exits.map(|crossing| reader.moves.follow(crossing, entry.order));
            entry = neighbours.find(|&next| reader.bit(next) == low_bits / 2)?;
        }
        None
    }
}

/// Keeps in `row` only the entries not seen before, records them, and says whether there are any.
#[inline]
fn settle(row: &mut [u64], seen: &mut [u64], bits: &mut [u64], stored: u64) -> bool {
    if row.iter().fold(0, |any, word| any | word) == 0 {
        return false;
    }
    let mut any = 0;
    for ((word, seen), bits) in row.iter_mut().zip(seen).zip(bits) {
        *word &= !*seen;
        *seen |= *word;
        *bits |= *word & stored;
        any |= *word;
    }
    any != 0
}

/// Adds to `next` every neighbour of the entries in `row`.
#[inline]
fn spread(zones: &Zones, zone: usize, row: &[u64], next: &mut [u64]) {
    for crossing in zones.exits(zone) {
        prefetch(next, usize::from(crossing.zone) * row.len());
        prefetch(next, (usize::from(crossing.zone) + 1) * row.len() - 1);
    }
    let mut orders = [0; MAX_ORDERS];
    let mut count = 0;
    for (index, mut word) in row.iter().copied().enumerate() {
        while word != 0 {
            orders[count] = (index * WORD_BITS) as u16 + word.trailing_zeros() as u16;
            count += 1;
            word &= word - 1;
        }
    }
    let moves = zones.moves();
    for crossing in zones.exits(zone) {
        let target = &mut next[usize::from(crossing.zone) * row.len()..][..row.len()];
        if crossing.rotation == 0 {
            target.iter_mut().zip(row).for_each(|(target, word)| *target |= word);
        } else {
            // Neighbouring orders tend to land in one word, where each write would wait for the
            // last. Bytes collide far less.
            let mut rotated = [[0_u8; 8]; MAX_ORDERS.div_ceil(WORD_BITS)];
            for &order in &orders[..count] {
                let order = usize::from(moves.follow(crossing, order).order);
                rotated.as_flattened_mut()[order / 8] |= 1 << (order % 8);
            }
            let words = rotated.into_iter().map(u64::from_le_bytes);
            target.iter_mut().zip(words).for_each(|(target, word)| *target |= word);
        }
    }
}

/// A table and its moves as plain slices, for the search's inner loop.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Reader<'a> {
    moves: Moves<'a>,
    row_words: usize,
    bits: &'a [u64],
}

impl Reader<'_> {
    /// The entry after one of the pattern's tiles crosses `edge` into the blank.
    #[inline]
    pub(in crate::solver) fn across(&self, entry: Entry, edge: u8) -> Entry {
        self.moves.across(entry, edge)
    }

    /// The distance of `entry`, given that of an entry one move away.
    #[inline]
    pub(in crate::solver) fn distance(&self, entry: Entry, neighbour: u8) -> u8 {
        let farther = neighbour + 1;
        farther - ((farther ^ self.bit(entry) << 1) & 2)
    }

    /// Prepares for [`Self::across`].
    #[inline]
    pub(in crate::solver) fn prefetch_crossing(&self, entry: Entry, edge: u8) {
        self.moves.prefetch(entry, edge);
    }

    /// Prepares for [`Self::distance`].
    #[inline]
    pub(in crate::solver) fn prefetch_distance(&self, entry: Entry) {
        prefetch(self.bits, self.word_of(entry));
    }

    #[inline]
    fn bit(&self, entry: Entry) -> u8 {
        (self.bits[self.word_of(entry)] >> (usize::from(entry.order) % WORD_BITS) & 1) as u8
    }

    #[inline]
    fn word_of(&self, entry: Entry) -> usize {
        usize::from(entry.zone) * self.row_words + usize::from(entry.order) / WORD_BITS
    }
}
