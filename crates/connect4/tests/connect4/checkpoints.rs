use std::io;
use std::sync::{Arc, Mutex};

use unriddle_connect4::{Board, Checkpoint, Size, read};
use unriddle_search::Limits;
use unriddle_store::Format;

use crate::twin::{bookless, size};

/// The score if the search ends, its nodes, and the file after a run that began with `file`.
fn run(
    board: &Board,
    file: Option<&[u8]>,
    table_bytes: u64,
    nodes: u64,
) -> (Option<i32>, u64, Vec<u8>) {
    let saved = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&saved);
    let save = move |bytes: &[u8]| {
        *sink.lock().unwrap() = bytes.to_vec();
        Ok(())
    };
    let checkpoint = Arc::new(Checkpoint::new(board.size(), file, save).unwrap());
    let solver = bookless().with_table_size(table_bytes).with_checkpoint(checkpoint);
    let report = solver.solve(board, &Limits::new().with_threads(1).with_nodes(nodes)).unwrap();
    let file = saved.lock().unwrap().clone();
    (report.solution().map(|it| it.score()), report.stats().expanded, file)
}

fn position(moves: &str, columns: usize, rows: usize) -> Board {
    read(moves, size(columns, rows), None).single().unwrap().board().clone()
}

#[test]
fn runs_that_are_each_too_short_add_up_to_the_same_score_on_every_layout() {
    let boards = [
        position("4444412", 7, 6),
        position("878565", 9, 4),
        position("318695338945556128838927", 9, 7),
    ];
    for board in boards {
        let (score, nodes, _) = run(&board, None, u64::MAX, u64::MAX);
        let mut latest = run(&board, None, u64::MAX, nodes / 4);
        assert_eq!(latest.0, None);
        for _ in 0..11 {
            latest = run(&board, Some(&latest.2), u64::MAX, nodes / 4);
        }
        assert_eq!((latest.0, latest.1), (score, 0), "{}", board.size());
    }
}

#[test]
fn a_long_run_with_a_small_table_keeps_the_costly_proofs_of_an_earlier_one() {
    let (first, second) = (position("4444412", 7, 6), position("1", 7, 6));
    let (score, _, file) = run(&first, None, u64::MAX, u64::MAX);
    let (_, _, later) = run(&second, Some(&file), 0, 1_000_000);
    let (again, nodes, _) = run(&first, Some(&later), u64::MAX, u64::MAX);
    assert_eq!((again, nodes), (score, 0));
    assert!(later != file && later.len() < 2_000_000);
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_not_replaced() {
    const FORMAT: Format = Format { kind: *b"c4search", version: 1 };
    let refusal = |file: &[u8]| {
        Checkpoint::new(size(4, 1), Some(file), |_| panic!("it was replaced"))
            .unwrap_err()
            .to_string()
    };
    let entry = |key: u128, bounds: [u8; 2]| {
        FORMAT.seal(&[&[4, 1][..], &key.to_le_bytes(), &bounds, &[1]].concat())
    };
    assert!(Checkpoint::new(size(4, 1), Some(&entry(0x55, [0, 0])), |_| Ok(())).is_ok());
    // A column with no marker, a cell off the board, bounds that cross, and a score past any win's.
    for file in
        [entry(0x54, [0, 0]), entry(0x155, [0, 0]), entry(0x55, [1, 0]), entry(0x55, [9, 9])]
    {
        assert!(refusal(&file).contains("cut short or changed"));
    }
    assert!(refusal(&FORMAT.seal(&[7, 6])).contains("is for 7x6, and the board is 4x1"));
    assert!(refusal(&Format { version: 2, ..FORMAT }.seal(&[4, 1])).contains("needs a newer"));
    assert!(refusal(b"4453").contains("another kind of file"));
}

#[test]
fn a_save_that_fails_is_told_and_the_search_goes_on() {
    let only_empty = |bytes: &[u8]| match bytes.len() {
        ..100 => Ok(()),
        _ => Err(io::Error::other("the disk is full")),
    };
    let checkpoint = Arc::new(Checkpoint::new(Size::STANDARD, None, only_empty).unwrap());
    let solver = bookless().with_checkpoint(Arc::clone(&checkpoint));
    assert!(solver.solve(&position("4444412", 7, 6), &Limits::new()).unwrap().solution().is_some());
    assert!(checkpoint.failure().unwrap().contains("the disk is full"));
}
