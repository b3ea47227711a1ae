//! A forest of labelled boxes. Each leaf has a column of its own, and a parent stands over the middle
//! of its leaves.

use crate::{Anchor, Colour, Svg, palette};

const LETTER: f64 = 7.0;
const SMALL_LETTER: f64 = 6.0;
const PALE_YELLOW: Colour = Colour(0xfb, 0xf5, 0xbd);
const LINE: f64 = 12.0;
const PADDING: f64 = 6.0;
const GAP: (f64, f64) = (10.0, 36.0);
/// Room above a box for its tag.
const TAG: f64 = 14.0;

/// One box.
#[derive(Clone, Debug, Default)]
pub struct Branch<'a> {
    /// Its text. Several lines are a grid, and are set with every letter as wide as any other.
    pub label: &'a str,
    /// Lines of small print under that.
    pub figures: String,
    /// A few characters to stand above it.
    pub tag: String,
    /// Its parent's place in the list, which comes before its own.
    pub parent: Option<usize>,
    /// How it and the link to it are drawn.
    pub weight: Weight,
}

/// How much a box stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    /// In a thick coloured line.
    Heavy,
    /// In a thin line.
    #[default]
    Plain,
    /// The same, on yellow.
    Open,
    /// Pale.
    Faint,
}

/// The forest, with children and roots from left to right in the order given.
pub fn forest(branches: &[Branch<'_>]) -> Svg {
    let widest =
        |text: &str| text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f64;
    let width = |it: &Branch<'_>| {
        (widest(it.label) * LETTER)
            .max(widest(&it.figures).max(widest(&it.tag) - 2.0) * SMALL_LETTER)
    };
    let lines = branches.iter().map(|it| it.label.lines().count() + it.figures.lines().count());
    let size = (
        branches.iter().map(width).fold(LETTER, f64::max) + 2.0 * PADDING,
        lines.max().unwrap_or(1) as f64 * LINE + 2.0 * PADDING,
    );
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
        let (x, y) = corner(place);
        let (weight, ink, fill, text) = match branch.weight {
            Weight::Heavy => (2.5, palette::BLUE, palette::WHITE, palette::INK),
            Weight::Plain => (1.0, palette::MUTED, palette::WHITE, palette::INK),
            Weight::Open => (1.0, palette::MUTED, PALE_YELLOW, palette::INK),
            Weight::Faint => (1.0, palette::RULE, palette::PAPER, palette::PRINTED_RULE),
        };
        let (middle, top) = (x + size.0 / 2.0, if branch.tag.is_empty() { y } else { y - TAG });
        if let Some(above) = branch.parent.map(corner) {
            svg.line((above.0 + size.0 / 2.0, above.1 + size.1), (middle, top), weight, ink);
        }
        svg.rectangle((x, y), size, 5.0, ink);
        svg.rectangle(
            (x + weight, y + weight),
            (size.0 - 2.0 * weight, size.1 - 2.0 * weight),
            4.0,
            fill,
        );
        svg.text((middle, y - 7.0), Anchor::Middle, 11.0, text, &branch.tag);
        let mut rows = (0..).map(|row| y + PADDING + (f64::from(row) + 0.5) * LINE);
        let left = middle - (widest(branch.label) - 1.0) * LETTER / 2.0;
        for (line, y) in branch.label.lines().zip(&mut rows) {
            match line.len() == branch.label.len() {
                true => svg.text((middle, y), Anchor::Middle, 11.0, text, line),
                false => svg.spaced_text((left, y), LETTER, 11.0, text, line),
            }
        }
        for (line, y) in branch.figures.lines().zip(rows) {
            let ink = if branch.weight == Weight::Faint { text } else { palette::MUTED };
            svg.text((middle, y), Anchor::Middle, 9.5, ink, line);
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
        let branches = [None, Some(0), Some(0), Some(1), Some(1), None]
            .map(|parent| Branch { parent, ..Branch::default() });
        assert_eq!(
            layout(&branches),
            (vec![(1.0, 0), (0.5, 1), (2.0, 1), (0.0, 2), (1.0, 2), (3.0, 0)], 4)
        );
    }
}
