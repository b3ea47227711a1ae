//! Sudoku by depth-first search. All the skill is in the moves: only the cell with the fewest
//! candidates is ever filled.
//!
//! `cargo run --example sudoku [81 digits, with 0 or . for an empty cell]`

use std::process::ExitCode;

use unriddle::search::{Algorithm, DepthFirst, Limits, Memory, Search, Space};

/// Row after row, with 0 for an empty cell.
type Grid = [u8; 81];

struct Sudoku;

/// The digits that no other cell of the same row, column or box holds.
fn candidates(grid: &Grid, cell: usize) -> impl Iterator<Item = u8> + Clone {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let peers = (0..9).flat_map(|n| [row * 9 + n, n * 9 + column, corner + n / 3 * 9 + n % 3]);
    let taken =
        peers.filter(|&peer| peer != cell).fold(0_u16, |taken, peer| taken | 1 << grid[peer]);
    (1..=9).filter(move |digit| taken >> digit & 1 == 0)
}

impl Space for Sudoku {
    type State = Grid;
    type Move = (usize, u8);

    fn moves(&self, grid: &Grid, mut visit: impl FnMut((usize, u8))) {
        let empty = (0..81).filter(|&cell| grid[cell] == 0);
        if let Some(cell) = empty.min_by_key(|&cell| candidates(grid, cell).count()) {
            candidates(grid, cell).for_each(|digit| visit((cell, digit)));
        }
    }

    fn apply(&self, grid: &Grid, &(cell, digit): &(usize, u8)) -> Grid {
        let mut next = *grid;
        next[cell] = digit;
        next
    }
}

fn read(text: &str) -> Option<Grid> {
    let digits = text
        .replace('.', "0")
        .chars()
        .filter_map(|it| Some(it.to_digit(10)? as u8))
        .collect::<Vec<_>>();
    digits.try_into().ok()
}

fn solve(start: Grid) -> Option<Grid> {
    let fits = |cell: usize| {
        start[cell] == 0 || candidates(&start, cell).any(|digit| digit == start[cell])
    };
    if !(0..81).all(fits) {
        return None;
    }
    // A grid can be reached in only one way, so there is nothing to remember.
    let algorithm = DepthFirst::new().with_memory(Memory::None);
    let report =
        algorithm.search(&Sudoku, start, |grid: &Grid| !grid.contains(&0)).run(&Limits::new());
    report.solution().map(|path| *path.end())
}

const PUZZLE: &str =
    "8........ ..36..... .7..9.2.. .5...7... ....457.. ...1...3. ..1....68 ..85...1. .9....4..";

fn main() -> ExitCode {
    let Some(start) = read(&std::env::args().nth(1).unwrap_or_else(|| PUZZLE.to_owned())) else {
        eprintln!("expected 81 digits, with 0 or . for an empty cell");
        return ExitCode::from(2);
    };
    match solve(start) {
        Some(grid) => grid.chunks(9).for_each(|row| println!("{row:?}")),
        None => println!("there is no solution"),
    }
    ExitCode::SUCCESS
}

#[test]
fn the_space_conforms() {
    let is_full = |grid: &Grid| !grid.contains(&0);
    let kit =
        unriddle::search::Conformance::with_states(&Sudoku, read(PUZZLE).unwrap(), is_full, 500);
    assert_eq!(kit.check(), Ok(500));
}

#[test]
fn the_answer_keeps_the_givens_and_every_rule() {
    let start = read(PUZZLE).unwrap();
    let grid = solve(start).unwrap();
    assert!(start.iter().zip(grid).all(|(&given, digit)| given == 0 || given == digit));
    for group in 0..9 {
        let cells: [fn(usize, usize) -> usize; 3] =
            [|g, n| g * 9 + n, |g, n| n * 9 + g, |g, n| g / 3 * 27 + g % 3 * 3 + n / 3 * 9 + n % 3];
        for cell in cells {
            assert!((1..=9).all(|digit| (0..9).any(|n| grid[cell(group, n)] == digit)));
        }
    }
}

#[test]
fn a_wrong_given_leaves_no_solution() {
    for opening in ["88", "82"] {
        assert_eq!(solve(read(&PUZZLE.replacen("8.", opening, 1)).unwrap()), None);
    }
}
