//! Decides a puzzle: cheap proofs first, then a search, then a check by the plain rules.
//!
//! 1. Peg count: each jump removes one peg and leaves at least one.
//! 2. Position class (`class`): parities that no jump changes.
//! 3. A line of some length is swept from left to right in linear time (`line`). Any other board is
//!    searched from both ends (`pincer`), by widening beams and exact layers in turn.

mod beam;
mod bits;
mod class;
mod floors;
pub mod laboratory;
mod layout;
mod line;
mod pincer;
mod position_set;
mod score;
mod side;
mod symmetry;

use unriddle_search::{Limits, MemoryBudget, Meter, Mismatch, Outcome, Report, Stop};

use crate::{Board, Jump, Proof, Puzzle, Solution};
use class::Colouring;

/// A line of more holes is swept. Up to here a search is over before the sweep has warmed up.
const LONGEST_SEARCHED_LINE: usize = 24;

/// Finds a solution, or proves that there is none. Many threads may share one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solver;

impl Solver {
    /// A solver. It holds no table, so making one is free.
    pub fn new() -> Self {
        Self
    }

    /// Solves `puzzle`, in whatever number of moves comes first.
    ///
    /// A search that is stopped reports the play that has left the fewest pegs, if it has one.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Solution, Proof>, Mismatch> {
        let mut meter = Meter::start(limits);
        let mut best = Vec::new();
        let replay = |jumps| {
            Solution::replay(puzzle.start(), jumps).map_err(|it| Mismatch::new(it.to_string()))
        };
        let outcome = match decide(puzzle, &mut best, &mut meter) {
            Ok(Verdict::Solved(jumps)) => {
                let solution = replay(jumps)?;
                if !puzzle.goal().is_met_by(solution.final_board()) {
                    return Err(Mismatch::new("the jumps found do not reach the goal"));
                }
                Outcome::Solved(solution)
            }
            Ok(Verdict::Unsolvable(proof)) => Outcome::Unsolvable(proof),
            Err(Halt::Stop(reason)) => {
                let best = (!best.is_empty()).then(|| replay(best)).transpose()?;
                Outcome::Stopped { reason, best }
            }
            Err(Halt::Bug(finding)) => return Err(Mismatch::new(finding)),
        };
        Ok(Report::new(outcome, meter.stats()))
    }
}

enum Verdict {
    Solved(Vec<Jump>),
    Unsolvable(Proof),
}

/// Why a search ends without a verdict.
#[derive(Debug)]
enum Halt {
    Stop(Stop),
    /// An invariant of the solver does not hold.
    Bug(&'static str),
}

impl From<Stop> for Halt {
    fn from(reason: Stop) -> Self {
        Self::Stop(reason)
    }
}

/// A proof by peg count or by class, for a puzzle that does not start at its goal. Failing that, it
/// gives the holes where the last peg can end, if the goal lets it end anywhere.
fn precheck(puzzle: &Puzzle, memory: &MemoryBudget) -> Result<Result<Vec<usize>, Proof>, Halt> {
    let start = puzzle.start();
    let (pegs, goal_pegs) = (start.peg_count(), puzzle.goal().peg_count());
    if goal_pegs >= pegs || goal_pegs == 0 {
        return Ok(Err(Proof::PegCount { start: pegs, goal: goal_pegs }));
    }
    let colouring = Colouring::new(start.shape(), memory)?;
    if !colouring.is_kept_by_every_jump(start.shape()) {
        return Err(Halt::Bug("a jump changes the position class"));
    }
    let class = colouring.class(start);
    let finishes = match puzzle.goal_board() {
        Some(goal) => (colouring.class(&goal) == class).then(Vec::new),
        None => Some(colouring.lone_pegs_in(&class)).filter(|holes| !holes.is_empty()),
    };
    Ok(finishes.ok_or(Proof::PositionClass))
}

fn decide(puzzle: &Puzzle, best: &mut Vec<Jump>, meter: &mut Meter) -> Result<Verdict, Halt> {
    let (start, goal) = (puzzle.start(), puzzle.goal_board());
    if puzzle.goal().is_met_by(start) {
        return Ok(Verdict::Solved(Vec::new()));
    }
    let finishes = match precheck(puzzle, meter.memory())? {
        Ok(finishes) => finishes,
        Err(proof) => return Ok(Verdict::Unsolvable(proof)),
    };

    let holes = start.holes().len();
    let jumps = if start.shape().is_line() && holes > LONGEST_SEARCHED_LINE {
        line::solve(start, goal.as_ref(), meter)?
    } else {
        let lone_peg = |&finish: &usize| start.with_pegs(|index| index == finish);
        let goals: Vec<Board> = goal.into_iter().chain(finishes.iter().map(lone_peg)).collect();
        if holes <= u64::BITS as usize {
            pincer::solve::<u64>(start, &goals, best, meter)?
        } else {
            pincer::solve::<u128>(start, &goals, best, meter)?
        }
    };
    Ok(jumps.map_or(Verdict::Unsolvable(Proof::Exhaustion), Verdict::Solved))
}
