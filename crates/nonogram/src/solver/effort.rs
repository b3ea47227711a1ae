//! Polls the limits by work done, since a line may take ten nanoseconds or a hundred microseconds.

use unriddle_search::{Limits, Meter, Stop};

/// Steps between two polls. A step is a few nanoseconds of work.
const STEPS_PER_POLL: u64 = 1 << 17;

/// A meter, and a count of the work that is too fine for it.
pub(super) struct Effort {
    pub meter: Meter,
    steps: u64,
    next_poll: u64,
}

impl Effort {
    pub fn start(limits: &Limits) -> Self {
        Self { meter: Meter::start(limits), steps: 0, next_poll: STEPS_PER_POLL }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps >= self.next_poll {
            self.next_poll = self.steps + STEPS_PER_POLL;
            self.meter.poll()?;
        }
        Ok(())
    }

    /// The steps spent so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}
