//! Grids as text. A cell is two characters wide, which makes it about square.

use std::collections::HashSet;

use crate::grid::UNKNOWN;
use crate::puzzle::BACKGROUND;
use crate::{Grid, Ink, Mark, Partial};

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
    let key = [
        (ONLY_FIRST, "filled only in the first solution"),
        (ONLY_SECOND, "filled only in the second"),
        (OTHER_INK, "filled in both, in different colours"),
    ];
    contrast(first, second, key)
}

/// A picture that has been changed, marked where it was, above a key to the marks.
pub fn changes(before: &Grid, after: &Grid) -> String {
    contrast(before, after, [("--", "emptied"), ("++", "filled"), (OTHER_INK, "recoloured")])
}

/// A player's grid with `sign` on some of its cells, above what that means.
pub fn marked(partial: &Partial, marks: &[Mark], sign: &str, meaning: &str) -> String {
    let Partial(grid) = partial;
    let fills = fills(grid.palette());
    let cells: HashSet<usize> = marks.iter().map(|it| it.row * grid.width() + it.column).collect();
    let cell =
        |index| if cells.contains(&index) { sign } else { fill(&fills, grid.cells()[index]) };
    let mut key = key(grid, &fills);
    key.extend((!marks.is_empty()).then(|| format!("{sign} {meaning}")));
    framed(grid, cell, key)
}

/// `signs` are for a cell that only the first fills, only the second, and both.
fn contrast(first: &Grid, second: &Grid, signs: [(&str, &str); 3]) -> String {
    let fills = fills(first.palette());
    let cell = |index: usize| match (first.cells()[index], second.cells().get(index).copied()) {
        (own, Some(other)) if own == other => fill(&fills, own),
        (BACKGROUND, _) => signs[1].0,
        (_, None | Some(BACKGROUND)) => signs[0].0,
        _ => signs[2].0,
    };
    let mut key = key(first, &fills);
    for (sign, meaning) in signs {
        if (0..first.cells().len()).any(|index| cell(index) == sign) {
            key.push(format!("{sign} {meaning}"));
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
