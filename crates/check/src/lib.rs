//! Checks a certificate: a puzzle, a claim about it, and the evidence for that claim.
//!
//! This crate is all that has to be trusted. It shares no code with the solvers, and has its own
//! statement of each puzzle's rules. A certificate may be hostile, so every number in it is tested
//! before it is used, and all work and memory are reported to the caller, who can stop the check.
//! `docs/certificate-format.md` describes the format.
//!
//! ```
//! let text = r#"
//!     {"kind": "unriddle certificate", "version": 1, "claim": {"shortest": 1},
//!      "puzzle": {"tiles": {"start": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]}}}
//!     {"moves": [3]}"#;
//! let mut no_limits = |_work, _bytes| true;
//! let (header, evidence) = unriddle_check::open(text, &mut no_limits)?;
//! unriddle_check::check(&header, evidence)?;
//! # Ok::<(), unriddle_check::Failure>(())
//! ```
#![forbid(unsafe_code)]

/// Ends the check with a flaw in these words, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        if !$condition {
            return Err($crate::Fault::Flawed(format!($($words)+)));
        }
    };
}

pub mod connect4;
mod evidence;
mod format;
pub mod frogs;
pub mod graph;
pub mod nonogram;
pub mod peg;
pub mod tiles;
pub mod tree;

pub use evidence::{Evidence, Limits};
pub use format::{Claim, Header, KIND, Puzzle, Step, VERSION};

/// What a position of 128 bits takes in a hash table that is growing.
pub const BYTES_PER_POSITION: u64 = 60;

/// Why a claim is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The text is no certificate: it does not begin with a puzzle and a claim that suits it.
    Malformed(String),
    /// The evidence does not hold.
    Flawed(String),
    /// The caller's limits ended the check.
    Stopped,
}

/// A fault, and where it showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What is wrong.
    pub fault: Fault,
    /// The line of the header or of the step, from 1. It is `None` if every step holds, and they
    /// do not add up to the claim.
    pub line: Option<usize>,
}

/// Reads the puzzle and the claim of a certificate.
pub fn open<'a>(text: &'a str, limits: Limits<'a>) -> Result<(Header, Evidence<'a>), Failure> {
    let mut evidence = Evidence::new(text, limits);
    match evidence.header() {
        Ok(header) => Ok((header, evidence)),
        Err(fault) => Err(Failure { fault, line: evidence.line() }),
    }
}

/// Succeeds only if `evidence` proves the claim of `header`.
pub fn check(header: &Header, mut evidence: Evidence<'_>) -> Result<(), Failure> {
    let (claim, steps) = (&header.claim, &mut evidence);
    let checked = match &header.puzzle {
        Puzzle::Tiles(puzzle) => puzzle.check(claim, steps),
        Puzzle::Peg(puzzle) => puzzle.check(claim, steps),
        Puzzle::Nonogram(puzzle) => puzzle.check(claim, steps),
        Puzzle::Connect4(puzzle) => puzzle.check(claim, steps),
        Puzzle::Graph(puzzle) => puzzle.check(claim, steps),
        Puzzle::Frogs(puzzle) => puzzle.check(claim, steps),
        Puzzle::Tree(puzzle) => puzzle.check(claim, steps),
    };
    checked.map_err(|fault| Failure { fault, line: evidence.line() })
}

/// Refuses a header unless it `is_sound`. `expected` says what a sound one has.
fn expect(is_sound: bool, expected: &str) -> Result<(), Fault> {
    if is_sound { Ok(()) } else { Err(Fault::Malformed(format!("expected {expected}"))) }
}

/// The fault of a claim that means nothing for its puzzle.
fn unsuited_claim() -> Fault {
    Fault::Malformed("this kind of puzzle has no such claim".to_owned())
}

/// The fault of a step that has no place in the evidence for its claim.
fn unsuited_step() -> Fault {
    Fault::Flawed("this kind of step is no evidence for the claim".to_owned())
}

/// The index of item `number` among `count`. A certificate counts everything from 1.
fn index(number: u64, count: usize, noun: &str) -> Result<usize, Fault> {
    require!((1..=count as u64).contains(&number), "there is no {noun} {number}");
    Ok(number as usize - 1)
}

/// A set of up to 128 places, which is written as a hexadecimal number.
fn bits(digits: &str) -> Result<u128, Fault> {
    let cause = "a position is not written in up to 32 hexadecimal digits";
    u128::from_str_radix(digits, 16).map_err(|_| Fault::Flawed(cause.to_owned()))
}
