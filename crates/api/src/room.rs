//! The memory of an answer. Solvers reserve their own tables, but a small puzzle can have an answer of
//! many megabytes, and a server must not be overrun by those.

use std::sync::{Mutex, PoisonError};

use unriddle_search::{MemoryBudget, Reservation, Stop};

/// Bytes taken from a budget, until the answer is dropped.
pub(crate) struct Room {
    budget: MemoryBudget,
    held: Mutex<Option<Reservation>>,
}

impl Room {
    pub(crate) fn new(budget: &MemoryBudget) -> Self {
        Self { budget: budget.clone(), held: Mutex::default() }
    }

    pub(crate) fn into_reservation(self) -> Option<Reservation> {
        self.held.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes `bytes` more for each of `count` items. They stand for all the copies that an item has on
    /// its way out.
    pub(crate) fn take(&self, count: usize, bytes: usize) -> Result<(), Stop> {
        let more = count.saturating_mul(bytes) as u64;
        match &mut *self.held.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(held) => held.resize(held.bytes().saturating_add(more)),
            held => Reservation::new(&self.budget, more).map(|it| *held = Some(it)),
        }
    }
}
