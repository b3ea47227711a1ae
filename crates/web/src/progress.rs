//! The lines that a stream carries before its answer.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use unriddle_search::Progress;

const PAUSE: Duration = Duration::from_millis(100);

/// Picks, from the thousands of reports that a search makes in a second, those worth a line.
pub(crate) struct Sieve {
    started: Instant,
    /// When the last line was made, and the nodes that the last with a frontier had expanded.
    last: Mutex<(Duration, u64)>,
}

impl Sieve {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now(), last: Mutex::default() }
    }

    /// Ten lines a second. A frontier gets one whenever its search has grown by a twelfth, so that even
    /// a quick search leaves its whole curve.
    pub(crate) fn line(&self, progress: Progress<'_>) -> Option<Value> {
        let (now, stats) = (self.started.elapsed(), progress.stats);
        let (time, nodes) = &mut *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let has_grown = progress.frontier.is_some() && stats.expanded > *nodes + *nodes / 12;
        if !has_grown && now < *time + PAUSE {
            return None;
        }
        (*time, *nodes) = (now, progress.frontier.map_or(0, |_| stats.expanded));
        let seconds = now.as_micros() as f64 / 1e6;
        let mut line = json!({
            "status": "running",
            "stage": progress.stage,
            "stats": {"expanded": stats.expanded, "generated": stats.generated, "seconds": seconds},
        });
        if let Some(frontier) = progress.frontier {
            (line["frontier"], line["stats"]["peak_states"]) =
                (frontier.into(), stats.peak_states.into());
        }
        Some(line)
    }
}

/// The line of something that a verb has found out.
pub(crate) fn finding(name: &str, value: Value) -> Value {
    json!({"status": "running", name: value})
}
