//! Findings that a verb announces before its answer, such as each generation of an evolution.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

type Ear = dyn Fn(&'static str, Value) + Send + Sync;

/// Hears each finding, as a name and a JSON value. The default hears nothing.
#[derive(Clone, Default)]
pub struct Listener(Option<Arc<Ear>>);

impl Listener {
    /// One that calls `hear`.
    pub fn new(hear: impl Fn(&'static str, Value) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(hear)))
    }

    pub(crate) fn tell(&self, name: &'static str, finding: impl FnOnce() -> Value) {
        if let Some(hear) = &self.0 {
            hear(name, finding());
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Listener").field(&self.0.is_some()).finish()
    }
}
