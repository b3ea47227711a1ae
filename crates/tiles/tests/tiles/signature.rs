//! The node-count signature: exactly how many nodes each tuned search expands on fixed boards.
//!
//! A change that only tidies the code or makes it faster leaves every number as it is. A change
//! that is meant to alter the search updates the numbers, in the same commit.
//!
//! The numbers are the same on every machine. Each search has one thread, no time limit, a new
//! solver without a cache folder, and a fixed memory budget, from which the sizes of the pattern
//! databases and the width of the beam follow. The floating-point arithmetic is all exactly
//! rounded.

use unriddle_search::{Limits, MemoryBudget};
use unriddle_tiles::{Puzzle, Settings, Solver, TableSize, count};

use crate::examples::{Dice, korf_2, puzzle, replayed};

fn limits() -> Limits {
    Limits::new().with_threads(1).with_memory(MemoryBudget::new(256 << 20))
}

/// The nodes expanded, and the length of the solution.
fn signature(puzzle: &Puzzle, settings: Settings, limits: &Limits) -> (u64, u64) {
    let answer = Solver::new().solve_with(puzzle, settings, limits).unwrap();
    (answer.stats().expanded, replayed(puzzle, &answer).length())
}

#[test]
fn ida_star_with_linear_conflicts_keeps_its_node_count() {
    // A board of 36 cells has no pattern databases.
    let optimal = Settings::new().with_optimal(true);
    let found =
        [1, 2, 3].map(|seed| signature(&Dice(seed).nearly_solved(6, 6, 130), optimal, &limits()));
    assert_eq!(found, [(550, 42), (137_296, 38), (133_539, 42)]);
}

#[test]
fn ida_star_with_pattern_databases_keeps_its_node_counts() {
    let with = |size| Settings::new().with_optimal(true).with_tables(size);
    let tight = limits().with_memory(MemoryBudget::new(2 << 20));
    let found = [
        // Linear conflicts first, and then the 6-6-3 partition and its reflection.
        signature(&korf_2(), Settings::new(), &limits()),
        // The 5-5-5 partition.
        signature(&korf_2(), with(TableSize::Small), &tight),
        // Patterns of eight tiles, in two partitions.
        signature(&Dice(2).solvable(3, 4), with(TableSize::Large), &limits()),
        // A board that does not fit in 64 bits.
        signature(&Dice(3).nearly_solved(4, 5, 300), with(TableSize::Small), &limits()),
    ];
    assert_eq!(found, [(112_170, 55), (43_940, 55), (908, 46), (246_193, 54)]);
}

#[test]
fn construction_and_beam_search_keep_their_node_counts() {
    // A small board, two whose beams have a handicap, and one so large that it is presorted.
    let found = [6, 10, 12, 18]
        .map(|side| signature(&Dice(4).solvable(side, side), Settings::new(), &limits()));
    assert_eq!(found, [(205_047, 190), (209_561, 1009), (214_631, 1842), (246_608, 14_272)]);
}

#[test]
fn breadth_first_search_on_a_bitmap_expands_every_board_once() {
    let report = count(&puzzle("1 2 3/4 5 6/7 8 0", "blank-last"), None, &limits()).unwrap();
    assert_eq!(report.stats().expanded, (1..=9).product::<u64>());
}
