//! Toads and frogs. A row holds toads, frogs and one gap, and the frogs must come to the left of the gap and
//! the toads to its right. A piece steps into the gap, or jumps over one piece into it.
//!
//! `line` is all that the generic algorithms need, and the model for a puzzle of your own.

mod certificate;
pub mod draw;
mod estimates;
mod line;
mod notation;
pub mod present;
mod puzzle;
mod review;
mod rules;
mod solver;

pub use certificate::certificate;
pub use notation::{Start, WrittenMove, read, read_moves};
pub use puzzle::Puzzle;
pub use review::{Mistake, Play, Review, review};
pub use rules::{Frogs, Illegal, MOST_PAIRS, Piece, Row};
pub use solver::{Solution, audit, count, experiment, shortest, solve};
