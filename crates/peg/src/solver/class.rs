//! Position classes, as linear algebra over GF(2).
//!
//! A position is a vector with a bit for each hole, and a jump adds the vector of its three holes.
//! So play stays within one coset of the span of those triples: the position's class. Each hole
//! gets a colour, its own vector reduced by that span, and a position's class is the sum of its
//! pegs' colours. On an ordinary board this is the classical colouring of the diagonals mod 3, and
//! on a board with gaps and narrows it finds the further parities that hold there.

use unriddle_search::{MemoryBudget, Slab, Stop};

use crate::Board;
use crate::shape::{MAX_HOLES, Shape};

/// A colour for each hole, such that the colours of three holes in a row sum to zero.
///
/// A line may have more independent parities than a word has bits, so the holes fall into parts
/// that no jump joins, each with colours of its own.
pub struct Colouring {
    colours: Slab<u128>,
    parts: Slab<u32>,
}

/// The sum of the pegs' colours in each part where it is not zero.
#[derive(Debug, PartialEq, Eq)]
pub struct Class(Vec<(u32, u128)>);

impl Colouring {
    pub fn new(shape: &Shape, budget: &MemoryBudget) -> Result<Self, Stop> {
        let holes = shape.holes().len();
        let mut colouring =
            Self { colours: Slab::zeroed(holes, budget)?, parts: Slab::zeroed(holes, budget)? };
        if shape.is_line() {
            colouring.colour_runs(shape);
        } else {
            colouring.eliminate(shape);
        }
        Ok(colouring)
    }

    /// Each unbroken run of a line is a part, and repeats three colours.
    fn colour_runs(&mut self, shape: &Shape) {
        let runs = shape.holes().chunk_by(|hole, next| hole.column() + 1 == next.column());
        let places = runs.zip(0..).flat_map(|(run, part)| (0..run.len()).map(move |it| (part, it)));
        for (index, (part, offset)) in places.enumerate() {
            self.parts[index] = part;
            self.colours[index] = [0b01, 0b10, 0b11][offset % 3];
        }
    }

    /// Gaussian elimination on the triples, with each row filed under its highest hole.
    fn eliminate(&mut self, shape: &Shape) {
        let mut rows = [0_u128; MAX_HOLES];
        for triple in shape.triples() {
            let mut row: u128 = triple.iter().map(|hole| 1 << hole).sum();
            while let Some(highest) = row.checked_ilog2() {
                let filed = &mut rows[highest as usize];
                if *filed == 0 {
                    *filed = row;
                }
                row ^= *filed;
            }
        }
        for (hole, &row) in rows.iter().enumerate().take(self.colours.len()) {
            let others = (0..hole).filter(|other| row >> other & 1 == 1);
            let sum = others.fold(0, |sum, other| sum ^ self.colours[other]);
            self.colours[hole] = if row == 0 { 1 << hole } else { sum };
        }
    }

    /// Checks the one fact that a proof by class rests on, however the colours were found.
    pub fn is_kept_by_every_jump(&self, shape: &Shape) -> bool {
        shape.triples().iter().all(|triple| {
            let [first, middle, last] = triple.map(|hole| self.colours[hole]);
            first ^ middle == last
                && triple.iter().all(|&it| self.parts[it] == self.parts[triple[0]])
        })
    }

    pub fn class(&self, board: &Board) -> Class {
        let mut sums: Vec<(u32, u128)> = Vec::new();
        for peg in board.peg_indices() {
            let part = self.parts[peg];
            let before = sums.pop_if(|(last, _)| *last == part).map_or(0, |(_, sum)| sum);
            sums.extend(Some((part, before ^ self.colours[peg])).filter(|&(_, sum)| sum != 0));
        }
        Class(sums)
    }

    /// The holes where a lone peg is in `class`.
    pub fn lone_pegs_in(&self, class: &Class) -> Vec<usize> {
        let is_in_class = |&hole: &usize| match self.colours[hole] {
            0 => class.0.is_empty(),
            colour => class.0 == [(self.parts[hole], colour)],
        };
        (0..self.colours.len()).filter(is_in_class).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finishes(text: &str) -> Vec<String> {
        let board: Board = text.parse().unwrap();
        let colouring = Colouring::new(board.shape(), &MemoryBudget::default()).unwrap();
        assert!(colouring.is_kept_by_every_jump(board.shape()));
        let holes = colouring.lone_pegs_in(&colouring.class(&board));
        holes.into_iter().map(|hole| board.holes()[hole].to_string()).collect()
    }

    #[test]
    fn the_english_game_can_end_only_by_the_rule_of_three() {
        assert_eq!(finishes("english"), ["d1", "a4", "d4", "g4", "d7"]);
    }

    #[test]
    fn the_five_row_triangle_keeps_the_colour_of_its_apex() {
        assert_eq!(finishes("triangle5"), ["a1", "b3", "a4", "d4", "c5"]);
    }

    #[test]
    fn each_run_of_a_line_has_its_own_class() {
        assert_eq!(finishes("OO_X___"), ["c1"]);
        assert!(finishes("OO_XOO_").is_empty());
    }
}
