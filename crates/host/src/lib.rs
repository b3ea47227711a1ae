//! What a computer gives the engine and a browser lacks: files, a cache folder, threads, a measure of its
//! memory, a clock and an environment.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod allocator;
mod backlog;
pub mod books;
mod files;
mod machine;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

pub use backlog::{Backlog, Lease};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
pub use files::{read_all, read_file};
use unriddle_api::engine::{Engine, Host};
use unriddle_api::protocol::LimitOptions;

/// An engine whose threads and memory are those of `defaults`, or else this machine's cores and half its
/// memory.
pub fn engine(defaults: LimitOptions) -> Engine {
    // Whoever names a limit means the process to keep to it, which is worth some page faults.
    if defaults.memory_limit.is_some() {
        allocator::return_freed_tables();
    }
    let wanted = defaults.threads.map_or_else(machine::cores, usize::from);
    let host = Host {
        threads: wanted.min(machine::most_threads()),
        memory: defaults.bytes().unwrap_or_else(usual_memory),
        cache_folder: cache_folder(),
        read_file: files::read_if_there,
        write_file: unriddle_store::write_atomically,
        entropy,
    };
    Engine::new(host, defaults)
}

/// The bytes of an engine that is given no limit: half of what the process may use.
pub fn usual_memory() -> u64 {
    machine::memory() / 2
}

/// Where large tables are kept: `UNRIDDLE_CACHE_DIR`, or else in the platform's cache folder.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("UNRIDDLE_CACHE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(choose_native_strategy().ok()?.cache_dir().join("unriddle"));
    chosen.map(PathBuf::from).or_else(usual)
}

/// A number that differs from call to call.
pub fn entropy() -> u64 {
    RandomState::new().hash_one(())
}
