//! The peg solitaire solver: it tries cheap proofs that there is no solution, then searches, and
//! checks every play that it finds against the plain rules of [`Board`].
//!
//! 1. Peg count: each jump removes one peg and leaves at least one.
//! 2. Position class (`class`): parities that no jump changes.
//! 3. A pagoda function (`pagoda`): weights whose sum no jump raises. A short search comes first,
//!    since it often finds a solution sooner.
//! 4. A long line is decided by a finite automaton, in one linear sweep from left to right
//!    (`line`). Any other board gets a bidirectional search (`meet_in_the_middle`), which
//!    alternates between breadth-first layers and ever wider beam searches. Once that has taken as
//!    long as marking every reachable position in a bitmap would (`bitmap`), the bitmap decides.
//!
//! The same parts count positions and plays (`count`), minimise (`fewest_moves`, `fewest_pegs`),
//! and find the winning jumps and the possible finishes (`advice`).

mod advice;
mod beam;
mod bitmap;
pub(crate) mod bits;
mod breadth_first;
mod class;
mod count;
mod fewest_moves;
mod fewest_pegs;
mod heuristic;
pub mod laboratory;
pub(crate) mod layout;
mod line;
mod meet_in_the_middle;
mod pagoda;
mod peg_types;
mod position_set;
pub mod review;
mod simplex;
mod symmetry;

use std::convert::Infallible;

use unriddle_search::{Halt, Limits, MemoryBudget, Meter, Mismatch, Outcome, Report, Stop};

use crate::shape::MAX_HOLES;
use crate::{Board, Jump, Proof, Puzzle, Solution};
pub use advice::{Finishes, Hint};
use bitmap::Bitmap;
use class::Colouring;

/// A line of more holes than this is swept by the automaton. Up to here, a search is over before
/// the automaton has built its states.
const LONGEST_SEARCHED_LINE: usize = 24;
/// A node of a search takes about as long as this many blocks of a bitmap.
const BLOCKS_PER_NODE: u64 = 4;
/// A search gets at least this many nodes before a bitmap replaces it, which is what setting up a
/// bitmap costs.
const LEAST_NODES_BEFORE_BITMAP: u64 = 1 << 14;

/// Calls a function that is generic over [`Bits`](bits::Bits) with the word that fits a board.
macro_rules! with_word {
    ($board:expr, $($function:ident)::+ ($($argument:expr),*)) => {
        if $board.holes().len() <= u64::BITS as usize {
            $($function)::+::<u64>($($argument),*)
        } else {
            $($function)::+::<u128>($($argument),*)
        }
    };
}
pub(crate) use with_word;

/// Finds a solution, or proves that there is none. Many threads may share one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solver;

impl Solver {
    /// A solver. It holds no table, so making one is free.
    pub fn new() -> Self {
        Self
    }

    /// Solves `puzzle`. The solution is the first one found, and need not have the fewest moves.
    ///
    /// A search that is stopped reports the play that has left the fewest pegs, if it has one.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Solution, Proof>, Mismatch> {
        let mut meter = Meter::start(limits);
        Ok(Report::new(outcome(puzzle, &mut meter)?, meter.stats()))
    }

    /// Solves `puzzle` in the fewest moves. If a limit is reached after some solution was found,
    /// the best so far is the answer, and [`Solution::is_optimal`] is false. A line of more than
    /// 128 holes also gets a solution that is not proved to be the shortest.
    pub fn solve_in_fewest_moves(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Solution, Proof>, Mismatch> {
        let (start, mut meter) = (puzzle.start(), Meter::start(limits));
        let mut outcome = outcome(puzzle, &mut meter)?;
        if let Outcome::Solved(solution) = &mut outcome
            && !solution.is_optimal()
            && start.holes().len() <= MAX_HOLES
        {
            let mut best = solution.jumps().to_vec();
            let ending = precheck(puzzle, meter.memory()).and_then(|finishes| {
                let goals = goals(puzzle, &finishes.unwrap_or_default());
                with_word!(start, fewest_moves::minimise(start, &goals, &mut best, &mut meter))
            });
            let stop = ending.err().map(Halt::into_stop).transpose()?;
            *solution = winning_play(puzzle, best)?.with_optimal(stop.is_none());
        }
        Ok(Report::new(outcome, meter.stats()))
    }

    /// A play from `board` that leaves as few pegs as any can. A search that is stopped reports the
    /// best play so far. A line takes linear time.
    pub fn leave_fewest_pegs(
        &self,
        board: &Board,
        limits: &Limits,
    ) -> Result<Report<Solution, Infallible>, Mismatch> {
        let (mut meter, mut best) = (Meter::start(limits), Vec::new());
        let ending = find_longest_play(board, &mut best, &mut meter);
        let (stop, play) = (ending.err().map(Halt::into_stop).transpose()?, replay(board, best)?);
        let outcome = match stop {
            None => Outcome::Solved(play),
            Some(reason) => Outcome::Stopped { reason, best: Some(play) },
        };
        Ok(Report::new(outcome, meter.stats()))
    }
}

fn outcome(puzzle: &Puzzle, meter: &mut Meter) -> Result<Outcome<Solution, Proof>, Mismatch> {
    let mut best = Vec::new();
    Ok(match decide(puzzle, &mut best, meter) {
        Ok(Ok(jumps)) => Outcome::Solved(winning_play(puzzle, jumps)?),
        Ok(Err(proof)) if proof.holds_for(puzzle) => Outcome::Unsolvable(proof),
        Ok(Err(proof)) => {
            return Err(Mismatch::new(format!("the {} proves nothing", proof.name())));
        }
        Err(halt) => Outcome::Stopped {
            reason: halt.into_stop()?,
            best: (!best.is_empty()).then(|| replay(puzzle.start(), best)).transpose()?,
        },
    })
}

fn replay(start: &Board, jumps: Vec<Jump>) -> Result<Solution, Mismatch> {
    Solution::replay(start, jumps).map_err(|illegal| Mismatch::new(illegal.to_string()))
}

fn winning_play(puzzle: &Puzzle, jumps: Vec<Jump>) -> Result<Solution, Mismatch> {
    Some(replay(puzzle.start(), jumps)?)
        .filter(|play| puzzle.goal().is_met_by(play.final_board()))
        .ok_or_else(|| Mismatch::new("the jumps found do not reach the goal"))
}

/// Runs `work` with a budget of `nodes`. It gives `None` if that budget runs out, and an error if
/// the caller's own limits do.
fn with_node_budget<Made>(
    nodes: u64,
    meter: &mut Meter,
    work: impl FnOnce(&mut Meter) -> Result<Made, Halt>,
) -> Result<Option<Made>, Halt> {
    let limits = meter.limits_left();
    let left = limits.nodes().map_or(u64::MAX, |most| most.saturating_sub(meter.stats().expanded));
    let mut inner = Meter::start(&limits.with_nodes(nodes.min(left)));
    let made = work(&mut inner);
    meter.record(inner.stats().expanded, inner.stats().generated);
    match made {
        Err(Halt::Stopped(Stop::Nodes)) if nodes < left => Ok(None),
        made => made.map(Some),
    }
}

/// Looks for a proof by peg count or by position class, for a puzzle that does not start at its
/// goal. Without a proof, it gives the holes that the class leaves for the last peg if the goal
/// lets that end anywhere, and otherwise an empty list.
fn precheck(puzzle: &Puzzle, memory: &MemoryBudget) -> Result<Result<Vec<usize>, Proof>, Halt> {
    let (start, goal) = (puzzle.start(), puzzle.goal_board());
    let (pegs, goal_pegs) = (start.peg_count(), puzzle.goal().peg_count());
    if goal_pegs >= pegs || goal_pegs == 0 {
        return Ok(Err(Proof::PegCount { start: pegs, goal: goal_pegs }));
    }
    let colouring = Colouring::new(start.shape(), memory)?;
    if !colouring.is_kept_by_every_jump(start.shape()) {
        return Err(Halt::bug("a jump changes the position class"));
    }
    let class = colouring.class(start);
    let finishes = match &goal {
        Some(goal) => (colouring.class(goal) == class).then(Vec::new),
        None => Some(colouring.lone_pegs_in(&class)).filter(|holes| !holes.is_empty()),
    };
    Ok(finishes
        .ok_or_else(|| Proof::PositionClass { parities: colouring.parities(start, goal.as_ref()) }))
}

/// The boards that meet the goal, given the `finishes` of [`precheck`].
fn goals(puzzle: &Puzzle, finishes: &[usize]) -> Vec<Board> {
    let lone_pegs = finishes.iter().map(|&hole| puzzle.start().with_lone_peg(hole));
    puzzle.goal_board().into_iter().chain(lone_pegs).collect()
}

/// Whether `board` is a line long enough to go to the automaton of [`line`](mod@line).
fn is_swept(board: &Board) -> bool {
    board.shape().is_line() && board.holes().len() > LONGEST_SEARCHED_LINE
}

/// The jumps of a solution, or a proof that there is none. `best` is updated to the longest play
/// found, for a caller that is stopped.
fn decide(
    puzzle: &Puzzle,
    best: &mut Vec<Jump>,
    meter: &mut Meter,
) -> Result<Result<Vec<Jump>, Proof>, Halt> {
    let start = puzzle.start();
    if puzzle.goal().is_met_by(start) {
        return Ok(Ok(Vec::new()));
    }
    let finishes = match precheck(puzzle, meter.memory())? {
        Ok(finishes) => finishes,
        Err(proof) => return Ok(Err(proof)),
    };
    let goals = (start.holes().len() <= MAX_HOLES).then(|| goals(puzzle, &finishes));
    // A short search finds many solutions sooner than the linear program could fail to find a
    // pagoda function.
    let quick = match &goals {
        Some(goals) if !is_swept(start) => with_node_budget(QUICK_SEARCH_NODES, meter, |meter| {
            with_word!(start, meet_in_the_middle::solve(start, goals, best, meter))
        })?,
        _ => Some(line::solve(start, puzzle.goal_board().as_ref(), &[], meter)?),
    };
    if let Some(Some(jumps)) = quick {
        return Ok(Ok(jumps));
    }
    let Some(goals) = goals else { return Ok(Err(Proof::Exhaustion)) };
    if let Some(pagoda) = pagoda::find(start, &goals) {
        let finishes = finishes.iter().map(|&hole| start.holes()[hole]).collect();
        let parities = match puzzle.goal_board() {
            Some(_) => Vec::new(),
            None => Colouring::new(start.shape(), meter.memory())?.parities(start, None),
        };
        return Ok(Err(Proof::Pagoda { pagoda, finishes, parities }));
    }
    let jumps = if quick.is_some() { None } else { search(start, &goals, best, meter)? };
    Ok(jumps.ok_or(Proof::Exhaustion))
}

/// The nodes that a search gets before a pagoda function is looked for.
const QUICK_SEARCH_NODES: u64 = 4096;

/// The jumps from `start` to one of `goals`, which have fewer pegs, or `None` if there are none.
fn search(
    start: &Board,
    goals: &[Board],
    best: &mut Vec<Jump>,
    meter: &mut Meter,
) -> Result<Option<Vec<Jump>>, Halt> {
    let mut from_both_ends =
        |meter: &mut Meter| with_word!(start, meet_in_the_middle::solve(start, goals, best, meter));
    let Some(plan) = bitmap::affordable(start, meter)? else { return from_both_ends(meter) };
    if let Some(verdict) = with_node_budget(nodes_before_bitmap(&plan), meter, &mut from_both_ends)?
    {
        return Ok(verdict);
    }
    match Bitmap::reachable(start, &plan, meter) {
        Ok(bitmap) => goals.iter().find_map(|goal| bitmap.play_to(goal).transpose()).transpose(),
        // Another search has taken the memory since the bitmap was planned.
        Err(Stop::Memory) => from_both_ends(meter),
        Err(reason) => Err(reason.into()),
    }
}

/// The nodes that are searched before a bitmap is made.
fn nodes_before_bitmap(plan: &bitmap::Plan) -> u64 {
    (plan.blocks() / BLOCKS_PER_NODE).max(LEAST_NODES_BEFORE_BITMAP)
}

/// Improves `best` until it is proved to be a longest play from `board`.
fn find_longest_play(board: &Board, best: &mut Vec<Jump>, meter: &mut Meter) -> Result<(), Halt> {
    if is_swept(board) {
        *best = line::longest_play(board, meter)?;
        return Ok(());
    }
    if board.peg_count() <= 1 {
        return Ok(());
    }
    if let Ok(jumps) = decide(&Puzzle::to_any(board.clone()), best, meter)? {
        *best = jumps;
        return Ok(());
    }
    let colouring = Colouring::new(board.shape(), meter.memory())?;
    let least = if colouring.has_pair_in_class_of(board) { 2 } else { 3 };
    with_word!(board, fewest_pegs::minimise(board, least, best, meter))
}
