//! Slow and plain twins of the solver, and random pictures to try them on. Nothing here uses the
//! crate, whose unit tests share this file.

use std::ops::{Range, RangeInclusive};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The length and colour of each run.
pub type Clue = Vec<(usize, u8)>;
/// A colour for each cell, by rows; 0 is empty.
pub type Picture = Vec<Vec<u8>>;

pub fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1987);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A random picture with about `percent` of its cells filled.
pub fn picture(
    sides: RangeInclusive<usize>,
    inks: RangeInclusive<u8>,
    percent: Range<u32>,
) -> impl Strategy<Value = Picture> {
    (sides.clone(), sides, inks, percent).prop_flat_map(|(width, height, inks, percent)| {
        let cell = prop_oneof![100 - percent => Just(0), percent => 1..=inks];
        prop::collection::vec(prop::collection::vec(cell, width), height)
    })
}

/// A picture of any size, from a fixed seed.
pub fn noise(width: usize, height: usize, inks: u64, percent: u64, mut seed: u64) -> Picture {
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % bound
    };
    let mut cell = || if below(100) < percent { 1 + below(inks) as u8 } else { 0 };
    (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect()
}

pub fn clue_of(cells: &[u8]) -> Clue {
    let stretches = cells.chunk_by(|left, right| left == right);
    stretches.filter(|cells| cells[0] != 0).map(|cells| (cells.len(), cells[0])).collect()
}

/// `.`, `#`, and then letters of the Cyrillic block, which has enough of them.
fn symbol(colour: u8) -> char {
    match colour {
        0 => '.',
        1 => '#',
        _ => char::from_u32(0x410 + u32::from(colour)).unwrap(),
    }
}

pub fn as_rows(picture: &[Vec<u8>]) -> Vec<String> {
    picture.iter().map(|row| row.iter().map(|&colour| symbol(colour)).collect()).collect()
}

/// The options, a bit a colour, that some filling of the line uses; `None` if it has no filling.
/// It walks an automaton with a state for each filled cell and each gap of the clue.
pub fn narrow_line(clue: &Clue, options: &[u128]) -> Option<Vec<u128>> {
    let mut states = vec![0];
    for &(length, colour) in clue {
        states.extend(std::iter::repeat_n(colour, length).chain([0]));
    }
    let states = &states;
    let successors = |state: usize| {
        let skips_gap = states.get(state + 1) == Some(&0)
            && states.get(state + 2).is_some_and(|&next| next != states[state]);
        let steps = [states[state] == 0, state + 1 < states.len(), skips_gap];
        (0..3).filter(move |&step| steps[step]).map(move |step| state + step)
    };
    let mut reached = vec![vec![false; states.len()]; options.len() + 1];
    reached[0][0] = true;
    for (cell, options) in options.iter().enumerate() {
        for state in 0..states.len() {
            for next in successors(state).filter(|&next| options >> states[next] & 1 == 1) {
                reached[cell + 1][next] |= reached[cell][state];
            }
        }
    }
    let mut ends: Vec<bool> = (0..states.len()).map(|state| state + 2 >= states.len()).collect();
    let mut narrowed = vec![0; options.len()];
    for cell in (0..options.len()).rev() {
        let is_used = |state: usize| ends[state] && reached[cell + 1][state];
        let used = (0..states.len()).filter(|&state| is_used(state));
        narrowed[cell] = used.fold(0, |options, state| options | 1 << states[state]);
        ends = (0..states.len()).map(|state| successors(state).any(is_used)).collect();
    }
    (!narrowed.contains(&0)).then_some(narrowed)
}

#[derive(Clone, Debug)]
pub struct Clues {
    pub rows: Vec<Clue>,
    pub columns: Vec<Clue>,
}

fn column<T: Copy>(rows: &[Vec<T>], index: usize) -> Vec<T> {
    rows.iter().map(|row| row[index]).collect()
}

impl Clues {
    pub fn of(picture: &Picture) -> Self {
        let columns = (0..picture[0].len()).map(|index| clue_of(&column(picture, index))).collect();
        Self { rows: picture.iter().map(|row| clue_of(row)).collect(), columns }
    }

    fn inks(&self) -> u8 {
        self.rows.iter().chain(&self.columns).flatten().map(|run| run.1).max().unwrap_or(1)
    }

    /// The puzzle as a `.non` file.
    pub fn non(&self) -> String {
        let count = |&(length, colour): &(usize, u8)| match colour {
            1 => format!("{length},"),
            _ => format!("{length}{},", symbol(colour)),
        };
        let section = |clues: &[Clue]| -> String {
            clues.iter().map(|clue| clue.iter().map(count).collect::<String>() + "\n").collect()
        };
        let declare = |ink| format!("color {} #{:06x}\n", symbol(ink), 250_007 * u32::from(ink));
        format!(
            "width {}\nheight {}\n{}rows\n{}\ncolumns\n{}\n",
            self.columns.len(),
            self.rows.len(),
            (2..=self.inks()).map(declare).collect::<String>(),
            section(&self.rows),
            section(&self.columns),
        )
    }

    /// Up to `most` solutions, sorted, found by trying each colour in each cell in turn.
    pub fn solutions(&self, most: usize) -> Vec<Vec<String>> {
        let mut found = Vec::new();
        self.extend(&mut vec![vec![0; self.columns.len()]; self.rows.len()], 0, most, &mut found);
        found.sort();
        found
    }

    fn extend(
        &self,
        picture: &mut Picture,
        cell: usize,
        most: usize,
        found: &mut Vec<Vec<String>>,
    ) {
        let (width, height) = (self.columns.len(), self.rows.len());
        let (y, x) = (cell / width, cell % width);
        if y == height {
            return found.push(as_rows(picture));
        }
        for colour in 0..=self.inks() {
            picture[y][x] = colour;
            if found.len() < most
                && begins(&picture[y][..=x], &self.rows[y], width)
                && begins(&column(&picture[..=y], x), &self.columns[x], height)
            {
                self.extend(picture, cell + 1, most, found);
            }
        }
    }

    /// Whether [`narrow_line`] alone settles every cell.
    pub fn are_line_solvable(&self) -> bool {
        let mut options = vec![vec![u128::MAX; self.columns.len()]; self.rows.len()];
        loop {
            let before = options.clone();
            for (row, clue) in options.iter_mut().zip(&self.rows) {
                let Some(narrowed) = narrow_line(clue, row) else { return false };
                *row = narrowed;
            }
            for (x, clue) in self.columns.iter().enumerate() {
                let Some(narrowed) = narrow_line(clue, &column(&options, x)) else { return false };
                options.iter_mut().zip(narrowed).for_each(|(row, options)| row[x] = options);
            }
            if options == before {
                return options.iter().flatten().all(|options| options.is_power_of_two());
            }
        }
    }
}

/// Whether a line of `length` that starts with `cells` may yet have `clue`; exact for a whole line.
fn begins(cells: &[u8], clue: &Clue, length: usize) -> bool {
    let spelt = |clue: &Clue| -> Vec<(usize, u8)> {
        clue.iter().enumerate().flat_map(|(run, &(count, ink))| vec![(run, ink); count]).collect()
    };
    let (so_far, whole) = (spelt(&clue_of(cells)), spelt(clue));
    whole.starts_with(&so_far) && whole.len() - so_far.len() <= length - cells.len()
}
