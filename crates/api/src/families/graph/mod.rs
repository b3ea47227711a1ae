//! The verbs of graphs.

mod convert;
mod reading;
mod route;

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const ROUTING: &[&str] = &[
        "'A,B,0.1 / B,C,0.2 / A,C,0.4' --from A --to C",
        "'A,B,1 / B,C,2 / A,C,4' --from A --to C --heuristic 'A,3 / B,2 / C,0' --steps --trace tree.svg",
    ];
    let verbs = vec![
        verb("convert", convert::convert, |it| &it.writing.reading)
            .output(|it, _| it.writing.output())
            .examples(&["'((A (B C)) (B (C)) (C ()))'", "'A,B,2.5 / B,C,1' --output-format dot"]),
        verb("reverse", convert::reverse, |it| &it.writing.reading)
            .output(|it, _| it.writing.output())
            .examples(&["'((A (B C)) (B (C)) (C ()))'"]),
        verb("route", route::route, |it| &it.question.reading)
            .products(Product::OF_A_SEARCH)
            .examples(ROUTING),
        verb("compare", route::compare, |it| &it.question.reading)
            .products(Product::OF_A_COMPARISON)
            .examples(&["'A,B,1 / B,C,2 / A,C,4' --from A --to C --heuristic 'A,3 / B,2 / C,0'"]),
        verb("check-heuristic", route::check, |it| &it.reading)
            .examples(&["'A,B,1 / B,C,2 / A,C,4' --to C --heuristic 'A,3 / B,1 / C,0'"]),
    ];
    Family { name: "graph", about: "Graphs that are written out, in Lisp, JSON, CSV or DOT", verbs }
}
