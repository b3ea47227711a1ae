//! The row as text and as SVG.

use unriddle_draw::{Anchor, Svg, palette};

use super::{Frogs, Piece, Row, Solution};

/// A longer solution, or a longer row, is drawn only in part.
const MOST_ROWS: usize = 130;
const MOST_HOLES: usize = 41;
const HOLE: f64 = 26.0;
const NUMBERS: f64 = 34.0;

/// The start and, for a solution short enough to read, the row after each move.
pub fn text(frogs: &Frogs, solution: Option<&Solution>) -> String {
    let spaced =
        |row: &Row| row.to_string().chars().map(String::from).collect::<Vec<_>>().join(" ");
    match solution.filter(|solution| solution.moves().len() < MOST_ROWS) {
        _ if frogs.start().holes() > MOST_HOLES => format!("{0} T, a gap, {0} F", frogs.pairs()),
        Some(solution) => solution
            .rows()
            .enumerate()
            .map(|(moves, row)| format!("{moves:>3}  {}", spaced(&row)))
            .collect::<Vec<_>>()
            .join("\n"),
        None => spaced(&frogs.start()),
    }
}

/// The same as a picture, with the piece that has just moved ringed. A long row shows its middle.
pub fn svg(frogs: &Frogs, solution: Option<&Solution>) -> Svg {
    let rows: Vec<Row> = solution
        .map_or_else(|| vec![frogs.start()], |solution| solution.rows().take(MOST_ROWS).collect());
    let shown = rows[0].holes().min(MOST_HOLES);
    let first = (rows[0].holes() - shown) / 2;
    let mut svg = Svg::new(NUMBERS + shown as f64 * HOLE, rows.len() as f64 * (HOLE + 4.0));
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
