//! Graphs, through the public interface.

mod limits;
mod reading;
mod routing;
mod stepping;
mod writing;

use proptest::test_runner::{Config, RngSeed};
use unriddle_classics::graph::{Format, Graph};

const FORMATS: [Format; 6] = [
    Format::LispAdjacency,
    Format::LispEdges,
    Format::JsonAdjacency,
    Format::JsonEdges,
    Format::Csv,
    Format::Dot,
];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn graph(text: &str) -> Graph {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
