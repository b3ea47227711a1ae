use unriddle_tiles::{Notation, multi_tile_length, read_moves};

use crate::examples::{Dice, puzzle};

const CORNER: &str = "0 1 2/4 5 3/7 8 6";
const SOLUTION: [u16; 4] = [1, 2, 3, 6];

#[test]
fn tiles_and_the_blank_go_opposite_ways() {
    let start = CORNER.parse().unwrap();
    assert_eq!(Notation::TileDirections.write(&start, &SOLUTION), ["L2", "U2"]);
    assert_eq!(Notation::BlankDirections.letters(&start, &SOLUTION), "RRDD");
    assert_eq!(multi_tile_length(&start, &SOLUTION), 2);
    assert_eq!(Notation::BlankDirections.letters(&"0/1/2".parse().unwrap(), &[1, 2, 2]), "DDU");
}

#[test]
fn moves_read_as_people_write_them() {
    let (tile, blank) = (Notation::TileDirections, Notation::BlankDirections);
    for (text, notation) in [
        ("1 2 3 6", Notation::Tiles),
        ("[1, 2,\r\n3; 6] # done", Notation::Tiles),
        ("My best try\n\n1\n2\n3\n6", Notation::Tiles),
        ("Row 1\n1.0,2.0,3.0,6.0", Notation::Tiles),
        ("L2U2", tile),
        ("tile: l l u u", tile),
        ("Blank directions\nright, Right, down, DOWN", blank),
        ("→→↓2", blank),
    ] {
        assert_eq!(
            read_moves(text, &puzzle(CORNER, "blank-last"), None),
            Ok((SOLUTION.to_vec(), notation)),
            "{text}"
        );
    }
}

#[test]
fn what_is_written_reads_back_by_its_label() {
    let mut dice = Dice(1);
    for (rows, columns) in [(1, 5), (5, 1), (2, 2), (5, 4)] {
        let puzzle = dice.puzzle(rows, columns);
        let mut board = puzzle.start().clone();
        let step = |_| {
            let tiles: Vec<u16> = board.movable_tiles().collect();
            Some(tiles[dice.below(tiles.len())]).filter(|&tile| board.slide(tile)).unwrap()
        };
        let moves: Vec<u16> = (0..60).map(step).collect();
        for notation in [Notation::Tiles, Notation::TileDirections, Notation::BlankDirections] {
            let text = format!(
                "{}: {}",
                notation.label(),
                notation.write(puzzle.start(), &moves).join(" ")
            );
            assert_eq!(read_moves(&text, &puzzle, None), Ok((moves.clone(), notation)));
        }
    }
}

#[test]
fn bad_moves_are_named_with_their_place() {
    let middle = puzzle("1 2 3/4 0 6/7 5 8", "blank-last");
    let error = |text, notation| read_moves(text, &middle, notation).unwrap_err().to_string();
    assert!(error("5 3", None).starts_with(
        "line 1, column 3: found tile 3 as move 2; expected a tile next to the blank: 5, 7 or 8"
    ));
    assert!(error("U", None).contains("could be the tile's or the blank's"));
    assert!(
        error("blank: D\nR9999", None)
            .starts_with("line 2, column 1: found R as move 3, which leaves the board")
    );
    assert!(error("5,#DIV/0!,8", None).starts_with("line 1, column 3: found `#DIV/0!`"));
    assert!(error("# none", None).starts_with("found no moves"));
    assert!(error("5 R", None).contains("expected only tiles' numbers, or only directions"));
    assert!(error("5 8 Q\n8", None).starts_with("line 1, column 5: found `Q`"));
    assert!(
        error("blank: D", Some(Notation::TileDirections)).contains("labelled as blank directions")
    );
    assert_eq!(read_moves("DR", &middle, None), Ok((vec![5, 8], Notation::BlankDirections)));
}
