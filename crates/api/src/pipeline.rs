//! Work on many threads, with results in the order that the work came in.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How far each thread may run ahead of a slow item. It bounds the results that wait in memory.
const LEAD: usize = 128;

/// Calls `produce` with a function that takes items, runs `work` on each with up to `threads` threads,
/// and hands the results to `consume` in order, each as soon as its turn comes.
///
/// When `consume` breaks, the function given to `produce` breaks too, and no further item is started.
/// With one thread, everything runs on the caller's.
pub fn in_order<Item: Send, Output: Send>(
    threads: usize,
    produce: impl FnOnce(&mut dyn FnMut(Item) -> ControlFlow<()>),
    work: impl Fn(Item) -> Output + Sync,
    mut consume: impl FnMut(Output) -> ControlFlow<()> + Send,
) {
    if threads <= 1 {
        return produce(&mut |item| consume(work(item)));
    }
    let (to_workers, queue) = sync_channel::<(Item, SyncSender<Output>)>(LEAD);
    let (to_consumer, turns) = sync_channel::<Receiver<Output>>(LEAD * threads);
    // The queue closes when the consumer leaves, since the items still in it are of no use.
    let (queue, is_open) = (Mutex::new(queue), AtomicBool::new(true));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let serve = || {
        while let Some((item, result)) = next() {
            if is_open.load(Relaxed) {
                let _ = result.send(work(item));
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            let _ = turns.into_iter().map_while(|turn| turn.recv().ok()).try_for_each(&mut consume);
            is_open.store(false, Relaxed);
        });
        // A worker is started for each of the first items, so a short batch starts few.
        let (mut items, mut workers) = (0, 0);
        produce(&mut |item| {
            items += 1;
            if items <= threads {
                workers += usize::from(thread::Builder::new().spawn_scoped(scope, serve).is_ok());
            }
            let (result, turn) = sync_channel(1);
            let is_sent = to_consumer.send(turn).is_ok()
                && if workers == 0 {
                    result.send(work(item)).is_ok()
                } else {
                    to_workers.send((item, result)).is_ok()
                };
            if is_sent { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop((to_workers, to_consumer));
    });
}

/// The bytes of the puzzles that have been read and not yet answered. A reader that waits for it after each
/// puzzle keeps the next from being read beside large ones.
#[derive(Clone)]
pub struct Backlog {
    bytes: Arc<(Mutex<usize>, Condvar)>,
    allowance: usize,
}

/// One puzzle's part of a [`Backlog`], until it is dropped.
pub struct Lease {
    backlog: Backlog,
    bytes: usize,
}

impl Backlog {
    /// One that may come on top of a memory limit of `bytes`, and hardly shows.
    pub fn beside(bytes: u64) -> Self {
        Self { bytes: Arc::default(), allowance: (bytes / 64).try_into().unwrap_or(usize::MAX) }
    }

    /// Whether a puzzle of so many `bytes` fills it alone.
    pub fn is_filled_by(&self, bytes: usize) -> bool {
        bytes > self.allowance
    }

    /// Adds a puzzle.
    pub fn add(&self, bytes: usize) -> Lease {
        *self.total() += bytes;
        Lease { backlog: self.clone(), bytes }
    }

    /// Returns once it is within its allowance.
    pub fn wait(&self) {
        drop(self.bytes.1.wait_while(self.total(), |total| self.is_filled_by(*total)));
    }

    fn total(&self) -> MutexGuard<'_, usize> {
        self.bytes.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut total = self.backlog.total();
        if self.backlog.is_filled_by(*total) {
            self.backlog.bytes.1.notify_all();
        }
        *total -= self.bytes;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    use super::*;

    fn first_squares(
        threads: usize,
        wanted: usize,
        work: impl Fn(usize) -> usize + Sync,
    ) -> Vec<usize> {
        let mut results = Vec::new();
        let produce = |take: &mut dyn FnMut(usize) -> ControlFlow<()>| {
            let _ = (0..).try_for_each(take);
        };
        in_order(threads, produce, work, |square| {
            results.push(square);
            if results.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        results
    }

    #[test]
    fn an_endless_producer_ends_with_its_consumer() {
        let expected: Vec<usize> = (0..5000).map(|number| number * number).collect();
        for threads in [1, 2, 7] {
            assert_eq!(first_squares(threads, 5000, |number| number * number), expected);
        }
    }

    #[test]
    fn nothing_is_read_beside_an_item_that_fills_the_backlog() {
        let (backlog, done) = (Backlog::beside(6400), AtomicUsize::new(0));
        let produce = |take: &mut dyn FnMut(_) -> ControlFlow<()>| {
            for read in 0..1000 {
                assert_eq!(done.load(Relaxed), read);
                let _ = take(backlog.add(101));
                backlog.wait();
            }
        };
        let consume = |_lease| {
            done.fetch_add(1, Relaxed);
            ControlFlow::Continue(())
        };
        in_order(4, produce, |lease| lease, consume);
    }

    #[test]
    fn later_items_pass_a_slow_one_and_still_come_after_it() {
        let meeting = Barrier::new(2);
        let squares = first_squares(2, 4, |number| {
            if number == 0 || number == 3 {
                meeting.wait();
            }
            number * number
        });
        assert_eq!(squares, [0, 1, 4, 9]);
    }
}
