//! `connect4 move`.

use std::time::Duration;

use unriddle_connect4::tactics::explain_move;
use unriddle_connect4::{Basis, Fate, Format, Level, Record, present, to_lisp};

use super::setup::Setup;
use super::value::Side;
use super::why::{Why, explained};
use crate::families::prelude::*;

const USUAL_TIME: Duration = Duration::from_secs(2);

spelling! {
    Level => json_schema!({"type": ["string", "integer"], "examples": ["random", "easy", "medium", "hard", "perfect"]});
}

/// Choose a move within the time limit (default 2s), and say whether it is proven
#[derive(Deserialize, JsonSchema)]
pub(super) struct MoveOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// How well to play: random, easy, medium, hard, perfect, or a number of stones to look ahead
    /// [default: perfect]
    level: Option<Spelled<Level>>,
    /// How to write the answer; lisp gives the new board, as a list of columns [default: text]
    output_format: Option<Form>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Form {
    Text,
    Lisp,
}

/// The move that was chosen.
#[derive(Serialize, JsonSchema)]
pub(super) struct Choice {
    /// Who has won, if the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<Side>>,
    /// The column to play, from 1, or null if the game is over.
    column: Option<usize>,
    /// Whether the outcome is proved.
    proven: bool,
    /// What the choice rests on: `book`, `proof`, `search` or `chance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    basis: Option<&'static str>,
    /// What the move leads to with perfect play, if that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Spelled<Fate>>,
    /// The mover's score, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// The new board as a list of columns, if the input or the output format is Lisp.
    #[serde(skip_serializing_if = "Option::is_none")]
    lisp: Option<String>,
    /// Whether the game was over already.
    finished: bool,
    #[serde(flatten)]
    why: Option<Why>,
}

/// `limits`, with the usual time for a move if they would let it take for ever.
pub fn with_deadline(limits: Limits) -> Limits {
    if limits.time().is_none() && limits.nodes().is_none() {
        limits.with_time(USUAL_TIME)
    } else {
        limits
    }
}

pub(super) fn output(options: &MoveOptions, _: Option<&str>) -> Output {
    Output::answers(if options.output_format == Some(Form::Lisp) { &["lisp"] } else { &[] })
}

pub(super) fn answer(options: &MoveOptions, record: Record, job: &Job) -> Answered<Choice> {
    let (before, limits) = (record.board().clone(), with_deadline(job.limits.clone()));
    let choice = options.setup.solver(job.solvers).choose(
        &before,
        options.level.unwrap_or_default().0,
        job.seed,
        &limits,
    )?;
    let column = choice.map(|choice| choice.column);
    let after = column.map_or(Ok(before.clone()), |column| before.after(column));
    let after = after.map_err(|illegal| Mismatch::new(illegal.to_string()))?;
    let is_bare = options.output_format == Some(Form::Lisp);
    let lisp = (is_bare || record.format() == Format::Lisp).then(|| to_lisp(&after));
    let explanation = column.and_then(|column| explain_move(&before, column));
    let reply = Reply::solved().stats(choice.map(|it| it.stats).unwrap_or_default());
    let (reply, why) = explained(reply, explanation.as_ref());
    let answer = Choice {
        winner: choice.is_none().then(|| before.winner().map(Side::from)),
        column,
        proven: choice.is_none_or(|choice| choice.fate.is_some()),
        basis: choice.map(|choice| match choice.basis {
            Basis::Book => "book",
            Basis::Proof => "proof",
            Basis::Chance => "chance",
            _ => "search",
        }),
        outcome: choice.and_then(|choice| choice.fate).map(Spelled),
        score: choice.and_then(|choice| choice.value).map(|value| value.score()),
        lisp: lisp.clone(),
        finished: before.is_finished(),
        why,
    };
    let reply = reply.presented(move |out| {
        present::choice(&before, &after, choice, explanation.as_ref(), out);
        out.details(|| lisp.clone().unwrap_or_default());
        out.text.verbatim = lisp.clone().filter(|_| is_bare);
    });
    Ok((reply, answer))
}
