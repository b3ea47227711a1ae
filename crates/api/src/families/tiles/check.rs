//! `tiles check-heuristic`.

use unriddle_search::Formula;
use unriddle_text::parse_size;
use unriddle_tiles::{self as tiles, Puzzle};

use super::setup::Setup;
use crate::families::laboratory::{HeuristicCheck, check_limits, checked};
use crate::families::prelude::*;

/// Check that a heuristic is admissible and consistent on the boards of a size, the nearest to the goal first
#[derive(Deserialize, JsonSchema)]
pub(super) struct CheckOptions {
    #[schemars(flatten)]
    setup: Setup,
    /// One of manhattan, misplaced, linear-conflict and tables, or a sum such as manhattan+0.5*misplaced
    /// [default: manhattan]
    heuristic: Option<Spelled<Formula>>,
}

impl Reader for CheckOptions {
    type Puzzle = Puzzle;
    const INPUT: Option<&str> = Some("a size such as 3x3, or any board of that size");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        let text = input.text.trim();
        let of_size = match parse_size(text) {
            Ok(size) if text.contains(['x', 'X', '×']) => Some(self.setup.scrambled_at(size, 0)),
            _ => text.is_empty().then(|| self.setup.scrambled(0)),
        };
        let boards =
            of_size.is_none().then(|| self.setup.read_any_goal(input)).into_iter().flatten();
        boards.chain(of_size.map(|puzzle| Entry::new(None, puzzle)))
    }

    fn is_cell(&self, word: &str) -> bool {
        self.setup.is_cell(word)
    }
}

pub(super) fn answer(
    options: &CheckOptions,
    puzzle: Puzzle,
    job: &Job,
) -> Answered<HeuristicCheck> {
    let formula = options.heuristic.clone().unwrap_or_default();
    Ok(checked(&tiles::audit(&job.solvers.tiles, &puzzle, &formula, &check_limits(job))?))
}
