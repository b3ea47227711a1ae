//! One generic algorithm in the place of a family's tuned solver.

use unriddle_search::{Experiment, Method};

use super::Stepping;
use crate::families::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Choice {
    /// Search with dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar, weighted-astar, idastar or
    /// beam; settings follow colons, as in bfs:symmetry, dfs:no-memory or beam:100
    pub algorithm: Option<Spelled<Method>>,
    /// Guide the algorithm with this heuristic
    pub heuristic: Option<String>,
    /// Skip the proofs that need no search, to see what search does without them
    pub no_precheck: bool,
    #[schemars(flatten)]
    pub stepping: Stepping,
}

impl Choice {
    /// The algorithm that was asked for. An option that only a generic one heeds implies `usual`.
    pub fn method(&self, job: &Job, usual: &str) -> Result<Option<Method>, Failure> {
        let is_implied =
            self.heuristic.is_some() || self.no_precheck || self.stepping.traced(job) > 0;
        let method = self
            .algorithm
            .as_deref()
            .cloned()
            .or_else(|| is_implied.then(|| usual.parse().ok())?);
        let Some(heuristic) = self.heuristic.as_deref().map(str::to_ascii_lowercase) else {
            return Ok(method);
        };
        match method.map(|method| method.or_heuristic(&heuristic)) {
            Some(method) if method.heuristic() != Some(&heuristic) => {
                Err(Failure::unsuitable(match method.is_informed() {
                    true => format!("{method} names its heuristic already; leave out --heuristic"),
                    false => format!("{method} takes no heuristic; try astar or idastar"),
                }))
            }
            method => Ok(method),
        }
    }

    pub fn experiment<'a>(&self, method: &'a Method, job: &Job) -> Experiment<'a> {
        Experiment { method, prechecks: !self.no_precheck, traced: self.stepping.traced(job) }
    }
}
