//! Moves and boards, as fields and in words.

use unriddle_tiles::{Board, LowerBound, Notation, Proof, Solution, multi_tile_length};

use crate::families::prelude::*;

/// What a move takes of the memory limit.
pub(super) const BYTES_PER_MOVE: usize = 16;

/// A board as a list for each row.
pub(super) type Rows = Vec<Vec<u16>>;

pub(super) fn rows(board: &Board) -> Rows {
    board.tiles().chunks(board.columns()).map(<[_]>::to_vec).collect()
}

impl Refutation for Proof {
    fn words(&self) -> (&'static str, String) {
        (self.name(), self.to_string())
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Moves {
    /// The numbers of the tiles that slide.
    pub moves: Vec<u16>,
    /// The number of moves.
    length: usize,
    /// The same, where tiles that slide together along a line count as one move.
    multi_tile_length: u64,
    /// The way that each tile goes, as a letter, if that is the notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile_directions: Option<String>,
    /// The way that the blank goes, if that is the notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    blank_directions: Option<String>,
}

impl Moves {
    pub fn new(start: &Board, moves: &[u16], notation: Notation) -> Self {
        let [tile_directions, blank_directions] =
            [Notation::TileDirections, Notation::BlankDirections]
                .map(|asked| (notation == asked).then(|| notation.letters(start, moves)));
        let multi_tile_length = multi_tile_length(start, moves);
        Self {
            moves: moves.to_vec(),
            length: moves.len(),
            multi_tile_length,
            tile_directions,
            blank_directions,
        }
    }
}

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Bound {
    /// Whether it is proved that no solution is shorter, in the metric that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// No solution has fewer moves than this, in that metric.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
}

impl Bound {
    /// That of a `solution`, or else that of a stopped search.
    pub fn new(solution: Option<&Solution>, best: Option<&LowerBound>) -> Self {
        let lower_bound = solution.map(Solution::lower_bound).or(best.map(|it| it.moves()));
        Self { optimal: solution.map(Solution::is_optimal), lower_bound }
    }
}
