//! One switch for Ctrl-C and a time limit, for work that is no search and so has no meter.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use unriddle_search::{Cancel, Stop};

use crate::exit::INTERRUPT;

const TICK: Duration = Duration::from_millis(10);

pub struct Alarm {
    pub cancel: Cancel,
    /// Its watcher ends when this is dropped.
    _alive: Sender<()>,
}

impl Alarm {
    pub fn set(time_limit: Option<Duration>) -> Self {
        let (alive, ticks) = channel();
        let Some(limit) = time_limit else {
            return Self { cancel: INTERRUPT.clone(), _alive: alive };
        };
        let (cancel, started) = (Cancel::new(), Instant::now());
        let switch = cancel.clone();
        std::thread::spawn(move || {
            while ticks.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if INTERRUPT.is_cancelled() || started.elapsed() >= limit {
                    return switch.cancel();
                }
            }
        });
        Self { cancel, _alive: alive }
    }

    /// Why it has rung, if it has.
    pub fn reason(&self) -> Option<Stop> {
        let reason = if INTERRUPT.is_cancelled() { Stop::Cancelled } else { Stop::Time };
        self.cancel.is_cancelled().then_some(reason)
    }
}
