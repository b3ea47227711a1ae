//! The steps of the textbook algorithms and the check of a heuristic, against plain twins.

use proptest::prelude::*;
use unriddle_classics::graph::{Graph, Laboratory, Puzzle, read_heuristic};
use unriddle_search::{Audit, Fate, Limits, Method, Outcome, Stop, Trace};

use crate::{graph, seeded};

const VERTICES: usize = 7;
const GOAL: usize = VERTICES - 1;
const FAR: u32 = 1000;

type Edges = Vec<(usize, usize, u32)>;

/// Loops, parallel edges and free ones are among them.
fn edges() -> impl Strategy<Value = Edges> {
    prop::collection::vec((0..VERTICES, 0..VERTICES, 0..9_u32), 8..20)
}

fn estimates() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(0..7_u32, GOAL).prop_map(|some| [some, vec![0]].concat())
}

fn written(edges: &Edges) -> Graph {
    let edges: Vec<_> =
        edges.iter().map(|(from, to, cost)| format!("({from} {to} {cost})")).collect();
    graph(&format!("((0 1 2 3 4 5 6) ({}))", edges.join(" ")))
}

fn laboratory<'a>(graph: &'a Graph, from: &str, to: &str, estimates: &str) -> Laboratory<'a> {
    let heuristic = read_heuristic(estimates, graph, to).unwrap();
    Laboratory::new(Puzzle::new(graph, from, to).unwrap(), Some(&heuristic), &Limits::new())
        .unwrap()
        .unwrap()
}

fn numbered<'a>(graph: &'a Graph, estimates: &[u32]) -> Laboratory<'a> {
    let rows =
        estimates.iter().enumerate().map(|(vertex, estimate)| format!("{vertex},{estimate}\n"));
    laboratory(graph, "0", "6", &rows.collect::<String>())
}

fn method(name: &str) -> Method {
    name.parse().unwrap()
}

/// A node as its vertex, g and f.
fn node(trace: &Trace, place: usize) -> (usize, f64, f64) {
    let node = &trace.nodes[place];
    (trace.labels[node.state].typed.parse().unwrap(), node.g, node.f)
}

/// Weighted A* as it is done on paper: each expansion, followed by its frontier.
fn on_paper(edges: &Edges, estimates: &[u32], weight: f64) -> Vec<Vec<(usize, f64, f64)>> {
    let entry = |vertex: usize, g: f64| (vertex, g, g + weight * f64::from(estimates[vertex]));
    let (mut open, mut best, mut steps) = (vec![entry(0, 0.0)], [f64::MAX; VERTICES], Vec::new());
    best[0] = 0.0;
    while !open.is_empty() && open[0].0 != GOAL {
        let taken = open.remove(0);
        for &(_, to, cost) in edges.iter().filter(|edge| edge.0 == taken.0) {
            if taken.1 + f64::from(cost) < best[to] {
                best[to] = taken.1 + f64::from(cost);
                open.retain(|it| it.0 != to);
                open.insert(0, entry(to, best[to]));
            }
        }
        open.sort_by(|one, other| {
            one.2.total_cmp(&other.2).then(estimates[one.0].cmp(&estimates[other.0]))
        });
        steps.push([&[taken], &open[..]].concat());
    }
    steps
}

/// Bellman and Ford's.
fn distances(edges: &Edges) -> [u32; VERTICES] {
    let mut distances = [FAR; VERTICES];
    distances[GOAL] = 0;
    for &(from, to, cost) in edges.iter().cycle().take(VERTICES * edges.len()) {
        distances[from] = distances[from].min(distances[to] + cost);
    }
    distances
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_star_has_the_steps_that_are_worked_on_paper(edges in edges(), estimates in estimates()) {
        let graph = written(&edges);
        for (name, weight) in [("astar", 1.0), ("weighted-astar:1.25", 1.25)] {
            let trace = numbered(&graph, &estimates).run(&method(name), 500, &Limits::new()).unwrap().1;
            let steps = trace.steps.iter().map(|step| {
                [&step.node].into_iter().chain(&step.frontier).map(|&it| node(&trace, it)).collect::<Vec<_>>()
            });
            prop_assert_eq!(steps.collect::<Vec<_>>(), on_paper(&edges, &estimates, weight));
        }
    }

    #[test]
    fn the_head_of_each_frontier_is_expanded_next(edges in edges(), estimates in estimates()) {
        let graph = written(&edges);
        let (laboratory, limits) = (numbered(&graph, &estimates), Limits::new().with_nodes(100));
        for name in "dfs dfs:path dfs:no-memory bfs dijkstra greedy astar idastar idastar:path beam:2".split(' ') {
            let (report, trace) = laboratory.run(&method(name), 500, &limits).unwrap();
            prop_assert_eq!(trace.steps.len() as u64, report.stats().expanded, "{}", name);
            for pair in trace.steps.windows(2) {
                let is_new_root = trace.nodes[pair[1].node].parent.is_none();
                prop_assert_eq!(pair[0].frontier.first(), Some(&pair[1].node).filter(|_| !is_new_root), "{}", name);
            }
        }
    }

    #[test]
    fn recording_changes_no_search_and_marks_its_route(edges in edges(), estimates in estimates()) {
        let graph = written(&edges);
        let (laboratory, limits) = (numbered(&graph, &estimates), Limits::new().with_nodes(100));
        let least = distances(&edges)[0];
        for name in "dfs bfs iddfs dijkstra bidirectional greedy astar idastar:path beam:2".split(' ') {
            let (report, trace) = laboratory.run(&method(name), 500, &limits).unwrap();
            let plain = laboratory.run(&method(name), 0, &limits).unwrap().0;
            prop_assert_eq!((report.solution(), report.stats()), (plain.solution(), plain.stats()));
            prop_assert_eq!(trace.steps.len() as u64, report.stats().expanded);
            prop_assert!(least == FAR || !matches!(report.outcome(), Outcome::Unsolvable(_)));
            let Some(route) = report.solution() else { continue };
            if ["dijkstra", "bidirectional"].contains(&name) {
                prop_assert_eq!(route.cost(), least.to_string());
            }
            let marked = trace.nodes.iter().filter(|it| it.is_on_path).map(|it| &trace.labels[it.state].typed);
            let marked: std::collections::BTreeSet<_> = marked.collect();
            prop_assert_eq!(marked, route.vertices().iter().collect(), "{}", name);
        }
    }

    #[test]
    fn a_check_agrees_with_the_definitions(edges in edges(), estimates in estimates(), most in 0..7_u64) {
        let (graph, distances) = (written(&edges), distances(&edges));
        let audit = numbered(&graph, &estimates).audit(&Limits::new());
        let too_high = (0..VERTICES).filter(|&it| estimates[it] > distances[it]).map(|it| distances[it]);
        prop_assert_eq!(audit.inadmissible.as_ref().map(|it| it.cost), too_high.min().map(f64::from));
        let is_steep = |&(from, to, cost): &(usize, usize, u32)| estimates[from] > estimates[to] + cost;
        prop_assert_eq!(audit.inconsistent.is_some(), edges.iter().any(is_steep));
        let rated = (0..VERTICES).filter(|&it| (1..FAR).contains(&distances[it]));
        let ratios: Vec<f64> = rated.map(|it| f64::from(estimates[it]) / f64::from(distances[it])).collect();
        let mean = (!ratios.is_empty()).then(|| ratios.iter().sum::<f64>() / ratios.len() as f64);
        prop_assert_eq!((audit.mean_ratio, audit.measured, audit.stop), (mean, 7, None));

        let part = numbered(&graph, &estimates).audit(&Limits::new().with_nodes(most));
        prop_assert_eq!((part.stop, part.stats.expanded, part.measured), (Some(Stop::Nodes), most, 0));
        prop_assert!(part.inadmissible.is_none() || audit.inadmissible.is_some());
        prop_assert!(part.inconsistent.is_none() || audit.inconsistent.is_some());
    }
}

#[test]
fn a_dearer_path_to_a_vertex_is_a_duplicate() {
    let graph = graph("S,A,1\nS,B,5\nA,B,1\nA,S,1\nB,G,1\nS,Z,9");
    let trace = laboratory(&graph, "S", "G", "S,0\nA,0\nB,0\nZ,0")
        .run(&method("astar"), 9, &Limits::new())
        .unwrap()
        .1;
    let names = trace.nodes.iter().map(|node| trace.labels[node.state].typed.as_str());
    let fates: Vec<_> = names.zip(trace.fates(3).into_iter().map(|it| it.0)).collect();
    use Fate::{Duplicate, End, Expanded, Waiting};
    let expected = [
        ("S", Expanded(0)),
        ("A", Expanded(1)),
        ("B", Duplicate),
        ("Z", Waiting),
        ("B", Expanded(2)),
        ("S", Duplicate),
        ("G", End),
    ];
    assert_eq!(fates, expected);
}

#[test]
fn a_false_dead_end_proves_nothing() {
    let graph = graph("S,A,1\nA,G,1");
    let laboratory = laboratory(&graph, "S", "G", "S,2\nA,inf");
    let report = laboratory.run(&method("astar"), 0, &Limits::new()).unwrap().0;
    assert!(matches!(report.outcome(), Outcome::Stopped { reason: Stop::GaveUp, .. }));
    assert_eq!(laboratory.audit(&Limits::new()).inadmissible.unwrap().state, "A");
}

#[test]
fn floats_of_seventeen_digits_are_searched_and_summed_exactly() {
    let graph = graph("S,A,1414.2135623730951\nA,G,0.14142135623730951\nS,G,1415");
    let laboratory = laboratory(&graph, "S", "G", "S,1414.3549837293324\nA,0.14142135623730951");
    let report = laboratory.run(&method("astar"), 0, &Limits::new()).unwrap().0;
    assert_eq!(report.solution().unwrap().cost(), "1414.35498372933240951");
    let Audit { inadmissible, inconsistent, .. } = laboratory.audit(&Limits::new());
    assert_eq!((inadmissible, inconsistent), (None, None));
}

#[test]
fn estimates_are_read_as_people_write_them() {
    let graph = graph("New York,B,2\nB,São,3");
    let estimates = |text: &str| {
        let trace = laboratory(&graph, "New York", "São", text)
            .run(&method("astar"), 9, &Limits::new())
            .unwrap()
            .1;
        trace.nodes.iter().map(|node| node.h).collect::<Vec<_>>()
    };
    for text in [
        "New York,4.5\nB,3\nSão,0",
        "New York,4.5 / B,3",
        "Straight lines\r\ncity;km\r\n\"New York\";4,5\r\nB;3\r\n",
        "# by air\nNew York 4.5\nB   3\nSa\u{303}o 0",
        "New York\t4.5\t\nB\t3\t",
        "km;city\n4,5;New York\n3;B",
        "city,km,note\nNew York,4.5,by air\nB,3,",
        "New York: 4.5\nB: 3",
        "h(New York) = 4.5\nh(B)=3",
        "| city | h |\n|---|---|\n| New York | 4.5 |\n| B | 3 |",
        r#"{"New York": 4.5, "B": "3", "S\u00e3o": 0}"#,
        "[('New York', 4.5), ('B', 3)]",
        "((|New York| 4.5) (B . 3))",
    ] {
        assert_eq!(estimates(text), [4.5, 3.0, 0.0], "{text}");
    }
    for (text, error) in [
        ("New York,4\nb,3", "line 2, column 1: the graph has no vertex `b`; did you mean `B`?"),
        ("New York,4", "found no estimate for `B`"),
        ("New York,4\nB,-1", "line 2, column 1: found `-1`; expected an estimate of 0 or more"),
        ("B,1\nNew York,B,2", "line 2, column 1: found `New York,B,2`; expected a vertex and"),
        ("New York,far\nB,1", "line 1, column 1: found `far`"),
        ("B,1\nNew York,4\nB,2", "line 3, column 1: `B` has two estimates"),
        (
            "B,1\nNew York,4,5",
            "line 2, column 1: found `New York,4,5`; expected a vertex and its estimate",
        ),
        ("{\"B\": 1, \"New York\"}", "expected a vertex and its estimate"),
    ] {
        let found = read_heuristic(text, &graph, "São").unwrap_err().to_string();
        assert!(found.contains(error), "{text}: {found}");
    }
}
