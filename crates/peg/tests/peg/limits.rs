//! A limit gives `Stopped`, and never a verdict of its own.

use std::time::Duration;

use unriddle_peg::{Proof, Puzzle, Solution, Solver};
use unriddle_search::{Cancel, Limits, MemoryBudget, Outcome, Stop};

use crate::puzzle;

/// No beam solves it, and it is far too large to exhaust.
fn hard() -> Puzzle {
    puzzle("wiegleb", Some("e1"), "e1")
}

fn outcome(puzzle: &Puzzle, limits: &Limits) -> Outcome<Solution, Proof> {
    Solver::new().solve(puzzle, limits).unwrap().into_outcome()
}

#[test]
fn a_node_limit_is_exact_and_leaves_the_best_play() {
    let report = Solver::new().solve(&hard(), &Limits::new().with_nodes(20_000)).unwrap();
    assert_eq!(report.stats().expanded, 20_000);
    let Outcome::Stopped { reason: Stop::Nodes, best: Some(best) } = report.outcome() else {
        panic!("expected a stop with a play, not {report:?}");
    };
    assert!(best.final_board().peg_count() <= 5);
}

#[test]
fn time_memory_and_cancellation_each_stop_a_search() {
    let cancel = Cancel::new();
    cancel.cancel();
    let budget = MemoryBudget::new(1 << 20);
    for puzzle in [hard(), puzzle(&format!("OO{}", "_O".repeat(49_999)), None, "any")] {
        for (limits, expected) in [
            (Limits::new().with_time(Duration::ZERO), Stop::Time),
            (Limits::new().with_cancel(cancel.clone()), Stop::Cancelled),
            (Limits::new().with_memory(budget.clone()), Stop::Memory),
        ] {
            let outcome = outcome(&puzzle, &limits);
            assert!(matches!(outcome, Outcome::Stopped { reason, .. } if reason == expected));
        }
    }
    assert_eq!(budget.available(), 1 << 20);
}

#[test]
fn no_limit_turns_a_solvable_puzzle_into_an_unsolvable_one() {
    let puzzle = puzzle("triangle5", None, "a1");
    for amount in 0..400 {
        let memory = Limits::new().with_memory(MemoryBudget::new(40 * amount));
        for limits in [Limits::new().with_nodes(amount), memory] {
            assert!(!matches!(outcome(&puzzle, &limits), Outcome::Unsolvable(_)), "{limits:?}");
        }
    }
}
