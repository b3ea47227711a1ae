//! Stored files: one envelope that names its content, version and checksum, and a way to write a file
//! that a crash cannot leave half done.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod atomic;
mod envelope;

pub use atomic::write_atomically;
pub use envelope::{Damage, Format};
