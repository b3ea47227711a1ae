//! Checking a play: first by the rules, and then move by move against the shortest solutions.

use unriddle_search::{Halt, Limits, Meter, Mismatch, Outcome, Stats, Stop};

use super::solver::rows_of;
use super::{Illegal, Puzzle, Row, WrittenMove, shortest};

/// A player's moves, as far as they are legal.
#[derive(Clone, Debug)]
pub struct Play {
    /// The hole that each piece leaves, counted from 0.
    pub moves: Vec<u16>,
    /// The row that they make.
    pub end: Row,
    /// Why the next move is refused, if there is one.
    pub illegal: Option<Illegal>,
}

impl Play {
    /// Makes `written` moves by the plain rules.
    pub fn new(puzzle: &Puzzle, written: &[WrittenMove<'_>]) -> Self {
        let (mut moves, mut end) = (Vec::new(), puzzle.start().clone());
        let illegal = written.iter().find_map(|it| {
            let hole = it.hole.wrapping_sub(1);
            let refusal = it.changes_more.then_some(Illegal::NoMove);
            let refusal = refusal.or(end.0.check(hole, puzzle.is_forward_only()).err());
            if refusal.is_none() {
                end.0.hop(hole);
                moves.push(hole as u16);
            }
            refusal
        });
        Self { moves, end, illegal }
    }
}

/// What the legal moves of a play were worth.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The fewest moves to the goal at the start and after each move, or `None` where it is out of reach.
    /// A limit cuts the list short.
    pub distances: Vec<Option<u64>>,
    /// The first move that did not bring the goal nearer.
    pub mistake: Option<Mistake>,
    /// The limit that came.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
}

/// A move that is on no shortest solution.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Its place among the moves, from 1.
    pub number: usize,
    /// How much longer it makes the game, or `None` if it puts the goal out of reach.
    pub wasted: Option<u64>,
    /// The holes, from 0, whose pieces would have brought the goal nearer. A limit may leave some out.
    pub better: Vec<usize>,
}

/// Finds the distance to the goal along `play`, and its first mistake.
pub fn review(puzzle: &Puzzle, play: &Play, limits: &Limits) -> Result<Review, Mismatch> {
    let mut judge = Judge { puzzle, meter: Meter::start(limits), review: Review::default() };
    let stop = judge.follow(&play.moves).err().map(Halt::into_stop).transpose()?;
    Ok(Review { stop, stats: judge.meter.stats(), ..judge.review })
}

struct Judge<'a> {
    puzzle: &'a Puzzle,
    meter: Meter,
    review: Review,
}

/// A shortest solution with its first move last, or `None` if there is none.
type Plan = Option<Vec<u16>>;

fn length(plan: &Plan) -> Option<u64> {
    plan.as_ref().map(|moves| moves.len() as u64)
}

impl Judge<'_> {
    fn plan(&mut self, row: Row) -> Result<Plan, Halt> {
        let puzzle = Puzzle::new(row, self.puzzle.is_forward_only());
        let report = shortest(&puzzle, &self.meter.all_left())?;
        self.meter.record(report.stats().expanded, report.stats().generated);
        match report.into_outcome() {
            Outcome::Solved(solution) => Ok(Some(solution.moves.into_iter().rev().collect())),
            Outcome::Unsolvable(_) => Ok(None),
            Outcome::Stopped { reason, .. } => Err(reason.into()),
        }
    }

    /// It searches only where the play leaves the solution that is in hand.
    fn follow(&mut self, moves: &[u16]) -> Result<(), Halt> {
        let start = self.puzzle.start();
        let mut plan = self.plan(start.clone())?;
        // The usual start is its own mirror image, so the frogs may begin as well as the toads.
        let frogs_begin = moves.first().is_some_and(|&hole| usize::from(hole) > start.gap());
        if frogs_begin && self.puzzle.usual().is_some() {
            plan.iter_mut().flatten().for_each(|hole| *hole = (start.holes() - 1) as u16 - *hole);
        }
        self.review.distances.push(length(&plan));
        for ((row, &hole), number) in rows_of(start, moves).zip(moves).zip(1..) {
            let (before, planned) = (length(&plan), plan.as_mut().and_then(Vec::pop));
            if before.is_some() && planned != Some(hole) {
                plan = self.plan(Row(row.0.after(hole.into())))?;
            }
            let after = length(&plan);
            self.review.distances.push(after);
            if let (Some(before), None) = (before, &self.review.mistake)
                && after.is_none_or(|after| after >= before)
            {
                let wasted = after.map(|after| after + 1 - before);
                let better = Vec::from_iter(planned.map(usize::from));
                self.review.mistake = Some(Mistake { number, wasted, better });
                self.find_better(&row, hole.into(), before)?;
            }
        }
        Ok(())
    }

    /// Adds to the mistake the other moves from `row` that leave less than its `distance`.
    fn find_better(&mut self, row: &Row, played: usize, distance: u64) -> Result<(), Halt> {
        let planned = self.review.mistake.as_ref().and_then(|it| it.better.first().copied());
        for hole in row.0.moves(self.puzzle.is_forward_only()) {
            if hole != played
                && Some(hole) != planned
                && length(&self.plan(Row(row.0.after(hole)))?).is_some_and(|left| left < distance)
                && let Some(mistake) = &mut self.review.mistake
            {
                mistake.better.push(hole);
                mistake.better.sort_unstable();
            }
        }
        Ok(())
    }
}
