//! The verbs of Connect-4, a file each.

mod analyze;
pub mod books;
mod choose;
mod compare;
mod count;
mod hint;
mod review;
mod setup;
mod solve;
mod trace;
mod value;
mod why;

pub use choose::with_deadline;
pub use setup::{Setup, Sizing};

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const LISP: &str = "'(() () () (W) () () ())' --level easy --output-format lisp";
    let verbs = vec![
        verb("solve", solve::answer, |it| &it.setup).products(Product::OF_A_PROOF).examples(&[
            "4453",
            "4455 --columns 8 --rows 7 --line",
            "start --columns 5 --rows 4 --weak",
        ]),
        verb("analyze", analyze::answer, |it| &it.setup).examples(&["44", "445566 --line"]),
        verb("hint", hint::answer, |it| &it.setup).examples(&["4455", "44 --svg hint.svg"]),
        verb("review", review::answer, |it| &it.setup).examples(&["4455667"]),
        verb("move", choose::answer, |it| &it.setup)
            .output(choose::output)
            .examples(&["4453 --time-limit 500ms", LISP]),
        verb("count", count::answer, |_| &())
            .products(&[Product::Table])
            .examples(&["--depth 8", "--columns 4 --rows 4"]),
        verb("compare", compare::answer, |it| &it.reading)
            .products(&[Product::Runs, Product::Plot, Product::Trace])
            .examples(&["4453 --depth 6 --plot pruning.svg", "4453 --depth 2 --trace cuts.svg"]),
    ];
    Family { name: "connect4", about: "Connect-4, on any board", verbs }
}
