//! Peg solitaire on lines, grids and triangles: the rules, the notation, a solver and drawings.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.
//!
//! ```
//! use unriddle_peg::{Board, Puzzle, Solver};
//! use unriddle_search::Limits;
//!
//! let start: Board = "O O _ O".parse()?;
//! let puzzle = Puzzle::new(start, Some(&"b1".parse()?))?;
//! let report = Solver::new().solve(&puzzle, &Limits::new())?;
//! let solution = report.solution().expect("this line has a solution");
//! assert_eq!(solution.to_string(), "a1-c1, d1-b1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod census;
pub mod certificate;
pub mod draw;
mod hole;
mod learning;
mod notation;
pub mod present;
mod preset;
mod proof;
mod puzzle;
mod random;
mod shape;
mod solution;
mod solver;

pub use board::{Board, IllegalJump};
pub use census::{Census, Scope, Tally};
pub use hole::{Hole, Jump};
pub use learning::{Gene, Genes, Learner, Lesson, Offspring, RandomPlay, Round, Rules};
pub use notation::{GOAL_COMMENT, Symbols, Written, read, read_jumps, read_with};
pub use proof::{Pagoda, Parity, Proof};
pub use puzzle::{Goal, Puzzle};
pub use random::generate;
pub use solution::{Move, Solution};
pub use solver::laboratory::experiment;
pub use solver::review::{Blunder, Review, review};
pub use solver::{Finishes, Hint, Solver};
