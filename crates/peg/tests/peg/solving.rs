//! Verdicts that are known from elsewhere.

use unriddle_peg::{Board, Goal, Puzzle, Solver};
use unriddle_search::Limits;

use crate::{decide, puzzle};

fn reason(text: &str, vacancy: Option<&str>, goal: &str) -> &'static str {
    decide(&puzzle(text, vacancy, goal)).unwrap_err().name()
}

#[test]
fn every_english_layout_ends_in_the_centre() {
    for name in ["english", "cross", "plus", "fireplace", "up-arrow", "pyramid", "diamond"] {
        let solution = decide(&puzzle(name, None, "d4")).unwrap();
        let pegs: Vec<_> = solution.final_board().pegs().map(|peg| peg.to_string()).collect();
        assert_eq!(pegs, ["d4"], "{name}");
    }
}

#[test]
fn french_centre_fails_the_class_test() {
    assert_eq!(reason("french", Some("d4"), "any"), "position class");
}

#[test]
fn the_small_triangle_cannot_end_where_it_starts_inside() {
    assert_eq!(reason("triangle5", Some("b3"), "b3"), "exhaustion");
}

#[test]
fn counting_pegs_settles_the_plainest_cases() {
    for (start, goal) in [("OO_", "OOO"), ("OO_", "_OO"), ("OO_", "___"), ("___", "any")] {
        assert_eq!(reason(start, None, goal), "peg count", "{start} to {goal}");
    }
    assert_eq!(decide(&puzzle("_O_", None, "any")).unwrap().jumps(), []);
}

#[test]
fn jumps_in_a_row_by_one_peg_are_one_move() {
    let solution = decide(&puzzle("OO_O_", None, "e1")).unwrap();
    assert_eq!((solution.to_string().as_str(), solution.move_count()), ("a1-c1-e1", 1));
    assert_eq!(decide(&puzzle("OO_O", None, "any")).unwrap().move_count(), 2);
}

#[test]
fn boards_of_more_than_64_holes_are_solved() {
    for (text, vacancy) in [("triangle15", "a1"), (&["OOOOOOOOO"; 9].join("/"), "e5")] {
        let solution = decide(&puzzle(text, Some(vacancy), "any")).unwrap();
        assert_eq!(solution.jumps().len(), solution.final_board().holes().len() - 2);
    }
}

#[test]
fn the_longest_line_is_solved() {
    let line = format!("OO{}", "_O".repeat(49_999));
    assert_eq!(decide(&puzzle(&line, None, "any")).unwrap().jumps().len(), 50_000);
}

#[test]
fn a_long_line_with_a_stranded_pair_is_unsolvable() {
    let line = format!("_OO_{}_O_", "_".repeat(30_000));
    assert_eq!(reason(&line, None, "any"), "exhaustion");
}

#[test]
fn a_long_line_reaches_a_goal_that_play_has_reached() {
    let cell = |index: u64| if index * index % 1009 < 336 { '_' } else { 'O' };
    let start: Board = (0..5_000).map(cell).collect::<String>().parse().unwrap();
    let mut goal = start.clone();
    for _ in 0..6 {
        let jumps: Vec<_> = goal.jumps().step_by(2).collect();
        assert!(jumps.into_iter().filter(|&jump| goal.play(jump).is_ok()).count() > 0);
    }
    let puzzle = Puzzle::new(start, Some(&Goal::Board(goal.clone()))).unwrap();
    assert_eq!(decide(&puzzle).unwrap().final_board(), &goal);
}

#[test]
fn threads_that_share_a_solver_get_the_same_report() {
    let (solver, puzzle) = (Solver::new(), puzzle("french", None, "any"));
    let solve = || solver.solve(&puzzle, &Limits::new()).unwrap();
    std::thread::scope(|scope| assert_eq!(scope.spawn(solve).join().unwrap(), solve()));
}
