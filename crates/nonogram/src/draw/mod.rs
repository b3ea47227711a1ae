//! Puzzles and their solutions as text for a terminal, and as SVG.

mod svg;
mod text;

pub use svg::{svg, svg_differences, svg_partial};
pub use text::{differences, partial, text};

use unriddle_draw::{Colour, palette};

use crate::Ink;

fn colour(ink: Ink) -> Colour {
    let [red, green, blue] = ink.rgb;
    if ink == Ink::BLACK { palette::INK } else { Colour(red, green, blue) }
}

/// How light an ink looks, from 0 to 255, by the weights of ITU-R BT.601.
fn lightness(ink: Ink) -> u32 {
    let [red, green, blue] = ink.rgb.map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}
