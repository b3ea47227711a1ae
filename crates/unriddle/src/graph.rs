//! Graphs that are written out: reading, converting, reversing, and finding a route.

pub use unriddle_classics::graph::{
    Edge, Format, FormatHint, Graph, Proof, Puzzle, Route, read, solve,
};
