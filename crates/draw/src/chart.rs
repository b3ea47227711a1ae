//! Charts of counts that span many powers of ten, and so have a logarithmic scale.
//!
//! Every bar and line is named where it lies, so no legend has to be matched by colour.

use crate::svg::LETTER_WIDTH;
use crate::{Anchor, Colour, Svg, palette};

const TYPE: f64 = 13.0;
const LENGTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;
const BAR: f64 = 26.0;
const SERIES_COLOURS: [Colour; 6] = [
    palette::BLUE,
    palette::RED,
    palette::GREEN,
    palette::INK,
    palette::PURPLE,
    palette::DARK_WOOD,
];

/// A count, which may be only how far a run had come when it was stopped.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The count.
    pub count: u64,
    /// Whether the true count is higher. It is then drawn hollow.
    pub is_partial: bool,
}

/// A scale from 1 to a power of ten.
struct Scale {
    decades: u32,
}

impl Scale {
    fn holding<'a>(readings: impl Iterator<Item = &'a Reading>) -> Self {
        let most = readings.map(|reading| reading.count).max().unwrap_or(1);
        Self { decades: (most.max(2) - 1).ilog10() + 1 }
    }

    /// How far along the scale a count lies, from 0 to 1.
    fn share(&self, count: u64) -> f64 {
        (count.max(1) as f64).log10() / f64::from(self.decades)
    }

    /// The share and the name of each power of ten.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.decades).map(|power| {
            let unit = ["", "k", "M", "G", "T", "P", "E"][power as usize / 3];
            (f64::from(power) / f64::from(self.decades), format!("{}{unit}", 10_u32.pow(power % 3)))
        })
    }
}

fn width_of<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * TYPE * LETTER_WIDTH
}

/// A bar for each name, with a remark at its end.
pub fn bars(rows: &[(String, Reading, String)], quantity: &str) -> Svg {
    let scale = Scale::holding(rows.iter().map(|row| &row.1));
    let left = width_of(rows.iter().map(|row| row.0.as_str())) + 14.0;
    let end = |reading: &Reading| left + (LENGTH * scale.share(reading.count)).max(2.0);
    let right = rows
        .iter()
        .map(|row| end(&row.1) + 10.0 + width_of([row.2.as_str()].into_iter()))
        .fold(left + LENGTH + 16.0, f64::max);
    let bottom = rows.len() as f64 * BAR + 4.0;
    let mut svg = Svg::new(right, bottom + 42.0);
    for (share, name) in scale.ticks() {
        let x = left + LENGTH * share;
        svg.line((x, 0.0), (x, bottom), 0.6, palette::RULE);
        svg.text((x, bottom + 12.0), Anchor::Middle, TYPE, palette::MUTED, &name);
    }
    svg.text((left + LENGTH / 2.0, bottom + 33.0), Anchor::Middle, TYPE, palette::MUTED, quantity);
    for (place, (name, reading, remark)) in rows.iter().enumerate() {
        let (y, length) = ((place as f64 + 0.5) * BAR, end(reading) - left);
        svg.text((left - 10.0, y), Anchor::End, TYPE, palette::INK, name);
        svg.rectangle((left, y - 8.0), (length, 16.0), 2.0, palette::BLUE);
        if reading.is_partial && length > 4.0 {
            svg.rectangle((left + 1.5, y - 6.5), (length - 3.0, 13.0), 1.0, palette::PAPER);
        }
        svg.text((end(reading) + 8.0, y), Anchor::Start, TYPE, palette::INK, remark);
    }
    svg
}

/// A line for each series, through its readings at each of `cases`, which lie evenly along the bottom.
pub fn lines(
    cases: &[String],
    series: &[(String, Vec<Option<Reading>>)],
    across: &str,
    quantity: &str,
) -> Svg {
    const LEFT: f64 = 46.0;
    const TOP: f64 = 28.0;
    const MOST_TICKS: usize = 12;
    let scale = Scale::holding(series.iter().flat_map(|line| line.1.iter().flatten()));
    let x =
        |case: usize| LEFT + 12.0 + (LENGTH - 24.0) * case as f64 / (cases.len().max(2) - 1) as f64;
    let y = |share: f64| TOP + HEIGHT * (1.0 - share);
    let names = LEFT + LENGTH + 26.0;
    let height = (TOP + HEIGHT + 44.0).max(TOP + series.len() as f64 * TYPE * 1.3);
    let mut svg = Svg::new(names + width_of(series.iter().map(|line| line.0.as_str())), height);
    svg.text((0.0, 8.0), Anchor::Start, TYPE, palette::MUTED, quantity);
    svg.text(
        (LEFT + LENGTH / 2.0, TOP + HEIGHT + 36.0),
        Anchor::Middle,
        TYPE,
        palette::MUTED,
        across,
    );
    for (share, name) in scale.ticks() {
        svg.line((LEFT, y(share)), (LEFT + LENGTH, y(share)), 0.6, palette::RULE);
        svg.text((LEFT - 8.0, y(share)), Anchor::End, TYPE, palette::MUTED, &name);
    }
    for (case, name) in cases.iter().enumerate().step_by(cases.len().div_ceil(MOST_TICKS).max(1)) {
        svg.text((x(case), TOP + HEIGHT + 15.0), Anchor::Middle, TYPE, palette::MUTED, name);
    }
    let mut ends = Vec::new();
    for ((name, readings), &colour) in series.iter().zip(SERIES_COLOURS.iter().cycle()) {
        let readings =
            readings.iter().enumerate().filter_map(|(case, reading)| Some((case, (*reading)?)));
        let points: Vec<_> = readings
            .map(|(case, reading)| ((x(case), y(scale.share(reading.count))), reading.is_partial))
            .collect();
        points.windows(2).for_each(|pair| svg.line(pair[0].0, pair[1].0, 2.0, colour));
        for &(point, is_partial) in &points {
            svg.disc(point, 3.5, if is_partial { palette::PAPER } else { colour });
            svg.ring(point, 3.5, 1.5, colour);
        }
        ends.extend(points.last().map(|&(point, _)| (point, name, colour)));
    }
    // Names keep the order of their lines' ends, and are pushed apart where those are close.
    ends.sort_by(|one, other| one.0.1.total_cmp(&other.0.1));
    let (mut free, lowest) = (TOP - TYPE, height - TYPE);
    for (place, &(end, name, colour)) in ends.iter().enumerate() {
        let level = end.1.max(free).min(lowest - (ends.len() - 1 - place) as f64 * TYPE * 1.2);
        svg.line((end.0 + 6.0, end.1), (names - 4.0, level), 0.6, colour);
        svg.text((names, level), Anchor::Start, TYPE, colour, name);
        free = level + TYPE * 1.2;
    }
    svg
}

/// A named point for each count, on a logarithmic scale, and its value, on an even one from zero.
pub fn scatter(points: &[(String, u64, f64)], across: &str, quantity: &str) -> Svg {
    const LEFT: f64 = 46.0;
    const TOP: f64 = 28.0;
    const LONGEST_NAME: usize = 90;
    let readings: Vec<_> =
        points.iter().map(|point| Reading { count: point.1, is_partial: false }).collect();
    let scale = Scale::holding(readings.iter());
    let most = points.iter().map(|point| point.2).fold(5.0, f64::max);
    let unit = 10_f64.powf((most / 8.0).log10().floor());
    let step = [1.0, 2.0, 5.0].map(|it| it * unit).into_iter().find(|step| most / step <= 8.0);
    let step = step.unwrap_or(10.0 * unit).max(1.0);
    let steps = (most / step).ceil();
    let y = |value: f64| TOP + HEIGHT * (1.0 - value / (step * steps));
    let mut named: Vec<_> = (points.iter())
        .map(|(name, count, value)| {
            let name = textwrap::wrap(name, LONGEST_NAME).join("\n");
            ((LEFT + LENGTH * scale.share(*count), y(*value)), name)
        })
        .collect();
    named.sort_by(|one, other| one.0.1.total_cmp(&other.0.1));
    // Names stand to the right, in the order of their points, and are pushed apart where those are close.
    let (names, mut free, mut labels) = (LEFT + LENGTH + 26.0, TOP, Vec::new());
    for (point, name) in &named {
        let level = point.1.max(free);
        free = level + name.lines().count() as f64 * TYPE * 1.3;
        labels.push((*point, level, name));
    }
    let width = names + width_of(named.iter().flat_map(|point| point.1.lines()));
    let mut svg = Svg::new(width, (TOP + HEIGHT + 44.0).max(free));
    svg.text((0.0, 8.0), Anchor::Start, TYPE, palette::MUTED, quantity);
    svg.text(
        (LEFT + LENGTH / 2.0, TOP + HEIGHT + 36.0),
        Anchor::Middle,
        TYPE,
        palette::MUTED,
        across,
    );
    for value in (0..=steps as u32).map(|index| f64::from(index) * step) {
        svg.line((LEFT, y(value)), (LEFT + LENGTH, y(value)), 0.6, palette::RULE);
        svg.text((LEFT - 8.0, y(value)), Anchor::End, TYPE, palette::MUTED, &value.to_string());
    }
    for (share, name) in scale.ticks() {
        let x = LEFT + LENGTH * share;
        svg.line((x, TOP), (x, TOP + HEIGHT), 0.6, palette::RULE);
        svg.text((x, TOP + HEIGHT + 15.0), Anchor::Middle, TYPE, palette::MUTED, &name);
    }
    for ((point, level, name), &colour) in labels.into_iter().zip(SERIES_COLOURS.iter().cycle()) {
        svg.line(point, (names - 4.0, level), 0.6, colour);
        svg.disc(point, 5.0, colour);
        for (index, line) in name.lines().enumerate() {
            svg.text((names, level + index as f64 * TYPE * 1.3), Anchor::Start, TYPE, colour, line);
        }
    }
    svg
}
