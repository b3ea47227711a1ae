//! The verbs of peg solitaire.

use clap::Args;
use unriddle_peg::{Board, Goal, Proof, Puzzle, Solution, Solver, draw};
use unriddle_search::{Experiment, Limits, Misfit, Outcome, Report, Trial};
use unriddle_text::{Entry, counted};

use crate::catalogue::{Family, declare};
use crate::laboratory::{Choice, Choices, Subject};
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};
use crate::{Product, Reply, Wants};

const INPUT: Option<&str> = Some(
    "a preset such as english or triangle5, or rows of O (peg), _ (hole) and X (no hole) with / between them",
);

pub(crate) const FAMILY: Family = Family {
    name: "peg",
    about: "Peg solitaire, on a line, a grid or a triangle",
    verbs: &[
        declare::<Solve>(
            "solve",
            INPUT,
            &[
                "english",
                "triangle5 --vacancy a3 --goal a3",
                "cross --algorithm bfs --trace tree.svg",
            ],
        ),
        declare::<Compare>("compare", INPUT, &["up-arrow --plot ladder.svg"]),
    ],
};

#[derive(Args)]
#[command(about = None, long_about = None)]
struct Setup {
    /// Fill every hole but this one, such as d4
    #[arg(long, value_name = "HOLE")]
    vacancy: Option<String>,
    /// Where to end: a hole for the last peg, a whole board, or any [default: d4 for an unchanged
    /// English preset, else any]
    #[arg(long)]
    goal: Option<Goal>,
}

fn is_cell(word: &str) -> bool {
    word.trim_matches([',', ';', '/']).chars().count() <= 1
}

/// Find the jumps that reach the goal, or prove that there are none. The heuristics are distance and
/// pegs
#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    setup: Setup,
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
        unriddle_peg::read(text, self.setup.vacancy.as_deref())
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let puzzle = Puzzle::new(board, self.setup.goal.as_ref())?;
        let Some(method) = self.choice.method(job.wants, "astar")? else {
            return Ok(solved(&puzzle, &Solver::new().solve(&puzzle, &job.limits)?, job.wants));
        };
        let trial = puzzle.run(self.choice.experiment(&method, job.wants), &job.limits)?;
        Ok(solved(&puzzle, &trial.report, job.wants).experimental(&method, &trial.trace, job.wants))
    }

    fn is_cell(&self, word: &str) -> bool {
        is_cell(word)
    }
}

/// Run several algorithms on a board, and set their work side by side. The heuristics are distance and
/// pegs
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
        unriddle_peg::read(text, self.setup.vacancy.as_deref())
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let puzzle = Puzzle::new(board, self.setup.goal.as_ref())?;
        Ok(Reply::compared(self.choices.compare(&puzzle, job)?, job.wants))
    }

    fn is_cell(&self, word: &str) -> bool {
        is_cell(word)
    }
}

impl Subject for Puzzle {
    type Solution = Solution;
    type Proof = Proof;
    type Best = Solution;
    const USUAL: &str = "dfs:no-memory,bfs,bfs:symmetry,bidirectional:symmetry";

    fn run(
        &self,
        experiment: Experiment<'_>,
        limits: &Limits,
    ) -> Result<Trial<Solution, Proof>, Misfit> {
        unriddle_peg::experiment(self, experiment, limits)
    }

    fn length(play: &Solution) -> u64 {
        play.jumps().len() as u64
    }

    fn proof_name(proof: &Proof) -> &'static str {
        proof.name()
    }

    /// Each jump takes one peg, so every solution is as long as any other.
    fn optimum(&self, _: &Limits) -> Option<u64> {
        self.start().peg_count().checked_sub(self.goal().peg_count()).map(|jumps| jumps as u64)
    }
}

fn solved(puzzle: &Puzzle, report: &Report<Solution, Proof>, wants: Wants) -> Reply {
    let goal = goal_in_words(puzzle.goal());
    let (reply, play) = match report.outcome() {
        Outcome::Solved(play) => {
            let (jumps, moves) =
                (counted(play.jumps().len(), "jump"), counted(play.move_count(), "move"));
            let reply = Reply::solved(format!(
                "solved in {jumps} ({moves}), leaving {}",
                ending(puzzle, play)
            ))
            .field("jumps", jump_names(play))
            .field("length", play.jumps().len())
            .field("move_count", play.move_count())
            // The search takes the first play it meets, which is surely shortest only if it is one move.
            .field("optimal", play.move_count() <= 1);
            (reply, Some(play))
        }
        Outcome::Unsolvable(proof) => {
            (Reply::unsolvable(proof.name(), format!("no play leaves {goal}; {proof}")), None)
        }
        Outcome::Stopped { reason, best } => {
            let left = best.as_ref().map(|play| play.final_board().peg_count());
            let words = left.map(|pegs| {
                format!(
                    "the goal is {goal}, and the best play so far leaves {}",
                    counted(pegs, "peg")
                )
            });
            let reply = Reply::stopped(*reason, words)
                .optional("best_jumps", best.as_ref().map(jump_names))
                .optional("pegs_left", left);
            (reply, best.as_ref())
        }
    };
    reply
        .field("goal", puzzle.goal().to_string())
        .stats(report.stats())
        .details(wants, || labelled_list("moves", play.into_iter().flat_map(Solution::moves)))
        .drawn(wants, || draw::text(puzzle.start()), || draw::svg(puzzle, play))
}

fn jump_names(play: &Solution) -> Vec<[String; 2]> {
    play.jumps().iter().map(|jump| [jump.from().to_string(), jump.to().to_string()]).collect()
}

fn goal_in_words(goal: &Goal) -> String {
    match goal {
        Goal::Any => "one peg anywhere".to_owned(),
        Goal::Hole(hole) => format!("one peg at {hole}"),
        _ => format!("the {} of the goal board", counted(goal.peg_count(), "peg")),
    }
}

fn ending(puzzle: &Puzzle, play: &Solution) -> String {
    match (puzzle.goal(), play.final_board().pegs().next()) {
        (Goal::Any, Some(hole)) => format!("one peg at {hole} (the goal was any hole)"),
        (goal, _) => goal_in_words(goal),
    }
}
