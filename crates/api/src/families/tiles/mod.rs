//! The verbs of sliding tiles.

mod check;
mod compare;
mod count;
mod explain;
mod hint;
mod moves;
mod review;
mod scramble;
mod setup;
mod solve;
mod stages;

pub use compare::averaged;
pub use solve::of_split;

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const SOLVING: &[&str] = &[
        "'8 6 7 / 2 5 4 / 3 0 1' --svg solution.svg",
        "1 3 2 0 --goal blank-first --notation tile-directions",
        "'8 6 7 / 2 5 4 / 3 0 1' --subgoals '[[1,2,3],[4,7]]'",
        "'4 1 3 / 7 2 5 / 0 8 6' --algorithm astar --trace tree.svg",
    ];
    const REVIEWING: &[&str] = &[
        "'1 2 3 / 4 0 6 / 7 5 8' --moves '6 8 5 6 8 5 6 8 5 6'",
        "'1 2 3 / 0 4 6 / 7 5 8' --moves 'blank: R D R'",
    ];
    const COMPARING: &[&str] = &[
        "'8 6 7 / 2 5 4 / 3 0 1' --csv runs.csv",
        "'2 1 3 / 4 5 6 / 7 8 0' --algorithms bfs,astar --no-precheck",
        "random --count 10 --subgoals X,Y,Z --plot schedules.svg",
    ];
    const SCRAMBLING: &[&str] = &[
        "--size 3x3",
        "--size 4x4 --count 10 --seed 7",
        "--size 3x3 --depth 12 --count 20 --output sheet.pdf",
    ];
    let verbs = vec![
        verb("solve", solve::answer, |it| &it.setup)
            .products(Product::OF_A_SEARCH)
            .examples(SOLVING),
        verb("explain", explain::answer, |it| &it.setup).examples(&["'1 2 3 / 4 5 6 / 8 7 0'"]),
        verb("hint", hint::answer, |it| &it.setup).examples(&["'8 6 7 / 2 5 4 / 3 0 1'"]),
        verb("review", review::answer, |it| &it.setup).examples(REVIEWING),
        verb("scramble", scramble::answer, |it| it)
            .copies(scramble::ScrambleOptions::copies)
            .output(|it, _| it.printing.output(Delivery::Documents))
            .examples(SCRAMBLING),
        verb("count", count::answer, |_| &())
            .products(&[Product::Chart, Product::Table])
            .examples(&["--size 3x3", "--size 4x4 --depth 12"]),
        verb("compare", compare::answer, |it| it)
            .products(Product::OF_A_COMPARISON)
            .examples(COMPARING),
        verb("check-heuristic", check::answer, |it| it)
            .examples(&["2x3 --heuristic linear-conflict"]),
    ];
    Family { name: "tiles", about: "Sliding tiles, such as the 15-puzzle", verbs }
}
