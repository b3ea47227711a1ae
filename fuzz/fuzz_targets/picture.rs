//! Images, typed pictures, and the grids of players.
#![no_main]

use unriddle_nonogram::{Partial, Picture, Treatment, prolog_grid};
use unriddle_search::{Limits, MemoryBudget};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let picture = Picture::from_image(bytes).unwrap_or_else(|| Picture::from_text(&text));
    let limits = Limits::new().with_memory(MemoryBudget::new(1 << 18));
    let mut treatment = Treatment::default();
    treatment.colours = [None, None, Some(3)][bytes.len() % 3];
    if let Ok(Ok((grid, puzzle))) = picture.and_then(|picture| picture.cells(treatment, &limits)) {
        assert!(puzzle.is_solved_by(&grid));
        let _ = Partial::read(&text, &puzzle);
        let _ = Partial::read(&prolog_grid(&grid), &puzzle);
    }
    let small = "[[2], [1]] [[1], [2], []]".parse().unwrap();
    if let Ok(marks) = Partial::read(&text, &small) {
        assert_eq!(Partial::read(&marks.rows().join("\n"), &small).unwrap().rows(), marks.rows());
    }
});
