//! `peg evolve`.

use std::collections::BTreeMap;

use unriddle_peg::{self as peg, Board, Genes, Learner, Round, present};
use unriddle_search::Cancel;

use super::offspring::{Breeding, Offspring};
use super::setup::Setup;
use super::writing::Play;
use crate::families::in_option;
use crate::families::prelude::*;
use crate::protocol::{Generation, Progress};

const BYTES_PER_GENERATION: usize = 1024;

/// Let a genetic algorithm learn to play, with no help from the solver
#[derive(Deserialize, JsonSchema)]
pub(super) struct EvolveOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// What evolves [default: plays]
    genome: Option<Genome>,
    /// The individuals in a generation [default: 1000 plays, or 20 on a board of up to 15 holes; 60 sets of
    /// rules]
    #[schemars(range(min = 1))]
    population: Option<u32>,
    /// The most generations [default: 200 for plays, or 2000 on a board of up to 15 holes; 40 for rules]
    #[schemars(range(min = 1))]
    generations: Option<u32>,
    /// The share of jumps that the rules choose, from 0 to 1; the others are random [default: 0.4 for
    /// plays, 0.9 for rules]
    #[schemars(title = "SHARE", range(min = 0, max = 1))]
    guidance: Option<f64>,
    /// The share of children that are mutated, from 0 to 1 [default: 0.5]
    #[schemars(title = "SHARE", range(min = 0, max = 1))]
    mutation_rate: Option<f64>,
    /// The share of children that have two parents, from 0 to 1; the others are copies [default: 0.7]
    #[schemars(title = "SHARE", range(min = 0, max = 1))]
    crossover_rate: Option<f64>,
    /// Guide the plays by these saved rules
    #[schemars(title = "FILE")]
    rules: Option<SecondInput>,
    /// Make every generation afresh, to see what the rules do without learning
    no_evolution: bool,
    #[schemars(flatten)]
    breeding: Breeding,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Genome {
    /// Lists of jumps, until one wins
    Plays,
    /// The weights of four readable rules; --output saves them
    Rules,
}

/// The best play that evolved, and the way there.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Evolution {
    #[serde(flatten)]
    learnt: Option<Learnt>,
    /// The games of all the generations.
    games_played: u64,
    /// The number of the first game that was won.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_win: Option<u64>,
    /// If rules evolved, their text, which the option `rules` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    saved_rules: Option<String>,
    /// The child that `mutate` or `cross` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    offspring: Option<Offspring>,
}

#[derive(Serialize, JsonSchema)]
struct Learnt {
    #[serde(flatten)]
    play: Play,
    /// Each jump as a row, a column and a direction.
    directed_jumps: Vec<String>,
    /// The pegs that the play leaves.
    pegs_left: usize,
    /// The pegs that each generation left, at best and on average.
    generations: Vec<Generation>,
    /// What jumps at random came to, for comparison.
    random_play: RandomPlay,
    /// The weight of each rule.
    rules: BTreeMap<&'static str, f64>,
    /// A hole, a board or `any`.
    goal: String,
    /// The seed that gives the same run again.
    seed: Digits,
}

/// Games of jumps at random.
#[derive(Serialize, JsonSchema)]
struct RandomPlay {
    /// How many were played.
    games: u64,
    /// How many were won.
    wins: u64,
    /// The pegs that they left on average.
    mean_pegs_left: f64,
}

fn generation(round: &Round) -> Generation {
    Generation { best: round.best, mean: round.mean, games_played: round.games_played }
}

impl EvolveOptions {
    fn learns_rules(&self) -> bool {
        self.genome == Some(Genome::Rules)
    }

    fn learner(&self, board: &Board, seed: u64) -> Result<Learner, Failure> {
        let genes = if self.learns_rules() { Genes::Rules } else { Genes::Plays };
        let mut learner = Learner::for_lesson(genes, board).with_seed(seed);
        learner = self.mutation_rate.map_or(learner, |it| learner.with_mutation(it));
        learner = self.crossover_rate.map_or(learner, |it| learner.with_crossover(it));
        learner = self.population.map_or(learner, |it| learner.with_population(it as usize));
        learner = self.generations.map_or(learner, |it| learner.with_generations(it as usize));
        learner = self.guidance.map_or(learner, |it| learner.with_guidance(it));
        if let Some(SecondInput(text)) = &self.rules {
            if self.learns_rules() {
                return Err(Failure::unsuitable(
                    "--rules guides plays, and --genome rules learns its own; give one of them",
                ));
            }
            learner = learner.with_rules(text.parse().map_err(|error| in_option("rules", &error))?);
        }
        Ok(if self.no_evolution { learner.without_evolution() } else { learner })
    }
}

pub(super) fn output(options: &EvolveOptions, _: Option<&str>) -> Output {
    if options.learns_rules() {
        Output::new(Delivery::OnRequest, ["txt"])
    } else {
        Output::answers(&[])
    }
}

pub(super) fn answer(options: &EvolveOptions, board: Board, job: &Job) -> Answered<Evolution> {
    /// A game's line of CSV, as it grows and as it is copied.
    const BYTES_PER_LOGGED_GAME: usize = 48;
    let (puzzle, is_full, mut log) = (options.setup.puzzle(board)?, Cancel::new(), Vec::new());
    let learner = options.learner(puzzle.start(), job.seed)?;
    if let Some((reply, child)) = options.breeding.child(&puzzle, &learner, &options.setup.start)? {
        return Ok((reply, Evolution { offspring: Some(child), ..Evolution::default() }));
    }
    let (is_logged, limits) =
        (job.setting.wants.has(Product::Log), job.limits.clone().with_cancel(is_full.clone()));
    let report = learner.learn_observed(&puzzle, &limits, |round, games| {
        if let Some(hear) = &job.setting.listener {
            hear(Progress { generation: Some(generation(round)), ..Progress::default() });
        }
        log.extend(is_logged.then(|| games.to_vec()));
        let logged = if is_logged { games.len() * BYTES_PER_LOGGED_GAME } else { 0 };
        if job.reserve(1, BYTES_PER_GENERATION + logged).is_err() {
            is_full.cancel();
        }
    })?;
    let Some(lesson) = known(&report).cloned() else {
        let reply = Reply::of(&report)
            .saying("only whole generations count, and the first was not finished");
        return Ok((reply, Evolution::default()));
    };
    let (play, peg::RandomPlay { games, wins, mean_pegs_left, .. }) =
        (&lesson.play, lesson.random_play);
    let learnt = Learnt {
        play: Play::new(play),
        directed_jumps: names(play.directed_jumps()),
        pegs_left: play.final_board().peg_count(),
        generations: lesson.history.iter().map(generation).collect(),
        random_play: RandomPlay { games, wins, mean_pegs_left },
        rules: lesson.rules.weights().collect(),
        goal: puzzle.goal().to_string(),
        seed: digits(job.seed),
    };
    let (is_won, learns_rules) = (report.solution().is_some(), options.learns_rules());
    let saved_rules = learns_rules.then(|| lesson.rules.to_string());
    let mut reply = if !is_won && is_full.is_cancelled() {
        Reply::stopped(Stop::Memory)
    } else {
        Reply::of(&report)
    };
    reply.document = saved_rules
        .clone()
        .map(|body| Document::text("txt", Passage { body, ..Passage::default() }));
    let answer = Evolution {
        learnt: Some(learnt),
        games_played: lesson.games_played(),
        first_win: lesson.first_win,
        saved_rules,
        offspring: None,
    };
    let reply = reply.stats(report.stats()).presented(move |out| {
        present::lesson(&puzzle, &lesson, is_won, learns_rules, out);
        out.log = out.wants.log.then(|| present::games_csv(&log));
    });
    Ok((reply, answer))
}
