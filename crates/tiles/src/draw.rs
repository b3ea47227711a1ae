//! Boards drawn for a terminal and as SVG.

use unriddle_draw::{Anchor, Svg, palette};
use unriddle_text::counted;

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
const MOST_ANIMATED: usize = 5000;
/// An animation aims to last this long, within these seconds for each move.
const USUAL_SECONDS: f64 = 40.0;
const QUICKEST_MOVE: f64 = 0.06;
const SLOWEST_MOVE: f64 = 0.4;
/// It rests on the start for this many seconds, and on the end for twice as many.
const PAUSE: f64 = 1.0;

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
    animation(puzzle, &[])
}

/// As [`svg`], with `moves` played on the start over and over. Tiles that move are white.
pub fn animation(puzzle: &Puzzle, moves: &[u16]) -> Svg {
    let played = &moves[..moves.len().min(MOST_ANIMATED)];
    let start = tray(puzzle.start(), puzzle, played, false);
    let goal = tray(puzzle.goal(), puzzle, &[], true);
    let label = match played.len() {
        0 => "start".to_owned(),
        count if count < moves.len() => format!("start and first {}", counted(count, "move")),
        count => format!("start and {}", counted(count, "move")),
    };
    let (width, height) = start.size();
    let mut drawing = Svg::new(2.0 * width + GAP, LABEL_HEIGHT + height);
    for (left, label, tray) in [(0.0, &*label, &start), (width + GAP, "goal", &goal)] {
        let centre = (left + width / 2.0, LABEL_SIZE / 2.0);
        drawing.text(centre, Anchor::Middle, LABEL_SIZE, palette::MUTED, label);
        drawing.place((left, LABEL_HEIGHT), tray);
    }
    let middle = LABEL_HEIGHT + height / 2.0;
    drawing.arrow((width + GAP * 0.25, middle), (width + GAP * 0.75, middle), 3.0, palette::MUTED);
    drawing
}

/// The board in lines and figures alone, for a printer. It is measured in points.
pub fn printed(board: &Board) -> Svg {
    const SIDE: f64 = 28.0;
    let (width, height) = (board.columns() as f64 * SIDE, board.rows() as f64 * SIDE);
    let mut drawing = Svg::new(width, height);
    for (cell, &tile) in board.tiles().iter().enumerate() {
        let (x, y) =
            ((cell % board.columns()) as f64 * SIDE, (cell / board.columns()) as f64 * SIDE);
        let centre = (x + SIDE / 2.0, y + SIDE / 2.0);
        match tile {
            BLANK => drawing.rectangle((x, y), (SIDE, SIDE), 0.0, palette::RULE),
            _ => drawing.text(centre, Anchor::Middle, SIDE / 2.0, palette::INK, &tile.to_string()),
        }
    }
    for y in (0..=board.rows()).map(|row| row as f64 * SIDE) {
        drawing.line((0.0, y), (width, y), 0.8, palette::INK);
    }
    for x in (0..=board.columns()).map(|column| column as f64 * SIDE) {
        drawing.line((x, 0.0), (x, height), 0.8, palette::INK);
    }
    drawing
}

/// `board` with `moves` played on it. The goal itself shows `?` in its open cells.
fn tray(board: &Board, puzzle: &Puzzle, moves: &[u16], is_goal: bool) -> Svg {
    let (rows, columns) = (board.rows() as f64, board.columns() as f64);
    let pitch = (LONGEST_SIDE / rows.max(columns)).clamp(LEAST_PITCH, PITCH);
    let (margin, side) = (0.04 * pitch, 0.92 * pitch);
    let font_size = pitch * (1.25 / digits(board) as f64).min(0.42);
    let mut drawing = Svg::new(columns * pitch + 2.0 * RIM, rows * pitch + 2.0 * RIM);
    drawing.rectangle((0.0, 0.0), drawing.size(), 1.5 * RIM, palette::DARK_WOOD);
    let corner = |cell: usize| {
        (
            RIM + (cell % board.columns()) as f64 * pitch,
            RIM + (cell / board.columns()) as f64 * pitch,
        )
    };
    for (tile, stops) in (0..=u16::MAX).zip(journeys(board, moves)) {
        let is_loose = puzzle.is_loose(tile);
        if tile == BLANK && !(is_goal && is_loose) {
            continue;
        }
        let is_placed =
            !is_loose && stops.iter().all(|&(_, cell)| puzzle.goal().tiles()[cell] == tile);
        let label = if is_goal && is_loose { "?".to_owned() } else { tile.to_string() };
        let mut face = Svg::new(pitch, pitch);
        let fill = if is_placed { palette::WOOD } else { palette::WHITE };
        face.rectangle((margin, margin), (side, side), 0.12 * pitch, fill);
        let centre = (pitch / 2.0, pitch / 2.0);
        face.text(centre, Anchor::Middle, font_size, palette::INK, &label);
        drawing.place_moving(
            stops.into_iter().map(|(time, cell)| (time, corner(cell))).collect(),
            &face,
        );
    }
    drawing
}

/// For each tile, the times at which it starts or stops, and its cell then.
fn journeys(board: &Board, moves: &[u16]) -> Vec<Vec<(f64, usize)>> {
    let beat = (USUAL_SECONDS / moves.len() as f64).clamp(QUICKEST_MOVE, SLOWEST_MOVE);
    let mut cells = board.cells_by_tile();
    let mut journeys: Vec<_> = cells.iter().map(|&cell| vec![(0.0, cell)]).collect();
    for (index, tile) in moves.iter().copied().map(usize::from).enumerate() {
        let (time, blank) = (PAUSE + index as f64 * beat, usize::from(BLANK));
        journeys[tile].extend([(time, cells[tile]), (time + 0.8 * beat, cells[blank])]);
        cells.swap(tile, blank);
    }
    let end = 3.0 * PAUSE + moves.len() as f64 * beat;
    journeys.iter_mut().zip(cells).for_each(|(journey, cell)| journey.push((end, cell)));
    journeys
}

/// The length of the highest tile's number.
fn digits(board: &Board) -> usize {
    (board.tiles().len() - 1).to_string().len()
}
