use std::collections::HashMap;

use unriddle_search::{Limits, MemoryBudget, Outcome, Stop};
use unriddle_tiles::{Census, Goal, Puzzle, count};

use crate::examples::{Dice, distances};

fn census(rows: usize, columns: usize, goal: &Goal, depth: Option<usize>) -> Census {
    let puzzle = Puzzle::scrambled(rows, columns, goal, 0).unwrap();
    count(&puzzle, depth, &Limits::new()).unwrap().solution().unwrap().clone()
}

#[test]
fn counts_and_deepest_boards_equal_a_plain_enumeration() {
    let mut dice = Dice(1);
    for (rows, columns) in [(1, 1), (1, 5), (2, 2), (2, 3), (3, 2), (2, 3), (2, 4), (4, 2), (3, 3)]
    {
        let goal = dice.board(rows, columns);
        let (distances, found) =
            (distances(&goal), census(rows, columns, &Goal::Board(goal), None));
        let mut by_depth = vec![0; *distances.values().max().unwrap() as usize + 1];
        distances.values().for_each(|&distance| by_depth[distance as usize] += 1);
        assert_eq!((&found.by_depth, found.is_complete), (&by_depth, true));
        assert!(found.deepest.iter().all(|board| distances[board] + 1 == by_depth.len() as u64));
        assert_eq!(found.components, (rows > 1).then(|| vec![distances.len() as u64; 2]));
    }
}

#[test]
fn the_2x5_has_its_published_depth() {
    let found = census(2, 5, &Goal::BlankLast, None);
    assert_eq!((found.by_depth.len() - 1, found.deepest.len()), (55, 2));
    assert_eq!(found.components, Some(vec![1_814_400; 2]));
}

#[test]
fn a_count_ends_at_the_depth_asked_for() {
    let found = census(4, 4, &Goal::BlankLast, Some(7));
    assert_eq!((found.by_depth, found.is_complete), (vec![1, 2, 4, 10, 24, 54, 107, 212], false));
    let corners = [(6, 7), (9, 9)]
        .map(|(rows, columns)| census(rows, columns, &Goal::BlankLast, Some(5)).by_depth);
    assert_eq!(corners[0], corners[1], "within five moves of a corner, no far edge is met");
    let ends = [20, 21].map(|depth| census(2, 3, &Goal::BlankLast, Some(depth)));
    assert_eq!(ends.map(|it| (it.by_depth.len(), it.is_complete)), [(21, false), (22, true)]);
}

#[test]
fn a_stopped_count_gives_only_whole_layers() {
    for side in [3, 4] {
        let puzzle = Puzzle::scrambled(side, side, &Goal::BlankLast, 0).unwrap();
        let report = count(&puzzle, None, &Limits::new().with_nodes(500)).unwrap();
        let Outcome::Stopped { reason: Stop::Nodes, best: Some(part) } = report.outcome() else {
            panic!("{report:?}")
        };
        assert!(part.by_depth.len() > 5);
        assert!(
            census(side, side, &Goal::BlankLast, Some(14)).by_depth.starts_with(&part.by_depth)
        );
    }
}

#[test]
fn scrambles_are_the_solvable_boards_and_evenly_spread() {
    for (rows, columns, goal) in
        [(2, 3, Goal::BlankLast), (2, 2, Goal::Snail), (1, 4, Goal::BlankFirst)]
    {
        let draw = |seed| Puzzle::scrambled(rows, columns, &goal, seed).unwrap();
        let (solvable, mut seen) = (distances(draw(0).goal()), HashMap::new());
        for seed in 0..100 * solvable.len() as u64 {
            *seen.entry(draw(seed).start().clone()).or_insert(0.0) += 1.0;
        }
        assert!(
            seen.len() == solvable.len() && seen.keys().all(|board| solvable.contains_key(board))
        );
        let chi_squared: f64 =
            seen.values().map(|count: &f64| (count - 100.0).powi(2) / 100.0).sum();
        let freedom = seen.len() as f64 - 1.0;
        assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt());
    }
}

#[test]
fn a_count_of_the_largest_board_stops_at_its_memory_limit() {
    let puzzle = Puzzle::scrambled(256, 256, &Goal::BlankLast, 0).unwrap();
    let limits = Limits::new().with_memory(MemoryBudget::new(8 << 20));
    let outcome = count(&puzzle, None, &limits).unwrap().into_outcome();
    let Outcome::Stopped { reason: Stop::Memory, best: Some(part) } = outcome else { panic!() };
    assert!(part.by_depth.starts_with(&census(9, 9, &Goal::BlankLast, Some(5)).by_depth));
}
