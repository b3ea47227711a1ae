//! Game trees, which are then searched and drawn.
#![no_main]

use unriddle_classics::tree::{Algorithm, draw, read, solve};
use unriddle_fuzz::puzzles;
use unriddle_search::{Limits, Meter};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for tree in puzzles(read(text, None)) {
        let written = tree.to_string();
        assert_eq!(read(&written, None).single().expect(&written), tree, "{written}");
        let solution = solve(tree, Algorithm::AlphaBeta, &mut Meter::start(&Limits::new()));
        assert!(draw::solution(&solution.expect(&written)).0.size().0.is_finite());
    }
});
