//! Chooses a method for each puzzle, and checks what comes back.
//!
//! | Board | Method |
//! |---|---|
//! | A single line | [`conflict_search`], whose estimate is exact there |
//! | Up to 16 cells | [`conflict_search`] briefly, then [`table_search`] |
//! | Larger | [`construction`], with a little [`conflict_search`] before and after |
//!
//! Every method works on the puzzle's [`Standard`] form. They share one lower bound, which each
//! search starts from and raises as it goes, so that it is at hand whenever a limit strikes.

mod conflict_search;
mod conflicts;
mod construction;
pub mod laboratory;
mod shelf;
mod stack;
mod standard;
mod table_search;
mod tables;
#[cfg(test)]
mod tests;

use unriddle_search::{Limits, Meter, Mismatch, Outcome, Report, Reservation, Stop};

use self::conflict_search::ConflictSearch;
use self::shelf::Shelf;
use self::standard::{Position, Standard};
use self::tables::Tables;
use crate::{LowerBound, Proof, Puzzle, Solution};

/// Covers the arrays with an item for each cell, in all methods together.
const BYTES_PER_CELL: usize = 40;
/// The nodes that a large board gets before it is solved by construction.
const FIRST_TRY: u64 = 2_000;
/// The nodes that it gets afterwards, to find a shortest solution or raise the lower bound.
const SECOND_TRY: u64 = 100_000;
const MOVES_CHECKED_PER_POLL: usize = 1 << 16;

/// Solves sliding-tile puzzles, and keeps the tables that it builds on the way.
///
/// Many threads may use one solver at once, and then share its tables. Tables stay charged to the
/// memory budget of the call that built them for as long as they are kept.
#[derive(Debug, Default)]
pub struct Solver {
    shelf: Shelf,
}

impl Solver {
    /// A solver with no tables yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a shortest solution on a board of up to 16 cells, and some solution on a larger one.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Solution, Proof, LowerBound>, Mismatch> {
        self.report(puzzle, limits, Demand::AnySolution)
    }

    /// Searches until it has a shortest solution or meets a limit, whatever the board's size.
    pub fn solve_optimally(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Report<Solution, Proof, LowerBound>, Mismatch> {
        self.report(puzzle, limits, Demand::Shortest)
    }

    /// Frees the tables that no search is using. They are built again when they are needed.
    pub fn release_idle_tables(&self) {
        self.shelf.drop_idle_tables();
    }

    fn report(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        demand: Demand,
    ) -> Result<Report<Solution, Proof, LowerBound>, Mismatch> {
        let mut meter = Meter::start(limits);
        if let Some(proof) = Proof::against(puzzle) {
            return Ok(Report::new(Outcome::Unsolvable(proof), meter.stats()));
        }
        let standard = Standard::of(puzzle);
        let lower_bound = conflicts::estimate(standard.start());
        let mut job = Job { puzzle, standard: &standard, limits, meter: &mut meter, lower_bound };
        let outcome = match job.run(&self.shelf, demand) {
            Ok(moves) => Outcome::Solved(job.solution(moves)?),
            Err(Halt::Limit(reason)) => {
                Outcome::Stopped { reason, best: Some(LowerBound(job.lower_bound.into())) }
            }
            Err(Halt::Bug(mismatch)) => return Err(mismatch),
        };
        Ok(Report::new(outcome, meter.stats()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    AnySolution,
    Shortest,
}

/// Why a method ended without moves.
#[derive(Debug)]
enum Halt {
    Limit(Stop),
    Bug(Mismatch),
}

impl Halt {
    fn bug(finding: impl Into<String>) -> Self {
        Self::Bug(Mismatch::new(finding))
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

/// The work on one puzzle that is known to have a solution.
struct Job<'a> {
    puzzle: &'a Puzzle,
    standard: &'a Standard,
    limits: &'a Limits,
    meter: &'a mut Meter,
    /// No solution is shorter, and every solution's length has the same parity.
    lower_bound: u32,
}

impl Job<'_> {
    /// Moves that have passed the check.
    fn run(&mut self, shelf: &Shelf, demand: Demand) -> Result<Vec<u16>, Halt> {
        if self.puzzle.start() == self.puzzle.goal() {
            return Ok(Vec::new());
        }
        let start = self.standard.start();
        let bytes = start.shape.cells() * BYTES_PER_CELL;
        let _arrays = Reservation::new(self.meter.memory(), bytes as u64)?;
        let is_line = start.shape.columns == 1;
        let moves = if !is_line && start.shape.cells() <= tables::MAX_CELLS {
            self.search_small(start, shelf)?
        } else if is_line || demand == Demand::Shortest {
            ConflictSearch::new(start).finish(&mut self.lower_bound, self.meter)?
        } else {
            return self.solve_large(start);
        };
        self.checked(moves)
    }

    fn search_small(&mut self, start: &Position, shelf: &Shelf) -> Result<Vec<u16>, Halt> {
        if !shelf.holds(start.shape)
            && let Some(moves) = self.try_search(Tables::worth_in_nodes(start.shape))?
        {
            return Ok(moves);
        }
        let tables = shelf.obtain(start.shape, self.meter)?;
        table_search::solve(&tables, start, &mut self.lower_bound, self.meter)
    }

    fn solve_large(&mut self, start: &Position) -> Result<Vec<u16>, Halt> {
        // A tight node limit must leave something for the construction.
        let first_try = self.limits.nodes().map_or(FIRST_TRY, |limit| FIRST_TRY.min(limit / 4));
        if let Some(moves) = self.try_search(first_try)? {
            return self.checked(moves);
        }
        let (moves, _held) = construction::solve(start, self.meter)?.into_parts();
        let moves = self.checked(moves)?;
        match self
            .try_search(SECOND_TRY)
            .map_err(Halt::from)
            .and_then(|shortest| shortest.map(|shortest| self.checked(shortest)).transpose())
        {
            Ok(Some(shortest)) => Ok(shortest),
            Ok(None) | Err(Halt::Limit(_)) => Ok(moves),
            Err(bug) => Err(bug),
        }
    }

    fn try_search(&mut self, nodes: u64) -> Result<Option<Vec<u16>>, Stop> {
        ConflictSearch::new(self.standard.start()).attempt(nodes, &mut self.lower_bound, self.meter)
    }

    /// Gives the tiles their own numbers back, and replays the moves by the plain rules.
    fn checked(&mut self, mut moves: Vec<u16>) -> Result<Vec<u16>, Halt> {
        self.meter.stage(format_args!("checking the moves"));
        let mut board = self.puzzle.start().clone();
        for (index, tile) in moves.iter_mut().enumerate() {
            if (index + 1).is_multiple_of(MOVES_CHECKED_PER_POLL) {
                self.meter.poll()?;
            }
            *tile = self.standard.number_of(*tile);
            if !board.slide(*tile) {
                return Err(Halt::bug(format!("tile {tile} cannot make move {}", index + 1)));
            }
        }
        if board != *self.puzzle.goal() {
            return Err(Halt::bug("the moves do not end at the goal"));
        }
        Ok(moves)
    }

    fn solution(&self, moves: Vec<u16>) -> Result<Solution, Mismatch> {
        let solution = Solution { moves, lower_bound: self.lower_bound.into() };
        if solution.length() < solution.lower_bound() {
            return Err(Mismatch::new("a solution is shorter than the lower bound"));
        }
        Ok(solution)
    }
}
