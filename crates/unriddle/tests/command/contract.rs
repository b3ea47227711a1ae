//! What holds for every verb: order, exit codes, limits and output.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::harness::{Desk, HARD_TILES, answer, run};

#[test]
fn answers_keep_the_order_of_the_input_on_any_number_of_threads() {
    let lines: String = (0..700)
        .map(|n| {
            if n % 7 == 3 { "99\n".to_owned() } else { format!("4{}{}\n", n % 7 + 1, n / 100 + 1) }
        })
        .collect();
    let [one, many] = [1, 4].map(|threads| {
        Desk::new().pipe(&lines, &format!("connect4 solve - --json --threads {threads}"))
    });
    assert_eq!(many.column("index"), json!((1..=700).collect::<Vec<_>>()));
    assert_eq!(many.column("score"), one.column("score"));
    assert_eq!(many.out.matches("\"invalid\"").count(), 100);
}

#[test]
fn a_batch_ends_with_its_gravest_code() {
    let (solved, unsolvable, invalid) = ("'1 2 3 0'", "'2 1 3 0'", "'1 1 3 0'");
    let code = |boards: String| run(&format!("tiles solve {boards} --node-limit 100")).code;
    assert_eq!(code(format!("{unsolvable} {solved}")), 1);
    assert_eq!(code(format!("'{HARD_TILES}' {unsolvable}")), 3);
    assert_eq!(code(format!("{invalid} '{HARD_TILES}'")), 2);
    assert_eq!(code(format!("{solved} {invalid} --output missing/answers")), 4);
}

#[test]
fn each_limit_stops_each_family_and_is_named() {
    let stripes = format!("[{}[1,1,1]]", "[1,1,1],".repeat(99));
    let jobs = [
        format!("tiles solve {HARD_TILES}"),
        format!("nonogram check '{stripes} {stripes}'"),
        "connect4 solve start --no-book".to_owned(),
        "peg solve wiegleb --vacancy e1 --goal e1".to_owned(),
    ];
    for job in jobs {
        for (limit, reason) in [
            ("time-limit 0s", "time limit"),
            ("node-limit 1", "node limit"),
            ("memory-limit 1K", "memory limit"),
        ] {
            let (code, object) = answer(&format!("{job} --{limit}"));
            assert_eq!(
                (code, &object["status"], &object["reason"]),
                (3, &json!("stopped"), &json!(reason)),
                "{job}"
            );
        }
    }
}

#[test]
fn a_bad_option_is_a_usage_error_that_says_what_is_right() {
    for (option, expected) in [
        ("--time-limit soon", "500ms"),
        ("--memory-limit lots", "512M"),
        ("--threads 0", "--threads"),
        ("--size 3", "3x4"),
    ] {
        let ran = run(&format!("tiles solve 1 2 3 0 {option}"));
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(expected), "{ran:?}");
    }
}

#[test]
fn a_title_stays_text_in_a_terminal_and_in_svg() {
    let desk = Desk::new();
    let ran = desk
        .write("board", "Tom & <script> \x1b[2J\n1 2\n0 3")
        .run("tiles solve board --svg board.svg");
    assert!(ran.out.contains("Tom & <script>") && !ran.out.contains('\x1b'));
    assert!(desk.read("board.svg").contains("Tom &amp; &lt;script&gt;"));
}

#[test]
fn several_pictures_go_into_a_folder() {
    let desk = Desk::new();
    assert_eq!(desk.run("peg solve cross plus --svg sheets --quiet").out.lines().count(), 2);
    assert!(
        desk.read("sheets/0001-cross.svg").starts_with("<svg")
            && desk.path("sheets/0002-plus.svg").exists()
    );
    let ran = desk.run("peg solve cross --svg missing/sheet.svg");
    assert!(ran.code == 4 && ran.out.contains("solved") && ran.err.contains("cannot write"));
}

#[test]
fn output_never_replaces_an_input() {
    let desk = Desk::new();
    assert_eq!(desk.write("board", "1 2 0 3").run("tiles solve board --output ./board").code, 2);
    let mut redirected = desk.command("tiles solve - --output board");
    redirected.stdin(std::fs::File::open(desk.path("board")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(desk.run("tiles solve missing.txt --output board").code, 2);
    assert_eq!(desk.read("board"), "1 2 0 3");
    assert_eq!(desk.run("tiles solve board --output both --svg both").code, 2);
    assert_eq!(desk.run("tiles solve board --svg -").code, 2);
    assert_eq!(desk.run("tiles solve board --output answer --quiet").out, "");
    assert_eq!(desk.read("answer"), "solved in 1 move, the fewest possible\n");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    let mut child =
        desk.write("many", "1 2 0 3\n".repeat(50_000)).command("tiles solve many").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_with_130_and_no_false_answer() {
    let desk = Desk::new();
    let mut child =
        desk.command(&format!("tiles solve '1 2 0 3' '{HARD_TILES}' --json")).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("solved"));
    assert_eq!(crate::harness::signalled(child, "INT").code, 130);
    // The hard board reports its bound if its search had begun.
    assert!(lines.all(|line| line.contains("\"interrupted\"") && line.contains("lower_bound")));
}

#[test]
fn a_verb_without_its_family_is_pointed_to_one() {
    let ran = Desk::new().run("route A,B");
    assert!(ran.code == 2 && ran.err.contains("`unriddle graph route`"), "{ran:?}");
}

#[test]
fn a_file_of_answers_is_what_its_suffix_says() {
    let desk = Desk::new();
    assert_eq!(desk.run("frogs solve 1 --output moves.svg").code, 2);
    assert!(!desk.path("moves.svg").exists());
    desk.run("frogs solve 1 --output moves.json");
    assert!(desk.read("moves.json").starts_with(r#"{"status":"solved""#));
}

#[test]
fn completions_and_man_pages_know_every_option() {
    let desk = Desk::new();
    assert!(desk.run("completions bash").out.contains("--fewest-moves"));
    assert!(desk.run("man").out.contains(".TH unriddle 1"));
    desk.run("man --output man");
    assert!(desk.read("man/unriddle-peg-solve.1").contains(r"fewest\-moves"));
}
