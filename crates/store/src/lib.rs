//! Stored files: one envelope that names its content, version and checksum, a way to write a file
//! that a crash cannot leave half done, a cache folder that processes share, and the writer of certificates.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod autosave;
mod cache;
mod certificate;
mod envelope;
mod mapped;
mod output;
mod size_limit;

pub use autosave::Autosave;
pub use cache::{Cache, CachedFile, Turn};
pub use certificate::{Certificate, List, Uncertified};
pub use envelope::{Damage, Format};
pub use mapped::Mapped;
pub use output::{OutputFile, is_written_in_place, write_atomically};
pub use size_limit::BoundedFile;
