//! The verbs of peg solitaire.

use clap::Args;
use unriddle_peg::{Board, Goal, Puzzle, Solution, draw};
use unriddle_search::Outcome;
use unriddle_text::{Entry, counted};

use crate::Reply;
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};

/// Find the jumps that reach the goal, or prove that there are none
#[derive(Args)]
pub(crate) struct Solve {
    /// Fill every hole but this one, such as d4
    #[arg(long, value_name = "HOLE")]
    vacancy: Option<String>,
    /// Where to end: a hole for the last peg, a whole board, or any [default: d4 for an unchanged
    /// English preset, else any]
    #[arg(long)]
    goal: Option<Goal>,
}

impl Verb for Solve {
    type Puzzle = Board;

    fn read<'a>(
        &'a self,
        text: &'a str,
        _: Option<&str>,
    ) -> impl Iterator<Item = Entry<Board>> + 'a {
        unriddle_peg::read(text, self.vacancy.as_deref())
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let puzzle = Puzzle::new(board, self.goal.as_ref())?;
        let report = job.engine.peg.solve(&puzzle, &job.limits)?;
        let goal = goal_in_words(puzzle.goal());
        let (reply, play) = match report.outcome() {
            Outcome::Solved(play) => {
                let (jumps, moves) =
                    (counted(play.jumps().len(), "jump"), counted(play.move_count(), "move"));
                let reply = Reply::solved(format!(
                    "solved in {jumps} ({moves}), leaving {}",
                    ending(&puzzle, play)
                ))
                .field("jumps", jump_names(play))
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
        Ok(reply
            .field("goal", puzzle.goal().to_string())
            .stats(report.stats())
            .details(job.wants, || {
                labelled_list("moves", play.into_iter().flat_map(Solution::moves))
            })
            .drawn(job.wants, || draw::text(puzzle.start()), || draw::svg(&puzzle, play)))
    }

    fn is_cell(&self, word: &str) -> bool {
        word.trim_matches([',', ';', '/']).chars().count() <= 1
    }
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
