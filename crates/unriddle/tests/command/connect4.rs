//! The verbs of Connect-4.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has, run, wait_until};

#[test]
fn a_score_comes_with_its_outcome() {
    assert_has(
        &answer("connect4 solve 4 4 5 5 --no-book").1,
        &json!({"score": 18, "outcome": "win"}),
    );
    assert_has(&answer("connect4 solve 44455554221").1, &json!({"score": -15, "outcome": "loss"}));
    assert_has(
        &answer("connect4 solve start --columns 6 --rows 4").1,
        &json!({"score": -1, "winner": "second"}),
    );
    assert!(run("connect4 solve 4455 121212").out.contains("the first player wins in 2 moves"));
}

#[test]
fn a_second_players_win_on_an_odd_board_scores_as_it_does_for_the_peers() {
    // The eighth stone wins: (35 + 1 - 7) / 2.
    let ran = Desk::new().pipe("1232127 14\n", "connect4 solve - --rows 5 --format scored --json");
    assert_has(&ran.objects()[0], &json!({"score": 14, "winner": "second", "moves_to_win": 1}));
    assert_eq!(ran.code, 0);
}

#[test]
fn a_weak_solution_says_who_wins_and_not_how_soon() {
    let (code, object) = answer("connect4 solve 43455321 --no-book --weak");
    let exact = answer("connect4 solve 43455321").1;
    assert_has(
        &object,
        &json!({"status": "solved", "outcome": exact["outcome"], "winner": exact["winner"]}),
    );
    assert!(code == 0 && object.get("score").is_none() && object["moves_to_win"].is_null());
    let ran = Desk::new().pipe("4455 18\n4455 -3\n", "connect4 solve - --weak --quiet");
    assert_eq!((ran.code, ran.out.matches("is wrong").count()), (1, 1));
}

#[test]
fn a_line_comes_without_solving_the_other_columns() {
    let (code, object) =
        answer("connect4 solve 4455 --columns 8 --rows 7 --line --node-limit 1000");
    assert_eq!((code, object["line"].as_array().unwrap().len()), (0, 3));
    assert!(run("connect4 solve 4455 --line").out.contains("best line: "));
    // The book has the score, and the line needs a search.
    let object = answer("connect4 solve 4453 --line --node-limit 10").1;
    assert_has(&object, &json!({"status": "stopped", "score": -2}));
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint() {
    const SOLVE: &str = "connect4 solve start --columns 8 --rows 6 --threads 1 --json";
    let (desk, resuming) = (Desk::new(), format!("{SOLVE} --checkpoint saved"));
    let mut child = desk.command(&resuming).spawn().unwrap();
    wait_until(|| desk.path("saved").metadata().is_ok_and(|it| it.len() > 1000));
    child.kill().and_then(|()| child.wait()).unwrap();
    let bound = |line: &str| {
        desk.run(&format!("{line} --node-limit 1")).objects()[0]["upper_bound"].as_i64().unwrap()
    };
    assert!(bound(&resuming) < bound(SOLVE) - 3);
}

#[test]
fn a_checkpoint_in_the_folder_of_positions_is_no_input() {
    let desk = Desk::new();
    desk.write("games/one.txt", "4444412\n");
    let expanded = || {
        let ran = desk.run("connect4 solve games --no-book --checkpoint games/saved --json");
        assert_eq!((ran.code, ran.objects().len()), (0, 1), "{}", ran.err);
        ran.objects()[0]["stats"]["expanded"].as_u64().unwrap()
    };
    assert!(expanded() > 0 && expanded() == 0);
}

#[test]
fn a_checkpoint_never_replaces_another_file_and_is_not_for_requests() {
    let desk = Desk::new();
    let ran = desk.write("notes.txt", "mine").run("connect4 solve 44 --checkpoint notes.txt");
    assert!(ran.code == 2 && ran.err.contains("notes.txt: this cannot be read as"), "{}", ran.err);
    assert_eq!(desk.read("notes.txt"), "mine");
    let ran = desk.run("connect4 solve 44 --checkpoint notes.txt/saved");
    assert!(ran.code == 2 && ran.err.contains("cannot be written"), "{}", ran.err);
    let ran = desk.run("connect4 solve 44 --checkpoint -");
    assert!(ran.code == 2 && ran.err.contains("not a plain file"), "{}", ran.err);
    let ran = desk.run("connect4 solve 44 --checkpoint both --output both");
    assert!(ran.code == 2 && ran.err.contains("named for two outputs"), "{}", ran.err);
    let request = json!({"family": "connect4", "verb": "solve", "input": "44", "options": {"checkpoint": "new"}});
    assert_eq!(desk.pipe(request.to_string(), "batch -").objects()[0]["status"], "invalid");
    assert!(!desk.path("new").exists());
}

#[test]
fn a_wrong_stated_score_is_pointed_out() {
    let ran = Desk::new().pipe("4455 18\n4455 17\n", "connect4 solve - --quiet");
    assert_eq!(
        ran.out.lines().map(|line| line.contains("is wrong")).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn every_verb_reports_a_finished_game() {
    for verb in ["solve", "analyze", "review", "move"] {
        let (code, object) = answer(&format!("connect4 {verb} 1212121"));
        assert_has(&object, &json!({"finished": true, "winner": "first"}));
        assert_eq!(code, 0);
        assert!(
            run(&format!("connect4 {verb} 1212121"))
                .out
                .contains("finished: the first player has won")
        );
    }
}

#[test]
fn analysis_gives_null_for_a_full_column() {
    assert_has(
        &answer("connect4 analyze start").1,
        &json!({"columns": [-2, -1, 0, 1, 0, -1, -2], "best_columns": [4]}),
    );
    let object = answer("connect4 analyze 444444112255").1;
    assert_eq!((object["columns"][3].is_null(), object["columns"][4].is_i64()), (true, true));
    assert_eq!(answer("connect4 analyze 4455 --line").1["line"].as_array().unwrap().len(), 3);
}

#[test]
fn a_review_names_the_mistake_and_draws_it() {
    let desk = Desk::new();
    let object = &desk.run("connect4 review 41 4 --json").objects()[0];
    assert_eq!(object["mistakes"], json!([]));
    assert_has(&object["steps"][1], &json!({"number": 2, "player": "second", "column": 1}));
    let object = &desk.run("connect4 review 3 --json --svg review.svg").objects()[0];
    assert_has(
        &object["mistakes"][0],
        &json!({"number": 1, "threw_away": "win", "holding": [4], "score": 0}),
    );
    assert!(desk.read("review.svg").contains("Move 1 throws away the win"));
    assert_eq!(answer("connect4 review '((W) () () () () () ())'").0, 2);
}

#[test]
fn a_move_says_whether_it_is_proven() {
    assert_has(
        &answer("connect4 move start").1,
        &json!({"column": 4, "proven": true, "basis": "book"}),
    );
    let (code, object) = answer("connect4 move start --columns 9 --rows 7 --time-limit 30ms");
    assert_has(&object, &json!({"status": "solved", "proven": false, "basis": "search"}));
    assert!(code == 0 && (1..=9).contains(&object["column"].as_u64().unwrap()));
    let ran = run("connect4 move '(() () () () () () ())' --output-format lisp");
    assert_eq!(ran.out, "(() () () (W) () () ())\n");
}

#[test]
fn counts_past_53_bits_are_strings() {
    let object = answer("connect4 count --depth 3 --columns 16 --rows 7 --samples 10").1;
    assert_has(
        &object,
        &json!({"status": "done", "by_depth": [1, 16, 256, 2416], "full_boards": "390590044887157789360330532465784"}),
    );
    assert_eq!(answer("connect4 count --columns 16 --rows 8").0, 2);
}

#[test]
fn two_people_play_undo_and_win() {
    let ran = Desk::new()
        .pipe("1\n2\n7\nundo\n1\n2\n8\nwhat\n1\n2\nhint\n1\n3\n", "connect4 play --people");
    for expected in [
        "no such column",
        "`what` is no move",
        "Hint: column 1",
        "X wins",
        "the game is over",
        "review 1212121\n",
    ] {
        assert!(ran.out.contains(expected), "{expected} in {}", ran.out);
    }
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let ran = Desk::new().pipe("undo\n1\nundo\nquit\n", "connect4 play --level perfect --second");
    assert!(
        ran.out.contains("There is no move to take back") && ran.out.ends_with("review 4\n"),
        "{}",
        ran.out
    );
}

#[test]
fn a_stopped_analysis_has_the_columns_that_end_the_game_at_once() {
    // Whoever does not block the seventh column loses to the second player's fourth stone.
    let object = answer("connect4 analyze 172767 --columns 7 --rows 7 --node-limit 50000").1;
    assert_has(&object, &json!({"partial_columns": [-21, -21, -21, -21, -21, -21, null]}));
}

#[test]
fn a_hint_names_a_best_column_and_sorts_the_others() {
    // From the empty board only the middle wins, and only the columns beside it draw.
    let expected = json!({
        "column": 4, "proven": true, "outcome": "win", "winning_columns": [4], "drawing_columns": [3, 5],
        "losing_columns": [1, 2, 6, 7], "undecided_columns": [],
    });
    assert_has(&answer("connect4 hint start").1, &expected);
    assert_has(&answer("connect4 hint 121212").1, &json!({"column": 1, "moves_to_win": 1}));
    assert_has(&answer("connect4 hint 1212121").1, &json!({"column": null, "finished": true}));
}

#[test]
fn a_hint_under_a_limit_plays_no_column_that_is_known_to_lose() {
    let (code, object) = answer("connect4 hint 12121 --no-book --node-limit 100");
    assert_has(&object, &json!({"status": "stopped", "column": 1, "proven": true}));
    assert_has(&answer("connect4 hint 4 --no-book --node-limit 100").1, &json!({"proven": false}));
    assert_eq!((code, &object["undecided_columns"][0]), (3, &json!(1)));
}

#[test]
fn a_move_is_explained_only_where_the_board_shows_why() {
    let row = json!([[2, 1], [3, 1], [4, 1], [5, 1], [6, 1]]);
    let threats = "makes two threats at once, in columns 2 and 6";
    assert_has(
        &answer("connect4 hint 4455").1,
        &json!({"explanation": format!("it {threats}"), "explanation_kind": "double_threat", "explanation_cells": row}),
    );
    assert_has(
        &answer("connect4 move 31313 --level easy").1,
        &json!({"explanation_kind": "block"}),
    );
    assert!(answer("connect4 move start").1.get("explanation").is_none());
    let review = answer("connect4 review 4455667").1;
    assert_has(
        &review,
        &json!({"explanation_kind": "allows_double_threat", "explanation_cells": row}),
    );
    assert_eq!(review["steps"][6]["explanation_kind"], "win");
    assert!(run("connect4 review 4455667").out.contains(&format!("column 3, which {threats}")));
}

#[test]
fn a_list_in_brackets_can_be_named_as_moves() {
    let ran = Desk::new().run("connect4 solve '[4, 4, 5, 5]' '[[4],[4]]' --format moves --json");
    assert_eq!((ran.column("score"), ran.code), (json!([18, null]), 2));
}
