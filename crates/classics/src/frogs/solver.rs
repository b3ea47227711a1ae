//! Solving by the known pattern or by search, and counting.

use std::iter::repeat_n;

use unriddle_search::{
    Audit, Exhausted, Experiment, Formula, Instance, Layers, Limits, Meter, Method, Mismatch,
    Outcome, Report, Reservation, Scope, Search, Stop, Trial, Unsupported,
};

use super::estimates::heuristics;
use super::line::{Game, Words};
use super::{Frogs, MOST_PAIRS, Piece, Puzzle, Row};

/// Calls `search` with the least of a few lengths of array that holds a row of `puzzle`.
macro_rules! in_arrays {
    ($search:ident($puzzle:expr, $($argument:expr),*)) => {
        match $puzzle.start().holes() {
            ..=128 => $search::<[u64; 2]>($puzzle, $($argument),*),
            129..=1024 => $search::<[u64; 16]>($puzzle, $($argument),*),
            _ => $search::<[u64; (2 * MOST_PAIRS + 1).div_ceil(64)]>($puzzle, $($argument),*),
        }
    };
}

/// Moves that make the kinds change sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    start: Row,
    pub(super) moves: Vec<u16>,
    /// The length of a shortest solution, if that is known.
    pub(super) fewest: Option<u64>,
}

impl Solution {
    /// Checks `moves` by the plain rules. They are a shortest solution if `is_optimal`.
    fn replay(puzzle: &Puzzle, moves: Vec<u16>, is_optimal: bool) -> Result<Self, Mismatch> {
        let mut row = puzzle.start().clone();
        let is_legal = moves.iter().all(|&hole| {
            let is_allowed = row.0.check(hole.into(), puzzle.is_forward_only()).is_ok();
            row.0.hop(hole.into());
            is_allowed
        });
        if !is_legal || row != puzzle.goal() {
            return Err(Mismatch::new("the moves do not lead to the goal"));
        }
        let length = moves.len() as u64;
        // Going only forward, each toad passes each frog on its right once, and the travel is fixed too.
        // So all solutions are equally long.
        let is_optimal = is_optimal || puzzle.is_forward_only() || length == 0;
        let known = puzzle.usual().map(|frogs| frogs.fewest_moves() as u64);
        if is_optimal && known.is_some_and(|fewest| fewest != length) {
            return Err(Mismatch::new(format!("{length} moves were taken for the fewest")));
        }
        let fewest = known.or(is_optimal.then_some(length));
        Ok(Self { start: puzzle.start().clone(), moves, fewest })
    }

    /// The hole that each moving piece leaves, counted from 0.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.moves.iter().map(|&hole| hole.into())
    }

    /// The start, and the row after each move.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        rows_of(&self.start, &self.moves)
    }

    /// How many moves there are.
    pub fn length(&self) -> u64 {
        self.moves().len() as u64
    }

    /// Whether it is known that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.fewest == Some(self.length())
    }
}

/// `start`, and the row after each of `moves`.
pub(super) fn rows_of(start: &Row, moves: &[u16]) -> impl Iterator<Item = Row> {
    let later = moves.iter().scan(start.clone(), |row, &hole| {
        row.0.hop(hole.into());
        Some(row.clone())
    });
    std::iter::once(start.clone()).chain(later)
}

/// A shortest solution from any row: by the pattern from the usual start, and otherwise by A*.
pub fn shortest(puzzle: &Puzzle, limits: &Limits) -> Result<Report<Solution>, Mismatch> {
    if let Some(frogs) = puzzle.usual() {
        return solve(&frogs, limits);
    }
    let method: Method = "astar".parse().map_err(Mismatch::new)?;
    match experiment(puzzle, Experiment { method: &method, prechecks: true, traced: 0 }, limits) {
        Ok(trial) => Ok(trial.report),
        Err(Unsupported::Mismatch(mismatch)) => Err(mismatch),
        Err(Unsupported::Unsuitable(cause)) => Err(Mismatch::new(cause)),
    }
}

/// A shortest solution, without search. The kinds take turns to go forward 1, 2, ... n, n, n, ... 2, 1
/// times.
pub fn solve(frogs: &Frogs, limits: &Limits) -> Result<Report<Solution>, Mismatch> {
    let mut meter = Meter::start(limits);
    let outcome = match follow_the_pattern(frogs, &mut meter) {
        Ok(moves) => Outcome::Solved(Solution::replay(&Puzzle::from(*frogs), moves, true)?),
        Err(reason) => Outcome::Stopped { reason, best: None },
    };
    Ok(Report::new(outcome, meter.stats()))
}

fn follow_the_pattern(frogs: &Frogs, meter: &mut Meter) -> Result<Vec<u16>, Stop> {
    let _held = Reservation::new(meter.memory(), (frogs.fewest_moves() * size_of::<u16>()) as u64)?;
    let (pairs, mut row, mut moves) =
        (frogs.pairs(), frogs.start(), Vec::with_capacity(frogs.fewest_moves()));
    let turns = (1..=pairs)
        .chain([pairs])
        .chain((1..=pairs).rev())
        .zip([Piece::Toad, Piece::Frog].into_iter().cycle());
    for piece in turns.flat_map(|(times, piece)| repeat_n(piece, times)) {
        meter.expand()?;
        meter.generate(1);
        let behind = |holes: isize| {
            row.gap().saturating_add_signed(if piece == Piece::Toad { -holes } else { holes })
        };
        let hole = if row.piece(behind(1)) == Some(piece) { behind(1) } else { behind(2) };
        row.0.hop(hole.min(row.holes() - 1));
        moves.push(hole as u16);
    }
    Ok(moves)
}

/// Runs one generic algorithm.
pub fn experiment(
    puzzle: &Puzzle,
    experiment: Experiment<'_>,
    limits: &Limits,
) -> Result<Trial<Solution, Exhausted>, Unsupported> {
    in_arrays!(run_method(puzzle, experiment, limits))
}

fn run_method<W: Words>(
    puzzle: &Puzzle,
    Experiment { method, traced, .. }: Experiment<'_>,
    limits: &Limits,
) -> Result<Trial<Solution, Exhausted>, Unsupported> {
    let (report, trace) =
        method.run(&Game::<W>::new(puzzle), method.pick(&heuristics())?, limits, traced)?;
    let outcome = match *report.outcome() {
        Outcome::Solved(ref path) => {
            let moves = path.moves().iter().map(|&hole| hole as u16).collect();
            Outcome::Solved(Solution::replay(puzzle, moves, method.is_optimal())?)
        }
        Outcome::Unsolvable(_) if puzzle.usual().is_some() || !puzzle.is_forward_only() => {
            return Err(Unsupported::bug("a complete search missed a solution"));
        }
        Outcome::Unsolvable(proof) => Outcome::Unsolvable(proof),
        Outcome::Stopped { reason, .. } => Outcome::Stopped { reason, best: None },
    };
    Ok(Trial { report: Report::new(outcome, report.stats()), trace })
}

/// Checks `formula` on the rows that can be reached from the start.
pub fn audit(puzzle: &Puzzle, formula: &Formula, limits: &Limits) -> Result<Audit, Unsupported> {
    in_arrays!(audit_rows(puzzle, formula, limits))
}

fn audit_rows<W: Words>(
    puzzle: &Puzzle,
    formula: &Formula,
    limits: &Limits,
) -> Result<Audit, Unsupported> {
    let (game, terms) = (Game::<W>::new(puzzle), formula.terms(&heuristics::<W>())?);
    let scope = if puzzle.is_forward_only() {
        Scope::From(vec![game.start()])
    } else {
        Scope::of_reversible(&game)
    };
    Ok(Formula::audit(&terms, |estimate, row| estimate(row), (&game, scope), limits))
}

/// The rows that can be reached from the start, by the fewest moves to each.
pub fn count(puzzle: &Puzzle, limits: &Limits) -> Report<Vec<u64>> {
    in_arrays!(count_layers(puzzle, limits))
}

fn count_layers<W: Words>(puzzle: &Puzzle, limits: &Limits) -> Report<Vec<u64>> {
    let game = Game::<W>::new(puzzle);
    Layers::new().search(&game, [game.start()]).run(limits)
}
