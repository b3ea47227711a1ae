//! The examples in the help are commands that work.

use std::io::{BufRead, BufReader};

use crate::harness::Desk;

/// The names under `Commands:` in a help text.
fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
}

/// Of a command that never ends. With no path, it finds no browser to start.
fn first_line(desk: &Desk, line: &str) -> String {
    let mut child = desk.command(line).env("PATH", "").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    first.unwrap().unwrap()
}

fn try_examples(desk: &Desk, path: &str) -> usize {
    let help = desk.run(&format!("{path} --help")).out;
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  unriddle ")).collect();
    for example in &examples {
        if example.starts_with("serve") {
            assert!(first_line(desk, example).contains("http://127.0.0.1:"));
            continue;
        }
        let ran = desk.pipe(if example.contains(" engine") { "ugi\n" } else { "" }, example);
        assert!(ran.code <= 1 && !ran.out.is_empty(), "{example}: {ran:?}");
    }
    examples.len()
        + subcommands(&help)
            .map(|name| try_examples(desk, &format!("{path} {name}")))
            .sum::<usize>()
}

#[test]
fn the_help_has_the_everyday_options_first_and_the_limits_last() {
    let outline = |verb: &str| {
        let help = Desk::new().run(&format!("{verb} -h")).out;
        let words = help
            .lines()
            .filter(|line| !line.starts_with("        "))
            .filter_map(|line| line.split_whitespace().next());
        words.filter(|it| it.starts_with("--") || it.ends_with(':')).collect::<Vec<_>>().join(" ")
    };
    let tiles = outline("tiles solve");
    assert!(
        tiles.contains("Options: --goal --size --metric --optimal --subgoals --notation Output:"),
        "{tiles}"
    );
    assert!(
        tiles.contains("--steps[=<N>] Tuning: --tables --max-length --checkpoint Limits:"),
        "{tiles}"
    );
    assert!(outline("tiles check-heuristic").contains("--heuristic Output:"));
}

#[test]
fn every_example_in_the_help_runs() {
    let desk = Desk::furnished();
    assert!(try_examples(&desk, "") >= 25);
}
