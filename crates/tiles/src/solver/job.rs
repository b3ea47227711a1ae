//! The work on one puzzle that is known to have a solution.
//!
//! A small board, or one whose solution must be shortest, goes to the optimal search. Any other gets
//! an anytime search: a solution is constructed, and then the gap between its length and the lower
//! bound is closed from both sides. Moves are kept only after a replay by the plain rules.
//!
//! The last pass of IDA* costs several times as much as all before it. So on a large board a beam
//! first looks for the solution, and the passes then need only show that none is shorter. How wide
//! it is depends on the board and the bound alone, so that no tables or threads change the answer.

use unriddle_search::{Halt, Meter, Mismatch, Outcome, Reservation, Stop};

use super::checkpoint::Checkpoint;
use super::conflict_ida_star::ConflictIdaStar;
use super::multi_tile::{self, BareSearch};
use super::optimal::{OptimalSearch, has_tables};
use super::shortening::{Attempts, Budget, Found};
use super::stack::Stack;
use super::standard::Standard;
use super::{Solver, construction};
use crate::{LowerBound, Metric, Proof, Puzzle, Settings, Solution, TableSize};

/// Covers the arrays with an item for each cell, in all methods together.
const BYTES_PER_CELL: usize = 40;
/// The nodes that a large board gets before it is solved by construction.
const FIRST_TRY: u64 = 2_000;
/// With no limit to go by, shortening gets this many nodes, and some for each move of the solution.
const BRIEF_NODES: u64 = 200_000;
const BRIEF_NODES_PER_MOVE: u64 = 2;
const MOVES_CHECKED_PER_POLL: usize = 1 << 16;
/// The first beam of an optimal search has this width, and runs when the bound is so far above the
/// linear conflicts. Before each later pass comes one that is so many times as wide.
const FIRST_BEAM: (u64, u32) = (2048, 12);
const BEAM_GROWTH: u64 = 2;

/// The two ways to close the gap between a solution and the lower bound.
#[derive(Clone, Copy)]
enum Turn {
    Shorten,
    Prove,
}

pub(super) fn solve(
    solver: &Solver,
    puzzle: &Puzzle,
    (settings, checkpoint): (Settings, Option<&Checkpoint>),
    meter: &mut Meter,
) -> Result<Outcome<Solution, Proof, LowerBound>, Mismatch> {
    let (standard, metric) = (Standard::of(puzzle), settings.metric);
    let start = standard.start();
    let mut job = Job {
        solver,
        puzzle,
        settings,
        standard: &standard,
        optimal: OptimalSearch::new(&solver.store, settings.tables, start),
        attempts: Attempts::new(start, metric),
        beams: 0,
        lower_bound: super::estimate(start, metric),
        best: None,
    };
    job.optimal.checkpoint = checkpoint;
    let is_exact = puzzle.is_small() || settings.is_optimal || settings.max_length.is_some();
    let mut ended = job.run(is_exact, meter);
    if ended.is_ok() && settings.tables == Some(TableSize::Large) && job.has_tables() {
        // Any board will do to fill the cache, even one that needed no tables.
        ended = job.optimal.tables(meter).map(drop).map_err(Halt::from);
    }
    let (lower_bound, most) = (u64::from(job.lower_bound), settings.max_length.unwrap_or(u64::MAX));
    match (ended, job.best) {
        (Err(Halt::Mismatch(mismatch)), _) => Err(mismatch),
        (_, Some(Best { length, .. })) if length < lower_bound => {
            Err(Mismatch::new("a solution is shorter than the lower bound"))
        }
        (_, Some(Best { moves, length, .. })) if !is_exact || length <= lower_bound.min(most) => {
            Ok(Outcome::Solved(Solution { moves, metric, measure: length, lower_bound }))
        }
        (ended, _) => {
            let reason = if let Err(Halt::Stopped(reason)) = ended { reason } else { Stop::GaveUp };
            Ok(Outcome::Stopped { reason, best: Some(LowerBound(lower_bound, metric)) })
        }
    }
}

struct Job<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    settings: Settings,
    standard: &'a Standard,
    optimal: OptimalSearch<'a>,
    attempts: Attempts<'a>,
    /// How many beams the optimal search has begun.
    beams: u8,
    /// No solution is shorter. In single moves, every solution's length has the same parity.
    lower_bound: u32,
    best: Option<Best>,
}

/// The shortest moves that have passed the check.
struct Best {
    moves: Vec<u16>,
    /// In the job's metric.
    length: u64,
    _room: Option<Reservation>,
}

impl Job<'_> {
    fn run(&mut self, is_exact: bool, meter: &mut Meter) -> Result<(), Halt> {
        if self.puzzle.start() == self.puzzle.goal() {
            return self.adopt(Vec::new(), None, meter);
        }
        let (start, settings) = (self.standard.start(), self.settings);
        let bytes = start.shape.cells() * BYTES_PER_CELL;
        let _arrays = Reservation::new(meter.memory(), bytes as u64)?;
        if is_exact {
            let most = settings.max_length.and_then(|moves| u32::try_from(moves).ok());
            return self
                .prove_shortest(most.map_or(u32::MAX, |most| most.saturating_add(1)), meter);
        }
        let patient = meter.phase(settings.patience, None);
        // A tight node limit must leave something for the construction.
        self.prove_bare(
            meter.nodes_left().map_or(FIRST_TRY, |left| FIRST_TRY.min(left / 4)),
            meter,
        )?;
        if self.best.is_some() {
            return Ok(());
        }
        let constructed = construction::solve(start, meter)?;
        self.offer(constructed, meter)?;
        if settings.tables.is_some() && self.has_tables() {
            // Tables that were asked for are worth waiting for, and the patience starts after them.
            self.optimal.tables(meter)?;
            return self.improve(&mut meter.phase(settings.patience, None));
        }
        self.improve(&mut meter.phase(patient.time_left(), None))
    }

    /// Whether a large board has tables.
    fn has_tables(&self) -> bool {
        self.settings.metric == Metric::SingleTile && has_tables(self.standard.start().shape)
    }

    /// Finds a shortest solution, or raises the lower bound to `ceiling`. It goes on from the
    /// checkpoint, and leaves there what a limit or a kill would lose.
    fn prove_shortest(&mut self, ceiling: u32, meter: &mut Meter) -> Result<(), Halt> {
        let start = self.standard.start();
        if self.settings.metric == Metric::MultiTile {
            return self.prove(ceiling, meter);
        }
        let conflicts = self.lower_bound;
        if let Some(record) = self.optimal.checkpoint.and_then(|it| it.resume(start)) {
            (self.optimal.bookmark, self.beams) = (record.bookmark, record.attempts);
            self.lower_bound = conflicts.max(record.bookmark.bound);
            if !record.moves.is_empty() {
                self.adopt(record.moves, None, meter)?;
            }
        }
        while self.lower_bound < ceiling.min(self.length()) {
            let due = conflicts + FIRST_BEAM.1 + 2 * u32::from(self.beams);
            let ended = if self.puzzle.is_small() || self.lower_bound < due {
                self.prove(self.lower_bound + 1, meter)
            } else {
                self.widen(meter)
            };
            let is_over = self.lower_bound >= ceiling.min(self.length());
            let is_due = |it: &&Checkpoint| {
                ended.is_err() || it.is_due(start, meter) || is_over && it.holds(start)
            };
            if let Some(checkpoint) = self.optimal.checkpoint.filter(is_due) {
                self.save(checkpoint, meter);
            }
            ended?;
        }
        Ok(())
    }

    /// Runs the optimal search's next beam. One that is cut short counts too, or a search that is
    /// stopped and resumed often enough would never get past it.
    fn widen(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let width = FIRST_BEAM.0.saturating_mul(BEAM_GROWTH.saturating_pow(self.beams.into()));
        self.beams = self.beams.saturating_add(1);
        let found = self.attempts.of_width(width, self.length(), meter)?;
        match self.offer_each(found, meter) {
            Err(Halt::Stopped(Stop::Memory)) => Ok(()),
            ended => ended,
        }
    }

    fn save(&self, checkpoint: &Checkpoint, meter: &Meter) {
        let bookmark = self.optimal.bookmark.at(self.lower_bound);
        checkpoint.save(self.standard.start(), meter, &|record| {
            (record.bookmark, record.attempts) = (bookmark, self.beams);
            record.moves =
                self.best.as_ref().map_or(Vec::new(), |it| self.standard.names_of(&it.moves));
        });
    }

    /// Closes the gap for as long as `meter` allows, or briefly if it has no limit.
    fn improve(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let is_brief = meter.time_left().is_none() && meter.nodes_left().is_none();
        let moves = self.best.as_ref().map_or(0, |best| best.moves.len() as u64);
        let meter =
            &mut meter.phase(None, is_brief.then_some(BRIEF_NODES + BRIEF_NODES_PER_MOVE * moves));
        // Each turn gets its share of what is left. The smaller the board, the likelier is a proof.
        let (first_share, proof_share) = match self.standard.start().shape.cells() {
            ..=20 if self.has_tables() => (0.02, 0.8),
            _ if self.has_tables() => (0.02, 0.45),
            ..=256 => (0.01, 0.01),
            _ => (0.0, 0.01),
        };
        let turns = [
            (Turn::Shorten, first_share),
            (Turn::Prove, proof_share),
            (Turn::Shorten, 1.0),
            (Turn::Prove, 1.0),
        ];
        for (turn, share) in turns {
            let Budget { time, nodes } = Budget::of(meter).times(share);
            let phase = &mut meter.phase(time, nodes);
            let ended = match turn {
                Turn::Shorten => self.shorten(phase),
                Turn::Prove if is_brief || self.is_hopeless() => {
                    self.prove_bare(BRIEF_NODES, phase)
                }
                Turn::Prove => self.prove(self.length(), phase),
            };
            if let Err(Halt::Mismatch(_) | Halt::Stopped(Stop::Cancelled)) = ended {
                return ended;
            }
        }
        Ok(())
    }

    fn length(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.length as u32)
    }

    fn is_proved(&self) -> bool {
        self.length() <= self.lower_bound
    }

    /// Whether the gap is so wide that a long search would gain nothing worth the wait.
    fn is_hopeless(&self) -> bool {
        const WIDEST_GAP: u32 = 200;
        self.length() > self.lower_bound + WIDEST_GAP
    }

    fn shorten(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        while !self.is_proved() {
            let found = self.attempts.next(self.length(), meter)?;
            self.offer_each(found, meter)?;
        }
        Ok(())
    }

    /// Finds a shortest solution, or raises the lower bound to `ceiling`.
    fn prove(&mut self, ceiling: u32, meter: &mut Meter) -> Result<(), Halt> {
        let Self { solver, settings, lower_bound, .. } = self;
        let found = match settings.metric {
            Metric::SingleTile => self.optimal.search(lower_bound, ceiling, meter),
            Metric::MultiTile => {
                let start = self.standard.start();
                multi_tile::search(
                    &solver.multi_tile,
                    settings.tables,
                    start,
                    (lower_bound, ceiling),
                    meter,
                )
            }
        };
        found?.map_or(Ok(()), |moves| self.adopt(moves, None, meter))
    }

    /// As [`prove`](Self::prove) up to the best length, but within `nodes` and with no tables.
    fn prove_bare(&mut self, nodes: u64, meter: &mut Meter) -> Result<(), Halt> {
        let (start, ceiling, bound) = (self.standard.start(), self.length(), &mut self.lower_bound);
        let found = match self.settings.metric {
            Metric::SingleTile => ConflictIdaStar::new(start).attempt(nodes, bound, ceiling, meter),
            Metric::MultiTile => {
                BareSearch::new(start, &|_| true).attempt(nodes, bound, ceiling, meter)
            }
        };
        found?.map_or(Ok(()), |moves| self.adopt(moves, None, meter))
    }

    /// Offers what each variant of an attempt found, and then tells what stopped any of them.
    fn offer_each(&mut self, found: Found, meter: &mut Meter) -> Result<(), Halt> {
        let mut ended = Ok(());
        for moves in found {
            match moves {
                Ok(moves) => self.offer(moves, meter)?,
                Err(Halt::Mismatch(mismatch)) => return Err(mismatch.into()),
                Err(stopped) => ended = ended.and(Err(stopped)),
            }
        }
        ended
    }

    fn offer(&mut self, moves: Stack<u16>, meter: &mut Meter) -> Result<(), Halt> {
        if self.settings.metric == Metric::SingleTile && moves.len() >= self.length() as usize {
            return Ok(());
        }
        let (moves, room) = moves.into_parts();
        self.adopt(moves, Some(room), meter)
    }

    /// Gives the tiles their own numbers back, replays the moves by the plain rules, and keeps them if
    /// they are the shortest yet.
    fn adopt(
        &mut self,
        mut moves: Vec<u16>,
        _room: Option<Reservation>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.stage(format_args!("checking the moves"));
        let mut board = self.puzzle.start().clone();
        for (index, tile) in moves.iter_mut().enumerate() {
            if (index + 1).is_multiple_of(MOVES_CHECKED_PER_POLL) {
                meter.poll()?;
            }
            *tile = self.standard.number_of(*tile);
            if !board.slide(*tile) {
                return Err(Halt::bug(format!("tile {tile} cannot make move {}", index + 1)));
            }
        }
        if board != *self.puzzle.goal() {
            return Err(Halt::bug("the moves do not end at the goal"));
        }
        let length = self.settings.metric.length(self.puzzle.start(), &moves);
        if length < self.length().into() {
            self.best = Some(Best { moves, length, _room });
            self.optimal.upper_bound = Some(length as u32);
        }
        Ok(())
    }
}
