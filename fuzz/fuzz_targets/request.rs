//! The names of algorithms, JSON requests with their options, and the lines of a `.partial` file. Nothing
//! is solved.
#![no_main]

use unriddle_api::{Answer, Request};
use unriddle_fuzz::round_trip;
use unriddle_search::Method;

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Method>(text);
    Request::read(text, "fuzz", 1, 1);
    if let Some((_, answer)) = Answer::restore(text) {
        answer.document().map(|it| it.bytes());
        answer.comparison().map(|it| (it.csv(), it.plot()));
    }
});
