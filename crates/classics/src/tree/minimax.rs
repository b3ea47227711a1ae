//! Minimax and alpha-beta as they are taught: from left to right, with no table, and with MAX's view of
//! every value. The tuned search that plays is `unriddle_search::AlphaBeta`; this one is for showing.
//!
//! Alpha-beta leaves a node as soon as alpha ≥ beta, so equality cuts. It is fail-soft: a node gives
//! the best value that it saw, even outside its window. Of equal moves the first is taken.
//!
//! The path is an explicit stack, so no depth overflows it.

use std::fmt;
use std::str::FromStr;

use unriddle_search::{Meter, Reservation, Stop};
use unriddle_text::{InputError, quoted};

use super::Side;
use super::record::{Bound, Record, Recorder, Visit, Window};

/// One of the two searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Sees every leaf.
    Minimax,
    /// Skips the moves that cannot change the root's value.
    #[default]
    AlphaBeta,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Minimax { "minimax" } else { "alphabeta" })
    }
}

impl FromStr for Algorithm {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "minimax" => Ok(Self::Minimax),
            "alphabeta" => Ok(Self::AlphaBeta),
            _ => Err(InputError::new(format!(
                "found {}; expected alphabeta or minimax",
                quoted(text)
            ))),
        }
    }
}

/// What a state is to the search.
pub enum Position<Move> {
    /// The game ends here, or the search looks no further. The value is a number or an infinity.
    Leaf(f64),
    /// This side chooses among one or more moves.
    Choice(Side, Vec<Move>),
}

/// A game of two sides, where one's gain is the other's loss.
pub trait Game {
    /// A position.
    type State;
    /// A step from one to another.
    type Move: Clone;
    /// Why the search ends early.
    type Error: From<Stop>;

    /// What `state` is, when it is met `depth` moves from the root.
    fn position(
        &self,
        state: &Self::State,
        depth: usize,
    ) -> Result<Position<Self::Move>, Self::Error>;

    /// The state after `step`.
    fn apply(&self, state: &Self::State, step: &Self::Move) -> Result<Self::State, Self::Error>;

    /// What a picture calls `state`, which `step` led to unless it is the root.
    fn name(&self, state: &Self::State, step: Option<&Self::Move>) -> Result<String, Self::Error>;

    /// The bytes that a state, or a move, keeps on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
pub struct Decision<Move> {
    /// The principal variation: the best move, the best reply, and so on to a leaf.
    pub line: Vec<Move>,
    /// Its root has the value.
    pub record: Record,
}

/// A node on the path.
struct Frame<G: Game> {
    state: G::State,
    moves: Vec<G::Move>,
    tried: usize,
    visit: Visit,
    /// The least and the most that its minimax value can be, by the moves that have been tried.
    range: (f64, f64),
    /// Its principal variation, from the leaf up.
    line: Vec<G::Move>,
}

impl<G: Game> Frame<G> {
    fn new(state: G::State, position: Position<G::Move>, window: Window) -> Self {
        let (side, moves, value) = match position {
            Position::Leaf(value) => (None, Vec::new(), value),
            Position::Choice(side, moves) => (Some(side), moves, -side.ideal()),
        };
        let visit = Visit {
            name: String::new(),
            side,
            value,
            bound: Bound::Exact,
            entered: window,
            left: window,
            cut: 0,
            best: 0,
            leaves_seen: side.is_none().into(),
            children: Vec::new(),
        };
        Self { state, moves, tried: 0, visit, range: (value, value), line: Vec::new() }
    }

    fn next_move(&self) -> Option<&G::Move> {
        self.moves.get(self.tried + self.visit.cut)
    }

    /// Backs up the value of `child`, and cuts off the other moves if they no longer matter.
    fn take(&mut self, child: &mut Self, algorithm: Algorithm) {
        let (side, visit) = (self.visit.side.unwrap_or_default(), &mut self.visit);
        let value = side.better(visit.value, child.visit.value);
        if value != visit.value || self.tried == 0 {
            (visit.value, visit.best) = (value, self.tried);
            self.line = std::mem::take(&mut child.line);
            self.line.push(self.moves[self.tried].clone());
        }
        self.tried += 1;
        visit.leaves_seen += child.visit.leaves_seen;
        let widened = |own: (f64, f64), other: (f64, f64)| {
            (side.better(own.0, other.0), side.better(own.1, other.1))
        };
        self.range = widened(self.range, child.range);
        if algorithm == Algorithm::AlphaBeta {
            let window = &mut visit.left;
            let own = if side == Side::Max { &mut window.alpha } else { &mut window.beta };
            *own = side.better(*own, value);
            if window.alpha >= window.beta && self.tried < self.moves.len() {
                visit.cut = self.moves.len() - self.tried;
                self.range = widened(self.range, (f64::NEG_INFINITY, f64::INFINITY));
            }
        }
        visit.bound = match self.range {
            (least, most) if least == most => Bound::Exact,
            (least, _) if least == value => Bound::Lower,
            _ => Bound::Upper,
        };
    }

    fn bytes(&self, game: &G) -> usize {
        2 * size_of::<Self>() + (self.moves.len() + 2) * (size_of::<G::Move>() + game.heap_bytes())
    }
}

/// Searches from `start`. The record keeps as many levels as `recorded` nodes have room for.
pub fn search<G: Game>(
    game: &G,
    start: G::State,
    algorithm: Algorithm,
    recorded: usize,
    meter: &mut Meter,
) -> Result<Decision<G::Move>, G::Error> {
    const BYTES_PER_VISIT: usize = 3 * size_of::<Visit>();
    let (mut recorder, mut held) = (Recorder::new(recorded), Reservation::new(meter.memory(), 0)?);
    let open = |state, depth, window, meter: &mut Meter| -> Result<Frame<G>, G::Error> {
        let position = game.position(&state, depth)?;
        if matches!(position, Position::Choice(..)) {
            meter.expand()?;
        }
        Ok(Frame::new(state, position, window))
    };
    let whole = Window { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
    let (mut node, mut above, mut path_bytes) = (open(start, 0, whole, meter)?, Vec::new(), 0);
    loop {
        if let Some(step) = node.next_move() {
            meter.generate(1);
            let state = game.apply(&node.state, step)?;
            let child = open(state, above.len() + 1, node.visit.left, meter)?;
            path_bytes += node.bytes(game);
            let needed = (path_bytes + recorder.len() * BYTES_PER_VISIT) as u64;
            if needed > held.bytes() {
                held.resize(needed + needed / 4)?;
            }
            above.push(std::mem::replace(&mut node, child));
        } else if let Some(parent) = above.pop() {
            let (mut child, depth) = (std::mem::replace(&mut node, parent), above.len() + 1);
            path_bytes -= node.bytes(game);
            node.take(&mut child, algorithm);
            if recorder.wants(depth) {
                let name = game.name(&child.state, Some(&node.moves[node.tried - 1]))?;
                recorder.add(depth, Visit { name, ..child.visit });
            }
        } else {
            let root = recorder.finish(Visit { name: game.name(&node.state, None)?, ..node.visit });
            node.line.reverse();
            return Ok(Decision { line: node.line, record: Record { algorithm, root } });
        }
    }
}
