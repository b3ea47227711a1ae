//! The module of the family `nonogram`.
#![no_main]

unriddle_wasm::serve!(unriddle_api::families::nonogram::family());
