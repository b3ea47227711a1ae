//! The storage under large tables: zeroed, paid for from a budget, and aligned.
#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

use crate::{MemoryBudget, Reservation, Stop};

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// A fixed-length slice of zeroed plain data or atomics that starts on a cache line.
///
/// The system supplies the zeroes, so pages that are never touched cost nothing. On Linux a slab of
/// several megabytes asks for huge pages, which spare random look-ups most of their page walks.
#[derive(Debug)]
pub struct Slab<T> {
    items: NonNull<[T]>,
    block: NonNull<u8>,
    layout: Layout,
    _reservation: Reservation,
}

// SAFETY: a slab owns its items as a `Box<[T]>` would.
unsafe impl<T: Send> Send for Slab<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Slab<T> {}

impl<T: Zeroable> Slab<T> {
    /// `length` zeroes, or [`Stop::Memory`] if the budget or the system refuses them.
    pub fn zeroed(length: usize, budget: &MemoryBudget) -> Result<Self, Stop> {
        const { assert!(align_of::<T>() <= CACHE_LINE && !std::mem::needs_drop::<T>()) };
        let bytes = length.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let reservation = Reservation::new(budget, bytes as u64)?;
        // Asked for an aligned block, the allocator would write the zeroes itself.
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        let layout =
            Layout::array::<u8>(bytes.saturating_add(alignment)).map_err(|_| Stop::Memory)?;
        // SAFETY: the layout holds at least `alignment` bytes, so it is not empty.
        let block = NonNull::new(unsafe { alloc_zeroed(layout) }).ok_or(Stop::Memory)?;
        // SAFETY: the offset is below `alignment`, which the block has to spare.
        let start = unsafe { block.add(block.addr().get().wrapping_neg() % alignment) };
        ask_for_huge_pages(start.as_ptr(), bytes);
        let items = NonNull::slice_from_raw_parts(start.cast(), length);
        Ok(Self { items, block, layout, _reservation: reservation })
    }
}

/// Asks for huge pages under a block of a few megabytes or more. A refusal only means ordinary pages.
pub(crate) fn ask_for_huge_pages(start: *mut u8, bytes: usize) {
    #[cfg(all(target_os = "linux", not(portable)))]
    if bytes >= HUGE_PAGE {
        use rustix::mm::{Advice, madvise};
        let lead = start.addr() % rustix::param::page_size();
        // SAFETY: this advice changes no byte, so it may cover the whole pages at the block's ends.
        let _ = unsafe {
            madvise(start.wrapping_sub(lead).cast(), lead + bytes, Advice::LinuxHugepage)
        };
    }
    #[cfg(any(not(target_os = "linux"), portable))]
    let _ = (start, bytes);
}

/// The slot of `hash`, if `slots` divide the range of hashes evenly and in order.
#[inline(always)]
pub fn slot_of(hash: u64, slots: usize) -> usize {
    if usize::BITS == u32::BITS {
        return narrow_slot_of(hash, slots as u32) as usize;
    }
    ((u128::from(hash) * slots as u128) >> u64::BITS) as usize
}

/// The same without a product of 128 bits, which in WebAssembly is a call to a library.
#[inline(always)]
fn narrow_slot_of(hash: u64, slots: u32) -> u32 {
    let [high, low] = [hash >> 32, hash & 0xffff_ffff].map(|half| half * u64::from(slots));
    ((high + (low >> 32)) >> 32) as u32
}

/// Starts loading `item` into the cache, so that several look-ups can wait for memory together.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", not(portable)))]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing that the program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(any(not(target_arch = "x86_64"), portable))]
    let _ = item;
}

impl<T> Deref for Slab<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are aligned, lie inside the block, and are valid when zeroed.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Slab<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { self.items.as_mut() }
    }
}

impl<T> Drop for Slab<T> {
    fn drop(&mut self) {
        // SAFETY: the block came from `alloc_zeroed` with this layout, and is freed only here.
        unsafe { dealloc(self.block.as_ptr(), self.layout) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_divide_the_hashes_evenly_on_any_processor() {
        for slots in [1, 3, 1000, 1 << 20, u32::MAX] {
            for slot in [1, slots / 2 + 1, slots] {
                let last = ((u128::from(slot) << 64).div_ceil(slots.into()) - 1) as u64;
                for (hash, expected) in [(last, slot - 1), (last.wrapping_add(1), slot % slots)] {
                    assert_eq!(slot_of(hash, slots as usize), expected as usize);
                    assert_eq!(narrow_slot_of(hash, slots), expected);
                }
            }
        }
    }

    #[test]
    fn a_slab_is_zeroed_aligned_and_paid_for() {
        let budget = MemoryBudget::new(5 << 20);
        for length in [0, 3, 1 << 19] {
            let slab = Slab::<[u16; 4]>::zeroed(length, &budget).unwrap();
            assert_eq!(slab.len(), length);
            assert!(slab.iter().all(|&item| item == [0; 4]));
            assert_eq!(slab.as_ptr() as usize % CACHE_LINE, 0);
            assert_eq!(budget.available(), (5 << 20) - 8 * length as u64);
        }
    }

    #[test]
    fn a_slab_past_the_budget_or_the_address_space_is_refused() {
        assert!(Slab::<u8>::zeroed(11, &MemoryBudget::new(10)).is_err());
        assert!(Slab::<u64>::zeroed(usize::MAX / 8, &MemoryBudget::default()).is_err());
    }
}
