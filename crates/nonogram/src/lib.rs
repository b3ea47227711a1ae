//! Nonograms, in black and white or in colour: the rules, the file formats, a solver that also
//! proves a solution unique, hints and grades, the making of puzzles, drawings and books.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.
//!
//! ```
//! use unriddle_nonogram::{Puzzle, Solver, Verdict};
//! use unriddle_search::Limits;
//!
//! let puzzle: Puzzle = r#"{"rows": [[3], [1]], "columns": [[1], [2], [1]]}"#.parse()?;
//! let check = Solver::new().check(&puzzle, &Limits::new())?;
//! assert_eq!(check.verdict(), Verdict::Unique);
//! assert_eq!(check.grid().unwrap().rows(), ["###", ".#."]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod book;
mod check;
pub mod classroom;
mod colours;
mod design;
pub mod draw;
mod fingerprint;
mod grid;
mod notation;
pub mod present;
mod proof;
mod puzzle;
mod row_clues;
mod solver;
mod teach;

pub use check::{Check, Solutions, Verdict};
pub use design::{Ambiguity, Design, Picture, Recipe, Treatment, decode_for_engine};
pub use grid::{Grid, Partial};
pub use notation::{Format, Written, prolog_grid, read, tournament_grid, write};
pub use proof::{Proof, Suspect};
pub use puzzle::{Credits, Ink, Line, MAX_INKS, MAX_SIDE, Puzzle, Run};
pub use row_clues::RowClues;
pub use solver::{Solver, certificate};
pub use teach::{Difficulty, Explanation, Grade, Hint, Mark, Step, Technique};
