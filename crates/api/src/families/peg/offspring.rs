//! `peg evolve --mutate` and `--cross`: one child, and no evolution.

use unriddle_peg::{Gene, Jump, Learner, Puzzle, Solution, present};

use super::replay::replay;
use super::setup::Start;
use super::writing::{Jumps, jump_names};
use crate::families::prelude::*;

/// The options that ask for one child.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Breeding {
    /// Do not evolve, but show one mutation of this play or its file, with its repair
    #[schemars(title = "JUMPS", extend("x-conflicts" = ["cross", "genome", "no_evolution"]))]
    mutate: Option<SecondInput>,
    /// Do not evolve, but show one crossover of this play and that of --mate, with its repair
    #[schemars(title = "JUMPS", extend("x-requires" = "mate", "x-conflicts" = ["genome", "no_evolution"]))]
    cross: Option<SecondInput>,
    /// The second parent of --cross
    #[schemars(title = "JUMPS", extend("x-requires" = "cross"))]
    mate: Option<SecondInput>,
    /// The jump, from 1, that mutates, or that is the first to come from the second parent [default: a
    /// random one]
    at: Option<usize>,
}

/// The child of one mutation or one crossover.
#[derive(Serialize, JsonSchema)]
pub(super) struct Offspring {
    /// `mutation` or `crossover`.
    operator: &'static str,
    /// The jump, from 1, at which it happened.
    at: usize,
    /// The jumps of each parent.
    parents: Vec<Jumps>,
    /// Those of the child.
    jumps: Jumps,
    /// Where each of them came from: `kept`, `second parent`, `mutated`, `repaired` or `added`.
    origins: Vec<&'static str>,
    /// For each, the inherited jump that it replaces, if any.
    replaced: Vec<Option<[String; 2]>>,
    /// The pegs that the child leaves.
    pegs_left: usize,
}

fn origin(gene: &Gene) -> (&'static str, Option<[String; 2]>) {
    let named = |jump: Jump| jump_names(&[jump]).pop();
    match *gene {
        Gene::First => ("kept", None),
        Gene::Second(_) => ("second parent", None),
        Gene::Mutated(old) => ("mutated", named(old)),
        Gene::Repaired(old) => ("repaired", named(old)),
        Gene::Added => ("added", None),
    }
}

impl Breeding {
    /// The child, if one is asked for.
    pub fn child(
        &self,
        puzzle: &Puzzle,
        learner: &Learner,
        start: &Start,
    ) -> Result<Option<(Reply, Offspring)>, Failure> {
        let mut parents: Vec<Solution> = Vec::new();
        for (option, jumps) in
            [("mutate", &self.mutate), ("cross", &self.cross), ("mate", &self.mate)]
        {
            let Some(jumps) = jumps else { continue };
            match replay(puzzle.start(), (option, jumps), start)? {
                (play, None) => parents.push(play),
                (_, Some((_, error))) => return Err(error.into()),
            }
        }
        if parents.is_empty() {
            return match self.at {
                Some(_) => Err(Failure::unsuitable("--at needs --mutate or --cross")),
                None => Ok(None),
            };
        }
        let (child, puzzle) = (learner.breed(puzzle, &parents, self.at)?, puzzle.clone());
        let (origins, replaced) = child.genes.iter().map(origin).unzip();
        let fields = Offspring {
            operator: if parents.len() == 1 { "mutation" } else { "crossover" },
            at: child.at,
            parents: parents.iter().map(|it| jump_names(it.jumps())).collect(),
            jumps: jump_names(child.play.jumps()),
            origins,
            replaced,
            pegs_left: child.play.final_board().peg_count(),
        };
        let shown = move |out: &mut _| present::offspring(&puzzle, &parents, &child, out);
        Ok(Some((Reply::done(None).presented(shown), fields)))
    }
}
