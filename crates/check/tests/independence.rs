//! The checker stands apart from what it checks, and stays small enough to read.

use std::path::Path;

fn sources(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn it_imports_only_a_parser_and_big_numbers() {
    let manifest = include_str!("../Cargo.toml");
    let tables =
        manifest.split("\n[").filter(|table| table.lines().next().unwrap().contains("dep"));
    let entries = tables.flat_map(|table| table.lines().skip(1));
    let names: Vec<_> = entries.filter_map(|line| line.split(['.', ' ']).next()).collect();
    assert_eq!(names, ["num-bigint", "serde", "serde_json"]);
    assert!(!manifest.contains("path") && !manifest.contains("package ="));
}

#[test]
fn its_code_is_all_its_own_and_safe_and_short() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(code.contains("#![forbid(unsafe_code)]"));
    assert_eq!(
        ["#[path", "include!", "extern crate"].into_iter().find(|it| code.contains(it)),
        None
    );
    let lines = code.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with("//"));
    assert!(lines.clone().count() <= 1550, "{}", lines.count());
}
