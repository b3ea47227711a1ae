//! `tiles solve`.

use std::path::PathBuf;

use unriddle_tiles::{
    self as tiles, Checkpoint, LowerBound, Metric, Notation, Plan, Proof, Puzzle, SNAKE_CELLS,
    Schedule, Split, certificate, present,
};

use super::moves::{BYTES_PER_MOVE, Bound, Moves, Rows, rows};
use super::setup::{Algorithm, AnyGoal, SNAKE, Tuning};
use super::stages::{Stages, finished};
use crate::engine::Fields;
use crate::families::checkpoint::{Resuming, out_of_date};
use crate::families::laboratory::{Choice, Searched, Stepping};
use crate::families::prelude::*;
use crate::protocol::Status;

/// Find the moves that bring a board to its goal, or show why there are none
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub setup: AnyGoal,
    #[schemars(flatten)]
    tuning: Tuning,
    /// Look only for a shortest solution of at most this many moves, and stop if there is none
    #[schemars(extend("x-conflicts" = ["subgoals", "algorithm", "heuristic", "no_precheck"]))]
    max_length: Option<u64>,
    /// Save how far the search for a shortest solution has come in this file now and then, and go on from
    /// there if it exists
    #[schemars(title = "FILE", extend("format" = "checkpoint"))]
    #[schemars(extend("x-conflicts" = ["subgoals", "algorithm", "heuristic", "no_precheck"]))]
    checkpoint: Option<PathBuf>,
    /// The checkpoint that all the boards share, once it has been read.
    #[serde(skip)]
    resumed: Resuming<Checkpoint>,
    /// Solve in stages: lists of tiles such as [[1,2],[3,4]], or X, Y, Z, top-row, left-column or 3x3.
    /// A stage may end in a region: [1,2,3,0 in rows 1-2], [1,2,3 using rows 1-2]
    #[schemars(extend("x-conflicts" = ["optimal", "tables", "heuristic"]))]
    subgoals: Option<Spelled<Schedule>>,
    /// How to write the moves [default: tiles]
    notation: Option<Spelled<Notation>>,
    /// Solve by snake, or search with dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar,
    /// weighted-astar, idastar or beam; settings follow colons, as in bfs:symmetry or beam:100
    #[schemars(extend("x-conflicts" = "tables"))]
    algorithm: Option<Spelled<Algorithm>>,
    /// Guide the algorithm by manhattan, misplaced, linear-conflict or tables
    #[schemars(extend("x-conflicts" = "tables"))]
    heuristic: Option<String>,
    /// Skip the proofs that need no search, to see what search does without them
    #[schemars(extend("x-conflicts" = "tables"))]
    no_precheck: bool,
    #[schemars(flatten)]
    stepping: Stepping,
}

/// The moves that bring a board to its goal.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Solution {
    #[serde(flatten)]
    moves: Option<Moves>,
    #[serde(flatten)]
    bound: Bound,
    #[serde(flatten)]
    searched: Searched,
    #[serde(flatten)]
    stages: Option<Stages>,
    /// The board that the snake leaves, if the goal cannot be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<Rows>,
    /// The two tiles that are exchanged on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    exchanged: Option<[u16; 2]>,
}

impl Solution {
    fn new(
        puzzle: &Puzzle,
        solution: Option<&tiles::Solution>,
        best: Option<&LowerBound>,
        notation: Notation,
    ) -> Self {
        let moves = solution.map(|it| Moves::new(puzzle.start(), it.moves(), notation));
        Self { moves, bound: Bound::new(solution, best), ..Self::default() }
    }
}

pub(super) fn answer(options: &SolveOptions, puzzle: Puzzle, job: &Job) -> Answered<Solution> {
    let is_snake = matches!(options.algorithm.as_deref(), Some(Algorithm(None)));
    let is_tuned = options.tuning.tables.is_some()
        || options.max_length.is_some()
        || options.checkpoint.is_some();
    if options.stepping.traced(job) > 0 && (is_snake || is_tuned || options.subgoals.is_some()) {
        return Err(Failure::unsuitable(
            "--trace and --steps show a textbook algorithm's search; try --algorithm astar alone",
        ));
    }
    let is_taught = options.subgoals.is_some()
        || options.algorithm.is_some()
        || options.heuristic.is_some()
        || options.no_precheck
        || options.stepping.traced(job) > 0;
    if is_taught && options.tuning.measure.metric() == Metric::MultiTile {
        return Err(Failure::unsuitable(
            "stages and textbook algorithms count single moves; leave out --metric to use them",
        ));
    }
    let notation = options.notation.map_or(Notation::Tiles, |it| it.0);
    let (asked, clock) = (job.certifies().then(|| puzzle.clone()), Meter::start(&job.limits));
    let (reply, answer) = match &options.subgoals {
        Some(schedule) => options.in_stages(puzzle, schedule, notation, job),
        None if is_snake => options.by_snake(puzzle, notation, job),
        None => options.by_search(puzzle, notation, job),
    }?;
    let Some(puzzle) = asked else { return Ok((reply, answer)) };
    // The snake gives its moves on a board that cannot be solved too.
    let moves = answer.moves.as_ref().filter(|_| reply.head.status == Status::Solved);
    let fewest_in = (answer.bound.optimal == Some(true)).then(|| options.tuning.measure.metric());
    let reply = job.certify(reply, &clock, &|meter| match moves {
        Some(moves) => certificate::solved(&puzzle, &moves.moves, fewest_in, meter),
        None => certificate::unsolvable(&puzzle, meter),
    })?;
    Ok((reply, answer))
}

/// Refuses a board that is too large for the snake, or a goal with `?`.
pub(super) fn check_snake(puzzle: &Puzzle) -> Result<(), Failure> {
    match puzzle.clone().with_whole_goal()?.start().tiles().len() {
        ..=SNAKE_CELLS => Ok(()),
        cells => Err(Failure::unsuitable(format!(
            "this board has {cells} cells; the snake takes up to {SNAKE_CELLS}"
        ))),
    }
}

impl Refutation for tiles::SnakeWalk {
    fn words(&self) -> (&'static str, String) {
        self.proof.words()
    }
}

impl SolveOptions {
    fn checkpoint(&self, puzzle: &Puzzle, job: &Job) -> Result<Option<&Checkpoint>, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        puzzle.clone().with_whole_goal()?;
        if self.tuning.measure.metric() == Metric::MultiTile {
            return Err(Failure::unsuitable(
                "--checkpoint counts single moves; leave out --metric",
            ));
        }
        if !(puzzle.is_small() || self.tuning.optimal || self.max_length.is_some()) {
            return Err(Failure::unsuitable(
                "--checkpoint saves a search for a shortest solution; add --optimal",
            ));
        }
        Ok(Some(self.resumed.get(path, job, Checkpoint::new)?))
    }

    fn by_search(&self, puzzle: Puzzle, notation: Notation, job: &Job) -> Answered<Solution> {
        let (solver, most) = (&job.solvers.tiles, self.max_length);
        let algorithm = self.algorithm.as_deref().and_then(|it| it.0.clone());
        let choice = Choice {
            algorithm,
            heuristic: self.heuristic.clone(),
            no_precheck: self.no_precheck,
            stepping: self.stepping,
        };
        // IDA* needs no memory, but only A* ends on a board that cannot be solved.
        let needs_memory = self.no_precheck || self.stepping.traced(job) > 0;
        let method = choice.method(job, if needs_memory { "astar" } else { "idastar" })?;
        let (checkpoint, metric) = (self.checkpoint(&puzzle, job)?, self.tuning.measure.metric());
        let (report, trace): (Report<_, Proof, _>, _) = match &method {
            None => {
                let settings = most
                    .into_iter()
                    .fold(self.tuning.settings(&puzzle, job)?, tiles::Settings::with_max_length);
                (solver.resume(&puzzle, (settings, checkpoint), &job.limits)?, Default::default())
            }
            Some(method) if self.tuning.optimal && !method.is_optimal() => {
                return Err(Failure::unsuitable(format!(
                    "{method} does not find shortest solutions; leave out --optimal"
                )));
            }
            Some(method) => {
                let trial = tiles::experiment(
                    solver,
                    &puzzle,
                    choice.experiment(method, job),
                    &job.limits,
                )?;
                (trial.report, trial.trace)
            }
        };
        job.reserve(report.solution().map_or(0, |it| it.moves().len()), BYTES_PER_MOVE)?;
        let answer = Solution::new(&puzzle, report.solution(), best(&report), notation);
        let mut reply = Reply::of(&report).presented(move |out| {
            present::solution(&puzzle, report.solution(), best(&report), notation, out);
            if let (Outcome::Stopped { reason: Stop::GaveUp, best: Some(bound) }, Some(most)) =
                (report.outcome(), most)
            {
                let (most, least) = (counted(most, metric.noun()), bound.moves());
                out.text.sentence =
                    format!("stopped: no solution has at most {most}; it takes at least {least}");
            }
        });
        reply.head.warning = checkpoint.and_then(Checkpoint::failure).map(out_of_date);
        let (reply, searched) = self.stepping.tell(reply, method.as_ref(), trace, job)?;
        Ok((reply, Solution { searched, ..answer }))
    }

    fn by_snake(&self, puzzle: Puzzle, notation: Notation, job: &Job) -> Answered<Solution> {
        if self.tuning.optimal {
            return Err(Failure::unsuitable(
                "snake does not find shortest solutions; leave out --optimal",
            ));
        }
        if self.heuristic.is_some() {
            return Err(Failure::unsuitable("snake takes no heuristic; try astar or idastar"));
        }
        check_snake(&puzzle)?;
        let report = tiles::snake(&puzzle, &job.limits)?;
        job.reserve(report.stats().expanded as usize, BYTES_PER_MOVE)?;
        let mut answer = Solution::new(&puzzle, report.solution(), best(&report), notation);
        answer.searched.algorithm = Some(SNAKE.to_owned());
        if let Outcome::Unsolvable(walk) = report.outcome() {
            answer.moves = Some(Moves::new(puzzle.start(), &walk.moves, notation));
            (answer.end, answer.exchanged) =
                (Some(rows(&walk.end)), walk.exchanged.map(Into::into));
        }
        let reply = Reply::of(&report).presented(move |out| match report.outcome() {
            Outcome::Unsolvable(walk) => present::snake_walk(&puzzle, walk, notation, out),
            _ => present::solution(&puzzle, report.solution(), best(&report), notation, out),
        });
        Ok((reply, answer))
    }

    fn in_stages(
        &self,
        puzzle: Puzzle,
        schedule: &Schedule,
        notation: Notation,
        job: &Job,
    ) -> Answered<Solution> {
        let name = self.algorithm.as_deref().map(|it| it.0.as_deref().map(ToString::to_string));
        let is_breadth_first = match name.as_ref().map(Option::as_deref) {
            None | Some(Some("astar" | "astar:manhattan")) => false,
            Some(Some("bfs")) => true,
            _ => {
                return Err(Failure::unsuitable(
                    "stages are searched by astar or bfs; name one of those, or none",
                ));
            }
        };
        let plan = Plan::new(puzzle, schedule)?
            .with_breadth_first(is_breadth_first)
            .with_precheck(!self.no_precheck);
        let report = job.solvers.tiles.follow(&plan, &job.limits)?;
        let answer =
            Solution::new(plan.puzzle(), report.solution().map(|it| &it.solution), None, notation);
        let stages = Some(Stages::new(schedule, &plan, &report));
        let reply = Reply::of(&report).presented(move |out| {
            let whole = (report.solution().map(|it| &it.solution), best(&report));
            present::stages(&plan, finished(&report).unwrap_or_default(), whole, notation, out)
        });
        Ok((reply, Solution { stages, ..answer }))
    }
}

/// The answer for a search that was spread over a cluster, once the iteration of `bound` has found `moves` or
/// has run out of time.
pub fn of_split(split: &Split, bound: u32, moves: Option<Vec<u16>>) -> (Reply, Fields) {
    let puzzle = split.puzzle().clone();
    match moves.map(|moves| split.solution(moves, bound)) {
        Some(Ok(solution)) => {
            let fields =
                Fields::of(&Solution::new(&puzzle, Some(&solution), None, Notation::Tiles));
            (
                Reply::solved().presented(move |out| {
                    present::solution(&puzzle, Some(&solution), None, Notation::Tiles, out)
                }),
                fields,
            )
        }
        Some(Err(mismatch)) => (Reply::failed(&mismatch), Fields::none()),
        None => {
            let reply = Reply::stopped(Stop::Time)
                .saying(format!("a solution needs at least {bound} moves"));
            let fields = Fields::of(&Bound { optimal: None, lower_bound: Some(bound.into()) });
            (reply.presented(move |out| present::animate(&puzzle, &[], out)), fields)
        }
    }
}
