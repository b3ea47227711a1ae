//! The cheapest way through a maze whose squares cost from 1 to 9 to enter.
//!
//! `cargo run --example maze`

use unriddle::search::{
    AStar, Algorithm, BreadthFirst, Dijkstra, Limits, PathIn, Report, Search, Space,
};

type Square = (usize, usize);

/// Rows of digits, with `#` for a wall. There is a wall all round.
struct Maze(&'static [&'static str]);

impl Maze {
    fn toll(&self, (row, column): Square) -> Option<u64> {
        char::from(self.0[row].as_bytes()[column]).to_digit(10).map(u64::from)
    }
}

impl Space for Maze {
    type State = Square;
    type Move = Square;

    fn moves(&self, &(row, column): &Square, visit: impl FnMut(Square)) {
        let around = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)];
        around.into_iter().filter(|&next| self.toll(next).is_some()).for_each(visit);
    }

    fn apply(&self, _: &Square, &next: &Square) -> Square {
        next
    }

    fn cost(&self, _: &Square, &next: &Square) -> u64 {
        self.toll(next).unwrap_or(0)
    }
}

#[rustfmt::skip]
const MAZE: Maze = Maze(&[
    "###########",
    "#111199911#",
    "#1#11###11#",
    "#1#1111111#",
    "#1####9##1#",
    "#111111111#",
    "###########",
]);
const START: Square = (1, 1);
const EXIT: Square = (1, 9);

fn is_exit(&square: &Square) -> bool {
    square == EXIT
}

/// Every step costs at least 1, so the steps to the exit with no walls in the way are never too many.
fn steps_left(&(row, column): &Square) -> u64 {
    (row.abs_diff(EXIT.0) + column.abs_diff(EXIT.1)) as u64
}

fn solve(algorithm: impl Algorithm<Maze>) -> Report<PathIn<Maze>> {
    algorithm.search(&MAZE, START, is_exit).run(&Limits::new())
}

fn main() {
    for (name, report) in [
        ("breadth-first", solve(BreadthFirst::new())),
        ("Dijkstra", solve(Dijkstra::new())),
        ("A*", solve(AStar::new(steps_left))),
    ] {
        if let Some(path) = report.solution() {
            let (steps, cost, expanded) =
                (path.moves().len(), path.cost(), report.stats().expanded);
            println!("{name}: {steps} steps that cost {cost}, after {expanded} expansions");
        }
    }
}

#[test]
fn the_shortest_way_is_not_the_cheapest() {
    let steps_and_cost = |report: &Report<PathIn<Maze>>| {
        report.solution().map(|path| (path.moves().len(), path.cost()))
    };
    let (blind, guided) = (solve(Dijkstra::new()), solve(AStar::new(steps_left)));
    assert_eq!(steps_and_cost(&solve(BreadthFirst::new())), Some((8, 32)));
    assert_eq!([&blind, &guided].map(steps_and_cost), [Some((12, 12)); 2]);
    assert!(guided.stats().expanded < blind.stats().expanded);
}

#[test]
fn the_maze_conforms() {
    use unriddle::search::Conformance;
    assert_eq!(Conformance::new(&MAZE, START, is_exit).heuristic(&steps_left).check(), Ok(34));
}
