//! Escaped SVG in one palette. It knows no puzzle.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

pub mod palette;
mod svg;

pub use svg::{Anchor, Colour, Svg};
