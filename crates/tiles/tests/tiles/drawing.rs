use unriddle_tiles::draw;

use crate::examples::puzzle;

#[test]
fn a_board_is_drawn_as_a_ruled_grid() {
    let expected = "\
┌───┬───┬───┐
│ 1 │ 2 │ 3 │
├───┼───┼───┤
│ 4 │   │ 5 │
└───┴───┴───┘";
    assert_eq!(draw::text(&"1 2 3/4 0 5".parse().unwrap()), expected);
}

#[test]
fn the_picture_shows_each_tile_in_the_start_and_the_goal_but_no_blank() {
    let file = draw::svg(&puzzle("1 2 3/4 0 5", "blank-last")).finish(None, "caption");
    let counts = [0, 1, 2, 3, 4, 5].map(|tile| file.matches(&format!(">{tile}</text>")).count());
    assert_eq!(counts, [0, 2, 2, 2, 2, 2]);
}

#[test]
fn only_the_tiles_that_slide_are_animated_and_each_ends_at_home() {
    let puzzle = puzzle("1 2 3/0 4 5", "blank-last");
    let file = draw::animation(&puzzle, &[4, 5]).finish(None, "caption");
    let paths: Vec<_> =
        file.split("values=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(paths, ["64 64;64 64;8 64;8 64", "120 64;120 64;64 64;64 64"]);
}
