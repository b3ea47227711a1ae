//! A hash table of node numbers, made for a search: nothing is ever removed, and the keys lie elsewhere.
//!
//! A bucket is one cache line, with twelve numbers and a byte of each one's hash. The bytes are compared
//! all at once, so a look-up seldom takes a branch that it did not expect, or touches the wrong node.
//! A full bucket overflows into the next.

use bytemuck::Zeroable;

use crate::store::Id;
use crate::{MemoryBudget, Slab, prefetch};

const WAYS: usize = 12;
const FIRST_BUCKETS: usize = 8;
const SMALL_BUCKETS: usize = 1 << 15;
/// With more, the numbers would not fit an [`Id`].
const MOST_BUCKETS: usize = 1 << 28;
/// The lowest bit of each of the twelve bytes.
const LOW_BITS: u128 = ((1 << (8 * WAYS)) - 1) / 0xff;

#[derive(Zeroable)]
#[repr(C)]
struct Bucket {
    /// A tag for each number, from the lowest byte up; 0 where there is none. The last byte counts them.
    tags: [u8; 16],
    ids: [Id; WAYS],
}

impl Bucket {
    #[inline]
    fn len(&self) -> usize {
        self.tags[15].into()
    }
}

/// The bucket where a hash that is not there belongs.
pub(crate) struct Vacancy(usize);

pub(crate) struct Index(Slab<Bucket>);

/// Its top bit is set, so that no empty place is ever taken for a match.
#[inline]
fn tag(hash: u64) -> u8 {
    hash as u8 | 0x80
}

impl Index {
    pub(crate) fn small() -> Option<Self> {
        Self::with_buckets(FIRST_BUCKETS)
    }

    /// An empty index with more room; `None` if the system refuses it. The old one is freed first.
    pub(crate) fn successor(self) -> Option<Self> {
        let buckets = self.growth() * self.0.len();
        drop(self);
        Self::with_buckets(buckets)
    }

    /// How many times larger its successor is. While memory hardly counts, fewer refills do.
    pub(crate) fn growth(&self) -> usize {
        if self.0.len() < SMALL_BUCKETS { 8 } else { 2 }
    }

    /// The driver has already counted the bytes, from the search's footprint.
    fn with_buckets(buckets: usize) -> Option<Self> {
        (buckets <= MOST_BUCKETS)
            .then(|| Slab::zeroed(buckets, &MemoryBudget::default()).ok().map(Self))?
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.0.len() * WAYS
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.0.len() - 1)
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.0[self.home(hash)]);
    }

    /// The number under `hash` for which `is_wanted` holds. The table must not be full.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, is_wanted: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut place = self.home(hash);
        loop {
            let bucket = &self.0[place];
            // A byte that matches becomes zero, and so borrows. A borrow may also mark the byte above.
            let differences = u128::from_le_bytes(bucket.tags) ^ (LOW_BITS * u128::from(tag(hash)));
            let mut matches = differences.wrapping_sub(LOW_BITS) & !differences & LOW_BITS << 7;
            while matches != 0 {
                let id = bucket.ids[matches.trailing_zeros() as usize / 8];
                if is_wanted(id) {
                    return Ok(id);
                }
                matches &= matches - 1;
            }
            if bucket.len() < WAYS {
                return Err(Vacancy(place));
            }
            place = (place + 1) & (self.0.len() - 1);
        }
    }

    /// Where to put a hash that is known not to be there.
    #[inline]
    pub(crate) fn vacancy(&self, hash: u64) -> Vacancy {
        let mut place = self.home(hash);
        while self.0[place].len() == WAYS {
            place = (place + 1) & (self.0.len() - 1);
        }
        Vacancy(place)
    }

    #[inline]
    pub(crate) fn insert(&mut self, Vacancy(place): Vacancy, hash: u64, id: Id) {
        let bucket = &mut self.0[place];
        let way = bucket.len();
        (bucket.ids[way], bucket.tags[way]) = (id, tag(hash));
        bucket.tags[15] += 1;
    }
}
