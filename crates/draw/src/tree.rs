//! A forest of labelled boxes. Each leaf has a column of its own, and a parent stands over the middle
//! of its leaves.

use crate::{Anchor, Svg, palette};

const LETTER: f64 = 7.0;
const LINE: f64 = 12.0;
const PADDING: f64 = 6.0;
const GAP: (f64, f64) = (10.0, 36.0);
/// Room above a box for its tag.
const TAG: f64 = 14.0;

/// One box.
#[derive(Clone, Debug)]
pub struct Branch<'a> {
    /// Its lines of text, which are set with every letter as wide as any other.
    pub label: &'a str,
    /// A few characters to stand above it.
    pub tag: String,
    /// Its parent's place in the list, which comes before its own.
    pub parent: Option<usize>,
    /// Whether it and the link to it are drawn heavily.
    pub is_marked: bool,
}

/// The forest, with children and roots from left to right in the order given.
pub fn forest(branches: &[Branch<'_>]) -> Svg {
    let labels = || branches.iter().map(|branch| branch.label);
    let letters = labels().flat_map(str::lines).map(|line| line.chars().count()).max().unwrap_or(1);
    let lines = labels().map(|label| label.lines().count()).max().unwrap_or(1);
    let size = (letters as f64 * LETTER + 2.0 * PADDING, lines as f64 * LINE + 2.0 * PADDING);
    let (places, columns) = layout(branches);
    let corner = |place: usize| {
        (places[place].0 * (size.0 + GAP.0), TAG + places[place].1 as f64 * (size.1 + GAP.1))
    };
    let deepest = places.iter().map(|place| place.1).max().unwrap_or(0);
    let mut svg = Svg::new(
        columns as f64 * (size.0 + GAP.0),
        TAG + deepest as f64 * (size.1 + GAP.1) + size.1,
    );
    for (place, branch) in branches.iter().enumerate() {
        let ((x, y), (weight, ink)) = (
            corner(place),
            if branch.is_marked { (2.5, palette::BLUE) } else { (1.0, palette::MUTED) },
        );
        if let Some(above) = branch.parent.map(corner) {
            svg.line(
                (above.0 + size.0 / 2.0, above.1 + size.1),
                (x + size.0 / 2.0, y - TAG),
                weight,
                ink,
            );
        }
        svg.rectangle((x, y), size, 5.0, ink);
        svg.rectangle(
            (x + weight, y + weight),
            (size.0 - 2.0 * weight, size.1 - 2.0 * weight),
            4.0,
            palette::WHITE,
        );
        svg.text((x + size.0 / 2.0, y - 7.0), Anchor::Middle, 11.0, palette::INK, &branch.tag);
        for (row, line) in branch.label.lines().enumerate() {
            svg.spaced_text(
                (x + PADDING + LETTER / 2.0, y + PADDING + (row as f64 + 0.5) * LINE),
                LETTER,
                11.0,
                palette::INK,
                line,
            );
        }
    }
    svg
}

/// Each branch's column and depth, and the number of columns.
fn layout(branches: &[Branch<'_>]) -> (Vec<(f64, usize)>, usize) {
    let mut leaves = vec![0_usize; branches.len()];
    for (place, branch) in branches.iter().enumerate().rev() {
        leaves[place] = leaves[place].max(1);
        if let Some(parent) = branch.parent {
            leaves[parent] += leaves[place];
        }
    }
    // The first free column under each branch, and among the roots.
    let (mut free, mut columns, mut places) =
        (vec![0; branches.len()], 0, Vec::<(f64, usize)>::new());
    for (place, branch) in branches.iter().enumerate() {
        let next = branch.parent.map_or(&mut columns, |parent| &mut free[parent]);
        let first = std::mem::replace(next, *next + leaves[place]);
        free[place] = first;
        places.push((
            first as f64 + (leaves[place] - 1) as f64 / 2.0,
            branch.parent.map_or(0, |parent| places[parent].1 + 1),
        ));
    }
    (places, columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parents_stand_over_their_leaves_and_roots_side_by_side() {
        let branches = [None, Some(0), Some(0), Some(1), Some(1), None].map(|parent| Branch {
            label: "",
            tag: String::new(),
            parent,
            is_marked: false,
        });
        assert_eq!(
            layout(&branches),
            (vec![(1.0, 0), (0.5, 1), (2.0, 1), (0.0, 2), (1.0, 2), (3.0, 0)], 4)
        );
    }
}
