//! The examples in the help are commands that work.

use crate::harness::Desk;

/// The names under `Commands:` in a help text.
fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next())
}

fn try_examples(desk: &Desk, path: &str) -> usize {
    let help = desk.run(&format!("{path} --help")).out;
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  unriddle ")).collect();
    for example in &examples {
        let ran = desk.pipe(if example.contains(" engine") { "ugi\n" } else { "" }, example);
        assert!(ran.code <= 1 && !ran.out.is_empty(), "{example}: {ran:?}");
    }
    examples.len()
        + subcommands(&help)
            .map(|name| try_examples(desk, &format!("{path} {name}")))
            .sum::<usize>()
}

#[test]
fn every_example_in_the_help_runs() {
    let desk = Desk::new();
    desk.write("puzzles/dot.non", "width 1\nheight 1\nrows\n1\ncolumns\n1\n");
    desk.write("requests.jsonl", r#"{"family": "peg", "verb": "solve", "input": "cross"}"#);
    for folder in [".", "class"] {
        desk.write(
            &format!("{folder}/starter.scm"),
            include_str!("../../../../examples/starter.scm"),
        );
        desk.write(
            &format!("{folder}/starter.py"),
            include_str!("../../../../examples/starter.py"),
        );
    }
    assert!(try_examples(&desk, "") >= 25);
}
