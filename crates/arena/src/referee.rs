//! Plays one game by the rules and the clock.
//!
//! Starting an interpreter costs more than a quick entry's whole game, so processes that have behaved
//! are kept for later games. An interpreter forks for each game, so that none sees what another left.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tempfile::TempDir;
use unriddle_connect4::{Board, Level, Size, Solver};
use unriddle_search::{Cancel, Limits, Mismatch};

use crate::contestant::{Contestant, Lapse};
use crate::entry::Kind;
use crate::reply::Choice;
use crate::rules::Fixture;
use crate::{Ending, Entry, Error, Fault, FaultKind, Game, Rules};

/// Each takes four file descriptors, of which some systems allow only 256.
const MOST_IDLE: usize = 40;

pub(crate) struct Referee<'a> {
    entries: &'a [Entry],
    rules: &'a Rules,
    solver: &'a Solver,
    cancel: &'a Cancel,
    random_mover: Entry,
    /// With their entries' places, the longest unused first.
    idle: Mutex<VecDeque<(usize, Contestant)>>,
    scratch: TempDir,
}

impl<'a> Referee<'a> {
    pub fn new(
        entries: &'a [Entry],
        rules: &'a Rules,
        solver: &'a Solver,
        cancel: &'a Cancel,
    ) -> Result<Self, Error> {
        let scratch =
            tempfile::Builder::new().prefix("unriddle-").tempdir().map_err(Error::System)?;
        let random_mover =
            Entry { name: "the random mover".into(), ..Entry::builtin(Level::Random) };
        Ok(Self { entries, rules, solver, cancel, random_mover, idle: Mutex::default(), scratch })
    }

    pub fn entry(&self, place: Option<usize>) -> &Entry {
        place.map_or(&self.random_mover, |place| &self.entries[place])
    }

    /// Plays game `number`. `None` means that it was cancelled.
    pub fn play(&self, number: usize, fixture: &Fixture) -> Result<Option<Game>, Error> {
        let mut game = Game {
            is_trial: fixture.sides.contains(&None),
            number,
            players: fixture.sides.map(|place| self.entry(place).name.clone()),
            columns: fixture.opening.clone(),
            opening: fixture.opening.len(),
            seconds: Vec::new(),
            winner: None,
            ending: Ending::Draw,
            logs: Default::default(),
        };
        let mut seats = [None, None];
        match self.conduct(fixture, &mut seats, &mut game) {
            Ok(()) => {}
            Err((side, Lapse::Fault(kind, account))) => {
                (game.winner, game.ending) =
                    (Some(1 - side), Ending::Fault(Fault { kind, account }));
            }
            Err((_, Lapse::Cancelled)) => return Ok(None),
            Err((_, Lapse::Error(error))) => return Err(error),
        }
        for (side, (seat, place)) in seats.into_iter().zip(fixture.sides).enumerate() {
            let Some((mut contestant, place)) = seat.zip(place) else { continue };
            let is_fit = game.fault().is_none_or(|(at_fault, _)| at_fault != side)
                && contestant.end_game(self.cancel);
            game.logs[side] = contestant.process.take_log();
            // Guile's collector can leave too little memory to report that there is none.
            if let Ending::Fault(Fault { kind: FaultKind::Crash, account }) = &mut game.ending
                && game.winner != Some(side)
                && game.logs[side].contains("GC Warning: Out of Memory!")
            {
                *account = "it ran out of memory".into();
            }
            if is_fit {
                self.keep(place, contestant);
            }
        }
        Ok(Some(game))
    }

    /// Plays until the game ends, or the side that is returned has a lapse.
    fn conduct(
        &self,
        fixture: &Fixture,
        seats: &mut [Option<Contestant>; 2],
        game: &mut Game,
    ) -> Result<(), (usize, Lapse)> {
        let seed = |side: usize| fixture.seed.wrapping_add(side as u64);
        for (side, seat) in seats.iter_mut().enumerate() {
            *seat = self.summon(fixture.sides[side]).map_err(|error| (side, error.into()))?;
            if let Some(contestant) = seat {
                contestant
                    .new_game(seed(side), self.rules, self.cancel)
                    .map_err(|lapse| (side, lapse))?;
            }
        }
        let mut board = Board::new(Size::STANDARD);
        let play = |board: &mut Board, column| {
            board.play(column).map_err(|_| {
                (
                    0,
                    Lapse::Error(Error::Mismatch(Mismatch::new(
                        "the referee passed an illegal move",
                    ))),
                )
            })
        };
        fixture.opening.iter().try_for_each(|&column| play(&mut board, column))?;
        while !board.is_finished() {
            let (side, started) = (board.stones() % 2, Instant::now());
            let choice = match (&mut seats[side], &self.entry(fixture.sides[side]).kind) {
                (Some(contestant), _) => {
                    contestant.choose(&board, &game.columns, self.rules.move_time, self.cancel)
                }
                (None, &Kind::Builtin(level)) => self.own_move(&board, level, seed(side)),
                (None, _) => Ok(Choice::Resignation),
            };
            let Choice::Column(column) = choice.map_err(|lapse| (side, lapse))? else {
                (game.winner, game.ending) = (Some(1 - side), Ending::Resignation);
                return Ok(());
            };
            game.seconds.push(started.elapsed().as_micros() as f64 / 1e6);
            game.columns.push(column);
            play(&mut board, column)?;
            if board.winner().is_some() {
                (game.winner, game.ending) = (Some(side), Ending::Four);
            }
        }
        Ok(())
    }

    fn own_move(&self, board: &Board, level: Level, seed: u64) -> Result<Choice, Lapse> {
        let limits = Limits::new().with_time(self.rules.move_time).with_cancel(self.cancel.clone());
        let choice = self
            .solver
            .choose(board, level, seed, &limits)
            .map_err(|it| Lapse::Error(Error::Mismatch(it)))?;
        // A search that was cut short has not played at its level.
        choice
            .filter(|_| !self.cancel.is_cancelled())
            .map(|it| Choice::Column(it.column))
            .ok_or(Lapse::Cancelled)
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<(usize, Contestant)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process for an entry, unless it needs none.
    fn summon(&self, place: Option<usize>) -> std::io::Result<Option<Contestant>> {
        let mut idle = self.idle();
        let kept =
            idle.iter().rposition(|it| Some(it.0) == place).and_then(|found| idle.remove(found));
        drop(idle);
        match kept {
            Some((_, contestant)) => {
                contestant.process.resume();
                Ok(Some(contestant))
            }
            None => Contestant::start(&self.entry(place).kind, self.rules, self.scratch.path()),
        }
    }

    fn keep(&self, place: usize, contestant: Contestant) {
        contestant.process.pause();
        let mut idle = self.idle();
        idle.push_back((place, contestant));
        if idle.len() > MOST_IDLE {
            idle.pop_front();
        }
    }
}
