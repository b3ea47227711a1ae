use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use unriddle_search::{Algorithm, BreadthFirst, IdaStar, Limits, Outcome, Search, Space};
use unriddle_tiles::{Board, Goal, Puzzle, Solver};

use crate::examples::{Dice, KORF_2_LENGTH, config, korf_2, puzzle, replayed};

/// The distance of every board from which `goal` can be reached.
fn distances(goal: &Board) -> HashMap<Board, u64> {
    let space = Puzzle::new(goal.clone(), &Goal::default()).unwrap();
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        space.moves(&board, |tile| {
            distances.entry(space.apply(&board, &tile)).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        });
    }
    distances
}

fn optimal_length(solver: &Solver, puzzle: &Puzzle) -> Option<u64> {
    let answer = solver.solve(puzzle, &Limits::new()).unwrap();
    if let Outcome::Unsolvable(_) = answer.outcome() {
        return None;
    }
    let solution = replayed(puzzle, &answer);
    assert!(solution.is_optimal());
    Some(solution.length())
}

#[test]
fn the_rules_give_the_published_state_counts_and_depths() {
    for (board, goal, states, deepest) in [
        ("1 2 3/4 5 0", "blank-last", 360, 21),
        ("1 2 3 4/5 6 7 0", "blank-last", 20_160, 36),
        ("1 2 3/4 5 6/7 8 0", "blank-last", 181_440, 31),
        ("1 2 3/4 5 6/7 8 0", "snail", 181_440, 30),
    ] {
        let distances = distances(puzzle(board, goal).goal());
        assert_eq!((distances.len(), distances.into_values().max()), (states, Some(deepest)));
    }
}

#[test]
fn verdicts_and_lengths_equal_a_full_enumeration_for_every_home_of_the_blank() {
    let (solver, mut dice) = (Solver::new(), Dice(1));
    for (rows, columns) in [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
    {
        for home in 0..rows * columns {
            let mut goals = std::iter::repeat_with(|| dice.board(rows, columns));
            let goal = goals.find(|goal| goal.tiles()[home] == 0).unwrap();
            let distances = distances(&goal);
            for _ in 0..300 {
                let puzzle =
                    Puzzle::new(dice.board(rows, columns), &Goal::Board(goal.clone())).unwrap();
                let expected = distances.get(puzzle.start()).copied();
                assert_eq!(optimal_length(&solver, &puzzle), expected, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn published_boards_have_their_published_lengths() {
    let solver = Solver::new();
    for hardest in ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"] {
        assert_eq!(optimal_length(&solver, &puzzle(hardest, "blank-last")), Some(31));
    }
    assert_eq!(optimal_length(&solver, &korf_2()), Some(KORF_2_LENGTH));
}

#[test]
fn loyds_swap_of_14_and_15_fails_on_parity() {
    let loyd = puzzle("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "blank-last");
    let answer = Solver::new().solve(&loyd, &Limits::new().with_nodes(0)).unwrap();
    let Outcome::Unsolvable(proof) = answer.outcome() else { panic!("{answer:?}") };
    assert_eq!(proof.name(), "parity");
    let facts = "the board is 1 swap from the goal (odd) and the blank is 0 steps from its place";
    assert!(proof.to_string().starts_with(facts), "{proof}");
}

#[test]
fn an_even_shuffle_of_a_line_fails_on_order() {
    let answer = Solver::new().solve(&puzzle("2/3/1/0", "blank-last"), &Limits::new()).unwrap();
    let Outcome::Unsolvable(proof) = answer.outcome() else { panic!("{answer:?}") };
    assert_eq!(proof.name(), "order");
    assert!(proof.to_string().starts_with("tile 2 comes before tile 1"), "{proof}");
}

#[test]
fn the_longest_line_slides_from_end_to_end() {
    for (rows, columns) in [(1, 256), (256, 1)] {
        let start = Board::new(rows, columns, (0..256).collect()).unwrap();
        let puzzle = Puzzle::new(start, &Goal::BlankLast).unwrap();
        assert_eq!(optimal_length(&Solver::new(), &puzzle), Some(255));
    }
}

#[test]
fn a_nearly_solved_board_of_the_largest_size_comes_back_optimal() {
    let puzzle = Dice(2).nearly_solved(256, 256, 30);
    assert!(optimal_length(&Solver::new(), &puzzle).unwrap() <= 30);
}

#[test]
fn large_and_thin_boards_get_valid_answers_above_their_bounds() {
    for (rows, columns) in [(2, 256), (256, 2), (3, 200), (60, 61)] {
        let puzzle = Dice(3).solvable(rows, columns);
        let answer = Solver::new().solve(&puzzle, &Limits::new()).unwrap();
        let solution = replayed(&puzzle, &answer);
        assert!(0 < solution.lower_bound() && solution.lower_bound() < solution.length());
        assert!(!solution.is_optimal());
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn generic_breadth_first_search_agrees(rows in 1..=3_usize, columns in 1..=2_usize, seed: u64) {
        let puzzle = Dice(seed).puzzle(rows, columns);
        let is_goal = |board: &Board| board == puzzle.goal();
        let mut search = BreadthFirst::new().search(&puzzle, puzzle.start().clone(), is_goal);
        let expected = search.run(&Limits::new()).solution().map(|path| path.cost());
        prop_assert_eq!(optimal_length(&Solver::new(), &puzzle), expected);
    }

    #[test]
    fn generic_ida_star_agrees(rows in 2..=6_usize, columns in 2..=6_usize, seed: u64) {
        let puzzle = Dice(seed).nearly_solved(rows, columns, 40);
        let misplaced = |board: &Board| {
            let pairs = board.tiles().iter().zip(puzzle.goal().tiles());
            pairs.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as u64
        };
        let is_goal = |board: &Board| board == puzzle.goal();
        let mut search = IdaStar::new(misplaced).search(&puzzle, puzzle.start().clone(), is_goal);
        let expected = search.run(&Limits::new()).solution().map(|path| path.cost());
        prop_assert_eq!(optimal_length(&Solver::new(), &puzzle), expected);
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn every_large_board_is_constructed(rows in 2..=10_usize, columns in 2..=10_usize, seed: u64) {
        let columns = columns.max(16 / rows + 1);
        let puzzle = Dice(seed).solvable(rows, columns);
        // The limit only cuts short the search that follows the construction.
        let answer = Solver::new().solve(&puzzle, &Limits::new().with_nodes(40_000)).unwrap();
        let solution = replayed(&puzzle, &answer);
        prop_assert_eq!(solution.length() % 2, solution.lower_bound() % 2);
    }
}
