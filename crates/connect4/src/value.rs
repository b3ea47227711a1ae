//! The game-theoretic value of a position: who wins, and with which stone.
//!
//! A win with stone number `n` on a board of `c` cells has the score `(c + 2 - n) / 2`, rounded down. A
//! loss has its negative, and a draw has 0. The solver's code calls that number the *margin*.

use std::cmp::Ordering;
use std::fmt;

use unriddle_text::counted;

use crate::solver::Interval;
use crate::{Board, Player};

/// The margin of a win with stone number `stone`; 0 if the board is full before that.
#[inline(always)]
pub(crate) fn win_with(stone: i64, cells: i64) -> i64 {
    ((cells + 2 - stone) >> 1).max(0)
}

/// The outcome of a game for one side: a win, a draw or a loss.
#[doc(alias = "outcome")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    /// The opponent gets four in a row.
    Loss,
    /// Nobody does.
    Draw,
    /// This side does.
    Win,
}

/// `win`, `draw` or `loss`.
impl fmt::Display for Fate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// The result of perfect play from a position, seen by the side to move: the winner hurries and the
/// loser delays. It displays in words, as `the second player wins in 9 moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    margin: i64,
    stones: i64,
    cells: i64,
}

impl Value {
    pub(crate) fn new(board: &Board, margin: i64) -> Self {
        Self { margin, stones: board.stones() as i64, cells: board.size().cells() as i64 }
    }

    /// The value of a game that is over.
    pub(crate) fn of_finished(board: &Board) -> Option<Self> {
        let mut value = Self::new(board, 0);
        if board.winner().is_some() {
            value.margin = -win_with(value.stones, value.cells);
        }
        board.is_finished().then_some(value)
    }

    /// The same result as the player who has just moved saw it, before moving.
    pub(crate) fn before_the_move(self) -> Self {
        Self { margin: -self.margin, stones: self.stones - 1, ..self }
    }

    pub(crate) fn margin(self) -> i64 {
        self.margin
    }

    /// 0 for a draw. Otherwise `(cells + 1 - stones) / 2`, rounded down, for the stones on the board before
    /// the winning one, as Pons and Steininger have it; positive if the side to move wins.
    pub fn score(self) -> i32 {
        self.margin as i32
    }

    /// How the game ends for the side to move.
    pub fn fate(self) -> Fate {
        match self.margin.cmp(&0) {
            Ordering::Less => Fate::Loss,
            Ordering::Equal => Fate::Draw,
            Ordering::Greater => Fate::Win,
        }
    }

    /// Who wins, unless it is a draw.
    pub fn winner(self) -> Option<Player> {
        let mover = if self.stones % 2 == 0 { Player::First } else { Player::Second };
        match self.fate() {
            Fate::Loss => Some(mover.opponent()),
            Fate::Draw => None,
            Fate::Win => Some(mover),
        }
    }

    /// How many more stones the winner plays, the winning one included.
    pub fn moves_to_win(self) -> Option<usize> {
        self.winner().map(|_| self.stones_to_come().div_ceil(2))
    }

    /// How many more stones both sides play.
    pub(crate) fn stones_to_come(self) -> usize {
        (self.last_stone() - self.stones).max(0) as usize
    }

    /// The number of the stone that ends the game.
    pub(crate) fn last_stone(self) -> i64 {
        let Some(winner) = self.winner() else { return self.cells };
        let latest = self.cells + 2 - 2 * self.margin.abs();
        latest - i64::from((latest % 2 == 1) != (winner == Player::First))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner(), self.stones_to_come()) {
            (Some(winner), 0) => write!(formatter, "{winner} has won"),
            (Some(winner), stones) => {
                write!(formatter, "{winner} wins in {}", counted(stones.div_ceil(2), "move"))
            }
            (None, 0) => formatter.write_str("the game is drawn"),
            (None, _) => formatter.write_str("it is a draw"),
        }
    }
}

/// The bounds on a position's value that a weak or a stopped search has proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub(crate) least: Value,
    pub(crate) most: Value,
}

impl Bounds {
    pub(crate) fn new(board: &Board, known: Interval) -> Self {
        Self { least: Value::new(board, known.least), most: Value::new(board, known.most) }
    }

    /// The value, if the bounds have met.
    pub fn exact(self) -> Option<Value> {
        (self.least == self.most).then_some(self.least)
    }

    /// How the game ends for the side to move, if both bounds agree on that.
    pub fn fate(self) -> Option<Fate> {
        (self.least.fate() == self.most.fate()).then(|| self.least.fate())
    }

    /// The side to move does at least this well.
    pub fn lower(self) -> Value {
        self.least
    }

    /// The side to move does at most this well.
    pub fn upper(self) -> Value {
        self.most
    }
}
