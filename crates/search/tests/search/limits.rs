//! Stepping, stopping and going on.

use std::time::Duration;

use unriddle_search::{
    Algorithm, Bailout, BreadthFirst, Cancel, Limits, MemoryBudget, Outcome, Search, Step, Stop,
};

use crate::spaces::{Counting, Knight, is_origin, leaps_at_least, with_each_complete_algorithm};

#[test]
fn a_path_of_a_million_moves_overflows_no_stack() {
    const END: u64 = 1_000_000;
    with_each_complete_algorithm!(|&number: &u64| END - number, |name, algorithm| {
        // Iterative deepening would take a million iterations.
        if name != "iddfs" {
            let mut search = algorithm.search(&Counting, 0, |&number: &u64| number == END);
            assert_eq!(search.run(&Limits::new()).solution().unwrap().cost(), END, "{name}");
        }
    });
}

#[test]
fn each_limit_stops_each_algorithm_with_its_own_reason() {
    let thrown = Cancel::new();
    thrown.cancel();
    for (limits, expected) in [
        (Limits::new().with_nodes(5000), Stop::Nodes),
        (Limits::new().with_time(Duration::from_millis(1)), Stop::Time),
        (Limits::new().with_memory(MemoryBudget::new(50_000)), Stop::Memory),
        (Limits::new().with_cancel(thrown), Stop::Cancelled),
    ] {
        with_each_complete_algorithm!(|_: &u64| 0, |name, algorithm| {
            let report = algorithm.search(&Counting, 0, |_: &u64| false).run(&limits);
            assert!(
                matches!(report.outcome(), Outcome::Stopped { reason, .. } if *reason == expected),
                "{name}"
            );
            assert!(expected != Stop::Nodes || report.stats().expanded == 5000, "{name}");
        });
    }
}

#[test]
fn a_search_stepped_one_node_at_a_time_is_the_same_search() {
    let board = Knight(12);
    with_each_complete_algorithm!(leaps_at_least, |name, algorithm| {
        // With path checking alone, a knight's wanderings are too many.
        if name != "dfs:path" {
            let whole = algorithm.search(&board, (9, 8), is_origin).run(&Limits::new());
            let mut search = algorithm.search(&board, (9, 8), is_origin);
            let ending = loop {
                let before = search.stats().expanded;
                match search.step(1) {
                    Step::Running => assert!(search.stats().expanded <= before + 1, "{name}"),
                    ending => break ending,
                }
            };
            assert_eq!(
                (&ending, search.stats()),
                (&Step::Solved(whole.solution().unwrap().clone()), whole.stats()),
                "{name}"
            );
            assert_eq!(search.step(1), ending, "{name}");
        }
    });
}

#[test]
fn a_stopped_search_gives_a_path_so_far_and_goes_on_where_it_was() {
    with_each_complete_algorithm!(|&number: &u64| 100 - number, |name, algorithm| {
        let mut search = algorithm.search(&Counting, 0, |&number: &u64| number == 100);
        let Outcome::Stopped { best: Some(path), .. } =
            search.run(&Limits::new().with_nodes(60)).into_outcome()
        else {
            panic!("{name}")
        };
        assert!(name == "iddfs" || (59..=60).contains(path.end()), "{name}");
        assert!(search.frontier() == 1, "{name}");
        let rest = search.run(&Limits::new());
        assert_eq!(rest.solution().unwrap().cost(), 100, "{name}");
        assert!(name == "iddfs" || rest.stats().expanded == 40, "{name}");
    });
}

#[test]
fn the_best_so_far_has_the_lowest_estimate_seen() {
    let (board, estimate) = (Knight(30), |square: &(i32, i32)| leaps_at_least(square) / 2);
    with_each_complete_algorithm!(estimate, |name, algorithm| {
        if ["greedy", "astar", "weighted-astar", "idastar", "beam"].contains(&name) {
            let mut lowest = u64::MAX;
            let report = algorithm.search(&board, (30, 29), |_: &_| false).run_observed(
                &Limits::new().with_nodes(300),
                |node| {
                    lowest = lowest.min(estimate(node.state));
                },
            );
            let Outcome::Stopped { best: Some(path), .. } = report.into_outcome() else {
                panic!("{name}")
            };
            assert_eq!((path.states()[0], estimate(path.end())), ((30, 29), lowest), "{name}");
        }
    });
}

#[test]
fn an_observer_sees_progress_and_can_cancel() {
    let cancel = Cancel::new();
    let limits = Limits::new().with_cancel(cancel.clone()).with_progress(move |progress| {
        if progress.stats.expanded > 3000 {
            cancel.cancel();
        }
    });
    let report = BreadthFirst::new().search(&Counting, 0, |_: &u64| false).run(&limits);
    assert!((3001..6000).contains(&report.stats().expanded));
}

#[test]
fn a_failing_callback_hands_back_its_own_error() {
    let bailout = Bailout::new();
    let check = |number: u64| if number < 7 { Ok(false) } else { Err(format!("at {number}")) };
    let goal = |&number: &u64| bailout.guard(|| check(number)).unwrap_or(false);
    let result = bailout
        .run(&Limits::new(), |limits| BreadthFirst::new().search(&Counting, 0, goal).run(limits));
    assert_eq!(result.unwrap_err(), "at 7");
}
