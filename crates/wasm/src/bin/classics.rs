//! The module of the small families and of `verify`. It also gets the requests that name no family, and so knows all the names.
#![no_main]

use unriddle_api::families::{Family, certificate, frogs, graph, tree};

fn elsewhere(name: &'static str) -> Family {
    Family { name, about: "", verbs: Vec::new() }
}

unriddle_wasm::serve!(
    elsewhere("peg"),
    elsewhere("tiles"),
    elsewhere("nonogram"),
    elsewhere("connect4"),
    frogs::family(),
    graph::family(),
    tree::family(),
    certificate::family()
);
