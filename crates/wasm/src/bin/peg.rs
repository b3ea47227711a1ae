//! The module of the family `peg`.
#![no_main]

unriddle_wasm::serve!(unriddle_api::families::peg::family());
