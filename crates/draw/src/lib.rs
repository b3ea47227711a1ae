//! Escaped SVG in one palette, with charts and trees. It knows no puzzle.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

pub mod chart;
pub mod palette;
mod svg;
pub mod tree;

pub use svg::{Anchor, Colour, Svg};
