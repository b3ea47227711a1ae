//! Stored files: one envelope that names its content, version and checksum, a way to write a file
//! that a crash cannot leave half done, and a cache folder that processes share.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod atomic;
mod cache;
mod envelope;
mod mapped;

pub use atomic::write_atomically;
pub use cache::{Cache, CachedFile, Turn};
pub use envelope::{Damage, Format};
pub use mapped::Mapped;
