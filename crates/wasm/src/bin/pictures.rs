//! The decoders of image files, as a part that the engine loads when it first needs it.
#![no_main]
#![allow(unsafe_code)]

use unriddle_platform::javascript::{self, Output, give};

/// Answers one question about an image file.
///
/// # Safety
///
/// `length` must be the number of bytes that JavaScript holds ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(length: usize) {
    // SAFETY: as above.
    give(
        Output::Result,
        &unriddle_nonogram::decode_for_engine(&unsafe { javascript::input(length) }),
    );
}
