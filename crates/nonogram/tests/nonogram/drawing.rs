//! Text and SVG.

use unriddle_nonogram::{Puzzle, Solver, draw};
use unriddle_search::Limits;

#[test]
fn a_cell_is_two_characters_wide() {
    let puzzle: Puzzle = "[[3],[1]] [[1],[2],[1]]".parse().unwrap();
    let report = Solver::new().solve(&puzzle, &Limits::new()).unwrap();
    assert_eq!(draw::text(report.solution().unwrap()), "┌──────┐\n│██████│\n│  ██  │\n└──────┘");
}

#[test]
fn open_cells_and_differences_are_marked() {
    let puzzle: Puzzle = "[[1,1],[1,1]] [[1],[1],[],[2]]".parse().unwrap();
    let stopped = Solver::new().check(&puzzle, &Limits::new().with_nodes(1)).unwrap();
    assert_eq!(draw::partial(stopped.partial().unwrap()).lines().nth(1), Some("│ ? ?  ██│"));
    let check = Solver::new().check(&puzzle, &Limits::new()).unwrap();
    let (first, second) = (check.grid().unwrap(), check.second_grid().unwrap());
    let text = draw::differences(first, second);
    assert!(text.contains("│<<>>  ██│") && text.contains("│>><<  ██│"), "{text}");
    let svg = draw::svg_differences(&puzzle, first, second).finish(None, "");
    assert_eq!(svg.matches("<circle").count(), 4);
}

#[test]
fn colours_get_shades_and_a_key() {
    let puzzle: Puzzle = "color r #f00/width 2/height 1/rows/1r,1/columns/1r/1".parse().unwrap();
    let report = Solver::new().solve(&puzzle, &Limits::new()).unwrap();
    let text = draw::text(report.solution().unwrap());
    assert!(text.contains("│▒▒██│") && text.contains("▒▒ r #ff0000"), "{text}");
}

#[test]
fn a_blank_page_has_every_count_and_every_fifth_line_bold() {
    let puzzle = Puzzle::new(&[[11]; 5], &[[5]; 11]).unwrap();
    let svg = draw::svg(&puzzle, None).finish(None, "");
    assert_eq!((svg.matches(">11</text>").count(), svg.matches(">5</text>").count()), (5, 11));
    // Rows 0 and 5; columns 0, 5, 10 and the edge.
    assert_eq!(svg.matches(r#"stroke-width="1.6""#).count(), 6);
}
