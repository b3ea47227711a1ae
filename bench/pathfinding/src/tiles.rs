//! Sliding tiles with the blank first in the goal, in two layouts of a state.

use std::hash::Hash;

use unriddle::search::{Heuristic, Space};

/// The blank's cell, and the cell that it goes to.
pub type Slide = (u8, u8);

/// The tile in each of up to sixteen cells.
pub trait Cells: Copy + Eq + Hash {
    fn of(tiles: &[u8]) -> Self;
    fn tile(&self, cell: u8) -> u8;
    fn blank(&self) -> u8;
    fn slid(self, slide: Slide) -> Self;
    fn manhattan(&self, tiles: &Tiles<Self>) -> u64;
}

/// Four bits a cell, as an expert packs them.
impl Cells for u64 {
    fn of(tiles: &[u8]) -> Self {
        tiles.iter().rfold(0, |state, &tile| state << 4 | u64::from(tile))
    }

    fn tile(&self, cell: u8) -> u8 {
        (self >> (4 * cell) & 15) as u8
    }

    fn blank(&self) -> u8 {
        const ONES: u64 = u64::MAX / 15;
        ((self.wrapping_sub(ONES) & !self & ONES << 3).trailing_zeros() / 4) as u8
    }

    fn slid(self, (blank, exit): Slide) -> Self {
        let tile = u64::from(self.tile(exit));
        self ^ tile << (4 * exit) ^ tile << (4 * blank)
    }

    fn manhattan(&self, tiles: &Tiles<Self>) -> u64 {
        let pairs = self.to_le_bytes().into_iter().zip(&tiles.pair_steps);
        pairs.map(|(pair, steps)| u64::from(steps[usize::from(pair)])).sum()
    }
}

/// A byte a cell and the blank's place, as a student writes them.
impl Cells for ([u8; 16], u8) {
    fn of(tiles: &[u8]) -> Self {
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count() as u8;
        (std::array::from_fn(|cell| tiles.get(cell).copied().unwrap_or(0)), blank)
    }

    fn tile(&self, cell: u8) -> u8 {
        self.0[usize::from(cell)]
    }

    fn blank(&self) -> u8 {
        self.1
    }

    fn slid(mut self, (blank, exit): Slide) -> Self {
        self.0.swap(blank.into(), exit.into());
        (self.0, exit)
    }

    fn manhattan(&self, tiles: &Tiles<Self>) -> u64 {
        (0..16).map(|cell| tiles.steps(self.tile(cell), cell)).sum()
    }
}

pub struct Tiles<C> {
    pub goal: C,
    exits: Vec<Vec<u8>>,
    /// The steps from home of each tile in each cell.
    steps: [[u8; 16]; 16],
    /// The same for the two tiles in each byte of a packed state.
    pair_steps: [[u8; 256]; 8],
}

impl<C: Cells> Tiles<C> {
    pub fn new(side: usize) -> Self {
        let distance = |one: usize, other: usize| {
            (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side)
        };
        let steps = |tile, cell| if tile == 0 { 0 } else { distance(tile, cell) as u8 };
        let cells: Vec<u8> = (0..(side * side) as u8).collect();
        let exits = |&cell: &u8| {
            let is_next = |&exit: &u8| distance(cell.into(), exit.into()) == 1;
            cells.iter().copied().filter(is_next).collect()
        };
        let pairs = |byte: usize| {
            std::array::from_fn(|pair| steps(pair % 16, 2 * byte) + steps(pair / 16, 2 * byte + 1))
        };
        Self {
            goal: C::of(&cells),
            exits: cells.iter().map(exits).collect(),
            steps: std::array::from_fn(|tile| std::array::from_fn(|cell| steps(tile, cell))),
            pair_steps: std::array::from_fn(pairs),
        }
    }

    pub fn slides(&self, blank: u8) -> impl Iterator<Item = Slide> {
        self.exits[usize::from(blank)].iter().map(move |&exit| (blank, exit))
    }

    fn steps(&self, tile: u8, cell: u8) -> u64 {
        self.steps[usize::from(tile & 15)][usize::from(cell & 15)].into()
    }
}

impl<C: Cells> Space for Tiles<C> {
    type State = C;
    type Move = Slide;

    fn moves(&self, state: &C, visit: impl FnMut(Slide)) {
        self.slides(state.blank()).for_each(visit);
    }

    fn apply(&self, state: &C, &slide: &Slide) -> C {
        state.slid(slide)
    }

    fn undoes(&self, slide: &Slide, previous: &Slide) -> bool {
        slide.1 == previous.0
    }
}

/// The Manhattan distance, kept up to date from parent to child. The peer has no place for that.
pub struct Incremental<'a, C>(pub &'a Tiles<C>);

impl<C: Cells> Heuristic<Tiles<C>> for Incremental<'_, C> {
    type Memo = u64;

    fn estimate(&self, state: &C) -> (u64, u64) {
        (state.manhattan(self.0), state.manhattan(self.0))
    }

    fn update(&self, &before: &u64, &(to, from): &Slide, child: &C) -> (u64, u64) {
        let after = before + self.0.steps(child.tile(to), to) - self.0.steps(child.tile(to), from);
        (after, after)
    }
}
