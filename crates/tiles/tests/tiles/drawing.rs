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
