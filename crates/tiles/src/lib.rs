//! Sliding tiles on any rectangle, towards any goal: rules, notation, solvers and drawing.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.
//!
//! ```
//! use unriddle_search::Limits;
//! use unriddle_tiles::{Goal, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new("1 2 3 / _ 4 6 / 7 5 8".parse()?, &Goal::BlankLast)?;
//! let report = Solver::new().solve(&puzzle, &Limits::new())?;
//! let solution = report.solution().ok_or("no solution")?;
//! assert_eq!(solution.moves(), [4, 5, 8]);
//! assert!(solution.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod draw;
mod goal;
mod notation;
mod proof;
mod puzzle;
mod settings;
mod solution;
mod solver;

pub use board::Board;
pub use goal::Goal;
pub use notation::read;
pub use proof::Proof;
pub use puzzle::Puzzle;
pub use settings::{Settings, TableSize};
pub use solution::{LowerBound, Solution};
pub use solver::Solver;
pub use solver::laboratory::experiment;
