//! Grades, hints and explanations.

use proptest::prelude::*;
use unriddle_nonogram::{Grade, Hint, Partial, Puzzle, Solver, Technique};
use unriddle_search::{Limits, Outcome, Stop};

use crate::twin::{Clues, as_rows, cases, noise, picture};

fn hinted(puzzle: &Puzzle, grid: &str) -> Hint {
    let marks = Partial::read(grid, puzzle).unwrap();
    Solver::new().hint(puzzle, Some(&marks), &Limits::new()).unwrap().solution().unwrap().clone()
}

#[test]
fn a_run_of_seven_in_ten_covers_the_middle_four() {
    let mut picture = vec![vec![0; 10]; 5];
    picture[3][..7].fill(1);
    (picture[0][7], picture[1][8], picture[2][9], picture[4][7]) = (1, 1, 1, 1);
    let puzzle: Puzzle = Clues::of(&picture).non().parse().unwrap();
    let Hint::Next(steps) = hinted(&puzzle, &["??????????"; 5].join("/")) else { panic!() };
    assert_eq!(steps[0].to_string(), "row 4: a run of 7 in 10 cells must cover columns 4-7");
}

#[test]
fn a_players_grid_reads_in_each_notation() {
    let puzzle: Puzzle = "[[3],[1]] [[1],[2],[1]]".parse().unwrap();
    for text in
        ["#??/.??", "# _ _\r\n. _ _\r\n", "#../x..", r##"["#??", ".??"]"##, "My try\n1,?,?\n0,?,?"]
    {
        assert_eq!(Partial::read(text, &puzzle).unwrap().rows(), ["#??", ".??"], "{text}");
    }
    for (text, words) in [("##/##", "expected 2 of 3"), ("x../...", "could be"), ("#q?/???", "`q`")]
    {
        assert!(Partial::read(text, &puzzle).unwrap_err().message().contains(words), "{text}");
    }
}

#[test]
fn a_limit_keeps_the_steps_so_far() {
    let puzzle: Puzzle = Clues::of(&noise(30, 30, 1, 80, 1)).non().parse().unwrap();
    let report = Solver::new().explain(&puzzle, &Limits::new().with_nodes(10)).unwrap();
    let Outcome::Stopped { reason: Stop::Nodes, best: Some(steps) } = report.outcome() else {
        panic!()
    };
    assert!((1..=10).contains(&steps.len()));
}

#[test]
fn lines_longer_than_a_word_are_graded() {
    for width in [63, 64, 65, 129] {
        let clues = Clues::of(&noise(width, 6, 2, 85, width as u64));
        let puzzle: Puzzle = clues.non().parse().unwrap();
        let report = Solver::new().explain(&puzzle, &Limits::new()).unwrap();
        let difficulty =
            Solver::new().grade(&puzzle, report.solution().unwrap().grid(), &Limits::new());
        assert_eq!(
            difficulty.unwrap().solution().unwrap().grade() <= Grade::Hard,
            clues.are_line_solvable()
        );
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn steps_settle_each_cell_once_by_the_technique_of_the_grade(picture in picture(2..=6, 1..=2, 25..70)) {
        let clues = Clues::of(&picture);
        let puzzle: Puzzle = clues.non().parse().unwrap();
        let explanation = Solver::new().explain(&puzzle, &Limits::new()).unwrap().solution().unwrap().clone();
        let mut rows = vec![vec!['?'; puzzle.width()]; puzzle.height()];
        for mark in explanation.steps().iter().flat_map(|step| step.settled()) {
            prop_assert_eq!(std::mem::replace(&mut rows[mark.row][mark.column], mark.symbol), '?');
        }
        let solutions = clues.solutions(100_000);
        prop_assert!(solutions.contains(&rows.iter().map(String::from_iter).collect()));
        prop_assert_eq!(explanation.is_unique(), solutions.len() == 1);
        let hardest = explanation.steps().iter().map(|step| step.technique()).max().unwrap();
        prop_assert_eq!(hardest <= Technique::Line, clues.are_line_solvable());
        let difficulty = Solver::new().grade(&puzzle, explanation.grid(), &Limits::new()).unwrap();
let difficulty = difficulty.solution().unwrap();
        prop_assert_eq!(difficulty.technique(), hardest);
    }

    #[test]
    fn marks_are_mistakes_only_if_no_solution_has_them_all(
        picture in picture(2..=5, 1..=1, 25..60),
        choices in prop::collection::vec(0..12_u8, 25),
    ) {
        let clues = Clues::of(&picture);
        let puzzle: Puzzle = clues.non().parse().unwrap();
        let mut choices = choices.into_iter();
        let mut mark = |cell| match choices.next() {
            Some(0) => '#',
            Some(1..=4) => cell,
            _ => '?',
        };
        let mut rows: Vec<Vec<char>> = as_rows(&picture).iter().map(|row| row.chars().map(&mut mark).collect()).collect();
        let solutions = clues.solutions(100_000);
        let fitting = |rows: &[Vec<char>]| -> Vec<&Vec<String>> {
            let fits = |solution: &&Vec<String>| solution.concat().chars().zip(rows.concat()).all(|(cell, mark)| mark == '?' || mark == cell);
            solutions.iter().filter(fits).collect()
        };
        let text: Vec<String> = rows.iter().map(String::from_iter).collect();
        let hint = hinted(&puzzle, &text.join("/"));
        prop_assert_eq!(matches!(hint, Hint::Mistakes(_)), fitting(&rows).is_empty());
        match hint {
            Hint::Mistakes(mistakes) => {
                mistakes.iter().for_each(|it| rows[it.row][it.column] = '?');
                prop_assert!(!fitting(&rows).is_empty());
            }
            Hint::Next(steps) if steps[0].technique() != Technique::Search => {
                let before = fitting(&rows);
                steps[0].settled().iter().for_each(|it| rows[it.row][it.column] = it.symbol);
                prop_assert_eq!(fitting(&rows), before);
            }
            _ => {}
        }
    }
}
