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
    let docs = std::fs::read_dir(format!("{}/../../docs", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let pages = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let mut count = 0;
    let has_tournaments = cfg!(all(unix, not(portable)));
    let pages = pages.filter(|page| has_tournaments || page != "docs/tournaments.md");
    for page in pages.filter(|page| page.ends_with(".md")).chain(["README.md".to_owned()]) {
        let (desk, script) = (Desk::furnished(), blocks(&page, "sh").concat());
        let arguments = |line| {
            str::strip_prefix(line, "unriddle ")
                .or(str::strip_prefix(line, "cargo run --release -- "))
        };
        for line in script.lines().filter_map(arguments) {
            let ran = desk.run(line);
            assert!(ran.code <= 1 && !ran.out.is_empty(), "{page}: {line}: {ran:?}");
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn the_walk_through_quotes_its_example() {
    let mut quoted = blocks("docs/search.md", "rust");
    let first_step = quoted.remove(0);
    for statement in first_step.lines().map(str::trim).filter(|line| line.ends_with(';')) {
        assert!(include_str!("../../src/lib.rs").contains(statement), "{statement}");
    }
    assert_eq!(quoted.len(), 5);
    for block in quoted {
        assert!(include_str!("../../examples/maze.rs").contains(&block), "{block}");
    }
}
