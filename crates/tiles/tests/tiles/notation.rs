use proptest::prelude::*;
use unriddle_tiles::{Board, Goal, Puzzle, Schedule, draw, read, read_puzzles};

use crate::examples::{Dice, config, puzzle};

const EIGHT_PUZZLES: &[&str] = &[
    "3 3\n\n1 2 3\n4 5 6\n7 8 0",
    "3,,\n,,\n1,2,3\n4,5,6\n7,8,",
    "3x3\n1 2 3\n4 5 6\n7 8 0",
    "1 2 3\n4 5 6\n7 8 0",
    "1 2 3 4 5 6 7 8 0",
    "1 2 3/4 5 6/7 8 _",
    "1 2 3 /\n4 5 6 /\n7 8 .",
    "1 2 3\n4 5 6\n7 8 9\n",
    "3\n1 2 3\n4 5 6\n7 8 x",
    "3 3\r\n1 2 3\r\n4 5 6\r\n7 8 X\r\n",
    "3 3\n1 2 3 4 5 6 7 8 0",
    "\u{feff}# easy\n\n  1\u{a0}2 3 # top\n4 5 6\n7 8 0\n\n",
    "1,2,3\n4,5,6\n7,8,",
    "1\t2\t3\n4\t5\t6\n7\t8\t\n",
    ";;;;\n;1;2;3;\n;4;5;6;\n;7;8;;\n;;;;",
    "3,3,\n1,2,3\n4,5,6\n7,8,",
    "1, 2, 3,\n4, 5, 6,\n7, 8, 0",
    "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,8.0,0.0",
    "1,2,3,4,5,6,7,8,",
    "1,2,3,4,5,6,7,8,9,,,",
    "[[1, 2, 3],\n [4, 5, 6],\n [7, 8, 0]]",
    "[[1,2,3],[4,5,6],[7,8,\"\"]]",
    "'(1 2 3 4 5 6 7 8 _) ; solved",
    "(define start '((1 2 3) (4 5 6) (7 8 x)))",
    "123456780",
    "1. 123456780",
    "[1, 2, 3]\n[4, 5, 6]\n[7, 8, 0]",
    "Final exam\n1 2 3\n4 5 6\n7 8 0",
    "123 456 780",
    "123/456/78_",
    "3\n123\n456\n780",
    "[\"123\", \"456\", \"780\"]",
    "int board[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 0}};",
    "[[1, 2, 3], [4, 5, 6], [7, 8, None]]",
    "{\"board\": [1, 2, 3, 4, 5, 6, 7, 8, 0]}",
    "3x3:1,2,3,4,5,6,7,8,0",
    "12  1 2 3 4 5 6 7 8 0",
    "12\t1 2 3 4 5 6 7 8 0\t0",
    "Puzzle 1: 1 2 3 4 5 6 7 8 0",
    "easy,1,2,3,4,5,6,7,8,0",
    "Start: 1 2 3\n4 5 6\n7 8 0",
    "Row 1: 1 2 3\nRow 2: 4 5 6\nRow 3: 7 8 0",
    "  a b c\n1 1 2 3\n2 4 5 6\n3 7 8 0",
    ",0,1,2\n0,1,2,3\n1,4,5,6\n2,7,8,0",
    "-------------\n| 1 | 2 | 3 |\n-------------\n| 4 | 5 | 6 |\n-------------\n| 7 | 8 |   |\n-------------",
    "|   |   |   |\n|:-:|:-:|:-:|\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 | 8 |   |",
    "| A | B | C |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 | 8 | 0 |",
    "+-------+\n| 1 2 3 |\n| 4 5 6 |\n| 7 8 _ |\n+-------+",
];

/// Each entry as its board, or as its error.
fn entries(text: &str, size: Option<(usize, usize)>) -> Vec<String> {
    let shown = |board: Board| board.to_string();
    read(text, size).map(|it| it.puzzle.map_or_else(|error| error.to_string(), shown)).collect()
}

#[test]
fn every_form_of_one_board_reads_alike() {
    for &text in EIGHT_PUZZLES {
        assert_eq!(entries(text, None), ["1 2 3 / 4 5 6 / 7 8 0"], "{text:?}");
        assert_eq!(entries(text, Some((3, 3))), ["1 2 3 / 4 5 6 / 7 8 0"], "{text:?}");
    }
}

#[test]
fn a_short_first_line_is_a_header_only_where_it_cannot_be_a_row() {
    assert_eq!(entries("3 2\n1 2\n3 4\n5 0", None), ["1 2 / 3 4 / 5 0"]);
    assert_eq!(entries("3 2\n1 4\n5 6\n7 0", None), ["3 2 / 1 4 / 5 6 / 7 0"]);
    assert_eq!(entries("2\n1\n0", None), ["2 / 1 / 0"]);
    assert_eq!(entries("2\n1 2\n3 0", None), ["1 2 / 3 0"]);
    assert_eq!(entries("1 3\n1 2 0", None), ["1 2 0 /"]);
}

#[test]
fn n_lines_of_n_numbers_are_one_board_or_n_boards_by_their_numbers() {
    for side in [4, 9, 16] {
        let mut dice = Dice(9);
        let large = dice.board(side, side).to_string();
        assert_eq!(entries(&large.replace(" / ", "\n"), None), [large]);
        let small: Vec<_> =
            (0..side).map(|_| dice.board(side.isqrt(), side.isqrt()).to_string()).collect();
        assert_eq!(entries(&small.join("\n").replace(" / ", " "), None), small);
    }
}

#[test]
fn one_bad_line_leaves_the_rest_of_a_batch() {
    for bad in ["1 2 3 4 5 6 7 7 0", "1 2 3", "7 8", "1 2 3 4 5 6 7 8 O", "1 2/3", "-"] {
        for (count, position) in [(1, 0), (1, 1), (2, 0), (2, 1), (8, 0), (8, 4), (400, 400)] {
            let mut lines = vec!["1 2 3 4 5 6 7 0 8"; count];
            lines.insert(position, bad);
            let text = lines.join("\n");
            let failed: Vec<_> = read(&text, None).map(|entry| entry.puzzle.is_err()).collect();
            assert_eq!(failed, lines.iter().map(|&line| line == bad).collect::<Vec<_>>(), "{text}");
        }
    }
}

#[test]
fn a_size_or_a_header_shapes_flat_lists() {
    let expected = ["1 2 3 / 4 5 0", "1 2 3 / 4 0 5"];
    assert_eq!(entries("1 2 3 4 5 0\n1 2 3 4 0 5", Some((2, 3))), expected);
    assert_eq!(entries("2 3\n1 2 3 4 5 0\n1 2 3 4 0 5", None), expected);
    assert_eq!(entries("[[1,2,3,4,5,0], [1,2,3,4,0,5]]", Some((2, 3))), expected);
    assert_eq!(entries("[[[1,2,3],[4,5,0]], [[1,2,3],[4,0,5]]]", None), expected);
    let unshaped = entries("1 2 3 4 5 0\n1 2 3 4 0 5", None);
    assert!(unshaped.len() == 2 && unshaped.iter().all(|error| error.contains("--size")));
    assert!(entries("1 2/3 0", Some((1, 4)))[0].contains("found a 2x2 board; expected 1x4"));
}

#[test]
fn letters_stand_for_10_to_15_and_a_game_id_has_its_width_first() {
    for text in
        ["1234\n5678\n9ab0\ndefc", "DEFC\n1234\n5678\n9AB0", "1 2 3 4/5 6 7 8/9 A B 0/D E F C"]
    {
        assert!(entries(text, None)[0].contains("13 14 15 12"), "{text}");
    }
    assert_eq!(entries("3x2:1,2,3,4,5,0", None), ["1 2 3 / 4 5 0"]);
}

#[test]
fn a_line_that_holds_a_board_is_no_title_and_its_label_is() {
    let numbered = (1..=10).map(|it| format!("{it} 1 2 3 4 5 6 7 0 8\n")).collect::<String>();
    for (text, titles) in [
        ("Easy: 1 2 0 3\nHard 2 1 3 0\nmixed: 1230", vec!["Easy:", "Hard", "mixed:"]),
        (&numbered, vec!["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]),
    ] {
        let read = read(text, None).map(|it| it.puzzle.map(|_| it.title.unwrap()).unwrap());
        assert_eq!(read.collect::<Vec<_>>(), titles);
    }
}

#[test]
fn a_comment_is_never_a_board() {
    for text in [
        "# seed 587432691\n1 2 0 3",
        "# seed 548103276\n1 2\n0 3",
        "# old 1 2 3 4 5 6 7 0 8\n1 2 0 3",
        "# Start: 1 2 3 0\n1 2 0 3",
        "1 2 0 3 # from seed 123456780",
        "Easy: 1 2 0 3 # 2nd try 123456780",
        "Puzzle #1: 1 2 0 3",
    ] {
        assert_eq!(entries(text, None), ["1 2 / 0 3"], "{text}");
    }
}

#[test]
fn a_goal_that_the_text_states_is_kept() {
    let goals = |text: &str, given: Option<&Goal>| -> Vec<String> {
        let goal = |it: Puzzle| it.goal().to_string();
        read_puzzles(text, None, given)
            .map(|it| it.puzzle.map_or_else(|it| it.to_string(), goal))
            .collect()
    };
    for text in [
        "Start:\n1 2\n3 0\n\nGoal:\n0 1\n2 3",
        "1 2\n3 0\ngoal\n0 1\n2 3",
        "# Start\n1 2\n3 0\n\n## Goal\n\n0 1\n2 3",
        "Initial\n1 2\n3 0\n\nFinal\n0 1\n2 3",
        "1 2\n3 0\n\nThe goal is:\n0 1\n2 3",
        "Start: 1 2 3 0  Goal: 0 1 2 3",
        "int initial[4] = {1, 2, 3, 0};\nint final[4] = {0, 1, 2, 3};",
        "# seed 1\n1 2\n3 0\n# Goal: 0 1 / 2 3",
        "Goal state: 0 1 2 3\nInitial state: 1 2 3 0",
        "start = [[1, 2], [3, 0]]\ngoal = [[0, 1], [2, 3]]",
        r#"{"initial_state": [1, 2, 3, 0], "goal_state": "0123"}"#,
        r#"[{"board": [[1, 2], [3, 0]], "goal": "blank-first"}]"#,
    ] {
        assert_eq!(goals(text, None), ["0 1 / 2 3"], "{text}");
        assert_eq!(goals(text, Some(&Goal::BlankFirst)), ["0 1 / 2 3"], "{text}");
        assert!(goals(text, Some(&Goal::BlankLast))[0].contains("another in --goal"), "{text}");
    }
    let pairs = "Start: 1230\nGoal: 0123\nStart: 1203\nStart: 1032\nGoal: 3210";
    assert_eq!(goals(pairs, None), ["0 1 / 2 3", "3 2 / 1 0", "3 2 / 1 0"]);
}

#[test]
fn titles_stay_with_their_boards() {
    let text = "Easy\n1 2\n3 0\nHard one\n2 1\n0 3\n\n1 2 0 3";
    let titles: Vec<_> = read(text, None).map(|entry| entry.title).collect();
    assert_eq!(titles, [Some("Easy".into()), Some("Hard one".into()), None]);
}

#[test]
fn a_mistake_in_one_board_is_one_error_that_names_it() {
    for (text, start) in [
        (
            "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 15 0",
            "line 4, column 7: found tile 15 a second time, and no tile 14",
        ),
        ("1 2 3/4 5 6/7 19 0", "line 1, column 15: found tile 19, and no tile 8"),
        ("[[1,2],[0,0]]", "line 1, column 11: found a second blank, and no tile 3"),
        ("1 2\n1 0", "line 2, column 1: found tile 1 a second time, and no tile 3"),
        ("1 2 3\n4 5\n7 8 0", "line 2, column 1: found 2 cells in row 2; expected 3"),
        ("1 2\n3 4 5\n6 7 0", "line 1, column 1: found 2 cells in row 1; expected 3"),
        ("4 4\n1 2 3\n4 5 6\n7 8 0", "line 1, column 1: found a header for 4x4 above a 3x3 grid"),
        ("1 2 3\n4 5 6\n7 8 O", "line 3, column 5: found `O`; expected a tile's number"),
        ("1 2 3 4 5 0", "line 1, column 1: found 6 cells in one list; expected a square number"),
        (",1,2,3,", "line 1, column 1: found empty cells at the ends of the row"),
        ("12345678", "line 1, column 1: found 8 cells in one list"),
        ("9 1 2 3 4 5 6 7 8 0", "line 1, column 1: found 10 cells in one list"),
        (
            "4 1 3\n7 2 6\n5 8",
            "line 3, column 1: found 2 cells in row 3; expected 3, as in row 1, with the blank",
        ),
        ("NaN,2,3\n4,5,6\n7,8,0", "line 1, column 1: found `NaN`"),
        ("1234 5786", "line 1, column 1: found groups of digits with no blank"),
        ("1 2 3 4 5 6 7 0 8 1", "line 1, column 1: found 10 cells"),
        ("1 2/3 0\nGoal: snail", "line 2, column 7: found the name of a goal"),
        ("2x2:1,2,3,4", "line 1, column 5: found a game ID with no 0"),
        ("1 2/3 0\nGoal:\n0 1/2 3", "line 1, column 1: found a start and a goal"),
        ("# nothing", "line 1, column 1: found no puzzle"),
    ] {
        let found = entries(text, None);
        assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
    }
}

#[test]
fn the_largest_board_is_read_and_a_larger_one_names_the_limit() {
    let board = Dice(10).board(256, 256);
    let slashed = board.to_string();
    let grid = slashed.replace('/', "\n");
    let nested = format!("[[{}]]", slashed.replace('/', "], ["));
    for text in [&slashed, &grid, &format!("256\n{grid}"), &slashed.replace('/', ""), &nested] {
        assert_eq!(text.parse::<Board>().unwrap(), board);
    }
    let numbers = |count: u32, gap: &str| (0..count).map(|it| format!("{it}{gap}")).collect();
    let oversized: [String; 4] =
        [numbers(257, "\n"), numbers(257, "/"), numbers(257, " ") + "/", numbers(257 * 257, " ")];
    for text in oversized {
        assert!(entries(&text, None)[0].contains("limit of 256x256"));
    }
    assert!(entries("1 0", Some((usize::MAX, 2)))[0].contains("limit of 256x256"));
}

#[test]
fn goals_take_the_shape_of_their_board() {
    for (board, goal, expected) in [
        ("1 2 3/4 5 0", "Blank-First", "0 1 2 / 3 4 5"),
        ("1 2 3/4 5 6/7 8 0", "snail", "1 2 3 / 8 0 4 / 7 6 5"),
        ("1 2/3 4/5 0", "snail", "1 2 / 0 3 / 5 4"),
        ("2/1/0", "snail", "1 / 2 / 0"),
        ("1 2/3 4/5 0", "5 4 3 2 1 _", "5 4 / 3 2 / 1 0"),
        ("1 2 3 0/", "[3, 2, 1, 0]", "3 2 1 0 /"),
        ("1 2/3 0", "3 2/1 0", "3 2 / 1 0"),
    ] {
        assert_eq!(puzzle(board, goal).goal().to_string(), expected);
    }
}

#[test]
fn a_goal_that_is_unknown_or_does_not_fit_is_refused() {
    assert!("spiral".parse::<Goal>().unwrap_err().message().contains("snail"));
    for goal in ["1 2 3 0", "1 2/3 4/5 0"] {
        let error = Puzzle::new("1 2 3/4 5 0".parse().unwrap(), &goal.parse().unwrap());
        assert!(error.unwrap_err().message().contains("fits the 2x3 board"));
    }
}

fn assert_every_error_has_a_place(text: &str, size: Option<(usize, usize)>) {
    let errors = read(text, size).filter_map(|entry| entry.puzzle.err());
    for error in errors.chain(text.parse::<Goal>().err()) {
        assert!(
            error.place().is_some() || error.message().contains("several"),
            "{text:?}: {error}"
        );
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_schedule_reads_back_from_its_own_text(
        stages in proptest::collection::vec(r"\[[1-3],[4-9]( in rows [12]-[34])?( using column [1-4])?\]", 1..4),
    ) {
        let text = format!("[{}]", stages.join(","));
        prop_assert_eq!(text.parse::<Schedule>().map(|it| it.to_string()), Ok(text));
    }
}

proptest! {
    #![proptest_config(config(4_000))]

    #[test]
    fn a_board_reads_back_from_its_own_text(rows in 1..=5_usize, columns in 1..=5_usize, seed: u64) {
        let board = Dice(seed).board(rows, columns);
        let text = board.to_string();
        let drawn = draw::text(&board);
        let answer = format!("{drawn}\nsolved in 4 moves, the fewest possible\ntiles to slide: 1 2 3 0");
        for text in [&text, &drawn, &answer, &format!("boards.txt #2\n{answer}")] {
            prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
        }
        if rows > 1 {
            prop_assert_eq!(text.replace('/', "\n").parse(), Ok(board));
        }
    }

    #[test]
    fn garbage_gets_placed_errors(
        text in "[0-4 ,;\t\n\r/_.x#'\"(){}:|\\[\\]aé-]{0,30}",
        size in proptest::option::of((0..4_usize, 0..4_usize)),
    ) {
        assert_every_error_has_a_place(&text, size);
    }

    #[test]
    fn damaged_boards_get_placed_errors(
        form in 0..EIGHT_PUZZLES.len(),
        edits in proptest::collection::vec((any::<usize>(), 0..3_usize, "[0-9 ,\n/\\[\\]é]{0,2}|9{19}"), 1..4),
    ) {
        let mut text: Vec<char> = EIGHT_PUZZLES[form].chars().collect();
        for (place, removed, inserted) in edits {
            let place = place % text.len();
            text.splice(place..text.len().min(place + removed), inserted.chars());
        }
        assert_every_error_has_a_place(&String::from_iter(text), None);
    }
}
