//! Boards drawn for a terminal and as SVG.

use unriddle_draw::{Anchor, Svg, palette};

use crate::board::BLANK;
use crate::{Board, Puzzle};

/// The distance from one tile to the next, on boards small enough to afford it.
const PITCH: f64 = 56.0;
const LEAST_PITCH: f64 = 24.0;
/// Tiles shrink to keep a board's longer side within this length.
const LONGEST_SIDE: f64 = 480.0;
const RIM: f64 = 8.0;
const LABEL_HEIGHT: f64 = 26.0;
const LABEL_SIZE: f64 = 14.0;
/// The room between the two boards, where the arrow goes.
const GAP: f64 = 64.0;

/// The board as a ruled grid, with the blank left empty.
pub fn text(board: &Board) -> String {
    let width = digits(board);
    let rule = |left: char, joint: &str, right: char| {
        format!("{left}{}{right}", vec!["─".repeat(width + 2); board.columns()].join(joint))
    };
    let cell = |&tile: &u16| match tile {
        BLANK => format!(" {:width$} │", ""),
        _ => format!(" {tile:width$} │"),
    };
    let row = |tiles: &[u16]| format!("\n│{}\n", tiles.iter().map(cell).collect::<String>());
    let rows: Vec<String> = board.tiles().chunks(board.columns()).map(row).collect();
    rule('┌', "┬", '┐') + &rows.join(&rule('├', "┼", '┤')) + &rule('└', "┴", '┘')
}

/// The start and the goal side by side. Tiles that are already in place are drawn in wood, the
/// others in white.
pub fn svg(puzzle: &Puzzle) -> Svg {
    let (start, goal) = (tray(puzzle.start(), puzzle.goal()), tray(puzzle.goal(), puzzle.goal()));
    let (width, height) = start.size();
    let mut drawing = Svg::new(2.0 * width + GAP, LABEL_HEIGHT + height);
    for (left, label, tray) in [(0.0, "start", &start), (width + GAP, "goal", &goal)] {
        let centre = (left + width / 2.0, LABEL_SIZE / 2.0);
        drawing.text(centre, Anchor::Middle, LABEL_SIZE, palette::MUTED, label);
        drawing.place((left, LABEL_HEIGHT), tray);
    }
    let middle = LABEL_HEIGHT + height / 2.0;
    drawing.arrow((width + GAP * 0.25, middle), (width + GAP * 0.75, middle), 3.0, palette::MUTED);
    drawing
}

fn tray(board: &Board, goal: &Board) -> Svg {
    let (rows, columns) = (board.rows() as f64, board.columns() as f64);
    let pitch = (LONGEST_SIDE / rows.max(columns)).clamp(LEAST_PITCH, PITCH);
    let (margin, side) = (0.04 * pitch, 0.92 * pitch);
    let font_size = pitch * (1.25 / digits(board) as f64).min(0.42);
    let mut drawing = Svg::new(columns * pitch + 2.0 * RIM, rows * pitch + 2.0 * RIM);
    drawing.rectangle((0.0, 0.0), drawing.size(), 1.5 * RIM, palette::DARK_WOOD);
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
        let left = RIM + (cell % board.columns()) as f64 * pitch;
        let top = RIM + (cell / board.columns()) as f64 * pitch;
        let fill = if goal.tiles()[cell] == tile { palette::WOOD } else { palette::WHITE };
        drawing.rectangle((left + margin, top + margin), (side, side), 0.12 * pitch, fill);
        let centre = (left + pitch / 2.0, top + pitch / 2.0);
        drawing.text(centre, Anchor::Middle, font_size, palette::INK, &tile.to_string());
    }
    drawing
}

/// The length of the highest tile's number.
fn digits(board: &Board) -> usize {
    (board.tiles().len() - 1).to_string().len()
}
