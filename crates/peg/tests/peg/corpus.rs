//! The public data that `UNRIDDLE_CORPUS` points to.

use std::fs;
use std::path::PathBuf;

use unriddle_peg::{Board, Puzzle};

use crate::{decide, puzzle};

fn folder() -> Option<PathBuf> {
    let corpus = std::env::var_os("UNRIDDLE_CORPUS");
    if corpus.is_none() {
        eprintln!("skipped: UNRIDDLE_CORPUS is not set");
    }
    corpus.map(|corpus| PathBuf::from(corpus).join("peg"))
}

fn board(name: &str) -> Option<Board> {
    let path = folder()?.join(format!("boards/{name}.txt"));
    Some(fs::read_to_string(path).unwrap().parse().unwrap())
}

#[test]
fn the_presets_are_the_traditional_layouts() {
    for name in Board::PRESETS.iter().filter(|&&name| name != "triangleN") {
        let Some(traditional) = board(name) else { return };
        assert_eq!(Board::preset(name), Some(traditional), "{name}");
    }
}

#[test]
fn the_french_centre_file_fails_the_class_test() {
    let Some(start) = board("french-centre") else { return };
    assert_eq!(decide(&Puzzle::new(start, None).unwrap()).unwrap_err().name(), "position class");
}

#[test]
fn every_known_pair_gets_its_verdict() {
    let Some(folder) = folder() else { return };
    let pairs = fs::read_to_string(folder.join("pairs.tsv")).unwrap();
    for row in pairs.lines().skip(1).filter(|row| !row.ends_with("open")) {
        let [name, vacancy, finish, known] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a row has four columns: {row}");
        };
        let verdict = decide(&puzzle(name, Some(vacancy), finish));
        assert_eq!(verdict.is_ok(), known == "solvable", "{row}");
    }
}
