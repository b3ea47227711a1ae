//! Parallel search: several threads on one probe, after Weill's ABDADA.
//!
//! All threads search the same tree, and share the main transposition table. A thread marks the
//! nodes that it is inside. Once it has searched a node's first child, it defers any sibling that
//! is marked and takes the next, so the threads spread over the nodes where every child must be
//! searched. Now and then a thread looks up its own path in the table, and unwinds to a node that
//! another has settled.
//!
//! Helper threads only fill the table. The answer is always the first thread's own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use unriddle_search::{Cancel, Stop, fork_join};

use super::children::Node;
use super::search::{UnwindCause, Unwinding, Worker};
use super::transposition::{ENDGAME_CELLS, Table, TableKey};

/// A job smaller than this is over before more threads would have warmed their tables.
const SINGLE_THREAD_NODES: u64 = 50_000;
/// Only nodes with more empty cells than this are shared between threads; each of them is in the
/// main table.
const SHARED_CELLS: i64 = ENDGAME_CELLS + 2;
const MARK_BITS: u32 = 12;

/// What one thread needs for a parallel search: the marks that all threads share, and its own path.
pub(super) struct ParallelState<B> {
    /// The hashes of the nodes that threads are inside. A clash only costs some parallelism.
    marks: Arc<[AtomicU64]>,
    /// Nodes before this ply are shared.
    private_from: i64,
    /// The ply, key and `beta` of each shared node that this thread is inside.
    path: Vec<(i64, B, i64)>,
}

impl<B: TableKey> ParallelState<B> {
    pub(super) fn single_threaded() -> Self {
        Self { marks: Arc::default(), private_from: 0, path: Vec::new() }
    }

    fn for_helper(&self) -> Self {
        Self { marks: Arc::clone(&self.marks), private_from: self.private_from, path: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn shares(&self, ply: i64) -> bool {
        ply < self.private_from
    }

    fn mark(&self, key: B) -> &AtomicU64 {
        &self.marks[(key.hash() >> (64 - MARK_BITS)) as usize]
    }

    /// The shallowest node of this thread's path that the table has settled.
    pub(super) fn settled_ancestor(&self, main_table: &Table<B>) -> Option<UnwindCause> {
        self.path.iter().find_map(|&(ply, key, beta)| {
            main_table
                .find(key)
                .cutoff(beta)
                .map(|margin| UnwindCause::SettledElsewhere { ply, margin })
        })
    }
}

impl<B: TableKey, const SLOTS: usize> Worker<'_, B, SLOTS> {
    /// One null-window search from `root`, on as many threads as it is worth.
    pub(super) fn probe(&mut self, root: &Node<B>, beta: i64) -> Result<i64, Stop> {
        let private_from = self.geometry.area - SHARED_CELLS;
        let can_share = self.meter.threads() > 1 && root.ply < private_from;
        self.parallel_from = if can_share { SINGLE_THREAD_NODES } else { u64::MAX };
        let mut result =
            if self.nodes < self.parallel_from { self.search(root, beta) } else { Err(Unwinding) };
        if result.is_err() && self.nodes >= self.parallel_from {
            self.parallel_from = u64::MAX;
            let marks = (0..1 << MARK_BITS).map(|_| AtomicU64::new(0)).collect();
            self.parallel = ParallelState { marks, private_from, path: Vec::new() };
            result = self.search_in_parallel(root, beta);
            self.parallel = ParallelState::single_threaded();
        }
        result.map_err(|Unwinding| match self.unwind_cause {
            UnwindCause::Stopped(stop) => stop,
            _ => unreachable!("only a limit unwinds past the root"),
        })
    }

    fn search_in_parallel(&mut self, root: &Node<B>, beta: i64) -> Result<i64, Unwinding> {
        let finished = Cancel::new();
        let helper = |_| {
            let (tables, storage) = (self.tables, self.storage);
            let (mut meter, parallel) = (self.meter.fork(&finished), self.parallel.for_helper());
            // A helper that gets no memory does nothing.
            move || {
                Worker::<B, SLOTS>::run(tables, storage, &mut meter, |helper| {
                    helper.parallel = parallel;
                    Ok(helper.search_marked(root, beta).is_ok())
                })
            }
        };
        let helpers = (1..self.meter.threads()).map(helper).collect();
        let (result, _) = fork_join(helpers, || {
            let result = self.search_marked(root, beta);
            finished.cancel();
            result
        });
        result
    }

    /// Searches a shared node, or gives `None` if it may be put off and another thread is inside it.
    pub(super) fn search_shared(
        &mut self,
        node: &Node<B>,
        beta: i64,
        may_defer: bool,
    ) -> Result<Option<i64>, Unwinding> {
        if may_defer && self.parallel.mark(node.key).load(Relaxed) == node.key.hash() {
            return Ok(None);
        }
        self.search_marked(node, beta).map(Some)
    }

    fn search_marked(&mut self, node: &Node<B>, beta: i64) -> Result<i64, Unwinding> {
        self.parallel.mark(node.key).store(node.key.hash(), Relaxed);
        self.parallel.path.push((node.ply, node.key, beta));
        let result = self.search(node, beta);
        self.parallel.path.pop();
        self.parallel.mark(node.key).store(0, Relaxed);
        match (result, self.unwind_cause) {
            (Err(Unwinding), UnwindCause::SettledElsewhere { ply, margin }) if ply == node.ply => {
                Ok(margin)
            }
            (result, _) => result,
        }
    }
}
