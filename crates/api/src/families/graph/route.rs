//! `graph route`, `graph compare` and `graph check-heuristic`.

use unriddle_classics::graph::{self, Graph, Laboratory, Proof, Puzzle, present, read_heuristic};
use unriddle_search::Method;

use super::reading::{Read, Reading, admitted};
use crate::families::in_option;
use crate::families::laboratory::{Allowance, HeuristicCheck, Runs, Searched, Stepping, checked};
use crate::families::prelude::*;

const UNINFORMED: &str = "dfs,bfs,iddfs,dijkstra,bidirectional";
const INFORMED: &str = "greedy,astar,weighted-astar,idastar,beam";

#[derive(Deserialize, JsonSchema)]
pub(super) struct Question {
    /// The vertex to start at
    #[schemars(title = "VERTEX", extend("type" = ["string", "number"], "format" = "vertex"))]
    from: String,
    /// The vertex to end at
    #[schemars(title = "VERTEX", extend("type" = ["string", "number"], "format" = "vertex"))]
    to: String,
    /// The estimated cost to the end: a file, or its text, with a vertex and its estimate on each line
    #[schemars(title = "ESTIMATES", extend("type" = ["string", "array", "object", "null"]))]
    heuristic: Option<SecondInput>,
    #[schemars(flatten)]
    pub reading: Reading,
}

/// `puzzle` made ready for the textbook algorithms, with the estimates in `heuristic`.
fn laboratory<'a>(
    (graph, puzzle, to): (&Graph, Puzzle<'a>, &str),
    heuristic: Option<&SecondInput>,
    limits: &Limits,
) -> Result<Laboratory<'a>, Failure> {
    let heuristic = heuristic.map(|text| read_heuristic(&text.0, graph, to)).transpose();
    let heuristic = heuristic.map_err(|error| in_option("heuristic", &error))?;
    Ok(Laboratory::new(puzzle, heuristic.as_ref(), limits)??)
}

/// Find the cheapest route between two vertices, or prove that there is none
#[derive(Deserialize, JsonSchema)]
pub(super) struct RouteOptions {
    #[schemars(flatten)]
    pub question: Question,
    /// Search with dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar, weighted-astar, idastar or
    /// beam; settings follow colons, as in dfs:path or beam:2 [default: astar with a heuristic]
    algorithm: Option<Spelled<Method>>,
    #[schemars(flatten)]
    stepping: Stepping,
}

/// A route, which is the cheapest unless an algorithm was named.
#[derive(Serialize, JsonSchema)]
pub(super) struct Route {
    #[serde(flatten)]
    found: Option<Found>,
    #[serde(flatten)]
    searched: Searched,
}

#[derive(Serialize, JsonSchema)]
struct Found {
    /// Its vertices.
    route: Vec<String>,
    /// The number of its edges.
    length: u64,
    /// The exact sum of their weights.
    #[schemars(extend("format" = "decimal"))]
    cost: String,
    /// Whether it is proved that no route is cheaper.
    optimal: bool,
}

impl Refutation for Proof {
    fn words(&self) -> (&'static str, String) {
        (self.name(), self.to_string())
    }
}

pub(super) fn route(options: &RouteOptions, read: Read, job: &Job) -> Answered<Route> {
    let (graph, limits) = admitted(read, job)?;
    let (Question { from, to, heuristic, .. }, traced) =
        (&options.question, options.stepping.traced(job));
    let (puzzle, clock) = (Puzzle::new(&graph, from, to)?, Meter::start(&limits));
    let implied = match (heuristic, traced) {
        (Some(_), _) => "astar".parse().ok(),
        (None, 0) => None,
        (None, _) => if graph.is_weighted() { "dijkstra" } else { "bfs" }.parse().ok(),
    };
    let method = options.algorithm.as_deref().cloned().or(implied);
    let least = graph::solve(&puzzle, &limits)?;
    let (report, trace) = match &method {
        None => (least.clone(), Default::default()),
        Some(method) => {
            let laboratory =
                laboratory((&graph, puzzle, to), heuristic.as_ref(), &clock.limits_left())?;
            // An algorithm with no memory goes round a cycle for ever.
            let allowance = Allowance::at_least(&clock.limits_left(), graph.edges().len());
            laboratory.run(method, traced, &allowance.one_of(1))?
        }
    };
    let certificate = |meter: &mut Meter| graph::certificate(&puzzle, report.solution(), meter);
    let mut reply = job.certify(Reply::of(&report), &clock, &certificate)?;
    if let Outcome::Unsolvable(proof) = report.outcome() {
        let mut words = format!("no route leads from {} to {}; {proof}", quoted(from), quoted(to));
        if puzzle.is_joined_undirected(&clock.limits_left()) == Some(true) {
            words += "; there is one if edges go both ways, as with --undirected";
        }
        reply = reply.explained(words);
    }
    let found = report.solution().map(|it| Found {
        route: it.vertices().to_vec(),
        length: it.length(),
        cost: it.cost().to_owned(),
        optimal: least.solution().is_some_and(|least| least.cost() == it.cost()),
    });
    let reply =
        reply.presented(move |out| present::route(&graph, report.solution(), least.outcome(), out));
    let (reply, searched) = options.stepping.tell(reply, method.as_ref(), trace, job)?;
    Ok((reply, Route { found, searched }))
}

/// Run several algorithms on one route, and set their work side by side
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    pub question: Question,
    /// The algorithms, with commas between them: dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar,
    /// weighted-astar, idastar, beam [default: the first five, and with a heuristic all]
    #[schemars(extend("x-alias" = "algorithm"))]
    algorithms: Vec<Spelled<Method>>,
}

pub(super) fn compare(options: &CompareOptions, read: Read, job: &Job) -> Answered<Comparison> {
    let (graph, limits) = admitted(read, job)?;
    let (Question { from, to, heuristic, .. }, mut runs) = (&options.question, Runs::new(job));
    let (puzzle, allowance) =
        (Puzzle::new(&graph, from, to)?, Allowance::at_least(&limits, graph.edges().len()));
    let laboratory = laboratory((&graph, puzzle, to), heuristic.as_ref(), &limits)?;
    let mut methods: Vec<Method> = options.algorithms.iter().map(|it| it.0.clone()).collect();
    if methods.is_empty() {
        let informed = INFORMED.split(',').filter(|_| heuristic.is_some());
        methods.extend(UNINFORMED.split(',').chain(informed).flat_map(str::parse));
    }
    job.reserve(methods.len(), Run::BYTES)?;
    let least = graph::solve(&puzzle, &allowance.one_of(1))?;
    for (done, method) in methods.iter().enumerate() {
        let (trial, time) =
            job.timed(|| laboratory.run(method, 0, &allowance.one_of(methods.len() - done)));
        let report = trial?.0;
        let run =
            runs.add(method, Reply::of(&report), report.solution().map(graph::Route::length), time);
        if let Some(route) = report.solution() {
            run.cost = graph.is_weighted().then(|| route.cost().to_owned());
            run.excess = least.solution().map(|least| Amount(route.excess_over(least)));
        }
    }
    Ok(runs.compared())
}

/// Check that a heuristic is admissible and consistent at every vertex
#[derive(Deserialize, JsonSchema)]
pub(super) struct CheckOptions {
    /// The vertex that the estimates are for
    #[schemars(title = "VERTEX", extend("type" = ["string", "number"], "format" = "vertex"))]
    to: String,
    /// The estimated cost to it: a file, or its text, with a vertex and its estimate on each line
    #[schemars(title = "ESTIMATES", extend("type" = ["string", "array", "object"]))]
    heuristic: SecondInput,
    /// Changes nothing, so that the options of a route can be used as they are
    #[schemars(title = "VERTEX", extend("type" = ["string", "number", "null"], "format" = "vertex"))]
    from: Option<String>,
    #[schemars(flatten)]
    pub reading: Reading,
}

pub(super) fn check(options: &CheckOptions, read: Read, job: &Job) -> Answered<HeuristicCheck> {
    let (graph, limits) = admitted(read, job)?;
    let (to, clock) = (&options.to, Meter::start(&limits));
    let puzzle = Puzzle::new(&graph, options.from.as_ref().unwrap_or(to), to)?;
    let audit = laboratory((&graph, puzzle, to), Some(&options.heuristic), &limits)?
        .audit(&clock.limits_left());
    Ok(checked(&audit))
}
