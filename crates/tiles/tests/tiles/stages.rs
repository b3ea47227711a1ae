use std::collections::HashSet;

use unriddle_search::{Limits, Outcome, Stop};
use unriddle_tiles::{Board, Goal, Plan, Puzzle, Schedule, Solver, Staged, Unfinished};

use crate::examples::{after, distances, puzzle};

fn plan(puzzle: &Puzzle, schedule: &str) -> Plan {
    Plan::new(puzzle.clone(), &schedule.parse().unwrap()).unwrap()
}

fn staged(puzzle: &Puzzle, schedule: &str) -> Staged {
    let report = Solver::new().follow(&plan(puzzle, schedule), &Limits::new()).unwrap();
    let staged = report.solution().unwrap_or_else(|| panic!("{schedule} {puzzle:?} {report:?}"));
    assert_eq!(after(puzzle.start(), staged.solution.moves()), *puzzle.goal());
    staged.clone()
}

fn dead_end(plan: &Plan) -> (usize, &'static str, Option<u16>) {
    match Solver::new().follow(plan, &Limits::new()).unwrap().into_outcome() {
        Outcome::Stopped {
            reason: Stop::GaveUp,
            best: Some(Unfinished { stages, dead_end: Some(why), .. }),
        } => (stages.len() + 1, why.name(), why.tile()),
        other => panic!("{other:?}"),
    }
}

/// The fewest moves that bring `tiles` home without moving any of `locked`, on whole boards.
fn plain_search(board: &Board, goal: &Board, tiles: &[u16], locked: &[u16]) -> usize {
    let view = |board: &Board| -> Vec<u16> {
        board
            .tiles()
            .iter()
            .map(|tile| if *tile == 0 || tiles.contains(tile) { *tile } else { 99 })
            .collect()
    };
    let is_done = |board: &Board| {
        board
            .tiles()
            .iter()
            .zip(goal.tiles())
            .all(|(it, wanted)| it == wanted || !tiles.contains(it))
    };
    let (mut layer, mut seen, mut depth) = (vec![board.clone()], HashSet::new(), 0);
    while !layer.iter().any(is_done) {
        let moves =
            layer.iter().flat_map(|board| board.movable_tiles().map(move |tile| (board, tile)));
        let next = moves
            .filter(|(_, tile)| !locked.contains(tile))
            .map(|(board, tile)| after(board, &[tile]));
        layer = next.filter(|board| seen.insert(view(board))).collect();
        assert!(!layer.is_empty());
        depth += 1;
    }
    depth
}

#[test]
fn each_stage_is_as_short_as_a_plain_breadth_first_search_makes_it() {
    for (side, schedule, boards) in [(4, "X", 1), (4, "Y", 10), (4, "Z", 3), (3, "left-column", 5)]
    {
        for seed in 0..boards {
            let goal = [Goal::BlankLast, Goal::BlankFirst][seed as usize % 2].clone();
            let puzzle = Puzzle::scrambled(side, side, &goal, seed).unwrap();
            let (mut board, mut locked) = (puzzle.start().clone(), Vec::new());
            for stage in staged(&puzzle, schedule).stages {
                assert_eq!(
                    stage.moves.len(),
                    plain_search(&board, puzzle.goal(), &stage.tiles, &locked)
                );
                assert!(stage.moves.iter().all(|tile| !locked.contains(tile)));
                board = after(&board, &stage.moves);
                assert_eq!(board, stage.board);
                locked.extend(stage.tiles);
            }
        }
    }
}

#[test]
fn every_solvable_2x3_and_2x4_board_is_solved_by_every_method() {
    let (solver, limits) = (Solver::new(), Limits::new());
    for goal in ["1 2 3/4 5 0", "1 2/3 4/5 0", "1 2 3 4/5 6 7 0"] {
        for (board, distance) in distances(&goal.parse().unwrap()) {
            let puzzle = Puzzle::new(board, &Goal::BlankLast).unwrap();
            assert_eq!(
                solver.solve(&puzzle, &limits).unwrap().solution().unwrap().length(),
                distance
            );
            let snake = unriddle_tiles::snake(&puzzle, &limits).unwrap();
            assert_eq!(after(puzzle.start(), snake.solution().unwrap().moves()), *puzzle.goal());
            for schedule in ["top-row", "left-column"] {
                assert!(staged(&puzzle, schedule).solution.length() >= distance);
            }
        }
    }
}

#[test]
fn the_classroom_methods_have_their_stages() {
    let stages =
        |board, name| plan(&puzzle(board, "blank-last"), name).subgoals().collect::<Vec<_>>();
    assert_eq!(stages("1 2 3/4 5 0", "top-row"), ["[1,2,3]", "[4,5]"]);
    assert_eq!(stages("1 2 3/4 5 0", "left-column"), ["[1,4]", "[2,3,5]"]);
    assert_eq!(
        stages("1 2 3 4 5 6 7 8 0", "3X3"),
        ["[1,2,3,0 in rows 1-2]", "[1,2,3 using rows 1-2]", "[4,5,6,7,8]"]
    );
    assert_eq!(stages("1 2 3 4 5 6 7 8 0", "'((1..3) (4; 7))"), ["[1,2,3]", "[4,7]", "[5,6,8]"]);
}

#[test]
fn the_3x3_method_gathers_the_top_row_and_then_leaves_the_bottom_one_alone() {
    for seed in 0..200 {
        let puzzle = Puzzle::scrambled(3, 3, &Goal::BlankLast, seed).unwrap();
        let stages = staged(&puzzle, "3x3").stages;
        let bottom = &stages[0].board.tiles()[6..];
        assert!(bottom.iter().all(|&tile| tile > 3 && !stages[1].moves.contains(&tile)));
        assert_eq!(stages[1].board.tiles()[..3], [1, 2, 3]);
    }
}

#[test]
fn a_last_stage_that_is_a_whole_puzzle_is_a_shortest_solution() {
    let whole = staged(&crate::examples::korf_2(), "[[1-15]]").solution;
    assert_eq!((whole.length(), whole.is_optimal()), (crate::examples::KORF_2_LENGTH, true));
}

#[test]
fn a_dead_end_names_its_stage_and_cause() {
    let board = puzzle("1 2 3 8/5 6 7 4/9 10 11 12/13 15 14 0", "blank-last");
    assert_eq!(dead_end(&plan(&board, "[[1],[2],[3],[4]]")), (4, "pocket", Some(4)));
    assert_eq!(dead_end(&plan(&board, "[[4 using rows 1-2]]")), (1, "blank outside", None));
    assert_eq!(dead_end(&plan(&board, "[[9-12],[4]]")), (2, "unreachable", Some(4)));
    assert_eq!(dead_end(&plan(&board, "[[4 using rows 2-4]]")), (1, "walled off", Some(4)));
    let odd = plan(&puzzle("1 2 3/5 4 0", "blank-last"), "left-column");
    assert!(matches!(
        Solver::new().follow(&odd, &Limits::new()).unwrap().outcome(),
        Outcome::Unsolvable(_)
    ));
    assert_eq!(dead_end(&odd.with_precheck(false)), (2, "exhaustion", None));
}

#[test]
fn a_node_limit_covers_all_stages_together() {
    let plan = plan(&crate::examples::korf_2(), "Y").with_breadth_first(true);
    let all = Solver::new().follow(&plan, &Limits::new()).unwrap().stats().expanded;
    let report = Solver::new().follow(&plan, &Limits::new().with_nodes(all / 2)).unwrap();
    assert!(matches!(report.outcome(), Outcome::Stopped { reason: Stop::Nodes, .. }));
    assert_eq!(report.stats().expanded, all / 2);
}

#[test]
fn a_bad_schedule_says_what_is_wrong() {
    for (text, message) in [
        ("W", "line 1, column 1: found `W`; expected a schedule such as"),
        ("[1,2]", "line 1, column 2: found `1`; expected a stage in brackets"),
        ("[[1,2],[3", "found the end; expected a closing bracket"),
        ("[[1,1]]", "line 1, column 5: found tile 1 twice"),
        ("[[]]", "line 1, column 3: found `]`; expected a tile's number"),
        ("[[1 in row 0]]", "line 1, column 12: found `0`; expected a region"),
        ("[[1],[1]]", "found tile 1 in stage 2 of the schedule"),
        ("[[6]]", "found tile 6 in stage 1 of the schedule; expected at most 5"),
        (
            "[[1 using rows 1-3]]",
            "found `rows 1-3` in stage 1 of the schedule; expected no row past 2",
        ),
        (
            "[[1-3 in column 1]]",
            "found `column 1` in stage 1 of the schedule; expected a region with room for 3",
        ),
        ("x", "found a 2x3 board; expected a 4x4 one"),
    ] {
        let plan = text
            .parse::<Schedule>()
            .and_then(|it| Plan::new(puzzle("1 2 3/4 5 0", "blank-last"), &it));
        let error = plan.unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}
