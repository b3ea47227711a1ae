//! What the drawings show.

use unriddle_peg::{Board, draw};

use crate::{decide, puzzle};

fn drawn(text: &str) -> Vec<String> {
    draw::text(&text.parse::<Board>().unwrap()).split('\n').map(str::to_owned).collect()
}

#[test]
fn a_grid_stands_under_its_letters() {
    assert_eq!(drawn("XOX/O_O"), ["   a b c", "1    ●", "2  ● · ●"]);
}

#[test]
fn a_triangles_letters_head_its_sloping_columns() {
    assert_eq!(drawn("triangle3"), ["      a", "1    · b", "2   ● ● c", "3  ● ● ●"]);
}

#[test]
fn the_longest_line_fits_a_screen() {
    let lines = drawn(&"O_".repeat(50_000));
    assert!(lines.len() <= 10 && lines.iter().all(|line| line.chars().count() <= 80));
    assert!(lines[5].contains("99,814 more holes, with 49,907 pegs"));
}

#[test]
fn a_sheet_names_every_move() {
    let puzzle = puzzle("O O _ O", None, "any");
    let file = draw::svg(&puzzle, decide(&puzzle).ok().as_ref()).finish(None, "");
    for caption in ["start: 3 pegs", "end: 1 peg", "1. a1-c1", "2. d1-b1"] {
        assert!(file.contains(caption), "{caption}");
    }
}

#[test]
fn the_sheet_of_a_long_line_stays_small() {
    let puzzle = puzzle(&"OO__".repeat(25_000), None, &"__O_".repeat(25_000));
    let file = draw::svg(&puzzle, decide(&puzzle).ok().as_ref()).finish(None, "");
    assert!(file.len() < 1 << 20 && file.contains("and 24,872 more moves"));
}
