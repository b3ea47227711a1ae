//! Several algorithms in turn on one puzzle.

use std::time::Duration;

use unriddle_search::{Experiment, Method, Stats, Trial, Unsupported};

use super::allowance::Allowance;
use crate::families::prelude::*;
use crate::present::comparison;
use crate::protocol::{Head, Work};

/// The parts of an answer, as they are made. Together they are as grave as the gravest, and `stopped` if a
/// limit cut any short.
pub(crate) struct Runs<'a> {
    job: &'a Job<'a>,
    whole: Reply,
    pub all: Vec<Run>,
    /// What stopped the last of them.
    pub last_stop: Option<Stop>,
}

impl<'a> Runs<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self {
            job,
            whole: Reply { has_runs: true, ..Reply::done(None) },
            all: Vec::new(),
            last_stop: None,
        }
    }

    /// Counts a part that is no [`Run`], and gives the fields around its own.
    pub fn count(&mut self, part: &Reply, time: Duration) -> (Head, Work) {
        let (mut stats, standing) = (self.whole.stats, self.whole.standing.max(part.standing));
        stats += part.stats;
        self.last_stop = part.stop;
        let stop = part.stop.filter(|&it| it != Stop::GaveUp).or(self.whole.stop);
        self.whole = Reply { standing, stats, has_runs: true, ..Reply::done(stop) };
        (self.job.head(part), Work::new(part.stats, part.counts_states, Some(time)))
    }

    /// Adds the run of `algorithm`, which ended in `reply` with a solution of `length`.
    pub fn add(
        &mut self,
        algorithm: impl ToString,
        reply: Reply,
        length: Option<u64>,
        time: Duration,
    ) -> &mut Run {
        let (head, stats) = self.count(&Reply { counts_states: true, ..reply }, time);
        self.all.push_mut(Run {
            head,
            algorithm: algorithm.to_string(),
            length,
            effective_branching_factor: length.and_then(|it| branching_factor(stats.generated, it)),
            stats,
            ..Run::default()
        })
    }

    /// Adds a run that another answer has made.
    pub fn adopt(&mut self, run: Run) {
        let stops = [Stop::Time, Stop::Nodes, Stop::Memory, Stop::Cancelled, Stop::GaveUp];
        let mut stats = Stats::default();
        (stats.expanded, stats.generated) = (run.stats.expanded, run.stats.generated);
        let reply = Reply::done(stops.into_iter().find(|&stop| run.is_stopped_by(stop)));
        self.count(&reply.stats(stats), Duration::ZERO);
        self.all.push(run);
    }

    /// The reply of them all, with no words yet.
    pub fn into_parts(self) -> (Reply, Vec<Run>) {
        (self.whole, self.all)
    }

    /// The answer of `compare`.
    pub fn compared(self) -> (Reply, Comparison) {
        let runs = self.all.clone();
        (self.whole.presented(move |out| comparison::present(&self.all, out)), Comparison { runs })
    }
}

/// The b of a uniform tree of `depth` that has as many nodes below its root as were `generated`:
/// b + b² + ... + b^depth = generated. This is Russell and Norvig's definition.
fn branching_factor(generated: u64, depth: u64) -> Option<f64> {
    let (nodes, depth) = (generated as f64, depth as f64);
    let (mut low, mut high) = (1.0, nodes);
    while high - low > 1e-6 * low {
        let b = f64::midpoint(low, high);
        *if b * (b.powf(depth) - 1.0) / (b - 1.0) < nodes { &mut low } else { &mut high } = b;
    }
    (depth > 0.0 && nodes >= depth).then(|| (high * 1e3).round() / 1e3)
}

/// The generic algorithms to compare.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Choices {
    /// The algorithms, with commas between them: dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar,
    /// weighted-astar, idastar, beam; settings follow colons, as in bfs:symmetry or beam:100
    #[schemars(extend("x-alias" = "algorithm"))]
    pub algorithms: Vec<Spelled<Method>>,
    /// Run each algorithm that takes a heuristic, and names none, with each of these
    #[schemars(extend("x-alias" = "heuristic"))]
    pub heuristics: Vec<String>,
    /// Skip the proofs that need no search, to see what search does without them
    pub no_precheck: bool,
}

/// A puzzle that the generic algorithms can run on.
pub(crate) trait Subject {
    type Solution;
    type Proof: Refutation;
    type Best;
    /// The algorithms to compare when none is named.
    const USUAL: &str;

    fn run(&self, experiment: Experiment<'_>, limits: &Limits) -> TrialOf<Self>;

    fn length(solution: &Self::Solution) -> u64;

    /// The shortest length, for when no optimal algorithm has found it.
    fn optimum(&self, limits: &Limits) -> Option<u64>;
}

pub(crate) type TrialOf<S> = Result<
    Trial<<S as Subject>::Solution, <S as Subject>::Proof, <S as Subject>::Best>,
    Unsupported,
>;

impl Choices {
    fn methods(&self, usual: &str) -> Vec<Method> {
        let usual = usual.split(',').filter(|_| self.algorithms.is_empty()).flat_map(str::parse);
        let variants = |method: Method| {
            let guided =
                |name: &String| method.clone().or_heuristic(&name.trim().to_ascii_lowercase());
            let mut each: Vec<Method> = self.heuristics.iter().map(guided).collect();
            each.dedup();
            if each.is_empty() { vec![method] } else { each }
        };
        self.algorithms.iter().map(|it| it.0.clone()).chain(usual).flat_map(variants).collect()
    }

    /// Adds a run of each algorithm to `runs`, and gives those. `later` runs of the caller's own will want time too.
    pub fn compare<'a, S: Subject>(
        &self,
        subject: &S,
        (allowance, later): (&Allowance, usize),
        runs: &'a mut Runs<'_>,
    ) -> Result<&'a mut [Run], Failure> {
        let (job, first) = (runs.job, runs.all.len());
        job.reserve(self.algorithms.len(), self.heuristics.len() * size_of::<Method>())?;
        let methods = self.methods(S::USUAL);
        if !self.heuristics.is_empty() && !methods.iter().any(Method::is_informed) {
            return Err(Failure::unsuitable(
                "none of these algorithms takes a heuristic; add astar or idastar",
            ));
        }
        let attempt = |method, limits: Limits| {
            subject.run(Experiment { method, prechecks: !self.no_precheck, traced: 0 }, &limits)
        };
        job.reserve(methods.len(), Run::BYTES)?;
        // A rehearsal finds an unsuitable method before time is spent, and keeps table building out of the times.
        for method in &methods {
            let _ = attempt(method, allowance.one_of(1).with_nodes(0))?;
        }
        let mut optimum = None;
        for (done, method) in methods.iter().enumerate() {
            let (trial, time) =
                job.timed(|| attempt(method, allowance.one_of(methods.len() - done + later)));
            let report = trial?.report;
            let length = report.solution().map(S::length);
            if length.is_some_and(|it| method.is_optimal() && *optimum.get_or_insert(it) != it) {
                return Err(Mismatch::new(format!(
                    "{method} and another optimal algorithm differ in length"
                ))
                .into());
            }
            runs.add(method, Reply::of(&report), length, time);
        }
        let own = &mut runs.all[first..];
        if own.iter().any(|run| run.length.is_some()) {
            let optimum = optimum.or_else(|| subject.optimum(&allowance.one_of(1 + later)));
            own.iter_mut().for_each(|run| run.measure_against(optimum));
        }
        Ok(own)
    }
}
