//! The plain rules, and the puzzle as a space for generic searches.

use unriddle_peg::{Board, Goal, Hole, Jump, Puzzle, read};
use unriddle_search::{Algorithm, BreadthFirst, Limits, Outcome, Search};

use crate::puzzle;

fn jump(from: &str, to: &str) -> Jump {
    Jump::new(from.parse().unwrap(), to.parse().unwrap())
}

fn reachable_positions(text: &str, vacancy: Option<&str>) -> u64 {
    let puzzle = puzzle(text, vacancy, "any");
    let never = |_: &Board| false;
    let mut search = BreadthFirst::new().search(&puzzle, puzzle.start().clone(), never);
    let report = search.run(&Limits::new());
    assert!(matches!(report.outcome(), Outcome::Unsolvable(_)));
    report.stats().expanded
}

#[test]
fn breadth_first_search_reaches_the_published_numbers_of_positions() {
    let layouts = ["cross", "plus", "fireplace", "pyramid", "up-arrow"];
    assert_eq!(layouts.map(|it| reachable_positions(it, None)), [24, 153, 718, 84_191, 68_522]);
    let triangle = |vacancy| reachable_positions("triangle5", Some(vacancy));
    assert_eq!(["a1", "a2", "a3", "b3"].map(triangle), [3_016, 2_377, 4_237, 1_651]);
}

#[test]
fn breadth_first_search_finds_the_only_way_along_a_line() {
    let puzzle = puzzle("O O _ O", None, "_ O _ _");
    let goal = |board: &Board| puzzle.goal().is_met_by(board);
    let mut search = BreadthFirst::new().search(&puzzle, puzzle.start().clone(), goal);
    let report = search.run(&Limits::new());
    let boards: Vec<_> = report.solution().unwrap().states().iter().map(Board::to_string).collect();
    assert_eq!(boards, ["OO_O", "__OO", "_O__"]);
}

#[test]
fn an_illegal_jump_is_refused_and_changes_nothing() {
    let mut board: Board = "OOO_/OOO_/_O_O".parse().unwrap();
    let before = board.clone();
    let diagonal = ("a1", "c3");
    for (from, to) in
        [diagonal, ("a1", "d1"), ("a1", "c1"), ("c2", "e2"), ("a3", "c3"), ("d3", "d1")]
    {
        assert!(board.play(jump(from, to)).is_err(), "{from}-{to}");
    }
    assert_eq!(board, before);
}

#[test]
fn a_triangle_has_one_diagonal_and_not_the_other() {
    assert!(Board::preset("triangle4").unwrap().play(jump("c3", "a1")).is_ok());
    let mut board = read("triangle5", Some("c3")).single().unwrap();
    assert!(board.play(jump("a5", "c3")).is_err());
}

#[test]
fn columns_after_z_are_named_as_in_a_spreadsheet() {
    for (column, name) in [(0, "a1"), (25, "z1"), (26, "aa1"), (701, "zz1"), (702, "aaa1")] {
        assert_eq!(Hole::new(0, column).to_string(), name);
        assert_eq!(name.to_uppercase().parse(), Ok(Hole::new(0, column)));
    }
    for name in ["", "d", "4", "d0", "d4x", "d+4", "d99999999999"] {
        assert!(name.parse::<Hole>().is_err(), "{name}");
    }
}

#[test]
fn only_an_unchanged_english_preset_ends_at_d4_by_default() {
    let default_goal = |text: &str, vacancy| {
        Puzzle::new(read(text, vacancy).single().unwrap(), None).unwrap().goal().to_string()
    };
    for name in ["English", "cross", "plus", "fireplace", "up-arrow", "pyramid", "diamond"] {
        assert_eq!(default_goal(name, None), "d4");
    }
    assert_eq!(default_goal("english", Some("d4")), "any");
    assert_eq!(default_goal("wiegleb", None), "any");
    assert_eq!(default_goal(&Board::preset("english").unwrap().to_string(), None), "any");
}

#[test]
fn a_goal_or_vacancy_must_fit_the_board() {
    let english = Board::preset("english").unwrap();
    let refusal = |goal: &str| {
        let goal: Goal = goal.parse().unwrap();
        Puzzle::new(english.clone(), Some(&goal)).unwrap_err().to_string()
    };
    assert!(refusal("a1").starts_with("found the goal a1, where the board has no hole"));
    assert!(refusal("french").starts_with("found a goal of 37 holes, with b2; expected"));
    assert!(english.with_vacancy("h4").is_err());
}

#[test]
fn a_goal_reads_back_as_it_is_written() {
    for text in ["any", "d4", "_O__", "XO_/_OX", "O/__/_O_", "X/O_/__X", "XXX/XO_", "OOO"] {
        assert_eq!(text.parse::<Goal>().unwrap().to_string(), text);
    }
    assert!("centre".parse::<Goal>().unwrap_err().message().contains("expected `any`"));
}
