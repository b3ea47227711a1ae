//! The heuristics that need no tables. Each is a sum over the tiles, so a move changes one term.

use unriddle_search::Heuristic;

use super::space::{Cells, MOST_CELLS, Slide, Sliding};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sum {
    /// One for each tile away from home.
    Misplaced,
    /// Each tile's steps from home.
    Manhattan,
    /// Those steps, and two for each tile that must leave its home line to let others pass.
    LinearConflict,
}

#[derive(Clone)]
pub(super) struct Estimate<'a, C> {
    space: &'a Sliding<C>,
    counts_conflicts: bool,
    /// What each tile adds in each cell.
    terms: Vec<[u8; MOST_CELLS]>,
    /// The row and column of each tile's home.
    homes: Vec<[usize; 2]>,
}

const ROW: usize = 0;
const COLUMN: usize = 1;

impl<'a, C: Cells> Estimate<'a, C> {
    pub(super) fn new(space: &'a Sliding<C>, sum: Sum) -> Self {
        let place = |cell: usize| [cell / space.columns, cell % space.columns];
        let mut homes: Vec<[usize; 2]> = space.homes.iter().map(|&home| place(home)).collect();
        let term = |home: [usize; 2], cell| {
            let steps =
                home[ROW].abs_diff(place(cell)[ROW]) + home[COLUMN].abs_diff(place(cell)[COLUMN]);
            (if sum == Sum::Misplaced { steps.min(1) } else { steps }) as u8
        };
        let mut terms: Vec<_> =
            homes.iter().map(|&home| std::array::from_fn(|cell| term(home, cell))).collect();
        terms[0].fill(0);
        // A tile that may end in any open cell goes to the nearest, and is in no line's order.
        if let Some(loose) = space.loose.map(usize::from) {
            let nearest = |cell| space.open.iter().map(|&home| term(place(home), cell)).min();
            terms[loose] = std::array::from_fn(|cell| nearest(cell).unwrap_or(0));
            homes[loose] = [usize::MAX; 2];
        }
        Self { space, counts_conflicts: sum == Sum::LinearConflict, terms, homes }
    }

    /// How many of the tiles that belong in this row or column, and are in it, lie outside a longest
    /// run that is in the right order.
    fn leavers(&self, cells: &C, axis: usize, line: usize) -> u64 {
        let Sliding { rows, columns, .. } = *self.space;
        let (first, stride, length) =
            if axis == ROW { (line * columns, 1, columns) } else { (line, columns, rows) };
        // The least last place of a run of each length, as a set of bits: patience sorting.
        let (mut run_ends, mut leavers) = ([0_u64; MOST_CELLS / 64], 0);
        for tile in
            (0..length).map(|step| cells.tile(first + step * stride)).filter(|&tile| tile != 0)
        {
            let home = self.homes[usize::from(tile)];
            if home[axis] == line {
                let (word, bit) = (home[1 - axis] / 64, 1_u64 << (home[1 - axis] % 64));
                let later = |index: usize| {
                    run_ends[index] & if index == word { bit.wrapping_neg() } else { u64::MAX }
                };
                if let Some((index, ends)) =
                    (word..run_ends.len()).map(|index| (index, later(index))).find(|it| it.1 != 0)
                {
                    run_ends[index] ^= ends & ends.wrapping_neg();
                    leavers += 1;
                }
                run_ends[word] |= bit;
            }
        }
        leavers
    }
}

impl<C: Cells> Heuristic<Sliding<C>> for Estimate<'_, C> {
    type Memo = u32;

    fn estimate(&self, cells: &C) -> (u64, u32) {
        let term = |cell| u64::from(self.terms[usize::from(cells.tile(cell))][cell]);
        let mut total: u64 = (0..self.homes.len()).map(term).sum();
        if self.counts_conflicts {
            let lines = (0..self.space.rows)
                .map(|row| (ROW, row))
                .chain((0..self.space.columns).map(|column| (COLUMN, column)));
            total += 2 * lines.map(|(axis, line)| self.leavers(cells, axis, line)).sum::<u64>();
        }
        (total, total as u32)
    }

    #[inline]
    fn update(&self, &before: &u32, &slide: &Slide, cells: &C) -> (u64, u32) {
        let (terms, [from, to]) =
            (&self.terms[usize::from(slide.tile)], [slide.from, slide.to].map(usize::from));
        let mut total = u64::from(before) + u64::from(terms[to]) - u64::from(terms[from]);
        if self.counts_conflicts {
            // Only the tile's home line across its way can gain or lose it.
            let axis =
                if from / self.space.columns == to / self.space.columns { COLUMN } else { ROW };
            let line = self.homes[usize::from(slide.tile)][axis];
            let line_of =
                |cell: usize| [cell / self.space.columns, cell % self.space.columns][axis];
            if line == line_of(from) || line == line_of(to) {
                total = total + 2 * self.leavers(cells, axis, line)
                    - 2 * self.leavers(&cells.after(slide), axis, line);
            }
        }
        (total, total as u32)
    }
}
