//! Each pruning rule against brute force, on every position of small boards and on random endings of
//! large ones.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use unriddle_search::{Limits, Meter};

use super::children::Node;
use super::cpu_dispatch::builds;
use super::follow_up::follow_up;
use super::key::{live_cells, merged_key};
use super::search::{Storage, Worker};
use super::transposition::{TableKey, Tables};
use crate::bitboard::{Bits, Geometry, Halves, Stones, fits_a_word};
use crate::{Board, Size, Value};

/// Minimax by the plain rules, with no pruning. It leaves the margin of every position below `board`
/// in `margins`.
fn brute_force(board: &Board, margins: &mut HashMap<Board, i64>) -> i64 {
    if let Some(value) = Value::of_finished(board) {
        return value.margin();
    }
    if let Some(&margin) = margins.get(board) {
        return margin;
    }
    let margin = board.children().map(|(_, child)| -brute_force(&child, margins)).max().unwrap();
    margins.insert(board.clone(), margin);
    margin
}

/// A random unfinished position with `empty` cells left, in which fours were avoided.
fn ending(size: Size, empty: usize, random: &mut Pcg64) -> Board {
    let mut board = Board::new(size);
    while board.stones() + empty < size.cells() {
        // Filling few columns first leaves tall empty ones, where parity has room to work.
        let quiet =
            board.children().map(|(_, child)| child).filter(|child| child.winner().is_none());
        let reach = random.random_range(2..=size.columns().max(2));
        board = quiet.take(reach).choose(random).unwrap_or_else(|| Board::new(size));
    }
    board
}

/// Every layout: a byte for each column, wide and tall boards in one word, and usual and unusual ones in two.
#[rustfmt::skip]
const SIZES: [(usize, usize); 20] = [
    (4, 4), (5, 4), (4, 5), (5, 5), (6, 5), (7, 6), (8, 7), (6, 3), (2, 6),
    (9, 4), (9, 5), (9, 6), (12, 4), (13, 1), (5, 11),
    (13, 4), (9, 7), (7, 10), (17, 4), (4, 17),
];

type Margins = HashMap<Board, i64>;

/// The true margins of some tens of thousands of positions, for each size.
static SOLVED: LazyLock<Vec<(Size, Margins)>> = LazyLock::new(|| {
    let mut random = Pcg64::seed_from_u64(4);
    let solve = |(columns, rows)| {
        let (size, mut margins) = (Size::new(columns, rows).unwrap(), HashMap::new());
        for _ in 0..200 {
            if margins.len() < 30_000 {
                brute_force(&ending(size, size.cells().min(12), &mut random), &mut margins);
            }
        }
        (size, margins)
    };
    SIZES.map(solve).into()
});

/// What `check` gives for each size, with the word that the solver uses for it.
macro_rules! for_each_size {
    ($check:ident) => {
        SOLVED.iter().map(|(size, margins)| match fits_a_word(*size) {
            true => (*size, $check::<u64>(Geometry::new(*size), margins)),
            false => (*size, $check::<Halves>(Geometry::new(*size), margins)),
        })
    };
}

/// Counts the draws with even gaps, draws with base cells, wins with even gaps, and wins by an odd threat.
fn check_following_up<B: Bits>(geometry: Geometry<B>, margins: &Margins) -> [usize; 4] {
    let mut seen = [0; 4];
    for (board, &margin) in margins {
        let Stones { own, other } = Stones::<B>::of(board);
        let empty = geometry.cells & !(own | other);
        let is_odd = empty.count() % 2 == 1;
        let result = follow_up(&geometry, other, own, geometry.threats(other, empty), is_odd);
        if result.holds {
            assert!(-margin >= result.margin, "{board:?}");
            let has_base = (geometry.playable(own | other) & geometry.top_parity).any();
            seen[if result.margin > 0 {
                2 + usize::from(is_odd)
            } else {
                usize::from(has_base)
            }] += 1;
        }
    }
    seen
}

#[test]
fn following_up_never_promises_too_much() {
    for (size, seen) in for_each_size!(check_following_up) {
        let has_room = size.columns() >= 7 && size.rows() >= 4;
        assert!(!has_room || seen.iter().all(|&count| count > 0), "{size}: {seen:?}");
    }
}

/// Counts the positions whose key is also another's.
fn check_keys<B: Bits>(geometry: Geometry<B>, margins: &Margins) -> usize {
    let mut by_key = HashMap::new();
    for (board, &margin) in margins {
        let Stones { own, other } = Stones::<B>::of(board);
        let key = |own: B, other: B| {
            let live = live_cells(&geometry, other, geometry.cells & !(own | other));
            merged_key(&geometry, other, own, live)
        };
        assert_eq!(*by_key.entry(key(own, other)).or_insert(margin), margin, "{board:?}");
        assert_eq!(key(geometry.mirrored(own), geometry.mirrored(other)), key(own, other));
    }
    margins.len() - by_key.len()
}

#[test]
fn positions_that_share_a_key_share_a_margin() {
    for (size, merged) in for_each_size!(check_keys) {
        assert!(merged > 100, "{size}: {merged}");
    }
}

/// For each build, the nodes of a probe on either side of the margin of every position.
fn check_builds<B: TableKey>(geometry: Geometry<B>, margins: &Margins) -> Vec<u64> {
    let size = Size::new(geometry.columns, geometry.rows).unwrap();
    let probe_all = |build| {
        let mut meter = Meter::start(&Limits::new());
        let tables = Tables::<B>::new(size, meter.memory()).unwrap();
        let storage = Storage { table_bytes: 0, checkpoint: None };
        let nodes = Worker::<B, 32>::run(&tables, storage, &mut meter, |worker| {
            worker.build = build;
            for (board, &margin) in margins {
                match Node::root(&geometry, Stones::of(board)) {
                    Err(decided) => assert_eq!(decided, margin, "{board:?}"),
                    Ok(node) => {
                        let found =
                            [margin, margin + 1].map(|beta| worker.search(&node, beta).ok());
                        assert_eq!(found, [Some(margin); 2], "{board:?}");
                    }
                }
            }
            Ok(worker.nodes)
        });
        nodes.unwrap()
    };
    builds(&geometry).into_iter().map(probe_all).collect()
}

#[test]
fn the_vector_builds_and_the_portable_one_are_right_and_search_the_same_nodes() {
    for (size, nodes) in for_each_size!(check_builds) {
        assert!(nodes.iter().all(|&count| count == nodes[0] && count > 0), "{size}: {nodes:?}");
    }
}
