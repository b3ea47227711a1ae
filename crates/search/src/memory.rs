//! Memory is asked for before it is allocated, so that a search which outgrows its share stops
//! and says so, where it would otherwise be killed.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Stop;

/// The most that one reservation holds. With 32-bit addresses no allocation passes 2 GB, and a list that
/// tried would panic. Below that, a size may also double before its next check and still fit a `usize`.
const MOST_AT_ONCE: u64 = if usize::BITS < u64::BITS { isize::MAX as u64 } else { u64::MAX };

/// A number of bytes that searches share. Clones draw on the same bytes.
///
/// The default has no limit.
#[derive(Clone, Debug, Default)]
pub struct MemoryBudget(Option<Arc<Account>>);

struct Account {
    limit: u64,
    used: AtomicU64,
    parent: MemoryBudget,
    relief: Option<Box<dyn Fn() + Send + Sync>>,
}

impl fmt::Debug for Account {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} of {} bytes, within {:?}", self.used, self.limit, self.parent)
    }
}

impl MemoryBudget {
    /// A budget of `bytes`.
    pub fn new(bytes: u64) -> Self {
        Self::default().share(bytes)
    }

    /// A budget of `bytes` that calls `relief` before it refuses anything, so that whoever keeps idle
    /// tables can give them up.
    #[doc(hidden)]
    pub fn with_relief(bytes: u64, relief: impl Fn() + Send + Sync + 'static) -> Self {
        let (used, parent) = Default::default();
        Self(Some(Arc::new(Account { limit: bytes, used, parent, relief: Some(Box::new(relief)) })))
    }

    /// A budget of at most `bytes`, whose use also counts against this one.
    #[must_use]
    pub fn share(&self, bytes: u64) -> Self {
        let account =
            Account { limit: bytes, used: AtomicU64::new(0), parent: self.clone(), relief: None };
        Self(Some(Arc::new(account)))
    }

    /// The bytes not yet taken, as far as one reservation can hold them; `u64::MAX` where there is no limit.
    pub fn available(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, |account| {
            let own = account.limit.saturating_sub(account.used.load(Ordering::Relaxed));
            own.min(account.parent.available()).clamp(0, MOST_AT_ONCE)
        })
    }

    fn take(&self, bytes: u64) -> Result<(), Stop> {
        let Some(account) = &self.0 else { return Ok(()) };
        let grown = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= account.limit);
        let attempt =
            || account.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grown).is_ok();
        if !attempt() {
            account.relief.as_ref().ok_or(Stop::Memory)?();
            attempt().then_some(()).ok_or(Stop::Memory)?;
        }
        account.parent.take(bytes).inspect_err(|_| {
            account.used.fetch_sub(bytes, Ordering::Relaxed);
        })
    }

    fn give_back(&self, bytes: u64) {
        if let Some(account) = &self.0 {
            account.used.fetch_sub(bytes, Ordering::Relaxed);
            account.parent.give_back(bytes);
        }
    }
}

/// Bytes taken from a [`MemoryBudget`], and given back on drop.
#[derive(Debug)]
pub struct Reservation {
    budget: MemoryBudget,
    bytes: u64,
}

impl Reservation {
    /// Takes `bytes` from `budget`, or fails with [`Stop::Memory`].
    pub fn new(budget: &MemoryBudget, bytes: u64) -> Result<Self, Stop> {
        let mut reservation = Self { budget: budget.clone(), bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// Holds `bytes` in all from now on. On failure it holds what it held before.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        if !(..=MOST_AT_ONCE).contains(&bytes) {
            return Err(Stop::Memory);
        }
        if bytes > self.bytes {
            self.budget.take(bytes - self.bytes)?;
        } else {
            self.budget.give_back(self.bytes - bytes);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// The bytes held.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.give_back(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_reservation_frees_its_bytes() {
        let budget = MemoryBudget::new(100);
        let held = Reservation::new(&budget, 70).unwrap();
        assert_eq!(Reservation::new(&budget, 31).unwrap_err(), Stop::Memory);
        drop(held);
        assert_eq!(budget.available(), 100);
    }

    #[test]
    fn a_share_is_bounded_by_itself_and_by_its_parent() {
        let whole = MemoryBudget::new(100);
        let share = whole.share(60);
        assert!(Reservation::new(&share, 61).is_err());
        let other = Reservation::new(&whole, 50).unwrap();
        assert!(Reservation::new(&share, 55).is_err());
        drop(other);
        let _held = Reservation::new(&share, 60).unwrap();
        assert_eq!(whole.available(), 40);
    }

    #[test]
    fn relief_makes_room_before_a_refusal() {
        let idle = Arc::new(std::sync::Mutex::new(None));
        let shelf = Arc::clone(&idle);
        let budget = MemoryBudget::with_relief(100, move || *shelf.lock().unwrap() = None);
        let table = Reservation::new(&budget, 70).unwrap();
        *idle.lock().unwrap() = Some(table);
        assert!(Reservation::new(&budget, 30).is_ok() && idle.lock().unwrap().is_some());
        assert!(Reservation::new(&budget.share(90), 80).is_ok() && idle.lock().unwrap().is_none());
    }

    #[test]
    fn a_refused_resize_changes_nothing() {
        let budget = MemoryBudget::new(100);
        let mut held = Reservation::new(&budget, 10).unwrap();
        assert!(held.resize(u64::MAX).is_err());
        assert_eq!((held.bytes(), budget.available()), (10, 90));
    }
}
