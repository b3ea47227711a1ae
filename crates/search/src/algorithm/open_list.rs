//! A priority queue for priorities that repeat. A puzzle has a few dozen distinct ones among millions of
//! nodes, so each priority has a bucket, and a node costs no more than its own entry.

use std::collections::BTreeMap;

/// The bytes that a bucket costs besides its items.
const BUCKET_BYTES: usize = 96;

/// Gives the least key first and, among equals, the newest item, whose node is still in the cache.
pub(super) struct OpenList<Key, T> {
    /// The bucket of the least key, which nearly all the work goes to. It is empty only if all are.
    first: Vec<T>,
    least: Option<Key>,
    /// The other buckets. None is empty.
    later: BTreeMap<Key, Vec<T>>,
    len: usize,
    /// The items that the buckets have room for.
    capacity: usize,
}

impl<Key: Ord + Copy, T> OpenList<Key, T> {
    pub(super) fn new() -> Self {
        Self { first: Vec::new(), least: None, later: BTreeMap::new(), len: 0, capacity: 0 }
    }

    #[inline(never)]
    pub(super) fn push(&mut self, key: Key, item: T) {
        let bucket = match self.least {
            Some(least) if key > least => self.later.entry(key).or_default(),
            Some(least) if key == least => &mut self.first,
            _ => {
                if let Some(least) = self.least.replace(key) {
                    *self.later.entry(least).or_default() = std::mem::take(&mut self.first);
                }
                &mut self.first
            }
        };
        self.capacity -= bucket.capacity();
        bucket.push(item);
        self.capacity += bucket.capacity();
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Key, T)> {
        let popped = (self.least?, self.first.pop()?);
        if self.first.is_empty() {
            self.advance();
        }
        self.len -= 1;
        Some(popped)
    }

    /// Puts the next bucket in the place of the first.
    #[inline(never)]
    fn advance(&mut self) {
        self.capacity -= self.first.capacity();
        let (least, first) = self.later.pop_first().unzip();
        (self.least, self.first) = (least, first.unwrap_or_default());
    }

    /// The items of the least key. Unless better ones are pushed, the last is next.
    #[inline]
    pub(super) fn upcoming(&self) -> &[T] {
        &self.first
    }

    /// All the items with their keys, as they would be popped.
    pub(super) fn in_order(&self) -> impl Iterator<Item = (Key, &T)> {
        let buckets = self.least.iter().map(|key| (key, &self.first)).chain(&self.later);
        buckets.flat_map(|(&key, items)| items.iter().rev().map(move |item| (key, item)))
    }

    pub(super) fn least(&self) -> Option<Key> {
        self.least
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn footprint(&self) -> u64 {
        let buckets = self.later.len() + usize::from(self.least.is_some());
        (self.capacity.max(2 * self.len) * size_of::<T>() + buckets * BUCKET_BYTES) as u64
    }
}
