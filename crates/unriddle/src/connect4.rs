//! Connect-4, on any board of up to 128 bits.

pub use unriddle_connect4::{
    Analysis, Basis, Board, Book, Bounds, Census, Checkpoint, Choice, Counter, Coverage, Fate,
    Format, History, IllegalMove, Level, Mistake, Player, ReadOptions, Record, Review,
    ReviewedMove, Sample, Share, Size, Solver, Value, read, read_with,
};
