//! Move pruning with a finite-state machine (Taylor and Korf, 1993). The automaton rejects
//! sequences of moves that only lead to duplicate nodes, which a depth-first search has no other
//! way to detect.
//!
//! Sequences are ordered by length, and then as a dictionary would. One is *redundant* if an
//! earlier one has the same effect and keeps the blank within the same rectangle, so that it can be
//! played wherever this one can. The first of a puzzle's shortest solutions holds no redundant
//! sequence, or there would be one before it. A search may therefore prune them all.

use std::collections::VecDeque;

use hashbrown::HashMap;
use unriddle_search::{Meter, Reservation, Stop};

use super::standard::Shape;

/// The state before any move.
pub(super) const START: u32 = 0;
/// The state after a redundant sequence.
pub(super) const PRUNED: u32 = u32::MAX;

/// The side of a grid on which no sequence meets an edge.
const SIDE: usize = 32;
const CENTRE: usize = SIDE / 2 * (SIDE + 1);
/// The blank's steps, in the order of [`Shape::neighbours`].
const STEPS: [isize; 4] = [-(SIDE as isize), -1, 1, SIDE as isize];
const SEQUENCES_PER_POLL: usize = 4096;
/// The memory for each sequence: its place in a growing hash table, and its share of the automaton.
const BYTES_PER_SEQUENCE: usize = 64;

/// A finite-state machine that reads the blank's moves, and goes to [`PRUNED`] as soon as they end
/// in a redundant sequence.
#[derive(Debug)]
pub(super) struct Automaton {
    next: Vec<[u32; 4]>,
}

impl Automaton {
    /// Builds the automaton for the redundant sequences of up to `longest` moves, at most 14, that
    /// fit in `shape`.
    pub(super) fn new(shape: Shape, longest: u8, meter: &mut Meter) -> Result<Self, Stop> {
        let mut enumeration = Enumeration {
            shape,
            grid: std::array::from_fn(|cell| cell as u16),
            first_with: HashMap::from([(0, Sequence::EMPTY)]),
            redundant: Vec::new(),
            room: Reservation::new(meter.memory(), 0)?,
            meter,
        };
        let mut this = Self::pruning(&[]);
        for length in 1..=longest {
            enumeration.extend(&this, Sequence::EMPTY, (CENTRE, START, 0), length)?;
            this = Self::pruning(&enumeration.redundant);
        }
        Ok(this)
    }

    /// For each state and then each direction of the blank, the next state.
    pub(super) fn transitions(&self) -> &[[u32; 4]] {
        &self.next
    }

    /// Builds Aho and Corasick's string matcher for `sequences`. No sequence may contain another.
    fn pruning(sequences: &[Sequence]) -> Self {
        let mut next = vec![[START; 4]];
        for sequence in sequences {
            let mut state = 0;
            for (index, direction) in sequence.directions().enumerate() {
                if index + 1 == usize::from(sequence.length) {
                    next[state][direction] = PRUNED;
                } else if next[state][direction] == START {
                    next[state][direction] = next.len() as u32;
                    next.push([START; 4]);
                }
                state = next[state][direction] as usize;
            }
        }
        // Each state comes with the state of its longest proper suffix.
        let firsts = next[0].into_iter().filter(|&state| state != START);
        let mut queue: VecDeque<_> = firsts.map(|state| (state as usize, 0)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            let fallbacks: [u32; 4] = next[suffix];
            for (onward, fallback) in next[state].iter_mut().zip(fallbacks) {
                match *onward {
                    START => *onward = fallback,
                    PRUNED => {}
                    child => queue.push_back((child as usize, fallback as usize)),
                }
            }
        }
        Self { next }
    }
}

/// A sequence of the blank's moves.
#[derive(Clone, Copy)]
struct Sequence {
    /// The directions, two bits each, from the lowest up.
    moves: u32,
    length: u8,
    /// How far the blank strays in each direction.
    reach: [u8; 4],
}

impl Sequence {
    const EMPTY: Self = Self { moves: 0, length: 0, reach: [0; 4] };

    fn directions(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |index| (self.moves >> (2 * index) & 3) as usize)
    }

    fn then(mut self, direction: usize, blank: usize) -> Self {
        let (row, column, middle) = ((blank / SIDE) as u8, (blank % SIDE) as u8, SIDE as u8 / 2);
        let [further, back] = [[middle, middle, column, row], [row, column, middle, middle]];
        self.reach[direction] =
            self.reach[direction].max(further[direction].saturating_sub(back[direction]));
        self.moves |= (direction as u32) << (2 * self.length);
        self.length += 1;
        self
    }

    fn fits(self, shape: Shape) -> bool {
        let [up, left, right, down] = self.reach.map(usize::from);
        up + down < shape.rows && left + right < shape.columns
    }

    /// Whether its effect is `grid`. Equal hashes only suggest so.
    fn explains(self, grid: &[u16; SIDE * SIDE]) -> bool {
        let mut played: [u16; SIDE * SIDE] = std::array::from_fn(|cell| cell as u16);
        let mut blank = CENTRE;
        for direction in self.directions() {
            let next = blank.wrapping_add_signed(STEPS[direction]);
            played.swap(blank, next);
            blank = next;
        }
        played == *grid
    }
}

/// An enumeration of all sequences in order, which collects the redundant ones.
struct Enumeration<'a> {
    shape: Shape,
    /// The effect of the present sequence. The blank is named [`CENTRE`].
    grid: [u16; SIDE * SIDE],
    /// By the hash of an effect, the first sequence that has it.
    first_with: HashMap<u64, Sequence>,
    redundant: Vec<Sequence>,
    room: Reservation,
    meter: &'a mut Meter,
}

impl Enumeration<'_> {
    /// Judges every way to add `left` moves that `automaton` allows.
    fn extend(
        &mut self,
        automaton: &Automaton,
        sequence: Sequence,
        (blank, state, hash): (usize, u32, u64),
        left: u8,
    ) -> Result<(), Stop> {
        if left == 0 {
            return self.judge(sequence, hash);
        }
        for (direction, state) in automaton.next[state as usize].into_iter().enumerate() {
            let cell = blank.wrapping_add_signed(STEPS[direction]);
            let longer = sequence.then(direction, cell);
            if state != PRUNED && longer.fits(self.shape) {
                let hash =
                    hash ^ zobrist_key(self.grid[cell], cell) ^ zobrist_key(self.grid[cell], blank);
                self.grid.swap(blank, cell);
                self.extend(automaton, longer, (cell, state, hash), left - 1)?;
                self.grid.swap(blank, cell);
            }
        }
        Ok(())
    }

    /// Records `sequence` as the first with its effect, or as redundant if the first can replace
    /// it.
    fn judge(&mut self, sequence: Sequence, hash: u64) -> Result<(), Stop> {
        let Some(&first) = self.first_with.get(&hash) else {
            self.first_with.insert(hash, sequence);
            if self.first_with.len().is_multiple_of(SEQUENCES_PER_POLL) {
                self.room.resize((self.first_with.len() * BYTES_PER_SEQUENCE) as u64)?;
                self.meter.poll()?;
            }
            return Ok(());
        };
        let stays_inside = first.reach.iter().zip(sequence.reach).all(|(&its, own)| its <= own);
        if stays_inside && first.explains(&self.grid) {
            self.redundant.push(sequence);
        }
        Ok(())
    }
}

/// The Zobrist key of one tile in one cell. The keys of several tiles combine by exclusive or.
pub(super) fn zobrist_key(tile: u16, cell: usize) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (u64::from(tile) << 16 | cell as u64).wrapping_add(1).wrapping_mul(ODD);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(ODD);
    mixed ^ mixed >> 32
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use unriddle_search::Limits;

    use super::*;

    #[test]
    fn the_sequences_left_still_reach_every_board_at_its_depth() {
        let shape = Shape { rows: 4, columns: 4, blank_home: 0 };
        let automaton = Automaton::new(shape, 12, &mut Meter::start(&Limits::new())).unwrap();
        let mut paths = vec![((0..16).collect::<Vec<u8>>(), 0, START)];
        let (mut seen, mut by_depth) = (HashSet::from([paths[0].0.clone()]), vec![]);
        for _ in 0..14 {
            let mut longer = Vec::new();
            for (tiles, blank, state) in paths {
                for (cell, state) in
                    shape.neighbours(blank).into_iter().zip(automaton.next[state as usize])
                {
                    if let Some(cell) = cell.filter(|_| state != PRUNED) {
                        let mut tiles = tiles.clone();
                        tiles.swap(blank, cell);
                        longer.push((tiles, cell, state));
                    }
                }
            }
            paths = longer;
            by_depth
                .push((paths.iter().filter(|it| seen.insert(it.0.clone())).count(), paths.len()));
        }
        // The published counts of the 15-puzzle's positions by depth.
        let published = [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821];
        assert!(by_depth.iter().map(|depth| depth.0).eq(published));
        assert_eq!(by_depth[5], (107, 107), "of the 108 walks of six moves, one is redundant");
    }
}
