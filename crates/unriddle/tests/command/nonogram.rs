//! The verbs of nonograms: their fields and exit codes.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has};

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
