//! Nonograms in every format, and each one written in every format and read back.
#![no_main]

use unriddle_fuzz::puzzles;
use unriddle_nonogram::{Format, Puzzle, Run, read};

fn counts(puzzle: &Puzzle) -> [Vec<Vec<usize>>; 2] {
    let lengths = |clue: &[Run]| clue.iter().map(|run| run.length()).collect();
    [puzzle.rows().map(lengths).collect(), puzzle.columns().map(lengths).collect()]
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The length picks the formats, so that a run stays short.
    let format = Format::ALL[text.len() % Format::ALL.len()];
    for puzzle in [None, Some(format)].into_iter().flat_map(|format| puzzles(read(text, format))) {
        match puzzle.write(format) {
            Ok(written) => {
                let again = read(&written, Some(format)).single().unwrap();
                assert_eq!(counts(&again), counts(&puzzle), "{written}");
            }
            Err(error) => {
                let holds_any = [Format::Non, Format::Xml, Format::Json].contains(&format);
                assert!(!holds_any, "{error}");
            }
        }
    }
});
