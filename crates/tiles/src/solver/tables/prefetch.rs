//! A hint that some memory will be read soon. It never changes a result.

/// Starts to load `items[index]` into the cache. An index past the end is harmless.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast()) }
}

/// Without a stable hint for this processor, its out-of-order loads do the overlapping.
#[cfg(not(target_arch = "x86_64"))]
#[inline]
pub(super) fn prefetch<T>(_items: &[T], _index: usize) {}
