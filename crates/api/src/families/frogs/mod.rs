//! The verbs of toads and frogs.

mod check;
mod compare;
mod count;
mod review;
mod setup;
mod solve;

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    const SOLVING: &[&str] =
        &["3", "'T T _ T F F F'", "2 --forward-only --algorithm dfs --trace tree.svg"];
    const REVIEWING: &[&str] =
        &["2 --moves '2 4 5 3 1 2 4 3'", "2 --forward-only --moves 'T_TFF _TTFF' --svg play.svg"];
    let verbs = vec![
        verb("solve", solve::answer, |it| &it.each)
            .products(Product::OF_A_SEARCH)
            .examples(SOLVING),
        verb("review", review::answer, |it| &it.each).examples(REVIEWING),
        verb("count", count::answer, |it| &it.rules)
            .products(&[Product::Table])
            .examples(&["1..7 --forward-only"]),
        verb("compare", compare::answer, |it| &it.rules)
            .products(Product::OF_A_COMPARISON)
            .examples(&["1..7 --algorithms dfs,bfs,astar --plot growth.svg"]),
        verb("check-heuristic", check::answer, |it| &it.each)
            .examples(&["4 --heuristic crossings"]),
    ];
    Family { name: "frogs", about: "Toads and frogs, the classroom's first search problem", verbs }
}
