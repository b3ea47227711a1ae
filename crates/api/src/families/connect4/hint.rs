//! `connect4 hint`.

use std::cmp::Reverse;

use unriddle_connect4::tactics::explain_move;
use unriddle_connect4::{Analysis, Board, Fate, Level, Record, present};

use super::choose::with_deadline;
use super::setup::Setup;
use super::value::{Valued, valued};
use super::why::{Why, explained};
use crate::families::prelude::*;

/// Name the column to play, and say which columns win, draw and lose. It takes at most 2s unless a limit
/// is given
#[derive(Deserialize, JsonSchema)]
pub(super) struct HintOptions {
    #[schemars(flatten)]
    pub setup: Setup,
}

/// The column to play, and the columns sorted by what they lead to with perfect play. All count from 1.
#[derive(Serialize, JsonSchema)]
pub(super) struct Hint {
    /// The column to play, or null if the game is over.
    column: Option<usize>,
    /// Whether it is proved that no column has a better outcome. If not, a limit came first.
    proven: bool,
    #[serde(flatten)]
    value: Option<Valued>,
    /// The columns that win.
    winning_columns: Vec<usize>,
    /// Those that draw.
    drawing_columns: Vec<usize>,
    /// Those that lose.
    losing_columns: Vec<usize>,
    /// Those that a limit has left open.
    undecided_columns: Vec<usize>,
    #[serde(flatten)]
    why: Option<Why>,
}

/// The legal columns that lead to each of a win, a draw, a loss and what is not known.
fn sorted(board: &Board, analysis: &Analysis) -> [Vec<usize>; 4] {
    let fate = |column: usize| analysis.columns()[column - 1].map(|value| value.fate());
    let legal = || (1..=board.size().columns()).filter(|&column| board.after(column).is_ok());
    [Some(Fate::Win), Some(Fate::Draw), Some(Fate::Loss), None]
        .map(|wanted| legal().filter(|&column| fate(column) == wanted).collect())
}

pub(super) fn answer(options: &HintOptions, record: Record, job: &Job) -> Answered<Hint> {
    let (board, solver) = (record.board().clone(), options.setup.solver(job.solvers));
    // Half of the limits are kept back to choose a move, in case not every column is solved by then.
    let limits = with_deadline(job.limits.clone());
    let half = limits.time().into_iter().fold(limits.clone(), |it, time| it.with_time(time / 2));
    let half = limits.nodes().into_iter().fold(half, |it, nodes| it.with_nodes(nodes / 2));
    let report = solver.analyze(&board, &half)?;
    let analysis = known(&report)
        .ok_or_else(|| Mismatch::new("an analysis ended with nothing to show"))?
        .clone();
    let (value, mut stats, lists) = (analysis.value(), report.stats(), sorted(&board, &analysis));
    let [winning_columns, drawing_columns, losing_columns, undecided_columns] = lists.clone();
    let open = [&drawing_columns[..], &undecided_columns].concat();
    let is_settled = value.is_some() || !winning_columns.is_empty() || open.len() == 1;
    let choice =
        if is_settled { None } else { solver.choose(&board, Level::Perfect, job.seed, &half)? };
    choice.iter().for_each(|choice| stats += choice.stats);
    // What is proved outweighs a guess: a column that is known to lose is played only if all do.
    let choice = choice.filter(|it| open.contains(&it.column));
    let rank = |&column: &usize| {
        let score = analysis.columns()[column - 1].map(|it| it.score());
        (
            score.unwrap_or(0),
            score.is_some(),
            Reverse((2 * column).abs_diff(board.size().columns() + 1)),
        )
    };
    let column = choice.map(|it| it.column).or(lists.concat().into_iter().max_by_key(rank));
    let proven = is_settled || choice.is_some_and(|it| it.fate.is_some());
    let explanation = column.and_then(|column| explain_move(&board, column));
    let (reply, why) = explained(Reply::of(&report).stats(stats), explanation.as_ref());
    let reply = reply.presented(move |out| {
        present::hint(&board, &analysis, &lists, (column, proven), explanation.as_ref(), out)
    });
    let (reply, value) = valued(reply, &record, value);
    let hint = Hint {
        column,
        proven,
        value,
        winning_columns,
        drawing_columns,
        losing_columns,
        undecided_columns,
        why,
    };
    Ok((reply, hint))
}
