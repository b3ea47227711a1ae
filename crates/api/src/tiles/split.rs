//! A board whose search is spread over a cluster, and the answer that `tiles solve` would give for it.

use unriddle_search::{Meter, Mismatch, Stop};
use unriddle_text::InputError;
use unriddle_tiles::{Branch, Iteration, Notation, Puzzle, Split};

use super::sentence;
use super::solve::drawn;
use crate::{Engine, Reply, Wants};

/// A [`Split`] that searches on an engine's tables, and ends in a reply.
pub struct SplitBoard(Split);

impl SplitBoard {
    /// See [`Split::new`].
    pub fn new(puzzle: Puzzle) -> Result<Self, InputError> {
        Split::new(puzzle).map(Self)
    }

    /// The search itself.
    pub fn split(&self) -> &Split {
        &self.0
    }

    /// See [`Split::search`].
    pub fn search(
        &self,
        engine: &Engine,
        iteration: Iteration,
        branch: Branch,
        meter: &mut Meter,
    ) -> Result<Result<Option<Vec<u16>>, Stop>, Mismatch> {
        self.0.search(engine.tiles(), iteration, branch, meter)
    }

    /// The reply once the iteration of `bound` has found `moves`, or has run out of time.
    pub fn reply(&self, bound: u32, moves: Option<Vec<u16>>, wants: Wants) -> Reply {
        let puzzle = self.0.puzzle();
        match moves.map(|moves| self.0.solution(moves, bound)) {
            Some(Ok(solution)) => {
                let reply = Reply::solved(sentence(&solution));
                let reply = reply.solving(puzzle.start(), &solution, Notation::Tiles, wants);
                drawn(reply, puzzle, solution.moves(), wants)
            }
            Some(Err(mismatch)) => Reply::failed(&mismatch),
            None => {
                let words = format!("a solution needs at least {bound} moves");
                let reply = Reply::stopped(Stop::Time, Some(words)).field("lower_bound", bound);
                drawn(reply, puzzle, &[], wants)
            }
        }
    }
}
