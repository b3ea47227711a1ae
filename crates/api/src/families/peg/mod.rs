//! The verbs of peg solitaire.

mod count;
mod evolve;
mod finishes;
mod generate;
mod hint;
mod offspring;
mod proof;
mod replay;
mod review;
mod setup;
mod solve;
mod writing;

pub use setup::{Setup, Start};

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const SOLVING: &[&str] = &[
        "english --fewest-moves",
        "french --vacancy d4 --svg proof.svg",
        "triangle5 --vacancy a3 --goal a3 --output-format svg --output game.svg",
        "cross --algorithm bfs --output-format lisp",
    ];
    const EVOLVING: &[&str] = &[
        "triangle5",
        "english --goal any --plot fitness.svg",
        "english --genome rules --output rules.txt",
        "triangle5 --mutate '4-1 6-4 1-6 7-2 13-4 2-7' --at 2",
    ];
    let verbs = vec![
        verb("solve", solve::solve, |it| &it.setup.start)
            .products(Product::OF_A_SEARCH)
            .output(|it, name| it.writing.output(name))
            .examples(SOLVING),
        verb("count", count::answer, |it| &it.setup.start)
            .products(&[Product::Table])
            .examples(&["triangle5", "english --only positions"]),
        verb("hint", hint::answer, |it| &it.setup.start)
            .examples(&["triangle5 --moves a3-a1", "pyramid --svg hint.svg"]),
        verb("finishes", finishes::answer, |it| &it.start)
            .examples(&["english", "french --vacancy d4"]),
        verb("replay", replay::answer, |it| &it.setup.start)
            .output(|it, name| it.writing.output(name))
            .examples(&["triangle5 --moves '(2 0) UR (3 2) UL'", "english --moves 'd2-d4 f3-d3'"]),
        verb("review", review::answer, |it| &it.setup.start).examples(&[
            "triangle5 --moves '4-1 6-4 1-6 7-2'",
            "cross --moves d3-d1 --svg mistake.svg",
        ]),
        verb("generate", generate::answer, |it| &it.setup.start)
            .copies(generate::GenerateOptions::copies)
            .output(|it, _| it.printing.output(Delivery::OnRequest))
            .examples(&["english --pegs 12", "triangle6 --count 20 --output sheet.pdf"]),
        verb("evolve", evolve::answer, |it| &it.setup.start)
            .products(&[Product::Svg, Product::Chart, Product::Log])
            .output(evolve::output)
            .examples(EVOLVING),
        verb("compare", solve::compare, |it| &it.setup.start)
            .products(Product::OF_A_COMPARISON)
            .examples(&["up-arrow --plot ladder.svg"]),
    ];
    Family { name: "peg", about: "Peg solitaire, on a line, a grid or a triangle", verbs }
}
