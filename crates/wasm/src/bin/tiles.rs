//! The module of the family `tiles`.
#![no_main]

unriddle_wasm::serve!(unriddle_api::families::tiles::family());
