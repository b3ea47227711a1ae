//! The tables that a solver keeps and its threads share.
//!
//! A thread that wants missing tables leaves a claim on the shelf and builds them with the lock
//! released. Others wait for it, each under its own limits. Tables appear only when they are whole:
//! a build that is stopped withdraws its claim, and the next thread in need starts afresh.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use unriddle_search::{Meter, Stop};

use super::standard::Shape;
use super::tables::{Grade, Tables};

/// Enough for every goal of one rectangle, or for one named goal on every rectangle.
pub(super) const MOST_KEPT: usize = 12;
/// How often a waiting thread looks at its limits.
const PATIENCE: Duration = Duration::from_millis(5);
/// With this much memory free, small tables are replaced. Full ones of any shape fit in it.
pub(super) const AMPLE_BYTES: u64 = 24 << 20;

#[derive(Debug, Default)]
pub(super) struct Shelf {
    contents: Mutex<Contents>,
    claim_ended: Condvar,
}

#[derive(Debug, Default)]
struct Contents {
    /// The most recently used come last.
    kept: Vec<Arc<Tables>>,
    claimed: Vec<Shape>,
}

/// The right to build the tables of one shape.
struct Claim<'a> {
    shelf: &'a Shelf,
    shape: Shape,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.shelf.lock().claimed.retain(|&shape| shape != self.shape);
        self.shelf.claim_ended.notify_all();
    }
}

impl Shelf {
    /// Whether tables for `shape` are ready.
    pub(super) fn holds(&self, shape: Shape) -> bool {
        self.lock().kept.iter().any(|tables| tables.shape() == shape)
    }

    /// The tables for `shape`: found, waited for or built.
    pub(super) fn obtain(&self, shape: Shape, meter: &mut Meter) -> Result<Arc<Tables>, Stop> {
        let _claim = loop {
            let mut contents = self.lock();
            if let Some(index) = contents.kept.iter().position(|tables| tables.shape() == shape) {
                let tables = contents.kept.remove(index);
                if tables.grade() == Grade::Full || meter.memory().available() < AMPLE_BYTES {
                    contents.kept.push(Arc::clone(&tables));
                    return Ok(tables);
                }
            }
            if !contents.claimed.contains(&shape) {
                contents.claimed.push(shape);
                break Claim { shelf: self, shape };
            }
            drop(self.claim_ended.wait_timeout(contents, PATIENCE));
            meter.stage(format_args!("waiting for pattern tables"));
            meter.poll()?;
        };
        let tables = Arc::new(self.build(shape, meter)?);
        let mut contents = self.lock();
        if contents.kept.len() == MOST_KEPT {
            contents.kept.remove(0);
        }
        contents.kept.push(Arc::clone(&tables));
        Ok(tables)
    }

    /// Short of memory, it first gives up the tables that nobody is using, and then builds small.
    fn build(&self, shape: Shape, meter: &mut Meter) -> Result<Tables, Stop> {
        meter.stage(format_args!("building pattern tables"));
        loop {
            match Tables::build(shape, Grade::Full, meter) {
                Err(Stop::Memory) if self.drop_idle_tables() => {}
                Err(Stop::Memory) => return Tables::build(shape, Grade::Small, meter),
                ended => return ended,
            }
        }
    }

    /// Whether there were any.
    pub(super) fn drop_idle_tables(&self) -> bool {
        let kept = &mut self.lock().kept;
        let before = kept.len();
        kept.retain(|tables| Arc::strong_count(tables) > 1);
        kept.len() < before
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        // Every change leaves the contents whole, so another thread's panic spoils nothing.
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
