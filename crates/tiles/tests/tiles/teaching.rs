use unriddle_search::{Limits, Outcome};
use unriddle_tiles::{Board, Explanation, Goal, Puzzle, Settings, Solver, hint, review, snake};

use crate::examples::{Dice, after, distances, puzzle};

fn exchanged(board: &Board, (one, other): (u16, u16)) -> Board {
    let tiles = board
        .tiles()
        .iter()
        .map(|&tile| if tile == one || tile == other { tile ^ one ^ other } else { tile });
    Board::new(board.rows(), board.columns(), tiles.collect()).unwrap()
}

#[test]
fn loyds_board_has_one_inversion_and_is_mended_by_his_swap() {
    let why =
        Explanation::of(&puzzle("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "blank-last")).unwrap();
    assert_eq!((why.inversions, why.blank_rows_from_home, why.counts_rows), (1, 0, true));
    assert_eq!(why.goal_snake, [1, 2, 3, 4, 8, 7, 6, 5, 9, 10, 11, 12, 15, 14, 13]);
    assert_eq!((why.snake_inversions, why.swap), (1, Some((14, 15))));
}

#[test]
fn explanations_agree_with_an_enumeration_and_a_count_of_pairs() {
    let mut dice = Dice(1);
    for (rows, columns) in [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        let goal = dice.board(rows, columns);
        let solvable = distances(&goal);
        for _ in 0..200 {
            let start = dice.board(rows, columns);
            let why =
                Explanation::of(&Puzzle::new(start.clone(), &Goal::Board(goal.clone())).unwrap())
                    .unwrap();
            let homes = start
                .tiles()
                .iter()
                .filter(|&&tile| tile != 0)
                .map(|tile| goal.tiles().iter().position(|it| it == tile));
            let homes: Vec<_> = homes.collect();
            let pairs = (0..homes.len())
                .map(|at| homes[at..].iter().filter(|&&later| later < homes[at]).count());
            assert_eq!(why.inversions, pairs.sum::<usize>() as u64);
            assert_eq!(why.proof.is_none(), solvable.contains_key(&start));
            assert!(why.swap.is_none_or(|swap| solvable.contains_key(&exchanged(&start, swap))));
            assert!(rows.min(columns) == 1 || why.swap.is_some() == why.proof.is_some());
        }
    }
}

#[test]
fn the_snake_solves_even_boards_and_leaves_odd_ones_with_two_tiles_exchanged() {
    let (mut dice, mut odd) = (Dice(2), 0);
    for (rows, columns) in (2..=6).flat_map(|rows| (2..=6).map(move |columns| (rows, columns))) {
        for _ in 0..8 {
            let puzzle = dice.puzzle(rows, columns);
            match snake(&puzzle, &Limits::new()).unwrap().into_outcome() {
                Outcome::Solved(solution) => {
                    assert_eq!(after(puzzle.start(), solution.moves()), *puzzle.goal())
                }
                Outcome::Unsolvable(walk) => {
                    let last =
                        Explanation::of(&puzzle).unwrap().goal_snake.last_chunk::<2>().copied();
                    assert_eq!(
                        after(puzzle.start(), &walk.moves),
                        exchanged(puzzle.goal(), last.unwrap().into())
                    );
                    odd += 1;
                }
                stopped => panic!("{stopped:?}"),
            }
        }
    }
    assert!((50..150).contains(&odd));
}

#[test]
fn a_hint_names_every_move_that_leads_nearer() {
    let (solver, distances) = (Solver::new(), distances(&"1 2 3/4 5 0".parse().unwrap()));
    for (board, &distance) in &distances {
        let puzzle = Puzzle::new(board.clone(), &Goal::BlankLast).unwrap();
        let mut nearer: Vec<u16> = board
            .movable_tiles()
            .filter(|&tile| distances[&after(board, &[tile])] < distance)
            .collect();
        nearer.sort_unstable();
        let report = hint(&solver, &puzzle, Settings::new(), &Limits::new()).unwrap();
        assert_eq!(report.solution().unwrap().best_tiles, Some(nearer));
    }
}

fn wander(board: &Board, moves: usize, dice: &mut Dice) -> Vec<u16> {
    let mut board = board.clone();
    let step = |_| {
        let tiles: Vec<u16> = board.movable_tiles().collect();
        Some(tiles[dice.below(tiles.len())]).filter(|&tile| board.slide(tile)).unwrap()
    };
    (0..moves).map(step).collect()
}

#[test]
fn a_review_knows_the_distance_after_every_move() {
    let (solver, mut dice) = (Solver::new(), Dice(3));
    let distances = distances(&"1 2 3 4/5 6 7 0".parse().unwrap());
    for seed in 0..40 {
        let scrambled = Puzzle::scrambled(2, 4, &Goal::BlankLast, seed).unwrap();
        let start = if seed < 5 { scrambled.goal() } else { scrambled.start() };
        let (puzzle, moves) =
            (Puzzle::new(start.clone(), &Goal::BlankLast).unwrap(), wander(start, 30, &mut dice));
        let report = review(&solver, &puzzle, &moves, Settings::new(), &Limits::new()).unwrap();
        let review = report.solution().unwrap();
        let expected: Vec<u64> =
            (0..=30).map(|made| distances[&after(start, &moves[..made])]).collect();
        let losing = (1..=30).filter(|&number| expected[number] > expected[number - 1]);
        assert!(review.detours.iter().map(|detour| detour.first).eq(losing));
        for detour in review.detours.iter().filter(|detour| expected[detour.first - 1] > 0) {
            let instead = after(start, &[&moves[..detour.first - 1], &detour.better].concat());
            assert_eq!(distances[&instead] + 1, expected[detour.first - 1]);
        }
        assert_eq!(review.distances, Some(expected));
    }
}

#[test]
fn on_a_large_board_each_detour_has_a_shorter_way_to_the_same_board() {
    let mut dice = Dice(4);
    let start = dice.board(6, 6);
    let moves = wander(&start, 300, &mut dice);
    let puzzle = Puzzle::new(start.clone(), &Goal::Board(after(&start, &moves))).unwrap();
    let report = review(&Solver::new(), &puzzle, &moves, Settings::new(), &Limits::new()).unwrap();
    let review = report.solution().unwrap();
    assert!(review.is_finished && review.detours.len() > 5 && review.solution.length() < 200);
    for detour in &review.detours {
        let before = after(&start, &moves[..detour.first - 1]);
        assert_eq!(after(&before, &detour.better), after(&start, &moves[..detour.last]));
        assert_eq!(detour.better.len() + detour.lost as usize, detour.last + 1 - detour.first);
    }
}
