//! `versus-pathfinding LIBRARY ALGORITHM` reads a sliding-tile board on each line, with the blank
//! first in the goal, and writes a number for each: its length, or for `bfs` the states it can reach.
//!
//! Both libraries get the same packed states, moves that allocate nothing, and the same Manhattan
//! distance. It is worked out from scratch for each state, except in our `idastar-memo`.

use std::cell::Cell;

use pathfinding::prelude::{astar, bfs, idastar};
use unriddle::search::{AStar, Algorithm, BreadthFirst, Heuristic, IdaStar, Limits, Search, Space};

/// A state has four bits for the tile in each cell. A move is the blank's cell and the cell it goes to.
struct Tiles {
    goal: u64,
    exits: Vec<Vec<u8>>,
    /// The steps from home of the two tiles in each byte of a state.
    steps: [[u8; 256]; 8],
    /// The steps from home of each tile in each cell.
    tile_steps: [[u8; 16]; 16],
}

fn packed(tiles: impl DoubleEndedIterator<Item = u64>) -> u64 {
    tiles.rfold(0, |state, tile| state << 4 | tile)
}

impl Tiles {
    fn new(side: usize) -> Self {
        let distance = |one: usize, other: usize| {
            (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side)
        };
        let steps = |tile, cell| if tile == 0 { 0 } else { distance(tile, cell) as u8 };
        let cells = 0..side * side;
        Self {
            goal: packed(cells.clone().map(|tile| tile as u64)),
            exits: cells
                .clone()
                .map(|cell| {
                    cells
                        .clone()
                        .filter(|&exit| distance(cell, exit) == 1)
                        .map(|exit| exit as u8)
                        .collect()
                })
                .collect(),
            tile_steps: std::array::from_fn(|tile| std::array::from_fn(|cell| steps(tile, cell))),
            steps: std::array::from_fn(|byte| {
                std::array::from_fn(|pair| {
                    steps(pair % 16, 2 * byte) + steps(pair / 16, 2 * byte + 1)
                })
            }),
        }
    }

    fn slides(&self, state: u64) -> impl Iterator<Item = (u8, u8)> {
        const ONES: u64 = u64::MAX / 15;
        let blank = ((state.wrapping_sub(ONES) & !state & ONES << 3).trailing_zeros() / 4) as u8;
        self.exits[usize::from(blank)].iter().map(move |&exit| (blank, exit))
    }

    fn manhattan(&self, state: &u64) -> u64 {
        state
            .to_le_bytes()
            .iter()
            .zip(&self.steps)
            .map(|(&pair, steps)| u64::from(steps[usize::from(pair)]))
            .sum()
    }
}

impl Space for Tiles {
    type State = u64;
    type Move = (u8, u8);

    fn moves(&self, &state: &u64, visit: impl FnMut((u8, u8))) {
        self.slides(state).for_each(visit);
    }

    fn apply(&self, state: &u64, &(blank, exit): &(u8, u8)) -> u64 {
        let tile = state >> (4 * exit) & 15;
        state ^ tile << (4 * exit) ^ tile << (4 * blank)
    }

    fn undoes(&self, slide: &(u8, u8), previous: &(u8, u8)) -> bool {
        slide.1 == previous.0
    }
}

/// The same Manhattan distance, kept up to date from parent to child. The peer has no place for that.
struct Incremental<'a>(&'a Tiles);

impl Heuristic<Tiles> for Incremental<'_> {
    type Memo = u64;

    fn estimate(&self, state: &u64) -> (u64, u64) {
        (self.0.manhattan(state), self.0.manhattan(state))
    }

    fn update(&self, &before: &u64, &(to, from): &(u8, u8), child: &u64) -> (u64, u64) {
        let steps = &self.0.tile_steps[(child >> (4 * to) & 15) as usize];
        let after = before + u64::from(steps[usize::from(to & 15)]) - u64::from(steps[usize::from(from & 15)]);
        (after, after)
    }
}

/// The answer and the expansions.
fn ours(tiles: &Tiles, start: u64, algorithm: &str) -> Option<(u64, u64)> {
    let (goal, heuristic, limits) =
        (|&state: &u64| state == tiles.goal, |state: &u64| tiles.manhattan(state), Limits::new());
    let report = match algorithm {
        "idastar" => IdaStar::new(heuristic).search(tiles, start, goal).run(&limits),
        "idastar-memo" => IdaStar::new(Incremental(tiles)).search(tiles, start, goal).run(&limits),
        "astar" => AStar::new(heuristic).search(tiles, start, goal).run(&limits),
        _ => BreadthFirst::new().search(tiles, start, |_: &u64| false).run(&limits),
    };
    let stats = report.stats();
    Some((
        if algorithm == "bfs" { stats.peak_states } else { report.solution()?.cost() },
        stats.expanded,
    ))
}

fn theirs(tiles: &Tiles, start: u64, algorithm: &str) -> Option<(u64, u64)> {
    let (goal, heuristic, expanded) =
        (|&state: &u64| state == tiles.goal, |state: &u64| tiles.manhattan(state), Cell::new(0));
    let successors = |&state: &u64| {
        expanded.set(expanded.get() + 1);
        tiles.slides(state).map(move |slide| tiles.apply(&state, &slide))
    };
    let with_costs = |state: &u64| successors(state).map(|next| (next, 1));
    let answer = match algorithm {
        "idastar" | "idastar-memo" => idastar(&start, with_costs, heuristic, goal)?.1,
        "astar" => astar(&start, with_costs, heuristic, goal)?.1,
        _ => bfs(&start, successors, |_| false).map_or(expanded.get(), |_| 0),
    };
    Some((answer, expanded.get()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, library, algorithm] = &arguments[..] else {
        return Err("expected a library and an algorithm".into());
    };
    let (search, mut nodes) = (if library == "unriddle" { ours } else { theirs }, 0);
    for line in std::io::stdin().lines() {
        let board = line?.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        let (answer, expanded) =
            search(&Tiles::new(board.len().isqrt()), packed(board.into_iter()), algorithm)
                .ok_or("no path")?;
        println!("{answer}");
        nodes += expanded;
    }
    eprintln!("nodes {nodes}");
    Ok(())
}
