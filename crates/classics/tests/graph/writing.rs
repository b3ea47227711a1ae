//! Converting and reversing.

use proptest::prelude::*;
use serde_json::json;
use unriddle_classics::graph::{Format, Graph};

use crate::{FORMATS, graph, seeded};

const ADJACENCY: &str = "((A (B C D)) (B (C D)) (C ()) (D ()))";
const EDGES: &str = "((A B C D) ((A B) (A C) (A D) (B C) (B D)))";
#[test]
fn the_classroom_lists_convert_into_each_other() {
    assert_eq!(graph(ADJACENCY).write(Format::LispEdges), EDGES);
    assert_eq!(graph(EDGES).write(Format::LispAdjacency), ADJACENCY);
}

#[test]
fn edges_may_come_in_any_order() {
    let shuffled = graph("((A B C D) ((B C) (A B) (B D) (A C) (A D)))");
    assert_eq!(shuffled.write(Format::LispAdjacency), ADJACENCY);
}

#[test]
fn the_classroom_graph_reverses() {
    let reversed = graph(ADJACENCY).reversed().write(Format::LispAdjacency);
    assert_eq!(reversed, "((A ()) (B (A)) (C (A B)) (D (A B)))");
}

#[test]
fn each_format_holds_weights_and_a_vertex_without_edges() {
    let written = FORMATS.map(|format| graph("((A ((B 2.50))) (B ()) (C ()))").write(format));
    let expected = [
        "((A ((B 2.50))) (B ()) (C ()))",
        "((A B C) ((A B 2.50)))",
        r#"{"A": {"B": 2.50}, "B": {}, "C": {}}"#,
        r#"{"vertices": ["A", "B", "C"], "edges": [["A", "B", 2.50]]}"#,
        "from,to,weight\nA,B,2.50\nC,,",
        "digraph {\n  A;\n  B;\n  C;\n  A -> B [weight=2.50, label=2.50];\n}",
    ];
    assert_eq!(written, expected);
}

#[test]
fn nested_arrays_stay_nested_arrays() {
    let edges = graph(r#"[["A", ["B"]], ["B", []]]"#).write(Format::JsonEdges);
    assert_eq!(edges, r#"[["A", "B"], [["A", "B"]]]"#);
}

#[test]
fn a_spreadsheet_gets_no_formula() {
    let csv = graph(r#"(("=1+1" "@x") ("-1" "+a"))"#).write(Format::Csv);
    assert_eq!(csv, "from,to\n\"'=1+1\",\"'@x\"\n-1,\"'+a\"");
}

#[test]
fn a_name_that_looks_like_rows_of_another_table_survives_csv() {
    let original = graph(r#"{"A": ["to;weight\nA;B"], "to;weight\nA;B": []}"#);
    assert_eq!(graph(&original.write(Format::Csv)), original);
}

fn name() -> impl Strategy<Value = String> {
    let words = [
        "list",
        "quote",
        "nil",
        "define",
        "edges",
        "nodes",
        "from",
        "to",
        "weight",
        "digraph",
        "node",
        "New York",
        "Long Island",
        "Long Island 1",
        "Long Island 2",
        "1",
        "007",
        "2.5",
        "->",
        "sep=;",
        "null",
        "\\n",
    ];
    prop_oneof![
        prop::sample::select(words.to_vec()).prop_map(str::to_owned),
        "[-a1 =+@'\"\\\\|(){}\\[\\]<>,;:#%./\n\r\t\u{1b}\u{a0}\u{200b}\u{feff}é“”東]{0,4}",
    ]
}

/// Its edges are grouped by the vertex that they leave, as an adjacency list keeps them.
pub fn any_graph() -> impl Strategy<Value = Graph> {
    let weights = vec!["0", "-3", "1.234", "0.30000000000000004", "1e-7", "6.02E+23"];
    let edge = (0..6_usize, 0..6_usize, prop::option::of(prop::sample::select(weights)));
    (prop::collection::vec(name(), 0..6), prop::collection::vec(edge, 0..8)).prop_map(
        |(drawn, mut edges)| {
            let mut names = Vec::new();
            drawn
                .into_iter()
                .for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
            edges.retain(|&(from, to, _)| from.max(to) < names.len());
            edges.sort_by_key(|edge| edge.0);
            let edges: Vec<_> = edges
                .iter()
                .map(|&(from, to, weight)| json!([names[from], names[to], weight]))
                .collect();
            graph(&json!({"vertices": names, "edges": edges}).to_string())
        },
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_name_weight_and_order_survives_every_format(original in any_graph()) {
        for format in FORMATS {
            let text = original.write(format);
            prop_assert_eq!(&graph(&text), &original, "{}", text);
        }
    }
}
