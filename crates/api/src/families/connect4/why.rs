//! The fields that go with the `explanation` of a move.

use unriddle_connect4::tactics::{Explanation, Kind, Tactic};

use crate::families::prelude::*;

#[derive(Serialize, JsonSchema)]
pub(super) struct Why {
    /// What the `explanation` points to: `win`, `block`, `double_threat`, `only_safe_move` or `zugzwang`.
    /// For a mistake it is a winning one of these, after `misses_` or `allows_`.
    #[schemars(extend("x-csv" = false))]
    explanation_kind: String,
    /// The cells of the fours that it speaks of, each as its column and its row, from 1 at the left and at
    /// the bottom.
    #[schemars(extend("x-csv" = false))]
    explanation_cells: Vec<[usize; 2]>,
}

impl From<&Explanation> for Why {
    fn from(explanation: &Explanation) -> Self {
        let (prefix, tactic) = match explanation.kind {
            Kind::Plays(tactic) => ("", tactic),
            Kind::Misses(tactic) => ("misses_", tactic),
            Kind::Allows(tactic) => ("allows_", tactic),
        };
        let name = match tactic {
            Tactic::Win => "win",
            Tactic::Block => "block",
            Tactic::DoubleThreat => "double_threat",
            Tactic::OnlySafeMove => "only_safe_move",
            Tactic::Zugzwang => "zugzwang",
        };
        Self {
            explanation_kind: format!("{prefix}{name}"),
            explanation_cells: explanation.cells.iter().map(|&cell| cell.into()).collect(),
        }
    }
}

/// Gives `reply` the sentence of `explanation`, if there is one, and makes the other fields.
pub(super) fn explained(reply: Reply, explanation: Option<&Explanation>) -> (Reply, Option<Why>) {
    match explanation {
        Some(it) => (reply.explained(it.sentence.clone()), Some(it.into())),
        None => (reply, None),
    }
}
