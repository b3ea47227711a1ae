//! The exact value of one position, and its check by the plain rules.

use std::convert::Infallible;

use unriddle_search::{Halt, Limits, Meter, Mismatch, Outcome, Report, Stop};

use crate::solver::{Interval, ranked_moves};
use crate::value::win_with;
use crate::{Board, Bounds, Solver, Value};

type ValueAndLine = (Value, Vec<usize>);

/// The report of a job that can be stopped and never proves anything unsolvable.
pub(crate) fn report<T, Best>(
    result: Result<T, Halt>,
    best: impl FnOnce() -> Option<Best>,
    meter: &Meter,
) -> Result<Report<T, Infallible, Best>, Mismatch> {
    let outcome = match result {
        Ok(answer) => Outcome::Solved(answer),
        Err(Halt::Stopped(reason)) => Outcome::Stopped { reason, best: best() },
        Err(Halt::Mismatch(mismatch)) => return Err(mismatch),
    };
    Ok(Report::new(outcome, meter.stats()))
}

impl Solver {
    /// What `board` is worth with perfect play. A stopped search gives the bounds it had proved.
    pub fn solve(
        &self,
        board: &Board,
        limits: &Limits,
    ) -> Result<Report<Value, Infallible, Bounds>, Mismatch> {
        let (mut meter, mut known) = (Meter::start(limits), Interval::ANY);
        let result = self.narrow(board, Interval::ANY, &mut known, &mut meter).map_err(Halt::from);
        let result = result.and_then(|()| Ok(checked(board, known)?));
        report(result, || Some(Bounds::new(board, known)), &meter)
    }

    /// Bounds that show who wins, and so have a [`fate`](Bounds::fate). That takes less search than
    /// knowing how soon.
    pub fn solve_weakly(
        &self,
        board: &Board,
        limits: &Limits,
    ) -> Result<Report<Bounds, Infallible>, Mismatch> {
        let (mut meter, mut known) = (Meter::start(limits), Interval::ANY);
        let result = self.narrow(board, Interval { least: -1, most: 1 }, &mut known, &mut meter);
        let (bounds, plain) = (Bounds::new(board, known), look_ahead(board, 2));
        let agrees =
            bounds.fate().is_some() && known.least <= plain.most && plain.least <= known.most;
        if result.is_ok() && !agrees {
            return Err(disagreement(known, plain));
        }
        report(result.map(|()| bounds).map_err(Halt::from), || Some(bounds), &meter)
    }

    /// As [`solve`](Self::solve), and the columns of one perfect game to its end. The other moves are
    /// not solved.
    pub fn solve_with_line(
        &self,
        board: &Board,
        limits: &Limits,
    ) -> Result<Report<ValueAndLine, Infallible, Bounds>, Mismatch> {
        let (mut meter, mut known) = (Meter::start(limits), Interval::ANY);
        let result = self.narrow(board, Interval::ANY, &mut known, &mut meter).map_err(Halt::from);
        let result = result.and_then(|()| {
            let value = checked(board, known)?;
            Ok((value, self.principal_variation(board, value, &mut meter)?))
        });
        report(result, || Some(Bounds::new(board, known)), &meter)
    }

    /// The value of `board`, whose margin is `known` to lie in an interval.
    pub(crate) fn value(
        &self,
        board: &Board,
        mut known: Interval,
        meter: &mut Meter,
    ) -> Result<Value, Halt> {
        self.narrow(board, Interval::ANY, &mut known, meter)?;
        Ok(checked(board, known)?)
    }

    /// Whether the side to move does no better than `margin`.
    pub(crate) fn is_at_most(
        &self,
        board: &Board,
        margin: i64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut known = Interval::ANY;
        self.narrow(board, Interval { least: margin, most: margin + 1 }, &mut known, meter)?;
        Ok(known.most <= margin)
    }

    /// A column that gives the side to move at least `margin`, which the position is known to allow.
    pub(crate) fn move_reaching(
        &self,
        board: &Board,
        margin: i64,
        meter: &mut Meter,
    ) -> Result<usize, Halt> {
        for column in ranked_moves(board) {
            if self.is_at_most(&replayed(board, [column])?, -margin, meter)? {
                return Ok(column);
            }
        }
        Err(Mismatch::new(format!("no move reaches the proved margin of {margin}")).into())
    }
}

/// The board after moves that a solver chose, played by the plain rules.
pub(crate) fn replayed(
    board: &Board,
    columns: impl IntoIterator<Item = usize>,
) -> Result<Board, Mismatch> {
    board
        .after_all(columns)
        .map_err(|illegal| Mismatch::new(format!("a chosen move is illegal: {illegal}")))
}

/// Checks a value as far as the plain rules can, since it has no short proof. A game that is said
/// to end within three stones must do so, and any other must last longer than two.
fn checked(board: &Board, known: Interval) -> Result<Value, Mismatch> {
    let value = Value::new(board, known.least);
    let plain = look_ahead(board, if value.stones_to_come() == 3 { 3 } else { 2 });
    if known.least == known.most && (plain.least..=plain.most).contains(&known.least) {
        Ok(value)
    } else {
        Err(disagreement(known, plain))
    }
}

fn disagreement(known: Interval, plain: Interval) -> Mismatch {
    Mismatch::new(format!("the solver's margin is in {known:?}, and the rules put it in {plain:?}"))
}

/// What minimax by the plain rules proves within `stones` more stones.
fn look_ahead(board: &Board, stones: usize) -> Interval {
    if let Some(value) = Value::of_finished(board) {
        return Interval::exactly(value.margin());
    }
    let win_in =
        |stones: i64| win_with(board.stones() as i64 + stones, board.size().cells() as i64);
    if stones == 0 {
        return Interval { least: -win_in(2), most: win_in(1) };
    }
    let mut best = Interval::exactly(-Interval::INFINITY);
    for (_, child) in board.children() {
        let reply = look_ahead(&child, stones - 1);
        best = Interval { least: best.least.max(-reply.most), most: best.most.max(-reply.least) };
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_refuses_a_missed_win_and_an_invented_one() {
        let passes = |moves: &str, margin| {
            checked(&moves.parse().unwrap(), Interval::exactly(margin)).is_ok()
        };
        assert!(passes("121212", 18) && !passes("121212", 17));
        assert!(passes("4455", 18) && !passes("4455", 19));
        assert!(passes("44", 1) && !passes("44", 19));
    }
}
