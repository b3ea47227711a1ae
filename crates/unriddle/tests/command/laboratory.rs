//! `--algorithm`, `compare`, `--trace`, and toads and frogs.

use serde_json::{Value, json};

use crate::harness::{Desk, answer, assert_has, run};

const HARDEST_8_PUZZLE: &str = "'8 6 7 / 2 5 4 / 3 0 1'";
const EVERY_ALGORITHM: &str =
    "dfs,bfs,iddfs,dijkstra,bidirectional,greedy,astar,weighted-astar,idastar,beam";

fn expanded(object: &Value) -> u64 {
    object["stats"]["expanded"].as_u64().unwrap()
}

#[test]
fn frogs_have_the_classroom_figures() {
    let (free, forward) =
        (run("frogs count 1..7 --json"), run("frogs count 1-7 --forward-only --json"));
    assert_eq!(free.column("states"), json!(["6", "30", "140", "630", "2772", "12012", "51480"]));
    assert_eq!(free.column("positions"), free.column("states"));
    assert_eq!(forward.column("positions"), json!(["6", "23", "72", "195", "476", "1089", "2388"]));
    for options in [
        "",
        "--algorithm bfs",
        "--algorithm astar",
        "--algorithm bfs --forward-only",
        "--forward-only",
    ] {
        let ran = run(&format!("frogs solve 1..7 --json {options}"));
        assert_eq!(ran.column("length"), json!([3, 8, 15, 24, 35, 48, 63]), "{options}");
    }
}

#[test]
fn frogs_of_any_size_are_solved_and_counted_exactly() {
    assert_has(
        &answer("frogs solve 40").1,
        &json!({"length": 1680, "optimal": true, "states": "8708083907400230293391220"}),
    );
    assert_eq!(answer("frogs solve 70 --algorithm dfs --forward-only --node-limit 50").0, 3);
    assert_eq!(
        ["0", "5001", "3..2", "two"].map(|size| answer(&format!("frogs solve {size}")).0),
        [2; 4]
    );
}

#[test]
fn naive_depth_first_search_loops_on_frogs() {
    assert_has(
        &answer("frogs solve 2 --algorithm dfs:no-memory --node-limit 10000").1,
        &json!({"reason": "node limit"}),
    );
    assert_has(
        &answer("frogs solve 2 --algorithm dfs:no-memory --forward-only").1,
        &json!({"length": 8}),
    );
}

#[test]
fn every_algorithm_solves_every_family_and_the_optimal_ones_agree() {
    for (job, shortest) in [
        ("tiles compare '4 1 3 / 7 2 5 / 8 0 6'", 7),
        ("peg compare plus", 8),
        ("frogs compare 2", 8),
    ] {
        let ran = run(&format!(
            "{job} --algorithms {EVERY_ALGORITHM},bfs:symmetry,astar:symmetry,bidirectional:symmetry --json"
        ));
        assert_eq!((ran.code, ran.objects().len()), (0, 13), "{ran:?}");
        for row in ran.objects() {
            let (length, name) =
                (row["length"].as_u64().unwrap(), row["algorithm"].as_str().unwrap());
            assert_eq!(row["excess"], length - shortest, "{row}");
            assert!(
                length == shortest || ["dfs", "greedy", "weighted-astar", "beam"].contains(&name),
                "{row}"
            );
            assert!(row["stats"]["peak_states"].as_u64().unwrap() > 0);
        }
    }
}

#[test]
fn a_better_heuristic_expands_fewer_nodes() {
    let heuristics = "--heuristics misplaced,manhattan,linear-conflict,tables";
    let rows =
        run(&format!("tiles compare {HARDEST_8_PUZZLE} --algorithms astar {heuristics} --json"))
            .objects();
    assert_eq!(rows.iter().filter(|row| row["length"] == 31).count(), 4);
    assert!(rows.windows(2).all(|pair| expanded(&pair[0]) > expanded(&pair[1])), "{rows:?}");
}

#[test]
#[ignore = "needs UNRIDDLE_CORPUS"]
fn ida_star_generates_korfs_published_numbers_of_nodes() {
    let corpus = std::path::PathBuf::from(
        std::env::var_os("UNRIDDLE_CORPUS").expect("UNRIDDLE_CORPUS names the corpus"),
    );
    let column = |name: &str, place: usize| -> Vec<String> {
        let table = std::fs::read_to_string(corpus.join("tiles").join(name)).unwrap();
        table.lines().map(|line| line.split('\t').nth(place).unwrap().to_owned()).collect()
    };
    let counts = column("korf100_published_nodes.tsv", 2)
        .into_iter()
        .map(|count| count.parse::<u64>().unwrap());
    let mut boards: Vec<(u64, String)> = counts.zip(column("korf100.tsv", 1)).collect();
    boards.sort();
    for (published, board) in &boards[..10] {
        let object = answer(&format!(
            "tiles solve {board} --goal blank-first --algorithm idastar --heuristic manhattan"
        ))
        .1;
        assert_eq!(object["stats"]["generated"], published - 1, "{board}");
    }
}

#[test]
fn the_peg_ladder_falls_rung_by_rung() {
    for layout in ["fireplace", "up-arrow"] {
        let rows = run(&format!("peg compare {layout} --json")).objects();
        assert!(rows.iter().all(|row| row["status"] == "solved") && rows.len() == 4);
        assert!(
            rows[1..].windows(2).all(|pair| expanded(&pair[0]) > expanded(&pair[1])),
            "{rows:?}"
        );
    }
    for layout in ["cross", "plus"] {
        assert_eq!(
            answer(&format!("peg solve {layout} --algorithm dfs:no-memory --node-limit 1000")).0,
            0
        );
    }
}

#[test]
fn without_the_precheck_an_unsolvable_board_costs_its_whole_component() {
    let swapped = "tiles solve '2 1 3 / 4 5 6 / 7 8 0' --algorithm bfs";
    let (quick, slow) = (answer(swapped).1, answer(&format!("{swapped} --no-precheck")).1);
    assert_eq!((&quick["reason"], expanded(&quick)), (&json!("parity"), 0));
    assert_eq!((&slow["reason"], expanded(&slow)), (&json!("exhaustion"), 181_440));
    assert_has(
        &answer("peg solve cross --goal c3 --no-precheck").1,
        &json!({"reason": "exhaustion"}),
    );
    assert_has(
        &answer("tiles solve 2 1 3 0 --no-precheck --heuristic tables").1,
        &json!({"status": "unsolvable"}),
    );
}

#[test]
fn a_run_that_stops_is_a_row_that_says_so_in_every_form() {
    let desk = Desk::new();
    desk.write("board", "=Week <b>\n8 6 7\n2 5 4\n3 0 1");
    let ran = desk.run("tiles compare board --algorithms bfs,astar --node-limit 50000 --csv runs.csv --plot plot.svg");
    assert!(ran.code == 3 && ran.out.contains("stopped: node limit"), "{ran:?}");
    let csv = desk.read("runs.csv");
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "source,index,title,algorithm,status,reason,length,excess,expanded,generated,peak_states,seconds,effective_branching_factor"
    );
    assert!(
        lines[1].starts_with("board,1,'=Week <b>,bfs,stopped,node limit,,,50000,")
            && lines[2].contains("astar,solved,,31,0,")
    );
    assert!(
        desk.read("plot.svg").contains("stopped: node limit")
            && !desk.read("plot.svg").contains("<b>")
    );
}

#[test]
fn a_beam_that_loses_its_way_is_stopped_and_not_unsolvable() {
    let (code, object) = answer("peg solve english --algorithm beam:1");
    assert_eq!((code, &object["reason"]), (3, &json!("gave up")));
}

#[test]
fn a_method_that_does_not_fit_is_refused_with_what_would() {
    for (options, expected) in [
        ("--algorithm fastest", "expected dfs, bfs"),
        ("--algorithm bfs:manhattan", "its only setting is symmetry"),
        ("--algorithm astar:euclid", "manhattan, misplaced"),
        ("--algorithm beam:0", "a width of 1 or more"),
        ("--algorithm bfs --heuristic manhattan", "takes no heuristic"),
        ("--algorithm greedy --optimal", "leave out --optimal"),
    ] {
        let ran = run(&format!("tiles solve 1 2 0 3 {options}"));
        assert!(ran.code == 2 && ran.err.contains(expected), "{ran:?}");
    }
}

#[test]
fn a_trace_has_a_box_for_each_expansion_and_one_for_the_end() {
    let desk = Desk::new();
    let object =
        desk.run("frogs solve 2 --algorithm bfs --trace tree.svg --json").objects().remove(0);
    let tree = desk.read("tree.svg");
    assert!(
        (1..=expanded(&object)).all(|number| tree.contains(&format!(">{number}</text>")))
            && tree.contains(">end</text>")
    );
    desk.run("frogs solve 6 --algorithm bfs --trace tree.svg");
    let tree = desk.read("tree.svg");
    assert!(tree.contains("the first ") && (146..=150).contains(&tree.matches(">g=").count()));
}

#[test]
fn a_trace_with_symmetry_starts_from_the_real_board() {
    let desk = Desk::new();
    for algorithm in ["bfs", "bfs:symmetry"] {
        desk.run(&format!("tiles solve 1 2 3 4 0 6 7 5 8 --algorithm {algorithm} --trace t.svg"));
        let tree = desk.read("t.svg");
        let texts =
            tree.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
        // The root's number, and then its tiles.
        assert_eq!(texts.take(10).collect::<String>(), "11234·6758", "{algorithm}");
    }
}

#[test]
fn path_checking_keeps_ida_star_optimal() {
    let line = "tiles solve '1 5 / 3 0 / 4 2' --goal '5 1 / 3 4 / 0 2' --algorithm";
    for algorithm in ["bfs", "idastar:path"] {
        assert_eq!(answer(&format!("{line} {algorithm}")).1["length"], 18);
    }
}

#[test]
fn pruning_changes_the_work_and_never_the_value() {
    let rows = run("connect4 compare start --depth 5 --json").objects();
    let deepest = &rows[20..];
    assert!(deepest.iter().all(|row| row["depth"] == 5 && row["value"] == deepest[0]["value"]));
    assert_eq!(deepest[0]["stats"]["generated"], 7 + 49 + 343 + 2401 + 16807);
    assert!(
        expanded(&deepest[0]) > expanded(&deepest[1])
            && expanded(&deepest[1]) > expanded(&deepest[2])
    );
}

#[test]
fn a_comparison_is_one_answer_to_one_request() {
    let request = json!({"family": "peg", "verb": "compare", "input": "cross", "options": {"algorithms": ["bfs", "dfs"], "csv": true}});
    let [object] = Desk::new().pipe(request.to_string(), "batch").objects().try_into().unwrap();
    assert_eq!(
        (&object["runs"][1]["algorithm"], &object["runs"][1]["length"]),
        (&json!("dfs"), &json!(5))
    );
    assert_eq!(object["files"]["comparison.csv"].as_str().unwrap().lines().count(), 3);
}
