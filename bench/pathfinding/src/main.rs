//! `versus-pathfinding LIBRARY ALGORITHM packed|array` reads a sliding-tile board on each line, and
//! writes a number for each: its length, or for `bfs` the states it can reach.
//!
//! Both libraries get the same states, moves that allocate nothing, and the same Manhattan distance.
//! It is worked out from scratch for each state, except in our `idastar-memo`.

mod tiles;

use std::cell::Cell;

use pathfinding::prelude::{astar, bfs, idastar};
use unriddle::search::{AStar, Algorithm, BreadthFirst, IdaStar, Limits, Search};

use crate::tiles::{Cells, Incremental, Tiles};

/// The answer and the expansions.
fn ours<C: Cells>(board: &[u8], algorithm: &str) -> Option<(u64, u64)> {
    let (tiles, start, limits) = (&Tiles::new(board.len().isqrt()), C::of(board), Limits::new());
    let (goal, heuristic) = (|state: &C| *state == tiles.goal, |state: &C| state.manhattan(tiles));
    let report = match algorithm {
        "idastar" => IdaStar::new(heuristic).search(tiles, start, goal).run(&limits),
        "idastar-memo" => IdaStar::new(Incremental(tiles)).search(tiles, start, goal).run(&limits),
        "astar" => AStar::new(heuristic).search(tiles, start, goal).run(&limits),
        _ => BreadthFirst::new().search(tiles, start, |_: &C| false).run(&limits),
    };
    let stats = report.stats();
    let answer = if algorithm == "bfs" { stats.peak_states } else { report.solution()?.cost() };
    Some((answer, stats.expanded))
}

fn theirs<C: Cells>(board: &[u8], algorithm: &str) -> Option<(u64, u64)> {
    let (tiles, start, expanded) = (&Tiles::new(board.len().isqrt()), C::of(board), Cell::new(0));
    let (goal, heuristic) = (|state: &C| *state == tiles.goal, |state: &C| state.manhattan(tiles));
    let successors = |&state: &C| {
        expanded.set(expanded.get() + 1);
        tiles.slides(state.blank()).map(move |slide| state.slid(slide))
    };
    let with_costs = |state: &C| successors(state).map(|next| (next, 1));
    let answer = match algorithm {
        "idastar" | "idastar-memo" => idastar(&start, with_costs, heuristic, goal)?.1,
        "astar" => astar(&start, with_costs, heuristic, goal)?.1,
        _ => bfs(&start, successors, |_| false).map_or(expanded.get(), |_| 0),
    };
    Some((answer, expanded.get()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, library, algorithm, layout] = &arguments[..] else {
        return Err("expected a library, an algorithm and a layout".into());
    };
    let search = match (library == "unriddle", layout == "packed") {
        (true, true) => ours::<u64>,
        (true, false) => ours::<([u8; 16], u8)>,
        (false, true) => theirs::<u64>,
        (false, false) => theirs::<([u8; 16], u8)>,
    };
    let mut nodes = 0;
    for line in std::io::stdin().lines() {
        let board = line?.split_whitespace().map(str::parse).collect::<Result<Vec<u8>, _>>()?;
        let (answer, expanded) = search(&board, algorithm).ok_or("no path")?;
        println!("{answer}");
        nodes += expanded;
    }
    eprintln!("nodes {nodes}");
    Ok(())
}
