//! The row as text and as SVG.

use unriddle_draw::{Anchor, Svg, palette};

use super::solver::rows_of;
use super::{Piece, Row};

/// A longer solution, or a longer row, is drawn only in part.
const MOST_ROWS: usize = 130;
const MOST_HOLES: usize = 41;
const HOLE: f64 = 26.0;
const NUMBERS: f64 = 34.0;
const NOTES: f64 = 170.0;

/// A few words beside a row, and whether they tell of a mistake.
pub type Note = (String, bool);

/// The start and, for moves few enough to read, the row after each, with `notes` beside the first rows.
pub fn text(start: &Row, moves: &[u16], notes: &[Note]) -> String {
    let spaced =
        |row: &Row| row.to_string().chars().map(String::from).collect::<Vec<_>>().join(" ");
    if start.holes() > MOST_HOLES {
        let frogs = start.0.frogs();
        return format!("{} T, a gap and {frogs} F", start.holes() - 1 - frogs);
    }
    if moves.is_empty() || moves.len() >= MOST_ROWS {
        return spaced(start);
    }
    let lines = rows_of(start, moves).enumerate().map(|(moves, row)| {
        let note = notes.get(moves).map(|(words, _)| format!("  # {words}"));
        format!("{moves:>3}  {}{}", spaced(&row), note.unwrap_or_default())
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The same as a picture, with the piece that has just moved ringed. A long row shows its middle.
pub fn svg(start: &Row, moves: &[u16], notes: &[Note]) -> Svg {
    let rows: Vec<Row> = rows_of(start, moves).take(MOST_ROWS).collect();
    let shown = start.holes().min(MOST_HOLES);
    let (first, right) = ((start.holes() - shown) / 2, NUMBERS + shown as f64 * HOLE);
    let width = if notes.is_empty() { right } else { right + NOTES };
    let mut svg = Svg::new(width, rows.len() as f64 * (HOLE + 4.0));
    for (moves, row) in rows.iter().enumerate() {
        let top = moves as f64 * (HOLE + 4.0);
        svg.text(
            (NUMBERS - 8.0, top + HOLE / 2.0),
            Anchor::End,
            12.0,
            palette::MUTED,
            &moves.to_string(),
        );
        svg.rectangle((NUMBERS, top), (shown as f64 * HOLE, HOLE), HOLE / 2.0, palette::WOOD);
        if let Some((words, is_mistake)) = notes.get(moves) {
            let fill = if *is_mistake { palette::RED } else { palette::MUTED };
            svg.text((right + 10.0, top + HOLE / 2.0), Anchor::Start, 12.0, fill, words);
        }
        for place in 0..shown {
            let (hole, centre) =
                (first + place, (NUMBERS + (place as f64 + 0.5) * HOLE, top + HOLE / 2.0));
            let (radius, fill, letter) = match row.piece(hole) {
                Some(Piece::Toad) => (10.0, palette::RED, "T"),
                Some(Piece::Frog) => (10.0, palette::BLUE, "F"),
                None => (4.0, palette::DARK_WOOD, ""),
            };
            svg.disc(centre, radius, fill);
            svg.text(centre, Anchor::Middle, 12.0, palette::WHITE, letter);
            if moves > 0 && rows[moves - 1].gap() == hole {
                svg.ring(centre, 11.0, 2.5, palette::INK);
            }
        }
    }
    svg
}
