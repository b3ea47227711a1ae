//! Game trees, and the same picture of Connect-4.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has, run};

const TEXTBOOK: &str = "tree solve '[[3,12,8],[2,4,6],[14,5,2]]'";

#[test]
fn alpha_beta_skips_the_textbooks_four_and_six() {
    let expected = json!({
        "value": 3, "best_move": 1, "leaves_seen": 7, "pruned": [[2, 2], [2, 3]], "pruned_leaves": [4, 6]
    });
    assert_has(&answer(&format!("{TEXTBOOK} --algorithm alphabeta")).1, &expected);
    let whole = json!({"value": 3, "leaves_seen": 9, "pruned": []});
    assert_has(&answer(&format!("{TEXTBOOK} --algorithm minimax")).1, &whole);
    // The rows' highest leaves are 12, 6 and 14, and the 14 alone rules the third out.
    let turned = json!({"value": 6, "principal_variation": [2, 3], "pruned_leaves": [5, 2]});
    assert_has(&answer(&format!("{TEXTBOOK} --root min")).1, &turned);
    let (code, stopped) = answer(&format!("{TEXTBOOK} --node-limit 2"));
    assert!(code == 3 && stopped.get("value").is_none(), "{stopped}");
}

#[test]
fn the_steps_and_the_picture_show_the_cut() {
    let steps = &answer(&format!("{TEXTBOOK} --steps")).1["steps"];
    assert_has(&steps[0], &json!({"event": "enter", "node": [], "alpha": null, "beta": null}));
    assert_has(&steps[8], &json!({"event": "cut", "node": [2], "child": 2, "alpha": 3, "beta": 2}));
    assert_has(&steps[9], &json!({"event": "return", "returned": 2, "bound": "upper", "value": 3}));
    let (_, first) = answer(&format!("{TEXTBOOK} --steps=2"));
    assert_has(&first, &json!({"steps": [steps[0], steps[1]], "step_count": 15}));
    let desk = Desk::new();
    let ran = desk.run(&format!("{TEXTBOOK} --steps --svg cuts.svg"));
    assert!(ran.out.contains("α = 3 ≥ β = 2, so prune 2.2 and 2.3"), "{ran:?}");
    let picture = desk.read("cuts.svg");
    assert!([">≤2<", ">α=3<", ">β=2<", ">MIN<"].iter().all(|it| picture.contains(it)), "{picture}");
}

#[test]
fn a_generated_file_is_read_back_with_its_first_player() {
    let desk = Desk::new();
    let made = desk.run("tree generate --root min --count 3 --seed 5 --output trees.txt --json");
    let solved = desk.run("tree solve trees.txt --json");
    assert_eq!(solved.column("root"), json!(["min", "min", "min"]));
    for field in ["tree", "value", "pruned"] {
        assert_eq!(solved.column(field), made.column(field));
    }
    assert!(run("tree generate --depth 9 --branching 9").err.contains("limit of 100,000 nodes"));
}

#[test]
fn a_worksheet_has_its_key_on_a_page_of_its_own() {
    let desk = Desk::new();
    for (options, pages) in [("", "/Count 2"), ("--no-answers", "/Count 1")] {
        desk.run(&format!("tree generate --count 2 --seed 1 --output sheet.pdf {options}"));
        let file = std::fs::read(desk.path("sheet.pdf")).unwrap();
        assert!(String::from_utf8_lossy(&file).contains(pages), "{options}");
    }
    let ran = desk.run("tree generate --depth 4 --output wide.pdf");
    assert!(ran.code == 2 && ran.err.contains("at most 27 leaves"), "{ran:?}");
}

#[test]
fn the_trace_of_connect4_is_a_run_of_its_table_or_says_what_it_is() {
    let desk = Desk::new();
    let caption = |options: &str| {
        let ran = desk.run(&format!("connect4 compare {options} --trace cuts.svg --json"));
        assert_eq!(ran.code, 0, "{ran:?}");
        (ran.objects(), desk.read("cuts.svg").split("title>").nth(1).unwrap().to_owned())
    };
    // Seven columns, and no game ends within two stones of the start.
    let (_, words) = caption("start --depth 2 --algorithms minimax");
    assert!(words.starts_with("minimax at depth 2 expands 8 nodes, generates 56 and sees 49"));
    for position in ["4455", "445566", "1122331 --columns 4 --rows 4", "55 --columns 9 --rows 7"] {
        let (runs, words) = caption(&format!("{position} --depth 3"));
        let run = runs.iter().rfind(|run| run["algorithm"] == "alphabeta").unwrap();
        let (expanded, generated) = (&run["stats"]["expanded"], &run["stats"]["generated"]);
        let counts =
            format!("alphabeta at depth 3 expands {expanded} nodes, generates {generated} ");
        assert!(words.starts_with(&counts), "{words}");
    }
    let (_, words) = caption("4453 --depth 2 --algorithms alphabeta:table");
    assert!(words.contains("this is alphabeta:table without its table"), "{words}");
}
