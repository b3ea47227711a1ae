//! A game tree that is written out whole, and its value by the definition.

use std::fmt;

/// The most moves from the root to a leaf.
pub const MOST_DEPTH: usize = 64;
/// The most nodes, leaves included.
pub const MOST_NODES: usize = 100_000;

/// Who chooses at a node. Values are always seen by MAX.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Takes the highest value.
    #[default]
    Max,
    /// Takes the lowest value.
    Min,
}

impl Side {
    /// The side that chooses `moves` moves later, if the two take turns.
    pub fn after(self, moves: usize) -> Self {
        if (self == Self::Max) == moves.is_multiple_of(2) { Self::Max } else { Self::Min }
    }

    /// The value that it prefers of the two.
    pub fn better(self, one: f64, other: f64) -> f64 {
        if self == Self::Max { one.max(other) } else { one.min(other) }
    }

    /// The infinity that it prefers.
    pub(super) fn ideal(self) -> f64 {
        self.better(f64::INFINITY, f64::NEG_INFINITY)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Max { "MAX" } else { "MIN" })
    }
}

/// A position, with all that can follow it.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// The end of the game, with a finite value.
    Leaf(f64),
    /// One or more moves, from left to right.
    Choice(Vec<Node>),
}

impl Node {
    /// The nodes that its moves lead to.
    pub fn children(&self) -> &[Self] {
        if let Self::Choice(children) = self { children } else { &[] }
    }

    /// The values of its leaves, from left to right.
    pub fn leaves(&self) -> Vec<f64> {
        let (mut values, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            match node {
                Self::Leaf(value) => values.push(*value),
                Self::Choice(children) => waiting.extend(children.iter().rev()),
            }
        }
        values
    }

    /// Its nodes, with itself, and the sum of their depths if its own is `depth`.
    pub fn size(&self, depth: usize) -> (usize, usize) {
        let sizes = self.children().iter().map(|child| child.size(depth + 1));
        sizes.fold((1, depth), |sum, size| (sum.0 + size.0, sum.1 + size.1))
    }

    /// Its minimax value when `side` chooses.
    pub fn value(&self, side: Side) -> f64 {
        let values = self.children().iter().map(|child| child.value(side.after(1)));
        match self {
            Self::Leaf(value) => *value,
            Self::Choice(_) => values.fold(-side.ideal(), |one, other| side.better(one, other)),
        }
    }
}

/// As JSON.
impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Leaf(value) = self {
            return formatter.write_str(&spelled(*value));
        }
        for (place, child) in self.children().iter().enumerate() {
            write!(formatter, "{}{child}", if place == 0 { "[" } else { "," })?;
        }
        formatter.write_str("]")
    }
}

/// A tree within the limits, whose root has a move, and whose sides take turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub(super) root: Node,
    pub(super) side: Side,
}

impl Tree {
    /// Its root.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Who chooses at the root.
    pub fn side(&self) -> Side {
        self.side
    }
}

/// As a file has it.
impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "# {} to move\n{}", self.side, self.root)
    }
}

/// A value in the fewest digits that tell it from any other.
pub fn spelled(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => if value < 0.0 { "-∞" } else { "∞" }.to_owned(),
        1e-6..1e16 => value.to_string(),
        _ => format!("{value:e}"),
    }
}
