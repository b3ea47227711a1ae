//! Toads and frogs. [`Frogs`] is a [`Space`](crate::search::Space), ready for any algorithm.

pub use unriddle_classics::frogs::{Frogs, Piece, Row, Solution, solve};
