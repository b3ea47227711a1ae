//! A search as a textbook draws it: MAX's triangles point up and MIN's down, with the value on the right
//! and the window on the left. A cut crosses its move, and what was never seen is grey.
//!
//! A tree that is too wide is drawn down to the last level that fits.

use unriddle_draw::{Anchor, Colour, Svg, palette};
use unriddle_text::grouped;

use super::present::{Spelling, bounded, shown};
use super::{Algorithm, Node, Record, Side, Solution, Tree, Visit};

/// The widths within which the picture of a tree stays, and that of a game, which is only a sample.
const WIDEST: (f64, f64) = (4000.0, 1900.0);
/// No more than these fit the widest picture.
const MOST_CHILDREN: usize = 150;
/// The lines of a name, and the letters of each.
const LONGEST_NAME: (usize, usize) = (8, 16);

/// The height of a node, and the width of a triangle.
const NODE: f64 = 24.0;
/// The height that an edge falls.
const DROP: f64 = 52.0;
const GAP: f64 = 4.0;
/// Room for the name of each level's side.
const GUTTER: f64 = 44.0;
const VALUE_SIZE: f64 = 14.0;
const SMALL_SIZE: f64 = 11.0;
const LINE: f64 = 13.0;
/// The distance between the letters of a name, which may be a board.
const PITCH: f64 = 8.5;
/// The ground of a board, and of a leaf that was never seen.
const SHADE: Colour = Colour(0xe9, 0xe6, 0xdf);

/// How a node is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
enum Look {
    #[default]
    Plain,
    /// On the principal variation.
    Best,
    /// Cut off by its parent.
    Cut,
    /// Under a node that was cut off.
    Unseen,
}

/// A node with its words and its place.
#[derive(Default)]
struct Glyph {
    name: Vec<String>,
    side: Option<Side>,
    look: Look,
    value: String,
    window: Vec<String>,
    /// Whether it has moves that are not drawn. Its value then stands under it.
    is_folded: bool,
    /// The least that is left free on each side of it.
    room: f64,
    children: Vec<Glyph>,
    /// From the left of the room that it takes with all under it: its children, its middle, and the end.
    indent: f64,
    middle: f64,
    width: f64,
}

fn width_of(text: &str, size: f64) -> f64 {
    text.chars().map(|it| if "=≤≥∞−W+".contains(it) { 0.84 } else { 0.63 } * size).sum()
}

impl Glyph {
    fn leaf_width(&self) -> f64 {
        (width_of(&self.value, VALUE_SIZE) + GAP + 1.0).max(NODE)
    }

    fn placed(mut self) -> Self {
        let letters = self.name.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let named = (letters as f64 * PITCH + GAP) / 2.0;
        let window = self.window.iter().map(|it| width_of(it, SMALL_SIZE)).fold(0.0, f64::max);
        let (left, right) = match self.children.is_empty() {
            true => (self.leaf_width() / 2.0, self.leaf_width() / 2.0),
            false => (
                NODE / 2.0 + window + GAP,
                NODE / 2.0 + width_of(&self.value, VALUE_SIZE) + 2.0 * GAP,
            ),
        };
        let [left, right] = [left, right].map(|it| it.max(named).max(self.room) + GAP / 2.0);
        let row: f64 = self.children.iter().map(|child| child.width).sum();
        let ends = self.children.first().zip(self.children.last());
        let middle =
            ends.map_or(0.0, |(one, last)| (one.middle + row - last.width + last.middle) / 2.0);
        let margin = if self.children.is_empty() { 0.0 } else { GAP };
        self.indent = (left - middle).max(margin);
        self.middle = middle + self.indent;
        self.width = (self.indent + row + margin).max(self.middle + right);
        self
    }

    fn is_whole(&self) -> bool {
        !self.is_folded && self.children.iter().all(Self::is_whole)
    }

    fn ink(&self) -> (f64, Colour) {
        match self.look {
            Look::Plain => (1.3, palette::INK),
            Look::Best => (3.0, palette::BLUE),
            Look::Cut | Look::Unseen => (1.0, palette::PRINTED_RULE),
        }
    }
}

/// What is known of a node: what the search did there, and what the tree has there.
#[derive(Clone, Copy)]
struct Source<'a> {
    visit: Option<&'a Visit>,
    node: Option<(&'a Node, Side)>,
    look: Look,
}

/// Turns a record, a tree or both into glyphs.
struct Sketch {
    shows_windows: bool,
    spelling: Spelling,
}

impl Sketch {
    fn glyph(&self, Source { visit, node, look }: Source<'_>, levels: usize) -> Glyph {
        let mut glyph = Glyph { look, ..Glyph::default() };
        match node {
            Some((Node::Leaf(value), _)) => glyph.value = (self.spelling)(*value),
            Some((_, side)) => glyph.side = Some(side),
            None => {}
        }
        let (seen, cut) = visit.map_or((&[][..], 0), |it| (&it.children, it.cut));
        let known = node.map_or(&[][..], |it| it.0.children());
        let count = if levels == 0 { 0 } else { seen.len().max(known.len()) };
        for place in 0..count.min(MOST_CHILDREN) {
            let look = match (visit, look) {
                (Some(_), _) if place >= seen.len() => Look::Cut,
                (Some(visit), Look::Best) if place == visit.best => Look::Best,
                (_, Look::Cut | Look::Unseen) => Look::Unseen,
                _ => Look::Plain,
            };
            let node = known.get(place).zip(node.map(|(_, side)| side.after(1)));
            glyph
                .children
                .push(self.glyph(Source { visit: seen.get(place), node, look }, levels - 1));
        }
        // A game's moves that were cut off were never made, so a few words stand for them all.
        let rest = match count.saturating_sub(MOST_CHILDREN) {
            0 if count > 0 && node.is_none() && cut > 0 => Some((cut, "cut", Look::Cut)),
            0 => None,
            undrawn => Some((undrawn, "more", Look::Unseen)),
        };
        glyph.children.extend(rest.map(|(moves, word, look)| {
            let name = vec![format!("{} {word}", grouped(moves))];
            Glyph { name, look, ..Glyph::default() }.placed()
        }));
        if let Some(visit) = visit {
            let short = |line: &str| line.chars().take(LONGEST_NAME.1).collect();
            glyph.name = visit.name.lines().take(LONGEST_NAME.0).map(short).collect();
            (glyph.side, glyph.value) =
                (visit.side, bounded(visit.value, visit.bound, self.spelling));
            if self.shows_windows && count > 0 {
                let [alpha, beta] = [visit.left.alpha, visit.left.beta].map(self.spelling);
                glyph.window = vec![format!("α={alpha}"), format!("β={beta}")];
            }
        }
        // An exercise leaves room to write the window and the value.
        let room =
            if visit.is_none() && look == Look::Plain && count > 0 { 1.8 * NODE } else { 0.0 };
        glyph.is_folded = glyph.side.is_some() && count == 0;
        Glyph { room, ..glyph }.placed()
    }

    /// The picture of as many levels as fit, and how many that is if there are more.
    fn picture(&self, source: Source<'_>) -> (Svg, Option<usize>) {
        let widest = if source.node.is_some() { WIDEST.0 } else { WIDEST.1 };
        let (mut root, mut levels) = (self.glyph(source, 1), 1);
        while !root.is_whole() {
            let deeper = self.glyph(source, levels + 1);
            if deeper.width > widest || rows(&deeper).len() == levels + 1 {
                break;
            }
            (root, levels) = (deeper, levels + 1);
        }
        for (number, child) in (1..).zip(&mut root.children) {
            if source.node.is_some() && child.name.is_empty() {
                child.name.push(format!("{number}"));
            }
        }
        (paint(&root), (!root.is_whole()).then_some(levels))
    }
}

/// The glyphs of each level.
fn rows(root: &Glyph) -> Vec<Vec<&Glyph>> {
    std::iter::successors(Some(vec![root]), |row| {
        Some(row.iter().flat_map(|it| &it.children).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    })
    .collect()
}

fn paint(root: &Glyph) -> Svg {
    let rows = rows(root);
    // For each level: where its edges end, and where its nodes begin, with their names between.
    let (mut bands, mut y) = (Vec::new(), 0.0);
    for row in &rows {
        let names = row.iter().map(|it| it.name.len()).max().unwrap_or(0) as f64 * LINE;
        let top = y + if names > 0.0 { names + GAP } else { 0.0 };
        bands.push((y, top));
        y = top + NODE + DROP;
    }
    let foot = if root.is_whole() { GAP } else { VALUE_SIZE + 2.0 * GAP };
    let mut svg = Svg::new(GUTTER + root.width, y - DROP + foot);
    for (row, &(_, top)) in rows.iter().zip(&bands) {
        let mut sides = row.iter().filter_map(|it| it.side);
        if let Some(side) = sides.next().filter(|&first| sides.all(|it| it == first)) {
            svg.text(
                (0.0, top + NODE / 2.0),
                Anchor::Start,
                12.0,
                palette::MUTED,
                &side.to_string(),
            );
        }
    }
    paint_subtree(&mut svg, root, GUTTER, &bands);
    svg
}

fn paint_subtree(svg: &mut Svg, glyph: &Glyph, left: f64, bands: &[(f64, f64)]) {
    let (x, (names, top)) = (left + glyph.middle, bands[0]);
    let mut left = left + glyph.indent;
    for child in &glyph.children {
        let end = if child.name.is_empty() { bands[1].1 } else { bands[1].0 };
        paint_edge(svg, (x, top + NODE), (left + child.middle, end), child);
        paint_subtree(svg, child, left, &bands[1..]);
        left += child.width;
    }
    let ((weight, ink), is_seen) = (glyph.ink(), matches!(glyph.look, Look::Plain | Look::Best));
    let words = if is_seen { ink } else { palette::MUTED };
    let letters = glyph.name.iter().map(|line| line.chars().count()).max().unwrap_or(1);
    if glyph.name.len() > 1 {
        let size = (letters as f64 * PITCH + GAP, glyph.name.len() as f64 * LINE + GAP / 2.0);
        svg.rectangle((x - size.0 / 2.0, names + GAP / 4.0), size, 3.0, SHADE);
    }
    for (row, line) in glyph.name.iter().enumerate() {
        let y = names + (row as f64 + 0.5) * LINE + GAP / 2.0;
        match glyph.name.len() {
            1 => svg.text((x, y), Anchor::Middle, SMALL_SIZE, words, line),
            _ => svg.spaced_text(
                (x - (letters as f64 - 1.0) * PITCH / 2.0, y),
                PITCH,
                SMALL_SIZE,
                words,
                line,
            ),
        }
    }
    if glyph.side.is_none() && glyph.value.is_empty() {
        return;
    }
    let middle = top + NODE / 2.0;
    let Some(side) = glyph.side else {
        let (width, rim) = (glyph.leaf_width(), weight.min(2.0));
        let fill = if is_seen { palette::WHITE } else { SHADE };
        svg.rectangle((x - width / 2.0, top), (width, NODE), 4.0, if is_seen { ink } else { fill });
        let inside = (width - 2.0 * rim, NODE - 2.0 * rim);
        svg.rectangle((x - inside.0 / 2.0, top + rim), inside, 3.0, fill);
        return svg.text((x, middle), Anchor::Middle, VALUE_SIZE, words, &glyph.value);
    };
    let (tip, base) = if side == Side::Max { (top, top + NODE) } else { (top + NODE, top) };
    let corners = [(x, tip), (x - NODE / 2.0, base), (x + NODE / 2.0, base)];
    (0..3).for_each(|it| svg.line(corners[it], corners[(it + 1) % 3], weight.min(2.4), ink));
    let (place, anchor) = match glyph.is_folded {
        true => ((x, top + NODE + GAP + VALUE_SIZE / 2.0), Anchor::Middle),
        false => ((x + NODE / 2.0 + 2.0, middle), Anchor::Start),
    };
    svg.text(place, anchor, VALUE_SIZE, words, &glyph.value);
    for (line, y) in glyph.window.iter().zip([middle - LINE / 2.0, middle + LINE / 2.0]) {
        svg.text((x - NODE / 2.0 - GAP, y), Anchor::End, SMALL_SIZE, palette::MUTED, line);
    }
}

fn paint_edge(svg: &mut Svg, from: (f64, f64), to: (f64, f64), child: &Glyph) {
    const DASH: f64 = 8.0;
    const STROKE: f64 = 6.0;
    let ((weight, ink), length) = (child.ink(), (to.0 - from.0).hypot(to.1 - from.1));
    let (across, down) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |along: f64, aside: f64| {
        (from.0 + along * across - aside * down, from.1 + along * down + aside * across)
    };
    if matches!(child.look, Look::Plain | Look::Best) {
        return svg.line(from, to, weight, ink);
    }
    for start in (0..(length / DASH).ceil() as usize).map(|it| it as f64 * DASH) {
        svg.line(at(start, 0.0), at((start + DASH / 2.0).min(length), 0.0), weight, ink);
    }
    for along in
        [0.68 * length - 2.5, 0.68 * length + 2.5].into_iter().filter(|_| child.look == Look::Cut)
    {
        svg.line(at(along, -STROKE), at(along, STROKE), 2.0, palette::RED);
    }
}

/// The search of a game, and the levels that are drawn if there are more. `spelling` writes a value.
pub fn game(record: &Record, spelling: Spelling) -> (Svg, Option<usize>) {
    let sketch = Sketch { shows_windows: record.algorithm == Algorithm::AlphaBeta, spelling };
    sketch.picture(Source { visit: Some(&record.root), node: None, look: Look::Best })
}

/// The same for a tree, with what was pruned.
pub fn solution(Solution { tree, record, .. }: &Solution) -> (Svg, Option<usize>) {
    let sketch =
        Sketch { shows_windows: record.algorithm == Algorithm::AlphaBeta, spelling: shown };
    let node = Some((tree.root(), tree.side()));
    sketch.picture(Source { visit: Some(&record.root), node, look: Look::Best })
}

/// The same for a tree that is still to be searched.
pub fn exercise(tree: &Tree) -> (Svg, Option<usize>) {
    let source = Source { visit: None, node: Some((tree.root(), tree.side())), look: Look::Plain };
    Sketch { shows_windows: false, spelling: shown }.picture(source)
}
