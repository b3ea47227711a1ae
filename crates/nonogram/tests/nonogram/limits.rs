//! Giving up is reported as such, and what is known by then is true.

use std::time::Duration;

use unriddle_nonogram::{Puzzle, Solver, Verdict};
use unriddle_search::{Cancel, Limits, MemoryBudget, Outcome, Stop};

use crate::twin::{Clues, Picture, as_rows, noise};

fn puzzle_of(picture: &Picture) -> Puzzle {
    Clues::of(picture).non().parse().unwrap()
}

#[test]
fn a_solver_can_be_shared_between_threads() {
    let (solver, puzzle) = (Solver::new(), puzzle_of(&noise(12, 9, 2, 40, 1)));
    let check = || solver.check(&puzzle, &Limits::new()).unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(check).join().unwrap()), check());
}

#[test]
fn a_stop_before_line_logic_leaves_everything_unknown() {
    let limits = Limits::new().with_time(Duration::ZERO);
    let check = Solver::new().check(&puzzle_of(&noise(5, 5, 1, 50, 1)), &limits).unwrap();
    assert_eq!((check.verdict(), check.stop()), (Verdict::Unknown, Some(Stop::Time)));
    assert_eq!(check.line_solvable(), None);
}

#[test]
fn whenever_a_check_stops_its_proved_cells_are_those_of_the_picture() {
    let mut stops = 0;
    for seed in 0..24 {
        let picture = noise(16, 14, 1 + seed % 2, 42, seed);
        let (puzzle, truth) = (puzzle_of(&picture), as_rows(&picture).concat());
        for nodes in 1.. {
            let check = Solver::new().check(&puzzle, &Limits::new().with_nodes(nodes)).unwrap();
            let Some(partial) = check.partial() else { break };
            assert_eq!((check.stop(), check.stats().expanded), (Some(Stop::Nodes), nodes));
            let proved = partial.rows().concat();
            assert!(proved.chars().zip(truth.chars()).all(|(own, real)| own == '?' || own == real));
            stops += 1;
        }
    }
    assert!(stops > 100);
}

#[test]
fn any_memory_budget_gives_the_verdict_or_a_stop_and_is_returned() {
    for inks in [1, 3] {
        let puzzle = puzzle_of(&noise(20, 20, inks, 38, 2));
        let expected = Solver::new().check(&puzzle, &Limits::new()).unwrap().verdict();
        let mut verdicts = Vec::new();
        for bytes in (0..40).map(|step| 1.4_f64.powi(step) as u64) {
            let budget = MemoryBudget::new(bytes);
            let limits = Limits::new().with_memory(budget.clone());
            let check = Solver::new().check(&puzzle, &limits).unwrap();
            assert!(check.verdict() == expected || check.stop() == Some(Stop::Memory));
            assert_eq!(budget.available(), bytes);
            verdicts.push(check.verdict());
        }
        assert_eq!((verdicts[0], verdicts[39]), (Verdict::Unknown, expected));
    }
}

#[test]
fn a_cancellation_is_noticed_in_line_logic_and_in_search() {
    for (side, percent) in [(400, 70), (60, 40)] {
        let cancel = Cancel::new();
        let limits = Limits::new().with_cancel(cancel.clone()).with_progress(move |progress| {
            if progress.stats.expanded > 0 {
                cancel.cancel();
            }
        });
        let report = Solver::new().solve(&puzzle_of(&noise(side, side, 1, percent, 3)), &limits);
        let outcome = report.unwrap().into_outcome();
        assert!(matches!(outcome, Outcome::Stopped { reason: Stop::Cancelled, best: Some(_) }));
    }
}
