//! Why a puzzle has no solution.

use std::fmt;

use unriddle_text::counted;

/// Why no play reaches the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Each jump removes one peg and leaves at least one, which these numbers do not allow.
    #[non_exhaustive]
    PegCount {
        /// The pegs of the start.
        start: usize,
        /// The pegs of the goal.
        goal: usize,
    },
    /// No jump changes a position's class, and no board that meets the goal is in the start's.
    #[non_exhaustive]
    PositionClass,
    /// A complete search found no way.
    #[non_exhaustive]
    Exhaustion,
}

impl Proof {
    /// A stable name: `peg count`, `position class` or `exhaustion`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::PegCount { .. } => "peg count",
            Self::PositionClass => "position class",
            Self::Exhaustion => "exhaustion",
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PegCount { goal: 0, .. } => {
                formatter.write_str("the goal has no peg, and the last peg can never be removed")
            }
            Self::PegCount { start, goal } if start == goal => write!(
                formatter,
                "the start and the goal differ but both have {}, and every jump removes one",
                counted(goal, "peg")
            ),
            Self::PegCount { start, goal } => write!(
                formatter,
                "the goal needs {} but the start has {start}, and no jump adds one",
                counted(goal, "peg")
            ),
            Self::PositionClass => formatter.write_str(
                "the goal lies outside the start's position class, which no jump can change",
            ),
            Self::Exhaustion => {
                formatter.write_str("an exhaustive search found no play that reaches the goal")
            }
        }
    }
}
