use proptest::prelude::*;
use unriddle_connect4::{Board, Fate, History, Player, Size, Solver};
use unriddle_search::{Limits, Outcome};

use crate::twin::{Twin, board, bookless, endings, seeded, size};

fn play_out(board: &Board, line: &[usize]) -> Board {
    line.iter().fold(board.clone(), |board, &column| board.after(column).unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_column_and_every_step_of_the_line_agree_with_brute_force((board, _) in endings(10)) {
        let mut twin = Twin::default();
        let report = bookless().analyze_with_line(&board, &Limits::new()).unwrap();
        let analysis = report.solution().unwrap();
        for (column, value) in (1..).zip(analysis.columns()) {
            let expected = board.after(column).is_ok().then(|| twin.score_of(&board, column));
            prop_assert_eq!(value.map(|value| value.score()), expected);
        }
        let mut position = board;
        for &column in analysis.line().unwrap() {
            prop_assert_eq!(twin.score_of(&position, column), twin.score(&position));
            position.play(column).unwrap();
        }
        prop_assert!(position.is_finished());
    }
}

#[test]
fn a_review_finds_the_mistakes_that_brute_force_does() {
    let (mut twin, solver, mut found) = (Twin::default(), bookless(), 0);
    for seed in 1..60_usize {
        let (mut boards, mut columns) = (vec![Board::new(size(4, 4))], Vec::new());
        while let Some(board) = boards.last().filter(|board| !board.is_finished()) {
            let moves: Vec<usize> = board.moves().collect();
            columns.push(moves[(seed * (columns.len() + 3).pow(3) / 7) % moves.len()]);
            boards.push(board.after(*columns.last().unwrap()).unwrap());
        }
        let report =
            solver.review(&History::new(size(4, 4), &columns).unwrap(), &Limits::new()).unwrap();
        assert_eq!(report.solution().unwrap().moves().len(), columns.len());
        for (step, board) in report.solution().unwrap().moves().iter().zip(&boards) {
            let best = twin.score(board).signum();
            let holding: Vec<usize> =
                board.moves().filter(|&it| twin.score_of(board, it).signum() == best).collect();
            assert_eq!(step.mistake.is_none(), holding.contains(&step.column));
            if let Some(mistake) = &step.mistake {
                assert_eq!(mistake.holding, holding);
                assert_eq!(
                    play_out(&boards[step.number], &mistake.refutation).winner(),
                    step.played.winner()
                );
                found += 1;
            }
        }
    }
    assert!(found > 20);
}

#[test]
fn opening_on_the_edge_throws_away_the_win() {
    let game = History::new(Size::STANDARD, &[1]).unwrap();
    let report = Solver::new().review(&game, &Limits::new()).unwrap();
    let (step, mistake) = report.solution().unwrap().mistakes().next().unwrap();
    assert_eq!(
        (step.best.fate(), step.played.score(), &mistake.holding[..]),
        (Fate::Win, -2, &[4][..])
    );
    assert_eq!(play_out(game.board(), &mistake.refutation).winner(), Some(Player::Second));
}

#[test]
fn a_stopped_analysis_claims_no_value() {
    let report = bookless().analyze(&board("4455"), &Limits::new().with_nodes(1000)).unwrap();
    let Outcome::Stopped { best: Some(analysis), .. } = report.outcome() else {
        panic!("not stopped")
    };
    assert_eq!((analysis.value(), analysis.best_columns()), (None, vec![]));
    assert_eq!(analysis.columns()[2].map(|value| value.score()), Some(18));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_first_mistake_is_the_first_of_a_review(wishes in prop::collection::vec(1..=5_usize, 20), given in 0..4_usize) {
        let mut board = Board::new(size(5, 4));
        let columns: Vec<usize> = wishes.into_iter().filter(|&column| board.play(column).is_ok()).collect();
        let (solver, game) = (bookless(), History::new(size(5, 4), &columns).unwrap());
        let report = solver.review(&game, &Limits::new()).unwrap();
        let expected = report.solution().unwrap().mistakes().find(|(step, _)| step.number > given);
        let found = unriddle_connect4::first_mistake(&solver, &game, given, &Limits::new()).unwrap();
        prop_assert_eq!(
            found.map(|it| (it.number, it.thrown, it.holding)),
            expected.map(|(step, mistake)| (step.number, step.best.fate(), mistake.holding.clone()))
        );
    }
}
