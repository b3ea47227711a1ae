//! `peg solve` and `peg compare`.

use unriddle_peg::{self as peg, Board, Proof, Puzzle, Solver, certificate, present};
use unriddle_search::{Experiment, Halt};

use super::proof::{Refuted, limits_left, proof_of, unsolvable};
use super::setup::Setup;
use super::writing::{Play, Writing, Written, jump_names};
use crate::families::laboratory::{Allowance, Choice, Choices, Runs, Searched, Subject, TrialOf};
use crate::families::prelude::*;

/// The nodes that go into an aside, which must not hold up a verdict. It covers the longest line.
const ASIDE: u64 = 150_000;

/// Find the jumps that reach the goal, or prove that there are none. The heuristics are distance and
/// pegs
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// Find the solution with the fewest moves, where a move is a run of jumps by one peg
    fewest_moves: bool,
    #[schemars(flatten)]
    pub writing: Writing,
    #[schemars(flatten)]
    choice: Choice,
}

/// The jumps that reach the goal, or the proof that there are none.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Solution {
    #[serde(flatten)]
    play: Option<Play>,
    /// Whether it is proved that no play has fewer moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(flatten)]
    refuted: Refuted,
    /// The pegs that the best play of a stopped search leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pegs_left: Option<usize>,
    /// A hole, a board or `any`.
    goal: String,
    #[serde(flatten)]
    written: Written,
    #[serde(flatten)]
    searched: Searched,
}

pub(super) fn solve(options: &SolveOptions, board: Board, job: &Job) -> Answered<Solution> {
    let (puzzle, solver, clock) =
        (options.setup.puzzle(board)?, Solver::new(), Meter::start(&job.limits));
    let (method, counts_moves) = (options.choice.method(job, "astar")?, options.fewest_moves);
    let (report, trace) = match &method {
        None if counts_moves => {
            (solver.solve_in_fewest_moves(&puzzle, &job.limits)?, Default::default())
        }
        None => (solver.solve(&puzzle, &job.limits)?, Default::default()),
        Some(_) if counts_moves => {
            return Err(Failure::unsuitable(
                "the textbook algorithms count jumps, not moves; give --fewest-moves or --algorithm",
            ));
        }
        Some(method) => puzzle
            .run(options.choice.experiment(method, job), &job.limits)
            .map(|it| (it.report, it.trace))?,
    };
    let (stats, play) = (report.stats(), known(&report).cloned());
    let mut answer = Solution {
        play: report.solution().map(Play::new),
        optimal: report.solution().map(peg::Solution::is_optimal),
        pegs_left: best(&report).map(|play| play.final_board().peg_count()),
        goal: puzzle.goal().to_string(),
        ..Solution::default()
    };
    answer.refuted.best_jumps = best(&report).map(|play| jump_names(play.jumps()));
    let (mut reply, asked) = (Reply::of(&report), job.certifies().then(|| puzzle.clone()));
    if let Outcome::Unsolvable(proof) = report.outcome() {
        let fewest = (method.is_none() && puzzle.goal().peg_count() == 1)
            .then(|| solver.leave_fewest_pegs(puzzle.start(), &limits_left(&clock, stats, ASIDE)));
        (reply, answer.refuted) = unsolvable(puzzle, proof.clone(), fewest.transpose()?);
    } else {
        reply = reply.presented(move |out| {
            present::solution(&puzzle, report.solution(), best(&report), counts_moves, out)
        });
    }
    reply = reply.stats(stats);
    if let Some(puzzle) = asked {
        reply = job.certify(reply, &clock, &|meter| {
            let Some(play) = &play else {
                return certificate::unsolvable(
                    &puzzle,
                    &proof_of(&puzzle, meter).map_err(Halt::from)?,
                    meter,
                );
            };
            let mut certificate = certificate::solved(&puzzle, play, meter)?;
            certificate.omission =
                (counts_moves && play.is_optimal()).then_some("that the moves are the fewest");
            Ok(certificate)
        })?;
    }
    (reply, answer.written) = options.writing.write(reply, play, job)?;
    (reply, answer.searched) = options.choice.stepping.tell(reply, method.as_ref(), trace, job)?;
    Ok((reply, answer))
}

/// Run several algorithms on a board, and set their work side by side. The heuristics are distance and
/// pegs
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    #[schemars(flatten)]
    choices: Choices,
}

pub(super) fn compare(options: &CompareOptions, board: Board, job: &Job) -> Answered<Comparison> {
    let mut runs = Runs::new(job);
    options.choices.compare(
        &options.setup.puzzle(board)?,
        (&Allowance::start(job), 0),
        &mut runs,
    )?;
    Ok(runs.compared())
}

impl Subject for Puzzle {
    type Solution = peg::Solution;
    type Proof = Proof;
    type Best = peg::Solution;
    const USUAL: &str = "dfs:no-memory,bfs,bfs:symmetry,bidirectional:symmetry";

    fn run(&self, experiment: Experiment<'_>, limits: &Limits) -> TrialOf<Self> {
        peg::experiment(self, experiment, limits)
    }

    fn length(play: &peg::Solution) -> u64 {
        play.jumps().len() as u64
    }

    /// Each jump takes one peg, so every solution is as long as any other.
    fn optimum(&self, _: &Limits) -> Option<u64> {
        self.start().peg_count().checked_sub(self.goal().peg_count()).map(|jumps| jumps as u64)
    }
}
