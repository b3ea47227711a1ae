//! Table entries for boards that need 128 bits. One entry spans several words, so each bucket has a
//! sequence lock (seqlock): a version that is odd during a write. A reader that meets a write sees
//! nothing, and a second writer gives up. So a table may lose an entry, but never mixes two.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::Zeroable;

use super::{Interval, Replacement, TableKey};
use crate::bitboard::{Bits, Geometry, Halves};

const ENTRIES: usize = 3;

/// One cache line. No key is zero, since each has its column markers.
#[derive(Zeroable)]
#[repr(C)]
pub(crate) struct Bucket {
    version: AtomicU32,
    data: [AtomicU32; ENTRIES],
    keys: [[AtomicU64; 2]; ENTRIES],
}

#[derive(Clone, Copy)]
struct Entry {
    key: Halves,
    known: Interval,
    work: u32,
}

impl Bucket {
    fn load(&self, place: usize) -> Entry {
        let [low, high] = self.keys[place].each_ref().map(|half| u128::from(half.load(Relaxed)));
        let [least, most, work, _] =
            self.data[place].load(Relaxed).to_le_bytes().map(u8::cast_signed);
        Entry {
            key: Halves::from_u128(high << 64 | low),
            known: Interval { least: least.into(), most: most.into() },
            work: work as u32,
        }
    }

    fn store(&self, place: usize, Entry { key, known, work }: Entry) {
        let key = key.to_u128();
        self.keys[place][0].store(key as u64, Relaxed);
        self.keys[place][1].store((key >> 64) as u64, Relaxed);
        self.data[place].store(
            u32::from_le_bytes([known.least as u8, known.most as u8, work as u8, 0]),
            Relaxed,
        );
    }

    fn snapshot(&self) -> impl Iterator<Item = Entry> {
        let version = self.version.load(Acquire);
        let entries: [Entry; ENTRIES] = std::array::from_fn(|place| self.load(place));
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && self.version.load(Relaxed) == version;
        entries.into_iter().filter(move |entry| is_whole && entry.key.any())
    }
}

impl TableKey for Halves {
    type Bucket = Bucket;
    const ENTRIES: usize = ENTRIES;

    fn least_index_bits(_: &Geometry<Self>) -> u32 {
        1
    }

    #[inline(always)]
    fn scrambled(self, _: &Geometry<Self>) -> Self {
        self
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self.digest()
    }

    #[inline]
    fn find(self, bucket: &Bucket, _: u32) -> Interval {
        bucket.snapshot().find(|entry| entry.key == self).map_or(Interval::ANY, |entry| entry.known)
    }

    fn store(self, bucket: &Bucket, _: u32, known: Interval, work: u32, replacement: Replacement) {
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let old: [Entry; ENTRIES] = std::array::from_fn(|place| bucket.load(place));
        let mut new = Entry { key: self, known, work };
        let place = match (old.iter().position(|entry| entry.key == self), replacement) {
            (Some(place), _) => {
                new.known.least = known.least.max(old[place].known.least);
                new.known.most = known.most.min(old[place].known.most);
                new.work = work.max(old[place].work);
                place
            }
            (None, Replacement::At(place)) => place % ENTRIES,
            (None, Replacement::LeastWork) => (0..ENTRIES)
                .min_by_key(|&place| (old[place].work, old[place].key.any()))
                .unwrap_or(0),
        };
        bucket.store(place, new);
        bucket.version.store(version.wrapping_add(2), Release);
    }

    fn entries(bucket: &Bucket, _: u32, _: u64, mut visit: impl FnMut(Self, Interval, u32)) {
        bucket.snapshot().for_each(|entry| visit(entry.key, entry.known, entry.work));
    }
}
