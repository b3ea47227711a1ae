//! For the classroom: the pieces of the naive method, as lazy iterators, and three ways of solving
//! whose work can be compared.
//!
//! ```
//! use unriddle_nonogram::classroom::{fillings, images, lines, transpose};
//!
//! assert_eq!(lines(3).count(), 8);
//! assert_eq!(fillings(&[2], 3).collect::<Vec<_>>(), [[true, true, false], [false, true, true]]);
//! assert_eq!(images(&[&[2][..], &[1, 1], &[1], &[3]], 3).count(), 6);
//! assert_eq!(transpose(&[[1, 2], [3, 4]]).collect::<Vec<_>>(), [[1, 3], [2, 4]]);
//! ```

mod algorithm;
mod placing;

pub use self::algorithm::Algorithm;
use self::placing::Image;
use crate::Run;

/// Every way to fill a line of `length` cells, counting up in binary from the empty line.
pub fn lines(length: usize) -> impl Iterator<Item = Vec<bool>> {
    std::iter::successors(Some(vec![false; length]), |line| {
        let last_empty = line.iter().rposition(|&is_filled| !is_filled)?;
        let cell = |(index, &is_filled): (usize, &bool)| {
            index == last_empty || index < last_empty && is_filled
        };
        Some(line.iter().enumerate().map(cell).collect())
    })
}

/// Every way to fill a line of `length` cells with the runs of `clue`, leftmost first.
pub fn fillings(clue: &[u32], length: usize) -> impl Iterator<Item = Vec<bool>> + use<> {
    from_runs(vec![black(clue)], length).map(|rows| rows.concat())
}

/// Every image of this `width` whose rows fit their clues, whatever its columns are.
pub fn images<C: AsRef<[u32]>>(
    rows: &[C],
    width: usize,
) -> impl Iterator<Item = Vec<Vec<bool>>> + use<C> {
    from_runs(rows.iter().map(|clue| black(clue.as_ref())).collect(), width)
}

/// The columns of `rows`, as far as every row reaches.
pub fn transpose<T: Clone>(rows: &[impl AsRef<[T]>]) -> impl Iterator<Item = Vec<T>> {
    let width = rows.iter().map(|row| row.as_ref().len()).min().unwrap_or(0);
    (0..width).map(|column| rows.iter().map(|row| row.as_ref()[column].clone()).collect())
}

fn black(clue: &[u32]) -> Vec<Run> {
    clue.iter().filter(|&&length| length > 0).map(|&length| Run { length, colour: 1 }).collect()
}

fn from_runs(rows: Vec<Vec<Run>>, width: usize) -> impl Iterator<Item = Vec<Vec<bool>>> {
    let mut image = Image::first(rows, width);
    std::iter::from_fn(move || {
        let mut present = image.take()?;
        let rows =
            present.rows().map(|row| row.iter().map(|&colour| colour != 0).collect()).collect();
        image = present.advance().then_some(present);
        Some(rows)
    })
}
