//! The traditional boards, each made from a short description.

use crate::shape::{Lattice, MAX_HOLES};
use crate::{Board, Goal, Hole};

/// The rows of the largest triangle that keeps to [`MAX_HOLES`].
pub(crate) const MAX_TRIANGLE_ROWS: u32 = ((8 * MAX_HOLES as u32 + 1).isqrt() - 1) / 2;

const ENGLISH_CENTRE: Hole = Hole::new(3, 3);

impl Board {
    /// The names that [`preset`](Self::preset) knows. `triangleN` stands for `triangle1` to
    /// `triangle15`.
    pub const PRESETS: &'static [&'static str] = &[
        "english",
        "french",
        "wiegleb",
        "diamond41",
        "asymmetric",
        "square6",
        "triangleN",
        "cross",
        "plus",
        "fireplace",
        "up-arrow",
        "pyramid",
        "diamond",
    ];

    /// The traditional board of this name, in either letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (board, vacancy) = match name.as_str() {
            "french" => (grid(7, |row, column| (row - 3).abs() + (column - 3).abs() <= 4), "c1"),
            "wiegleb" => (cross(9, 4, 4), "e5"),
            "diamond41" => (grid(9, |row, column| (row - 4).abs() + (column - 4).abs() <= 4), "d2"),
            "asymmetric" => (cross(8, 4, 3), "d5"),
            "square6" => (grid(6, |_, _| true), "c3"),
            _ => match triangle_rows(&name) {
                Some(rows @ 1..=MAX_TRIANGLE_ROWS) => (triangle(rows), "a1"),
                _ => return english_layout(&name),
            },
        };
        board.with_vacancy(vacancy).ok()
    }
}

/// The N of `triangleN`, however large.
pub(crate) fn triangle_rows(name: &str) -> Option<u32> {
    let digits = name.strip_prefix("triangle")?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

/// A layout on the English board. Each is its own mirror image, so a peg is given by how far it
/// lies below the centre and how far aside.
fn english_layout(name: &str) -> Option<Board> {
    let has_peg: fn(i64, i64) -> bool = match name {
        "english" => |below, aside| (below, aside) != (0, 0),
        "cross" => |below, aside| matches!((below, aside), (-2..=1, 0) | (-1, 1)),
        "plus" => |below, aside| below * aside == 0 && below.abs() + aside <= 2,
        "fireplace" => |below, aside| matches!((below, aside), (..0, 0) | (..=0, 1)),
        "up-arrow" | "arrow" => {
            |below, aside| aside == 0 || below >= 2 || below < 0 && aside <= below + 3
        }
        "pyramid" => |below, aside| below <= 1 && aside <= below + 2,
        "diamond" => |below, aside| (1..=3).contains(&(below.abs() + aside)),
        _ => return None,
    };
    let english = cross(7, 3, 3);
    let layout = english.with_pegs(|index| {
        let (below, right) = english.holes()[index].offset_from(ENGLISH_CENTRE);
        has_peg(below, right.abs())
    });
    Some(layout.with_usual_goal(Goal::Hole(ENGLISH_CENTRE)))
}

/// Two bars, three holes wide and `side` long, that cross at the given row and column.
fn cross(side: u32, middle_row: i64, middle_column: i64) -> Board {
    grid(side, |row, column| (row - middle_row).abs() <= 1 || (column - middle_column).abs() <= 1)
}

fn grid(side: u32, has_hole: impl Fn(i64, i64) -> bool) -> Board {
    full_board(Lattice::Square, side, has_hole)
}

fn triangle(rows: u32) -> Board {
    full_board(Lattice::Triangular, rows, |row, column| column <= row)
}

fn full_board(lattice: Lattice, side: u32, has_hole: impl Fn(i64, i64) -> bool) -> Board {
    let square = (0..side).flat_map(|row| (0..side).map(move |column| Hole::new(row, column)));
    let holes = square.filter(|hole| has_hole(hole.row().into(), hole.column().into()));
    Board::new(lattice, &holes.map(|hole| (hole, true)).collect::<Vec<_>>())
}
