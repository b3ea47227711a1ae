//! The generic algorithms, against Floyd-Warshall and under every limit.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle_search::{
    Bailout, BreadthFirst, Cancel, Exhausted, IdaStar, Limits, MemoryBudget, Outcome, Search,
    Space, Step, Stop,
};

const VERTICES: usize = 8;

/// Edges as (from, to, cost).
struct Graph(Vec<(usize, usize, u64)>);

impl Space for Graph {
    type State = usize;
    type Move = (usize, u64);

    fn moves(&self, &vertex: &usize, visit: impl FnMut((usize, u64))) {
        self.0.iter().filter(|edge| edge.0 == vertex).map(|edge| (edge.1, edge.2)).for_each(visit);
    }

    fn apply(&self, _: &usize, edge: &(usize, u64)) -> usize {
        edge.0
    }

    fn cost(&self, _: &usize, edge: &(usize, u64)) -> u64 {
        edge.1
    }
}

fn floyd_warshall(graph: &Graph, weigh: impl Fn(u64) -> u64) -> Option<u64> {
    let far = u64::MAX / 4;
    let mut distance = [[far; VERTICES]; VERTICES];
    for &(from, to, cost) in &graph.0 {
        distance[from][to] = distance[from][to].min(weigh(cost));
    }
    for via in 0..VERTICES {
        for from in 0..VERTICES {
            for to in 0..VERTICES {
                distance[from][to] =
                    distance[from][to].min(distance[from][via] + distance[via][to]);
            }
        }
    }
    Some(distance[0][VERTICES - 1]).filter(|&total| total < far)
}

/// The whole numbers, where each leads to the next.
struct Counting;

impl Space for Counting {
    type State = u64;
    type Move = ();

    fn moves(&self, _: &u64, mut visit: impl FnMut(())) {
        visit(());
    }

    fn apply(&self, number: &u64, (): &()) -> u64 {
        number + 1
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn both_searches_agree_with_floyd_warshall(
        edges in prop::collection::vec((0..VERTICES, 0..VERTICES, 1..5_u64), 0..20),
    ) {
        let graph = Graph(edges);
        let last = |&vertex: &usize| vertex == VERTICES - 1;
        let fewest = BreadthFirst::new().search(&graph, 0, last).run(&Limits::new());
        match floyd_warshall(&graph, |_| 1) {
            None => prop_assert_eq!(fewest.outcome(), &Outcome::Unsolvable(Exhausted)),
            Some(moves) => {
                prop_assert_eq!(fewest.solution().unwrap().moves().len() as u64, moves);
                let blind = IdaStar::new(|_: &usize| 0);
                let cheapest = blind.search(&graph, 0, last).run(&Limits::new());
                let path = cheapest.solution().unwrap();
                prop_assert_eq!(Some(path.cost()), floyd_warshall(&graph, |cost| cost));
                prop_assert_eq!(path.states().last(), Some(&(VERTICES - 1)));
            }
        }
    }
}

#[test]
fn ida_star_exhausts_a_space_without_cycles() {
    let graph = Graph(vec![(0, 1, 1), (1, 2, 3), (0, 2, 1)]);
    let mut search = IdaStar::new(|_: &usize| 0).search(&graph, 0, |&vertex: &usize| vertex == 5);
    assert_eq!(search.run(&Limits::new()).outcome(), &Outcome::Unsolvable(Exhausted));
}

#[test]
fn a_path_of_a_million_moves_overflows_no_stack() {
    let heuristic = |&number: &u64| 1_000_000 - number;
    let mut search = IdaStar::new(heuristic).search(&Counting, 0, |&n: &u64| n == 1_000_000);
    assert_eq!(search.run(&Limits::new()).solution().unwrap().cost(), 1_000_000);
    assert!(matches!(search.step(1), Step::Solved(path) if path.cost() == 1_000_000));
}

#[test]
fn each_limit_gives_its_own_reason() {
    let thrown = Cancel::new();
    thrown.cancel();
    for (limits, expected) in [
        (Limits::new().with_nodes(5000), Stop::Nodes),
        (Limits::new().with_time(std::time::Duration::from_millis(1)), Stop::Time),
        (Limits::new().with_memory(MemoryBudget::new(1 << 20)), Stop::Memory),
        (Limits::new().with_cancel(thrown), Stop::Cancelled),
    ] {
        let report = BreadthFirst::new().search(&Counting, 0, |_: &u64| false).run(&limits);
        assert_eq!(report.into_outcome(), Outcome::Stopped { reason: expected, best: None });
    }
}

#[test]
fn a_stopped_search_goes_on_where_it_was() {
    let mut search = BreadthFirst::new().search(&Counting, 0, |&number: &u64| number == 100);
    assert_eq!(search.run(&Limits::new().with_nodes(60)).stats().expanded, 60);
    let rest = search.run(&Limits::new());
    assert_eq!((rest.stats().expanded, rest.solution().unwrap().cost()), (40, 100));
}

#[test]
fn an_observer_sees_progress_and_can_cancel() {
    let cancel = Cancel::new();
    let limits = Limits::new().with_cancel(cancel.clone()).with_progress(move |progress| {
        if progress.stats.expanded > 3000 {
            cancel.cancel();
        }
    });
    let report = BreadthFirst::new().search(&Counting, 0, |_: &u64| false).run(&limits);
    assert!((3001..6000).contains(&report.stats().expanded));
}

#[test]
fn a_failing_callback_hands_back_its_own_error() {
    let bailout = Bailout::new();
    let check = |number: u64| if number < 7 { Ok(false) } else { Err(format!("at {number}")) };
    let goal = |&number: &u64| bailout.guard(|| check(number)).unwrap_or(false);
    let result = bailout
        .run(&Limits::new(), |limits| BreadthFirst::new().search(&Counting, 0, goal).run(limits));
    assert_eq!(result.unwrap_err(), "at 7");
}
