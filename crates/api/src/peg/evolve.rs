//! `peg evolve`.

use std::fmt::Write;

use clap::{Args, ValueEnum, ValueHint};
use serde_json::{Map, Value, json};
use unriddle_draw::Svg;
use unriddle_draw::curves::curves;
use unriddle_peg::{Board, Genes, Learner, Lesson, RandomPlay, Round, Rules, draw};
use unriddle_search::{Cancel, Reservation, Stop};
use unriddle_text::{InputError, counted, grouped};

use super::writing::{moves_in_words, result_in_words, with_play};
use super::{Setup, goal_in_words, in_option, names, so_far};
use crate::document::Passage;
use crate::table::{Align, table};
use crate::verb::{Failure, Job, Verb};
use crate::{ANSWER_FORMATS, Delivery, Document, Product, Reply};

/// The table of a longer run shows only some generations.
const MOST_ROWS: usize = 25;
const BYTES_PER_GENERATION: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Genome {
    /// Lists of jumps, until one wins
    Plays,
    /// The weights of four readable rules; --output saves them
    Rules,
}

/// Let a genetic algorithm learn to play, with no help from the solver
#[derive(Args)]
pub(super) struct Evolve {
    #[command(flatten)]
    setup: Setup,
    /// What evolves
    #[arg(long, default_value = "plays", ignore_case = true)]
    genome: Genome,
    /// The individuals in a generation [default: 1000 plays, or 60 sets of rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    population: Option<u32>,
    /// The most generations [default: 200 for plays, 40 for rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    generations: Option<u32>,
    /// The share of jumps that the rules choose, from 0 to 1; the others are random [default: 0.4 for
    /// plays, 0.9 for rules]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    guidance: Option<f64>,
    /// Guide the plays by these saved rules
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    rules: Option<String>,
    /// Make every generation afresh, to see what the rules do without learning
    #[arg(long)]
    no_evolution: bool,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("expected a number from 0 to 1, such as 0.4")
}

impl Evolve {
    fn learner(&self, seed: u64) -> Result<Learner, InputError> {
        let genes = if self.genome == Genome::Plays { Genes::Plays } else { Genes::Rules };
        let mut learner = Learner::new(genes).with_seed(seed);
        learner = self.population.map_or(learner, |it| learner.with_population(it as usize));
        learner = self.generations.map_or(learner, |it| learner.with_generations(it as usize));
        learner = self.guidance.map_or(learner, |it| learner.with_guidance(it));
        if let Some(text) = &self.rules {
            if self.genome == Genome::Rules {
                return Err(InputError::new(
                    "--rules guides plays, and --genome rules learns its own; give one of them",
                ));
            }
            learner = learner.with_rules(text.parse().map_err(|error| in_option("rules", &error))?);
        }
        Ok(if self.no_evolution { learner.without_evolution() } else { learner })
    }

    fn details(&self, lesson: &Lesson) -> String {
        let (history, last) = (&lesson.history, lesson.history.len() - 1);
        let shown = history
            .iter()
            .enumerate()
            .filter(|(it, _)| it % (last / MOST_ROWS + 1) == 0 || *it == last);
        let generations = table(shown.map(|(number, round)| {
            vec![
                ("generation", Align::Right, number.to_string()),
                ("best", Align::Right, format!("{:.2}", round.best)),
                ("mean", Align::Right, format!("{:.2}", round.mean)),
                ("games", Align::Right, grouped(round.games_played)),
            ]
        }));
        let rules = (self.genome == Genome::Rules).then(|| {
            format!(
                "rules (make the jump after which the weighted sum is highest):\n{}",
                lesson.rules.explanation().trim_end()
            )
        });
        let parts = [
            Some(generations),
            rules,
            random_play_in_words(lesson.random_play),
            Some(moves_in_words(&lesson.play)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }
}

impl Verb for Evolve {
    reads_boards!();
    const PRODUCTS: &[Product] = &[Product::Svg, Product::Chart, Product::Log];

    fn answer(&self, board: Board, job: &Job<'_>) -> Result<Reply, Failure> {
        let (puzzle, seed) = (self.setup.puzzle(board)?, job.seed);
        let mut log = job.wants.log.then(|| Log::new(job)).flatten();
        let is_full = Cancel::new();
        let limits = job.limits.clone().with_cancel(is_full.clone());
        let report = self.learner(seed)?.learn_observed(&puzzle, &limits, |round, games| {
            job.listener.tell("generation", || generation(round));
            let is_logged = log.as_mut().is_none_or(|log| log.add(games).is_ok());
            if !is_logged || job.room.take(1, BYTES_PER_GENERATION).is_err() {
                is_full.cancel();
            }
        })?;
        let (lesson, stop) = match so_far(&report) {
            Ok(known) => known,
            Err(reason) => {
                let words =
                    "only whole generations count, and the first was not finished".to_owned();
                return Ok(Reply::stopped(reason, Some(words)).field("games_played", 0));
            }
        };
        let (games, result) = (lesson.games_played(), result_in_words(puzzle.goal(), &lesson.play));
        let reply = match stop {
            None => Reply::solved(format!(
                "won game {} of {}, in {result}",
                grouped(lesson.first_win.unwrap_or(0)),
                grouped(games)
            )),
            Some(reason) => {
                let (games, goal) = (counted(games, "game"), goal_in_words(puzzle.goal()));
                let words = format!("none of {games} left {goal}, and the best had {result}");
                Reply::stopped(
                    if is_full.is_cancelled() { Stop::Memory } else { reason },
                    Some(words),
                )
            }
        };
        let (play, random) = (&lesson.play, lesson.random_play);
        let mut reply = with_play(reply, play)
            .field("directed_jumps", names(play.directed_jumps()))
            .field("pegs_left", play.final_board().peg_count())
            .field("games_played", lesson.games_played())
            .optional("first_win", lesson.first_win)
            .field("generations", lesson.history.iter().map(generation).collect::<Vec<_>>())
            .field("random_play", json!({"games": random.games, "wins": random.wins, "mean_pegs_left": random.mean_pegs_left}))
            .field("rules", weights(&lesson.rules))
            .field("goal", puzzle.goal().to_string())
            .field("seed", seed.to_string())
            .stats(report.stats())
            .drawn(job.wants, || draw::text(puzzle.start()), || draw::svg(&puzzle, Some(play)))
            .details(job.wants, || self.details(lesson))
            .charted(job.wants, || chart(lesson))
            .logged(log.map(|log| log.text));
        if self.genome == Genome::Rules {
            let body = lesson.rules.to_string();
            reply = reply
                .field("saved_rules", &body)
                .document(Document::text("txt", Passage { body, ..Passage::default() }));
        }
        Ok(reply)
    }

    fn delivery(&self, _: Option<&str>) -> Delivery {
        if self.genome == Genome::Rules { Delivery::OnRequest } else { Delivery::Answers }
    }

    fn formats(&self) -> Vec<&'static str> {
        if self.genome == Genome::Rules { vec!["txt"] } else { ANSWER_FORMATS.to_vec() }
    }
}

/// The CSV of every game, which grows with the run and so draws on the memory budget.
struct Log {
    text: String,
    games: u64,
    generations: u64,
    memory: Reservation,
}

impl Log {
    fn new(job: &Job<'_>) -> Option<Self> {
        let memory = Reservation::new(job.limits.memory(), 0).ok()?;
        Some(Self {
            text: "game,generation,pegs_left\n".to_owned(),
            games: 0,
            generations: 0,
            memory,
        })
    }

    fn add(&mut self, pegs_left: &[u8]) -> Result<(), Stop> {
        for pegs in pegs_left {
            self.games += 1;
            let _ = writeln!(self.text, "{},{},{pegs}", self.games, self.generations);
        }
        self.generations += 1;
        self.memory.resize(2 * self.text.len() as u64)
    }
}

fn generation(round: &Round) -> Value {
    json!({"best": round.best, "mean": round.mean, "games_played": round.games_played})
}

fn weights(rules: &Rules) -> Map<String, Value> {
    rules.weights().map(|(name, weight)| (name.to_owned(), json!(weight))).collect()
}

fn random_play_in_words(
    RandomPlay { games, wins, mean_pegs_left, .. }: RandomPlay,
) -> Option<String> {
    let won = match games.checked_div(wins) {
        Some(each) => {
            format!("{} of {}, about 1 in {}", grouped(wins), counted(games, "game"), grouped(each))
        }
        None => format!("none of {}", counted(games, "game")),
    };
    (games > 0)
        .then(|| format!("random play won {won}, and left {mean_pegs_left:.2} pegs on average"))
}

fn chart(lesson: &Lesson) -> (Svg, String) {
    let curve = |value: &dyn Fn(&Round) -> f64| lesson.history.iter().map(value).collect();
    let mut series = vec![("best", curve(&|it| it.best)), ("mean", curve(&|it| it.mean))];
    let random = lesson.random_play;
    series.extend((random.games > 0).then(|| ("random play", curve(&|_| random.mean_pegs_left))));
    let caption = format!(
        "Fitness by generation, over {}. Lower is better.",
        counted(lesson.games_played(), "game")
    );
    (curves(&series, "generation", "pegs left"), caption)
}
