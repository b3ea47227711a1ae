//! `unriddle batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::harness::{Desk, answer, assert_has};

fn ask(request: &Value) -> Value {
    Desk::new().pipe(request.to_string(), "batch").objects().remove(0)
}

#[test]
fn a_request_gets_the_commands_object_and_its_id() {
    let reply = ask(
        &json!({"id": {"n": 7}, "family": "peg", "verb": "solve", "input": "O O _ O", "options": {"goal": "_ O _ _"}}),
    );
    let mut expected = answer("peg solve 'O O _ O' --goal '_ O _ _'").1;
    expected
        .as_object_mut()
        .unwrap()
        .retain(|field, _| !["source", "stats"].contains(&field.as_str()));
    assert_has(&reply, &expected);
    assert_eq!(reply["id"], json!({"n": 7}));
}

#[test]
fn options_and_input_may_be_json_values() {
    let tiles = json!({"family": "tiles", "verb": "solve", "input": [[1, 2], [3, 0]], "options": {"goal": [[1, 2], [0, 3]], "time_limit": 60, "optimal": true, "svg": true}});
    assert_eq!(ask(&tiles)["moves"], json!([3]));
    assert!(ask(&tiles)["files"]["answer.svg"].as_str().unwrap().starts_with("<svg"));
    let limited = json!({"family": "connect4", "verb": "solve", "input": 44, "options": {"no-book": true, "node_limit": 5}});
    assert_eq!(ask(&limited)["reason"], "node limit");
}

#[test]
fn a_request_reads_no_file() {
    let desk = Desk::new();
    let lines = [
        json!({"family": "tiles", "verb": "solve", "input": "board"}),
        json!({"family": "tiles", "verb": "solve", "input": "1 2 3 0", "options": {"svg": "made.svg"}}),
        json!({"family": "connect4", "verb": "solve", "input": "4", "options": {"book": "board"}}),
        json!({"family": "connect4", "verb": "book", "input": "4"}),
    ];
    let ran = desk
        .write("board", "1 2 3 0")
        .pipe(lines.map(|line| format!("{line}\n")).concat(), "batch");
    assert_eq!(ran.column("status"), json!(vec!["invalid"; 4]));
    assert!(ran.out.contains("found the option `book`") && !desk.path("made.svg").exists());
}

#[test]
fn each_bad_request_gets_its_own_error_and_the_rest_are_answered() {
    let cases = [
        ("{\"family\": ".to_owned(), "line 1"),
        (json!({"id": 5, "family": "chess", "verb": "solve"}).to_string(), "expected peg, tiles"),
        (json!({"family": "peg", "verb": "solve"}).to_string(), "`input` is missing"),
        (json!({"family": "peg", "verb": "solve", "input": "cross", "options": {"time_limit": "soon"}}).to_string(), "option `time_limit`: found `soon`"),
        (json!({"family": "connect4", "verb": "solve", "input": "4\n5"}).to_string(), "several puzzles"),
        (json!({"family": "connect4", "verb": "solve", "input": "48"}).to_string(), "line 1, column 2: move 2"),
        (" ".repeat(16 << 20) + "{}     {}", "16 MB"),
    ];
    let good =
        json!({"family": "connect4", "verb": "count", "options": {"depth": 1, "samples": 0}});
    let input: String = cases.iter().map(|(line, _)| format!("{line}\r\n")).collect();
    let ran = Desk::new().pipe(format!("\u{feff}{input}\n{good}"), "batch");
    let objects = ran.objects();
    for (object, (_, cause)) in objects.iter().zip(&cases) {
        assert!(object["error"].as_str().unwrap().contains(cause), "{object}");
    }
    assert_eq!(
        (ran.code, objects.len(), &objects[1]["id"], &objects[7]["by_depth"]),
        (2, 8, &json!(5), &json!([1, 7]))
    );
}

#[test]
fn an_answer_comes_before_the_next_request_is_sent() {
    let desk = Desk::new();
    let mut child = desk.command("batch").spawn().unwrap();
    let (mut requests, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (moves, score) in [("4", -1), ("3", 0)] {
        writeln!(requests, "{}", json!({"family": "connect4", "verb": "solve", "input": moves}))
            .unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["score"],
            score
        );
    }
    drop(requests);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_requests_own_seed_does_not_depend_on_its_line() {
    let request = json!({"family": "connect4", "verb": "move", "input": "44", "options": {"level": "random", "seed": 1}});
    let column = &answer("connect4 move 44 --level random --seed 1").1["column"];
    assert_eq!(
        Desk::new().pipe(format!("{request}\n").repeat(6), "batch").column("column"),
        json!(vec![column; 6])
    );
}

#[test]
fn idle_tables_give_way_to_a_later_request() {
    let count =
        json!({"family": "connect4", "verb": "count", "options": {"depth": 10, "samples": 0}});
    let tiles = json!({"family": "tiles", "verb": "solve", "input": "13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2"});
    let ran = Desk::new().pipe(format!("{tiles}\n{count}"), "batch --threads 1 --memory-limit 16M");
    assert_eq!(ran.column("status"), json!(["solved", "done"]));
}

#[test]
fn a_long_game_keeps_its_digits_when_it_is_sent_as_a_number() {
    let request = r#"{"family": "connect4", "verb": "solve", "input": 2252576253462244111563365343671351441}"#;
    assert_eq!(Desk::new().pipe(request, "batch").column("score"), json!([-1]));
}
