//! The node-count signature: exactly how many nodes each tuned search expands on fixed positions.
//!
//! A refactoring leaves these numbers as they are. A change that is meant to alter the search updates
//! them. They are a record of the search, and say nothing about whether its answers are right.
//!
//! The counts are the same on every machine: there is one thread and no clock, the limits that size
//! the transposition table are fixed, and every choice of vector instructions gives a node's children
//! the same bounds, keys and order.

use unriddle_connect4::{Board, Counter, Level, Size, read};
use unriddle_search::{Limits, MemoryBudget};

use crate::twin::{board, bookless, size};

const MEMORY_BYTES: u64 = 64 << 20;
const TABLE_BYTES: u64 = 16 << 20;

fn limits() -> Limits {
    Limits::new().with_threads(1).with_memory(MemoryBudget::new(MEMORY_BYTES))
}

/// The nodes that a new solver with no book expands to solve `board`.
fn expanded(board: &Board, table_bytes: u64) -> u64 {
    bookless().with_table_size(table_bytes).solve(board, &limits()).unwrap().stats().expanded
}

#[test]
fn solving_on_64_bits_expands_the_recorded_nodes() {
    assert_eq!(expanded(&board("43455321"), TABLE_BYTES), 102_390);
    assert_eq!(expanded(&board("4444412"), TABLE_BYTES), 277_910);
    let wide = read("878565", size(9, 4), None).single().unwrap();
    assert_eq!(expanded(wide.board(), TABLE_BYTES), 179_966);
    // An odd number of cells, and of rows.
    assert_eq!(expanded(&Board::new(size(5, 5)), TABLE_BYTES), 41_802);
}

#[test]
fn solving_on_128_bits_expands_the_recorded_nodes() {
    let record = read("318695338945556128838927", size(9, 7), None).single().unwrap();
    // This search fills the shared table, so the counts differ by whether that may grow.
    assert_eq!(expanded(record.board(), TABLE_BYTES), 117_816);
    assert_eq!(expanded(record.board(), 0), 120_778);
}

#[test]
fn depth_limited_play_expands_the_recorded_nodes() {
    let choice = bookless().choose(&board("4453"), Level::Depth(8), 1, &limits()).unwrap().unwrap();
    assert_eq!(choice.stats.expanded, 6226);
}

#[test]
fn counting_expands_the_recorded_nodes() {
    let report = Counter::new(Size::STANDARD).with_depth(8).with_samples(0).run(&limits());
    assert_eq!(report.stats().expanded, 38_567);
}
