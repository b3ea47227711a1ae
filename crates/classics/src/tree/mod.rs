//! Game trees: minimax and alpha-beta as a textbook runs and draws them.
//!
//! [`search`] runs on any [`Game`] and keeps a record, from which come the picture and the steps. A
//! [`Tree`] is the game that is written out whole.

mod certificate;
pub mod draw;
mod minimax;
mod notation;
pub mod present;
mod record;
mod rules;
mod solver;

pub use certificate::certificate;
pub use minimax::{Algorithm, Decision, Game, Position, search};
pub use notation::read;
pub use record::{Bound, Record, Visit, Window};
pub use rules::{MOST_DEPTH, MOST_NODES, Node, Side, Tree, spelled};
pub use solver::{Event, Path, Solution, Step, generate, solve};
