//! Connect-4 positions in every format and, after `@@`, the board's size.
#![no_main]

use unriddle_connect4::{Format, Size, read, to_lisp, to_moves};
use unriddle_fuzz::{halves, puzzles};
use unriddle_text::parse_size;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, size) = halves(text);
    let size = parse_size(size).and_then(|(rows, columns)| Size::new(columns, rows));
    let size = size.unwrap_or_default();
    let formats = [Format::Moves, Format::Scored, Format::Lisp, Format::Grid].map(Some);
    for format in formats.into_iter().chain([None]) {
        for record in puzzles(read(text, size, format)) {
            let moves = record.moves().map(|moves| (to_moves(moves, size), Format::Moves));
            for (written, format) in
                moves.into_iter().chain([(to_lisp(record.board()), Format::Lisp)])
            {
                let again = read(&written, size, Some(format)).single().expect(&written);
                assert_eq!(again.board(), record.board(), "{written}");
            }
        }
    }
});
