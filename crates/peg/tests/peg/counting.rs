//! Counts against published figures, and against brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;
use unriddle_peg::{Census, Puzzle, Scope, Solver};
use unriddle_search::{Limits, MemoryBudget, Outcome, Stop};

use crate::twin::{Cells, children, pegs, small_boards, written};
use crate::{cases, puzzle};

fn census(puzzle: &Puzzle, scope: Scope) -> Census {
    Solver::new().count(puzzle, scope, &Limits::new().with_threads(2)).solution().unwrap().clone()
}

#[test]
fn the_english_layouts_have_their_published_positions_and_solutions() {
    for (name, pegs, positions, solutions) in [
        ("cross", 6, 24, "2"),
        ("plus", 9, 153, "16"),
        ("fireplace", 11, 718, "4"),
        ("pyramid", 16, 84_191, "5071224"),
        ("up-arrow", 17, 68_522, "1942100"),
        ("diamond", 24, 9_172_387, "51986959602344"),
    ] {
        let census = census(&puzzle(name, None, "d4"), Scope::Solutions);
        assert_eq!(census.peg_counts().next(), Some(pegs));
        assert_eq!(
            (census.reachable().positions, census.solutions()),
            (positions, Some(solutions))
        );
    }
}

#[test]
fn the_english_game_has_its_published_figures() {
    let census = census(&puzzle("english", None, "d4"), Scope::Games);
    let (reachable, winning) = (census.reachable(), census.winning().unwrap());
    assert_eq!((reachable.positions, reachable.distinct), (187_636_299, 23_475_688));
    assert_eq!((winning.positions, winning.distinct), (13_428_122, 1_679_072));
    assert_eq!(census.solutions(), Some("40861647040079968"));
    assert_eq!(census.games(), Some("577116156815309849672"));
    assert_eq!(format!("{:.9e}", census.random_win_probability().unwrap()), "1.348881958e-8");
}

#[test]
fn the_five_row_triangle_has_its_published_games() {
    for (vacancy, positions, games, wins, odds) in [
        ("a1", 3016, "568630", "29760", "145.74"),
        ("a2", 2377, "294543", "14880", "291.47"),
        ("a3", 4237, "1149568", "85258", "141.05"),
        ("b3", 1651, "137846", "1550", "579.26"),
    ] {
        let census = census(&puzzle("triangle5", Some(vacancy), "any"), Scope::Games);
        assert_eq!(census.reachable().positions, positions);
        assert_eq!((census.games(), census.solutions()), (Some(games), Some(wins)));
        assert_eq!(format!("{:.2}", 1.0 / census.random_win_probability().unwrap()), odds);
    }
}

#[test]
fn sets_give_the_counts_of_a_bitmap_that_does_not_fit() {
    for (name, goal) in [("pyramid", "any"), ("up-arrow", "d4"), ("up-arrow", "a4")] {
        let (puzzle, cramped) =
            (puzzle(name, None, goal), Limits::new().with_memory(MemoryBudget::new(30 << 20)));
        let [sets, bitmap] = [cramped, Limits::new()].map(|limits| {
            let census =
                Solver::new().count(&puzzle, Scope::Games, &limits).solution().unwrap().clone();
            let layers: Vec<_> = census
                .peg_counts()
                .map(|it| (census.reachable_with(it), census.winning_with(it)))
                .collect();
            format!(
                "{layers:?} {:?} {:?} {:.9e}",
                census.solutions(),
                census.games(),
                census.random_win_probability().unwrap()
            )
        });
        assert_eq!(sets, bitmap, "{name} to {goal}");
    }
}

#[test]
fn independent_jumps_come_in_any_order_on_lines_of_any_length() {
    for padding in [0, 40, 100] {
        let line = |unit: &str| format!("{}{}", "_".repeat(padding), unit.repeat(9));
        let census = census(&puzzle(&line("XOO_"), None, &line("X__O")), Scope::Games);
        let padded = self::census(&puzzle(&line("XOO_X___________"), None, "any"), Scope::Games);
        assert_eq!((census.reachable().positions, census.solutions()), (512, Some("362880")));
        assert_eq!(
            (padded.games(), padded.solutions(), padded.random_win_probability()),
            (Some("362880"), Some("0"), Some(0.0))
        );
    }
}

#[test]
fn a_count_that_runs_out_of_memory_keeps_its_positions() {
    let limits = Limits::new().with_memory(MemoryBudget::new(72 << 20));
    let report = Solver::new().count(&puzzle("diamond", None, "d4"), Scope::Games, &limits);
    let Outcome::Stopped { reason: Stop::Memory, best: Some(census) } = report.outcome() else {
        panic!("{report:?}")
    };
    assert_eq!((census.reachable().positions, census.games()), (9_172_387, None));
}

/// The solutions, the games and the chance of one peg from `cells`.
fn brute_force(cells: &Cells, known: &mut BTreeMap<Cells, (u128, u128, f64)>) -> (u128, u128, f64) {
    if let Some(&counts) = known.get(cells) {
        return counts;
    }
    let (children, won) = (children(cells), u8::from(pegs(cells) == 1));
    let mut sum = (won.into(), children.is_empty().into(), won.into());
    for child in &children {
        let (solutions, games, chance) = brute_force(child, known);
        sum = (sum.0 + solutions, sum.1 + games, sum.2 + chance / children.len() as f64);
    }
    known.insert(cells.clone(), sum);
    sum
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn counts_on_small_boards_are_those_of_brute_force(start in small_boards()) {
        prop_assume!(written(&start).contains('_'));
        let mut known = BTreeMap::new();
        let (solutions, games, chance) = brute_force(&start, &mut known);
        let census = census(&puzzle(&written(&start), None, "any"), Scope::Games);
        prop_assert_eq!(census.reachable().positions as usize, known.len());
        let winning = known.values().filter(|counts| counts.0 > 0).count();
        prop_assert_eq!(census.winning().unwrap().positions as usize, winning);
        prop_assert_eq!(census.solutions().unwrap(), solutions.to_string());
        prop_assert_eq!(census.games().unwrap(), games.to_string());
        prop_assert!((census.random_win_probability().unwrap() - chance).abs() < 1e-12);
    }
}
