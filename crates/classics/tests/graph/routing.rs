//! Routes, against Floyd and Warshall's algorithm.

use proptest::prelude::*;
use unriddle_classics::graph::{Graph, Proof, Puzzle, Route, solve};
use unriddle_search::{Limits, MemoryBudget, Outcome, Stop};

use crate::{graph, seeded};

fn outcome(graph: &Graph, from: &str, to: &str, limits: &Limits) -> Outcome<Route, Proof, ()> {
    solve(&Puzzle::new(graph, from, to).unwrap(), limits).unwrap().into_outcome()
}

fn route(graph: &Graph, from: &str, to: &str) -> Option<Route> {
    match outcome(graph, from, to, &Limits::new()) {
        Outcome::Solved(route) => Some(route),
        _ => None,
    }
}

#[test]
fn the_classroom_graph_has_routes_one_way_only() {
    let graph = graph("((A (B C D)) (B (C D)) (C ()) (D ()))");
    assert_eq!(route(&graph, "A", "D").unwrap().vertices(), ["A", "D"]);
    assert_eq!(route(&graph, "C", "C").unwrap().vertices(), ["C"]);
    assert_eq!(route(&graph, "D", "A"), None);
}

#[test]
fn a_search_ends_on_cycles() {
    for weight in ["", "0", "1e300"] {
        let graph = graph(&format!("A,B,{weight}\nB,C,{weight}\nC,A,{weight}\nD,A,{weight}"));
        let proof = Proof::Exhaustion { reached: 3 };
        assert_eq!(outcome(&graph, "A", "D", &Limits::new()), Outcome::Unsolvable(proof));
    }
}

#[test]
fn sums_are_exact() {
    let tiny = format!("1{}.{}1", "0".repeat(30), "0".repeat(29));
    for (first, second, direct, cost) in [
        ("0.1", "0.2", "0.30000000000000004", "0.3"),
        ("1.50", "25e-1", "4.01", "4"),
        ("18446744073709551615", "1", "18446744073709551617", "18446744073709551616"),
        ("1e30", "1e-30", "1.000000000000000000000000000000000000001e30", &tiny),
        ("-0", "0.0", "1e-400", "0"),
    ] {
        let graph = graph(&format!("A,C,{direct}\nA,B,{first}\nB,C,{second}"));
        let route = route(&graph, "A", "C").unwrap();
        assert_eq!((route.length(), route.cost()), (2, cost));
    }
}

#[test]
fn a_limit_is_no_proof() {
    for weight in ["", "1", "1e300"] {
        let graph = graph(&format!("A,B,{weight}\nB,C,{weight}\nC,D,{weight}"));
        let cramped = Limits::new().with_memory(MemoryBudget::new(8));
        for (limits, reason) in
            [(Limits::new().with_nodes(1), Stop::Nodes), (cramped, Stop::Memory)]
        {
            assert_eq!(outcome(&graph, "A", "D", &limits), Outcome::Stopped { reason, best: None });
        }
    }
}

const VERTICES: usize = 8;

fn floyd_warshall(edges: &[(usize, usize, u128)]) -> [[Option<u128>; VERTICES]; VERTICES] {
    let mut least = std::array::from_fn(|from| std::array::from_fn(|to| (from == to).then_some(0)));
    let lower = |cell: &mut Option<u128>, cost| *cell = Some(cell.map_or(cost, |it| it.min(cost)));
    edges.iter().for_each(|&(from, to, cost)| lower(&mut least[from][to], cost));
    for via in 0..VERTICES {
        for (from, to) in (0..VERTICES * VERTICES).map(|it| (it / VERTICES, it % VERTICES)) {
            if let Some((first, second)) = least[from][via].zip(least[via][to]) {
                lower(&mut least[from][to], first + second);
            }
        }
    }
    least
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Weights are in thousandths. The three kinds take the three algorithms.
    #[test]
    fn routes_agree_with_floyd_warshall(
        drawn in prop::collection::vec((0..VERTICES, 0..VERTICES, 0..9_u128, 0..9_u128), 0..20),
        scale in prop::sample::select(vec![None, Some(125), Some(1_u128 << 100)]),
    ) {
        let cost = |large, small| scale.map_or(1000, |scale| large * scale + small);
        let edges: Vec<_> = drawn.iter().map(|&(from, to, large, small)| (from, to, cost(large, small))).collect();
        let weight = |cost| scale.map(|_| format!("{cost}e-3")).unwrap_or_default();
        let lists: String = edges.iter().map(|(from, to, cost)| format!("({from} {to} {})", weight(cost))).collect();
        let graph = graph(&format!("((0 1 2 3 4 5 6 7) ({lists}))"));
        for (from, row) in floyd_warshall(&edges).into_iter().enumerate() {
            for (to, least) in row.into_iter().enumerate() {
                let found = route(&graph, &from.to_string(), &to.to_string()).map(|route| {
                    let (whole, fraction) = route.cost().split_once('.').unwrap_or((route.cost(), ""));
                    format!("{whole}{fraction:0<3}").parse::<u128>().unwrap()
                });
                prop_assert_eq!(found, least);
            }
        }
    }
}
