//! The module of the family `connect4`.
#![no_main]

unriddle_wasm::serve!(unriddle_api::families::connect4::family());
