//! The verbs that run other people's programs, which need Unix.

mod alarm;
mod conditions;
mod qualify;
mod tournament;

pub use qualify::Qualify;
pub use tournament::Tournament;
