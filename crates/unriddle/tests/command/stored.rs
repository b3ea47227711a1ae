//! Files that a release wrote. Every later one must open them, so they are never made again.

use std::path::Path;

use serde_json::{Value, json};
use unriddle_api::engine::Answer;

use crate::harness::{Desk, assert_has};

pub fn desk() -> Desk {
    let (desk, stored) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../promised/stored"));
    for file in walkdir::WalkDir::new(&stored).into_iter().map(Result::unwrap) {
        if file.file_type().is_file() {
            let name = file.path().strip_prefix(&stored).unwrap().to_str().unwrap();
            desk.write(&name.replace("cache", ".cache"), std::fs::read(file.path()).unwrap());
        }
    }
    desk
}

#[test]
fn a_book_still_answers_without_a_search() {
    let answer = &desk().run("connect4 solve start --book 4x4.book --json").objects()[0];
    assert_eq!((&answer["outcome"], &answer["stats"]["expanded"]), (&json!("draw"), &json!(0)));
}

#[test]
fn a_checkpoint_still_spares_the_search_that_it_saved() {
    let line = "connect4 solve start --columns 6 --rows 4 --checkpoint 6x4.checkpoint --json";
    let answer = &desk().run(line).objects()[0];
    assert_eq!((&answer["score"], &answer["stats"]["expanded"]), (&json!(-1), &json!(0)));
}

#[test]
fn a_tile_checkpoint_still_has_its_bound_and_its_solution() {
    let boards = "'0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1' '8 6 7 2 5 4 3 0 1'";
    let ran = desk()
        .run(&format!("tiles solve {boards} --checkpoint tiles.checkpoint --node-limit 1 --json"));
    assert_eq!(
        (ran.column("lower_bound"), ran.column("status")),
        (json!([74, 31]), json!(["stopped", "solved"]))
    );
}

#[test]
fn tile_tables_are_used_as_they_are() {
    let desk = desk();
    let stamps = || -> Vec<_> {
        let files = desk.path(".cache").read_dir().unwrap().map(|file| file.unwrap().path());
        let tables = files.filter(|path| path.extension().is_some_and(|it| it == "table"));
        let mut stamps: Vec<_> =
            tables.map(|it| it.metadata().unwrap().modified().unwrap()).collect();
        stamps.sort();
        stamps
    };
    let before = stamps();
    let ran = desk.run("tiles solve '4 5 0 / 1 2 3' --tables large --json");
    let multi = desk.run("tiles solve '4 5 0 / 1 2 3' --tables large --metric multi-tile --json");
    assert_eq!(
        (ran.column("length"), multi.column("multi_tile_length")),
        (json!([21]), json!([18]))
    );
    assert_eq!((before.len(), stamps()), (5, before.clone()));
}

#[test]
fn certificates_are_still_verified() {
    let ran = desk().run("verify certificates --json");
    assert_eq!(ran.column("verified"), json!(vec![true; 18]), "{ran:?}");
}

#[test]
fn saved_rules_keep_their_weights() {
    let ran = desk().run("peg evolve triangle5 --rules rules.txt --generations 1 --json");
    let rules = json!({"mobility": 0.05, "isolated": -0.74, "corners": -0.5, "compactness": 0.41});
    assert_has(&ran.objects()[0], &json!({"rules": rules}));
}

#[test]
fn saved_puzzles_are_the_same_puzzles() {
    let desk = desk();
    let mut grids = vec![json!(["##", "#."])];
    grids.extend(vec![json!(["#rr", "#.."]); 5].into_iter().chain(vec![json!(["###", "#.."]); 4]));
    assert_eq!(desk.run("nonogram solve puzzles --json").column("grid"), json!(grids));
    assert_eq!(desk.run("peg solve pegs.txt --json").column("length"), json!([3]));
    assert_eq!(desk.run("tiles explain tiles.txt --json").column("solvable"), json!([true]));
}

#[cfg(all(unix, not(portable)))]
#[test]
fn a_tournament_is_not_played_again() {
    let ran =
        desk().run("connect4 tournament builtin:easy builtin:random --output tournament --json");
    let [last] = ran.objects().try_into().unwrap();
    assert_has(&last["standings"][0], &json!({"name": "builtin:easy", "points": 2.0}));
}

#[cfg(all(unix, not(portable)))]
#[test]
fn a_tournament_that_took_each_file_for_an_entry_goes_on_so() {
    let ran =
        desk().run("connect4 tournament class builtin:easy --trials 1 --output unfinished --json");
    let [game, last] = ran.objects().try_into().unwrap();
    assert_has(&game, &json!({"first": "player", "second": "builtin:easy", "ending": "four"}));
    let names = last["standings"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(
        (names.collect::<Vec<_>>(), &last["games"]),
        (vec![&json!("builtin:easy"), &json!("player"), &json!("utils")], &json!(2))
    );
}

#[test]
fn a_run_goes_on_from_every_answer_in_a_partial_file() {
    for (name, last_input) in
        [("answers.json", "1 2 0 3"), ("booklet.pdf", "[[1]] [[1]]"), ("growth.svg", "3")]
    {
        let desk = desk();
        let saved = desk.read(&format!("partial/{name}.partial"));
        let (heading, answers) = saved.split_once('\n').unwrap();
        assert_eq!(answers.lines().filter_map(Answer::restore).count(), 2);
        let heading: Value = serde_json::from_str(heading).unwrap();
        let words = heading["command"].as_array().unwrap().iter().filter_map(Value::as_str);
        let ran = desk.pipe(last_input, &words.collect::<Vec<_>>().join(" "));
        assert!(ran.code == 0 && ran.err.contains("going on from"), "{ran:?}");
        if name == "answers.json" {
            let first = answers.split_once(r#","resume""#).unwrap().0;
            assert!(desk.read("partial/answers.json").contains(first));
        }
    }
}
