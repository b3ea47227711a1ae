//! A forest of labelled boxes, laid out as Reingold and Tilford do: each subtree stands as close to those on its
//! left as their outlines allow, and a parent over the middle of its children.

use crate::{Anchor, Colour, Svg, palette};

const LETTER: f64 = 7.0;
const SMALL_LETTER: f64 = 6.0;
const PALE_YELLOW: Colour = Colour(0xfb, 0xf5, 0xbd);
const LINE: f64 = 12.0;
const PADDING: f64 = 6.0;
const GAP: (f64, f64) = (10.0, 36.0);
/// Room above a box for its tag.
const TAG: f64 = 14.0;
/// A tree that would end past this column starts a new row of trees.
const MOST_COLUMNS: f64 = 16.0;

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
    let mut svg =
        Svg::new(columns * (size.0 + GAP.0), TAG + deepest as f64 * (size.1 + GAP.1) + size.1);
    for (place, branch) in branches.iter().enumerate() {
        let (x, y) = corner(place);
        let (weight, ink, fill, text) = match branch.weight {
            Weight::Heavy => (2.5, palette::BLUE, palette::WHITE, palette::INK),
            Weight::Plain => (1.0, palette::MUTED, palette::WHITE, palette::INK),
            Weight::Open => (1.0, palette::MUTED, PALE_YELLOW, palette::INK),
            Weight::Faint => (1.0, palette::RULE, palette::PAPER, palette::PRINTED_RULE),
        };
        let middle = x + size.0 / 2.0;
        if let Some(above) = branch.parent.map(corner) {
            svg.line((above.0 + size.0 / 2.0, above.1 + size.1), (middle, y - TAG), weight, ink);
            if branch.tag.is_empty() {
                svg.line((middle, y - TAG), (middle, y), weight, ink);
            }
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

/// A subtree's leftmost and rightmost column at each depth, from its root's.
type Outline = Vec<(f64, f64)>;

/// Each branch's column and depth, and the number of columns.
fn layout(branches: &[Branch<'_>]) -> (Vec<(f64, usize)>, f64) {
    let (mut outlines, mut shifts) =
        (vec![Outline::new(); branches.len()], vec![0.0; branches.len()]);
    for place in (0..branches.len()).rev() {
        let children: Vec<usize> =
            (place..branches.len()).filter(|&it| branches[it].parent == Some(place)).collect();
        let mut below = Outline::new();
        for &child in &children {
            let clearances =
                below.iter().zip(&outlines[child]).map(|(left, right)| left.1 + 1.0 - right.0);
            let shift = clearances.fold(0.0, f64::max);
            for (depth, (left, right)) in outlines[child].iter().enumerate() {
                match below.get_mut(depth) {
                    Some(span) => span.1 = right + shift,
                    None => below.push((left + shift, right + shift)),
                }
            }
            shifts[child] = shift;
        }
        let middle = below.first().map_or(0.0, |span| span.1 / 2.0);
        children.iter().for_each(|&child| shifts[child] -= middle);
        let below = below.into_iter().map(|(left, right)| (left - middle, right - middle));
        outlines[place] = [(0.0, 0.0)].into_iter().chain(below).collect();
    }
    // The first free column and the depths of the current row of trees.
    let (mut free, mut row, mut columns) = (0.0, 0..0, 0.0_f64);
    let mut places = Vec::<(f64, usize)>::new();
    for (place, branch) in branches.iter().enumerate() {
        if let Some(parent) = branch.parent {
            places.push((places[parent].0 + shifts[place], places[parent].1 + 1));
            continue;
        }
        let widest = |all: (f64, f64), span: &(f64, f64)| (all.0.min(span.0), all.1.max(span.1));
        let (left, right) = outlines[place].iter().fold((0.0, 0.0), widest);
        if free > 0.0 && free + right - left >= MOST_COLUMNS {
            (free, row.start) = (0.0, row.end);
        }
        places.push((free - left, row.start));
        (free, row.end) =
            (free + right - left + 1.0, row.end.max(row.start + outlines[place].len()));
        columns = columns.max(free);
    }
    (places, columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parents_stand_over_their_children_and_roots_side_by_side() {
        let branches = [None, Some(0), Some(0), Some(1), Some(1), None]
            .map(|parent| Branch { parent, ..Branch::default() });
        let places = vec![(1.0, 0), (0.5, 1), (1.5, 1), (0.0, 2), (1.0, 2), (2.5, 0)];
        assert_eq!(layout(&branches), (places, 3.5));
    }
}
