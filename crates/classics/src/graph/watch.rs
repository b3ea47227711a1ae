//! Holds the reading and the writing of a graph to limits, since a large one takes seconds.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use unriddle_search::{Limits, Meter, Reservation, Stop};

/// Steps between two polls. A step is a token, a name or an edge, so a small graph meets no poll.
const STEPS_PER_POLL: u32 = 1 << 14;
const LONG_LIST: usize = 1024;
/// An item of a list, and the row or the entry in a set of names that is made of it.
const BYTES_PER_ITEM: usize = 48;

/// Once a limit has come, every step is refused. Work that was refused a step may end with any result
/// or flaw, since [`finish`](Self::finish) then gives the limit in its place.
pub(super) struct Watch {
    meter: RefCell<Meter>,
    steps: Cell<u32>,
    /// The bytes of the graph, and those that its reader has asked for.
    graph_bytes: Cell<usize>,
    scratch_bytes: Cell<usize>,
    held: RefCell<Option<Reservation>>,
    stop: Cell<Option<Stop>>,
}

/// What work under a [`Watch`] leaves.
#[derive(Debug)]
pub(super) struct Remains {
    pub(super) time: Option<Duration>,
    _held: Option<Reservation>,
}

impl Watch {
    /// Starts the clock for work that is called `stage`.
    pub(super) fn start(limits: &Limits, stage: &str) -> Self {
        let mut meter = Meter::start(limits);
        meter.stage(format_args!("{stage}"));
        let (steps, graph_bytes, scratch_bytes, held, stop) = Default::default();
        Self { meter: meter.into(), steps, graph_bytes, scratch_bytes, held, stop }
    }

    /// Counts a step, and says whether it may be taken.
    #[inline]
    pub(super) fn allows(&self) -> bool {
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get().is_multiple_of(STEPS_PER_POLL) && self.stop.get().is_none() {
            self.stop.set(self.poll().err());
        }
        self.stop.get().is_none()
    }

    /// The same, with a reader's kind of error.
    #[inline]
    pub(super) fn step(&self) -> Result<(), String> {
        if self.allows() { Ok(()) } else { Err("a limit has come".to_owned()) }
    }

    /// Notes the size that the graph has grown to.
    pub(super) fn weigh(&self, bytes: usize) {
        self.graph_bytes.set(bytes);
    }

    /// Notes bytes that a reader keeps beside the graph, until the end.
    pub(super) fn keep(&self, bytes: usize) {
        self.scratch_bytes.set(self.scratch_bytes.get().saturating_add(bytes));
    }

    /// A step that adds the item of this `index` to a list. Short lists come and go, and are not counted.
    pub(super) fn list(&self, index: usize) -> Result<(), String> {
        if index >= LONG_LIST {
            self.keep(BYTES_PER_ITEM);
        }
        self.step()
    }

    #[cold]
    fn poll(&self) -> Result<(), Stop> {
        let mut meter = self.meter.borrow_mut();
        meter.poll()?;
        let bytes = self.graph_bytes.get().saturating_add(self.scratch_bytes.get()) as u64;
        match &mut *self.held.borrow_mut() {
            Some(held) => held.resize(bytes),
            held => Reservation::new(meter.memory(), bytes).map(|it| *held = Some(it)),
        }
    }

    /// The limit that came, or else the time that is left and the memory of the graph.
    pub(super) fn finish(self) -> Result<Remains, Stop> {
        self.stop.get().map_or(Ok(()), Err)?;
        let mut held = self.held.into_inner();
        if let Some(held) = &mut held {
            held.resize(self.graph_bytes.get() as u64)?;
        }
        Ok(Remains { time: self.meter.borrow().time_left(), _held: held })
    }
}
