//! The review of a play, against the brute-force twin.

use std::collections::HashMap;

use unriddle_peg::{Board, Jump, review};
use unriddle_search::Limits;

use crate::puzzle;
use crate::twin::{Cells, children, pegs};

fn wins(cells: &Cells, known: &mut HashMap<Cells, bool>) -> bool {
    if let Some(&verdict) = known.get(cells) {
        return verdict;
    }
    let verdict = pegs(cells) == 1 || children(cells).iter().any(|it| wins(it, known));
    known.insert(cells.clone(), verdict);
    verdict
}

fn cells(board: &Board) -> Cells {
    board.to_string().split('/').map(|row| row.bytes().filter(|&it| it != b' ').collect()).collect()
}

#[test]
fn the_blunder_is_the_first_jump_after_which_the_twin_cannot_win() {
    let (puzzle, known) = (puzzle("triangle5", None, "any"), &mut HashMap::new());
    for play in (0..40).map(|seed| puzzle.play_at_random(seed)) {
        let boards: Vec<Board> = play.positions().collect();
        let lost = boards.iter().position(|it| !wins(&cells(it), known));
        let judged = review(&puzzle, &play, &Limits::new()).unwrap();
        assert_eq!((judged.lost_after, judged.blunder.as_ref().map(|it| it.number)), (lost, lost));
        let Some(blunder) = judged.blunder else { continue };
        let before = &boards[blunder.number - 1];
        let holds = |&jump: &Jump| {
            let mut next = before.clone();
            next.play(jump).is_ok() && wins(&cells(&next), known)
        };
        assert_eq!(blunder.holding, before.jumps().filter(holds).collect::<Vec<_>>());
    }
}

#[test]
fn a_review_that_meets_a_limit_claims_only_what_is_true() {
    let puzzle = puzzle("triangle5", None, "any");
    let (play, mut stopped) = (puzzle.play_at_random(1), 0);
    let whole = review(&puzzle, &play, &Limits::new()).unwrap().blunder.unwrap();
    for nodes in (0..14).map(|power| 1 << power) {
        let part = review(&puzzle, &play, &Limits::new().with_nodes(nodes)).unwrap();
        assert!(part.winnable_after.is_none_or(|it| it < whole.number));
        assert!(part.lost_after.is_none_or(|it| it >= whole.number));
        let is_whole = part.blunder.is_some_and(|it| {
            assert!(it.number == whole.number && !it.holding.is_empty());
            assert!(it.holding.iter().all(|jump| whole.holding.contains(jump)));
            it.undecided.is_empty()
        });
        assert_eq!(part.stop.is_none(), is_whole);
        stopped += usize::from(!is_whole);
    }
    assert!((1..14).contains(&stopped));
}
