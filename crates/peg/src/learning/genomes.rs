//! The two genomes of the genetic algorithm: a list of jumps, and the weights of the rules.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use unriddle_search::{Generation, Genome, Random};

use super::Rules;
use super::player::{Play, Player, Policy};
use crate::Puzzle;
use crate::solver::bits::Bits;

/// The number of games by which a set of rules is judged.
pub const GAMES_FOR_RULES: usize = 16;

/// A puzzle, and how its games are played and scored.
pub struct Environment<'a, B> {
    pub player: Player<'a, B>,
    pub start: B,
    /// `None` if the last peg may be anywhere.
    goal: Option<B>,
    goal_pegs: u32,
    pub policy: Policy,
    /// It changes only between generations, so threads do not matter.
    pub win_ends_the_run: AtomicBool,
}

impl<'a, B: Bits> Environment<'a, B> {
    pub fn new(puzzle: &'a Puzzle, policy: Policy) -> Self {
        let goal_pegs = puzzle.goal().peg_count();
        let player = Player::new(puzzle.start(), goal_pegs);
        let (start, goal) = (player.layout.position(puzzle.start()), puzzle.goal_board());
        let goal = goal.map(|goal| player.layout.position(&goal));
        Self {
            player,
            start,
            goal,
            goal_pegs: goal_pegs as u32,
            policy,
            win_ends_the_run: true.into(),
        }
    }

    pub fn is_won(&self, end: B) -> bool {
        self.goal.map_or(end.count() == 1, |goal| end == goal)
    }

    /// The loss of a game, which is the number of pegs left. If that is the goal's number,
    /// misplaced pegs add up to half a peg more.
    pub fn loss(&self, end: B) -> f64 {
        let goal = self.goal.filter(|_| end.count() == self.goal_pegs);
        let misplaced = goal.map_or(0, |goal| (end & !goal).count());
        f64::from(end.count()) + f64::from(misplaced) / f64::from(2 * self.goal_pegs.max(1))
    }
}

/// A genome whose individuals play games.
pub trait PlayingGenome<B>: Genome {
    /// The last position of each game that an individual played.
    fn ends(genes: &Self::Genes) -> &[B];
    fn best_play(genes: &Self::Genes) -> &Play<B>;
    fn rules(&self, genes: &Self::Genes) -> Rules;
}

fn describe(record: &Generation) -> String {
    format!("best {:.2}, mean {:.2} pegs left", -record.best, -record.mean)
}

/// An individual is one play, and its fitness is the pegs that it leaves.
pub struct PlayGenome<'a, B>(pub &'a Environment<'a, B>);

impl<B: Bits> PlayGenome<'_, B> {
    fn first_jumps(&self, play: &Play<B>, length: usize) -> Play<B> {
        let mut child = self.0.player.begin(self.0.start);
        play.jumps()[..length].iter().for_each(|&jump| self.0.player.make(&mut child, jump));
        child
    }

    /// Replaces the jump at `place` with a different legal one, and then whichever later jumps became
    /// illegal. There is no such play if that jump was forced.
    pub fn mutated_at(&self, play: &Play<B>, place: usize, random: &mut Random) -> Option<Play<B>> {
        let Environment { player, policy, .. } = self.0;
        let mut child = self.first_jumps(play, place);
        let other = player.choose(child.position, Some(play.jumps()[place]), *policy, random)?;
        player.make(&mut child, other);
        player.finish(&mut child, &play.jumps()[place + 1..], *policy, random);
        Some(child)
    }

    /// A mutation at a random place, and that place.
    pub fn mutated(&self, play: &Play<B>, random: &mut Random) -> Option<(Play<B>, usize)> {
        let (length, first) = (play.jumps().len(), random.below(play.jumps().len()));
        // A jump that was forced has no other, so the one before it is tried.
        let mut places = (0..length).map(|back| (first + length - back) % length);
        places.find_map(|place| Some((self.mutated_at(play, place, random)?, place)))
    }

    /// Takes the jumps of `first` before `cut`, and a jump drawn from those of `second` that are legal
    /// there. The rest is what followed that jump, repaired. It also gives that jump's place in `second`.
    pub fn crossed_at(
        &self,
        [first, second]: [&Play<B>; 2],
        cut: usize,
        random: &mut Random,
    ) -> (Play<B>, usize) {
        let Environment { player, policy, .. } = self.0;
        let mut child = self.first_jumps(first, cut);
        let is_legal = |&place: &usize| player.is_legal(child.position, second.jumps()[place]);
        let places: Vec<usize> = (0..second.jumps().len()).filter(is_legal).collect();
        let splice = random.choose(&places).copied().unwrap_or(second.jumps().len());
        player.finish(&mut child, &second.jumps()[splice..], *policy, random);
        (child, splice)
    }
}

impl<B: Bits> Genome for PlayGenome<'_, B> {
    type Genes = Play<B>;

    fn random(&self, random: &mut Random) -> Play<B> {
        self.0.player.game(self.0.start, self.0.policy, random)
    }

    fn fitness(&self, play: &Play<B>, _: &mut Random) -> f64 {
        -self.0.loss(play.position)
    }

    fn mutate(&self, play: &mut Play<B>, random: &mut Random) {
        if let Some((child, _)) = self.mutated(play, random) {
            *play = child;
        }
    }

    fn cross(&self, first: &Play<B>, second: &Play<B>, random: &mut Random) -> Play<B> {
        self.crossed_at([first, second], random.below(first.jumps().len()), random).0
    }

    fn is_solution(&self, play: &Play<B>, _: f64) -> bool {
        self.0.win_ends_the_run.load(Relaxed) && self.0.is_won(play.position)
    }

    fn describe(&self, record: &Generation) -> String {
        describe(record)
    }
}

impl<B: Bits> PlayingGenome<B> for PlayGenome<'_, B> {
    fn ends(play: &Play<B>) -> &[B] {
        std::slice::from_ref(&play.position)
    }

    fn best_play(play: &Play<B>) -> &Play<B> {
        play
    }

    fn rules(&self, _: &Play<B>) -> Rules {
        self.0.policy.rules
    }
}

/// A set of rules, and how it fared.
#[derive(Clone)]
pub struct ScoredRules<B> {
    rules: Rules,
    ends: [B; GAMES_FOR_RULES],
    best: Play<B>,
}

/// An individual is a weight for each rule, and its fitness is the mean of the pegs that it leaves.
pub struct RulesGenome<'a, B>(pub &'a Environment<'a, B>);

/// Two decimals are as many as anyone reads, and the printed rules are then exactly those that played.
fn readable(weight: f64) -> f64 {
    (weight.clamp(-1.0, 1.0) * 100.0).round() / 100.0 + 0.0
}

impl<B: Bits> Genome for RulesGenome<'_, B> {
    type Genes = ScoredRules<B>;

    fn random(&self, random: &mut Random) -> ScoredRules<B> {
        let rules =
            Rules { weights: std::array::from_fn(|_| readable(2.0 * random.fraction() - 1.0)) };
        ScoredRules { rules, ends: [self.0.start; _], best: self.0.player.begin(self.0.start) }
    }

    fn develop(&self, scored: &mut ScoredRules<B>, random: &mut Random) {
        let (environment, policy) = (self.0, Policy { rules: scored.rules, ..self.0.policy });
        for (game, end) in scored.ends.iter_mut().enumerate() {
            let play = environment.player.game(environment.start, policy, random);
            *end = play.position;
            if game == 0 || environment.loss(play.position) < environment.loss(scored.best.position)
            {
                scored.best = play;
            }
        }
    }

    fn fitness(&self, scored: &ScoredRules<B>, _: &mut Random) -> f64 {
        -scored.ends.iter().map(|&end| self.0.loss(end)).sum::<f64>() / GAMES_FOR_RULES as f64
    }

    fn mutate(&self, scored: &mut ScoredRules<B>, random: &mut Random) {
        const LARGEST_CHANGE: f64 = 0.5;
        let weight = &mut scored.rules.weights[random.below(Rules::COUNT)];
        *weight = readable(*weight + LARGEST_CHANGE * (random.fraction() - random.fraction()));
    }

    /// Each weight lies somewhere between the parents'.
    fn cross(
        &self,
        first: &ScoredRules<B>,
        second: &ScoredRules<B>,
        random: &mut Random,
    ) -> ScoredRules<B> {
        let mut child = first.clone();
        for (weight, other) in child.rules.weights.iter_mut().zip(second.rules.weights) {
            *weight = readable(*weight + random.fraction() * (other - *weight));
        }
        child
    }

    fn describe(&self, record: &Generation) -> String {
        describe(record)
    }
}

impl<B: Bits> PlayingGenome<B> for RulesGenome<'_, B> {
    fn ends(scored: &ScoredRules<B>) -> &[B] {
        &scored.ends
    }

    fn best_play(scored: &ScoredRules<B>) -> &Play<B> {
        &scored.best
    }

    fn rules(&self, scored: &ScoredRules<B>) -> Rules {
        scored.rules
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Solution;

    /// The jumps of `play`, once the plain rules have found them legal and the game over.
    fn checked(
        environment: &Environment<'_, u128>,
        puzzle: &Puzzle,
        play: &Play<u128>,
    ) -> Vec<crate::Jump> {
        let replayed = Solution::replay(puzzle.start(), environment.player.named(play)).unwrap();
        assert_eq!(replayed.final_board().jumps().count(), 0);
        assert_eq!(environment.player.layout.position(replayed.final_board()), play.position);
        replayed.jumps().to_vec()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(33),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn mutation_and_crossover_always_give_legal_plays(
            board in "triangle[4-9]|english|french|_[O_]{2,30}|_[OO_X]{4}(/[OO_X]{5}){3}",
            guidance in 0.0..=1.0,
            seed: u64,
        ) {
            // A few of these drawings have a second reading, and are refused.
            let board = board.parse();
            prop_assume!(board.is_ok());
            let puzzle = Puzzle::to_any(board.unwrap());
            let environment = Environment::new(&puzzle, Policy { rules: Rules::default(), guidance });
            let (genome, random) = (PlayGenome(&environment), &mut Random::new(seed));
            let (mut first, mut second) = (genome.random(random), genome.random(random));
            for _ in 0..10 {
                let before = checked(&environment, &puzzle, &first);
                genome.mutate(&mut first, random);
                let was_forced = Solution::replay(puzzle.start(), before.clone())
                    .unwrap()
                    .positions()
                    .all(|board| board.jumps().count() <= 1);
                prop_assert_eq!(checked(&environment, &puzzle, &first) == before, was_forced);
                second = genome.cross(&second, &first, random);
                checked(&environment, &puzzle, &second);
            }
        }
    }
}
