//! The beam's evaluation, which is lower for the boards that promise a short solution. It is no lower bound.
//!
//! By Manhattan distance alone, a beam makes the easy moves first and is left with stragglers and
//! small tangles all over the board. The [weights](super::weights) have learned what those cost. A
//! move changes only the blocks around two cells and one home, so it is scored without being made.

use super::weights::{self, BLANK, CLASSES, ROW, ROWS, Row, WALL, Weights};
use crate::solver::standard::{Position, Shape};

/// The flips, down and across, that make a cell the bottom right of each of the four blocks around it.
const FLIPS: [[i32; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// One tile in one cell.
#[derive(Clone, Copy)]
struct Placement {
    /// The sum of its terms.
    weight: i16,
    /// Its Manhattan distance.
    steps: i16,
    /// Its class under each of the [`FLIPS`].
    classes: [u8; 4],
}

impl Placement {
    /// The classes of its way back, from its home to its cell.
    #[inline(always)]
    fn reversed(self) -> [u8; 4] {
        u32::from_ne_bytes(self.classes).swap_bytes().to_ne_bytes()
    }
}

/// The weights, tabulated for one shape.
///
/// A *board* is a slice of bytes: the tile in each cell, then a grid with the class of the tile in
/// each cell, and a grid with that of the way back for the tile whose home it is. The grids have walls around them.
pub(super) struct Evaluation<'a> {
    shape: Shape,
    rows: [&'a [Row; ROWS]; 2],
    /// For each flip, what a class adds to a row's number from the top left, top right and bottom left.
    shares: [[[u16; 256]; 3]; 4],
    /// For each tile and then each cell.
    placements: Vec<Placement>,
    /// Where in a board each cell's place in the first grid is.
    places: Vec<u16>,
    /// The distance from one row of a grid to the next, and from the first grid to the second.
    stride: usize,
    grid: usize,
}

/// The blocks around a board's blank, and their weight, which all its moves share.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a>([&'a Row; 4], i32);

impl<'a> Evaluation<'a> {
    /// `noise` is added to the weight of each tile in each cell.
    pub(super) fn new(
        shape: Shape,
        weights: &'a Weights,
        noise: &dyn Fn(usize, usize) -> i32,
    ) -> Self {
        let (cells, stride) = (shape.cells(), shape.columns + 1);
        let placement = |index: usize| {
            let (tile, cell) = (index / cells, index % cells);
            let (terms, fixed) = weights::terms(shape, tile, cell);
            let learned: i32 = terms.map(|term| i32::from(weights.terms[term])).sum();
            Placement {
                weight: (fixed + learned + noise(tile, cell)) as i16,
                steps: shape.distance(cell, tile) as i16,
                classes: FLIPS.map(|flip| flipped(weights::class(shape.way(cell, tile)), flip)),
            }
        };
        let place = |cell: usize| (cells + stride + 1 + cell + cell / shape.columns) as u16;
        let share = |flip, power: u32| {
            std::array::from_fn(|class| {
                u16::from(flipped(class as u8, flip)).wrapping_mul(CLASSES.pow(power) as u16)
            })
        };
        let (kinds, _) = weights.rows.as_chunks();
        Self {
            shape,
            rows: [&kinds[0], &kinds[1]],
            shares: FLIPS.map(|flip| [2, 1, 0].map(|power| share(flip, power))),
            placements: (0..cells * cells).map(placement).collect(),
            places: (0..cells).map(place).collect(),
            stride,
            grid: (shape.rows + 2) * stride + 1,
        }
    }

    pub(super) fn board(&self, position: &Position) -> Vec<u8> {
        let mut board = vec![WALL; self.places.len() + 2 * self.grid];
        for (cell, tile) in position.tiles.iter().map(|&tile| usize::from(tile)).enumerate() {
            let is_blank = tile == self.shape.blank_home;
            let class = if is_blank { BLANK } else { self.placement(tile, cell).classes[0] };
            (board[cell], board[self.place(cell)]) = (tile as u8, class);
            board[self.place(tile) + self.grid] = flipped(class, FLIPS[3]);
        }
        board
    }

    /// Calls `visit` with the kind and the [`weights::index`] of each block of `board`.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn each_block(&self, board: &[u8], mut visit: impl FnMut(usize, usize)) {
        for (kind, grid) in board[self.places.len()..].chunks(self.grid).enumerate() {
            for (upper, lower) in grid.windows(2).zip(grid[self.stride..].windows(2)) {
                visit(kind, weights::index([upper[0], upper[1], lower[0], lower[1]]));
            }
        }
    }

    /// The evaluation of `board`, summed afresh.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn of(&self, board: &[u8]) -> i32 {
        let tiles = board[..self.places.len()].iter().enumerate();
        let alone = tiles.map(|(cell, &tile)| self.placement(tile.into(), cell).weight);
        let mut sum: i32 = alone.map(i32::from).sum();
        self.each_block(board, |kind, block| {
            sum += i32::from(self.rows[kind][block / CLASSES].0[block % CLASSES]);
        });
        sum
    }

    /// Slides the tile in `from` to the blank in `to`, and returns the change in Manhattan distance.
    #[inline(always)]
    pub(super) fn slide(&self, board: &mut [u8], from: usize, to: usize) -> i16 {
        let tile = usize::from(board[from]);
        let (before, after) = (self.placement(tile, from), self.placement(tile, to));
        (board[from], board[to]) = (self.shape.blank_home as u8, tile as u8);
        (board[self.place(from)], board[self.place(to)]) = (BLANK, after.classes[0]);
        board[self.place(tile) + self.grid] = after.classes[3];
        after.steps - before.steps
    }

    #[inline(always)]
    pub(super) fn surroundings(&self, board: &[u8], blank: usize) -> Surroundings<'a> {
        let rows = self.rows_around(0, board, self.place(blank));
        let own = self.placement(self.shape.blank_home, blank).weight;
        Surroundings(rows, weight(rows, [BLANK; 4]) + i32::from(own))
    }

    /// The change in the evaluation if the tile in `from` slides to the blank in `to`. The board is
    /// left as it was.
    #[inline(always)]
    pub(super) fn change(
        &self,
        board: &mut [u8],
        Surroundings(around_blank, its_weight): Surroundings<'_>,
        (from, to): (usize, usize),
    ) -> i32 {
        let tile = usize::from(board[from]);
        let (before, after) = (self.placement(tile, from), self.placement(tile, to));
        let home = self.rows_around(1, board, self.place(tile) + self.grid);
        // First the tile appears in its new cell, and then it leaves the old one.
        board[self.place(to)] = after.classes[0];
        let old_cell = self.rows_around(0, board, self.place(from));
        board[self.place(to)] = BLANK;
        let gained = weight(around_blank, after.classes)
            + weight(old_cell, [BLANK; 4])
            + weight(home, after.reversed())
            + i32::from(after.weight + self.placement(self.shape.blank_home, from).weight);
        let lost = weight(old_cell, before.classes) + weight(home, before.reversed());
        gained - lost - its_weight - i32::from(before.weight)
    }

    #[inline]
    fn placement(&self, tile: usize, cell: usize) -> Placement {
        self.placements[tile * self.places.len() + cell]
    }

    #[inline]
    fn place(&self, cell: usize) -> usize {
        self.places[cell].into()
    }

    /// The rows of the four blocks of this `kind` around `place`.
    #[inline(always)]
    fn rows_around(&self, kind: usize, board: &[u8], place: usize) -> [&'a Row; 4] {
        let line = |middle: usize| &board[middle - 1..middle + 2];
        let (above, level, below) =
            (line(place - self.stride), line(place), line(place + self.stride));
        let row = |flip: usize, line: &[u8], side: usize| {
            let share = |corner: usize, class: u8| {
                usize::from(self.shares[flip][corner][usize::from(class)])
            };
            &self.rows[kind][share(0, line[side]) + share(1, line[1]) + share(2, level[side])]
        };
        [row(0, above, 0), row(1, above, 2), row(2, below, 0), row(3, below, 2)]
    }
}

fn flipped(class: u8, flip: [i32; 2]) -> u8 {
    weights::changed(class, |[down, across]| [down * flip[0], across * flip[1]])
}

/// The weight of four blocks, whose common cell has these `classes` in them.
#[inline(always)]
fn weight(rows: [&Row; 4], classes: [u8; 4]) -> i32 {
    let weight = |flip: usize| i32::from(rows[flip].0[usize::from(classes[flip]) % ROW]);
    weight(0) + weight(1) + weight(2) + weight(3)
}

#[cfg(test)]
mod tests {
    use unriddle_search::Random;

    use super::*;

    #[test]
    fn each_change_is_that_of_the_whole_sum() {
        let mut random = Random::new(1);
        for (rows, columns, blank_home) in [(5, 5, 0), (3, 7, 9), (128, 2, 1)] {
            let shape = Shape { rows, columns, blank_home };
            let evaluation = Evaluation::new(shape, Weights::learned(), &|_, _| 0);
            let whole = |position: &Position| evaluation.of(&evaluation.board(position));
            let mut position = Position::goal(shape);
            let mut board = evaluation.board(&position);
            for _ in 0..1000 {
                let (to, direction, before) = (position.blank(), random.below(4), whole(&position));
                let Some(from) = shape.neighbours(to)[direction] else { continue };
                let around = evaluation.surroundings(&board, to);
                let change = evaluation.change(&mut board, around, (from, to));
                evaluation.slide(&mut board, from, to);
                position.tiles.swap(from, to);
                assert_eq!(change, whole(&position) - before);
                assert_eq!(board, evaluation.board(&position));
            }
        }
    }
}
