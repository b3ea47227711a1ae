//! `frogs compare`.

use unriddle_classics::frogs::{self, Puzzle, Start};
use unriddle_search::{Exhausted, Experiment};

use super::setup::Rules;
use crate::families::laboratory::{Allowance, Choices, Runs, Subject, TrialOf};
use crate::families::prelude::*;

/// Run several algorithms on a row, or on each n to see how their work grows. The heuristics are distance,
/// crossings and misplaced
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    pub rules: Rules,
    #[schemars(flatten)]
    choices: Choices,
}

pub(super) fn answer(options: &CompareOptions, start: Start, job: &Job) -> Answered<Comparison> {
    let (mut runs, allowance) = (Runs::new(job), Allowance::start(job));
    for game in options.rules.puzzles(start) {
        let own = options.choices.compare(&game, (&allowance, 0), &mut runs)?;
        let n = game.usual().map(|it| it.pairs() as u64);
        own.iter_mut().for_each(|run| run.n = n);
        // Larger sizes would only fill the table with more runs that stop.
        if own.iter().all(|run| run.is_stopped() && !run.is_stopped_by(Stop::GaveUp)) {
            break;
        }
    }
    Ok(runs.compared())
}

impl Subject for Puzzle {
    type Solution = frogs::Solution;
    type Proof = Exhausted;
    type Best = frogs::Solution;
    const USUAL: &str = "dfs,bfs,bidirectional,greedy,astar";

    fn run(&self, experiment: Experiment<'_>, limits: &Limits) -> TrialOf<Self> {
        frogs::experiment(self, experiment, limits)
    }

    fn length(solution: &frogs::Solution) -> u64 {
        solution.length()
    }

    fn optimum(&self, limits: &Limits) -> Option<u64> {
        let searched = || Some(frogs::shortest(self, limits).ok()?.solution()?.length());
        self.usual().map(|it| it.fewest_moves() as u64).or_else(searched)
    }
}
