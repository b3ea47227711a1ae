//! Nonograms, in black and white or in colour.

pub use unriddle_nonogram::{
    Check, Credits, Format, Grid, Ink, Line, Partial, Proof, Puzzle, Run, Solver, Verdict, read,
};
