//! Runs a verb on a puzzle within limits. It opens no file and starts no thread of its own, and it knows of
//! the machine only what its [`Host`] says.

mod action;
mod answer;
mod binding;
mod call;
mod certification;
mod declaration;
mod duplicates;
mod job;
mod lease;
mod progress;
mod reply;
mod runner;
mod saved;
mod verb;

pub use action::{Action, Task};
pub use answer::{Answer, Fields};
pub use binding::Manuscript;
pub use call::{Call, Content};
pub use declaration::Declaration;
pub(crate) use declaration::verb;
pub use duplicates::Duplicates;
pub use job::{Host, Setting, Solvers};
pub(crate) use job::{Job, derived_seed};
pub use reply::{Failure, Refutation, Reply};
pub(crate) use reply::{best, known, so_far};
pub use runner::Engine;
pub(crate) use verb::Answered;
pub use verb::{Input, Reader, Weight};
