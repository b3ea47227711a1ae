//! The verbs of sliding tiles: their fields and exit codes.

use serde_json::json;

use crate::harness::{answer, assert_has, run};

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
