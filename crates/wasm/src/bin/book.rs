//! The standard Connect-4 opening book, as a part that the engine loads when it first needs it.
#![no_main]
#![allow(unsafe_code)]

use unriddle_platform::javascript::{Output, give};

/// Gives its file.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    give(Output::Result, unriddle_connect4::STANDARD_BOOK);
}
