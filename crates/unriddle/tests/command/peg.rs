//! The verbs of peg solitaire: their fields and exit codes.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has, run};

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
fn the_list_of_positions_is_all_that_lisp_prints() {
    for algorithm in ["", "--algorithm bfs"] {
        let list = |goal| {
            run(&format!("peg solve 'O O _ O' --goal '{goal}' --output-format lisp {algorithm}"))
        };
        assert_eq!(list("_ O _ _").out, "((O O _ O)\n (_ _ O O)\n (_ O _ _))\n");
        assert_eq!((list("O _ _ _").out.as_str(), list("O _ _ _").code), ("false\n", 1));
        assert_has(
            &answer(&format!("peg solve OO_O {algorithm}")).1,
            &json!({"boards": ["OO_O", "__OO", "_O__"]}),
        );
    }
}

#[test]
fn a_proof_comes_with_its_certificate_and_the_fewest_pegs() {
    let french = answer("peg solve french --vacancy d4").1;
    assert_has(&french, &json!({"fewest_pegs": 2, "fewest_pegs_proven": true}));
    assert_eq!(french["proof"]["parities"].as_array().unwrap().len(), 2);
    let apart = answer("peg solve OO____O").1;
    assert_has(&apart, &json!({"reason": "pagoda function", "fewest_pegs": 2}));
    assert!(apart["proof"]["start_weight"].as_i64() < apart["proof"]["goal_weight"].as_i64());
}

#[test]
fn counts_are_strings_and_the_fewest_moves_are_proved() {
    let counts =
        json!({"status": "done", "positions": "3016", "solutions": "29760", "games": "568630"});
    assert_has(&answer("peg count triangle5").1, &counts);
    assert_eq!(answer("peg count triangle5 --only positions").1.get("solutions"), None);
    assert_eq!(answer("peg count wiegleb --node-limit 1000").0, 3);
    assert_has(
        &answer("peg solve fireplace --fewest-moves").1,
        &json!({"move_count": 8, "optimal": true}),
    );
}

#[test]
fn hints_and_finishes_name_their_holes() {
    let hint = json!({"winning_jumps": [["b1", "d1"]], "losing_jumps": [["c1", "a1"]]});
    assert_has(&answer("peg hint _OO_O").1, &hint);
    assert_eq!(answer("peg hint _OO_O --moves c1-a1").0, 1);
    assert_has(&answer("peg finishes _OO_").1, &json!({"finishes": ["a1", "d1"]}));
    assert_has(&answer("peg finishes O_O_O").1, &json!({"status": "unsolvable", "fewest_pegs": 3}));
}

#[test]
fn a_replay_names_the_first_illegal_jump() {
    let desk = Desk::new();
    let ran = desk.write("game.txt", "d2-d4\nd2-d4\n").run("peg replay english --moves game.txt");
    assert!(
        ran.code == 2 && ran.err.contains("at jump 2, d2-d4 is illegal: there is no peg at d2"),
        "{ran:?}"
    );
    assert_has(
        &answer("peg replay OO_O --moves a1-c1,d1-b1").1,
        &json!({"status": "solved", "finished": true}),
    );
    assert_has(
        &answer("peg replay triangle5 --moves '(2 0) UR'").1,
        &json!({"status": "done", "pegs_left": 13}),
    );
}

#[test]
fn made_layouts_read_back_and_are_solved() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("peg generate triangle6 --count 3 --pegs 9 --seed 1 --output made.txt").code,
        0
    );
    assert_eq!(desk.run("peg solve made.txt --json").column("length"), json!([8, 8, 8]));
}

#[test]
fn evolution_leaves_a_chart_every_game_and_rules_that_play() {
    let desk = Desk::new();
    let line = "peg evolve triangle5 --genome rules --population 10 --generations 4";
    let ran = desk.run(&format!("{line} --plot fit.svg --csv games.csv --output rules.txt --json"));
    assert_has(&ran.objects()[0], &json!({"games_played": 640, "pegs_left": 1}));
    assert_eq!(desk.read("games.csv").lines().count(), 641);
    assert!(desk.read("fit.svg").contains("generation"));
    assert!(desk.run("peg play triangle6 --rules rules.txt").out.contains("The rules "));
    assert_eq!(desk.run("peg evolve triangle5 --vacancy a3 --rules rules.txt").code, 0);
}

#[test]
fn a_game_in_the_terminal_takes_hints_and_takes_back() {
    let ran = Desk::new().pipe("hint\nc1-a1\nundo\ne1-c1\nb1-d1\ne1-c1\n", "peg play _OO_O");
    for words in [
        "1 of 2 jumps still wins: b1-d1",
        "No jump is left",
        "e1-c1 is illegal",
        "You win.",
        "--moves b1-d1,e1-c1",
    ] {
        assert!(ran.out.contains(words), "{words}: {ran:?}");
    }
    assert_eq!(run("peg play --random --seed 4").out, run("peg play --random --seed 4").out);
}

#[test]
fn a_suffix_chooses_the_format_as_the_flag_does() {
    let desk = crate::harness::Desk::new();
    let unsolved = desk.run("peg solve french --vacancy d4 --output none.svg");
    assert!(unsolved.out.contains("unsolvable") && !desk.path("none.svg").exists());
    desk.run("peg solve OO_O cross --output two.svg");
    assert_eq!(desk.path("two.svg").read_dir().unwrap().count(), 2);
    desk.run("peg solve OO_O O_O --output both.lisp");
    assert!(
        desk.read("both.lisp").starts_with("((O O _ O)")
            && desk.read("both.lisp").ends_with(")\nfalse\n")
    );
}

#[test]
fn a_saved_layout_names_its_goal_and_is_solved_with_it() {
    let (desk, goal) = (crate::harness::Desk::new(), "_/OO/___/O___/_____");
    desk.run(&format!("peg generate triangle5 --goal {goal} --seed 1 --output layout.txt"));
    assert!(desk.read("layout.txt").contains(goal));
    assert_eq!(desk.run(&format!("peg solve layout.txt --goal {goal}")).code, 0);
}

#[test]
fn a_pagoda_for_any_finish_comes_with_the_parities_that_limit_the_finishes() {
    let (_, object) = answer("peg solve XXO_OXX/XXOO_XX/_O____O/_OO____/OOOOOOO/XX___XX/XX__OXX");
    let (proof, list) =
        (&object["proof"], |value: &serde_json::Value| value.as_array().unwrap().clone());
    let suits = |hole: &&String| {
        list(&proof["parities"]).iter().all(|it| {
            list(&it["holes"]).contains(&json!(hole))
                == (it["start_pegs"].as_u64().unwrap() % 2 == 1)
        })
    };
    let left: Vec<&String> = proof["weights"].as_object().unwrap().keys().filter(suits).collect();
    assert_eq!(left, ["d1", "a4", "d4", "g4", "d7"]);
}

#[test]
fn a_generated_puzzle_is_read_back_with_its_goal() {
    let desk = Desk::new();
    for (line, goal) in [("english --pegs 5", "d4"), ("______ --goal _O_O__ --pegs 3", "_O_O__")] {
        desk.run(&format!("peg generate {line} --count 2 --seed 1 --output made.txt"));
        for text in [desk.read("made.txt"), desk.read("made.txt").replace('\n', " \r\n")] {
            let ran = desk.write("saved.txt", text).run("peg solve saved.txt --json");
            assert_eq!((ran.code, ran.column("goal")), (0, json!([goal, goal])), "{ran:?}");
        }
    }
    assert_eq!(desk.run("peg solve made.txt --goal any --json").column("goal")[0], "any");
}
