//! Graphs that are written out in full: reading, converting, reversing, and finding a route.
//!
//! ```
//! use unriddle_classics::graph::{Format, Graph, Puzzle, solve};
//! use unriddle_search::Limits;
//!
//! let graph: Graph = "((A (B C)) (B (C)) (C ()))".parse()?;
//! assert_eq!(graph.write(Format::LispEdges), "((A B C) ((A B) (A C) (B C)))");
//!
//! let report = solve(&Puzzle::new(&graph, "A", "C")?, &Limits::new())?;
//! assert_eq!(report.solution().map(|route| route.length()), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod decimal;
mod digraph;
pub mod draw;
mod format;
mod notation;
pub mod present;
mod puzzle;
mod solver;
mod watch;

pub use digraph::{Edge, Graph};
pub use format::{Format, FormatHint};
pub use notation::{Loaded, ReadOptions, Unread, read, read_heuristic, read_within};
pub use puzzle::{Proof, Puzzle, Route};
pub use solver::{Heuristic, Laboratory, certificate, solve};
