//! The verbs of the cache.

use crate::local::Local;

pub const VERBS: &[Local] = &[];
