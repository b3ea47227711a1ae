//! Peg solitaire, through its public interface.

mod advising;
mod corpus;
mod counting;
mod drawing;
mod learning;
mod limits;
mod minimising;
mod proving;
mod reading;
mod reviewing;
mod rules;
mod signature;
mod solving;
mod twin;
mod writing;

use unriddle_peg::{Proof, Puzzle, Solution, Solver, read_with};
use unriddle_search::{Limits, Outcome};

/// The puzzle that the command makes of an input, `--vacancy` and `--goal`.
fn puzzle(text: &str, vacancy: Option<&str>, goal: &str) -> Puzzle {
    // Random boards may look as if their symbols were mixed up.
    let symbols = text.contains('X').then(|| "O_X".parse().unwrap());
    let start = read_with(text, vacancy, symbols.as_ref()).single().unwrap();
    Puzzle::new(start, Some(&goal.parse().unwrap())).unwrap()
}

/// The answer of a search without limits.
fn decide(puzzle: &Puzzle) -> Result<Solution, Proof> {
    match Solver::new().solve(puzzle, &Limits::new()).unwrap().into_outcome() {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Unsolvable(proof) => Err(proof),
        Outcome::Stopped { reason, .. } => panic!("no limit was set, but {reason}"),
    }
}

/// The seeded settings of a property test.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(33);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
