//! `--steps`, `check-heuristic`, and the algorithms on graphs.

use serde_json::{Value, json};

use crate::harness::{Desk, answer, assert_has, run};

const ISLAND: &str = "examples/island.csv --undirected --from Harbour --to Lighthouse --heuristic examples/island-estimates.csv";

/// Each step as `state g h: frontier f, ...`.
fn lines(object: &Value) -> Vec<String> {
    let line = |step: &Value| {
        let entry = |it: &Value| format!("{} {}", it["state"].as_str().unwrap(), it["f"]);
        let frontier: Vec<_> = step["frontier"].as_array().unwrap().iter().map(entry).collect();
        format!(
            "{} {} {}: {}",
            step["state"].as_str().unwrap(),
            step["g"],
            step["h"],
            frontier.join(", ")
        )
    };
    object["steps"].as_array().unwrap().iter().map(line).collect()
}

#[test]
#[ignore = "needs UNRIDDLE_CORPUS"]
fn a_star_in_romania_has_the_textbooks_steps() {
    let corpus = std::env::var("UNRIDDLE_CORPUS").expect("UNRIDDLE_CORPUS names the corpus");
    let (desk, estimates) = (
        Desk::new(),
        std::fs::read_to_string(format!("{corpus}/graph/romania-to-bucharest.csv")).unwrap(),
    );
    desk.write("h.csv", &estimates).write("wrong.csv", estimates.replace("329", "900"));
    let map = format!(
        "'{corpus}/graph/romania.csv' --undirected --from Arad --to Bucharest --json --heuristic"
    );
    let found =
        desk.run(&format!("graph route {map} h.csv --steps --trace t.svg")).objects().remove(0);
    let steps = lines(&found);
    assert_eq!(steps.len(), 5);
    assert_eq!(steps[0], "Arad 0 366: Sibiu 393, Timisoara 447, Zerind 449");
    assert!(
        steps[3]
            .starts_with("Fagaras 239 176: Pitesti 417, Timisoara 447, Zerind 449, Bucharest 450")
    );
    assert!(
        steps[4]
            .starts_with("Pitesti 317 100: Bucharest 418, Timisoara 447, Zerind 449, Craiova 526")
    );
    assert!(desk.read("t.svg").contains(">Timisoara<"));
    assert_eq!(
        desk.run(&format!("graph route {map} h.csv --algorithm greedy")).column("cost"),
        json!(["450"])
    );
    assert_eq!(
        desk.run(&format!("graph check-heuristic {map} h.csv")).column("consistent"),
        json!([true])
    );
    assert_eq!(desk.run(&format!("graph check-heuristic {map} wrong.csv")).code, 1);
}

#[test]
fn the_island_has_the_steps_worked_by_hand() {
    let desk = Desk::furnished();
    let found = desk.run(&format!("graph route {ISLAND} --steps --json")).objects().remove(0);
    assert_has(&found, &json!({"algorithm": "astar", "cost": "20", "optimal": true}));
    let expected = [
        "Harbour 0 14: Orchard 15, Mill 16, Marsh 21",
        "Orchard 5 10: Mill 16, Ford 17, Marsh 21",
        "Mill 5 11: Ford 17, Quarry 18, Marsh 21",
        "Ford 11 6: Quarry 18, Marsh 21, Lighthouse 23, Chapel 23",
        "Quarry 11 7: Tower 19, Marsh 21, Lighthouse 23, Chapel 23",
        "Tower 15 4: Lighthouse 20, Marsh 21, Chapel 23",
    ];
    assert_eq!(lines(&found), expected);
    let table = desk.run(&format!("graph route {ISLAND} --steps=2")).out;
    assert!(table.contains("   2  Orchard   5  10  15  Mill 16, Ford 17, Marsh 21\n"), "{table}");
    assert!(table.contains("among equals") && table.contains("the first 2 of 6 steps"));
}

#[test]
fn a_route_is_called_optimal_only_if_it_is() {
    let desk = Desk::furnished();
    let greedy = desk.run(&format!("graph route {ISLAND} --algorithm greedy --json")).objects();
    assert_has(&greedy[0], &json!({"cost": "23", "optimal": false}));
    let misled = answer(
        "graph route 'S,A,2 / S,B,3 / A,G,6 / B,G,2' --from S --to G --heuristic 'S,4 / A,3 / B,9'",
    );
    assert_has(&misled.1, &json!({"cost": "8", "optimal": false}));
    let runs = desk.run(&format!("graph compare {ISLAND} --algorithms bfs,greedy,astar --json"));
    assert_eq!(
        (runs.column("cost"), runs.column("excess")),
        (json!(["23", "23", "20"]), json!([3, 3, 0]))
    );
}

#[test]
fn an_algorithm_without_memory_stops_on_a_cycle() {
    let (code, object) = answer(
        "graph route 'A,B / B,A / C,A' --from A --to C --algorithm idastar --node-limit 99 --steps=3",
    );
    assert_eq!((code, lines(&object).len()), (3, 3));
}

#[test]
fn long_runs_give_their_first_steps_and_others_none() {
    let count = |options: &str| {
        answer(&format!("frogs solve 4 --algorithm bfs {options}")).1["steps"]
            .as_array()
            .map(Vec::len)
    };
    assert_eq!(
        ["", "--steps", "--steps=7", "--steps=300"].map(count),
        [None, Some(200), Some(7), Some(300)]
    );
    assert_eq!(run("frogs solve 4 --steps=many").code, 2);
    assert_eq!(run("tiles solve '1 2 / 0 3' --steps --algorithm snake").code, 2);
}

#[test]
fn the_states_of_steps_are_puzzles_that_lie_so_far_from_the_goal() {
    for (family, puzzle) in [("tiles", "'4 1 3 / 7 2 5 / 0 8 6'"), ("peg", "cross"), ("frogs", "2")]
    {
        for algorithm in ["astar", "bfs:symmetry"] {
            let found =
                answer(&format!("{family} solve {puzzle} --algorithm {algorithm} --steps=2")).1;
            let child = &found["steps"][1];
            assert_eq!((&child["g"], &child["parent"]), (&json!(1), &json!(1)));
            let goal = if family == "peg" { "--goal d4" } else { "" };
            let (code, rest) =
                answer(&format!("{family} solve '{}' {goal}", child["state"].as_str().unwrap()));
            let [whole, rest] = [&found, &rest].map(|it| it["length"].as_u64());
            assert!(code == 1 || rest.unwrap().abs_diff(whole.unwrap()) <= 1, "{family} {child}");
        }
    }
}

#[test]
fn the_built_in_heuristics_pass_and_their_sums_do_not() {
    for line in [
        "tiles check-heuristic 2x3",
        "tiles check-heuristic '1 2 / 0 3 / 5 4' --heuristic linear-conflict",
        "frogs check-heuristic 3 --heuristic crossings",
        "frogs check-heuristic 3 --forward-only --heuristic 0.5*distance+0.5*misplaced",
    ] {
        let (code, object) = answer(line);
        assert_eq!(code, 0, "{line}");
        assert_has(&object, &json!({"admissible": true, "consistent": true, "complete": true}));
    }
    assert_eq!(answer("frogs check-heuristic 3").1["checked"], 140);
    let (code, object) =
        answer("tiles check-heuristic 4x4 --heuristic manhattan+misplaced --node-limit 500");
    assert_has(
        &object,
        &json!({"status": "done", "admissible": false, "consistent": false, "complete": false}),
    );
    assert!(
        code == 1
            && object["admissible_counterexample"].as_str().unwrap().ends_with("costs only 1")
    );
    assert_eq!(run("tiles check-heuristic 3x3 --heuristic 2*euclid").code, 2);
}

#[test]
fn a_check_takes_a_goal_with_open_cells() {
    // Tile 1 and the blank can lie in 6 × 5 ways, and the other tiles are alike.
    let line = "tiles check-heuristic '1 2 3 / 4 5 0' --goal '1 ? ? / ? ? ?' --heuristic";
    assert_has(
        &answer(&format!("{line} manhattan")).1,
        &json!({"admissible": true, "consistent": true, "checked": 30}),
    );
    assert_has(&answer(&format!("{line} 2*manhattan")).1, &json!({"admissible": false}));
    assert_eq!(run(&format!("{line} tables")).code, 2);
    // Both boards that meet this goal count, although the first start can reach neither.
    let mean = |start: &str| {
        let line = format!("tiles check-heuristic '{start}' --goal '1 2 3 / 4 ? ?'");
        answer(&line).1["mean_ratio"].as_f64().unwrap()
    };
    assert_eq!(mean("2 1 3 / 4 5 0"), mean("1 2 3 / 4 5 0"));
}

#[test]
fn a_check_of_part_of_a_space_claims_no_more() {
    // The 15-puzzle has 1, 2, 4, 10, 24 and 54 boards at the first distances. So near, Manhattan distance is exact.
    let (code, object) = answer("tiles check-heuristic 4x4 --node-limit 95");
    assert_has(
        &object,
        &json!({"admissible": null, "consistent": null, "checked": 95, "measured": 95, "mean_ratio": 1.0}),
    );
    assert_eq!(code, 3);
}

#[test]
fn an_admissible_heuristic_that_is_not_consistent_passes() {
    let (code, object) = answer(
        "graph check-heuristic 'S,A,1 / S,B,2 / A,C,1 / B,C,2 / C,G,5' --to G --heuristic 'S,0 / A,5 / B,1 / C,1'",
    );
    let words = "the estimate falls from 5 at A to 1 at C, by a move that costs only 1";
    assert_has(
        &object,
        &json!({"admissible": true, "consistent": false, "consistent_counterexample": words}),
    );
    assert_eq!(code, 0);
}

#[test]
fn comparisons_have_the_effective_branching_factor_and_means() {
    // A whole binary tree of depth 2 has six nodes below its root.
    let tree = run(
        "graph compare '((R (A B)) (A (C D)) (B (E F)) (C ()) (D ()) (E ()) (F ()))' --from R --to F --algorithms bfs --json",
    );
    assert_eq!(tree.column("effective_branching_factor"), json!([2.0]));
    let desk = Desk::new();
    let ran = desk
        .write("boards.txt", "1 2 3 4 5 6 7 0 8\n1 2 3 4 0 6 7 5 8\n")
        .run("tiles compare boards.txt --algorithms astar");
    let means = ran.out.split_once("means over 2 puzzles\n").unwrap().1;
    assert!(means.lines().nth(1).unwrap().starts_with("astar      2 of 2     1.5"), "{means}");
}
