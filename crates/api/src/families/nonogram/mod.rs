//! The verbs of nonograms.

mod check;
mod convert;
mod design;
mod fields;
mod fillings;
mod generate;
mod make;
mod reading;
mod render;
mod solve;
mod teach;
mod trim;
mod unsolved;

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const SOLVING: &[&str] = &[
        "'[[3],[1],[1]] [[1],[3],[1]]'",
        "'[[2],[1]] [[2],[1]]' --output-format prolog",
        "'[[1],[1],[1]] [[1],[1],[1]]' --count 100",
    ];
    const CHECKING: &[&str] =
        &["'[[1],[1]] [[1],[1]]'", "puzzles/ --no-guessing --quiet --csv report.csv"];
    const RENDERING: &[&str] = &[
        "puzzles/ --output book.pdf",
        "puzzles/ --paper 6x9in --title 'Hidden Pictures' --output book.pdf",
        "'[[3],[1]] [[1],[2],[1]]' --solution --output answer.svg",
    ];
    let verbs = vec![
        verb("solve", solve::solve, |it| &it.reading)
            .products(Product::OF_A_PROOF)
            .output(solve::output)
            .examples(SOLVING),
        verb("check", check::answer, |it| &it.reading)
            .products(Product::OF_A_PROOF)
            .summary(check::SUMMARY)
            .examples(CHECKING),
        verb("hint", teach::hint, |it| &it.reading)
            .examples(&["'[[3],[1],[1]] [[1],[3],[1]]' --grid '###/???/???'"]),
        verb("explain", teach::explain, |it| &it.reading)
            .examples(&["'[[3],[1],[1]] [[1],[3],[1]]'"]),
        verb("make", make::answer, |it| it)
            .output(|it, _| it.writing.output())
            .examples(&["'#.../.#../..##' --output made.non"]),
        verb("generate", generate::answer, |it| it)
            .copies(|it| it.count)
            .output(|it, _| it.writing.output())
            .examples(&["--width 20 --height 15 --grade medium --seed 7"]),
        verb("convert", convert::answer, |it| it)
            .output(convert::output)
            .examples(&["'[[3],[1]] [[1],[2],[1]]' --output-format xml"]),
        verb("render", render::answer, |it| &it.reading).output(render::output).examples(RENDERING),
        verb("fillings", fillings::answer, |it| it)
            .examples(&["'[1,1]' --length 5", "'[[2],[1,1],[1],[3]]' --length 3 --svg images.svg"]),
        verb("compare", solve::compare, |it| &it.reading)
            .products(Product::OF_A_COMPARISON)
            .examples(&["'[[1,1],[2],[1],[3]] [[1,1],[1,1],[3],[1]]'"]),
    ];
    Family { name: "nonogram", about: "Nonograms, in black and white or in colour", verbs }
}
