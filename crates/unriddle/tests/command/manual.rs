//! The manual's commands run, and its code is the code that is tested.

use crate::harness::Desk;

/// The text of each block of `page` that is fenced as `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(format!("{}/../../{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let opening = format!("```{language}\n");
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_commands_in_shell_blocks_run() {
    for page in [
        "README.md",
        "docs/connect4.md",
        "docs/laboratory.md",
        "docs/tiles.md",
        "docs/tiles-teaching.md",
    ] {
        let (desk, script) = (Desk::new(), blocks(page, "sh").concat());
        let arguments = |line| {
            str::strip_prefix(line, "unriddle ")
                .or(str::strip_prefix(line, "cargo run --release -- "))
        };
        let runs: Vec<_> =
            script.lines().filter_map(arguments).map(|line| (line, desk.run(line))).collect();
        assert!(runs.len() > 3, "{page}");
        for (line, ran) in runs {
            assert!(ran.code <= 1 && !ran.out.is_empty(), "{line}: {ran:?}");
        }
    }
}

#[test]
fn the_walk_through_quotes_its_example() {
    let quoted = blocks("docs/your-own-puzzle.md", "rust");
    assert_eq!(quoted.len(), 5);
    for block in quoted {
        assert!(include_str!("../../examples/maze.rs").contains(&block), "{block}");
    }
}
