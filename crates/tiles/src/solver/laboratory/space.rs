//! The board packed small, for searches that hold millions of them.

use std::fmt::Debug;
use std::hash::Hash;

use unriddle_search::{BackwardSearch, Instance, Label, Reversible, Space, Symmetries, Symmetry};

use crate::board::neighbours;
use crate::{Board, Puzzle};

/// A tile's number fits a byte.
pub(super) const MOST_CELLS: usize = 256;
/// A board of up to so many cells fits a cache line.
pub(super) const MIDDLING_CELLS: usize = 64;

/// The tile in each cell, with 0 for the blank.
pub(super) trait Cells: Clone + Ord + Hash + Debug {
    fn of(tiles: &[u8]) -> Self;
    fn tile(&self, cell: usize) -> u8;
    fn blank(&self) -> usize;
    fn after(&self, slide: Slide) -> Self;
}

/// Four bits a cell, from cell 0 up.
impl Cells for u64 {
    fn of(tiles: &[u8]) -> Self {
        tiles.iter().rfold(0, |cells, &tile| cells << 4 | Self::from(tile))
    }

    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (4 * cell) & 0xf) as u8
    }

    #[inline]
    fn blank(&self) -> usize {
        const LOW_BITS: u64 = u64::MAX / 0xf;
        // The lowest four bits that borrow when one is taken from each are the lowest that are zero.
        (self.wrapping_sub(LOW_BITS) & !self & LOW_BITS << 3).trailing_zeros() as usize / 4
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> Self {
        self ^ Self::from(tile) << (4 * from) ^ Self::from(tile) << (4 * to)
    }
}

/// A byte a cell, and zeroes after the last. Millions of boxes would be slow to free, and the allocator
/// would keep their memory from other searches.
impl<const N: usize> Cells for [u8; N] {
    fn of(tiles: &[u8]) -> Self {
        let mut cells = [0; N];
        cells[..tiles.len()].copy_from_slice(tiles);
        cells
    }

    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }

    fn blank(&self) -> usize {
        self.iter().take_while(|&&tile| tile != 0).count()
    }

    fn after(&self, slide: Slide) -> Self {
        let mut cells = *self;
        cells.swap(slide.from.into(), slide.to.into());
        cells
    }
}

/// A tile's step into the blank.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(super) struct Slide {
    pub(super) tile: u8,
    pub(super) from: u8,
    pub(super) to: u8,
}

pub(super) struct Sliding<C> {
    pub(super) rows: usize,
    pub(super) columns: usize,
    start: C,
    goal: C,
    /// Each tile's cell in the goal.
    pub(super) homes: Vec<usize>,
    /// The cells of the goal that hold `?`. The tiles that may end there are all alike, and have the one
    /// number `loose`, which is otherwise no tile's.
    pub(super) open: Vec<usize>,
    pub(super) loose: Option<u8>,
    /// Every state at which a search can end: one for each cell where the blank may be left.
    goals: Vec<C>,
    /// The cells above, left of, right of and below each cell: the order of Korf's node counts.
    exits: Vec<Vec<u8>>,
    /// Where each cell goes under each turn or flip that leaves the goal's blank in place.
    mirrors: Vec<Vec<usize>>,
}

impl<C: Cells> Sliding<C> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (rows, columns, homes) =
            (puzzle.goal().rows(), puzzle.goal().columns(), puzzle.goal().cells_by_tile());
        let free = puzzle.open_cells().iter().map(|&cell| puzzle.goal().tiles()[cell]);
        let loose = free.filter(|&tile| tile != 0).min().map(|tile| tile as u8);
        let number = |&tile: &u16| {
            loose.filter(|_| tile != 0 && puzzle.is_loose(tile)).unwrap_or(tile as u8)
        };
        let packed = |board: &Board| C::of(&board.tiles().iter().map(number).collect::<Vec<_>>());
        let mut goals: Vec<C> = puzzle.goals_by_blank().iter().map(packed).collect();
        goals.extend(goals.is_empty().then(|| packed(puzzle.goal())));
        let exits = |cell| {
            neighbours(cell, columns, homes.len())
                .into_iter()
                .flatten()
                .map(|exit| exit as u8)
                .collect()
        };
        let mirror = |kind: usize| -> Vec<usize> {
            let flipped = |index: usize, length: usize, bit: usize| {
                if kind & bit == 0 { index } else { length - 1 - index }
            };
            let image = |cell: usize| {
                let (row, column) =
                    (flipped(cell / columns, rows, 1), flipped(cell % columns, columns, 2));
                if kind & 4 == 0 { row * columns + column } else { column * columns + row }
            };
            (0..homes.len()).map(image).collect()
        };
        let kinds = 1..if rows == columns { 8 } else { 4 };
        Self {
            rows,
            columns,
            start: packed(puzzle.start()),
            goal: packed(puzzle.goal()),
            open: puzzle.open_cells().to_vec(),
            loose,
            goals,
            exits: (0..homes.len()).map(exits).collect(),
            mirrors: kinds.map(mirror).filter(|image| image[homes[0]] == homes[0]).collect(),
            homes,
        }
    }
}

impl<C: Cells> Space for Sliding<C> {
    type State = C;
    type Move = Slide;

    #[inline]
    fn moves(&self, cells: &C, mut visit: impl FnMut(Slide)) {
        let blank = cells.blank();
        for &from in &self.exits[blank] {
            visit(Slide { tile: cells.tile(from.into()), from, to: blank as u8 });
        }
    }

    #[inline]
    fn apply(&self, cells: &C, &slide: &Slide) -> C {
        cells.after(slide)
    }

    #[inline]
    fn undoes(&self, slide: &Slide, previous: &Slide) -> bool {
        slide.from == previous.to
    }
}

impl<C: Cells> Reversible for Sliding<C> {}

/// The board is mirrored, and each tile takes the name of the one whose home is its own home's image.
impl<C: Cells> Symmetry for Sliding<C> {
    fn images(&self, cells: &C, mut visit: impl FnMut(C)) {
        let mut tiles = [0; MOST_CELLS];
        for image in &self.mirrors {
            for (cell, &place) in image.iter().enumerate() {
                tiles[place] = self.goal.tile(image[self.homes[usize::from(cells.tile(cell))]]);
            }
            visit(C::of(&tiles[..image.len()]));
        }
    }
}

impl<C: Cells> Instance for Sliding<C> {
    fn start(&self) -> C {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, cells: &C) -> bool {
        *cells == self.goal || self.loose.is_some() && self.goals.contains(cells)
    }

    fn symmetries(&self) -> Option<Symmetries<Self>> {
        self.open.is_empty().then(Symmetries::by_images)
    }

    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        Some(BackwardSearch::from_goals(self.goals.clone()))
    }

    fn label(&self, cells: &C) -> Label {
        let width = (self.homes.len() - 1).to_string().len();
        let cell = |cell| match cells.tile(cell) {
            0 => format!("{:>width$}", '·'),
            tile if Some(tile) == self.loose => format!("{:>width$}", '?'),
            tile => format!("{tile:>width$}"),
        };
        let row = |row: usize| {
            (row * self.columns..(row + 1) * self.columns).map(cell).collect::<Vec<_>>().join(" ")
        };
        let rows: Vec<String> = (0..self.rows).map(row).collect();
        let typed =
            rows.join(" / ").replace('·', "0").split_whitespace().collect::<Vec<_>>().join(" ");
        Label { drawn: rows.join("\n"), typed }
    }
}
