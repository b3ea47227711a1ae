//! Plain minimax, written from the definition of the score, and what the other tests share.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle_connect4::{Board, Size, Solver, Value};
use unriddle_search::Limits;

#[derive(Default)]
pub struct Twin(HashMap<Board, i32>);

impl Twin {
    pub fn score(&mut self, board: &Board) -> i32 {
        if board.winner().is_some() {
            let before_the_winning_stone = board.stones() - 1;
            return -(((board.size().cells() + 1 - before_the_winning_stone) / 2) as i32);
        }
        if let Some(&score) = self.0.get(board) {
            return score;
        }
        let score = board.moves().map(|column| self.score_of(board, column)).max().unwrap_or(0);
        self.0.insert(board.clone(), score);
        score
    }

    pub fn score_of(&mut self, board: &Board, column: usize) -> i32 {
        -self.score(&board.after(column).unwrap())
    }
}

pub fn size(columns: usize, rows: usize) -> Size {
    Size::new(columns, rows).unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn bookless() -> Solver {
    Solver::new().with_book(None)
}

pub fn value(solver: &Solver, board: &Board) -> Value {
    *solver.solve(board, &Limits::new()).unwrap().solution().unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Games on boards of every kind of layout, played until `empty` cells are left. A four is made only
/// where every move makes one.
pub fn endings(empty: usize) -> impl Strategy<Value = (Board, Vec<usize>)> {
    let sizes = vec![
        (4, 4),
        (5, 5),
        (7, 6),
        (7, 7),
        (8, 7),
        (9, 4),
        (9, 5),
        (15, 3),
        (9, 7),
        (4, 15),
        (1, 63),
        (64, 1),
        (4, 8),
        (16, 7),
        (3, 9),
        (1, 127),
        (20, 1),
    ];
    (prop::sample::select(sizes), prop::collection::vec(0..1000_usize, 128)).prop_map(
        move |((columns, rows), picks)| {
            let (mut board, mut moves) = (Board::new(size(columns, rows)), Vec::new());
            while board.stones() + empty < columns * rows && !board.is_finished() {
                let is_quiet = |&column: &usize| board.after(column).unwrap().winner().is_none();
                let quiet: Vec<usize> = board.moves().filter(is_quiet).collect();
                let column = quiet
                    .get(picks[moves.len()] % quiet.len().max(1))
                    .copied()
                    .or(board.moves().next())
                    .unwrap();
                board.play(column).unwrap();
                moves.push(column);
            }
            (board, moves)
        },
    )
}

/// A file of the public corpus.
pub fn corpus(name: &str) -> String {
    let root = std::env::var_os("UNRIDDLE_CORPUS").expect("UNRIDDLE_CORPUS names the corpus");
    std::fs::read_to_string(std::path::Path::new(&root).join("connect4").join(name)).unwrap()
}
