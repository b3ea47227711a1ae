//! The fields that give a position's value.

use std::ops::RangeInclusive;

use unriddle_connect4::{Bounds, Fate, Player, Record, Value};

use crate::families::prelude::*;

spelling! {
    Fate => named([Fate::Win, Fate::Draw, Fate::Loss]);
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub(super) enum Side {
    First,
    Second,
}

impl From<Player> for Side {
    fn from(player: Player) -> Self {
        if player == Player::First { Self::First } else { Self::Second }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Valued {
    /// The score for the side to move: 0 for a draw, and the further from 0 the earlier the win or the loss.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// What perfect play brings the side to move.
    outcome: Spelled<Fate>,
    /// Who wins with perfect play.
    winner: Option<Side>,
    /// The moves that the winner still needs, if that is known.
    moves_to_win: Option<usize>,
    /// Whether the game is over already.
    finished: bool,
}

/// The fields of `value`, if it is known. If the input states another score, `reply` becomes a "no".
pub(super) fn valued(
    reply: Reply,
    record: &Record,
    value: Option<Value>,
) -> (Reply, Option<Valued>) {
    let Some(value) = value else { return (reply, None) };
    let (score, moves_to_win) = (Some(value.score()), value.moves_to_win());
    let fields = Valued { score, moves_to_win, ..outcome(record, value) };
    (judged(reply, record, value.score()..=value.score()), Some(fields))
}

/// The same for `bounds`, which can tell who wins and not how soon.
pub(super) fn bounded(reply: Reply, record: &Record, bounds: Bounds) -> (Reply, Option<Valued>) {
    let fields = bounds.fate().map(|_| outcome(record, bounds.lower()));
    (judged(reply, record, bounds.lower().score()..=bounds.upper().score()), fields)
}

fn outcome(record: &Record, value: Value) -> Valued {
    Valued {
        score: None,
        outcome: Spelled(value.fate()),
        winner: value.winner().map(Side::from),
        moves_to_win: None,
        finished: record.board().is_finished(),
    }
}

fn judged(reply: Reply, record: &Record, possible: RangeInclusive<i32>) -> Reply {
    match record.stated_score().filter(|stated| !possible.contains(stated)) {
        Some(stated) => {
            reply.fails_if(true).saying(format!("the input's score, {stated}, is wrong"))
        }
        None => reply,
    }
}
