//! The names of algorithms, and JSON requests with their options. Nothing is solved.
#![no_main]

use unriddle_api::Request;
use unriddle_fuzz::round_trip;
use unriddle_search::Method;

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Method>(text);
    Request::read(text, "fuzz", 1, 1);
});
