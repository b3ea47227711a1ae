//! Which tiles go together. Tiles whose homes are close get in each other's way most, so a good
//! pattern is compact, and two good partitions cut the board in different places.

use super::{Grade, PATTERNS};
use crate::solver::standard::Shape;

/// For each cell, the pattern of the tile that is at home there. The blank's item means nothing.
pub(super) type Partition = Vec<u8>;

#[rustfmt::skip]
const SIX_SIX_THREE: [u8; 16] = [
    0, 0, 0, 1,
    0, 0, 1, 1,
    0, 0, 1, 1,
    2, 2, 2, 1,
];

/// Two partitions of the tiles. On a square, the second is the first's mirror image.
pub(super) fn partitions(shape: Shape, grade: Grade) -> [Partition; 2] {
    let Shape { rows, columns, .. } = shape;
    let by_rows = || 0..shape.cells();
    let most = grade.largest_pattern();
    if rows == columns {
        let first = match (rows, grade) {
            // Pattern 0 has seven cells, and the blank's home is one of them in either image.
            (4, Grade::Full) => SIX_SIX_THREE.to_vec(),
            _ => bands(shape, by_rows(), most, most),
        };
        let second = match (rows, grade) {
            (4, Grade::Full) => by_rows().map(|cell| first[shape.mirrored(cell)]).collect(),
            _ => bands(shape, by_rows().map(|cell| shape.mirrored(cell)), most, most),
        };
        return [first, second];
    }
    let first_band = (most / 2).max((shape.cells() - 1).saturating_sub((PATTERNS - 1) * most));
    let second = if first_band < most {
        bands(shape, by_rows(), first_band, most)
    } else {
        bands(shape, by_rows().map(|index| index % rows * columns + index / rows), most, most)
    };
    [bands(shape, by_rows(), most, most), second]
}

/// Deals the tiles at home in `cells` into one pattern of `first` and then patterns of `most`.
fn bands(shape: Shape, cells: impl Iterator<Item = usize>, first: usize, most: usize) -> Partition {
    let mut partition = vec![0; shape.cells()];
    for (index, cell) in cells.filter(|&cell| cell != shape.blank_home).enumerate() {
        partition[cell] = ((index + most - first) / most) as u8;
    }
    partition
}
