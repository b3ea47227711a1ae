//! The line solver and its cache for lines of any length and any number of colours.
//!
//! A line is a slice of words, one colour's mask after another. A mask has 1, 2, 4, 8 or 16 words,
//! and the solver is compiled for each of those sizes.

use unriddle_search::{MemoryBudget, Slab, Stop};

use super::bits::{Bits, Words};
use super::line::{self, Reach, Scratch};
use crate::{Puzzle, Run};

/// The most words that the cache takes.
const CACHE_WORDS: usize = 1 << 18;
const SLOTS_PER_CELL: usize = 32;
/// The fraction of the golden ratio, whose bits mix well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The words in each mask of `puzzle`.
pub(super) fn mask_words(puzzle: &Puzzle) -> usize {
    puzzle.width().max(puzzle.height()).div_ceil(64).next_power_of_two()
}

/// [`line::solve`] on slices of words.
trait SolveWords {
    fn solve(&mut self, clue: &[Run], length: usize, before: &[u64], after: &mut [u64]) -> bool;
}

struct Workspace<const N: usize> {
    reaches: Vec<Reach<Words<N>>>,
    /// The allowed, narrowed and mirrored masks.
    masks: [Vec<Words<N>>; 3],
}

impl<const N: usize> Workspace<N> {
    fn boxed(puzzle: &Puzzle) -> Box<dyn SolveWords> {
        let runs = puzzle.rows().chain(puzzle.columns()).map(<[Run]>::len).max().unwrap_or(0);
        let masks = std::array::from_fn(|_| vec![Words::NONE; puzzle.colours()]);
        Box::new(Self { reaches: vec![Reach::NONE; runs], masks })
    }
}

impl<const N: usize> SolveWords for Workspace<N> {
    fn solve(&mut self, clue: &[Run], length: usize, before: &[u64], after: &mut [u64]) -> bool {
        let [allowed, narrowed, mirrored] = &mut self.masks;
        for (mask, words) in allowed.iter_mut().zip(before.as_chunks().0) {
            *mask = Words(*words);
        }
        let scratch = Scratch { reaches: &mut self.reaches, mirrored };
        let fits = line::solve(clue, length, allowed, narrowed, scratch);
        for (words, mask) in after.as_chunks_mut().0.iter_mut().zip(narrowed) {
            *words = mask.0;
        }
        fits
    }
}

/// Solves the lines of one puzzle, and remembers the answers.
pub(super) struct LineSolver {
    workspace: Box<dyn SolveWords>,
    /// The words in a line.
    stride: usize,
    /// Slots of a tag, a line and its solution. The tag is twice the line's number, plus one if
    /// the clue fits. No real line is all zeroes, so an unused slot matches nothing.
    cache: Slab<u64>,
    slots: usize,
}

impl LineSolver {
    /// A solver with a cache of one slot.
    pub fn new(puzzle: &Puzzle, memory: &MemoryBudget) -> Result<Self, Stop> {
        let workspace = match mask_words(puzzle) {
            1 => Workspace::<1>::boxed(puzzle),
            2 => Workspace::<2>::boxed(puzzle),
            4 => Workspace::<4>::boxed(puzzle),
            8 => Workspace::<8>::boxed(puzzle),
            _ => Workspace::<16>::boxed(puzzle),
        };
        let stride = puzzle.colours() * mask_words(puzzle);
        Ok(Self { workspace, stride, cache: Slab::zeroed(1 + 2 * stride, memory)?, slots: 1 })
    }

    /// Gives the cache the size that suits probing a puzzle of so many cells.
    pub fn grow_cache(&mut self, cells: usize, memory: &MemoryBudget) -> Result<(), Stop> {
        let slot_words = 1 + 2 * self.stride;
        let words = (memory.available() / 4 / 8).min(CACHE_WORDS as u64) as usize;
        let slots = (words / slot_words).clamp(1, SLOTS_PER_CELL * cells);
        self.cache = Slab::zeroed(slots * slot_words, memory)?;
        self.slots = slots;
        Ok(())
    }

    /// What is left of `before`, the line numbered `number`; `None` if its clue cannot be placed.
    #[inline]
    pub fn solve(
        &mut self,
        number: u64,
        clue: &[Run],
        length: usize,
        before: &[u64],
    ) -> Option<&[u64]> {
        let mix = |hash: u64, &word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(MIXER);
        let hash = before.iter().fold(number.wrapping_mul(MIXER), mix);
        let slot = (((hash >> 32) * self.slots as u64) >> 32) as usize;
        let slot_words = 1 + 2 * self.stride;
        let (tag, lines) = self.cache[slot * slot_words..][..slot_words].split_at_mut(1);
        let (key, after) = lines.split_at_mut(self.stride);
        if tag[0] >> 1 != number
            || key.iter().zip(before).fold(0, |odd, (old, new)| odd | old ^ new) != 0
        {
            key.copy_from_slice(before);
            let fits = self.workspace.solve(clue, length, before, after);
            tag[0] = number << 1 | u64::from(fits);
        }
        (tag[0] & 1 == 1).then_some(after)
    }
}
