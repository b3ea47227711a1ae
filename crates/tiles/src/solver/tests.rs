//! The table search on every shape, which the solver's own choice of method would mostly avoid.

use unriddle_search::{Limits, MemoryBudget, Meter};

use super::conflict_search::ConflictSearch;
use super::shelf::{AMPLE_BYTES, MOST_KEPT, Shelf};
use super::standard::{Position, Shape, Standard};
use super::table_search;
use super::tables::{Grade, MAX_CELLS, Tables};
use crate::{Board, Goal, Puzzle};

/// The standard shapes of all goals on all rectangles that get tables, smallest first.
fn all_shapes() -> Vec<Shape> {
    let mut shapes = Vec::new();
    for columns in 2..=4 {
        for rows in columns..=MAX_CELLS / columns {
            for blank in 0..rows * columns {
                let mut tiles: Vec<u16> = (0..(rows * columns) as u16).collect();
                tiles.swap(0, blank);
                let board = Board::new(rows, columns, tiles).unwrap();
                let puzzle = Puzzle::new(board.clone(), &Goal::Board(board)).unwrap();
                let shape = Standard::of(&puzzle).start().shape;
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
            }
        }
    }
    shapes.sort_by_key(|shape| shape.cells());
    shapes
}

fn scrambled(shape: Shape, moves: usize, seed: &mut u64) -> Position {
    let mut position = Position { shape, tiles: (0..shape.cells() as u16).collect() };
    let (mut blank, mut previous, mut made) = (shape.blank_home, None, 0);
    while made < moves {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let exit = shape.neighbours(blank)[(*seed >> 62) as usize];
        if let Some(cell) = exit.filter(|_| exit != previous) {
            position.tiles.swap(blank, cell);
            (previous, blank, made) = (Some(blank), cell, made + 1);
        }
    }
    position
}

#[test]
fn both_searches_find_the_same_moves_for_every_shape_and_grade() {
    let mut meter = Meter::start(&Limits::new().with_memory(MemoryBudget::new(AMPLE_BYTES)));
    let (mut seed, mut longest) = (1, 0);
    for shape in all_shapes() {
        for grade in [Grade::Full, Grade::Small] {
            let tables = Tables::build(shape, grade, &mut meter).unwrap();
            for moves in (1..42).step_by(2) {
                let start = scrambled(shape, moves, &mut seed);
                let mut bound = super::conflicts::estimate(&start);
                let expected = ConflictSearch::new(&start).finish(&mut bound, &mut meter).unwrap();
                let mut proved = 1;
                let found = table_search::solve(&tables, &start, &mut proved, &mut meter).unwrap();
                assert_eq!((&found, proved), (&expected, bound), "{grade:?} {start:?}");
                longest = longest.max(found.len());
            }
        }
    }
    assert!(longest > 32, "some solution outlasts a node's memory of its opening");
}

#[test]
fn the_shelf_drops_the_tables_used_longest_ago() {
    let (shelf, mut meter) = (Shelf::default(), Meter::start(&Limits::new()));
    let shapes = &all_shapes()[..=MOST_KEPT];
    for &shape in shapes {
        shelf.obtain(shape, &mut meter).unwrap();
        shelf.obtain(shapes[0], &mut meter).unwrap();
    }
    let dropped: Vec<_> = shapes.iter().filter(|&&shape| !shelf.holds(shape)).collect();
    assert_eq!(dropped, [&shapes[1]]);
}
