//! One mutation or one crossover on its own, to be looked at. It is made by the code that evolution runs.

use unriddle_search::{Random, Unsupported};
use unriddle_text::counted;

use super::genomes::{Environment, PlayGenome};
use super::player::Policy;
use super::{Learner, check_size, replayed};
use crate::solver::bits::Bits;
use crate::solver::with_word;
use crate::{Jump, Puzzle, Solution};

/// Where one jump of a child came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gene {
    /// From the first parent, or the only one.
    First,
    /// It is the second parent's jump of this number, from 1.
    Second(usize),
    /// The mutation put it in the place of this one.
    Mutated(Jump),
    /// It replaces this inherited jump, which had become illegal.
    Repaired(Jump),
    /// The inherited jumps ran out before the game was over.
    Added,
}

/// The child of one or two plays.
#[derive(Clone, Debug)]
pub struct Offspring {
    /// Its jumps.
    pub play: Solution,
    /// The origin of each.
    pub genes: Vec<Gene>,
    /// The number, from 1, of the first that is not simply the first parent's.
    pub at: usize,
}

impl Learner {
    /// The mutation of one of `parents`, or the crossover of two, at jump number `at` or else at a random one.
    /// They are legal plays from the start of `puzzle`.
    pub fn breed(
        &self,
        puzzle: &Puzzle,
        parents: &[Solution],
        at: Option<usize>,
    ) -> Result<Offspring, Unsupported> {
        check_size(puzzle.start(), "the learning machine")?;
        let length = parents.first().map_or(0, |it| it.jumps().len());
        let unsuitable = |cause: String| Err(Unsupported::Unsuitable(cause));
        match at {
            _ if length == 0 => {
                unsuitable("found a parent with no jump; expected a play".to_owned())
            }
            Some(at) if !(1..=length).contains(&at) => unsuitable(format!(
                "found --at {at} for a play of {}; expected from 1 to {length}",
                counted(length, "jump")
            )),
            _ => with_word!(puzzle.start(), breed(self, puzzle, parents, at.map(|at| at - 1))),
        }
    }
}

fn breed<B: Bits>(
    learner: &Learner,
    puzzle: &Puzzle,
    parents: &[Solution],
    place: Option<usize>,
) -> Result<Offspring, Unsupported> {
    let policy = Policy { rules: learner.rules, guidance: learner.guidance };
    let (environment, random) =
        (Environment::<B>::new(puzzle, policy), &mut Random::new(learner.seed));
    let (genome, own) = (PlayGenome(&environment), parents[0].jumps());
    let packed = |play: &Solution| environment.player.numbered(environment.start, play.jumps());
    let first = packed(&parents[0]);
    // `inherited` are the jumps that the child is offered from `place` on.
    let (child, place, inherited, splice) = if let Some(second) = parents.get(1) {
        let cut = place.unwrap_or_else(|| random.below(own.len()));
        let (child, splice) = genome.crossed_at([&first, &packed(second)], cut, random);
        (child, cut, &second.jumps()[splice..], Some(splice))
    } else {
        let mutant = match place {
            Some(place) => genome.mutated_at(&first, place, random).zip(Some(place)),
            None => genome.mutated(&first, random),
        };
        let forced = place.map_or("every jump".to_owned(), |it| format!("jump {}", it + 1));
        let (child, place) = mutant.ok_or_else(|| {
            Unsupported::Unsuitable(format!("{forced} of this play is forced, so it cannot mutate"))
        })?;
        (child, place, &own[place..], None)
    };
    let play = replayed(&environment, puzzle, &child)?;
    let gene = |(index, jump): (usize, &Jump)| {
        let Some(offset) = index.checked_sub(place) else { return Gene::First };
        match (inherited.get(offset), splice) {
            (None, _) => Gene::Added,
            (Some(&old), None) if offset == 0 => Gene::Mutated(old),
            (Some(old), _) if old != jump => Gene::Repaired(*old),
            (_, None) => Gene::First,
            (_, Some(splice)) => Gene::Second(splice + offset + 1),
        }
    };
    let genes = play.jumps().iter().enumerate().map(gene).collect();
    Ok(Offspring { play, genes, at: place + 1 })
}
