//! The reasons for moves, against a twin that lists every four of the board, and against minimax.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use unriddle_connect4::tactics::{Cell, Explanation, Kind, Tactic, explain_mistake, explain_move};
use unriddle_connect4::{Board, Player};

use crate::twin::{Twin, board, endings, seeded};

/// Every four cells in a line.
fn lines(board: &Board) -> Vec<[Cell; 4]> {
    let (columns, rows, mut all) = (board.size().columns(), board.size().rows(), Vec::new());
    for (column, row) in (1..=columns).flat_map(|it| (1..=rows).map(move |row| (it, row))) {
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            all.push([0, 1, 2, 3].map(|step: isize| {
                (column + across * step as usize, row.wrapping_add_signed(up * step))
            }));
        }
    }
    all.retain(|line| line[3].0 <= columns && (1..=rows).contains(&line[3].1));
    all
}

/// The cells of the lines that `player` would fill with the next stone in `column`.
fn filled(board: &Board, player: Player, column: usize) -> BTreeSet<Cell> {
    let cell = (column, board.height(column) + 1);
    let is_his = |&it: &Cell| it == cell || board.stone(it.0, it.1) == Some(player);
    lines(board).into_iter().filter(|line| line.iter().all(is_his)).flatten().collect()
}

fn can_win(board: &Board) -> bool {
    board.moves().any(|column| board.after(column).unwrap().winner().is_some())
}

/// The tactics that are true of a move, in their order.
fn tactics(board: &Board, column: usize) -> Vec<Tactic> {
    let (mover, after) = (board.to_move(), board.after(column).unwrap());
    let is_forced =
        !after.is_finished() && after.moves().all(|it| can_win(&after.after(it).unwrap()));
    let threatens = after.moves().any(|it| !filled(&after, mover, it).is_empty());
    let safe: Vec<_> = board.moves().filter(|&it| !can_win(&board.after(it).unwrap())).collect();
    [
        (Tactic::Win, after.winner().is_some()),
        (Tactic::Block, !filled(board, mover.opponent(), column).is_empty()),
        (Tactic::DoubleThreat, is_forced && threatens && !can_win(board)),
        (Tactic::OnlySafeMove, safe == [column] && board.moves().count() > 1),
        (Tactic::Zugzwang, is_forced && !threatens),
    ]
    .into_iter()
    .filter_map(|(tactic, holds)| holds.then_some(tactic))
    .collect()
}

/// The first column that a sentence names.
fn named_column(explanation: &Explanation) -> usize {
    let rest = explanation.sentence.split_once("column ").unwrap().1;
    rest.split(',').next().unwrap().parse().unwrap()
}

/// Every marked cell lies in a marked line that holds no stone of `player`'s opponent, and one gap at most.
fn marks_only_threats(board: &Board, player: Player, cells: &[Cell]) -> bool {
    let stones = |line: &[Cell; 4]| line.map(|(column, row)| board.stone(column, row));
    let mut marked = lines(board);
    marked.retain(|line| line.iter().all(|it| cells.contains(it)));
    marked.retain(|line| stones(line).iter().filter(|&&it| it == Some(player)).count() >= 3);
    marked.retain(|line| !stones(line).contains(&Some(player.opponent())));
    !cells.is_empty() && cells.iter().all(|cell| marked.iter().any(|line| line.contains(cell)))
}

fn check(board: &Board, column: usize, seen: &mut HashSet<Kind>) {
    let (mover, after) = (board.to_move(), board.after(column).unwrap());
    let (found, expected) = (explain_move(board, column), tactics(board, column));
    assert_eq!(found.as_ref().map(|it| it.kind), expected.first().copied().map(Kind::Plays));
    if let Some(Explanation { kind, cells, sentence }) = found {
        seen.insert(kind);
        let marked = BTreeSet::from_iter(cells.clone());
        match expected[0] {
            Tactic::Win => assert_eq!(marked, filled(board, mover, column)),
            Tactic::Block => {
                assert!(marked.is_superset(&filled(board, mover.opponent(), column)));
                assert!(marks_only_threats(board, mover.opponent(), &cells));
                assert_eq!(sentence.contains("can still win"), can_win(&after));
            }
            Tactic::OnlySafeMove => assert!(marks_only_threats(board, mover.opponent(), &cells)),
            Tactic::DoubleThreat | Tactic::Zugzwang => {
                assert!(marks_only_threats(&after, mover, &cells))
            }
        }
    }
    if let Some(fault) = explain_mistake(board, column) {
        seen.insert(fault.kind);
        let (position, tactic) = match fault.kind {
            Kind::Misses(tactic) => (board, tactic),
            Kind::Allows(tactic) => (&after, tactic),
            Kind::Plays(_) => panic!("a mistake is not explained by its own merit"),
        };
        let named = named_column(&fault);
        assert!(tactics(position, named).contains(&tactic));
        assert!(marks_only_threats(
            &position.after(named).unwrap(),
            position.to_move(),
            &fault.cells
        ));
        if position.size().cells() - position.stones() <= 8 {
            assert!(Twin::default().score_of(position, named) > 0);
        }
    } else {
        assert!(after.winner().is_some() || !can_win(board) && !can_win(&after));
    }
}

#[test]
fn every_reason_is_true_and_none_is_overlooked() {
    let seen = std::cell::RefCell::new(HashSet::new());
    let positions = prop_oneof![endings(4), endings(7), endings(14), endings(26)];
    let test = |(board, _): (Board, _)| {
        board.moves().for_each(|column| check(&board, column, &mut seen.borrow_mut()));
        Ok(())
    };
    TestRunner::new(seeded(1500)).run(&positions, test).unwrap();
    // Five tactics, and the three that win both missed and allowed.
    assert_eq!(seen.borrow().len(), 11, "{seen:?}");
}

#[test]
fn the_words_name_the_columns() {
    let said = |moves: &str, column| explain_move(&board(moves), column).map(|it| it.sentence);
    assert_eq!(said("4455", 3).unwrap(), "it makes two threats at once, in columns 2 and 6");
    assert_eq!(said("31313", 3).unwrap(), "it blocks column 3, where the opponent would make four");
    assert_eq!(said("4", 4), None);
    // Both threats were there before this move, which passes over them.
    assert_eq!(said("445531", 7), None);
    let fault = explain_mistake(&board("445"), 5).unwrap();
    assert!(fault.sentence.starts_with("it allows the reply in column 3, which makes two threats"));
    assert_eq!(fault.cells, [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1)]);
}
