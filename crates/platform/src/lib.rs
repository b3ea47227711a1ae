//! All that the solvers do differently in the WebAssembly build: they ask JavaScript for the time, and for
//! the large parts that most visits never need.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

pub mod javascript;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Whether this is the build of `scripts/site`. Both sides of a test of it are compiled and linted
/// everywhere, and the linker drops what the other side alone uses.
pub const IS_SITE: bool = cfg!(site);

/// The time since some fixed moment.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if IS_SITE { Duration::from_secs_f64(javascript::seconds()) } else { START.elapsed() }
}
