//! Table entries of one word, for boards that fit a `u64`. A word is read and written atomically,
//! so threads need no lock.
//!
//! ```text
//! 63                      16 15  12 11     6 5      0
//! [ the rest of the key     | work | most   | least  ]
//! ```
//!
//! Scrambling is one to one, and the keys of a bucket lie so close together that their top bits can be
//! left out. So 48 bits are enough to tell any two keys apart.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Interval, Replacement, TableKey};
use crate::bitboard::{Bits, Geometry, SCRAMBLER};

const DATA_BITS: u32 = 16;
const TAG: u64 = !0 << DATA_BITS;
const BOUND: u64 = 0x3f;
const MOST_SHIFT: u32 = 6;
const WORK_SHIFT: u32 = 12;
const WORK: u64 = 0xf << WORK_SHIFT;
/// Bounds are stored as their distance from this extreme, so that 0 is no bound and a larger field
/// is a tighter one.
const EXTREME: i64 = 31;

#[inline(always)]
fn interval(entry: u64) -> Interval {
    Interval {
        least: (entry & BOUND) as i64 - EXTREME,
        most: EXTREME - (entry >> MOST_SHIFT & BOUND) as i64,
    }
}

impl TableKey for u64 {
    type Bucket = [AtomicU64; 4];
    const ENTRIES: usize = 4;

    fn least_index_bits(geometry: &Geometry<Self>) -> u32 {
        DATA_BITS.saturating_sub(geometry.spare_bits() as u32).max(1)
    }

    #[inline(always)]
    fn scrambled(self, geometry: &Geometry<Self>) -> Self {
        (self << geometry.spare_bits()).wrapping_mul(SCRAMBLER)
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self
    }

    #[inline(always)]
    fn find(self, bucket: &Self::Bucket, implied: u32) -> Interval {
        let tag = self << implied;
        // Racing threads can store a key twice, so entries are chosen between and never mixed.
        interval(bucket.iter().fold(0, |found, entry| {
            let entry = entry.load(Relaxed);
            std::hint::select_unpredictable(entry & TAG == tag, entry, found)
        }))
    }

    #[inline(always)]
    fn store(
        self,
        bucket: &Self::Bucket,
        implied: u32,
        known: Interval,
        work: u32,
        replacement: Replacement,
    ) {
        let tag = self << implied;
        let entries = bucket.each_ref().map(|entry| entry.load(Relaxed));
        let mut place = match replacement {
            Replacement::At(place) => place % Self::ENTRIES,
            Replacement::LeastWork => {
                let worth = |place: usize| {
                    (entries[place] & WORK | u64::from(entries[place] != 0) << 2) as usize
                };
                (0..Self::ENTRIES).fold(usize::MAX, |least, place| least.min(worth(place) | place))
                    % Self::ENTRIES
            }
        };
        for (other, entry) in entries.iter().enumerate() {
            place = std::hint::select_unpredictable(entry & TAG == tag, other, place);
        }
        let old = entries[place].only_if(entries[place] & TAG == tag);
        let field = |distance: i64, shift: u32| {
            ((distance.max(0) as u64) << shift).max(old & BOUND << shift)
        };
        let work = (u64::from(work) << WORK_SHIFT).clamp(old & WORK, WORK);
        let bounds = field(EXTREME + known.least, 0) | field(EXTREME - known.most, MOST_SHIFT);
        bucket[place].store(tag | work | bounds, Relaxed);
    }

    fn entries(
        bucket: &Self::Bucket,
        implied: u32,
        first_hash: u64,
        mut visit: impl FnMut(Self, Interval, u32),
    ) {
        for entry in bucket.iter().map(|entry| entry.load(Relaxed)).filter(|&entry| entry != 0) {
            let offset = ((entry & TAG).wrapping_sub(first_hash << implied)) >> implied;
            visit(
                first_hash.wrapping_add(offset),
                interval(entry),
                ((entry & WORK) >> WORK_SHIFT) as u32,
            );
        }
    }
}
