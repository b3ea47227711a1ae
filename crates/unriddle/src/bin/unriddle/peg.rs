//! The verbs of peg solitaire that are no requests.

use crate::local::Local;

pub const VERBS: &[Local] = &[];
