//! A perfect hash that ranks the positions of a book, so that the book stores no keys.
//!
//! Positions are ordered by their number of stones, then by *shape* (the columns' heights), then by
//! *colouring* (which of the stones the last mover owns). A position and its mirror image share the
//! lower of their two slots. Slots that no game reaches stay empty.

use crate::Size;
use crate::bitboard::{Bits, Geometry, Stones};

/// The slots of the positions of up to `depth` stones.
#[derive(Debug)]
pub(super) struct Index {
    pub(super) geometry: Geometry<u128>,
    /// `shapes[c][n]`: the ways to stack `n` stones in `c` columns.
    shapes: Vec<Vec<usize>>,
    /// `choices[n][k]`: the ways to choose `k` of `n`.
    choices: Vec<Vec<usize>>,
    /// The first slot of each ply, and then the number of slots.
    starts: Vec<usize>,
}

impl Index {
    /// Counts that do not fit a `usize` saturate, and so does [`len`](Self::len).
    pub(super) fn new(size: Size, depth: usize) -> Self {
        let sum =
            |terms: &[usize]| terms.iter().fold(0_usize, |sum, &term| sum.saturating_add(term));
        let none: Vec<usize> = (0..=depth).map(|count| usize::from(count == 0)).collect();
        // Each row of both tables sums a sliding window of the row before.
        let triangle = |rows: usize, window: usize| -> Vec<Vec<usize>> {
            let next = |row: &Vec<usize>| {
                Some((0..=depth).map(|n| sum(&row[n.saturating_sub(window)..=n])).collect())
            };
            std::iter::successors(Some(none.clone()), next).take(rows + 1).collect()
        };
        let (shapes, choices) = (triangle(size.columns(), size.rows()), triangle(depth, 1));
        let mut starts = vec![0_usize];
        for ply in 0..=depth {
            let slots = shapes[size.columns()][ply].saturating_mul(choices[ply][ply / 2]);
            starts.push(starts[ply].saturating_add(slots));
        }
        Self { geometry: Geometry::new(size), shapes, choices, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.starts[self.depth() + 1]
    }

    pub(super) fn depth(&self) -> usize {
        self.starts.len() - 2
    }

    /// The slot of a position of at most [`depth`](Self::depth) stones.
    pub(super) fn slot(&self, stones: Stones<u128>) -> usize {
        let image = |cells: u128| self.geometry.mirrored(cells);
        self.rank(stones)
            .min(self.rank(Stones { own: image(stones.own), other: image(stones.other) }))
    }

    fn rank(&self, stones: Stones<u128>) -> usize {
        let ply = stones.occupied().count() as usize;
        let (mut shape, mut left) = (0, ply);
        for column in 0..self.geometry.columns {
            let height = (stones.occupied() & self.geometry.column(column)).count() as usize;
            let later = &self.shapes[self.geometry.columns - column - 1];
            shape += (0..height).map(|lower| later[left - lower]).sum::<usize>();
            left -= height;
        }
        let (mut colouring, mut chosen, mut rest) = (0, 0, stones.occupied());
        for place in 0..ply {
            if (stones.other & (rest ^ rest.without_lowest())).any() {
                chosen += 1;
                colouring += self.choices[place][chosen];
            }
            rest = rest.without_lowest();
        }
        self.starts[ply] + shape * self.choices[ply][ply / 2] + colouring
    }
}
