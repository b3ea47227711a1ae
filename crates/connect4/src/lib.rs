//! Connect-4 on any board of up to 128 bits: exact values, analysis, game reviews, a player that keeps
//! a deadline, and opening books.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.
//!
//! ```
//! use unriddle_connect4::{Board, Solver};
//! use unriddle_search::Limits;
//!
//! let board: Board = "4455".parse()?;
//! let report = Solver::new().solve(&board, &Limits::new())?;
//! let value = report.solution().expect("there was no limit");
//! assert_eq!(value.score(), 18);
//! assert_eq!(value.to_string(), "the first player wins in 2 moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bitboard;
mod board;
mod book;
mod certificate;
mod count;
pub mod draw;
mod notation;
mod player;
pub mod present;
mod review;
mod solve;
mod solver;
pub mod tactics;
mod ugi;
mod value;

pub use analysis::Analysis;
pub use board::{Board, IllegalMove, Player, Size};
pub use book::{Book, Coverage, Ledger, STANDARD_BOOK, Share};
pub use certificate::certificate;
pub use count::{Census, Counter, Sample};
pub use notation::{
    Format, MoveNotation, ReadOptions, Record, linked_moves, read, read_with, to_lisp, to_moves,
};
pub use player::{Basis, Choice, Level, Lookahead, Strategy};
pub use review::{FirstMistake, History, Mistake, Review, ReviewedMove, first_mistake};
pub use solver::{Checkpoint, Solver};
pub use ugi::UgiEngine;
pub use value::{Bounds, Fate, Value};
