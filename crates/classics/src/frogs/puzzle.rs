//! The game from any row.

use num_bigint::BigUint;

use super::{Frogs, Row};

/// A row to start from, and the rule. The goal has the frogs left of the gap, and the toads right of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Row,
    is_forward_only: bool,
}

impl From<Frogs> for Puzzle {
    fn from(frogs: Frogs) -> Self {
        Self::new(frogs.start(), frogs.is_forward_only)
    }
}

impl Puzzle {
    /// The game from `start`. See [`Frogs::with_forward_only`] for the rule.
    pub fn new(start: Row, is_forward_only: bool) -> Self {
        Self { start, is_forward_only }
    }

    /// The first row.
    pub fn start(&self) -> &Row {
        &self.start
    }

    /// The last row.
    pub fn goal(&self) -> Row {
        Row(self.start.0.goal())
    }

    /// Whether no piece may move back.
    pub fn is_forward_only(&self) -> bool {
        self.is_forward_only
    }

    /// The number of each kind, if there are as many of each.
    pub fn pairs(&self) -> Option<usize> {
        Some(self.start.0.frogs()).filter(|frogs| 2 * frogs + 1 == self.start.holes())
    }

    /// The usual game, if this is its start: n toads, the gap and n frogs.
    pub fn usual(&self) -> Option<Frogs> {
        let frogs = Frogs::new(self.pairs()?).ok()?.with_forward_only(self.is_forward_only);
        (frogs.start() == self.start).then_some(frogs)
    }

    /// The rows that these pieces can make, in decimal: the places of the gap times the orders of the pieces.
    pub fn states(&self) -> String {
        let (holes, frogs) = (self.start.holes(), self.start.0.frogs());
        let toads = holes - 1 - frogs;
        let orders =
            (1..=frogs).fold(BigUint::from(1_u8), |ways, chosen| ways * (toads + chosen) / chosen);
        (orders * holes).to_string()
    }
}
