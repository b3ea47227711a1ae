//! Solves peg solitaire, sliding tiles, nonograms and Connect-4, and proves what cannot be solved.
//! Under the four families lies [`search`], a library for any puzzle.
//!
//! Every family has the same parts: a board that is parsed from text and is always valid, and a
//! `Solver` that takes [`Limits`](search::Limits) and gives a [`Report`](search::Report).
//!
//! ```
//! use unriddle::search::Limits;
//! use unriddle::tiles::{Goal, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new("8 6 7 / 2 5 4 / 3 0 1".parse()?, &Goal::BlankLast)?;
//! let report = Solver::new().solve(&puzzle, &Limits::new())?;
//! assert_eq!(report.solution().map(|solution| solution.length()), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What these pages show stays in every later release. Items that they hide are internal.
//!
//! The default feature `cli` builds the command. A library needs none of it:
//! `default-features = false`.

pub mod connect4;
pub mod frogs;
pub mod graph;
pub mod nonogram;
pub mod peg;
pub mod search;
pub mod tiles;

pub use unriddle_text::{Entries, Entry, InputError, Place};
