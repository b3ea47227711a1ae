//! Graphs, through the public interface.

mod limits;
mod reading;
mod routing;
mod writing;

use proptest::test_runner::{Config, RngSeed};
use unriddle_classics::graph::Graph;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn graph(text: &str) -> Graph {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
