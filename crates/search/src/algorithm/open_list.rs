//! A priority queue for priorities that repeat. A puzzle has a few dozen distinct ones among millions of
//! nodes, so each priority has a bucket, and a node costs no more than its own entry.

use std::collections::BTreeMap;

/// The bytes that a bucket costs besides its items.
const BUCKET_BYTES: usize = 96;

/// Gives the least key first and, among equals, the newest item, whose node is still in the cache.
pub(super) struct OpenList<Key, T> {
    buckets: BTreeMap<Key, Vec<T>>,
    len: usize,
    /// The items that the buckets have room for.
    capacity: usize,
}

impl<Key: Ord + Copy, T> OpenList<Key, T> {
    pub(super) fn new() -> Self {
        Self { buckets: BTreeMap::new(), len: 0, capacity: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, key: Key, item: T) {
        let bucket = self.buckets.entry(key).or_default();
        self.capacity -= bucket.capacity();
        bucket.push(item);
        self.capacity += bucket.capacity();
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Key, T)> {
        let mut bucket = self.buckets.first_entry()?;
        let (key, item) = (*bucket.key(), bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.capacity -= bucket.remove().capacity();
        }
        self.len -= 1;
        Some((key, item))
    }

    /// The items of the least key. Unless better ones are pushed, the last is next.
    #[inline]
    pub(super) fn upcoming(&self) -> &[T] {
        self.buckets.first_key_value().map_or(&[], |(_, bucket)| bucket)
    }

    pub(super) fn least(&self) -> Option<Key> {
        self.buckets.keys().next().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn footprint(&self) -> u64 {
        (self.capacity.max(2 * self.len) * size_of::<T>() + self.buckets.len() * BUCKET_BYTES)
            as u64
    }
}
