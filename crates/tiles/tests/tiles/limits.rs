use std::time::Duration;

use unriddle_search::{Cancel, Limits, MemoryBudget, Stop};
use unriddle_tiles::Solver;

use crate::examples::{Dice, KORF_2_LENGTH, korf_2, replayed, stopped};

/// Limits that cancel the search once it reports a stage that starts with `stage`.
pub fn cancelled_at(stage: &'static str) -> Limits {
    cancelling(&Cancel::new(), stage)
}

/// The same, by a switch that the caller can look at.
pub fn cancelling(cancel: &Cancel, stage: &'static str) -> Limits {
    let cancel = cancel.clone();
    Limits::new().with_cancel(cancel.clone()).with_progress(move |progress| {
        if progress.stage.starts_with(stage) {
            cancel.cancel();
        }
    })
}

#[test]
fn a_node_limit_is_exact_and_leaves_a_rising_lower_bound() {
    let solver = Solver::new();
    assert!(solver.solve(&korf_2(), &Limits::new()).unwrap().solution().is_some());
    let bounds = [0, 1, 100, 3000].map(|nodes| {
        let answer = solver.solve(&korf_2(), &Limits::new().with_nodes(nodes)).unwrap();
        assert_eq!((stopped(&answer).0, answer.stats().expanded), (Stop::Nodes, nodes));
        stopped(&answer).1
    });
    assert!(bounds.is_sorted() && bounds[0] < bounds[3] && bounds[3] <= KORF_2_LENGTH);
}

#[test]
fn the_largest_board_stops_at_every_kind_of_limit() {
    let puzzle = Dice(4).solvable(256, 256);
    for (limits, reason) in [
        (Limits::new().with_time(Duration::ZERO), Stop::Time),
        (Limits::new().with_nodes(100_000), Stop::Nodes),
        (Limits::new().with_memory(MemoryBudget::new(4 << 20)), Stop::Memory),
        (cancelled_at("placing"), Stop::Cancelled),
    ] {
        assert_eq!(stopped(&Solver::new().solve(&puzzle, &limits).unwrap()).0, reason);
    }
}

#[test]
fn moves_that_have_not_been_checked_are_withheld() {
    let answer = Solver::new().solve(&Dice(5).solvable(40, 40), &cancelled_at("checking"));
    assert_eq!(stopped(&answer.unwrap()).0, Stop::Cancelled);
}

#[test]
fn a_limit_after_a_valid_answer_is_solved_unless_a_proof_is_demanded() {
    let (puzzle, limits) = (Dice(6).solvable(5, 5), Limits::new().with_nodes(20_000));
    let answer = Solver::new().solve(&puzzle, &limits).unwrap();
    assert_eq!(answer.stats().expanded, 20_000);
    assert!(!replayed(&puzzle, &answer).is_optimal());
    assert_eq!(stopped(&Solver::new().solve_optimally(&puzzle, &limits).unwrap()).0, Stop::Nodes);
}

#[test]
fn a_constructed_answers_bound_never_passes_the_optimum() {
    let mut dice = Dice(7);
    let (solver, mut constructed) = (Solver::new(), 0);
    for _ in 0..100 {
        let puzzle = dice.nearly_solved(5, 4, 120);
        let shortest = solver.solve_optimally(&puzzle, &Limits::new()).unwrap();
        let quick = Solver::new().solve(&puzzle, &Limits::new().with_nodes(6000)).unwrap();
        let (shortest, quick) = (replayed(&puzzle, &shortest), replayed(&puzzle, &quick));
        assert!(shortest.is_optimal());
        assert!((quick.lower_bound()..=quick.length()).contains(&shortest.length()));
        constructed += u32::from(!quick.is_optimal());
    }
    assert!(constructed > 0);
}
