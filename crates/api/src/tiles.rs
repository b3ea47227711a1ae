//! The verbs of sliding tiles.

use clap::Args;
use unriddle_search::Outcome;
use unriddle_text::{Entry, counted, grouped, parse_size};
use unriddle_tiles::{Board, Goal, Puzzle, Solution, draw};

use crate::Reply;
use crate::reply::labelled_list;
use crate::verb::{Failure, Job, Verb};

/// Find the moves that bring a board to its goal, or show why there are none
#[derive(Args)]
pub(crate) struct Solve {
    /// The board to reach: blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last")]
    goal: Goal,
    /// The shape of boards that are given as flat lists [default: square]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// Insist on a shortest solution, also past 16 cells
    #[arg(long)]
    optimal: bool,
}

impl Verb for Solve {
    type Puzzle = Board;

    fn read<'a>(
        &'a self,
        text: &'a str,
        _: Option<&str>,
    ) -> impl Iterator<Item = Entry<Board>> + 'a {
        unriddle_tiles::read(text, self.size)
    }

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let (puzzle, solver) = (Puzzle::new(board, &self.goal)?, &job.engine.tiles);
        let report = if self.optimal {
            solver.solve_optimally(&puzzle, &job.limits)
        } else {
            solver.solve(&puzzle, &job.limits)
        }?;
        let reply = match report.outcome() {
            Outcome::Solved(solution) => Reply::solved(sentence(solution))
                .field("moves", solution.moves())
                .field("length", solution.length())
                .field("optimal", solution.is_optimal())
                .field("lower_bound", solution.lower_bound())
                .details(job.wants, || labelled_list("tiles to slide", solution.moves())),
            Outcome::Unsolvable(proof) => Reply::unsolvable(proof.name(), proof),
            Outcome::Stopped { reason, best } => {
                let bound = best.as_ref().map(|bound| bound.moves());
                let words = bound
                    .map(|moves| format!("a solution needs at least {}", counted(moves, "move")));
                Reply::stopped(*reason, words).optional("lower_bound", bound)
            }
        };
        Ok(reply.stats(report.stats()).drawn(
            job.wants,
            || draw::text(puzzle.start()),
            || draw::svg(&puzzle),
        ))
    }

    fn is_cell(&self, word: &str) -> bool {
        let cell = word.trim_matches([',', ';', '/']);
        cell.chars().count() <= 1 || cell.bytes().all(|byte| byte.is_ascii_digit())
    }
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
