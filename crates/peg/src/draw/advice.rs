//! A board with marks on it: the jumps that win, and the holes where the last peg can end.

use unriddle_draw::Svg;
use unriddle_draw::palette::{GREEN, INK, WHITE};

use super::picture::{LARGE_PITCH, View, captioned};
use crate::{Board, Hole, Jump};

/// `board` with an arrow for each of `jumps`.
pub fn jumps_svg(board: &Board, jumps: &[Jump], caption: &str) -> Svg {
    let view = View::whole(board, jumps.first().map_or(0, |jump| jump.from().column()));
    let mut drawing = view.board();
    for (width, colour) in [(5.0, WHITE), (2.5, INK)] {
        for jump in jumps.iter().filter(|jump| view.shows(jump.from()) && view.shows(jump.to())) {
            let (from, to) = (view.centre(jump.from()), view.centre(jump.to()));
            // Arrows into one hole stop short of it, so that their heads stay apart.
            let tip = (to.0 + 0.15 * (from.0 - to.0), to.1 + 0.15 * (from.1 - to.1));
            if colour == INK {
                drawing.arrow(from, tip, width, colour)
            } else {
                drawing.line(from, tip, width, colour)
            }
        }
    }
    view.label(&mut drawing);
    captioned(&drawing, caption)
}

/// `board` with a ring round each of `holes`.
pub fn holes_svg(board: &Board, holes: &[Hole], caption: &str) -> Svg {
    let view = View::whole(board, holes.first().map_or(0, |hole| hole.column()));
    let mut drawing = view.board();
    for &hole in holes.iter().filter(|&&hole| view.shows(hole)) {
        drawing.ring(view.centre(hole), 0.43 * LARGE_PITCH, 3.5, GREEN);
    }
    view.label(&mut drawing);
    captioned(&drawing, caption)
}
