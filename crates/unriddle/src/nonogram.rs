//! Nonograms, in black and white or in colour.

pub use unriddle_nonogram::{
    Check, Credits, Design, Difficulty, Explanation, Format, Grade, Grid, Hint, Ink, Line, Mark,
    Partial, Picture, Proof, Puzzle, Recipe, Run, Solutions, Solver, Step, Suspect, Technique,
    Treatment, Verdict, classroom, read,
};
