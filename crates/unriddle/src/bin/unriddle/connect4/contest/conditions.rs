//! What a tournament and a qualification share: the entries, their limits, and the playing.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use unriddle_api::engine::{Fields, Reply};
use unriddle_api::protocol::{LimitOptions, Origin, Standing};
use unriddle_arena::{Error, Event, Game, OnFault, Results, Roster, Rules};
use unriddle_search::Stop;
use unriddle_text::{parse_bytes, parse_duration, printable};

use super::alarm::Alarm;
use crate::exit::{Fault, Pending};
use crate::output::Printer;
use crate::progress::Gauge;

const LONGEST_MOVE: Duration = Duration::from_secs(7 * 24 * 3600);
/// An interpreter cannot even start in less, and its entry would get the blame.
const LEAST_MEMORY: u64 = 64 << 20;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Conditions {
    /// A .scm, .ss, .rkt or .py file, a folder of them, a program or command that speaks UGI, or builtin:LEVEL
    #[arg(value_name = "ENTRY", required = true)]
    entries: Vec<OsString>,
    /// The wall time that an entry has for each move
    #[arg(long, value_name = "TIME", default_value = "4m", value_parser = parse_duration, help_heading = "Limits")]
    move_time: Duration,
    /// The memory that each process of an entry may take
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_bytes, help_heading = "Limits")]
    memory_limit: u64,
    /// Stop after this long in all; what is left of a saved tournament can be played later
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// The games that each entry first plays against the random mover
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    trials: u16,
    /// Play this many games at once [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    threads: Option<NonZeroUsize>,
    /// Seed the openings and the entries' random numbers
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Limits")]
    seed: u64,
    /// Run the entries unconfined, with all your rights and your environment
    #[arg(long)]
    trust_entries: bool,
    /// Write JSON objects, and nothing else
    #[arg(long)]
    pub json: bool,
    /// Write only the result's sentence, and show no progress
    #[arg(long, short)]
    quiet: bool,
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
    pub fn rules(&self) -> Result<Rules, Fault> {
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

    pub fn gather(&self, gauge: &Gauge) -> Result<Roster, Fault> {
        let roster = Roster::gather(&self.entries)?;
        roster.skipped.iter().for_each(|note| gauge.note(format_args!("{}", printable(note))));
        Ok(roster)
    }

    pub fn play(
        &self,
        roster: &Roster,
        rules: &Rules,
        folder: Option<&PathBuf>,
        gauge: &Gauge,
        mut each: impl FnMut(&Game) + Send,
    ) -> Result<(Results, Option<Stop>), Fault> {
        let engine =
            unriddle_host::engine(LimitOptions { threads: self.threads, ..Default::default() });
        let (solver, threads) = (engine.solvers.connect4(), engine.host.threads);
        let alarm = Alarm::set(self.time_limit);
        let tournament = unriddle_arena::Tournament {
            roster,
            trusts_entries: self.trust_entries,
            rules,
            solver,
            threads,
            cancel: &alarm.cancel,
        };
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
    pub fn answering(
        &self,
        work: impl FnOnce(&mut Printer, &Gauge) -> Result<Vec<(String, (Reply, Fields))>, Fault>,
    ) -> Result<Standing, Fault> {
        let (started, _pending) = (Instant::now(), Pending::new());
        let mut printer = Printer::standard(self.json, self.quiet);
        let replies = work(&mut printer, &Gauge::new(self.quiet));
        let replies = replies
            .or_else(|fault| fault.into_reply().map(|reply| vec![(SOURCE.to_owned(), reply)]))?;
        replies.into_iter().try_fold(Standing::Answered, |standing, (source, reply)| {
            Ok(standing.max(printer.answer(reply, Origin::new(source), started.elapsed())?))
        })
    }
}

pub const SOURCE: &str = "tournament";
