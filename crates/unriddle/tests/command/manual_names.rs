//! What the manual names exists, and its commands mean the same in PowerShell as in sh.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::harness::run;

/// Each page, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs =
        walkdir::WalkDir::new(root.join("docs")).into_iter().map(|it| it.unwrap().into_path());
    let all = docs.chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|it| root.join(it)));
    let pages = all.filter(|path| path.extension().is_some_and(|suffix| suffix == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The text outside fenced blocks.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    text.split("```").step_by(2)
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    kept.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_').collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = prose(&text)
            .flat_map(|it| it.split("](").skip(1))
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = std::fs::read_to_string(&target).unwrap_or_default();
            let mut headings =
                prose(&text).flat_map(str::lines).filter(|line| line.starts_with('#'));
            if !target.exists() || !wanted.is_empty() && !headings.any(|it| anchor(it) == wanted) {
                broken.push(format!("{link} in {}", page.file_name().unwrap().display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

fn flags(text: &str) -> impl Iterator<Item = String> {
    let is_part = |it: char| it.is_ascii_lowercase() || it == '-';
    text.split(move |it| !is_part(it))
        .filter(|it| it.starts_with("--") && !it.ends_with('-'))
        .map(String::from)
}

#[test]
#[cfg_attr(any(not(unix), portable), ignore = "this build has no tournaments")]
fn every_flag_in_the_manual_is_one_of_the_commands() {
    /// Those of Cargo, of Python's web server, and of the benchmarks.
    const OTHERS: &str = "--release --locked --path --git --open --features --package --example --timings --cfg --directory --no-default-features --peer --peer-command --page";
    let known: BTreeSet<_> = flags(&run("completions bash").out).chain(flags(OTHERS)).collect();
    let runner = include_str!("../../../python/python/unriddle/cluster/__main__.py");
    let known: BTreeSet<_> = known.into_iter().chain(flags(runner)).collect();
    for (page, text) in pages().into_iter().filter(|it| !it.0.ends_with("CONTRIBUTING.md")) {
        let unknown: Vec<_> =
            prose(&text).flat_map(flags).filter(|it| !known.contains(it)).collect();
        assert_eq!(unknown, [""; 0], "in {}", page.display());
    }
}

/// Both shells take single quotes as they are. Windows PowerShell drops a double quote even inside them.
#[test]
fn commands_quote_whatever_either_shell_would_act_on() {
    let mut count = 0;
    for (page, text) in pages() {
        let lines = text
            .split("```")
            .skip(1)
            .step_by(2)
            .flat_map(str::lines)
            .map(|line| line.trim_start_matches("$ "));
        for line in lines.filter(|it| {
            it.starts_with("unriddle ") && !it.contains(" = ") || it.starts_with("cargo run ")
        }) {
            let bare: String = line.split('\'').step_by(2).collect();
            let command = bare.split(" # ").next().unwrap().split(" | ").next().unwrap();
            let is_plain =
                !command.contains(['[', '(', '{', ';', '?', '*', '@', '$', '&', '<', '\\', '`']);
            assert!(is_plain && !line.contains('"'), "{line} in {}", page.display());
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}
