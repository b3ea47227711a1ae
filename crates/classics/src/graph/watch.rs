//! Holds the reading and the writing of a graph to limits, since a large one takes seconds.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use unriddle_search::{Limits, Meter, Stop};

/// Steps between two polls. A step is a token, a name or an edge, so a small graph meets no poll.
const STEPS_PER_POLL: usize = 1 << 14;

/// For so many polls past the time limit, about 20 ms, the end of a graph is still looked for.
const POLLS_OF_GRACE: usize = 24;

/// Once a limit has come, every step is refused. Work that was refused a step may end with any result
/// or flaw, since [`finish`](Self::finish) then gives the limit in its place.
///
/// Memory is compared with what the budget has, and not taken from it.
pub(super) struct Watch {
    meter: RefCell<Meter>,
    /// Since the last poll.
    steps: Cell<usize>,
    /// The bytes of the graph, and those that its reader keeps beside it.
    graph_bytes: Cell<usize>,
    scratch_bytes: Cell<usize>,
    /// A reader holds one long list at a time, so only the largest counts as memory.
    list_bytes: Cell<usize>,
    stop: Cell<Option<Stop>>,
    /// The polls that have found the time up.
    late_polls: Cell<usize>,
}

impl Watch {
    /// Starts the clock for work that is called `stage`.
    pub(super) fn start(limits: &Limits, stage: &str) -> Self {
        let mut meter = Meter::start(limits);
        meter.stage(format_args!("{stage}"));
        let (steps, graph_bytes, scratch_bytes, list_bytes, stop, late_polls) = Default::default();
        Self {
            meter: meter.into(),
            steps,
            graph_bytes,
            scratch_bytes,
            list_bytes,
            stop,
            late_polls,
        }
    }

    /// Counts steps, and gives the limit that has come.
    #[inline]
    fn count(&self, steps: usize) -> Option<Stop> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() >= STEPS_PER_POLL {
            self.steps.set(0);
            self.poll();
        }
        self.stop.get()
    }

    #[cold]
    fn poll(&self) {
        let mut meter = self.meter.borrow_mut();
        let bytes = self
            .graph_bytes
            .get()
            .saturating_add(self.scratch_bytes.get())
            .saturating_add(self.list_bytes.get());
        let is_too_large = bytes as u64 > meter.memory().available();
        let stop = meter.poll().err().or(is_too_large.then_some(Stop::Memory));
        self.late_polls.set(self.late_polls.get() + usize::from(stop == Some(Stop::Time)));
        self.stop.set(if stop == Some(Stop::Cancelled) { stop } else { self.stop.get().or(stop) });
    }

    /// Counts a step, and says whether it may be taken.
    #[inline]
    pub(super) fn allows(&self) -> bool {
        self.allows_many(1)
    }

    /// Counts work that is worth several steps, and says whether it may go on.
    #[inline]
    pub(super) fn allows_many(&self, steps: usize) -> bool {
        self.count(steps).is_none()
    }

    /// One step, with a reader's kind of error.
    #[inline]
    pub(super) fn step(&self) -> Result<(), String> {
        refusal(self.allows())
    }

    /// Steps in finding the end of a graph. The graphs after it depend on that, so they are refused only
    /// after a cancel, or well past the time limit.
    #[inline]
    pub(super) fn skim(&self, steps: usize) -> Result<(), String> {
        refusal(self.count(steps) != Some(Stop::Cancelled) && !self.is_overdue())
    }

    /// Whether the time limit has ended the skimming too.
    #[inline]
    pub(super) fn is_overdue(&self) -> bool {
        self.late_polls.get() > POLLS_OF_GRACE
    }

    /// A step that adds to a list of so many `bytes`.
    pub(super) fn list(&self, bytes: usize) -> Result<(), String> {
        self.list_bytes.set(self.list_bytes.get().max(bytes));
        self.step()
    }

    /// Notes the size that the graph has grown to.
    pub(super) fn weigh(&self, bytes: usize) {
        self.graph_bytes.set(bytes);
    }

    /// Notes bytes that a reader keeps beside the graph, until the end.
    pub(super) fn keep(&self, bytes: usize) {
        self.scratch_bytes.set(self.scratch_bytes.get().saturating_add(bytes));
    }

    /// The limit that came, or else the bytes of the graph and the time that is left.
    pub(super) fn finish(self) -> Result<(usize, Option<Duration>), Stop> {
        self.stop.get().map_or(Ok((self.graph_bytes.get(), self.meter.borrow().time_left())), Err)
    }
}

/// The bytes of a hash table of `count` items while it grows, when it holds its old slots and twice as many new ones.
pub(super) fn growing_table_bytes<T>(count: usize) -> usize {
    count * 3 * size_of::<T>()
}

#[inline]
fn refusal(is_allowed: bool) -> Result<(), String> {
    if is_allowed { Ok(()) } else { Err("a limit has come".to_owned()) }
}
