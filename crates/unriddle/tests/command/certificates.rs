//! `--certificate` and `verify`, as a user meets them.

use serde_json::json;

use crate::harness::{Desk, assert_has};

#[test]
fn verify_says_what_was_proved_and_of_which_puzzle() {
    let desk = Desk::new();
    for (line, code, words) in [
        (
            "tiles solve '8 6 7 2 5 4 3 0 1'",
            0,
            "8 6 7 / 2 5 4 / 3 0 1 with the goal 1 2 3 / 4 5 6 / 7 8 0 takes 31 moves",
        ),
        (
            "tiles solve '2 1 3 0' --algorithm snake",
            1,
            "2 1 / 3 0 with the goal 1 2 / 3 0 has no solution",
        ),
        ("tiles solve '8 6 7 2 5 4 3 0 1' --subgoals top-row", 0, "has a solution of"),
        ("peg solve english", 0, "with the goal XX___XX/XX___XX/_______/___O___/"),
        ("peg solve french --vacancy d4", 1, "with the goal one peg anywhere has no solution"),
        (
            "nonogram check '[[1],[1]] [[1],[1]]'",
            1,
            "[[1],[1]] [[1],[1]] has more than one solution",
        ),
        ("nonogram solve '[[2],[1]] [[2],[1]]' --count 9", 0, "has exactly one solution"),
        ("connect4 solve 4455", 0, "...OO../...XX.. is won for the first player"),
        ("connect4 solve start --columns 4 --rows 4", 0, "is a draw"),
        ("connect4 solve 445566 --columns 9 --rows 7 --weak", 0, "is won for the first player"),
        ("graph route 'A,B,0.1 / B,C,0.2 / A,C,0.4' --from A --to C", 0, "costs 0.3 and no less"),
    ] {
        let ran = desk.run(&format!("{line} --certificate proof.jsonl"));
        assert_eq!(ran.code, code, "{ran:?}");
        let ran = desk.run("verify proof.jsonl");
        assert!(
            ran.code == 0 && ran.out.contains("verified: ") && ran.out.contains(words),
            "{ran:?}"
        );
    }
}

#[test]
fn several_puzzles_fill_a_folder_in_which_one_bad_file_is_found() {
    let desk = Desk::new();
    desk.write("boards.txt", "1 2 0 3\n0 1 3 2\n2 1 3 0\n");
    desk.run("tiles solve boards.txt --certificate proofs");
    assert_eq!(desk.run("verify proofs --json").column("verified"), json!([true, true, true]));

    let second = "proofs/0002-boards.jsonl";
    desk.write(second, desk.read(second).replace("[1,2]}", "[2,1]}"));
    let ran = desk.run("verify proofs --json");
    assert_eq!((ran.code, ran.column("status")), (1, json!(["done", "rejected", "done"])));
    let explanation = "the evidence fails in line 2: tile 2 is not beside the blank";
    assert_has(
        &ran.objects()[1],
        &json!({"verified": false, "failed_line": 2, "explanation": explanation}),
    );
}

#[test]
fn a_file_that_is_no_certificate_is_bad_input_and_one_that_is_cut_short_is_rejected() {
    let desk = Desk::furnished();
    let whole = desk.read("proof.jsonl");
    let header = whole.lines().next().unwrap();
    for (text, code, words) in [
        (String::new(), 2, "no certificate"),
        (desk.read("requests.jsonl"), 2, "missing field `kind`"),
        (whole.replace("\"version\":1", "\"version\":2"), 2, "expected version 1, and found 2"),
        (whole.replace("shortest", "unique"), 2, "no certificate"),
        (format!("{whole}null\n"), 1, "in line 3: this is no step"),
        (header.to_owned(), 1, "there are no moves"),
        (whole[..whole.len() - 9].to_owned(), 1, "in line 2: this is no step"),
        (
            format!("\u{feff}\n{}", whole.replace('\n', "\r\n\r\n").replace(',', ",\n ")),
            0,
            "verified",
        ),
    ] {
        let ran = desk.write("saved.jsonl", text).run("verify saved.jsonl");
        assert!(ran.code == code && format!("{}{}", ran.out, ran.err).contains(words), "{ran:?}");
    }
}

#[test]
fn names_cannot_make_one_graph_read_as_another() {
    let desk = Desk::new();
    let verify = |names: [&str; 3]| {
        let graph = json!({"vertices": names, "edges": [[1, 2, "1"]], "from": 1, "to": 3});
        let header = json!({"kind": "unriddle certificate", "version": 1, "puzzle": {"graph": graph}, "claim": "unsolvable"});
        desk.write("way.jsonl", format!("{header}\n{}", json!({"distances": ["0", "1", null]})))
            .run("verify way.jsonl")
    };
    assert_eq!(verify(["A", "B", "B"]).code, 2);
    let words = r#"to 3 "B\u{200b}" in the graph of 1 edge (vertices 1 "A\"", 2 "B", 3 "B\u{200b}"; edges 1 to 2 at 1)"#;
    let ran = verify(["A\"", "B", "B\u{200b}"]);
    assert!(ran.out.contains(words), "{ran:?}");
}

#[test]
fn an_answer_says_what_its_certificate_lacks() {
    let desk = Desk::new();
    let warning = |line: &str| {
        let ran = desk.run(&format!("{line} --certificate proof.jsonl --json"));
        (ran.code, ran.objects()[0]["warning"].as_str().unwrap().to_owned())
    };
    desk.write("line.txt", "OO_".repeat(50) + "O");
    let (code, words) = warning("peg solve line.txt");
    assert!(
        code == 3 && words.contains("no certificate") && !desk.path("proof.jsonl").exists(),
        "{words}"
    );
    for line in [
        "tiles solve '1 2 0 3' --metric multi-tile",
        "peg solve cross --fewest-moves",
        "frogs solve 2",
    ] {
        let (code, words) = warning(line);
        assert!(code == 0 && words.starts_with("the certificate does not show"), "{words}");
    }
}

#[test]
fn a_formula_is_written_and_never_taken_for_a_puzzle() {
    let desk = Desk::new();
    desk.run("nonogram convert '[[1]] [[1],[0]]' --output one.cnf");
    let formula = desk.read("one.cnf");
    let clauses: Vec<_> = formula.lines().filter(|line| !line.starts_with('c')).collect();
    // Variable 3 says that the row's run is in the first cell.
    assert_eq!(clauses, ["p cnf 3 6", "3 -1 0", "-3 1 0", "3 2 0", "-3 -2 0", "1 0", "-2 0"]);
    assert!(desk.run("nonogram solve one.cnf").err.contains("is not read"));
}
