//! Charts of small quantities, on even scales from zero.

use crate::{Anchor, Svg, palette};

const TYPE: f64 = 13.0;
const LEFT: f64 = 40.0;
const TOP: f64 = 28.0;
const LENGTH: f64 = 480.0;
const HEIGHT: f64 = 280.0;
const ROOM_FOR_NAMES: f64 = 110.0;
/// A curve of more steps shows only some of them.
const MOST_POINTS: usize = 960;
/// A curve of no more steps has a dot at each.
const MOST_DOTS: usize = 60;

/// The least of 1, 2, 5, 10, 20... that reaches `most` in eight steps.
fn tick_step(most: usize) -> usize {
    let steps =
        (0..usize::MAX.ilog10()).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    steps.into_iter().find(|&step| most.div_ceil(step) <= 8).unwrap_or(most)
}

/// A line for each of the named `series`, whose values are those of steps 0, 1, 2...
pub fn curves(series: &[(&str, Vec<f64>)], across: &str, quantity: &str) -> Svg {
    let last = series.iter().map(|(_, values)| values.len()).max().unwrap_or(0).max(2) - 1;
    let highest = series.iter().flat_map(|(_, values)| values).fold(1.0, |most, it| it.max(most));
    let rise = tick_step(highest.ceil() as usize);
    let top = (highest.ceil() as usize).next_multiple_of(rise);
    let x = |step: usize| LEFT + LENGTH * step as f64 / last as f64;
    let y = |value: f64| TOP + HEIGHT * (1.0 - value / top as f64);

    let mut svg = Svg::new(LEFT + LENGTH + ROOM_FOR_NAMES, TOP + HEIGHT + 44.0);
    svg.text((0.0, 8.0), Anchor::Start, TYPE, palette::MUTED, quantity);
    svg.text(
        (LEFT + LENGTH / 2.0, TOP + HEIGHT + 36.0),
        Anchor::Middle,
        TYPE,
        palette::MUTED,
        across,
    );
    for tick in (0..=top).step_by(rise) {
        let level = y(tick as f64);
        svg.line((LEFT, level), (LEFT + LENGTH, level), 0.6, palette::RULE);
        svg.text((LEFT - 10.0, level), Anchor::End, TYPE, palette::MUTED, &tick.to_string());
    }
    for step in (0..=last).step_by(tick_step(last)) {
        svg.text(
            (x(step), TOP + HEIGHT + 15.0),
            Anchor::Middle,
            TYPE,
            palette::MUTED,
            &step.to_string(),
        );
    }

    let mut ends = Vec::new();
    let colours = [palette::BLUE, palette::RED, palette::MUTED, palette::GREEN].into_iter().cycle();
    for ((name, values), colour) in series.iter().zip(colours) {
        let is_shown =
            |step: &usize| step.is_multiple_of(last / MOST_POINTS + 1) || step + 1 == values.len();
        let points: Vec<_> =
            (0..values.len()).filter(is_shown).map(|it| (x(it), y(values[it]))).collect();
        points.windows(2).for_each(|pair| svg.line(pair[0], pair[1], 2.0, colour));
        points.iter().filter(|_| last < MOST_DOTS).for_each(|&point| svg.disc(point, 3.0, colour));
        ends.extend(points.last().map(|&end| (end, name, colour)));
    }
    // Names stand at their lines' ends, and are pushed apart where those are close.
    ends.sort_by(|one, other| one.0.1.total_cmp(&other.0.1));
    ends.into_iter().fold(0.0, |free: f64, ((x, y), name, colour)| {
        svg.text((x + 10.0, y.max(free)), Anchor::Start, TYPE, colour, name);
        y.max(free) + 1.2 * TYPE
    });
    svg
}

/// Each of `spans`, which is a place across and the least and the most found there, as an upright stroke beside
/// the line on which the two quantities are equal. What rises above that line is red.
pub fn spans_by_diagonal(spans: &[[f64; 3]], across: &str, quantity: &str) -> Svg {
    let highest = spans.iter().flatten().fold(1.0, |most, it| it.max(most)).ceil() as usize;
    let (rise, margin) =
        (tick_step(highest), LEFT.max(10.0 + 8.0 * highest.to_string().len() as f64));
    let top = highest.div_ceil(rise) as f64 * rise as f64;
    let point = |x: f64, y: f64| (margin + LENGTH * x / top, TOP + HEIGHT * (1.0 - y / top));
    let mut svg = Svg::new(margin + LENGTH + margin, TOP + HEIGHT + 44.0);
    svg.text((0.0, 8.0), Anchor::Start, TYPE, palette::MUTED, quantity);
    svg.text(
        (margin + LENGTH / 2.0, TOP + HEIGHT + 36.0),
        Anchor::Middle,
        TYPE,
        palette::MUTED,
        across,
    );
    for tick in (0..=highest.div_ceil(rise)).map(|count| count as f64 * rise as f64) {
        let ((x, y), label) = (point(tick, tick), tick.to_string());
        svg.line(point(0.0, tick), point(top, tick), 0.6, palette::RULE);
        svg.text((margin - 10.0, y), Anchor::End, TYPE, palette::MUTED, &label);
        svg.text((x, TOP + HEIGHT + 15.0), Anchor::Middle, TYPE, palette::MUTED, &label);
    }
    svg.line(point(0.0, 0.0), point(top, top), 1.0, palette::INK);
    for &[place, least, most] in spans {
        let parts =
            [(least, most.min(place), palette::BLUE), (least.max(place), most, palette::RED)];
        let is_drawn = [least <= place, most > place];
        for ((low, high, colour), _) in parts.into_iter().zip(is_drawn).filter(|it| it.1) {
            svg.line(point(place, low), point(place, high), 3.0, colour);
            svg.disc(point(place, high), 3.0, colour);
        }
    }
    svg
}
