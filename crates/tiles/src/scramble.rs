//! Random boards that can be solved.

use unriddle_search::Random;
use unriddle_text::InputError;

use crate::board::{BLANK, check_size};
use crate::{Board, Goal, Proof, Puzzle};

impl Puzzle {
    /// A puzzle whose start is drawn from all the boards that can reach `goal`, each as likely as any
    /// other. The same seed gives the same board on every machine.
    pub fn scrambled(
        rows: usize,
        columns: usize,
        goal: &Goal,
        seed: u64,
    ) -> Result<Self, InputError> {
        check_size(rows, columns)?;
        let mut random = Random::new(seed);
        let mut tiles = goal.board(rows, columns)?.tiles().to_vec();
        let puzzle = |tiles: &[u16]| Self::new(Board::new(rows, columns, tiles.to_vec())?, goal);
        if rows == 1 || columns == 1 {
            tiles.retain(|&tile| tile != BLANK);
            tiles.insert(random.below(rows * columns), BLANK);
            return puzzle(&tiles);
        }
        for last in 1..tiles.len() {
            tiles.swap(last, random.below(last + 1));
        }
        // Exchanging tiles 1 and 2 pairs each board that cannot be solved with one that can.
        if Proof::against(&puzzle(&tiles)?).is_some() {
            tiles.iter_mut().filter(|tile| matches!(tile, 1 | 2)).for_each(|tile| *tile ^= 3);
        }
        puzzle(&tiles)
    }
}
