//! Bitboards, for everything that must be fast.
//!
//! A *four* is four cells in a line, and a *threat* is an empty cell that would complete one.
//!
//! A column is a run of bits from the bottom up, with at least one spare bit above it, so that no
//! shift carries a line of stones from one column into the next. Boards of up to 8 columns and 7 rows
//! give each column a byte of a `u64`, which makes the mirror image a byte swap:
//!
//! ```text
//!  .  .  .  .  .  .  .
//!  6 14 22 30 38 46 54   the guard row
//!  5 13 21 29 37 45 53
//!  :                 :
//!  0  8 16 24 32 40 48
//! ```
//!
//! Other boards pack columns of `rows + 1` bits, into a `u64` if they fit and else into 128 bits. The
//! size lies only in a [`Geometry`], so small boards, which brute force can check, run the same code as
//! large ones.

mod bits;
mod halves;

use std::array::from_fn;

pub(crate) use self::bits::{Bits, SCRAMBLER};
pub(crate) use self::halves::Halves;
use crate::{Board, Size};

/// Whether a board of this size fits a `u64`.
pub(crate) fn fits_a_word(size: Size) -> bool {
    size.columns() <= WORD_COLUMNS && size.columns() * (size.rows() + 1) <= 64
}

/// The most columns of a board in a `u64`. Any wider one that would fit is too low for a slanting four.
pub(crate) const WORD_COLUMNS: usize = 15;

/// The longest step along a four on a board of 128 bits that has the usual shape.
const USUAL_STEP: usize = 15;

/// Whether the word `B` has a byte for each column of a board of this size.
fn has_byte_columns<B>(size: Size) -> bool {
    size_of::<B>() == 8 && size.columns() <= 8 && size.rows() <= 7
}

/// The bits from one column to the next.
fn stride<B>(size: Size) -> usize {
    if has_byte_columns::<B>(size) { 8 } else { size.rows() + 1 }
}

/// The step between the cells of an upright four.
pub(crate) const UP: usize = 1;

/// The masks of one board size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry<B> {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// The number of cells.
    pub(crate) area: i64,
    pub(crate) cells: B,
    pub(crate) bottom: B,
    /// The top row and every second row below it: the even rows of the standard board.
    pub(crate) top_parity: B,
    /// The binary digits of each cell's distance from the nearer side, up to 7 columns.
    pub(crate) inwards: [B; 3],
    /// The spare bit just above each column.
    guard: B,
    /// Steps along the falling diagonal, the row and the rising diagonal.
    slants: [usize; 3],
    stride: usize,
    pub(crate) has_byte_columns: bool,
    /// The steps that mirror a board: each swaps the cells of its mask with those so many bits above.
    swaps: [(B, usize); 6],
    /// How many of them change anything.
    swap_count: usize,
}

/// The board's halves change places, then the halves of each of those, and so on. An odd column in the
/// middle stays.
fn mirroring_swaps<B: Bits>(columns: usize, stride: usize) -> [(B, usize); 6] {
    let (mut width, mut starts) = (columns, B::one());
    from_fn(|_| {
        let (half, distance) = (width / 2, (width - width / 2) * stride * usize::from(width > 1));
        let lower_halves = (starts << (half * stride)).minus(starts);
        (width, starts) = (half, starts | starts << distance);
        (lower_halves, distance)
    })
}

impl<B: Bits> Geometry<B> {
    pub(crate) fn new(size: Size) -> Self {
        let (columns, rows) = (size.columns(), size.rows());
        let stride = stride::<B>(size);
        let bottom =
            (0..columns).fold(B::zero(), |row, column| row | B::one() << (column * stride));
        let rows_where = |wanted: &dyn Fn(usize) -> bool| {
            (0..rows).filter(|&row| wanted(row)).fold(B::zero(), |mask, row| mask | bottom << row)
        };
        let column = |column: usize| (B::one() << rows).minus(B::one()) << (column * stride);
        let inwards = |digit: usize| {
            (0..columns)
                .filter(|&index| index.min(columns - 1 - index).min(7) >> digit & 1 == 1)
                .fold(B::zero(), |mask, index| mask | column(index))
        };
        Self {
            columns,
            rows,
            area: size.cells() as i64,
            cells: rows_where(&|_| true),
            bottom,
            top_parity: rows_where(&|row| (rows - row) % 2 == 1),
            inwards: from_fn(inwards),
            guard: bottom << rows,
            // A board too narrow for slanting fours can be so tall that their shifts would overflow.
            slants: if columns < 4 { [UP; 3] } else { [stride - 1, stride, stride + 1] },
            stride,
            has_byte_columns: has_byte_columns::<B>(size),
            swap_count: columns.ilog2() as usize,
            swaps: mirroring_swaps(columns, stride),
        }
    }

    /// Whether the board has the usual shape for the word `B`: a byte for each column of a `u64`, or else
    /// neither many columns nor many rows.
    pub(crate) fn is_usual(&self) -> bool {
        if size_of::<B>() == 8 {
            self.has_byte_columns
        } else {
            self.columns <= WORD_COLUMNS && self.stride < USUAL_STEP
        }
    }

    /// The same, for code that is compiled for one answer to [`is_usual`](Self::is_usual). The compiler can then
    /// make the steps constants or see that they are short, and mirror without a branch.
    #[inline(always)]
    pub(crate) fn assuming(&self, is_usual: bool) -> Self {
        let few = WORD_COLUMNS.ilog2() as usize;
        match (size_of::<B>(), is_usual) {
            (8, true) => Self { has_byte_columns: true, stride: 8, slants: [7, 8, 9], ..*self },
            (8, false) => Self { has_byte_columns: false, swap_count: few, ..*self },
            (_, true) => {
                let [falling, level, rising] = self.slants;
                let slants = [
                    falling % (USUAL_STEP + 1),
                    level % (USUAL_STEP + 1),
                    rising % (USUAL_STEP + 1),
                ];
                Self {
                    has_byte_columns: false,
                    swap_count: few,
                    slants,
                    rows: self.rows % (USUAL_STEP + 1),
                    ..*self
                }
            }
            (_, false) => *self,
        }
    }

    /// `cells` with `rows + 1` bits for each column, as a `u128` always has them.
    pub(crate) fn packed(&self, cells: B) -> u128 {
        self.restrided(cells.to_u128(), self.stride, self.rows + 1)
    }

    /// The inverse of [`packed`](Self::packed).
    pub(crate) fn unpacked(&self, cells: u128) -> B {
        B::from_u128(self.restrided(cells, self.rows + 1, self.stride))
    }

    fn restrided(&self, cells: u128, old: usize, new: usize) -> u128 {
        let first_column = u128::MAX >> (127 - self.rows);
        (0..self.columns)
            .fold(0, |all, column| all | (cells >> (column * old) & first_column) << (column * new))
    }

    /// The same cells with the columns in reverse order.
    #[inline(always)]
    pub(crate) fn mirrored(&self, mut cells: B) -> B {
        if self.has_byte_columns {
            return B::from_u128((cells.to_u128() as u64).swap_bytes().into()) >> self.spare_bits();
        }
        for step in 0..self.swap_count {
            let (mask, distance) = self.swaps[step];
            let differing = (cells ^ cells >> distance) & mask;
            cells = cells ^ differing ^ differing << distance;
        }
        cells
    }

    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// The unused bits above the last column.
    #[inline(always)]
    pub(crate) fn spare_bits(&self) -> usize {
        8 * size_of::<B>() - self.columns * self.stride()
    }

    /// The steps of the three directions that are not upright.
    #[inline(always)]
    pub(crate) fn slants(&self) -> [usize; 3] {
        self.slants
    }

    /// The union of what `direction` gives for the step of each of the four directions.
    #[inline(always)]
    pub(crate) fn in_any_direction(&self, direction: impl Fn(usize) -> B) -> B {
        let [falling, level, rising] = self.slants();
        direction(UP) | direction(falling) | direction(level) | direction(rising)
    }

    /// The cells of a column, counted from 0.
    #[inline(always)]
    pub(crate) fn column(&self, column: usize) -> B {
        let first = (B::one() << self.rows).minus(B::one());
        first << (column * self.stride())
    }

    /// The cell above the top stone of each column: in the guard row where the column is full.
    #[inline(always)]
    pub(crate) fn above(&self, occupied: B) -> B {
        occupied.plus(self.bottom)
    }

    /// The cells where a stone can be dropped.
    #[inline(always)]
    pub(crate) fn playable(&self, occupied: B) -> B {
        self.above(occupied) & self.cells
    }

    /// Each column that has room, counted from 0, with the cell that a stone would fall to.
    #[inline(always)]
    pub(crate) fn moves(&self, occupied: B) -> impl Iterator<Item = (usize, B)> + Clone {
        let playable = self.playable(occupied);
        (0..self.columns)
            .map(move |column| (column, playable & self.column(column)))
            .filter(|(_, cell)| cell.any())
    }

    /// In each column, the lowest of `marks` and every cell above it.
    #[inline(always)]
    pub(crate) fn at_or_above(&self, marks: B) -> B {
        let stopped = marks | self.guard;
        (stopped | !stopped.minus(self.bottom)) & self.cells
    }

    /// Every cell of the columns that hold any of `marks`.
    #[inline(always)]
    pub(crate) fn columns_of(&self, marks: B) -> B {
        let carried = marks.plus(self.cells) & self.guard;
        carried.minus(carried >> self.rows)
    }

    /// The cells of `empty` that would give `stones` a four.
    #[inline(always)]
    pub(crate) fn threats(&self, stones: B, empty: B) -> B {
        let slanting = |step: usize| {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & (before << step), after & (after >> step));
            (two_before & (stones << (3 * step) | after))
                | (two_after & (stones >> (3 * step) | before))
        };
        let [falling, level, rising] = self.slants();
        let upright = stones << 1 & stones << 2 & stones << 3;
        (upright | slanting(falling) | slanting(level) | slanting(rising)) & empty
    }

    /// Whether `stones` hold four in a row.
    #[inline(always)]
    pub(crate) fn has_four(&self, stones: B) -> bool {
        self.in_any_direction(|step| stones.fours(step)).any()
    }

    /// The `playable` cells after which the opponent, who has `threats`, cannot win at once.
    #[inline(always)]
    pub(crate) fn safe_moves(&self, playable: B, threats: B) -> B {
        let blocks = playable & threats;
        let moves = if blocks.any() { blocks } else { playable };
        (moves & !(threats >> 1)).only_if(blocks.without_lowest().is_zero())
    }
}

/// The stones of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stones<B> {
    /// Those of the side to move.
    pub(crate) own: B,
    pub(crate) other: B,
}

impl<B: Bits> Stones<B> {
    pub(crate) fn of(board: &Board) -> Self {
        let (size, mut stones) = (board.size(), Self::default());
        for column in 0..size.columns() {
            for row in 0..size.rows() {
                let bit = B::one() << (column * stride::<B>(size) + row);
                match board.stone(column + 1, row + 1) {
                    Some(owner) if owner == board.to_move() => stones.own = stones.own | bit,
                    Some(_) => stones.other = stones.other | bit,
                    None => break,
                }
            }
        }
        stones
    }

    #[inline(always)]
    pub(crate) fn occupied(self) -> B {
        self.own | self.other
    }

    /// The position after the side to move fills `cell`.
    #[inline(always)]
    pub(crate) fn after(self, cell: B) -> Self {
        Self { own: self.other, other: self.own | cell }
    }
}
