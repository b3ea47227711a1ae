//! `FILE.partial`, from which a run that has ended early goes on.

use std::io::Write;

use serde_json::{Value, json};

use crate::harness::{Desk, Ran, signalled, wait_until};

const BOARDS: &str = "1 2 0 3\n0 2 1 3\n2 0 1 3\n";

/// Ends a line whose last input is `-` once it has kept `count` answers in `partial`.
fn cut_short(desk: &Desk, line: &str, partial: &str, count: usize, signal: &str) -> Ran {
    let child = desk.command(line).spawn().unwrap();
    wait_until(|| desk.count_lines(partial) == count + 1);
    signalled(child, signal)
}

/// A desk on which [`SOLVE`] has kept three answers. Each has a length of 99, which tells it from a new one.
fn marked(signal: &str) -> (Desk, Ran) {
    let desk = Desk::new();
    desk.write("boards", BOARDS).write("goal", "1 2 3 0");
    let ran = cut_short(&desk, SOLVE, PARTIAL, 3, signal);
    let mark = |text: String, n| text.replace(&format!(r#""length":{n},"#), r#""length":99,"#);
    desk.write(PARTIAL, (1..=3).fold(desk.read(PARTIAL), mark));
    (desk, ran)
}

const SOLVE: &str = "tiles solve boards - --goal goal --output a.json";
const PARTIAL: &str = "a.json.partial";

fn lengths(desk: &Desk, line: &str) -> Value {
    let ran = desk.pipe("1 0 3 2", line);
    assert_eq!(ran.code, 0, "{ran:?}");
    Ran { out: desk.read("a.json"), ..ran }.column("length")
}

#[test]
fn the_same_command_solves_nothing_twice() {
    for signal in ["INT", "KILL"] {
        let (desk, ran) = marked(signal);
        assert_eq!(ran.err.contains("stay in a.json.partial"), signal == "INT");
        assert!(!desk.path("a.json").exists());
        let lines = Ran { out: desk.read(PARTIAL), ..ran }.objects();
        assert_eq!((&lines[0]["version"], &lines[1]["status"]), (&json!(1), &json!("solved")));
        assert_eq!(lengths(&desk, SOLVE), json!([99, 99, 99, 1]));
        assert!(!desk.path(PARTIAL).exists() && !desk.read("a.json").contains("resume"));
    }
}

#[test]
fn changed_inputs_or_options_start_afresh() {
    let fresh = json!([1, 2, 3, 1]);
    assert_eq!(lengths(&marked("KILL").0, &format!("{SOLVE} --optimal")), fresh);
    assert_eq!(lengths(marked("KILL").0.write("boards", format!("{BOARDS}\n")), SOLVE), fresh);
    assert_eq!(lengths(marked("KILL").0.write("goal", "1 2 0 3"), SOLVE), json!([0, 1, 2, 2]));
}

#[test]
fn an_input_that_is_renamed_within_the_output_folder_is_solved_again() {
    let (desk, line, dot) = (Desk::new(), "nonogram render own - --output own/", "[[1]] [[1]]");
    desk.write("own/a.pl", dot).write("own/b.pl", dot);
    cut_short(&desk, line, "own/.partial", 2, "INT");
    std::fs::rename(desk.path("own/a.pl"), desk.path("own/aa.pl")).unwrap();
    desk.names("own").iter().filter(|it| it.ends_with(".svg")).for_each(|it| {
        std::fs::remove_file(desk.path("own").join(it)).unwrap();
    });
    desk.pipe(dot, line);
    assert!(desk.path("own/aa.svg").exists() && !desk.path("own/a.svg").exists());
}

#[test]
fn a_damaged_or_unfinished_line_is_solved_again() {
    let desk = marked("KILL").0;
    let mut lines: Vec<String> = desk.read(PARTIAL).lines().map(str::to_owned).collect();
    lines[1..].sort_by_key(|line| line.split_once(r#""key""#).unwrap().1.to_owned());
    lines[1].insert(1, '}');
    assert_eq!(lengths(desk.write(PARTIAL, lines.join("\n")), SOLVE), json!([1, 99, 3, 1]));
}

#[test]
fn another_file_of_that_name_is_left_alone() {
    let desk = marked("KILL").0;
    let later = desk.read(PARTIAL).replace(r#""version":1"#, r#""version":2"#);
    for content in [later.as_str(), "my notes\n"] {
        assert_eq!(lengths(desk.write(PARTIAL, content), SOLVE), json!([1, 2, 3, 1]));
        assert_eq!(desk.read(PARTIAL), content);
    }
}

#[test]
fn a_full_disk_keeps_the_old_file_and_the_answers_that_had_room() {
    let (desk, line) = (Desk::new(), "tiles solve boards --output a.json");
    let ran =
        desk.write("boards", BOARDS.repeat(100)).write("a.json", "old").run_with_room(8, line);
    assert!(ran.code == 4 && ran.err.contains("stay in a.json.partial"), "{ran:?}");
    assert_eq!(desk.read("a.json"), "old");
    assert!(desk.run(line).err.contains("going on from"));
    assert_eq!(desk.count_lines("a.json"), 300);
}

#[test]
fn every_kind_of_output_is_as_if_the_run_had_not_ended() {
    let hook = "[[3],[1]] [[1],[2],[1]]";
    for (verb, puzzle, file) in [
        ("nonogram render --output", hook, "b.pdf"),
        ("nonogram convert --output", hook, "b.xml"),
        ("nonogram solve --output", hook, "b.txt"),
        ("nonogram solve --svg", hook, "b/"),
        ("graph reverse --output", "((A (B)) (B ()))", "b.dot"),
        ("frogs compare --plot", "2", "b.svg"),
    ] {
        let line = format!("{verb} {file} one two -");
        let [straight, resumed] = [false, true].map(|is_cut| {
            let desk = Desk::new();
            desk.write("one", puzzle).write("two", puzzle);
            if is_cut {
                cut_short(&desk, &line, &format!("{file}.partial"), 2, "KILL");
            }
            let ran = desk.pipe(puzzle, &line);
            assert!(ran.code == 0 && ran.err.contains("going on") == is_cut, "{ran:?}");
            let files = walkdir::WalkDir::new(desk.path(file)).sort_by_file_name().into_iter();
            // A process that is killed while it writes leaves a hidden file.
            let files =
                files.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
            files.filter_map(|it| std::fs::read(it.unwrap().path()).ok()).collect::<Vec<_>>()
        });
        assert!(!straight.is_empty() && straight == resumed, "{line}");
    }
}

#[test]
fn a_batch_from_a_pipe_keeps_the_answers_to_the_requests_that_are_the_same() {
    let (desk, line) = (Desk::new(), "batch --output a.json");
    let requests = |sizes: [u8; 2]| {
        sizes
            .map(|n| {
                format!("{}\n", json!({"family": "frogs", "verb": "solve", "input": n.to_string()}))
            })
            .concat()
    };
    let mut child = desk.command(line).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(requests([1, 2]).as_bytes()).unwrap();
    wait_until(|| desk.count_lines(PARTIAL) == 3);
    signalled(child, "INT");
    desk.write(PARTIAL, desk.read(PARTIAL).replace(r#""length":"#, r#""length":10"#));
    let ran = desk.pipe(requests([1, 3]), line);
    assert_eq!(Ran { out: desk.read("a.json"), ..ran }.column("length"), json!([103, 15]));
}
