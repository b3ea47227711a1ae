//! Lets a callback fail although the traits' methods cannot.
//!
//! The traits return plain values, which keeps them short to write and fast to run. A callback that
//! can fail does its work inside [`Bailout::guard`], which keeps the first error and stops the search.

use std::sync::{Mutex, PoisonError};

use crate::{Cancel, Limits};

/// Carries a callback's own error out of a search.
#[derive(Debug)]
pub struct Bailout<E> {
    error: Mutex<Option<E>>,
    failed: Cancel,
}

impl<E> Default for Bailout<E> {
    fn default() -> Self {
        Self { error: Mutex::new(None), failed: Cancel::new() }
    }
}

impl<E> Bailout<E> {
    /// A bailout for one search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `work`, unless something guarded has already failed. On `None` the callback may return
    /// any value, since [`run`](Self::run) throws the search's result away.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.failed.is_cancelled() {
            return None;
        }
        work()
            .map_err(|error| {
                self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                self.failed.cancel();
            })
            .ok()
    }

    /// Runs `search` under `limits` and returns its result, or the first error that was guarded.
    pub fn run<T>(&self, limits: &Limits, search: impl FnOnce(&Limits) -> T) -> Result<T, E> {
        let result = search(&limits.clone().with_cancel(self.failed.clone()));
        match self.error.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(error) => Err(error),
            None => Ok(result),
        }
    }
}
