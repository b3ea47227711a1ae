//! `connect4 tournament` and `connect4 qualify`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, value_parser};
use unriddle_api::table::{Align, table};
use unriddle_api::{Answer, Engine, Options, Reply, Standing, Wants};
use unriddle_arena::{Entry, Error, Event, Game, OnFault, Results, Rules};
use unriddle_connect4::{draw, to_lisp};
use unriddle_search::Stop;
use unriddle_text::{counted, listed, parse_bytes, parse_duration, printable};

use super::alarm::Alarm;
use crate::destinations::Products;
use crate::exit::{Fault, Pending};
use crate::output::{Output, Printer};
use crate::progress::Gauge;

const LONGEST_MOVE: Duration = Duration::from_secs(7 * 24 * 3600);
/// An interpreter cannot even start in less, and its entry would get the blame.
const LEAST_MEMORY: u64 = 64 << 20;
/// A wider cross table is left to the report.
const WIDEST_CROSS: usize = 12;

#[derive(Clone, Copy, ValueEnum)]
enum Penalty {
    /// The entry is out, and its games count for nobody
    Disqualify,
    /// It loses only that game
    Lose,
}

#[derive(Args)]
#[command(about = None, long_about = None)]
struct Conditions {
    /// A .scm, .ss or .py file, a folder of them, a program or command that speaks UGI, or builtin:LEVEL
    #[arg(value_name = "ENTRY", required = true)]
    entries: Vec<OsString>,
    /// The wall time that an entry has for each move
    #[arg(long, value_name = "TIME", default_value = "4m", value_parser = parse_duration)]
    move_time: Duration,
    /// The memory that each process of an entry may take
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_bytes)]
    memory_limit: u64,
    /// Stop after this long in all; what is left of a saved tournament can be played later
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// The games that each entry first plays against the random mover
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    trials: u16,
    /// Play this many games at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Seed the openings and the entries' random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write JSON objects, and nothing else
    #[arg(long)]
    json: bool,
    /// Write only the result's sentence, and show no progress
    #[arg(long, short)]
    quiet: bool,
}

/// Play a tournament between programs. It is no sandbox: an entry can do whatever you can
#[derive(Args)]
pub struct Tournament {
    /// The games of each pairing. Each opening is played twice, with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    games: u16,
    /// Let the first entry play each of the others, and those not each other
    #[arg(long)]
    gauntlet: bool,
    /// Start each game from so many seeded stones
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(..=8))]
    opening: u8,
    /// What a crash, an illegal move or a timeout costs
    #[arg(long, value_name = "PENALTY", default_value = "disqualify")]
    on_fault: Penalty,
    /// Save each game and the results in this folder. The same command then goes on where it stopped
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

/// Check an entry as a tournament first does: in games against the random mover
#[derive(Args)]
pub struct Qualify {
    #[command(flatten)]
    conditions: Conditions,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(reason) => Self::usage(reason),
            other => Self::failure(other),
        }
    }
}

impl Conditions {
    /// The rules of the trials alone.
    fn rules(&self) -> Result<Rules, Fault> {
        if self.move_time.is_zero()
            || self.move_time > LONGEST_MOVE
            || self.memory_limit < LEAST_MEMORY
        {
            return Err(Fault::usage(
                "--move-time must be above 0 and at most a week, and --memory-limit at least 64M",
            ));
        }
        let (trials, move_time, memory, seed) =
            (self.trials.into(), self.move_time, self.memory_limit, self.seed);
        Ok(Rules {
            games: 0,
            gauntlet: false,
            opening: 0,
            trials,
            move_time,
            memory,
            on_fault: OnFault::Disqualify,
            seed,
        })
    }

    fn wants(&self) -> Wants {
        Wants::new(!self.json && !self.quiet, &[])
    }

    fn gather(&self, gauge: &Gauge) -> Result<Vec<Entry>, Fault> {
        let (entries, skipped) = Entry::gather(&self.entries)?;
        skipped.iter().for_each(|path| {
            gauge.note(format_args!("skipped {}, which is no entry", path.display()))
        });
        Ok(entries)
    }

    fn play(
        &self,
        entries: &[Entry],
        rules: &Rules,
        folder: Option<&PathBuf>,
        gauge: &Gauge,
        mut each: impl FnMut(&Game) + Send,
    ) -> Result<(Results, Option<Stop>), Fault> {
        let engine = Engine::new(Options { threads: self.threads, ..Options::default() });
        let (solver, threads) = (engine.connect4(), engine.threads());
        let alarm = Alarm::set(self.time_limit);
        let tournament =
            unriddle_arena::Tournament { entries, rules, solver, threads, cancel: &alarm.cancel };
        let results = tournament.run(folder.map(PathBuf::as_path), |event| match event {
            Event::Planned(steps) => gauge.expect(steps),
            Event::Done(game) => {
                gauge.advance();
                game.into_iter().for_each(&mut each);
            }
        });
        gauge.clear();
        Ok((results?, alarm.reason()))
    }

    /// Prints the answers that `work` gives, or else its refusal as an answer.
    fn answering(
        &self,
        work: impl FnOnce(&mut Printer, &Gauge) -> Result<Vec<(String, Reply)>, Fault>,
    ) -> Result<Standing, Fault> {
        let (started, _pending) = (Instant::now(), Pending::new());
        let output = if self.json { Output::json(None) } else { Output::default() };
        let mut printer = Printer::open(output, Products::default(), &[])?;
        let replies = work(&mut printer, &Gauge::new(self.quiet));
        let replies = replies
            .or_else(|fault| fault.into_reply().map(|reply| vec![(SOURCE.to_owned(), reply)]))?;
        replies.into_iter().try_fold(Standing::Answered, |standing, (source, reply)| {
            let answer = Answer::new(reply, source.into(), 1, None, started.elapsed());
            printer.print(&answer, None, false).map(|()| standing.max(answer.standing()))
        })
    }
}

const SOURCE: &str = "tournament";

impl Tournament {
    pub fn run(self) -> Result<Standing, Fault> {
        let conditions = &self.conditions;
        conditions.answering(|printer, gauge| {
            let on_fault = if matches!(self.on_fault, Penalty::Lose) {
                OnFault::Lose
            } else {
                OnFault::Disqualify
            };
            let (games, gauntlet, opening) =
                (self.games.into(), self.gauntlet, self.opening.into());
            let (rules, entries) = (
                Rules { games, gauntlet, opening, on_fault, ..conditions.rules()? },
                conditions.gather(gauge)?,
            );
            if entries.len() < 2 {
                return Err(Fault::usage(
                    "a tournament needs two entries or more; builtin:random may be one",
                ));
            }
            let (results, stop) =
                conditions.play(&entries, &rules, self.output.as_ref(), gauge, |game| {
                    if conditions.json && !game.is_trial {
                        // If the reader has gone, that shows with the last line.
                        let _ = gauge.aside(|| printer.print(&game_answer(game), None, true));
                    }
                })?;
            Ok(vec![(SOURCE.to_owned(), self.reply(&results, stop))])
        })
    }

    fn reply(&self, results: &Results, stop: Option<Stop>) -> Reply {
        let played = results.games.iter().filter(|game| results.counts(game)).count();
        let report = self
            .output
            .as_ref()
            .map(|folder| format!("; the report is {}", folder.join("report.html").display()));
        let leaders: Vec<_> =
            results.standings.iter().filter(|it| it.rank == Some(1) && it.games > 0).collect();
        let lead = match leaders[..] {
            [] => "no two entries were left to play".to_owned(),
            [only] => format!(
                "{} wins with {} of {}",
                only.name,
                only.points,
                counted(only.games, "point")
            ),
            [first, ..] => format!(
                "{} share first place with {} each",
                listed(leaders.iter().map(|it| &it.name), "and"),
                counted_points(first.points)
            ),
        };
        let reason = stop.unwrap_or(Stop::Cancelled);
        let reply = match (results.left, &report) {
            (0, Some(_)) if stop.is_some() => {
                Reply::stopped(reason, Some("the same command finishes the report".into()))
            }
            (0, _) => Reply::done(format!(
                "after {}, {lead}{}",
                counted(played, "game"),
                report.unwrap_or_default()
            )),
            (left, None) => {
                Reply::stopped(reason, Some(format!("{} not played", counted(left, "game"))))
            }
            (left, Some(_)) => Reply::stopped(
                reason,
                Some(format!("the same command plays the other {}", counted(left, "game"))),
            ),
        };
        reply
            .field("games", played)
            .field("standings", &results.standings)
            .details(self.conditions.wants(), || tables(results))
    }
}

fn counted_points(points: f64) -> String {
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

fn game_answer(game: &Game) -> Answer {
    let reply = Reply::done(game.verdict())
        .field("first", &game.players[0])
        .field("second", &game.players[1])
        .field("winner", game.winning_side())
        .field("ending", game.reason())
        .field("explanation", game.verdict())
        .field("moves", game.played());
    Answer::new(
        reply,
        SOURCE.into(),
        game.number,
        None,
        Duration::from_secs_f64(game.seconds.iter().sum()),
    )
}

/// The standings, with the cross table beside them if it fits, and then the faults.
fn tables(results: &Results) -> String {
    let players: Vec<_> = results.standings.iter().filter(|it| !it.disqualified).collect();
    let headings: Vec<String> = (1..=players.len())
        .filter(|_| players.len() <= WIDEST_CROSS)
        .map(|it| format!("v{it}"))
        .collect();
    let rows = players.iter().zip(&results.cross).map(|(it, cross)| {
        let elo = it.elo.zip(it.elo_margin).map(|(elo, margin)| format!("{elo:+} ±{margin}"));
        let mut cells = vec![
            ("rank", Align::Right, it.rank.unwrap_or_default().to_string()),
            ("entry", Align::Left, printable(&it.name)),
            ("points", Align::Right, format!("{:.1}", it.points)),
            ("won-drawn-lost", Align::Right, format!("{}-{}-{}", it.wins, it.draws, it.losses)),
            ("Elo", Align::Right, elo.unwrap_or_default()),
        ];
        let against = |&(points, games): &(f64, usize)| {
            if games == 0 { "-".to_owned() } else { points.to_string() }
        };
        cells.extend(
            headings
                .iter()
                .zip(cross)
                .map(|(heading, cell)| (heading.as_str(), Align::Right, against(cell))),
        );
        cells
    });
    let faults = results.standings.iter().filter_map(|it| {
        let label = if it.disqualified { "disqualified" } else { "first fault" };
        Some(printable(&format!("{label}: {} {}", it.name, it.account.as_ref()?)))
    });
    [table(rows)]
        .into_iter()
        .filter(|_| !players.is_empty())
        .chain(faults)
        .collect::<Vec<_>>()
        .join("\n")
}

impl Qualify {
    pub fn run(self) -> Result<Standing, Fault> {
        let conditions = &self.conditions;
        conditions.answering(|_, gauge| {
            let (rules, entries) = (conditions.rules()?, conditions.gather(gauge)?);
            let (results, stop) = conditions.play(&entries, &rules, None, gauge, |_| {})?;
            Ok(entries
                .iter()
                .map(|entry| (entry.source().to_owned(), self.reply(entry.name(), &results, stop)))
                .collect())
        })
    }

    fn reply(&self, name: &str, results: &Results, stop: Option<Stop>) -> Reply {
        let games: Vec<&Game> =
            results.games.iter().filter(|game| game.players.iter().any(|it| it == name)).collect();
        let wins = games.iter().filter(|game| game.victor() == Some(name)).count();
        let fault = games.iter().find_map(|game| Some((game, game.fault()?.1)));
        let log: String =
            games.iter().rev().take(1).flat_map(|game| &game.logs).map(String::as_str).collect();
        let printed = || {
            log.lines()
                .map(|line| format!("  | {}", printable(line)))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let printed = || {
            if log.trim().is_empty() {
                String::new()
            } else {
                format!("In its last game it printed:\n{}", printed())
            }
        };
        let reply = match fault {
            Some((game, fault)) => {
                let history =
                    game.history().filter(|_| fault.kind != unriddle_arena::FaultKind::Load);
                let position = history.as_ref().map(|history| {
                    let (board, colour) =
                        (history.board(), ["W (X)", "B (O)"][game.columns.len() % 2]);
                    format!(
                        "It was to move as {colour} on {}:\n{}\n",
                        to_lisp(board),
                        draw::text(board)
                    )
                });
                Reply::done(format!("{name} does not qualify; it {fault}"))
                    .field("fault", fault.kind.name())
                    .field("explanation", &fault.account)
                    .field("moves", game.played())
                    .details(self.conditions.wants(), || {
                        (position.unwrap_or_default() + &printed()).trim_end().to_owned()
                    })
                    .fails_if(true)
            }
            None if results.left > 0 => {
                return Reply::stopped(stop.unwrap_or(Stop::Cancelled), None).field("name", name);
            }
            None if games.is_empty() => {
                Reply::done(format!("{name} qualifies, and needs no trial"))
            }
            None => Reply::done(format!(
                "{name} qualifies; it won {wins} of {} against the random mover",
                counted(games.len(), "game")
            ))
            .details(self.conditions.wants(), printed),
        };
        reply
            .field("name", name)
            .field("qualified", fault.is_none())
            .field("games", games.len())
            .field("wins", wins)
            .field("log", &log)
    }
}
