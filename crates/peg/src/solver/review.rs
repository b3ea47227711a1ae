//! Finds the jump at which a play lost the game.
//!
//! Once the goal is out of reach it stays so. The positions of a play are therefore winning up to some point
//! and lost after it, and that point is found by halving. The last position comes first, as the cheapest.

use unriddle_search::{Halt, Limits, Meter, Mismatch, Outcome, Stats, Stop};

use super::{Hint, Solver, outcome, replay};
use crate::{Board, Jump, Proof, Puzzle, Solution};

/// What is proved of a play.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The most of its jumps after which the goal is known to be within reach.
    pub winnable_after: Option<usize>,
    /// The fewest after which it is known not to be.
    pub lost_after: Option<usize>,
    /// Why it is not, there.
    pub proof: Option<Proof>,
    /// The jump between the two, once they are neighbours.
    pub blunder: Option<Blunder>,
    /// The limit that came.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
}

/// The jump that lost a game.
#[derive(Clone, Debug)]
pub struct Blunder {
    /// Its place among the jumps, from 1.
    pub number: usize,
    /// The jump itself.
    pub jump: Jump,
    /// The position before it.
    pub board: Board,
    /// The jumps that are proved to hold the game there.
    pub holding: Vec<Jump>,
    /// Those that a limit has left open.
    pub undecided: Vec<Jump>,
}

/// Reviews `play`, which begins at the start of `puzzle` and need not be finished.
pub fn review(puzzle: &Puzzle, play: &Solution, limits: &Limits) -> Result<Review, Mismatch> {
    let (mut meter, mut review) = (Meter::start(limits), Review::default());
    let ending = narrow(puzzle, play.jumps(), &mut review, &mut meter);
    let stop = ending.err().map(Halt::into_stop).transpose()?;
    Ok(Review { stop, stats: meter.stats(), ..review })
}

fn narrow(
    puzzle: &Puzzle,
    jumps: &[Jump],
    review: &mut Review,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let after = |count: usize| {
        let board = replay(puzzle.start(), jumps[..count].to_vec())?.final_board().clone();
        Puzzle::new(board, Some(puzzle.goal())).map_err(|error| Mismatch::new(error.message()))
    };
    let (mut open, mut count, mut held_by) = (0..jumps.len() + 1, jumps.len(), None);
    while !open.is_empty() {
        match outcome(&after(count)?, meter)? {
            Outcome::Solved(win) => {
                (review.winnable_after, open.start) = (Some(count), count + 1);
                held_by = win.jumps().first().copied();
            }
            Outcome::Unsolvable(proof) => {
                (review.lost_after, review.proof, open.end) = (Some(count), Some(proof), count);
            }
            Outcome::Stopped { reason, .. } => return Err(reason.into()),
        }
        count = open.start.midpoint(open.end);
    }
    let Some((before, number)) = review.winnable_after.zip(review.lost_after) else {
        return Ok(());
    };
    let (position, jump) = (after(before)?, jumps[before]);
    let report = Solver::new().hint(&position, &meter.all_left())?;
    meter.record(report.stats().expanded, report.stats().generated);
    let (hint, stop): (Option<Hint>, _) = match report.into_outcome() {
        Outcome::Solved(hint) => (Some(hint), None),
        Outcome::Stopped { reason, best } => (best, Some(reason)),
    };
    let (mut holding, mut undecided) = (Vec::new(), Vec::new());
    for &(other, verdict) in hint.iter().flat_map(Hint::verdicts) {
        let known = (other == jump || Some(other) == held_by).then_some(other != jump);
        match (verdict, known) {
            (Some(wins), Some(known)) if wins != known => {
                return Err(Halt::bug("two searches give different verdicts"));
            }
            (Some(true), _) | (_, Some(true)) => holding.push(other),
            (None, None) => undecided.push(other),
            _ => {}
        }
    }
    let (board, stop) = (position.start().clone(), stop.filter(|_| !undecided.is_empty()));
    review.blunder = Some(Blunder { number, jump, board, holding, undecided });
    stop.map_or(Ok(()), |stop| Err(stop.into()))
}
