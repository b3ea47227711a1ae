//! The node-count signature: exactly how many nodes each tuned search expands on fixed puzzles.
//!
//! A refactoring leaves these numbers as they are. A change that is meant to alter the search updates
//! them. They are a record of the search, and say nothing about whether its answers are right.
//!
//! The counts are the same on every machine: there is one thread and no clock, the memory limit that
//! decides whether a bitmap is used is fixed, and a bitmap's blocks count alike under any vector
//! instructions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use unriddle_peg::{Scope, Solver};
use unriddle_search::{Limits, MemoryBudget, Stats};

use crate::puzzle;

const MEMORY_BYTES: u64 = 256 << 20;

/// The nodes that `search` expands. It has to pass through a stage whose name contains `stage`, so
/// that no case goes on passing once it has ceased to reach the search that it is here for.
fn expanded(stage: &'static str, search: impl FnOnce(&Limits) -> Stats) -> u64 {
    let was_reached = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&was_reached);
    let limits = Limits::new().with_threads(1).with_memory(MemoryBudget::new(MEMORY_BYTES));
    let stats = search(&limits.with_progress(move |progress| {
        flag.fetch_or(progress.stage.contains(stage), Relaxed);
    }));
    assert!(was_reached.load(Relaxed), "the search never came to `{stage}`");
    stats.expanded
}

#[test]
fn solving_expands_the_recorded_nodes() {
    for (start, vacancy, goal, stage, nodes) in [
        ("english", None, "d4", "beams", 270),
        ("wiegleb", None, "e5", "beams", 10_567),
        // More than 64 holes, so a position takes a `u128`.
        ("triangle15", Some("a1"), "any", "beams", 1197),
        ("triangle5", Some("b3"), "b3", "exhaustive search", 1710),
        ("OOOOOOOOO/O_O_OOO_O/OOO_OOOOO", None, "a1", "marking the reachable", 36_864),
        ("OO_O_O_O_O_O_O_O_O_O_O_O_O_O_O", None, "any", "sweeping the line", 30),
    ] {
        let puzzle = puzzle(start, vacancy, goal);
        let solve = |limits: &Limits| Solver::new().solve(&puzzle, limits).unwrap().stats();
        assert_eq!(expanded(stage, solve), nodes, "{start} to {goal}");
    }
}

#[test]
fn minimising_moves_expands_the_recorded_nodes() {
    for (start, vacancy, goal, stage, nodes) in [
        ("english", None, "d1", "marking the winning", 3_817_039),
        ("triangle8", Some("a3"), "any", "from both ends", 211_914),
    ] {
        let puzzle = puzzle(start, vacancy, goal);
        let minimise =
            |limits: &Limits| Solver::new().solve_in_fewest_moves(&puzzle, limits).unwrap().stats();
        assert_eq!(expanded(stage, minimise), nodes, "{start}");
    }
}

#[test]
fn minimising_pegs_expands_the_recorded_nodes() {
    for (start, vacancy, stage, nodes) in [
        ("french", Some("d4"), "pegs left", 500),
        ("OO_OO_OOO/OOOO__OO_/O_OO_O__O", None, "pegs left", 1753),
        ("_OO_O_______OOO_______O_O_O______", None, "sweeping the line for the fewest", 33),
    ] {
        let board = puzzle(start, vacancy, "any").start().clone();
        let minimise =
            |limits: &Limits| Solver::new().leave_fewest_pegs(&board, limits).unwrap().stats();
        assert_eq!(expanded(stage, minimise), nodes, "{start}");
    }
}

#[test]
fn counting_expands_the_recorded_nodes() {
    for (start, goal, stage, nodes) in [
        // The first is counted in hash sets, and the others in a bitmap.
        ("triangle5", "any", "adding up the plays", 3088),
        ("triangle6", "any", "counting the solutions", 63_245),
        ("triangle6", "a1", "counting the solutions", 61_267),
    ] {
        let puzzle = puzzle(start, Some("a1"), goal);
        let count = |limits: &Limits| Solver::new().count(&puzzle, Scope::Games, limits).stats();
        assert_eq!(expanded(stage, count), nodes, "{start} to {goal}");
    }
}

#[test]
fn advising_expands_the_recorded_nodes() {
    let (solver, puzzle) = (Solver::new(), puzzle("pyramid", None, "d4"));
    assert_eq!(expanded("beams", |limits| solver.hint(&puzzle, limits).unwrap().stats()), 1485);
    let board = crate::puzzle("triangle6", Some("a1"), "any").start().clone();
    assert_eq!(expanded("beams", |limits| solver.finishes(&board, limits).unwrap().stats()), 1012);
}
