use std::collections::HashMap;

use unriddle_connect4::{Board, Census, Counter, Size};
use unriddle_search::{Limits, MemoryBudget, Outcome, Stop};

use crate::twin::size;

fn census(counter: Counter) -> Census {
    counter.run(&Limits::new()).solution().unwrap().clone()
}

/// The games from `board` on, and the positions met on the way.
fn games(board: &Board, seen: &mut HashMap<Board, f64>) -> f64 {
    if !seen.contains_key(board) {
        let below: f64 =
            board.moves().map(|column| games(&board.after(column).unwrap(), seen)).sum();
        seen.insert(board.clone(), below.max(1.0));
    }
    seen[board]
}

#[test]
fn the_standard_board_has_the_published_counts() {
    let census = census(Counter::new(Size::STANDARD).with_samples(0));
    assert_eq!(
        census.by_depth,
        [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186, 1_662_623]
    );
    assert_eq!(
        (census.full_boards, census.is_complete, census.sample),
        (538_257_874_440, false, None)
    );
}

#[test]
fn small_boards_have_the_published_totals() {
    for (columns, rows, total) in [(4, 4, 161_029), (5, 4, 3_945_711), (4, 5, 1_706_255)] {
        let census = census(Counter::new(size(columns, rows)).with_samples(0));
        assert_eq!((census.by_depth.iter().sum::<u64>(), census.is_complete), (total, true));
    }
}

#[test]
fn counts_and_estimates_agree_with_brute_force() {
    for size in [size(4, 4), size(9, 1), size(2, 8)] {
        let mut seen = HashMap::new();
        let exact = games(&Board::new(size), &mut seen);
        let census = census(Counter::new(size).with_samples(20_000));
        let sample = census.sample.unwrap();
        assert_eq!(census.by_depth.iter().sum::<u64>(), seen.len() as u64);
        assert!(
            (sample.games - exact).abs() < 4.0 * sample.games_standard_error,
            "{sample:?} against {exact}"
        );
        assert!(sample.games_standard_error < exact / 20.0);
    }
}

#[test]
fn a_row_too_short_for_four_branches_by_its_empty_cells() {
    let sample = census(Counter::new(size(3, 1)).with_samples(10)).sample.unwrap();
    assert_eq!((sample.branching_factor, sample.mean_game_length, sample.games), (2.0, 3.0, 6.0));
}

#[test]
fn a_count_that_outgrows_its_memory_keeps_the_plies_it_finished() {
    let limits = Limits::new().with_memory(MemoryBudget::new(1 << 20));
    let report = Counter::new(Size::STANDARD).with_samples(0).with_depth(42).run(&limits);
    let Outcome::Stopped { reason: Stop::Memory, best: Some(census) } = report.outcome() else {
        panic!("not stopped")
    };
    assert_eq!(census.by_depth[..7], [1, 7, 49, 238, 1120, 4263, 16422]);
}
