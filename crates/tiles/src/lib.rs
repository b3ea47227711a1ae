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
pub mod certificate;
pub mod draw;
mod goal;
mod layer;
mod metric;
mod moves;
mod notation;
pub mod present;
mod proof;
mod puzzle;
mod scramble;
mod settings;
mod solution;
mod solver;
mod subgoals;
mod teach;

pub use board::Board;
pub use goal::Goal;
pub use layer::{Sample, sample};
pub use metric::Metric;
pub use moves::{Notation, multi_tile_length, read_moves};
pub use notation::{read, read_puzzles};
pub use proof::Proof;
pub use puzzle::Puzzle;
pub use settings::{Settings, TableSize};
pub use solution::{LowerBound, Solution};
pub use solver::census::{Census, count, count_in};
pub use solver::checkpoint::Checkpoint;
pub use solver::laboratory::{audit, experiment};
#[cfg(feature = "training")]
pub use solver::shortening::training::train;
pub use solver::split::{Branch, Iteration, Split};
pub use solver::{MULTI_TILE_TABLE_CELLS, Solver, TABLE_CELLS};
pub use subgoals::{Obstacle, Plan, Schedule, Stage, Staged, Unfinished};
pub use teach::{Detour, Explanation, Hint, Review, SNAKE_CELLS, SnakeWalk, hint, review, snake};
