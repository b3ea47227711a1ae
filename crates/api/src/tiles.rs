//! The verbs of sliding tiles.

use clap::Args;
use unriddle_search::{Experiment, Limits, Misfit, Outcome, Report, Trial};
use unriddle_text::{Entry, counted, grouped, parse_size};
use unriddle_tiles::{Board, Goal, LowerBound, Proof, Puzzle, Solution, Solver, draw};

use crate::catalogue::{Family, declare};
use crate::laboratory::{Choice, Choices, Subject};
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply, Wants};

const INPUT: Option<&str> = Some("the tiles, with 0 for the blank and / between rows");

pub(crate) const FAMILY: Family = Family {
    name: "tiles",
    about: "Sliding tiles, such as the 15-puzzle",
    verbs: &[
        declare::<Solve>(
            "solve",
            INPUT,
            &[
                "'8 6 7 / 2 5 4 / 3 0 1'",
                "1 2 0 3 --goal blank-first",
                "'4 1 3 / 7 2 5 / 0 8 6' --algorithm astar --trace tree.svg",
            ],
        ),
        declare::<Compare>(
            "compare",
            INPUT,
            &[
                "'8 6 7 / 2 5 4 / 3 0 1' --csv runs.csv",
                "'2 1 3 / 4 5 6 / 7 8 0' --algorithms bfs,astar --no-precheck",
            ],
        ),
    ],
};

#[derive(Args)]
#[command(about = None, long_about = None)]
struct Setup {
    /// The board to reach: blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last")]
    goal: Goal,
    /// The shape of boards that are given as flat lists [default: square]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<(usize, usize)>,
}

fn is_cell(word: &str) -> bool {
    let cell = word.trim_matches([',', ';', '/']);
    cell.chars().count() <= 1 || cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Find the moves that bring a board to its goal, or show why there are none. The heuristics are
/// manhattan, misplaced, linear-conflict and tables
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    setup: Setup,
    /// Insist on a shortest solution, also past 16 cells
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    choice: Choice,
}

impl Verb for Solve {
    type Puzzle = Board;
    const PRODUCTS: &[Product] = Product::OF_A_SEARCH;

    fn read<'a>(
        &'a self,
        text: &'a str,
        _: Option<&str>,
    ) -> impl Iterator<Item = Entry<Board>> + 'a {
        unriddle_tiles::read(text, self.setup.size)
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let (puzzle, solver) = (Puzzle::new(board, &self.setup.goal)?, job.engine.tiles());
        // IDA* needs no memory, but only A* ends on a board that cannot be solved.
        let usual = if self.choice.prechecks() && !job.wants.trace { "idastar" } else { "astar" };
        let Some(method) = self.choice.method(job.wants, usual)? else {
            let solve = if self.optimal { Solver::solve_optimally } else { Solver::solve };
            return Ok(solved(&puzzle, &solve(solver, &puzzle, &job.limits)?, job.wants));
        };
        if self.optimal && !method.is_optimal() {
            return Err(Misfit::Unsuitable(format!(
                "{method} does not find shortest solutions; leave out --optimal"
            ))
            .into());
        }
        let trial =
            (solver, &puzzle).run(self.choice.experiment(&method, job.wants), &job.limits)?;
        Ok(solved(&puzzle, &trial.report, job.wants).experimental(&method, &trial.trace, job.wants))
    }

    fn is_cell(&self, word: &str) -> bool {
        is_cell(word)
    }
}

/// Run several algorithms on a board, and set their work side by side. The heuristics are manhattan,
/// misplaced, linear-conflict and tables
#[derive(Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    choices: Choices,
}

impl Verb for Compare {
    type Puzzle = Board;
    const PRODUCTS: &[Product] = Product::OF_A_COMPARISON;

    fn read<'a>(
        &'a self,
        text: &'a str,
        _: Option<&str>,
    ) -> impl Iterator<Item = Entry<Board>> + 'a {
        unriddle_tiles::read(text, self.setup.size)
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let puzzle = Puzzle::new(board, &self.setup.goal)?;
        Ok(Reply::compared(self.choices.compare(&(job.engine.tiles(), &puzzle), job)?, job.wants))
    }

    fn is_cell(&self, word: &str) -> bool {
        is_cell(word)
    }
}

impl Subject for (&Solver, &Puzzle) {
    type Solution = Solution;
    type Proof = Proof;
    type Best = LowerBound;
    const USUAL: &'static str = "bfs,bidirectional,greedy,astar:misplaced,astar:manhattan,astar:linear-conflict,weighted-astar,idastar,beam";

    fn run(
        &self,
        experiment: Experiment<'_>,
        limits: &Limits,
    ) -> Result<Trial<Solution, Proof, LowerBound>, Misfit> {
        unriddle_tiles::experiment(self.0, self.1, experiment, limits)
    }

    fn length(solution: &Solution) -> u64 {
        solution.length()
    }

    fn proof_name(proof: &Proof) -> &'static str {
        proof.name()
    }

    fn optimum(&self, limits: &Limits) -> Option<u64> {
        self.0
            .solve(self.1, limits)
            .ok()?
            .solution()
            .filter(|solution| solution.is_optimal())
            .map(Solution::length)
    }
}

fn solved(puzzle: &Puzzle, report: &Report<Solution, Proof, LowerBound>, wants: Wants) -> Reply {
    let reply = match report.outcome() {
        Outcome::Solved(solution) => Reply::solved(sentence(solution))
            .field("moves", solution.moves())
            .field("length", solution.length())
            .field("optimal", solution.is_optimal())
            .field("lower_bound", solution.lower_bound())
            .details(wants, || labelled_list("tiles to slide", solution.moves())),
        Outcome::Unsolvable(proof) => Reply::unsolvable(proof.name(), proof),
        Outcome::Stopped { reason, best } => {
            let bound = best.as_ref().map(|bound| bound.moves());
            let words =
                bound.map(|moves| format!("a solution needs at least {}", counted(moves, "move")));
            Reply::stopped(*reason, words).optional("lower_bound", bound)
        }
    };
    reply.stats(report.stats()).drawn(wants, || draw::text(puzzle.start()), || draw::svg(puzzle))
}

fn sentence(solution: &Solution) -> String {
    let moves = counted(solution.length(), "move");
    match solution.length() {
        0 => "solved in 0 moves: the board is already at its goal".to_owned(),
        _ if solution.is_optimal() => format!("solved in {moves}, the fewest possible"),
        _ => format!(
            "solved in {moves}; the fewest possible is at least {}",
            grouped(solution.lower_bound())
        ),
    }
}
