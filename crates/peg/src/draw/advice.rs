//! A board with marks on it: the jumps that win, and the holes where the last peg can end.

use unriddle_draw::palette::{GREEN, INK, RED, WHITE};
use unriddle_draw::{Colour, Svg};

use super::picture::{LARGE_PITCH, View, captioned};
use crate::{Blunder, Board, Hole, Jump};

/// `board` with an arrow for each of `jumps`.
pub fn jumps_svg(board: &Board, jumps: &[Jump], caption: &str) -> Svg {
    arrows_svg(board, &jumps.iter().map(|&jump| (jump, INK)).collect::<Vec<_>>(), caption)
}

/// The position in which a game was lost, with the jump that was played and those that held.
pub fn blunder_svg(Blunder { number, jump, board, holding, .. }: &Blunder) -> Svg {
    let arrows: Vec<_> =
        [(*jump, RED)].into_iter().chain(holding.iter().map(|&it| (it, INK))).collect();
    arrows_svg(board, &arrows, &format!("jump {number} in red; those that held in black"))
}

fn arrows_svg(board: &Board, jumps: &[(Jump, Colour)], caption: &str) -> Svg {
    let view = View::whole(board, jumps.first().map_or(0, |(jump, _)| jump.from().column()));
    let mut drawing = view.board();
    let shown = jumps.iter().filter(|(jump, _)| view.shows(jump.from()) && view.shows(jump.to()));
    // Every arrow's white edge lies beneath every arrow.
    for is_edge in [true, false] {
        for &(jump, colour) in shown.clone() {
            let (from, to) = (view.centre(jump.from()), view.centre(jump.to()));
            // Arrows into one hole stop short of it, so that their heads stay apart.
            let tip = (to.0 + 0.15 * (from.0 - to.0), to.1 + 0.15 * (from.1 - to.1));
            if is_edge {
                drawing.line(from, tip, 5.0, WHITE)
            } else {
                drawing.arrow(from, tip, 2.5, colour)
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
