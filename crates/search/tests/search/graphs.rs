//! Every algorithm on random graphs, against Floyd-Warshall.

use proptest::prelude::*;
use unriddle_search::{
    AStar, Algorithm, Beam, Bidirectional, DepthFirst, Exhausted, IdaStar, Limits, Memory, Outcome,
    PathIn, Report, Search, Stop,
};

use crate::spaces::{Graph, seeded, with_each_complete_algorithm};

const VERTICES: usize = 9;
const STARTS: [usize; 2] = [0, 1];
const GOALS: [usize; 2] = [7, 8];

/// The least total from each vertex to any goal.
fn floyd_warshall(graph: &Graph, weigh: impl Fn(u64) -> u64) -> [Option<u64>; VERTICES] {
    let far = u64::MAX / 4;
    let mut distance: [[u64; VERTICES]; VERTICES] =
        std::array::from_fn(|from| std::array::from_fn(|to| if from == to { 0 } else { far }));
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
    distance.map(|row| GOALS.map(|goal| row[goal]).into_iter().min().filter(|&total| total < far))
}

fn from_a_start(totals: [Option<u64>; VERTICES]) -> Option<u64> {
    STARTS.into_iter().filter_map(|start| totals[start]).min()
}

fn is_goal(vertex: &usize) -> bool {
    GOALS.contains(vertex)
}

/// The cost and the moves of a report's path, once it is seen to be a real one; `None` if the report
/// proves that there is none.
fn checked(graph: &Graph, report: Report<PathIn<Graph>>) -> Option<(u64, u64)> {
    let Some(path) = report.solution() else {
        assert_eq!(report.outcome(), &Outcome::Unsolvable(Exhausted));
        return None;
    };
    assert!(STARTS.contains(&path.states()[0]) && is_goal(path.end()));
    for (edge, ends) in path.moves().iter().zip(path.states().windows(2)) {
        assert!(graph.0.contains(edge) && [edge.0, edge.1] == ends);
    }
    assert_eq!(path.cost(), path.moves().iter().map(|edge| edge.2).sum::<u64>());
    Some((path.cost(), path.moves().len() as u64))
}

/// Costs include nothing at all, and more than 32 bits hold.
fn graphs() -> impl Strategy<Value = Graph> {
    let cost = prop_oneof![6 => 0..6_u64, 1 => (1_u64 << 31)..(1 << 34)];
    prop::collection::vec((0..VERTICES, 0..VERTICES, cost), 0..28).prop_map(Graph)
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The heuristic is admissible and, being a random share of the truth, seldom consistent.
    #[test]
    fn every_algorithm_keeps_its_promise(graph in graphs(), shares in prop::array::uniform9(0..=4_u64)) {
        let totals = floyd_warshall(&graph, |cost| cost);
        let (cheapest, fewest) = (from_a_start(totals), from_a_start(floyd_warshall(&graph, |_| 1)));
        let heuristic = |&vertex: &usize| match totals[vertex] {
            Some(total) => total * shares[vertex] / 4,
            None if shares[vertex] == 4 => u64::MAX,
            None => shares[vertex],
        };
        with_each_complete_algorithm!(heuristic, |name, algorithm| {
            let found = checked(&graph, algorithm.search_from(&graph, STARTS, is_goal).run(&Limits::new()));
            prop_assert_eq!(found.is_some(), cheapest.is_some(), "{}", name);
            match name {
                "dijkstra" | "astar" | "idastar" => prop_assert_eq!(found.map(|path| path.0), cheapest, "{}", name),
                "bfs" | "iddfs" | "beam" => prop_assert_eq!(found.map(|path| path.1), fewest, "{}", name),
                "weighted-astar" => prop_assert!(found.map(|path| path.0) <= cheapest.map(|cost| 2 * cost)),
                _ => {}
            }
        });
        let least_cost = graph.0.iter().map(|edge| edge.2).min().unwrap_or(0);
        for algorithm in [Bidirectional::new(), Bidirectional::new().with_least_cost(least_cost)] {
            let found = checked(&graph, algorithm.search(&graph, STARTS, GOALS).run(&Limits::new()));
            prop_assert_eq!(found.map(|path| path.0), cheapest);
        }
    }

    #[test]
    fn a_search_that_has_skipped_states_never_says_unsolvable(graph in graphs(), size in 1..4_usize) {
        let (is_solvable, limits) = (from_a_start(floyd_warshall(&graph, |_| 1)).is_some(), Limits::new());
        let beam = Beam::new(|&vertex: &usize| vertex as u64, size).search_from(&graph, STARTS, is_goal).run(&limits);
        let shallow = DepthFirst::new().with_depth(size).search_from(&graph, STARTS, is_goal).run(&limits);
        for report in [beam, shallow] {
            if !matches!(report.outcome(), Outcome::Stopped { reason: Stop::GaveUp, .. }) {
                prop_assert_eq!(checked(&graph, report).is_some(), is_solvable);
            }
        }
    }

    #[test]
    fn an_observer_sees_a_tree_of_every_expansion(graph in graphs()) {
        with_each_complete_algorithm!(|_: &usize| 0, |name, algorithm| {
            let mut seen: Vec<(u64, usize)> = Vec::new();
            let report = algorithm.search_from(&graph, STARTS, is_goal).run_observed(&Limits::new(), |node| {
                let parent = node.parent.map(|id| seen.iter().rfind(|earlier| earlier.0 == id).unwrap().1);
                let has_edge = |from| graph.0.iter().any(|edge| (edge.0, edge.1) == (from, *node.state));
                assert!(parent.map_or(STARTS.contains(node.state), has_edge), "{name}");
                seen.push((node.id, *node.state));
            });
            prop_assert_eq!(report.stats().expanded, seen.len() as u64, "{}", name);
        });
    }
}

#[test]
fn without_memory_a_cycle_traps_depth_first_search_and_a_dead_end_does_not() {
    let (cycle, forks) = (
        Graph(vec![(0, 1, 1), (1, 2, 1), (2, 0, 1), (2, 8, 1)]),
        Graph(vec![(0, 1, 1), (1, 2, 3), (0, 2, 1)]),
    );
    let (naive, limits) =
        (DepthFirst::new().with_memory(Memory::None), Limits::new().with_nodes(1000));
    assert!(matches!(
        naive.search(&cycle, 0, is_goal).run(&limits).outcome(),
        Outcome::Stopped { reason: Stop::Nodes, .. }
    ));
    assert_eq!(checked(&forks, naive.search(&forks, 0, is_goal).run(&limits)), None);
    assert_eq!(
        checked(&forks, IdaStar::new(|_: &usize| 0).search(&forks, 0, is_goal).run(&limits)),
        None
    );
}

#[test]
fn the_counters_of_a_small_search_are_the_ones_worked_by_hand() {
    let graph =
        Graph(vec![(0, 1, 1), (0, 2, 1), (1, 2, 1), (1, 3, 1), (2, 3, 1), (3, 8, 1), (3, 4, 1)]);
    let counts = |report: Report<PathIn<Graph>>| {
        (report.stats().expanded, report.stats().generated, report.stats().peak_states)
    };
    // 0, 1, 2 and 3 are expanded, and all their edges are followed.
    assert_eq!(
        counts(unriddle_search::BreadthFirst::new().search(&graph, 0, is_goal).run(&Limits::new())),
        (4, 7, 6)
    );
    // It runs straight down 0, 1, 2, 3, 8, and makes no other child.
    assert_eq!(counts(DepthFirst::new().search(&graph, 0, is_goal).run(&Limits::new())), (4, 4, 5));
    // With the true distances it expands only 0, one of 1 and 2, and 3.
    let exact = |&vertex: &usize| [3, 2, 2, 1, 9, 9, 9, 0, 0][vertex];
    assert_eq!(counts(AStar::new(exact).search(&graph, 0, is_goal).run(&Limits::new())).0, 3);
}

#[test]
fn with_no_start_there_is_no_path() {
    with_each_complete_algorithm!(|_: &usize| 0, |name, algorithm| {
        let report = algorithm.search_from(&Graph(vec![]), [], is_goal).run(&Limits::new());
        assert_eq!(report.outcome(), &Outcome::Unsolvable(Exhausted), "{name}");
    });
}
