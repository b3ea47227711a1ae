//! A machine that learns to play, by a genetic algorithm. It shares the packed board with the solver,
//! and none of its searches or proofs.

mod genomes;
mod lesson;
mod offspring;
pub(crate) mod player;
mod rules;

use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;

use unriddle_search::{
    Evolution, Individual, Limits, Meter, Outcome, Random, Report, Stop, Unsupported, sort_by_key,
};

use crate::shape::MAX_HOLES;
use crate::solver::bits::Bits;
use crate::solver::with_word;
use crate::{Board, Puzzle, Solution};
use genomes::{Environment, PlayGenome, PlayingGenome, RulesGenome};
pub use lesson::{Lesson, RandomPlay, Round};
pub use offspring::{Gene, Offspring};
use player::{Play, Policy};
pub use rules::Rules;

/// Random play gets as many games as the machine had, within these bounds.
const RANDOM_GAMES: std::ops::RangeInclusive<u64> = 10_000..=200_000;
/// A board of up to so many holes is so easy that a first generation of the usual size holds a winner.
const SMALL_HOLES: usize = 15;
const SMALL_POPULATION: usize = 20;
const SMALL_GENERATIONS: usize = 2000;
/// It takes about so many generations to see the mean improve.
const LESSON_GENERATIONS: usize = 10;

/// The kind of genome that a [`Learner`] evolves.
#[doc(alias = "genome")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Genes {
    /// Lists of jumps, each judged by the pegs that it leaves, until one wins.
    #[default]
    Plays,
    /// The weights of the [`Rules`], each set judged by the mean of the pegs left in 16 games. It goes on
    /// through every generation, since one lucky win says little about the rules.
    Rules,
}

/// The learning machine: a genetic algorithm and its settings.
#[doc(alias = "genetic algorithm")]
#[derive(Clone, Copy, Debug)]
pub struct Learner {
    genes: Genes,
    population: usize,
    generations: usize,
    /// A win ends the evolution of plays only after so many generations.
    least_generations: usize,
    rules: Rules,
    guidance: f64,
    mutation: f64,
    crossover: f64,
    evolves: bool,
    seed: u64,
}

/// Solved if a game was won; otherwise stopped, with what was learnt by then.
type Ending = Result<Report<Lesson, Infallible>, Unsupported>;

impl Learner {
    /// 1,000 plays for up to 200 generations, with 40% of the jumps chosen by the rules; or 60 sets of
    /// rules for 40 generations, with 90%.
    pub fn new(genes: Genes) -> Self {
        let (population, generations, guidance) = match genes {
            Genes::Plays => (1000, 200, 0.4),
            Genes::Rules => (60, 40, 0.9),
        };
        Self {
            genes,
            population,
            generations,
            least_generations: 0,
            rules: Rules::default(),
            guidance,
            mutation: 0.5,
            crossover: 0.7,
            evolves: true,
            seed: 0,
        }
    }

    /// As [`new`](Self::new), but so that learning can be seen even where a lucky win comes at once. Plays
    /// evolve for at least 10 generations, and a small `board` gets 20 of them for up to 2,000.
    pub fn for_lesson(genes: Genes, board: &Board) -> Self {
        let learner = Self { least_generations: LESSON_GENERATIONS, ..Self::new(genes) };
        match genes == Genes::Plays && board.holes().len() <= SMALL_HOLES {
            true => learner.with_population(SMALL_POPULATION).with_generations(SMALL_GENERATIONS),
            false => learner,
        }
    }

    /// Sets the chance that a child is mutated.
    #[must_use]
    pub fn with_mutation(self, chance: f64) -> Self {
        Self { mutation: chance, ..self }
    }

    /// Sets the chance that a child has two parents. The others are copies.
    #[must_use]
    pub fn with_crossover(self, chance: f64) -> Self {
        Self { crossover: chance, ..self }
    }

    /// Sets the individuals in a generation; at least one.
    #[must_use]
    pub fn with_population(self, individuals: usize) -> Self {
        Self { population: individuals.max(1), ..self }
    }

    /// Sets the most generations, the first included.
    #[must_use]
    pub fn with_generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// Sets the rules that guide the jumps of plays. Rules that evolve start from random weights,
    /// whatever is set.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the chance that a jump is chosen by the rules, and not at random.
    #[must_use]
    pub fn with_guidance(self, chance: f64) -> Self {
        Self { guidance: chance, ..self }
    }

    /// Makes every generation afresh, as the first is made. That shows what the learning adds.
    #[must_use]
    pub fn without_evolution(self) -> Self {
        Self { evolves: false, least_generations: 0, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Learns to play `puzzle`, which has at most 128 holes. A node of the limits is one individual.
    pub fn learn(&self, puzzle: &Puzzle, limits: &Limits) -> Ending {
        self.learn_observed(puzzle, limits, |_, _| {})
    }

    /// As [`learn`](Self::learn), and shows `observer` each generation, with the pegs left in each of its
    /// games.
    pub fn learn_observed(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut observer: impl FnMut(&Round, &[u8]),
    ) -> Ending {
        self.learn_watched(puzzle, limits, &mut observer)
    }

    /// Not generic, so that the machine is compiled here and not again for each caller.
    fn learn_watched(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        observer: &mut dyn FnMut(&Round, &[u8]),
    ) -> Ending {
        check_size(puzzle.start(), "the learning machine")?;
        with_word!(puzzle.start(), learn(self, puzzle, limits, observer))
    }
}

pub(crate) fn check_size(board: &Board, who: &str) -> Result<(), Unsupported> {
    match board.holes().len() {
        ..=MAX_HOLES => Ok(()),
        holes => Err(Unsupported::Unsuitable(format!(
            "this line has {holes} holes; {who} takes up to {MAX_HOLES}"
        ))),
    }
}

impl Rules {
    /// One game by these rules, on a board of at most 128 holes. `seed` decides among equally good jumps.
    pub fn play(&self, puzzle: &Puzzle, seed: u64) -> Result<Solution, Unsupported> {
        fn play<B: Bits>(
            rules: Rules,
            puzzle: &Puzzle,
            seed: u64,
        ) -> Result<Solution, Unsupported> {
            let environment = Environment::<B>::new(puzzle, Policy { rules, guidance: 1.0 });
            replayed(
                &environment,
                puzzle,
                &environment.player.game(
                    environment.start,
                    environment.policy,
                    &mut Random::new(seed),
                ),
            )
        }
        check_size(puzzle.start(), "play by rules")?;
        with_word!(puzzle.start(), play(*self, puzzle, seed))
    }
}

fn learn<B: Bits>(
    learner: &Learner,
    puzzle: &Puzzle,
    limits: &Limits,
    observer: &mut dyn FnMut(&Round, &[u8]),
) -> Ending {
    let policy = Policy { rules: learner.rules, guidance: learner.guidance };
    let environment = Environment::<B>::new(puzzle, policy);
    let evolution = Evolution::new()
        .with_population(learner.population)
        .with_generations(learner.generations)
        .with_seed(learner.seed)
        .with_mutation(learner.mutation)
        .with_crossover(learner.crossover)
        .with_newcomers(if learner.evolves { 0.0 } else { 1.0 });
    let mut training = TrainingRun { environment: &environment, puzzle, learner, observer };
    match learner.genes {
        Genes::Plays => {
            let evolution = evolution.with_elite(usize::from(learner.evolves)).with_tournament(6);
            training.run(&PlayGenome(&environment), evolution, limits)
        }
        // There is no elite, since rules that survived would keep the fitness of their luckiest
        // games.
        Genes::Rules => training.run(&RulesGenome(&environment), evolution.with_elite(0), limits),
    }
}

/// One run of the machine.
struct TrainingRun<'a, B> {
    environment: &'a Environment<'a, B>,
    puzzle: &'a Puzzle,
    learner: &'a Learner,
    observer: &'a mut dyn FnMut(&Round, &[u8]),
}

impl<B: Bits> TrainingRun<'_, B> {
    fn run<G: PlayingGenome<B>>(
        &mut self,
        genome: &G,
        evolution: Evolution,
        limits: &Limits,
    ) -> Ending {
        let (environment, mut meter) = (self.environment, Meter::start(limits));
        let (mut history, mut born, mut games, mut first_win) = (Vec::new(), 0, 0, None);
        let mut best: Option<Play<B>> = None;
        let mut rules = environment.policy.rules;
        let begin_generation = |number: usize| {
            environment
                .win_ends_the_run
                .store(number + 1 >= self.learner.least_generations, Relaxed);
        };
        begin_generation(0);
        let report = evolution.run_observed(genome, limits, |record, members| {
            let mut young: Vec<&Individual<_>> =
                members.iter().filter(|it| it.number > born).collect();
            sort_by_key(&mut young, |individual| individual.number);
            let ends = || young.iter().flat_map(|individual| G::ends(&individual.genes));
            let won = ends().position(|&end| environment.is_won(end));
            first_win = first_win.or(won.map(|earlier| games + earlier as u64 + 1));
            for play in young.iter().map(|individual| G::best_play(&individual.genes)) {
                if best.as_ref().is_none_or(|it| {
                    environment.loss(play.position) < environment.loss(it.position)
                }) {
                    best = Some(play.clone());
                }
            }
            let pegs_left: Vec<u8> = ends().map(|end| end.count() as u8).collect();
            (born, games) = (record.evaluations, games + pegs_left.len() as u64);
            rules = genome.rules(&members[0].genes);
            let round = Round { best: -record.best, mean: -record.mean, games_played: games };
            (self.observer)(&round, &pegs_left);
            history.push(round);
            begin_generation(history.len());
        });
        let reason = match report.outcome() {
            Outcome::Stopped { reason, .. } => *reason,
            _ => Stop::GaveUp,
        };
        let Some(best) = best else {
            return Ok(Report::new(Outcome::Stopped { reason, best: None }, report.stats()));
        };
        let lesson = Lesson {
            play: replayed(environment, self.puzzle, &best)?,
            history,
            first_win,
            rules,
            random_play: self.random_play(games, &mut meter),
        };
        let outcome = match first_win {
            Some(_) => Outcome::Solved(lesson),
            None => Outcome::Stopped { reason, best: Some(lesson) },
        };
        Ok(Report::new(outcome, report.stats()))
    }

    /// Plays random games as a baseline for the machine's, as far as the time allows.
    fn random_play(&self, games: u64, meter: &mut Meter) -> RandomPlay {
        const GAMES_BETWEEN_POLLS: u64 = 64;
        meter.stage(format_args!("playing at random, to compare"));
        let (environment, random) = (self.environment, &mut Random::new(self.learner.seed));
        let mut sample = RandomPlay::default();
        while sample.games < games.clamp(*RANDOM_GAMES.start(), *RANDOM_GAMES.end())
            && (sample.games % GAMES_BETWEEN_POLLS != 0 || meter.poll().is_ok())
        {
            let end = environment.player.game(environment.start, Policy::random(), random).position;
            sample.games += 1;
            sample.wins += u64::from(environment.is_won(end));
            sample.mean_pegs_left +=
                (f64::from(end.count()) - sample.mean_pegs_left) / sample.games as f64;
        }
        sample
    }
}

/// `play`, once the plain rules agree with it.
fn replayed<B: Bits>(
    environment: &Environment<'_, B>,
    puzzle: &Puzzle,
    play: &Play<B>,
) -> Result<Solution, Unsupported> {
    let solution = Solution::replay(puzzle.start(), environment.player.named(play));
    let solution = solution.map_err(|illegal| Unsupported::bug(illegal.to_string()))?;
    let agrees =
        puzzle.goal().is_met_by(solution.final_board()) == environment.is_won(play.position);
    agrees
        .then_some(solution)
        .ok_or_else(|| Unsupported::bug("a game's result is not what the rules say"))
}
