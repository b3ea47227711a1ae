//! Solving as a person does: the techniques, how hard a puzzle is, and each deduction in words.

mod grade;
mod mistakes;
mod step;
mod tutor;
mod wording;

use unriddle_search::{Mismatch, Stop};

pub(crate) use self::grade::assess;
pub use self::grade::{Difficulty, Grade};
pub use self::step::{Mark, Step, Technique};
pub use self::tutor::{Explanation, Hint};

/// What ends a piece of work early.
pub(crate) enum Halt {
    Stop(Stop),
    Mismatch(Mismatch),
}

impl Halt {
    /// The limit that came, or else the bug.
    pub fn into_stop(self) -> Result<Stop, Mismatch> {
        match self {
            Self::Stop(stop) => Ok(stop),
            Self::Mismatch(mismatch) => Err(mismatch),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Mismatch> for Halt {
    fn from(mismatch: Mismatch) -> Self {
        Self::Mismatch(mismatch)
    }
}
