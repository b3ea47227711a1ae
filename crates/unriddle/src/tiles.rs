//! Sliding tiles, on any rectangle and to any goal.

pub use unriddle_tiles::{Board, Goal, LowerBound, Proof, Puzzle, Solution, Solver, read};
