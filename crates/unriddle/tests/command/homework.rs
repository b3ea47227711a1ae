//! `nonogram fillings`, `peg review`, one child of `peg evolve`, and tile goals with `?`.

use serde_json::json;

use crate::harness::{answer, assert_has, run};

#[test]
fn the_fillings_of_a_line_are_those_of_all_lines_that_have_its_clue() {
    let line = |bits: u32| format!("{bits:07b}").replace('1', "#").replace('0', ".");
    for clue in [vec![], vec![1, 1], vec![2, 1], vec![1, 2, 1], vec![7], vec![4, 3]] {
        let has_clue =
            |it: &String| it.split('.').map(str::len).filter(|&it| it > 0).eq(clue.clone());
        let expected: Vec<String> = (0..128).rev().map(line).filter(has_clue).collect();
        let count = expected.len().to_string();
        assert_has(
            &answer(&format!("nonogram fillings '{clue:?}' --length 7")).1,
            &json!({"count": count, "fillings": expected, "complete": true}),
        );
    }
}

#[test]
fn several_rows_give_their_images_however_they_are_written() {
    let images = json!([["##.", "#.#"], [".##", "#.#"]]);
    for clues in ["'[[2],[1,1]]'", "'((2) (1 1))'", "'[2] [1,1]'", "2 / 1 1", "'Cup\r\n2,\r\n1,1'"]
    {
        let (_, fillings) = answer(&format!("nonogram fillings {clues} --width 3"));
        assert_has(&fillings, &json!({"count": "2", "images": images, "row_counts": ["2", "1"]}));
    }
    let ran = run("nonogram fillings '[[1],[1]] [[1],[1]]' --length 2");
    assert!(
        ran.code == 2
            && ran.err.contains("column 11")
            && ran.err.contains("only the clues of the rows")
    );
}

#[test]
fn a_huge_count_is_exact_and_its_list_is_bounded() {
    let (_, images) = answer(&format!("nonogram fillings '{:?}' --length 10 --list 2", [[1]; 70]));
    assert_has(&images, &json!({"count": format!("1{}", "0".repeat(70)), "complete": false}));
    assert_eq!(images["images"].as_array().unwrap().len(), 2);
    let (code, line) =
        answer(&format!("nonogram fillings '{:?}' --length 149 --node-limit 3", [1; 50]));
    // C(100, 50).
    assert_has(&line, &json!({"count": "100891344545564193334812497256", "status": "stopped"}));
    assert!(code == 3 && line["fillings"].as_array().unwrap().len() == 3);
    let long = |clue| answer(&format!("nonogram fillings {clue} --length 1000 --list 10001"));
    let (code, refusal) = long("[1,1]");
    assert!(code == 2 && refusal["error"].as_str().unwrap().contains("10000 of these"));
    assert_has(&long("[999]").1, &json!({"count": "2", "complete": true}));
}

#[test]
fn a_peg_review_tells_a_blunder_from_a_lost_start_and_an_illegal_jump() {
    let mistake = json!({"number": 1, "jump": ["b1", "d1"], "winning_jumps": [["c1", "a1"]]});
    let (_, review) = answer("peg review '_ O O _ _ / O X X X X / _ X X X X' --moves b1-d1");
    assert_has(&review["mistake"], &mistake);
    let (code, review) = answer("peg review 'O O _ _ _ O' --moves a1-c1");
    assert!(code == 1 && review["lost_after"] == 0 && review.get("mistake").is_none());
    let (code, review) = answer("peg review triangle5 --moves '4-1 4-1'");
    assert!(code == 2 && review["illegal"]["number"] == 2 && review["winnable_after"] == 1);
}

#[test]
fn one_child_is_shown_or_its_parents_are_refused() {
    let (_, cross) = answer("peg evolve triangle5 --cross '4-1 6-4' --mate '6-1 4-6' --at 2");
    assert_has(&cross["offspring"], &json!({"operator": "crossover", "at": 2}));
    assert_eq!(cross["offspring"]["jumps"][0], json!(["a3", "a1"]));
    for (options, words) in [
        ("--mutate '4-1 4-1'", "in --mutate, line 1, column 5"),
        ("--mutate 4-1 --at 2", "from 1 to 1"),
        ("--cross 4-1", "mate"),
        ("--at 1", "needs --mutate"),
    ] {
        let ran = run(&format!("peg evolve triangle5 {options}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_tile_verb_takes_question_marks_or_says_that_it_cannot() {
    let (board, goal) = ("'1 2 0 / 5 4 3 / 7 8 6'", "--goal '1 2 3 / ? ? ? / ? ? 0'");
    for verb in ["solve", "solve --algorithm idastar", "hint", "review --moves 3,6"] {
        assert_has(
            &answer(&format!("tiles {verb} {board} {goal}")).1,
            &json!({"length": 2, "optimal": true}),
        );
    }
    let lengths = run(&format!("tiles compare {board} {goal} --json")).column("length");
    assert_eq!(lengths.as_array().unwrap()[..2], [2, 2]);
    let needy =
        ["explain", "solve --algorithm snake", "solve --subgoals 3x3", "solve --heuristic tables"];
    let lines = needy.map(|verb| format!("{verb} {board}"));
    for line in lines.iter().map(String::as_str).chain([
        "count",
        "scramble",
        "compare random",
        "check-heuristic 3x3",
    ]) {
        let ran = run(&format!("tiles {line} {goal}"));
        assert!(ran.code == 2 && ran.err.contains("`?`"), "{ran:?}");
    }
}
