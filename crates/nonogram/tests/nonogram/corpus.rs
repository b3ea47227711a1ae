//! Published puzzles with known verdicts. The files are found through `UNRIDDLE_CORPUS`.

use std::fs::read_to_string;
use std::path::PathBuf;

use unriddle_nonogram::{Puzzle, Solver, read};
use unriddle_search::Limits;

fn folder() -> Option<PathBuf> {
    let corpus = std::env::var_os("UNRIDDLE_CORPUS");
    if corpus.is_none() {
        eprintln!("skipped: UNRIDDLE_CORPUS is not set");
    }
    Some(PathBuf::from(corpus?).join("nonogram"))
}

#[test]
fn every_known_verdict_is_matched() {
    let Some(folder) = folder() else { return };
    let table = read_to_string(folder.join("expected.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [file, width, height, _, verdict, line_solvable, _] = row[..] else {
            panic!("{row:?}")
        };
        // The larger domino puzzle takes seconds, and so may those with no known verdict.
        if file.ends_with("domino-10.non") || verdict == "unknown" {
            continue;
        }
        let puzzle: Puzzle = read_to_string(folder.join(file)).unwrap().parse().unwrap();
        assert_eq!([puzzle.width(), puzzle.height()].map(|it| it.to_string()), [width, height]);
        let check = Solver::new().check(&puzzle, &Limits::new()).unwrap();
        assert_eq!(check.verdict().name(), verdict, "{file}");
        assert_eq!(check.line_solvable(), Some(line_solvable == "yes"), "{file}");
        checked += 1;
    }
    assert!(checked > 80);
}

#[test]
fn every_tenth_tournament_puzzle_is_solved() {
    let Some(folder) = folder() else { return };
    let text = read_to_string(folder.join("tournament/icga2016.txt")).unwrap();
    let puzzles: Vec<Puzzle> = read(&text, None).map(|entry| entry.puzzle.unwrap()).collect();
    assert_eq!(puzzles.len(), 1000);
    for puzzle in puzzles.iter().skip(9).step_by(10) {
        let report = Solver::new().solve(puzzle, &Limits::new()).unwrap();
        assert!(puzzle.is_solved_by(report.solution().unwrap()));
    }
}

#[test]
fn each_format_gives_the_clues_of_the_non_file() {
    let Some(folder) = folder() else { return };
    let clues = |file: String| {
        let puzzle: Puzzle = read_to_string(folder.join(file)).unwrap().parse().unwrap();
        puzzle
            .rows()
            .chain([&[][..]])
            .chain(puzzle.columns())
            .map(<[_]>::to_vec)
            .collect::<Vec<_>>()
    };
    for name in ["webpbn-00001", "webpbn-00021", "webpbn-00027"] {
        for suffix in ["g", "nin", "mk", "cwd"] {
            assert_eq!(
                clues(format!("formats/{name}.{suffix}")),
                clues(format!("survey/{name}.non"))
            );
        }
    }
    let name = "webpbn-color-00047";
    assert_eq!(clues(format!("formats/{name}.g")), clues(format!("xml/{name}.xml")));
}
