//! The lines of a certificate. Each is one JSON value.

use serde::{Deserialize, Serialize};

use crate::connect4::{Connect4, Player};
use crate::frogs::Frogs;
use crate::graph::Graph;
use crate::nonogram::{Clause, Nonogram};
use crate::peg::Peg;
use crate::tiles::Tiles;
use crate::tree::Tree;

/// The `kind` of every certificate.
pub const KIND: &str = "unriddle certificate";
/// The `version` of the format.
pub const VERSION: u64 = 1;

/// The first line.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    /// [`KIND`].
    pub kind: String,
    /// [`VERSION`].
    pub version: u64,
    /// What the claim is about.
    pub puzzle: Puzzle,
    /// What the later lines prove.
    pub claim: Claim,
}

/// A puzzle of any family.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is documented on its type")]
pub enum Puzzle {
    Tiles(Tiles),
    Peg(Peg),
    Nonogram(Nonogram),
    Connect4(Connect4),
    Graph(Graph),
    Frogs(Frogs),
    Tree(Tree),
}

/// What is claimed of a puzzle.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    /// Pegs or a nonogram have a solution.
    Solvable,
    /// There is no solution, or no route.
    Unsolvable,
    /// Tiles or frogs have a solution of so many moves.
    Length(u64),
    /// Tiles have a solution of so many moves, and none of fewer.
    Shortest(u64),
    /// A nonogram has exactly one solution.
    Unique,
    /// A nonogram has at least two.
    Multiple,
    /// This player wins a game of Connect-4, however the other plays.
    Winner(Player),
    /// Each player can keep from losing it.
    Draw,
    /// A route has this cost.
    Cost(String),
    /// A route has this cost, and none has less.
    Cheapest(String),
    /// A game tree has this minimax value.
    Value(f64),
}

/// A later line. A long list may be spread over several lines of the same kind.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// The tiles that slide, the holes that frogs leave, the edges of a route, or the moves down a tree.
    Moves(Vec<u64>),
    /// The holes that pegs leave and land in.
    Jumps(Vec<[u64; 2]>),
    /// The name of an argument that the checker works out for itself.
    Argument(String),
    /// Holes whose number of pegs no jump changes between odd and even.
    Parity(Vec<u64>),
    /// A weight for each hole, whose sum over the pegs no jump raises.
    Pagoda(Vec<i64>),
    /// Positions that are no goal, and from which every move leads to one that is listed earlier.
    Dead(Vec<String>),
    /// A nonogram's solution: a colour for each cell, row by row.
    Grid(Vec<Vec<u8>>),
    /// A colour whose runs add up to different sums in the rows and in the columns.
    Totals(u8),
    /// Line logic on this row.
    Row(u64),
    /// Line logic on this column.
    Column(u64),
    /// Supposes that the cell in a row and a column has a colour.
    Suppose([u64; 3]),
    /// The latest supposition has led to a contradiction.
    Refuted([u64; 3]),
    /// A clause that the steps before it have established.
    Given(Clause),
    /// A clause that follows by unit propagation.
    Learn(Clause),
    /// A learnt clause that is no longer needed.
    Forget(Clause),
    /// Connect-4 positions, each with the column that the side to move plays.
    Play(Vec<(String, u64)>),
    /// For each vertex in turn a lower bound on its distance from the start, or none if it is out of reach.
    Distances(Vec<Option<String>>),
}
