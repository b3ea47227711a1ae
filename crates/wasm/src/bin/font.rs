//! The font of printed pages, as a part that the engine loads when it first needs it.
#![no_main]
#![allow(unsafe_code)]

use unriddle_platform::javascript::{Output, give};

/// Gives its file.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    give(Output::Result, unriddle_draw::embedded_font());
}
