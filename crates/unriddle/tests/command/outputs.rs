//! Outputs that are pipes, devices and links, and results that are not whole.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::{Desk, HARD_TILES, Ran, signalled, wait_until};

const DOT: &str = "width 1\nheight 1\nrows\n1\ncolumns\n1\n";

#[test]
fn a_document_that_would_lack_a_puzzle_replaces_nothing() {
    for (verb, file) in [("convert", "all.xml"), ("render", "all.pdf")] {
        let desk = Desk::new();
        desk.write("good.non", DOT).write("bad.non", DOT.replace("width 1", "width 2"));
        let line = format!("nonogram {verb} good.non bad.non --output {file}");
        let ran = desk.run(&line);
        assert!(ran.code == 2 && ran.err.contains("lacks 1 puzzle"), "{ran:?}");
        let ran = desk.write(file, "old").run(&line);
        assert!(ran.code == 2 && ran.err.contains("is left as it was"), "{ran:?}");
        assert_eq!(desk.read(file), "old");
    }
}

#[test]
fn answers_account_for_a_bad_puzzle_but_errors_alone_replace_nothing() {
    let desk = Desk::new();
    desk.write("a.json", "old").write("bad", "1 1 3 0").write("good", "1 2 0 3");
    assert_eq!(desk.run("tiles solve bad --output a.json").code, 2);
    assert_eq!(desk.read("a.json"), "old");
    let ran = desk.run("tiles solve good bad --output a.json");
    assert!(ran.code == 2 && ran.err.contains("error: bad"), "{ran:?}");
    assert_eq!(desk.count_lines("a.json"), 2);
}

#[test]
fn a_word_that_is_no_puzzle_is_taken_for_a_mistyped_name() {
    for word in ["2024", "a1", "xo", "book2"] {
        let desk = Desk::new();
        desk.write("good.non", DOT).write("r.csv", "old");
        let ran = desk.run(&format!("nonogram check good.non {word} --csv r.csv"));
        assert!(ran.code == 2 && ran.err.contains("no readable file"), "{ran:?}");
        assert_eq!(desk.read("r.csv"), "old");
    }
}

#[test]
fn answers_that_lack_the_rest_of_an_input_replace_nothing() {
    let desk = Desk::new();
    desk.write("graphs", format!("({})\n((a b))", "(a b) ".repeat(200_000)));
    desk.write("pegs", format!("OO_\n\n{}_\n\nOO_", "O".repeat(9 << 20)));
    for line in ["graph route graphs --from a --to b --time-limit 0s", "peg solve pegs"] {
        let ran = desk.write("a.json", "old").run(&format!("{line} --output a.json"));
        assert!(ran.err.contains("would lack the rest of an input"), "{ran:?}");
        assert_eq!(desk.read("a.json"), "old");
    }
    let ran = desk.run("graph route graphs --from a --to b --time-limit 0s --json");
    assert!(ran.objects()[0]["warning"].as_str().unwrap().contains("nor was anything after it"));
}

#[test]
fn a_closed_pipe_ends_the_printing_and_not_the_files() {
    // More than a pipe holds is printed of these.
    const COUNT: usize = 2000;
    let desk = Desk::new();
    for number in 0..COUNT {
        desk.write(&format!("book/a-puzzle-that-has-a-long-name-{number}.non"), DOT);
    }
    for options in ["render --output b.pdf", "check --csv r.csv", "make --output made/"] {
        let mut child = desk.command(&format!("nonogram {options} book/")).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_eq!(Ran::of(child).code, 0);
    }
    assert_eq!(desk.names("."), ["b.pdf", "book", "made", "r.csv"]);
    assert!(std::fs::read(desk.path("b.pdf")).unwrap().trim_ascii_end().ends_with(b"%%EOF"));
    assert_eq!((desk.count_lines("r.csv"), desk.names("made").len()), (COUNT + 1, COUNT));
}

#[test]
fn the_best_so_far_is_printed_after_an_interrupt_and_replaces_no_picture() {
    let desk = Desk::new();
    desk.write("a.json", "old").write("pictures/0002-input.svg", "old");
    let line = format!("tiles solve '1 2 0 3' '{HARD_TILES}' --output a.json --svg pictures");
    let child = desk.command(&line).spawn().unwrap();
    wait_until(|| desk.count_lines("a.json.partial") == 2);
    let ran = signalled(child, "INT");
    assert!(ran.objects().iter().all(|it| it["reason"] == "interrupted"), "{ran:?}");
    assert_eq!((ran.code, desk.names("pictures").len()), (130, 2));
    assert_eq!([desk.read("a.json"), desk.read("pictures/0002-input.svg")], ["old", "old"]);
}

#[test]
fn devices_and_pipes_are_written_in_place() {
    let desk = Desk::new();
    assert!(desk.run("frogs solve 1 2 --quiet --output /dev/stdout").out.contains("8 moves"));
    assert_eq!(desk.run("frogs solve 1 --output /dev/null --svg /dev/stdout").code, 0);
    assert!(
        std::process::Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success()
    );
    let child = desk.command("frogs compare 1 2 --csv pipe").spawn().unwrap();
    assert!(desk.read("pipe").lines().count() > 2);
    assert_eq!((Ran::of(child).code, desk.names(".")), (0, vec!["pipe".to_owned()]));
    assert!(!desk.path("pipe").is_file());
}

#[test]
fn a_replaced_file_keeps_its_links_and_its_permissions() {
    let desk = Desk::new();
    let private = std::fs::Permissions::from_mode(0o600);
    std::fs::set_permissions(desk.write("real", "old").path("real"), private).unwrap();
    symlink("real", desk.path("link")).unwrap();
    desk.run("frogs solve 1 --output link");
    assert!(desk.path("link").is_symlink() && desk.read("real").contains("3 moves"));
    assert_eq!(desk.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_verbs_outside_the_catalogue_use_the_same_writer() {
    let desk = Desk::furnished();
    desk.run("connect4 book build --columns 4 --rows 4 --depth 2 --output old.book");
    desk.run("connect4 book build --columns 4 --rows 4 --depth 3 --output deep.book");
    desk.write("old.jsonl", "old").write("man/unriddle.1", "old");
    for (line, file) in [
        ("batch requests.jsonl --output old.jsonl", "old.jsonl"),
        ("connect4 book merge deep.book --output old.book", "old.book"),
        ("connect4 book build --columns 4 --rows 4 --depth 3 --output old.book", "old.book"),
        ("man --output man", "man/unriddle.1"),
    ] {
        let read = || std::fs::read(desk.path(file)).unwrap();
        let (before, ran) = (read(), desk.run_with_room(0, line));
        assert!(ran.code == 4 && read() == before, "{line}: {ran:?}");
    }
    assert_eq!(desk.run("batch reqests.jsonl --output old.jsonl").code, 2);
    assert_eq!(desk.run("batch requests.jsonl --output answers.pdf").code, 2);
    assert_eq!(desk.read("old.jsonl"), "old");
}
