//! Grids as text. A cell is two characters wide, which makes it about square.

use crate::grid::UNKNOWN;
use crate::puzzle::BACKGROUND;
use crate::{Grid, Ink, Partial};

/// The fills of the first few inks, from dark to light.
const SHADES: [&str; 4] = ["██", "▓▓", "▒▒", "░░"];
const OPEN: &str = " ?";
const ONLY_FIRST: &str = "<<";
const ONLY_SECOND: &str = ">>";
const OTHER_INK: &str = "<>";

/// A solution in a frame. Up to four inks are shades, named in a key; more are their own symbols.
pub fn text(grid: &Grid) -> String {
    let fills = fills(grid.palette());
    framed(grid, |index| fill(&fills, grid.cells()[index]), key(grid, &fills))
}

/// As [`text`], with `?` for a cell that is not known.
pub fn partial(partial: &Partial) -> String {
    text(&partial.0)
}

/// Two solutions of one puzzle in one frame, marked where they differ, above a key to the marks.
pub fn differences(first: &Grid, second: &Grid) -> String {
    let fills = fills(first.palette());
    let cell = |index: usize| match (first.cells()[index], second.cells().get(index).copied()) {
        (own, Some(other)) if own == other => fill(&fills, own),
        (BACKGROUND, _) => ONLY_SECOND,
        (_, None | Some(BACKGROUND)) => ONLY_FIRST,
        _ => OTHER_INK,
    };
    let mut key = key(first, &fills);
    for (mark, meaning) in [
        (ONLY_FIRST, "filled only in the first solution"),
        (ONLY_SECOND, "filled only in the second"),
        (OTHER_INK, "filled in both, in different colours"),
    ] {
        if (0..first.cells().len()).any(|index| cell(index) == mark) {
            key.push(format!("{mark} {meaning}"));
        }
    }
    framed(first, cell, key)
}

fn fills(palette: &[Ink]) -> Vec<String> {
    let lightness = |index: usize| (super::lightness(palette[index]), index);
    let fill = |index: usize| {
        let darker =
            (0..palette.len()).filter(|&other| lightness(other) < lightness(index)).count();
        match palette.len() {
            // Two inks take shades that are far apart.
            2 => SHADES[2 * darker].to_owned(),
            ..=4 => SHADES[darker].to_owned(),
            _ => palette[index].symbol.to_string().repeat(2),
        }
    };
    (0..palette.len()).map(fill).collect()
}

fn fill(fills: &[String], colour: u8) -> &str {
    match colour {
        BACKGROUND => "  ",
        UNKNOWN => OPEN,
        _ => &fills[usize::from(colour) - 1],
    }
}

/// What each shade stands for, where that is not plain.
fn key(grid: &Grid, fills: &[String]) -> Vec<String> {
    if !(2..=SHADES.len()).contains(&fills.len()) {
        return Vec::new();
    }
    let entry =
        |(ink, fill): (&Ink, &String)| format!("{fill} {} {}", ink.symbol, super::colour(*ink));
    vec![grid.palette().iter().zip(fills).map(entry).collect::<Vec<_>>().join("   ")]
}

fn framed<'a>(grid: &Grid, cell: impl Fn(usize) -> &'a str, key: Vec<String>) -> String {
    let edge = "──".repeat(grid.width());
    let mut lines = vec![format!("┌{edge}┐")];
    for row in 0..grid.height() {
        let cells: String =
            (0..grid.width()).map(|column| cell(row * grid.width() + column)).collect();
        lines.push(format!("│{cells}│"));
    }
    lines.push(format!("└{edge}┘"));
    lines.extend(key);
    lines.join("\n")
}
