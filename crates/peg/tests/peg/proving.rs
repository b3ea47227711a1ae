//! Certificates, checked by a few lines that share nothing with the solver.

use proptest::prelude::*;
use unriddle_peg::{Board, Hole, Proof, draw};

use crate::twin::{small_boards, written};
use crate::{cases, decide, puzzle};

/// The holes left, jumped over and landed in, of every jump that the board has room for.
fn jumps(board: &Board) -> Vec<[usize; 3]> {
    let place = |hole: &Hole| (i64::from(hole.row()), i64::from(hole.column()));
    let holes: Vec<_> = board.holes().iter().map(place).collect();
    let steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)];
    let mut jumps = Vec::new();
    for (down, right) in &steps[..if board.is_triangle() { 6 } else { 4 }] {
        for (from, (row, column)) in holes.iter().enumerate() {
            let at = |far: i64| {
                holes.iter().position(|&it| it == (row + far * down, column + far * right))
            };
            jumps.extend(at(1).zip(at(2)).map(|(over, to)| [from, over, to]));
        }
    }
    jumps
}

/// Whether `proof`, if it has a certificate, shows that `start` cannot end with one peg in `finish`.
fn holds(proof: &Proof, start: &Board, finish: usize) -> bool {
    let sum = |values: &[i64]| {
        start
            .holes()
            .iter()
            .zip(values)
            .filter(|it| start.has_peg(*it.0))
            .map(|it| it.1)
            .sum::<i64>()
    };
    match proof {
        Proof::Pagoda { pagoda, .. } => {
            let weight = pagoda.weights();
            jumps(start).iter().all(|&[from, over, to]| weight[from] + weight[over] >= weight[to])
                && sum(weight) < weight[finish]
        }
        Proof::PositionClass { parities, .. } => parities.iter().any(|parity| {
            let marks: Vec<i64> =
                start.holes().iter().map(|it| parity.holes().contains(it).into()).collect();
            jumps(start).iter().all(|jump| jump.iter().map(|&it| marks[it]).sum::<i64>() % 2 == 0)
                && sum(&marks) % 2 != marks[finish]
        }),
        _ => true,
    }
}

#[test]
fn two_sets_of_diagonals_rule_out_every_french_finish() {
    let puzzle = puzzle("french", Some("d4"), "any");
    let proof = decide(&puzzle).unwrap_err();
    assert!(matches!(&proof, Proof::PositionClass { parities, .. } if parities.len() == 2));
    assert!((0..37).all(|finish| holds(&proof, puzzle.start(), finish)));
    assert!(draw::proof_text(&puzzle, &proof).contains("start: 24 in marked holes, even"));
}

#[test]
fn no_army_reaches_the_fifth_row_of_conways_soldiers() {
    let rows = [vec!["_________"; 5], vec!["OOOOOOOOO"; 5]].concat().join("/");
    // One of these goals is in the army's class: a peg in the fifth row, and some at the back.
    let goal =
        |back: &str| [vec!["____O____"], vec!["_________"; 7], vec![back]].concat().join("/");
    let cells = |pegs: u32| {
        (0..3).map(move |it| if pegs >> it & 1 == 1 { 'O' } else { '_' }).collect::<String>()
    };
    let goals = (0..64).map(|it| goal(&format!("{}______/{}______", cells(it), cells(it >> 3))));
    let names: Vec<_> =
        goals.map(|goal| decide(&puzzle(&rows, None, &goal)).unwrap_err().name()).collect();
    assert!(names.contains(&"pagoda function") && !names.contains(&"exhaustion"));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_certificate_passes_a_separate_check(start in small_boards()) {
        let text = written(&start);
        prop_assume!(text.contains('_'));
        let start: Board = text.parse().unwrap();
        let anywhere = decide(&puzzle(&text, None, "any")).err();
        for (finish, hole) in start.holes().iter().enumerate() {
            let here = decide(&puzzle(&text, None, &hole.to_string())).err();
            prop_assert!(here.iter().all(|proof| holds(proof, &start, finish)), "{} to {}", text, hole);
            let evidence = match &anywhere {
                Some(Proof::Pagoda { finishes, .. }) if !finishes.contains(hole) => {
                    prop_assert_eq!(here.as_ref().map(Proof::name), Some("position class"));
                    None
                }
                proof => proof.as_ref(),
            };
            prop_assert!(evidence.iter().all(|proof| holds(proof, &start, finish)), "{} to any", text);
        }
    }
}
