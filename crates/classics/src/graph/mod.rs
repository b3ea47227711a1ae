//! Graphs that are written out in full: reading, converting, reversing, and finding a route.
//!
//! ```
//! use unriddle_classics::graph::{Format, Graph};
//!
//! let graph: Graph = "((A (B C)) (B (C)) (C ()))".parse()?;
//! assert_eq!(graph.write(Format::LispEdges), "((A B C) ((A B) (A C) (B C)))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod decimal;
mod digraph;
mod format;
mod notation;

pub use digraph::{Edge, Graph};
pub use format::{Format, FormatHint};
pub use notation::read;
