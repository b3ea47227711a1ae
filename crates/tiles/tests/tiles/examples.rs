//! Puzzles to test with, and a replay that shares no code with the crate.

use proptest::test_runner::{Config, RngSeed};
use unriddle_search::{Limits, Outcome, Report, Stop};
use unriddle_tiles::{Board, Goal, LowerBound, Proof, Puzzle, Solution, Solver};

pub type Answer = Report<Solution, Proof, LowerBound>;

/// Number 2 of Korf's hundred, whose goal has the blank first.
pub fn korf_2() -> Puzzle {
    puzzle("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", "blank-first")
}
pub const KORF_2_LENGTH: u64 = 55;

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}

pub fn puzzle(board: &str, goal: &str) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), &goal.parse().unwrap()).unwrap()
}

/// A linear congruential generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    pub fn board(&mut self, rows: usize, columns: usize) -> Board {
        let mut tiles: Vec<u16> = (0..=u16::MAX).take(rows * columns).collect();
        for last in 1..tiles.len() {
            tiles.swap(last, self.below(last + 1));
        }
        Board::new(rows, columns, tiles).unwrap()
    }

    /// A random start and goal, which can be solved half of the time.
    pub fn puzzle(&mut self, rows: usize, columns: usize) -> Puzzle {
        Puzzle::new(self.board(rows, columns), &Goal::Board(self.board(rows, columns))).unwrap()
    }

    pub fn solvable(&mut self, rows: usize, columns: usize) -> Puzzle {
        let is_solvable = |puzzle: &Puzzle| {
            let report = Solver::new().solve(puzzle, &Limits::new().with_nodes(0)).unwrap();
            !matches!(report.outcome(), Outcome::Unsolvable(_))
        };
        std::iter::repeat_with(|| self.puzzle(rows, columns)).find(is_solvable).unwrap()
    }

    /// A random goal, and a start at most `moves` away from it.
    pub fn nearly_solved(&mut self, rows: usize, columns: usize, moves: usize) -> Puzzle {
        let goal = self.board(rows, columns);
        let mut start = goal.clone();
        for _ in 0..moves {
            let tiles: Vec<u16> = start.movable_tiles().collect();
            assert!(start.slide(tiles[self.below(tiles.len())]));
        }
        Puzzle::new(start, &Goal::Board(goal)).unwrap()
    }
}

/// The solution in `answer`, once it has been seen to solve `puzzle`.
pub fn replayed<'a>(puzzle: &Puzzle, answer: &'a Answer) -> &'a Solution {
    let solution = answer.solution().unwrap_or_else(|| panic!("{:?}", answer.outcome()));
    let places = |board: &Board| {
        let mut places = vec![(0, 0); board.tiles().len()];
        for (cell, &tile) in board.tiles().iter().enumerate() {
            places[usize::from(tile)] = (cell / board.columns(), cell % board.columns());
        }
        places
    };
    let mut now: Vec<(usize, usize)> = places(puzzle.start());
    for tile in solution.moves().iter().copied().map(usize::from) {
        assert_eq!(now[0].0.abs_diff(now[tile].0) + now[0].1.abs_diff(now[tile].1), 1);
        now.swap(0, tile);
    }
    assert_eq!(now, places(puzzle.goal()));
    solution
}

/// Why `answer` was stopped, and its lower bound.
pub fn stopped(answer: &Answer) -> (Stop, u64) {
    match answer.outcome() {
        Outcome::Stopped { reason, best: Some(bound) } => (*reason, bound.moves()),
        other => panic!("{other:?}"),
    }
}
