//! The answer for a game that a caller has described in functions of their own.

pub use unriddle_classics::tree::{Algorithm, Decision, Game, Position, Side, search};
use unriddle_classics::tree::{Record, present};
use unriddle_search::Stats;

use crate::engine::Fields;
use crate::families::prelude::*;

/// The `source` of these answers.
pub const SOURCE: &str = "game";
/// The nodes to record of a game's search, which is more than a picture has room for.
pub const RECORDED: usize = 400;

/// The value and the moves are the caller's to add, since JSON has neither infinities nor its objects.
#[derive(Serialize)]
struct Solution {
    algorithm: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves_seen: Option<u64>,
}

/// What one search came to: its record and its best move in words, or the limit that stopped it.
pub fn searched(
    algorithm: Algorithm,
    result: Result<(Record, Option<String>), Stop>,
    stats: Stats,
) -> (Reply, Fields) {
    let leaves_seen = result.as_ref().ok().map(|it| it.0.root.leaves_seen);
    let reply = result.map_or_else(Reply::stopped, |(record, best)| {
        Reply::solved().presented(move |out| present::decision(&record, best.as_deref(), out))
    });
    (reply.stats(stats), Fields::of(&Solution { algorithm: algorithm.to_string(), leaves_seen }))
}
