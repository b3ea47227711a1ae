//! What a search did at each node that it came to.

use super::{Algorithm, Side};

/// The best values that MAX and MIN are already sure of, on the way from the root to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// MAX can have at least this.
    pub alpha: f64,
    /// MIN can hold MAX to this.
    pub beta: f64,
}

/// What a search has proved of a node's minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the value found.
    Exact,
    /// It is at least that.
    Lower,
    /// It is at most that.
    Upper,
}

/// One node that the search came to.
#[derive(Clone, Debug)]
pub struct Visit {
    /// The move that led to it, or its position, in a few short lines.
    pub name: String,
    /// Who chose; `None` at a leaf.
    pub side: Option<Side>,
    /// The value that it gave its parent.
    pub value: f64,
    /// How that bears on its minimax value.
    pub bound: Bound,
    /// The window as the search came to it.
    pub entered: Window,
    /// The window as the search left it.
    pub left: Window,
    /// The moves that were cut off, which are its last.
    pub cut: usize,
    /// The place of its best move, from 0.
    pub best: usize,
    /// The leaves that the search saw under it.
    pub leaves_seen: u64,
    /// The nodes that the search came to from it. There is none at the foot of a partial record.
    pub children: Vec<Visit>,
}

/// A search, whole or down to some level.
#[derive(Clone, Debug)]
pub struct Record {
    /// What ran.
    pub algorithm: Algorithm,
    /// Where it began.
    pub root: Visit,
}

/// Takes visits as they end, and so each after its children. When it holds too many it gives up the
/// deepest level, but never the root's children.
pub(super) struct Recorder {
    visits: Vec<(usize, Visit)>,
    deepest: usize,
    capacity: usize,
}

impl Recorder {
    pub fn new(capacity: usize) -> Self {
        Self { visits: Vec::new(), deepest: super::MOST_DEPTH, capacity }
    }

    pub fn wants(&self, depth: usize) -> bool {
        depth <= self.deepest
    }

    pub fn len(&self) -> usize {
        self.visits.len()
    }

    pub fn add(&mut self, depth: usize, visit: Visit) {
        self.visits.push((depth, visit));
        while self.visits.len() > self.capacity && self.deepest > 1 {
            self.deepest -= 1;
            self.visits.retain(|it| it.0 <= self.deepest);
        }
    }

    /// `root`, with all that was kept under it.
    pub fn finish(self, mut root: Visit) -> Visit {
        let mut orphans = vec![Vec::new(); self.deepest + 2];
        for (depth, mut visit) in self.visits {
            visit.children = std::mem::take(&mut orphans[depth + 1]);
            orphans[depth].push(visit);
        }
        root.children = std::mem::take(&mut orphans[1]);
        root
    }
}
