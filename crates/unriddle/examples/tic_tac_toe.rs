//! Tic-tac-toe, played perfectly by alpha-beta against itself.
//!
//! `cargo run --example tic_tac_toe`

use std::cmp::Ordering;

use unriddle::search::{AlphaBeta, Game, Limits, Minimax, Search, Space};

/// A bit for each square of the side to move, and of the other side.
type Marks = (u16, u16);

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

struct TicTacToe;

impl Space for TicTacToe {
    type State = Marks;
    type Move = u32;

    fn moves(&self, marks: &Marks, visit: impl FnMut(u32)) {
        let is_open = self.result(marks).is_none();
        (0..9).filter(|square| is_open && (marks.0 | marks.1) >> square & 1 == 0).for_each(visit);
    }

    fn apply(&self, &(own, other): &Marks, square: &u32) -> Marks {
        (other, own | 1 << square)
    }
}

impl Game for TicTacToe {
    fn result(&self, &(own, other): &Marks) -> Option<Ordering> {
        if LINES.iter().any(|line| line & !other == 0) {
            Some(Ordering::Less)
        } else {
            (own | other == 0o777).then_some(Ordering::Equal)
        }
    }
}

fn best_square(marks: Marks) -> Option<u32> {
    AlphaBeta::new().search(&TicTacToe, marks).run(&Limits::new()).solution()?.best().copied()
}

fn main() {
    let whole_tree = Minimax::new(9).search(&TicTacToe, (0, 0)).run(&Limits::new()).stats();
    println!("the game tree has {} nodes", whole_tree.generated + 1);
    let (mut marks, mut board) = ((0, 0), ['.'; 9]);
    for mark in ['X', 'O'].into_iter().cycle() {
        let Some(square) = best_square(marks) else { break };
        (marks, board[square as usize]) = (TicTacToe.apply(&marks, &square), mark);
        println!("{}", board.chunks(3).map(String::from_iter).collect::<Vec<_>>().join("/"));
    }
}

#[test]
fn the_game_is_a_draw_with_the_known_tree_and_positions() {
    use unriddle::search::{Conformance, Worth};
    let report = Minimax::new(9).search(&TicTacToe, (0, 0)).run(&Limits::new());
    assert_eq!(
        (report.solution().unwrap().worth(), report.stats().generated + 1),
        (Worth::Draw, 549_946)
    );
    let is_over = |marks: &Marks| TicTacToe.result(marks).is_some();
    assert_eq!(Conformance::new(&TicTacToe, (0, 0), is_over).check(), Ok(5478));
}

#[test]
fn only_the_centre_answers_a_corner() {
    assert_eq!(best_square((0, 0o001)), Some(4));
}
