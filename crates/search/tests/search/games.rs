//! Minimax and alpha-beta, against a plain recursion and against games with known answers.

use std::cmp::Ordering;

use proptest::prelude::*;
use unriddle_search::{AlphaBeta, Game, Limits, Minimax, Outcome, Search, Space, Stop, Worth};

use crate::spaces::seeded;

/// Take one, two or three from a heap; whoever takes the last wins. Multiples of four are lost.
struct Nim;

impl Space for Nim {
    type State = u32;
    type Move = u32;

    fn moves(&self, &heap: &u32, visit: impl FnMut(u32)) {
        (1..=heap.min(3)).for_each(visit);
    }

    fn apply(&self, heap: &u32, taken: &u32) -> u32 {
        heap - taken
    }
}

impl Game for Nim {
    fn result(&self, &heap: &u32) -> Option<Ordering> {
        (heap == 0).then_some(Ordering::Less)
    }
}

/// Layers of states, each with its evaluation and its moves into the next layer. A state without
/// moves, or in the last layer, ends the game by the sign of its evaluation.
#[derive(Debug)]
struct Layers(Vec<Vec<(i32, Vec<usize>)>>);

impl Space for Layers {
    type State = (usize, usize);
    type Move = usize;

    fn moves(&self, &(layer, place): &(usize, usize), visit: impl FnMut(usize)) {
        self.0[layer][place].1.iter().copied().for_each(visit);
    }

    fn apply(&self, &(layer, _): &(usize, usize), &place: &usize) -> (usize, usize) {
        (layer + 1, place)
    }
}

impl Game for Layers {
    fn result(&self, &(layer, place): &(usize, usize)) -> Option<Ordering> {
        let (evaluation, moves) = &self.0[layer][place];
        (moves.is_empty() || layer + 1 == self.0.len()).then(|| evaluation.cmp(&0))
    }

    fn evaluate(&self, &(layer, place): &(usize, usize)) -> i32 {
        self.0[layer][place].0
    }
}

const WON: i32 = 1000;

fn plain(game: &Layers, state: (usize, usize), depth: u32) -> i32 {
    match game.result(&state) {
        Some(result) => result as i32 * (WON - state.0 as i32),
        None if depth == 0 => game.evaluate(&state),
        None => {
            let replies = game.0[state.0][state.1].1.iter().map(|&place| (state.0 + 1, place));
            replies.map(|reply| -plain(game, reply, depth - 1)).max().unwrap()
        }
    }
}

fn as_number(worth: Worth) -> i32 {
    match worth {
        Worth::Win(moves) => WON - moves as i32,
        Worth::Loss(moves) => moves as i32 - WON,
        Worth::Estimate(value) => value,
        _ => 0,
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_setting_gives_the_value_of_plain_minimax(
        layers in prop::collection::vec(
            prop::collection::vec((-3..=3, prop::collection::vec(0..5_usize, 0..5)), 5), 8,
        ),
        depth in 1..9_u32,
    ) {
        let (game, limits) = (Layers(layers), Limits::new());
        let expected = plain(&game, (0, 0), depth);
        let pruned = AlphaBeta::new().with_depth(depth);
        let settings = [pruned, pruned.with_table(0), pruned.with_table(3), pruned.with_deepening(false)];
        let reports = settings.map(|setting| setting.search(&game, (0, 0)).run(&limits));
        let full = Minimax::new(depth).search(&game, (0, 0)).run(&limits);
        prop_assert!(reports[3].stats().generated <= full.stats().generated);
        for report in reports.iter().chain([&full]) {
            let decision = report.solution().unwrap();
            prop_assert_eq!(as_number(decision.worth()), expected);
            if let Some(&place) = decision.best() {
                prop_assert_eq!(-plain(&game, (1, place), depth - 1), expected);
            }
            if !matches!(decision.worth(), Worth::Estimate(_)) {
                prop_assert_eq!(plain(&game, (0, 0), 99), expected);
            }
        }
    }
}

#[test]
fn nim_is_won_by_leaving_a_multiple_of_four() {
    for heap in 1..60 {
        let report = AlphaBeta::new().search(&Nim, heap).run(&Limits::new());
        let decision = report.solution().unwrap();
        match heap % 4 {
            0 => assert_eq!(decision.worth(), Worth::Loss(heap / 2)),
            extra => {
                assert_eq!(decision.best(), Some(&extra));
                assert_eq!(decision.worth(), Worth::Win(heap / 4 * 2 + 1));
            }
        }
    }
}

#[test]
fn a_stopped_search_gives_its_last_full_depth() {
    let report = AlphaBeta::new().search(&Nim, 100_000).run(&Limits::new().with_nodes(500));
    let Outcome::Stopped { reason: Stop::Nodes, best: Some(decision) } = report.outcome() else {
        panic!("{report:?}");
    };
    assert!(decision.depth() > 3 && decision.best().is_some());
    assert_eq!(decision.worth(), Worth::Estimate(0));
}

#[test]
fn a_line_of_a_million_moves_overflows_no_stack() {
    let mut search = AlphaBeta::new().with_deepening(false).search(&Nim, 1_000_000);
    let report = search.run(&Limits::new().with_nodes(1_000_000));
    assert_eq!(report.stats().expanded, 1_000_000);
}
