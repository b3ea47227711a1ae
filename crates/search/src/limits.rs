//! What a caller allows a search, and how the caller watches and interrupts it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{MemoryBudget, Stats};

/// A switch that stops every search that was given it. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the searches to stop. Each reports the best it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The work done so far.
    pub stats: Stats,
    /// How many nodes wait for their turn. Only the generic algorithms count them.
    pub frontier: Option<u64>,
    /// What the search is doing, in a few words for people; may be empty.
    pub stage: &'a str,
}

type Observer = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// The time, nodes, memory and threads that one search may use.
///
/// The default is one thread and no limit. Such a search spawns nothing and reads no clock.
#[derive(Clone, Default)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: MemoryBudget,
    threads: usize,
    pub(crate) cancels: Vec<Cancel>,
    pub(crate) observer: Option<Observer>,
}

impl Limits {
    /// One thread and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the search after this much wall time.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops the search once it has expanded this many nodes.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Takes the search's tables from `budget`, which other searches may share.
    #[must_use]
    pub fn with_memory(mut self, budget: MemoryBudget) -> Self {
        self.memory = budget;
        self
    }

    /// Lets the search use up to this many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops the search when `cancel`, or any switch added before it, is thrown.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancels.push(cancel);
        self
    }

    /// Calls `observer` as the search goes, up to thousands of times a second: keep it cheap.
    #[must_use]
    pub fn with_progress(
        mut self,
        observer: impl Fn(Progress<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The time limit, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on expanded nodes, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The budget that tables are taken from.
    pub fn memory(&self) -> &MemoryBudget {
        &self.memory
    }

    /// How many threads the search may use; at least one.
    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Limits")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .field("threads", &self.threads())
            .finish_non_exhaustive()
    }
}
