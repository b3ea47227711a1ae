//! The picture of one run of `connect4 compare`.
//!
//! The searches that are timed keep no record, so the run is made again by the search that does. The two must
//! agree in their counts, their column and their value.

use std::cmp::Ordering;

use unriddle_classics::tree::{self, Algorithm, Game, Position, Side, draw, present};
use unriddle_connect4::{Board, Lookahead, Strategy};
use unriddle_draw::Svg;
use unriddle_search::{Stats, Worth};

use crate::families::prelude::*;
use crate::families::tree::own::RECORDED;

/// The value of a win at the root. Each stone on the way to it takes one off.
const WIN: f64 = 1e9;

/// A run that finished.
pub(super) struct Counted {
    pub strategy: Strategy,
    pub depth: u32,
    pub found: (Option<usize>, Worth),
    pub stats: Stats,
}

/// Whether a run takes no time to make again. The counts of one with a table do not tell, so its depth must.
pub(super) fn is_small(strategy: Strategy, depth: u32, stats: Stats) -> bool {
    if strategy.without_table() == strategy { stats.generated <= 20_000 } else { depth <= 3 }
}

/// A search that looks this many stones ahead. MAX is the side to move at the root.
struct Horizon(usize);

impl Game for Horizon {
    type State = Lookahead;
    type Move = usize;
    type Error = Stop;

    fn position(&self, state: &Lookahead, depth: usize) -> Result<Position<usize>, Stop> {
        let side = Side::Max.after(depth);
        let own = match state.result() {
            Some(Ordering::Equal) => 0.0,
            Some(result) => f64::from(result as i8) * (WIN - depth as f64),
            None if depth == self.0 => state.evaluate().into(),
            None => return Ok(Position::Choice(side, state.columns())),
        };
        Ok(Position::Leaf(if side == Side::Max { own } else { -own }))
    }

    fn apply(&self, state: &Lookahead, &column: &usize) -> Result<Lookahead, Stop> {
        Ok(state.after(column))
    }

    fn name(&self, _: &Lookahead, column: Option<&usize>) -> Result<String, Stop> {
        Ok(column.map(usize::to_string).unwrap_or_default())
    }
}

fn spelled(value: f64) -> String {
    match value.is_finite() && value.abs() > WIN / 2.0 {
        true => format!("{}{}", if value > 0.0 { "W" } else { "L" }, WIN - value.abs()),
        false => present::shown(value),
    }
}

/// The picture of `run` and its caption. One with a table is drawn without it, and says so.
pub(super) fn picture(board: &Board, run: &Counted, job: &Job) -> Result<(Svg, String), Failure> {
    let Counted { strategy, depth, found: (column, worth), stats } = *run;
    let (plain, is_same) = (strategy.without_table(), strategy.without_table() == strategy);
    let algorithm = if plain.prunes() { Algorithm::AlphaBeta } else { Algorithm::Minimax };
    // It is short, and the comparison may have used up the time.
    let mut meter = Meter::start(&Limits::new().with_memory(job.limits.memory().clone()));
    let game = Horizon(depth as usize);
    let tree::Decision { line, record } =
        tree::search(&game, plain.lookahead(board), algorithm, RECORDED, &mut meter)?;
    let value = match worth {
        Worth::Win(stones) => WIN - f64::from(stones),
        Worth::Loss(stones) => f64::from(stones) - WIN,
        Worth::Estimate(points) => points.into(),
        _ => 0.0,
    };
    let (again, work) = (meter.stats(), |it: Stats| (it.expanded, it.generated));
    let is_repeated = work(again) == work(stats) && line.first() == column.as_ref();
    if record.root.value != value || is_same && !is_repeated {
        return Err(Mismatch::new(format!("the picture of {strategy} is of another search")).into());
    }
    let (svg, levels) = draw::game(&record, spelled);
    let mut clauses = vec![format!(
        "{plain} at depth {depth} expands {}, generates {} and sees {}",
        counted(again.expanded, "node"),
        grouped(again.generated),
        present::leaves(record.root.leaves_seen)
    )];
    clauses.extend((!is_same).then(|| format!("this is {strategy} without its table")));
    clauses.extend(levels.map(present::shortened));
    clauses.push(
        "MAX is the side to move, each node stands under its column, and W3 or L3 is a win or a loss for \
         MAX at the third stone"
            .to_owned(),
    );
    Ok((svg, clauses.join("; ")))
}
