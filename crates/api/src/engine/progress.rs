//! The lines that a stream carries before its answer.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use unriddle_platform::now;
use unriddle_search::Progress;

use super::Setting;
use crate::protocol::{self, Work};

const PAUSE: Duration = Duration::from_millis(100);

impl Setting {
    /// Has `listener` hear the progress of the task's searches, and what its verb finds out on the way.
    pub fn watch(&mut self, listener: impl Fn(protocol::Progress) + Clone + Send + Sync + 'static) {
        let sieve = Sieve { started: now(), last: Mutex::default() };
        self.listener = Some(Arc::new(listener.clone()));
        self.hooks = std::mem::take(&mut self.hooks)
            .with_progress(move |progress| sieve.line(progress).into_iter().for_each(&listener));
    }
}

/// Picks, from the thousands of reports that a search makes in a second, those worth a line.
struct Sieve {
    started: Duration,
    /// When the last line was made, and the nodes that the last with a frontier had expanded.
    last: Mutex<(Duration, u64)>,
}

impl Sieve {
    /// Ten lines a second. A frontier gets one whenever its search has grown by a twelfth, so that even
    /// a quick search leaves its whole curve.
    fn line(&self, progress: Progress<'_>) -> Option<protocol::Progress> {
        let (now, stats) = (now().saturating_sub(self.started), progress.stats);
        let (time, nodes) = &mut *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let has_grown = progress.frontier.is_some() && stats.expanded > *nodes + *nodes / 12;
        if !has_grown && now < *time + PAUSE {
            return None;
        }
        (*time, *nodes) = (now, progress.frontier.map_or(0, |_| stats.expanded));
        Some(protocol::Progress {
            stage: Some(progress.stage.to_owned()),
            stats: Some(Work::new(stats, progress.frontier.is_some(), Some(now))),
            frontier: progress.frontier,
            ..protocol::Progress::default()
        })
    }
}
