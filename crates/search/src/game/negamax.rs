//! The walk that minimax and alpha-beta share. Each side maximises the negative of the other's value.
//!
//! The path is an explicit stack, so no depth overflows it and the search can pause anywhere.

use std::ops::RangeInclusive;

use super::memory::{Memory, Note, WIN, is_decisive};
use super::{Decision, Game, Worth};
use crate::{Expansion, Observer, Search, Stats, Step};

pub(super) struct Settings {
    /// The depths to search, one after another.
    pub(super) depths: RangeInclusive<u32>,
    pub(super) prunes: bool,
    pub(super) table_entries: usize,
}

/// A value, and whether it rests on an evaluation anywhere.
#[derive(Clone, Copy)]
struct Finding {
    value: i64,
    is_guess: bool,
}

/// A state whose moves are being searched.
struct Frame<State> {
    state: State,
    id: u64,
    /// Only values strictly inside this window matter above.
    window: (i64, i64),
    /// Where its moves start in the shared list. They run to the end of it.
    first: usize,
    /// How many have been searched.
    tried: usize,
    /// The move to try first, which was best last time.
    favourite: usize,
    best: usize,
    found: Finding,
}

impl<State> Frame<State> {
    /// Where the next move to try stands among the state's moves.
    fn upcoming(&self) -> usize {
        match self.tried {
            0 => self.favourite,
            tried if tried <= self.favourite => tried - 1,
            tried => tried,
        }
    }

    fn take(&mut self, reply: Finding) {
        if -reply.value > self.found.value {
            (self.best, self.found.value) = (self.upcoming(), -reply.value);
        }
        self.found.is_guess |= reply.is_guess;
        self.tried += 1;
    }
}

pub(super) struct Negamax<'a, G: Game> {
    game: &'a G,
    start: G::State,
    settings: Settings,
    depth: u32,
    frames: Vec<Frame<G::State>>,
    moves: Vec<G::Move>,
    memory: Memory<G::State>,
    decision: Option<Decision<G::Move>>,
    stats: Stats,
}

impl<'a, G: Game> Negamax<'a, G> {
    pub(super) fn new(game: &'a G, start: G::State, settings: Settings) -> Self {
        let memory = Memory::new(settings.table_entries);
        let (frames, moves, decision, stats) = Default::default();
        Self { game, start, settings, depth: 0, frames, moves, memory, decision, stats }
    }

    /// The value of `state` if it needs no search. Otherwise it gets a frame.
    fn enter(&mut self, state: G::State, window: (i64, i64)) -> Option<Finding> {
        let ply = self.frames.len();
        let depth = self.depth - ply as u32;
        if let Some(result) = self.game.result(&state) {
            return Some(Finding { value: result as i64 * (WIN - ply as i64), is_guess: false });
        }
        if depth == 0 {
            return Some(Finding { value: self.game.evaluate(&state).into(), is_guess: true });
        }
        let note = self.memory.recall(&state, ply);
        if let Some(note) = note.filter(|note| ply > 0 && note.depth >= depth)
            && (!note.may_be_higher || note.value >= window.1)
            && (!note.may_be_lower || note.value <= window.0)
        {
            return Some(Finding { value: note.value, is_guess: note.depth != u32::MAX });
        }
        self.stats.expanded += 1;
        let first = self.moves.len();
        self.game.moves(&state, |step| self.moves.push(step));
        let Some(last) = (self.moves.len() - first).checked_sub(1) else {
            return Some(Finding { value: 0, is_guess: false });
        };
        let favourite = note.map_or(0, |note| note.best.min(last));
        let found = Finding { value: -i64::MAX, is_guess: false };
        let id = self.stats.expanded;
        self.frames.push(Frame { state, id, window, first, tried: 0, favourite, best: 0, found });
        None
    }

    /// Ends a frame, notes what it found, and gives that with its best move.
    fn leave(&mut self, frame: Frame<G::State>) -> (Finding, G::Move) {
        let Frame { state, window, found, best, first, .. } = frame;
        let ply = self.frames.len();
        let note = Note {
            value: found.value,
            may_be_higher: found.value >= window.1,
            may_be_lower: found.value <= window.0,
            depth: if found.is_guess { self.depth - ply as u32 } else { u32::MAX },
            best,
        };
        self.memory.keep(state, ply, note);
        let step = self.moves.swap_remove(first + best);
        self.moves.truncate(first);
        (found, step)
    }

    /// Tries one move, or ends one frame. At the root's end it gives the root's result.
    fn advance(&mut self) -> Option<(Finding, Option<G::Move>)> {
        let Some(frame) = self.frames.last() else {
            return self
                .enter(self.start.clone(), (-i64::MAX, i64::MAX))
                .map(|found| (found, None));
        };
        let (alpha, beta) = frame.window;
        let (found, step) = if frame.first + frame.tried == self.moves.len()
            || frame.found.value >= beta
        {
            let frame = self.frames.pop()?;
            let (found, step) = self.leave(frame);
            (found, Some(step))
        } else {
            let alpha = if self.settings.prunes { alpha.max(frame.found.value) } else { alpha };
            let child = self.game.apply(&frame.state, &self.moves[frame.first + frame.upcoming()]);
            self.stats.generated += 1;
            (self.enter(child, (-beta, -alpha))?, None)
        };
        match self.frames.last_mut() {
            Some(parent) => {
                parent.take(found);
                None
            }
            None => Some((found, step)),
        }
    }

    /// Starts on the next depth, unless the last was final.
    fn deepen(&mut self) -> Option<u32> {
        let is_open =
            self.decision.as_ref().is_none_or(|last| matches!(last.worth, Worth::Estimate(_)));
        is_open.then(|| self.settings.depths.next())?
    }
}

fn worth(found: Finding) -> Worth {
    let moves = (WIN - found.value.abs()) as u32;
    match found.value {
        value if is_decisive(value) && value > 0 => Worth::Win(moves),
        value if is_decisive(value) => Worth::Loss(moves),
        value if found.is_guess => Worth::Estimate(value.min(i32::MAX.into()) as i32),
        _ => Worth::Draw,
    }
}

impl<G: Game> Search for Negamax<'_, G> {
    type State = G::State;
    type Solution = Decision<G::Move>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<G::State>,
    ) -> Step<Self::Solution> {
        let until = self.stats.expanded.saturating_add(fuel);
        while self.stats.expanded < until {
            if self.frames.is_empty() {
                match self.deepen() {
                    Some(depth) => self.depth = depth,
                    None => return self.decision.clone().map_or(Step::Exhausted, Step::Solved),
                }
            }
            let depth = self.frames.len();
            let ending = self.advance();
            if let Some(frame) = self.frames.get(depth) {
                let parent = depth.checked_sub(1).map(|above| self.frames[above].id);
                observer(Expansion::new(&frame.state, frame.id, parent, depth as u64));
                let held = (self.frames.len() + self.memory.len()) as u64;
                self.stats.peak_states = self.stats.peak_states.max(held);
            }
            if let Some((found, best)) = ending {
                self.decision = Some(Decision { best, worth: worth(found), depth: self.depth });
            }
        }
        Step::Running
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn frontier(&self) -> usize {
        self.moves.len() - self.frames.iter().map(|frame| frame.tried).sum::<usize>()
    }

    fn footprint(&self) -> u64 {
        let path = self.frames.capacity() * size_of::<Frame<G::State>>()
            + self.moves.capacity() * size_of::<G::Move>();
        2 * path as u64 + self.memory.footprint()
    }

    fn best(&self) -> Option<Self::Solution> {
        self.decision.clone()
    }
}
