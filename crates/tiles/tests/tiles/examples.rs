//! Puzzles to test with, and a replay that shares no code with the crate.

use std::collections::{HashMap, VecDeque};

use proptest::test_runner::{Config, RngSeed};
use unriddle_search::{Limits, Outcome, Report, Space, Stop};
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

/// The distance of every board from which `goal` can be reached.
pub fn distances(goal: &Board) -> HashMap<Board, u64> {
    let space = Puzzle::new(goal.clone(), &Goal::default()).unwrap();
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        space.moves(&board, |tile| {
            distances.entry(space.apply(&board, &tile)).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        });
    }
    distances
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
    assert_eq!(after(puzzle.start(), solution.moves()), *puzzle.goal());
    solution
}

/// The board that `moves`, which must be legal, lead to.
pub fn after(board: &Board, moves: &[u16]) -> Board {
    let (mut tiles, columns) = (board.tiles().to_vec(), board.columns());
    let mut cells = vec![0; tiles.len()];
    tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
    for tile in moves.iter().copied().map(usize::from) {
        let (from, to) = (cells[tile], cells[0]);
        assert_eq!(
            (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns),
            1
        );
        tiles.swap(from, to);
        cells.swap(0, tile);
    }
    Board::new(board.rows(), columns, tiles).unwrap()
}

/// Why `answer` was stopped, and its lower bound.
pub fn stopped(answer: &Answer) -> (Stop, u64) {
    match answer.outcome() {
        Outcome::Stopped { reason, best: Some(bound) } => (*reason, bound.moves()),
        other => panic!("{other:?}"),
    }
}
