//! Each search by itself against brute force. Together they would hide each other's faults, since
//! the first beam decides most small puzzles.

use std::collections::HashMap;

use unriddle_search::{Limits, MemoryBudget, Random};

use super::*;
use crate::solver::breadth_first::CanonicalGame;
use crate::solver::layout::Layout;
use crate::solver::symmetry::Symmetries;
use crate::{Hole, Solution};

/// Every position that `start` reaches by the plain rules, from the fewest pegs to the most, with its
/// fewest moves and the first play that was found.
fn brute_force(start: &Board) -> Vec<(Board, i32, Vec<Jump>)> {
    let mut reached = vec![(start.clone(), 0, Vec::new())];
    let mut indices = HashMap::new();
    // For each position, the fewest moves by the hole of the last landing.
    let mut by_landing: Vec<HashMap<Hole, i32>> = vec![HashMap::new()];
    let mut next = 0;
    while let Some((board, fewest, play)) = reached.get(next).cloned() {
        for jump in board.jumps() {
            let mut child = board.clone();
            child.play(jump).unwrap();
            let moves =
                by_landing[next].get(&jump.from()).map_or(fewest + 1, |&it| it.min(fewest + 1));
            let index = *indices.entry(child.clone()).or_insert_with(|| {
                reached.push((child, moves, [&play[..], &[jump]].concat()));
                by_landing.push(HashMap::new());
                reached.len() - 1
            });
            for known in
                [&mut reached[index].1, by_landing[index].entry(jump.to()).or_insert(moves)]
            {
                *known = moves.min(*known);
            }
        }
        next += 1;
    }
    reached.drain(1..).rev().collect()
}

/// Calls `check` with a start, its goals, their fewest moves and a poor solution, for many puzzles.
/// Half the starts are symmetric.
fn for_small_puzzles(check: impl Fn(&Board, &[Board], i32, Vec<Jump>)) {
    let mut random = Random::new(19);
    for shape in [
        "triangle5",
        "OOOO/OOOO/O_OO/OOOO",
        "OOOOO/OO_OO/OOOOO",
        "XOOOX/OOOOO/OO_OO/XOOOX",
        "X/OO/OOO/O_OO/XOOOX",
        "OOOOOOOO_OOOOOOOOOOOOO",
    ] {
        let board: Board = shape.parse().unwrap();
        let layout = Layout::<u64>::new(board.shape());
        let symmetries = Symmetries::fixing(&layout, &[]);
        for trial in 0..24 {
            let hole = |_| layout.bit(random.below(board.holes().len()));
            let mut empty = u64::from_ones((0..=trial / 6).map(hole));
            if trial % 2 == 0 {
                empty |= symmetries.image(random.below(symmetries.order()), empty);
            }
            let start = board.with_pegs(|hole| !empty.has(layout.bit(hole)));
            let reached = brute_force(&start);
            let lone: Vec<_> = reached.iter().filter(|it| it.0.peg_count() == 1).collect();
            if let Some(fewest) = lone.iter().map(|it| it.1).min() {
                let anywhere: Vec<_> =
                    (0..start.holes().len()).map(|hole| start.with_lone_peg(hole)).collect();
                check(&start, &anywhere, fewest, lone[0].2.clone());
            }
            let step = reached.len() / 8 + 1;
            for (goal, fewest, play) in reached.iter().take(4).chain(reached.iter().step_by(step)) {
                check(&start, std::slice::from_ref(goal), *fewest, play.clone());
            }
        }
    }
}

fn assert_solves(start: &Board, goals: &[Board], jumps: Vec<Jump>, moves: i32) {
    let play = Solution::replay(start, jumps).unwrap();
    assert!(goals.contains(play.final_board()), "{start}");
    assert_eq!(play.move_count() as i32, moves, "{start}\nto\n{}", goals[0]);
}

#[test]
fn each_search_alone_finds_and_proves_the_moves_of_brute_force() {
    let improved = std::cell::Cell::new(0);
    for_small_puzzles(|start, goals, fewest, poor| {
        let meter = &mut Meter::start(&Limits::new());
        let game = &mut Game::<u64>::new(start, goals, meter.memory()).unwrap();
        let heuristic = beam::heuristic(game, meter).unwrap();
        let mut proof = Bidirectional::new(game, meter).unwrap();
        improved.set(improved.get() + i32::from(Incumbent(&mut poor.clone()).moves() > fewest));

        for width in [2, usize::MAX] {
            let mut jumps = poor.clone();
            let (ends, best) = (proof.backward_layers(), &mut Incumbent(&mut jumps));
            if beam::search(game, &heuristic, width, ends, best, meter).unwrap() {
                assert_solves(start, goals, jumps, fewest);
            } else {
                assert_eq!(width, 2);
            }
        }

        let (mut jumps, mut plan) = (poor, bitmap::affordable(start, meter).unwrap());
        let best = &mut Incumbent(&mut jumps);
        while proof.lower_bound() < best.moves() {
            proof.advance(game, best, meter).unwrap();
            // Some of the proofs get a bitmap on the way.
            if let Some(plan) = plan.take_if(|_| meter.stats().expanded.is_multiple_of(64)) {
                let reachable = Bitmap::reachable(start, &plan, meter).unwrap();
                game.winning = Some(reachable.winning(goals, meter).unwrap());
            }
        }
        assert_solves(start, goals, jumps, fewest);
    });
    assert!(improved.get() > 500, "{improved:?}");
}

/// The last three boards are too large to keep all their regions.
#[test]
fn the_merson_bound_is_consistent_and_symmetric() {
    let (mut random, square) = (Random::new(19), ["OOOOOOOOOO_"; 11].join("/"));
    for name in ["french", "triangle8", "wiegleb", "triangle15", &square] {
        let board: Board = name.parse().unwrap();
        let (full, holes) = (board.with_pegs(|_| true), board.holes().len());
        let anywhere: Vec<_> = (0..holes).map(|hole| board.with_lone_peg(hole)).collect();
        let game = Game::<u128>::new(&full, &anywhere, &MemoryBudget::default()).unwrap();
        let CanonicalGame { layout, symmetries } = &game.canonical;
        let size = |position| game.regions.packing(position).size;
        for _ in 0..100 {
            let pegs = (0..holes).filter(|_| random.chance(0.8));
            let position = u128::from_ones(pegs.map(|hole| layout.bit(hole)));
            let packing = game.regions.packing(position);
            assert!(symmetries.orbit(position).all(|image| size(image) == packing.size));
            for peg in position.ones() {
                let loss = i32::from(packing.critical.has(peg));
                assert_eq!(size(position ^ u128::bit(peg)), packing.size - loss, "{name}");
            }
            layout.steps(position, position, |step| {
                let [from, to] = layout.ends(step).map(u128::bit);
                assert_eq!(size(position ^ from), size(step.child ^ to), "{name}");
            });
        }
    }
}
