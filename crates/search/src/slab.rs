//! The storage under large tables: zeroed, paid for from a budget, and aligned.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use crate::{MemoryBudget, Reservation, Stop};

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// A fixed-length slice of zeroed integers or atomics that starts on a cache line.
///
/// The system supplies the zeroes, so pages that are never touched cost nothing. On Linux a slab of
/// several megabytes asks for huge pages, which spare random look-ups most of their page walks.
#[derive(Debug)]
pub struct Slab<T> {
    storage: Box<[T]>,
    start: usize,
    length: usize,
    _reservation: Reservation,
}

impl<T: Zeroable> Slab<T> {
    /// `length` zeroes, or [`Stop::Memory`] if the budget or the system refuses them.
    pub fn zeroed(length: usize, budget: &MemoryBudget) -> Result<Self, Stop> {
        let bytes = length.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let reservation = Reservation::new(budget, bytes as u64)?;
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        let slack = alignment / size_of::<T>();
        let padded = length.checked_add(slack).ok_or(Stop::Memory)?;
        let mut storage = bytemuck::try_zeroed_slice_box::<T>(padded).map_err(|()| Stop::Memory)?;
        // An element size that cannot reach the boundary leaves the slab unaligned: slower, no worse.
        let start = storage.as_ptr().align_offset(alignment).min(slack);
        if alignment == HUGE_PAGE {
            ask_for_huge_pages(&mut storage[start..start + length]);
        }
        Ok(Self { storage, start, length, _reservation: reservation })
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    use rustix::mm::{Advice, madvise};
    let bytes = size_of_val(memory) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies inside `memory`, and this advice leaves its contents as they are.
    // A refusal only means that ordinary pages are used.
    let _ = unsafe { madvise(memory.as_mut_ptr().cast(), bytes, Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_memory: &mut [T]) {}

impl<T> Deref for Slab<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.storage[self.start..self.start + self.length]
    }
}

impl<T> DerefMut for Slab<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..self.start + self.length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slab_is_zeroed_aligned_and_paid_for() {
        let budget = MemoryBudget::new(5 << 20);
        for length in [0, 3, 1 << 19] {
            let slab = Slab::<u64>::zeroed(length, &budget).unwrap();
            assert_eq!(slab.len(), length);
            assert!(slab.iter().all(|&word| word == 0));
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
