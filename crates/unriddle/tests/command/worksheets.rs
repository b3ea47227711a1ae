//! Boards at an exact distance, and worksheets.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{Desk, run};

/// The boards of a command, once `solve` has found each to be `depth` moves from the goal.
fn boards_at(depth: u64, options: &str) -> HashSet<String> {
    let line = format!("tiles scramble --depth {depth} --seed 5 {options}");
    let solved = Desk::new().pipe(run(&line).out, "tiles solve - --algorithm astar --json");
    assert!(solved.objects().iter().all(|it| it["length"] == depth), "{solved:?}");
    let made = run(&format!("{line} --json")).objects();
    assert_eq!(made.len(), solved.objects().len());
    made.iter().map(|it| it["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_whole_layer_has_the_published_number_of_boards() {
    // OEIS A089473 and A089474.
    assert_eq!(boards_at(12, "--size 3x3 --count 748").len(), 748);
    assert_eq!(boards_at(5, "--goal '1 2 3 / 4 0 5 / 6 7 8' --count 32").len(), 32);
    assert_eq!(boards_at(0, "--size 4x4").len(), 1);
    assert_eq!(boards_at(4, "--size 1x5").len(), 1);
}

#[test]
fn more_boards_than_there_are_is_refused_with_their_number() {
    for (options, words) in [
        ("--size 3x3 --depth 12 --count 749", "only 748 boards"),
        ("--size 2x3 --depth 21 --count 2", "only 1 board "),
        ("--size 2x3 --depth 22", "no board"),
        ("--size 4x4 --depth 81", "no board"),
    ] {
        let ran = run(&format!("tiles scramble {options}"));
        assert!(ran.code == 2 && ran.err.contains(words) && ran.out.is_empty(), "{ran:?}");
    }
}

#[test]
fn boards_beyond_the_listed_layers_are_different_and_at_their_distance() {
    assert_eq!(boards_at(17, "--size 8x8 --count 12").len(), 12);
    assert_eq!(run("tiles scramble --size 8x8 --depth 40 --node-limit 100").code, 3);
}

fn pages(desk: &Desk, line: &str) -> u32 {
    let ran = desk.run(&format!("{line} --seed 1 --output sheet.pdf"));
    assert_eq!(ran.code, 0, "{ran:?}");
    let file =
        String::from_utf8_lossy(&std::fs::read(desk.path("sheet.pdf")).unwrap()).into_owned();
    file.split_once("/Count ").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_worksheet_has_several_problems_a_page_and_its_key_behind_them() {
    let desk = Desk::new();
    for line in [
        "tiles scramble --size 3x3 --depth 12 --count 8",
        "tiles scramble --size 2x3 --count 9",
        "peg generate triangle5 --count 8",
    ] {
        assert_eq!([pages(&desk, line), pages(&desk, &format!("{line} --no-answers"))], [3, 2]);
    }
}

#[test]
fn one_task_makes_the_problems_that_a_task_for_each_does() {
    for line in ["tiles scramble --size 3x3", "peg generate triangle5"] {
        let texts = |more| run(&format!("{line} --count 3 --seed 9 {more}")).out;
        assert_eq!(texts("--output -"), texts("--output-format txt"));
        let indices = run(&format!("{line} --count 3 --output-format txt --json")).column("index");
        assert_eq!(indices, json!([1, 2, 3]));
    }
}

#[test]
fn the_key_of_a_board_solves_it() {
    for made in run("tiles scramble --size 3x4 --depth 9 --count 3 --json").objects() {
        let Value::String(board) = &made["text"] else { panic!("{made}") };
        let line = format!("tiles review '{board}' --moves '{}' --json", made["moves"]);
        assert_eq!(run(&line).column("finished"), json!([true]));
    }
}

#[test]
fn a_worksheet_sets_no_problem_twice() {
    for (job, field, count) in [
        ("peg generate triangle5 --pegs 6", "board", 20),
        ("tiles scramble --size 2x2", "text", 10),
    ] {
        let line = format!("{job} --count {count} --seed 1 --output-format pdf --json");
        let problems = Desk::new().run(&line).column(field);
        let different: HashSet<_> =
            problems.as_array().unwrap().iter().map(|it| it.as_str()).collect();
        assert_eq!(different.len(), count, "{job}: {problems}");
    }
    let ran = Desk::new().run("tiles scramble --size 2x2 --count 13 --seed 1 --output sheet.pdf");
    assert!(ran.code == 2 && ran.err.contains("different problems"), "{ran:?}");
}
