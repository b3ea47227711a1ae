//! Goals that hold `?`, against breadth-first search on the plain rules.

use std::collections::{HashMap, VecDeque};

use unriddle_search::{Experiment, Limits, Method, Outcome, Random};
use unriddle_tiles::{
    Board, Goal, Plan, Puzzle, Settings, Solver, Split, experiment, hint, review,
};

fn meets(board: &Board, goal: &str) -> bool {
    let cells = goal.split([' ', '/']).filter(|it| !it.is_empty());
    cells.zip(board.tiles()).all(|(cell, tile)| cell == "?" || cell == tile.to_string())
}

fn after(board: &Board, tile: u16) -> Board {
    let mut next = board.clone();
    assert!(next.slide(tile));
    next
}

fn distance(start: &Board, goal: &str) -> Option<u64> {
    let (mut seen, mut queue) =
        (HashMap::from([(start.clone(), 0)]), VecDeque::from([start.clone()]));
    while let Some(board) = queue.pop_front() {
        let depth = seen[&board];
        if meets(&board, goal) {
            return Some(depth);
        }
        for next in board.movable_tiles().map(|tile| after(&board, tile)) {
            seen.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                depth + 1
            });
        }
    }
    None
}

/// A start, and a goal with some `?`, both shuffled without regard to parity.
fn case(seed: u64) -> (Puzzle, String) {
    let random = &mut Random::new(seed);
    let (rows, columns) = [(2, 3), (3, 2), (2, 3), (2, 2), (1, 4)][seed as usize % 5];
    let mut shuffled = || {
        let mut tiles: Vec<u16> = (0..(rows * columns) as u16).collect();
        (1..tiles.len()).for_each(|last| tiles.swap(last, random.below(last + 1)));
        tiles
    };
    let (start, goal, order) = (shuffled(), shuffled(), shuffled());
    let open = 1 + (seed / 5) as usize % start.len();
    let cell = |it: usize| {
        if usize::from(order[it]) < open { "?".to_owned() } else { goal[it].to_string() }
    };
    let row =
        |row: usize| (row * columns..(row + 1) * columns).map(cell).collect::<Vec<_>>().join(" ");
    let goal = (0..rows).map(row).collect::<Vec<_>>().join(" / ");
    (Puzzle::new(Board::new(rows, columns, start).unwrap(), &goal.parse().unwrap()).unwrap(), goal)
}

#[test]
fn every_search_finds_the_true_distance_or_that_there_is_none() {
    let (solver, limits, mut unsolvable) = (Solver::new(), Limits::new(), 0);
    for (puzzle, goal) in (0..300).map(case) {
        let expected = distance(puzzle.start(), &goal);
        let mut reports = vec![solver.solve(&puzzle, &limits).unwrap()];
        for name in ["bfs", "bidirectional", "astar:misplaced", "astar", "idastar:linear-conflict"]
        {
            let method: Method = name.parse().unwrap();
            let trial = Experiment { method: &method, prechecks: name != "bfs", traced: 0 };
            reports.push(experiment(&solver, &puzzle, trial, &limits).unwrap().report);
        }
        for report in reports {
            assert_eq!(
                report.solution().map(|it| it.length()),
                expected,
                "{} to {goal}",
                puzzle.start()
            );
            match report.outcome() {
                Outcome::Solved(it) => {
                    let end = it
                        .moves()
                        .iter()
                        .fold(puzzle.start().clone(), |it, &tile| after(&it, tile));
                    assert!(it.is_optimal() && meets(&end, &goal));
                }
                outcome => assert!(matches!(outcome, Outcome::Unsolvable(_))),
            }
        }
        unsolvable += usize::from(expected.is_none());
    }
    assert!((20..150).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn hints_and_reviews_have_the_true_distances() {
    let (solver, limits, mut losses) = (Solver::new(), Limits::new(), Vec::new());
    for (seed, (puzzle, goal)) in (0..120).map(|seed| (seed, case(seed))) {
        let Some(first) = distance(puzzle.start(), &goal) else { continue };
        let is_nearer = |&tile: &u16| distance(&after(puzzle.start(), tile), &goal) < Some(first);
        let mut best: Vec<u16> = puzzle.start().movable_tiles().filter(is_nearer).collect();
        best.sort_unstable();
        let advice = hint(&solver, &puzzle, Settings::new(), &limits).unwrap();
        assert_eq!(advice.solution().unwrap().best_tiles, Some(best));

        let (mut board, random) = (puzzle.start().clone(), &mut Random::new(seed));
        let (mut moves, mut distances) = (Vec::new(), vec![first]);
        for _ in 0..6 {
            let tile = *random.choose(&board.movable_tiles().collect::<Vec<_>>()).unwrap();
            board = after(&board, tile);
            moves.push(tile);
            distances.push(distance(&board, &goal).unwrap());
        }
        let report = review(&solver, &puzzle, &moves, Settings::new(), &limits).unwrap();
        let judged = report.solution().unwrap();
        let lost: Vec<u64> = judged.detours.iter().map(|it| it.lost).collect();
        assert_eq!(lost.iter().sum::<u64>(), 6 + distances[6] - first);
        assert_eq!((judged.is_finished, &judged.distances), (distances[6] == 0, &Some(distances)));
        losses.extend(lost);
    }
    assert!(losses.contains(&1) && losses.contains(&2));
}

#[test]
fn trying_each_whole_goal_agrees_with_a_star_on_the_fifteen_puzzle() {
    let (solver, limits) = (Solver::new(), Limits::new());
    let start: Board = "5 1 3 4 / 2 6 11 7 / 9 10 15 8 / 13 14 12 0".parse().unwrap();
    for goal in ["1 2 3 4 5 6 7 8 9 10 ? ? 13 14 ? ?", "1 2 3 4 5 6 7 8 9 ? ? ? 13 0 ? ?"] {
        let puzzle = Puzzle::new(start.clone(), &goal.parse().unwrap()).unwrap();
        let trial = Experiment { method: &"astar".parse().unwrap(), prechecks: true, traced: 0 };
        let searched = experiment(&solver, &puzzle, trial, &limits).unwrap().report;
        let tried = solver.solve(&puzzle, &limits).unwrap();
        assert_eq!(tried.solution().unwrap().length(), searched.solution().unwrap().length());
    }
}

#[test]
fn a_goal_with_question_marks_is_read_in_the_usual_forms() {
    let plain: Goal = "1 2 3 / ? ? ? / ? ? 0".parse().unwrap();
    for text in [
        "123/???/??_",
        "Top row first\r\n1,2,3\r\n?,?,?\r\n?,?,0 # why not?\r\n",
        r#"[[1, 2, 3], ["?", "?", "?"], ["?", "?", null]]"#,
        "| 1 | 2 | 3 |\n|---|---|---|\n| ? | ? | ? |\n| ? | ? | 0 |",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&plain), "{text}");
    }
    assert!(matches!("1 2 / 3 0 # is it?".parse(), Ok(Goal::Board(_))));
    for (text, column, cause) in [
        ("1 1 / ? ?", 3, "second time"),
        ("1 7 / ? ?", 3, "up to 3"),
        ("1 2 / ?", 7, "row of 1 cell"),
    ] {
        let error = text.parse::<Goal>().unwrap_err();
        assert!(
            error.place().unwrap().column == column && error.message().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn what_needs_a_whole_goal_refuses_question_marks() {
    let goal: Goal = "1 2 3 / ? ? ?".parse().unwrap();
    let puzzle = Puzzle::new("4 1 2 / 0 5 3".parse().unwrap(), &goal).unwrap();
    let errors = [
        Puzzle::scrambled(2, 3, &goal, 0).err(),
        Plan::new(puzzle.clone(), &"top-row".parse().unwrap()).err(),
        Split::new(puzzle).err(),
    ];
    assert!(errors.into_iter().all(|error| error.unwrap().message().contains("`?`")));
}
