//! Frogs, and graphs that are written in another format and read back.
#![no_main]

use unriddle_classics::frogs;
use unriddle_classics::graph::{Format, FormatHint, Graph, read};
use unriddle_fuzz::puzzles;

const FORMATS: [Format; 6] = [
    Format::LispAdjacency,
    Format::LispEdges,
    Format::JsonAdjacency,
    Format::JsonEdges,
    Format::Csv,
    Format::Dot,
];

/// The vertices and edges, whose order a format need not keep.
fn contents(graph: &Graph) -> Vec<String> {
    let edges = graph.edges().map(|edge| format!("{edge:?}"));
    let mut all: Vec<_> = graph.vertices().map(str::to_owned).chain(edges).collect();
    all.sort();
    all
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    puzzles(frogs::read(text));
    // The length picks the format, so that a run stays short.
    let format = FORMATS[text.len() % FORMATS.len()];
    for hint in [FormatHint::default(), format.into()] {
        for graph in puzzles(read(text, hint)) {
            let written = graph.write(format);
            let again = read(&written, format.into()).single().expect(&written);
            assert_eq!(contents(&again), contents(&graph), "{written}");
        }
    }
});
