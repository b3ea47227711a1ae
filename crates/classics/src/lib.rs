//! Small problems from the classroom. Frogs and graphs are also the model for adding a puzzle of your own.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

pub mod frogs;
pub mod graph;
pub mod tree;
