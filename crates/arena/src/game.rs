//! The record of one game.

use std::fmt;

use serde::{Deserialize, Serialize};
use unriddle_connect4::{History, Player, Size};

/// The faults that are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaultKind {
    /// It did not get ready to play.
    #[serde(rename = "load")]
    Load,
    /// It raised an error, ran out of memory or ended.
    #[serde(rename = "crash")]
    Crash,
    /// Its answer is no legal move.
    #[serde(rename = "illegal move")]
    IllegalMove,
    /// It had not answered by the deadline.
    #[serde(rename = "timeout")]
    Timeout,
}

impl FaultKind {
    /// Its name in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Crash => "crash",
            Self::IllegalMove => "illegal move",
            Self::Timeout => "timeout",
        }
    }
}

/// What an entry did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// A plain account.
    pub account: String,
}

/// What follows the entry's name in a sentence.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deed = match self.kind {
            FaultKind::Load => "failed to load",
            FaultKind::Crash => "crashed",
            FaultKind::IllegalMove => "made an illegal move",
            FaultKind::Timeout => "ran out of time",
        };
        write!(formatter, "{deed}: {}", self.account)
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The winner has four in a row.
    Four,
    /// The board is full.
    Draw,
    /// The loser answered `FAIL`.
    Resignation,
    /// The loser did this.
    Fault(Fault),
}

/// A finished game. Each pair is the first player's and then the second's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// Whether it is a trial against the random mover.
    pub is_trial: bool,
    /// Its place among the trials or among the games, from 1.
    pub number: usize,
    /// The players' names.
    pub players: [String; 2],
    /// The columns played, from 1, those of the opening included.
    pub columns: Vec<usize>,
    /// How many of them the referee played.
    pub opening: usize,
    /// The wall time of each move after the opening.
    pub seconds: Vec<f64>,
    /// 0 for the first player and 1 for the second.
    pub winner: Option<usize>,
    /// How it ended.
    pub ending: Ending,
    /// What each printed.
    pub logs: [String; 2],
}

impl Game {
    /// The side that is at fault, and how.
    pub fn fault(&self) -> Option<(usize, &Fault)> {
        match &self.ending {
            Ending::Fault(fault) => Some((1 - self.winner?, fault)),
            _ => None,
        }
    }

    /// `four`, `draw`, `resignation`, or the kind of fault.
    pub fn reason(&self) -> &'static str {
        match &self.ending {
            Ending::Four => "four",
            Ending::Draw => "draw",
            Ending::Resignation => "resignation",
            Ending::Fault(fault) => fault.kind.name(),
        }
    }

    /// The winner's name.
    pub fn victor(&self) -> Option<&str> {
        self.winner.map(|side| self.players[side].as_str())
    }

    /// The columns as the other verbs read them.
    pub fn moves(&self) -> String {
        unriddle_connect4::to_moves(&self.columns, Size::STANDARD)
    }

    /// The same as numbers.
    pub fn played(&self) -> Vec<usize> {
        self.columns.clone()
    }

    /// `first` or `second`, unless it was drawn.
    pub fn winning_side(&self) -> Option<&'static str> {
        self.winner.map(|side| ["first", "second"][side])
    }

    /// How it ended, in a sentence.
    pub fn verdict(&self) -> String {
        let Some(side) = self.winner else { return "drawn on a full board".to_owned() };
        let (winner, loser) = (&self.players[side], &self.players[1 - side]);
        match &self.ending {
            Ending::Fault(fault) => format!("{winner} wins, as {loser} {fault}"),
            Ending::Resignation => format!("{winner} wins, as {loser} resigned"),
            _ => format!("{winner} wins with four in a row at move {}", self.columns.len()),
        }
    }

    /// Its moves, if they are legal and lead to the ending that it states.
    pub fn history(&self) -> Option<History> {
        let history = History::new(Size::STANDARD, &self.columns).ok()?;
        let board = history.board();
        let four = board.winner().map(|player| usize::from(player == Player::Second));
        let holds = match self.ending {
            Ending::Four => four.is_some() && four == self.winner,
            Ending::Draw => board.is_finished() && (four, self.winner) == (None, None),
            _ => !board.is_finished() && self.winner.is_some_and(|side| side < 2),
        };
        (holds && self.opening.checked_add(self.seconds.len()) == Some(self.columns.len()))
            .then_some(history)
    }
}
