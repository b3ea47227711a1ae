//! The verbs of nonograms: their fields and exit codes.

use serde_json::json;

use crate::harness::{Desk, answer, assert_has};

#[test]
fn each_nonogram_verdict_has_its_status_and_exit_code() {
    for (clues, code, expected) in [
        (
            "[[3],[1]] [[1],[2],[1]]",
            0,
            json!({"status": "solved", "verdict": "unique", "line_solvable": true, "grid": ["###", ".#."]}),
        ),
        (
            "[[1],[1]] [[1],[1]]",
            1,
            json!({"status": "solved", "verdict": "multiple", "line_solvable": false}),
        ),
        ("[[2],[2]] [[1],[1]]", 1, json!({"status": "unsolvable", "verdict": "none"})),
    ] {
        let (actual, object) = answer(&format!("nonogram check '{clues}'"));
        assert_has(&object, &expected);
        assert_eq!(
            (actual, object.get("second_grid").is_some()),
            (code, object["verdict"] == "multiple")
        );
    }
    let (code, object) = answer("nonogram check '[[1],[1]] [[1],[1]]' --node-limit 0");
    assert_has(&object, &json!({"status": "stopped", "verdict": "unknown"}));
    assert_eq!((code, answer("nonogram solve '[[1],[1]] [[1],[1]]'").0), (3, 0));
}

#[test]
fn no_guessing_fails_a_unique_puzzle_that_line_logic_cannot_finish() {
    let desk = Desk::new();
    desk.write("smile.non", "width 4\nheight 3\nrows\n1,1\n0\n2\ncolumns\n1\n1\n1\n1\n");
    let (plain, strict) = (
        desk.run("nonogram check smile.non --json"),
        desk.run("nonogram check smile.non --no-guessing"),
    );
    assert_has(&plain.objects()[0], &json!({"verdict": "unique", "line_solvable": false}));
    assert_eq!((plain.code, strict.code), (0, 1));
}

const TEE: &str = "[[3],[1]] [[1],[2],[1]]";
const TWINS: &str = "[[1],[1]] [[1],[1]]";

fn book() -> Desk {
    let desk = Desk::new();
    desk.write("book/a.non", "title \"=Щука <b>\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n");
    desk.write("book/b.pl", TWINS);
    desk
}

#[test]
fn check_sums_up_a_folder_in_a_table_and_in_csv() {
    let desk = book();
    desk.write("book/c.xml", "<puzzle type='triddler'/>").write("book/logo.xml", "<?xml?><svg/>");
    let ran = desk.run("nonogram check book --csv report.csv");
    let table: Vec<&str> =
        ran.out.lines().skip_while(|line| !line.starts_with("puzzle ")).collect();
    assert_eq!((ran.code, table.len()), (2, 4), "{ran:?}");
    assert!(
        table[1].contains("easy") && table[2].contains("multiple") && table[3].contains("invalid")
    );
    let csv = desk.read("report.csv");
    assert!(
        csv.starts_with("source,index,title,status,verdict,")
            && csv.contains(",'=Щука <b>,solved,unique,")
    );
    assert!(csv.lines().nth(3).unwrap().contains("triddler"));
    let cells =
        [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(row, column)| json!({"row": row, "column": column}));
    assert_has(
        &answer(&format!("nonogram check '{TWINS}'")).1,
        &json!({"differences": cells, "grade": null}),
    );
}

#[test]
fn a_document_goes_to_its_file_and_the_object_to_standard_output() {
    let desk = Desk::new();
    desk.write("dots.pbm", b"P4\n2 2\n\x80\x40");
    let made = desk.run("nonogram make dots.pbm --output p.xml --json");
    assert_has(&made.objects()[0], &json!({"changed_cells": 1, "optimal": true, "title": "dots"}));
    let checked = desk.run("nonogram check p.xml --no-guessing --json");
    assert_eq!((checked.code, checked.column("grid")), (0, made.column("grid")));
    assert_eq!(
        desk.run("nonogram convert p.xml --output p.nin --json").column("dropped"),
        json!([["title"]])
    );
    assert!(desk.read("p.nin").starts_with("2 2\n"));
    assert_eq!(desk.run("graph reverse A,B --output g.csv --json").column("edges"), json!([1]));
    assert_eq!(desk.read("g.csv"), "from,to\nB,A\n");
}

#[test]
fn several_puzzles_share_a_file_or_fill_a_folder_and_replace_no_input() {
    let desk = book();
    for name in ["all.xml", "all.non", "all.json", "all.pl"] {
        desk.run(&format!("nonogram convert book --output {name}"));
        assert_eq!(
            desk.run(&format!("nonogram check {name} --json")).column("verdict"),
            json!(["unique", "multiple"])
        );
    }
    desk.run("nonogram convert book --output-format mk --output out");
    assert_eq!(desk.read("out/b.mk"), "2 2\n1\n1\n#\n1\n1\n");
    assert_eq!(desk.run("nonogram convert book --output-format mk").code, 2);
    assert_eq!(desk.run("nonogram convert book --output book").code, 2);
    assert_eq!(desk.run("nonogram convert book/a.non --output a.docx").code, 2);
    assert!(!desk.path("a.docx").exists());
}

#[test]
fn tournament_answers_keep_their_numbers_and_hold_no_words() {
    let ran = Desk::new()
        .pipe("$7\n1\n1\n$8\n1\n2\n$9\n0\n0\n", "nonogram solve --output-format tournament");
    assert_eq!((ran.code, ran.out.as_str()), (1, "$7\n1\n$9\n0\n"));
    assert!(ran.err.contains("unsolvable"));
}

#[test]
fn a_hint_gives_its_cells_or_the_mistakes() {
    let desk = Desk::new();
    desk.write("mine.txt", "###\n#??\n");
    let wrong = desk.run(&format!("nonogram hint '{TEE}' --grid mine.txt --json"));
    assert_eq!(wrong.column("mistakes"), json!([[{"row": 2, "column": 1, "value": "#"}]]));
    let (_, next) = answer(&format!("nonogram hint '{TEE}' --grid '###/.?.'"));
    let cells = json!([{"row": 2, "column": 2, "value": "#"}]);
    assert_has(
        &next["steps"][0],
        &json!({"technique": "overlap", "line": "row 2", "cells": cells}),
    );
    assert_eq!(answer(&format!("nonogram hint '{TEE}' --grid '###/.#.'")).1["finished"], true);
}

#[test]
fn a_page_of_svg_has_its_title_as_text() {
    let desk = book();
    let ran = desk.run("nonogram render book/a.non --svg a.svg");
    assert!(desk.read("a.svg").contains(">=Щука &lt;b&gt;</text>") && !ran.out.contains("<svg"));
}

#[test]
fn a_printed_seed_makes_the_same_puzzle_again() {
    let (_, first) = answer("nonogram generate --height 6 --width 9");
    let (_, again) =
        answer(&format!("nonogram generate --height 6 --width 9 --seed {}", first["seed"]));
    assert_has(&again, &json!({"grid": first["grid"], "width": 9, "grade": "easy"}));
}

#[test]
fn generate_and_test_stops_where_line_logic_finishes() {
    let desk = Desk::new();
    desk.run("nonogram generate --seed 1 --output p.non");
    let ran = desk.run("nonogram compare p.non --node-limit 5000 --json");
    assert_eq!(ran.column("status"), json!(["stopped", "solved", "solved"]));
}

#[test]
fn requests_carry_pictures_in_and_pages_out() {
    let requests = [
        // The PBM of one black pixel and one white.
        json!({"family": "nonogram", "verb": "make", "input_base64": "UDQKMiAxCoA="}),
        json!({"family": "nonogram", "verb": "render", "input": TEE, "options": {"output_format": "pdf"}}),
        json!({"family": "nonogram", "verb": "check", "input": TEE, "options": {"csv": true}}),
        json!({"family": "nonogram", "verb": "hint", "input": TEE, "options": {"grid": ["###", ".#."]}}),
        json!({"family": "nonogram", "verb": "make", "input_base64": "?"}),
    ];
    let answers = Desk::new().pipe(requests.map(|it| it.to_string()).join("\n"), "batch").objects();
    assert_eq!(answers[0]["grid"], json!(["#."]));
    assert!(answers[1]["files"]["answer.pdf"].as_str().unwrap().starts_with("JVBERi"));
    assert!(answers[2]["files"]["table.csv"].as_str().unwrap().contains("unique"));
    assert_eq!((&answers[3]["finished"], &answers[4]["status"]), (&json!(true), &json!("invalid")));
}

#[test]
fn the_name_of_a_missing_picture_is_not_drawn_as_one() {
    for name in ["cat.png", "images/ab.png", "pictures/cat.txt"] {
        let (code, object) = answer(&format!("nonogram make {name}"));
        assert_eq!((code, &object["error"]), (2, &json!(format!("{name}: no such file"))));
    }
}

#[test]
fn solutions_are_counted_and_listed() {
    let line = "nonogram solve '[[1],[1],[1]] [[1],[1],[1]]'";
    let (code, object) = answer(&format!("{line} --count 100 --list 2"));
    assert_has(&object, &json!({"status": "solved", "count": 6, "complete": true}));
    assert_eq!((code, object["grids"].as_array().unwrap().len()), (0, 2));
    assert_has(&answer(&format!("{line} --count 4")).1, &json!({"count": 4, "complete": false}));
    assert_eq!(answer("nonogram solve '[[2]] [[1],[]]' --count 4").0, 1);
}

#[test]
fn a_mistyped_clue_is_named_with_its_mend() {
    let (code, object) = answer("nonogram check '[[3],[1,1],[8]] [[3],[1,1],[3]]'");
    assert_has(&object, &json!({"verdict": "none", "suspect": "row 3", "mend": "3"}));
    assert_eq!(object["suspects"], json!([{"line": "row 3", "clue": "8", "mend": "3"}]));
    assert_eq!(code, 1);
}

#[test]
fn one_stray_cell_in_an_ambiguous_puzzle_is_the_only_mistake() {
    let clues = "'[[1],[1],[1],[1],[1]] [[1],[1],[1],[1],[1]]'";
    let (_, object) =
        answer(&format!("nonogram hint {clues} --grid '#...#/...#./..#../.#.../#....'"));
    assert_eq!(object["mistakes"], json!([{"row": 1, "column": 1, "value": "#"}]));
}

#[test]
fn a_half_played_spreadsheet_keeps_its_blank_cells() {
    let desk = Desk::new();
    let hint = |grid: &str| {
        desk.run(&format!("nonogram hint '[[1],[3],[1]] [[1],[3],[1]]' --grid '{grid}' --json"))
    };
    desk.write("played.csv", ",,\n#,#,#\n.,,\n");
    assert_eq!(hint("played.csv").column("explanation"), hint("???/###/.??").column("explanation"));
    assert_eq!(hint("played.csv").code, 0);
    let made = desk.pipe("0,1,1,0\n1,,,1\n1,1,1,1\n", "nonogram make - --json");
    assert_eq!(made.column("grid"), json!([[".##.", "#..#", "####"]]));
}

#[test]
fn make_takes_neither_clues_nor_paths_nor_nothing_for_a_picture() {
    let desk = Desk::new();
    for clues in ["[[1],[1]] [[1],[1]]", ",1,1\n1,,\n1,,\n"] {
        let object = desk.pipe(clues, "nonogram make - --json").objects().remove(0);
        assert_has(&object, &json!({"width": 2, "height": 2, "changed_cells": 1}));
    }
    assert!(desk.run("nonogram make book/cats").err.contains("no such file"));
    assert!(desk.pipe("P2 2 1 255 255 255", "nonogram make -").err.contains("blank"));
    let pale = desk.pipe("P3 2 1 255 255 255 0 255 255 255", "nonogram make - --json");
    assert_eq!(pale.column("grid"), json!([["#."]]));
}

#[test]
fn a_folder_loses_no_puzzle_and_hides_no_typo() {
    let desk = Desk::new();
    desk.write("book/generate.non", "width 1\nheight 1\nrows\n1\ncolumns\n1\n");
    desk.run("nonogram generate --width 5 --output book/");
    assert!(
        desk.read("book/generate.non").starts_with("width 1")
            && desk.path("book/generate-2.non").exists()
    );
    for _ in 0..2 {
        assert_eq!(desk.run("nonogram check book --csv book/report.csv").code, 0);
    }
    desk.write("book/typo.json", "{\n \"rows\": [\n [O]],\n \"columns\": [[1]]}");
    assert_eq!(desk.run("nonogram check book").code, 2);
}

#[test]
fn tournament_answers_keep_their_numbers_past_a_failure() {
    let ran = crate::harness::run(
        "nonogram solve '[[2]] [[1]]' '[[1]] [[1]]' --output-format tournament",
    );
    assert_eq!(ran.out, "$2\n1\n");
}

#[test]
fn a_typed_grid_may_begin_with_its_colours_and_be_left_unmended() {
    let ran = Desk::new().pipe("color r #cc0000\nr.\n.r\n", "nonogram make - --no-mending --json");
    assert_has(&ran.objects()[0], &json!({"status": "done", "grid": ["r.", ".r"]}));
}

#[test]
fn convert_picks_one_puzzle_of_a_set() {
    let set = "'[[1]] [[1]] [[2]] [[1],[1]]'";
    assert_has(
        &answer(&format!("nonogram convert {set} --pick 2")).1,
        &json!({"width": 2, "puzzles": 2}),
    );
    let (code, object) = answer(&format!("nonogram convert {set} --pick 3"));
    assert!(code == 2 && object["error"].as_str().unwrap().contains("found 2 puzzles"));
}

#[test]
fn a_title_comes_back_from_csv_with_its_own_apostrophes() {
    for title in ["=x", "'=x", "''-x", "'tis"] {
        let desk = Desk::new();
        desk.write(
            "in.non",
            format!("title \"{title}\"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n"),
        );
        desk.run("nonogram convert in.non --output out.csv");
        assert!(!desk.read("out.csv").contains("\"="));
        assert_eq!(desk.run("nonogram solve out.csv --json").column("title"), json!([title]));
    }
}

#[test]
fn check_names_the_first_of_which_a_puzzle_is_a_mirror_image_or_a_transpose() {
    let desk = Desk::new();
    desk.write("book/a.pl", "[[3],[1]] [[2],[1],[1]]").write("book/b.pl", TEE);
    desk.write(
        "book/c.pl",
        "[[3],[1]] [[1],[1],[2]]\n[[2],[1],[1]] [[3],[1]]\n[[1]] [[1]]\n[[1]] [[1]]",
    );
    let ran = desk.run("nonogram check book --json --csv report.csv");
    let first = desk.run("nonogram check book --json").objects()[0]["source"].clone();
    let fifth = format!("{} #3", ran.objects()[4]["source"].as_str().unwrap());
    assert_eq!(
        (ran.code, ran.column("duplicate_of")),
        (0, json!([null, null, first, first, null, fifth]))
    );
    assert!(desk.read("report.csv").lines().nth(3).unwrap().contains("a.pl,"));
    assert_eq!(desk.run("nonogram check book --quiet").out.matches("is a duplicate of").count(), 3);
}

#[test]
fn make_suggests_cropping_and_says_when_a_grade_is_out_of_reach() {
    let line = "nonogram make '....../..##../..#.../......'";
    assert!(answer(line).1["warning"].as_str().unwrap().contains("6 of its 10 clues"));
    let (_, cropped) = answer(&format!("{line} --crop"));
    assert_eq!((&cropped["grid"], cropped.get("warning")), (&json!(["##", "#."]), None));
    let desk = Desk::new();
    let ran = desk.run(&format!("{line} --crop --grade hard --output p.non"));
    assert!(ran.code == 3 && ran.out.contains("could not reach the grade hard"), "{ran:?}");
    assert!(!desk.path("p.non").exists());
}

#[test]
fn a_goal_that_the_clues_do_not_give_back_is_kept_or_named() {
    let desk = Desk::new();
    let clues = "color r #cc0000\nrows\n1\n1\n1r\ncolumns\n1\n1\n1r\n";
    for (goal, rows) in
        [("01010000r", [".#.", "#..", "..r"]), ("100\n010\n00r", ["#..", ".#.", "..r"])]
    {
        desk.write("two.non", format!("{clues}goal \"{goal}\"\n"));
        desk.run("nonogram convert two.non --output two.xml");
        desk.run("nonogram convert two.xml --output again.non");
        let made = desk.run("nonogram make again.non --no-mending --json").objects();
        assert_eq!(made[0]["grid"], json!(rows));
        let lossy = desk.run("nonogram convert two.non --output-format csv --json").objects();
        assert_has(&lossy[0], &json!({"dropped": ["goal"], "goal": rows}));
    }
    for needless in [format!("{clues}goal 11000000r"), "rows\n1\ncolumns\n1\n0\ngoal 10".to_owned()]
    {
        let ran = desk.write("one.non", needless).run("nonogram convert one.non");
        assert!(ran.out.contains("columns") && !ran.out.contains("goal"), "{ran:?}");
    }
}
