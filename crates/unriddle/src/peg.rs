//! Peg solitaire, on a line, a grid or a triangle.

pub use unriddle_peg::{
    Board, Goal, Hole, IllegalJump, Jump, Move, Proof, Puzzle, Solution, Solver, read,
};
