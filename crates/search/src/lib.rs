//! Search that knows no puzzle: the traits a problem implements, the algorithms that run on them,
//! and the limits and reports that every solver in unriddle shares.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod algorithm;
mod bailout;
mod driver;
mod game;
mod limits;
mod memory;
mod meter;
mod report;
mod slab;
mod space;

pub use algorithm::{BreadthFirst, IdaStar};
pub use bailout::Bailout;
pub use driver::{Search, Step};
pub use game::{AlphaBeta, Decision, Game, Minimax, Worth};
pub use limits::{Cancel, Limits, Progress};
pub use memory::{MemoryBudget, Reservation};
pub use meter::Meter;
pub use report::{Exhausted, Mismatch, Outcome, Report, Stats, Stop};
pub use slab::Slab;
pub use space::{Goal, Heuristic, Path, Space};
