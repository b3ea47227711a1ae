//! Whether a puzzle can be solved, decided without search.
//!
//! A move swaps the blank with a tile and takes the blank one step. So the swaps that turn the
//! start into the goal, and the steps between the blank's two places, are both even or both odd.
//! With two rows and two columns or more, nothing else stands in the way (Johnson and Story, 1879).
//! In a single line no tile can pass another.

use std::fmt;

use unriddle_text::counted;

use crate::Puzzle;
use crate::board::BLANK;

/// Why no sequence of moves reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// One of these two numbers is even and the other odd.
    #[non_exhaustive]
    Parity {
        /// The fewest swaps of any two cells that turn the start into the goal.
        swaps: usize,
        /// The fewest steps from the blank's place in the start to its place in the goal.
        steps: usize,
    },
    /// The board is a single row or column, and two tiles are the wrong way round.
    #[non_exhaustive]
    Order {
        /// The tile that comes first in the start.
        first: u16,
        /// The tile that comes first in the goal.
        second: u16,
    },
    /// A search saw every board that can be reached.
    Exhaustion,
}

impl Proof {
    /// A stable word for programs: `parity`, `order` or `exhaustion`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Parity { .. } => "parity",
            Self::Order { .. } => "order",
            Self::Exhaustion => "exhaustion",
        }
    }

    /// The proof that `puzzle` has no solution; `None` exactly when it has one.
    pub(crate) fn against(puzzle: &Puzzle) -> Option<Self> {
        let (start, goal) = (puzzle.start(), puzzle.goal());
        if start.rows() == 1 || start.columns() == 1 {
            let [starts, goals] = [start, goal]
                .map(|board| board.tiles().iter().copied().filter(|&tile| tile != BLANK));
            let (first, second) = starts.zip(goals).find(|(found, wanted)| found != wanted)?;
            // Every place of the blank was tried for a goal with `?`, and no one pair need be to blame.
            let order = Self::Order { first, second };
            return Some(if puzzle.is_partial() { Self::Exhaustion } else { order });
        }
        let (from, to) = (start.blank(), goal.blank());
        let steps = from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
        let swaps = fewest_swaps(puzzle);
        (swaps % 2 != steps % 2).then_some(Self::Parity { swaps, steps })
    }
}

/// Each swap sends one tile home for good, so the count takes linear time.
fn fewest_swaps(puzzle: &Puzzle) -> usize {
    let homes = puzzle.goal().cells_by_tile();
    let mut tiles = puzzle.start().tiles().to_vec();
    let mut swaps = 0;
    for cell in 0..tiles.len() {
        loop {
            let home = homes[usize::from(tiles[cell])];
            if home == cell {
                break;
            }
            tiles.swap(cell, home);
            swaps += 1;
        }
    }
    swaps
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = |count: usize| if count.is_multiple_of(2) { "even" } else { "odd" };
        match *self {
            Self::Exhaustion => formatter.write_str("a complete search did not meet the goal"),
            Self::Parity { swaps, steps } => write!(
                formatter,
                "the board is {} from the goal ({}) and the blank is {} from its place ({}), \
                 but every move is one swap and one step, so both would have to be even or both odd",
                counted(swaps, "swap"),
                parity(swaps),
                counted(steps, "step"),
                parity(steps),
            ),
            Self::Order { first, second } => write!(
                formatter,
                "tile {first} comes before tile {second} and must end after it, \
                 but tiles in a single line cannot pass each other"
            ),
        }
    }
}
