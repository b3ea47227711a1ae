//! Mistyped clues are found and mended.

use unriddle_nonogram::{Line, Puzzle, Run, Solver};
use unriddle_search::Limits;

use crate::twin::{Clue, Clues, noise};

/// The suspects and their mends, each of which is checked to give a solution.
fn suspects(clues: &Clues) -> Vec<(Line, Option<Clue>)> {
    let puzzle: Puzzle = clues.non().parse().unwrap();
    // The palette is in the order of first use, and the twin's first ink is black.
    let ink = |run: &Run| if puzzle.palette()[run.colour() - 1].symbol() == '#' { 1 } else { 2 };
    let plain =
        |clue: &[Run]| -> Clue { clue.iter().map(|run| (run.length(), ink(run))).collect() };
    let found = Solver::new().suspects(&puzzle, &Limits::new()).unwrap();
    for (line, mend) in found.iter().filter_map(|it| Some((it.line(), it.mend()?))) {
        let mut mended = clues.clone();
        match line {
            Line::Row(row) => mended.rows[row] = plain(mend),
            Line::Column(column) => mended.columns[column] = plain(mend),
        }
        let report = Solver::new().solve(&mended.non().parse().unwrap(), &Limits::new()).unwrap();
        assert!(report.solution().is_some(), "{line} as {mend:?}");
    }
    found.iter().map(|it| (it.line(), it.mend().map(plain))).collect()
}

#[test]
fn each_kind_of_slip_is_mended() {
    let slips: [fn(&mut Clue); 6] = [
        |clue| clue[0].0 += 2,
        |clue| clue[1].0 += 40,
        |clue| _ = clue.remove(1),
        |clue| clue.push((3, 1)),
        |clue| clue[0].1 = 3 - clue[0].1,
        |clue| *clue = vec![(2, 1), (2, 2)],
    ];
    let right = Clues::of(&noise(15, 12, 2, 85, 5));
    assert!(right.are_line_solvable());
    for slip in slips {
        let mut clues = right.clone();
        slip(&mut clues.columns[9]);
        let found = suspects(&clues);
        assert!(found.contains(&(Line::Column(9), Some(right.columns[9].clone()))), "{found:?}");
    }
}

#[test]
fn counts_in_the_wrong_order_are_put_right() {
    let clues = Clues::of(&vec![vec![1, 0, 1, 1], vec![1, 1, 1, 1], vec![1, 0, 0, 0]]);
    let mut swapped = clues.clone();
    swapped.rows[0].reverse();
    assert_eq!(suspects(&swapped)[0], (Line::Row(0), Some(clues.rows[0].clone())));
}

#[test]
fn two_clues_that_are_too_long_leave_no_single_suspect() {
    let mut clues = Clues::of(&noise(6, 6, 1, 70, 1));
    (clues.rows[0], clues.columns[4]) = (vec![(9, 1)], vec![(9, 1)]);
    assert_eq!(suspects(&clues), []);
}
