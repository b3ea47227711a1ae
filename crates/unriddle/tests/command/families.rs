//! Each family's fields and exit codes.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has, run};

#[test]
fn tiles_are_solved_in_the_fewest_moves() {
    let (code, object) = answer("tiles solve '1 2 3 / 4 5 6 / 0 7 8'");
    assert_has(
        &object,
        &json!({"status": "solved", "moves": [7, 8], "length": 2, "optimal": true, "lower_bound": 2}),
    );
    assert_eq!(code, 0);
    assert_has(
        &answer("tiles solve 1 0 2 3 4 5 --size 2x3 --goal blank-first").1,
        &json!({"moves": [1]}),
    );
    assert!(
        run("tiles solve 8 6 7 / 2 5 4 / 3 0 1")
            .out
            .contains("solved in 31 moves, the fewest possible")
    );
}

#[test]
fn the_fourteen_fifteen_puzzle_fails_by_parity() {
    let (code, object) = answer("tiles solve 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0");
    assert_has(&object, &json!({"status": "unsolvable", "reason": "parity"}));
    assert!(object["explanation"].as_str().unwrap().contains("1 swap"));
    assert_eq!(code, 1);
}

#[test]
fn a_peg_answer_states_its_goal() {
    let line = json!({"jumps": [["a1", "c1"], ["d1", "b1"]], "move_count": 2, "goal": "any"});
    assert_has(&answer("peg solve O O _ O").1, &line);
    assert_has(&answer("peg solve cross").1, &json!({"status": "solved", "goal": "d4"}));
    assert_eq!(answer("peg solve 'O O _ O' --goal 'O _ _ _'").0, 1);
    assert_has(&answer("peg solve french --vacancy d4").1, &json!({"reason": "position class"}));
    assert_has(&answer("peg solve triangle5 --goal b3").1, &json!({"reason": "exhaustion"}));
    assert_eq!(answer("peg solve english --goal a1").0, 2);
}

#[test]
fn each_nonogram_verdict_has_its_status_and_exit_code() {
    for (clues, code, expected) in [
        (
            "[[3],[1]] [[1],[2],[1]]",
            0,
            json!({"status": "solved", "verdict": "unique", "line_solvable": true, "grid": ["###", ".#."]}),
        ),
        (
            "[[1],[1]] [[1],[1]]",
            1,
            json!({"status": "solved", "verdict": "multiple", "line_solvable": false}),
        ),
        ("[[2],[2]] [[1],[1]]", 1, json!({"status": "unsolvable", "verdict": "none"})),
    ] {
        let (actual, object) = answer(&format!("nonogram check '{clues}'"));
        assert_has(&object, &expected);
        assert_eq!(
            (actual, object.get("second_grid").is_some()),
            (code, object["verdict"] == "multiple")
        );
    }
    let (code, object) = answer("nonogram check '[[1],[1]] [[1],[1]]' --node-limit 0");
    assert_has(&object, &json!({"status": "stopped", "verdict": "unknown"}));
    assert_eq!((code, answer("nonogram solve '[[1],[1]] [[1],[1]]'").0), (3, 0));
}

#[test]
fn no_guessing_fails_a_unique_puzzle_that_line_logic_cannot_finish() {
    let desk = Desk::new();
    desk.write("smile.non", "width 4\nheight 3\nrows\n1,1\n0\n2\ncolumns\n1\n1\n1\n1\n");
    let (plain, strict) = (
        desk.run("nonogram check smile.non --json"),
        desk.run("nonogram check smile.non --no-guessing"),
    );
    assert_has(&plain.objects()[0], &json!({"verdict": "unique", "line_solvable": false}));
    assert_eq!((plain.code, strict.code), (0, 1));
}
