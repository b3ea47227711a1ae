//! Deduction without guessing, for those parts of the crate that teach, grade and design.
