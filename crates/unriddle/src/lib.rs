//! Solves peg solitaire, sliding tiles, nonograms and Connect-4, and proves what cannot be solved.
//! Under the four families lies [`search`], a library for any puzzle.
//!
//! Every family has the same parts: a board that is parsed from text and is always valid, and a
//! `Solver` that takes [`Limits`](search::Limits) and gives a [`Report`](search::Report).
//!
//! ```
//! use unriddle::search::Limits;
//! use unriddle::tiles::{Goal, Puzzle, Solver};
//!
//! let puzzle = Puzzle::new("8 6 7 / 2 5 4 / 3 0 1".parse()?, &Goal::BlankLast)?;
//! let report = Solver::new().solve(&puzzle, &Limits::new())?;
//! assert_eq!(report.solution().map(|solution| solution.length()), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the command. A library needs none of it:
//! `default-features = false`.

pub use unriddle_text::{Entries, Entry, InputError, Place};

/// Traits to describe a puzzle or a game, algorithms that run on them, and the limits and reports that
/// all solvers share.
pub mod search {
    pub use unriddle_search::{
        AStar, Algorithm, AlphaBeta, Bailout, Beam, Bidirectional, BreadthFirst, Cancel, Component,
        Components, Conformance, Decision, DepthFirst, Dijkstra, Distinct, Evolution, Evolved,
        Exhausted, Expansion, Game, Generation, Genome, Goal, Greedy, Heuristic, IdaStar,
        Individual, IterativeDeepening, Layers, Limits, Memory, MemoryBudget, Merged, Merging,
        Minimax, Mismatch, Observer, Origin, Outcome, Path, PathIn, Progress, Random, Report,
        Reversible, Search, Space, Stage, Staged, Stats, Step, Stop, Subgoal, Subgoals, Symmetry,
        Violation, WeightedAStar, Worth,
    };
}

/// Peg solitaire, on a line, a grid or a triangle.
pub mod peg {
    pub use unriddle_peg::{
        Board, Goal, Hole, IllegalJump, Jump, Move, Proof, Puzzle, Solution, Solver, read,
    };
}

/// Sliding tiles, on any rectangle and to any goal.
pub mod tiles {
    pub use unriddle_tiles::{Board, Goal, LowerBound, Proof, Puzzle, Solution, Solver, read};
}

/// Nonograms, in black and white or in colour.
pub mod nonogram {
    pub use unriddle_nonogram::{
        Check, Credits, Format, Grid, Ink, Line, Partial, Proof, Puzzle, Run, Solver, Verdict, read,
    };
}

/// Toads and frogs. [`Frogs`](frogs::Frogs) is a [`Space`](search::Space), ready for any algorithm.
pub mod frogs {
    pub use unriddle_classics::frogs::{Frogs, Piece, Row, Solution, solve};
}

/// Connect-4, on any board of up to 128 bits.
pub mod connect4 {
    pub use unriddle_connect4::{
        Analysis, Basis, Board, Book, Bounds, Census, Choice, Counter, Coverage, Fate, Format,
        History, IllegalMove, Level, Mistake, Player, Record, Review, ReviewedMove, Sample, Share,
        Size, Solver, Value, read,
    };
}

/// Graphs that are written out: reading, converting, reversing, and finding a route.
pub mod graph {
    pub use unriddle_classics::graph::{
        Edge, Format, FormatHint, Graph, Proof, Puzzle, Route, read, solve,
    };
}
