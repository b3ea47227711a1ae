//! The classroom's iterators and algorithms.

use proptest::prelude::*;
use unriddle_nonogram::Puzzle;
use unriddle_nonogram::classroom::{Algorithm, fillings, images, lines};
use unriddle_search::{Limits, Outcome};

use crate::twin::{Clues, cases, picture};

#[test]
fn the_fillings_of_a_clue_are_the_lines_that_have_its_runs() {
    for clue in [&[][..], &[1], &[2, 1], &[1, 1, 3], &[8], &[4, 4]] {
        let has_runs = |line: &Vec<bool>| {
            line.split(|cell| !cell)
                .map(|run| run.len() as u32)
                .filter(|&it| it > 0)
                .eq(clue.iter().copied())
        };
        let mut expected: Vec<_> = lines(8).filter(has_runs).collect();
        expected.reverse();
        assert_eq!(fillings(clue, 8).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_iterators_are_lazy() {
    assert!(lines(500).nth(1).unwrap()[499]);
    assert!(images(&[[1]; 100], 100).nth(1).unwrap()[99][1]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn each_algorithm_agrees_with_brute_force(picture in picture(1..=4, 1..=2, 20..80), swaps: bool) {
        let mut clues = Clues::of(&picture);
        if swaps {
            clues.rows.rotate_left(1);
        }
        let (puzzle, solutions) = (clues.non().parse::<Puzzle>().unwrap(), clues.solutions(10_000));
        for algorithm in Algorithm::ALL {
            match algorithm.solve(&puzzle, &Limits::new()).unwrap().outcome() {
                Outcome::Solved(grid) => prop_assert!(solutions.contains(&grid.rows())),
                outcome => prop_assert!(solutions.is_empty() && matches!(outcome, Outcome::Unsolvable(_))),
            }
        }
    }
}
