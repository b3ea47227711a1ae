//! A graph on a circle, where no edge can pass through a vertex.

use std::f64::consts::{FRAC_PI_2, TAU};

use unriddle_draw::{Anchor, Svg, palette};
use unriddle_text::grouped;

use super::digraph::Vertex;
use super::{Graph, Route};

const MOST_VERTICES: usize = 40;
const MOST_EDGES: usize = 200;
const LONGEST_LABEL: usize = 20;
const DOT_RADIUS: f64 = 8.0;
const NAME_SIZE: f64 = 15.0;
const WEIGHT_SIZE: f64 = 12.0;
/// A generous mean width of a letter, as a share of the font's size.
const LETTER_WIDTH: f64 = 0.64;

type Point = (f64, f64);

/// The graph, with `route` in thick lines. Of a large graph, only the route is drawn.
pub fn svg(graph: &Graph, route: Option<&Route>) -> Svg {
    let marked = route.map_or(&[][..], |route| &route.edges);
    let on_route = route.iter().flat_map(|it| it.vertices()).filter_map(|name| graph.find(name));
    let on_route: Vec<Vertex> = on_route.take(MOST_VERTICES + 1).collect();
    let count = graph.vertices().len();
    if count <= MOST_VERTICES && graph.ends.len() <= MOST_EDGES {
        let circle = Circle::new(graph, (0..count as Vertex).collect());
        // One line stands for both ways of a road.
        let is_drawn = |edge: &usize| {
            !marked.contains(edge)
                && way_back(graph, *edge).is_none_or(|back| back > *edge && !marked.contains(&back))
        };
        let others: Vec<usize> = (0..graph.ends.len()).filter(is_drawn).collect();
        return circle.draw(&others, marked, &on_route);
    }
    let has_route = (1..=MOST_VERTICES).contains(&on_route.len());
    let drawing = match has_route {
        true => Circle::new(graph, on_route.clone()).draw(&[], marked, &on_route),
        false => Svg::new(0.0, 0.0),
    };
    let left_out = if has_route { "only the route is drawn" } else { "too many to draw" };
    let note =
        format!("{} vertices, {} edges: {left_out}", grouped(count), grouped(graph.ends.len()));
    let (width, height) = (drawing.size().0.max(width_of(&note, WEIGHT_SIZE)), drawing.size().1);
    let mut page = Svg::new(width, height + 2.0 * WEIGHT_SIZE);
    page.place(((width - drawing.size().0) / 2.0, 0.0), &drawing);
    page.text(
        (width / 2.0, height + WEIGHT_SIZE),
        Anchor::Middle,
        WEIGHT_SIZE,
        palette::MUTED,
        &note,
    );
    page
}

/// The edge of the same weight that leads the other way, if no other edge joins the two vertices.
fn way_back(graph: &Graph, edge: usize) -> Option<usize> {
    let [from, to] = graph.ends[edge];
    let joins = |it: &usize| *it != edge && [[from, to], [to, from]].contains(&graph.ends[*it]);
    let mut others = (0..graph.ends.len()).filter(joins);
    let back = others.next().filter(|_| from != to && others.next().is_none())?;
    (graph.ends[back][0] == to && graph.weight(back) == graph.weight(edge)).then_some(back)
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

fn width_of(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * LETTER_WIDTH
}

fn towards((x, y): Point, angle: f64, distance: f64) -> Point {
    (x + distance * angle.cos(), y + distance * angle.sin())
}

/// Vertices in order, clockwise from the top.
struct Circle<'a> {
    graph: &'a Graph,
    vertices: Vec<Vertex>,
    centre: Point,
    radius: f64,
}

impl<'a> Circle<'a> {
    fn new(graph: &'a Graph, vertices: Vec<Vertex>) -> Self {
        let radius = 80.0 + 9.0 * vertices.len() as f64;
        let widths = vertices.iter().map(|&it| width_of(&shortened(graph.name(it)), NAME_SIZE));
        let centre =
            (radius + 4.0 * DOT_RADIUS + widths.fold(0.0, f64::max), radius + 5.0 * DOT_RADIUS);
        Self { graph, vertices, centre, radius }
    }

    fn angle(&self, vertex: Vertex) -> f64 {
        let place = self.vertices.iter().position(|&it| it == vertex).unwrap_or(0);
        TAU * place as f64 / self.vertices.len() as f64 - FRAC_PI_2
    }

    fn point(&self, vertex: Vertex) -> Point {
        towards(self.centre, self.angle(vertex), self.radius)
    }

    fn draw(&self, others: &[usize], marked: &[usize], on_route: &[Vertex]) -> Svg {
        let mut svg = Svg::new(2.0 * self.centre.0, 2.0 * self.centre.1);
        let edges = others.iter().map(|&it| (it, false)).chain(marked.iter().map(|&it| (it, true)));
        let spots: Vec<_> = edges
            .map(|(edge, is_marked)| (edge, is_marked, self.edge(&mut svg, edge, is_marked)))
            .collect();
        for (edge, is_marked, (x, y)) in spots {
            let Some(weight) = self.graph.weight(edge).map(shortened) else { continue };
            let (width, height) = (width_of(&weight, WEIGHT_SIZE) + 4.0, WEIGHT_SIZE + 2.0);
            let colour = if is_marked { palette::BLUE } else { palette::MUTED };
            svg.rectangle(
                (x - width / 2.0, y - height / 2.0),
                (width, height),
                4.0,
                palette::PAPER,
            );
            svg.text((x, y), Anchor::Middle, WEIGHT_SIZE, colour, &weight);
        }
        for &vertex in &self.vertices {
            let (point, angle) = (self.point(vertex), self.angle(vertex));
            let fill = if on_route.contains(&vertex) { palette::BLUE } else { palette::WHITE };
            svg.disc(point, DOT_RADIUS, fill);
            svg.ring(point, DOT_RADIUS, 1.5, palette::INK);
            let anchor = match angle.cos() {
                ..-0.05 => Anchor::End,
                0.05.. => Anchor::Start,
                _ => Anchor::Middle,
            };
            let name = shortened(self.graph.name(vertex));
            svg.text(
                towards(point, angle, 2.6 * DOT_RADIUS),
                anchor,
                NAME_SIZE,
                palette::INK,
                &name,
            );
        }
        svg
    }

    /// Draws an edge, and gives the spot for its weight.
    fn edge(&self, svg: &mut Svg, edge: usize, is_marked: bool) -> Point {
        let (width, colour) = if is_marked { (3.5, palette::BLUE) } else { (1.6, palette::MUTED) };
        let [from, to] = self.graph.ends[edge];
        let (start, end) = (self.point(from), self.point(to));
        if from == to {
            let inwards = |distance: f64| towards(start, self.angle(from), -distance * DOT_RADIUS);
            svg.ring(inwards(1.8), 1.4 * DOT_RADIUS, width, colour);
            return inwards(3.2);
        }
        let angle = (end.1 - start.1).atan2(end.0 - start.0);
        // Edges both ways that differ each keep to their right.
        let is_road = way_back(self.graph, edge).is_some();
        let shift = if !is_road && self.graph.ends.contains(&[to, from]) { 4.0 } else { 0.0 };
        let [start, end] = [start, end].map(|point| towards(point, angle + FRAC_PI_2, shift));
        let gap = DOT_RADIUS + 4.0;
        let stroke = if is_road && !is_marked { Svg::line } else { Svg::arrow };
        stroke(svg, towards(start, angle, gap), towards(end, angle, -gap), width, colour);
        // Parallel edges share a line, along which their weights are spread.
        let twins = self.graph.ends[..edge].iter().take(MOST_EDGES).filter(|&&it| it == [from, to]);
        let share = 0.64 - 0.16 * (twins.count() % 4) as f64;
        towards(start, angle, share * (end.0 - start.0).hypot(end.1 - start.1))
    }
}
