//! Certificates, which are then checked within a little work and memory.
#![no_main]

use unriddle_check::{check, open};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut spent = 0;
    let mut limits = |work, bytes| {
        spent += work;
        spent < 1 << 18 && bytes < 1 << 24
    };
    if let Ok((header, evidence)) = open(text, &mut limits) {
        let line = check(&header, evidence).err().and_then(|failure| failure.line);
        assert!(line.is_none_or(|line| line <= text.lines().count()));
    }
});
