//! Line logic: the colours that some placing of a clue's runs gives each cell of its line.

use super::{Clue, Colours};

const BACKGROUND: Colours = 1;

/// For each cell, the colours that it has in the placings of `clue` that keep to `options`. They are all empty
/// if there is no such placing.
pub(super) fn colours_of_placings(clue: &Clue, options: &[Colours]) -> Vec<Colours> {
    let (length, mut kept) = (options.len(), vec![0; options.len()]);
    if clue.len() > length {
        return kept;
    }
    let left = Prefixes::new(clue.iter().copied(), options.iter().copied());
    let right = Prefixes::new(clue.iter().rev().copied(), options.iter().rev().copied());
    for before in 0..=clue.len() {
        let after = clue.len() - before;
        for (cell, kept) in kept.iter_mut().enumerate() {
            // It is empty, with so many runs on each side of it.
            if left.ends_empty[before][cell + 1] && right.ends_empty[after][length - cell] {
                *kept |= BACKGROUND;
            }
        }
        let Some(&(size, colour)) = clue.get(before) else { break };
        let mut painted = 0;
        for start in 0..(length + 1).saturating_sub(size as usize) {
            let end = start + size as usize;
            // The next run lies here, both as the last of those on its left and as the last of those on its right.
            if left.ends_in_run[before + 1][end] && right.ends_in_run[after][length - start] {
                kept[start.max(painted)..end].iter_mut().for_each(|it| *it |= 1 << colour);
                painted = end;
            }
        }
    }
    kept
}

/// For each number of runs and each number of cells: whether the first so many cells can hold just the first so
/// many runs, with the last cell empty, or with it at the end of the last run.
struct Prefixes {
    ends_empty: Vec<Vec<bool>>,
    ends_in_run: Vec<Vec<bool>>,
}

impl Prefixes {
    fn new(runs: impl Iterator<Item = (u32, u8)>, options: impl Iterator<Item = Colours>) -> Self {
        let options: Vec<Colours> = options.collect();
        let with_gap = |ends_in_run: &[bool]| {
            let mut ends_empty = vec![false; ends_in_run.len()];
            for (cell, colours) in options.iter().enumerate() {
                ends_empty[cell + 1] =
                    (colours & BACKGROUND != 0) & (ends_empty[cell] | ends_in_run[cell]);
            }
            ends_empty
        };
        // The edge counts as the end of a run that any other may touch.
        let edge: Vec<bool> = (0..=options.len()).map(|cells| cells == 0).collect();
        let mut prefixes = Self { ends_empty: vec![with_gap(&edge)], ends_in_run: vec![edge] };
        let mut last_colour = 0;
        for (before, (size, colour)) in runs.enumerate() {
            let (empty, filled) = (&prefixes.ends_empty[before], &prefixes.ends_in_run[before]);
            let (mut ends_in_run, mut stretch) = (vec![false; options.len() + 1], 0);
            for (cell, colours) in options.iter().enumerate() {
                stretch = if colours >> colour & 1 == 1 { stretch + 1 } else { 0 };
                if stretch >= size {
                    let start = cell + 1 - size as usize;
                    ends_in_run[cell + 1] = empty[start] | filled[start] & (colour != last_colour);
                }
            }
            prefixes.ends_empty.push(with_gap(&ends_in_run));
            prefixes.ends_in_run.push(ends_in_run);
            last_colour = colour;
        }
        prefixes
    }
}
