//! Transposition tables. Keys are kept whole, since a collision would be a wrong proof.
//!
//! Most nodes lie near the end of the game, where a subtree costs less than a trip to main memory.
//! So each thread has an *endgame* table that fits its own cache, and only the earlier positions go
//! to the large *main* table that all threads share. That one starts small and grows as it fills.

mod narrow;
mod wide;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytemuck::Zeroable;
use unriddle_search::{MemoryBudget, Meter, Slab, Stop, prefetch, slot_of};

use crate::Size;
use crate::bitboard::{Bits, Geometry};

/// Positions with at most this many empty cells go to the endgame table.
pub(super) const ENDGAME_CELLS: i64 = 18;
const FIRST_BYTES: usize = 512 << 10;
/// A crowded main table grows by this factor, if there is room.
const GROWTH: u64 = 4;
/// Buckets that are copied between two looks at the limits.
const COPY_QUANTUM: usize = 4096;

/// A lower and an upper bound on a margin, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

impl Interval {
    /// Further from zero than any margin.
    pub(crate) const INFINITY: i64 = 127;
    pub(crate) const ANY: Self = Self { least: -Self::INFINITY, most: Self::INFINITY };

    pub(crate) fn exactly(margin: i64) -> Self {
        Self { least: margin, most: margin }
    }

    /// The bound that says on which side of `beta` the margin lies, if there is one.
    #[inline(always)]
    pub(super) fn cutoff(self, beta: i64) -> Option<i64> {
        if self.least >= beta { Some(self.least) } else { (self.most < beta).then_some(self.most) }
    }
}

/// The replacement policy: which entry of a full bucket is overwritten.
#[derive(Clone, Copy)]
pub(crate) enum Replacement {
    /// The one that was cheapest to compute.
    LeastWork,
    /// The one at this place, modulo the bucket's length. In the endgame, recent entries are worth
    /// more than costly ones.
    At(usize),
}

/// A bitboard word as a table key, with the layout of the buckets that store it.
pub(crate) trait TableKey: Bits {
    /// A few entries within one cache line; all zeroes is empty.
    type Bucket: Zeroable + Send + Sync;
    /// The entries in a bucket.
    const ENTRIES: usize;

    /// The fewest index bits that leave the entries room for the rest of a key.
    fn least_index_bits(geometry: &Geometry<Self>) -> u32;

    /// A key in the form that tables take, mapped one to one.
    fn scrambled(self, geometry: &Geometry<Self>) -> Self;

    /// A word whose top bits choose the bucket.
    fn hash(self) -> u64;

    /// What `bucket` knows of this key. `implied` is [`least_index_bits`](Self::least_index_bits).
    fn find(self, bucket: &Self::Bucket, implied: u32) -> Interval;

    /// Adds to what `bucket` knows of this key. `work` is the logarithm to base 4 of the nodes spent.
    fn store(
        self,
        bucket: &Self::Bucket,
        implied: u32,
        known: Interval,
        work: u32,
        replacement: Replacement,
    );

    /// Visits the entries of a bucket whose hashes are `first_hash` and those just above.
    fn entries(
        bucket: &Self::Bucket,
        implied: u32,
        first_hash: u64,
        visit: impl FnMut(Self, Interval, u32),
    );
}

/// A transposition table: a fixed number of buckets that any number of threads may read and write.
pub(super) struct Table<B: TableKey> {
    buckets: Slab<B::Bucket>,
    implied: u32,
    stores: AtomicU64,
}

impl<B: TableKey> Table<B> {
    fn new(buckets: usize, implied: u32, budget: &MemoryBudget) -> Result<Self, Stop> {
        Ok(Self { buckets: Slab::zeroed(buckets, budget)?, implied, stores: AtomicU64::new(0) })
    }

    fn smallest(geometry: &Geometry<B>, budget: &MemoryBudget) -> Result<Self, Stop> {
        let implied = B::least_index_bits(geometry);
        Self::new((FIRST_BYTES / size_of::<B::Bucket>()).max(1 << implied), implied, budget)
    }

    /// The entries that it has room for.
    fn capacity(&self) -> usize {
        self.buckets.len() * B::ENTRIES
    }

    fn bytes(&self) -> u64 {
        size_of_val(&*self.buckets) as u64
    }

    /// The buckets divide the range of hashes evenly, so their number need not be a power of two.
    #[inline(always)]
    fn bucket(&self, key: B) -> &B::Bucket {
        &self.buckets[slot_of(key.hash(), self.buckets.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: B) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn find(&self, key: B) -> Interval {
        key.find(self.bucket(key), self.implied)
    }

    #[inline(always)]
    pub(super) fn store(&self, key: B, known: Interval, work: u32, replacement: Replacement) {
        key.store(self.bucket(key), self.implied, known, work, replacement);
    }

    /// Counts `stores` more, and says whether the table has had as many as it has entries.
    pub(super) fn is_crowded_after(&self, stores: u64) -> bool {
        let before = self.stores.fetch_add(stores, Ordering::Relaxed);
        before + stores > self.capacity() as u64
    }

    fn copy_into(&self, larger: &Self, meter: &mut Meter) -> Result<(), Stop> {
        for (index, bucket) in self.buckets.iter().enumerate() {
            if index % COPY_QUANTUM == 0 {
                meter.poll()?;
            }
            let first_hash = ((index as u128) << 64).div_ceil(self.buckets.len() as u128) as u64;
            B::entries(bucket, self.implied, first_hash, |key, known, work| {
                larger.store(key, known, work, Replacement::LeastWork);
            });
        }
        let stores = self.stores.load(Ordering::Relaxed).min(self.capacity() as u64);
        larger.stores.store(stores, Ordering::Relaxed);
        Ok(())
    }
}

/// The tables of one board size, kept from one position to the next.
pub(super) struct Tables<B: TableKey> {
    pub(super) size: Size,
    pub(super) geometry: Geometry<B>,
    main_table: Mutex<Arc<Table<B>>>,
    /// Held by the thread that is copying the main table, while the others search on.
    growing: Mutex<()>,
    idle_endgame_tables: Mutex<Vec<Table<B>>>,
}

/// Everything behind these locks is valid at every moment, so a panic elsewhere spoils nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<B: TableKey> Tables<B> {
    pub(super) fn new(size: Size, budget: &MemoryBudget) -> Result<Self, Stop> {
        let geometry = Geometry::new(size);
        let main_table = Mutex::new(Arc::new(Table::smallest(&geometry, budget)?));
        Ok(Self {
            size,
            geometry,
            main_table,
            growing: Mutex::default(),
            idle_endgame_tables: Mutex::default(),
        })
    }

    pub(super) fn main_table(&self) -> Arc<Table<B>> {
        Arc::clone(&lock(&self.main_table))
    }

    pub(super) fn borrow_endgame_table(&self, budget: &MemoryBudget) -> Result<Table<B>, Stop> {
        let idle = lock(&self.idle_endgame_tables).pop();
        idle.map_or_else(|| Table::smallest(&self.geometry, budget), Ok)
    }

    pub(super) fn return_endgame_table(&self, table: Table<B>) {
        lock(&self.idle_endgame_tables).push(table);
    }

    /// Enlarges the main table if it is crowded, up to `max_table_bytes`.
    pub(super) fn grow(&self, max_table_bytes: u64, meter: &mut Meter) -> Result<(), Stop> {
        let Ok(_growing) = self.growing.try_lock() else { return Ok(()) };
        let old = self.main_table();
        if old.is_crowded_after(0) {
            self.enlarge(max_table_bytes.min(GROWTH * old.bytes()), meter)?;
        }
        Ok(())
    }

    /// Replaces the main table with one of `bytes`, or of as many as the budget allows. A gain of less
    /// than a half is not worth the copying.
    pub(super) fn enlarge(&self, bytes: u64, meter: &mut Meter) -> Result<(), Stop> {
        // A quarter stays free for the endgame tables of later threads, and for other jobs.
        let (old, bytes) = (self.main_table(), bytes.min(meter.memory().available() / 4 * 3));
        let buckets = usize::try_from(bytes).unwrap_or(usize::MAX) / size_of::<B::Bucket>();
        if bytes >= old.bytes() / 2 * 3
            && let Ok(larger) = Table::new(buckets, old.implied, meter.memory())
        {
            old.copy_into(&larger, meter)?;
            *lock(&self.main_table) = Arc::new(larger);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng};
    use unriddle_search::Limits;

    use super::*;
    use crate::bitboard::Halves;

    /// Stores keys that differ in as little as one bit, and grows the table under them.
    fn entries_survive_growth_under_their_own_keys<B: TableKey>(size: Size) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut meter = Meter::start(&Limits::new());
        let tables = Tables::<B>::new(size, meter.memory()).unwrap();
        let key_bits = 8 * size_of::<B>() - tables.geometry.spare_bits();
        let (mut key, mut stored) = (B::one(), HashMap::new());
        for _ in 0..2000 {
            key = key ^ B::one() << random.random_range(1..key_bits);
            let margin = *stored.entry(key).or_insert(random.random_range(-28..=28));
            let scrambled = key.scrambled(&tables.geometry);
            let halves = [
                Interval { least: margin, ..Interval::ANY },
                Interval { most: margin, ..Interval::ANY },
            ];
            for known in halves {
                tables.main_table().store(scrambled, known, 99, Replacement::LeastWork);
            }
        }
        // The first size is no power of two.
        let before = tables.main_table().bytes() / 64 * 101;
        tables.enlarge(before, &mut meter).unwrap();
        assert!(tables.main_table().is_crowded_after(1 << 30));
        tables.grow(u64::MAX, &mut meter).unwrap();
        assert_eq!(tables.main_table().bytes(), before * GROWTH);

        let find = |key: B| tables.main_table().find(key.scrambled(&tables.geometry));
        let kept = stored.iter().filter(|&(&key, &margin)| find(key) == Interval::exactly(margin));
        assert!(kept.count() >= stored.len() - 5);
        for &key in stored.keys() {
            let strangers = (0..key_bits).map(|bit| key ^ B::one() << bit);
            for stranger in strangers.filter(|stranger| !stored.contains_key(stranger)) {
                assert!(find(stranger).least < -28 && find(stranger).most > 28);
            }
        }
    }

    #[test]
    fn every_kind_of_table_keeps_exact_keys() {
        for (columns, rows) in [(4, 4), (7, 6), (8, 7), (9, 4), (9, 6), (4, 15)] {
            entries_survive_growth_under_their_own_keys::<u64>(Size::new(columns, rows).unwrap());
        }
        entries_survive_growth_under_their_own_keys::<Halves>(Size::new(16, 7).unwrap());
    }
}
