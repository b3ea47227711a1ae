//! The options of every verb that searches.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use unriddle_text::{parse_bytes, parse_duration};

/// What a run may use. Whatever is left out takes the engine's default.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct Options {
    /// Stop each puzzle after this long, such as 500ms, 10s or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Stop each puzzle after expanding this many nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Keep all tables within this, such as 512M or 4G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory_limit: Option<u64>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,
    /// Seed whatever is left to chance [default: 0, or a new one where a verb makes something random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

impl Options {
    /// These options, with `defaults` where they say nothing.
    #[must_use]
    pub fn or(self, defaults: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(defaults.time_limit),
            node_limit: self.node_limit.or(defaults.node_limit),
            memory_limit: self.memory_limit.or(defaults.memory_limit),
            threads: self.threads.or(defaults.threads),
            seed: self.seed.or(defaults.seed),
        }
    }
}
