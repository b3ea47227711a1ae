//! Search that knows no puzzle: the traits a problem implements, the algorithms that run on them,
//! and the limits and reports that every solver in unriddle shares.
//!
//! This crate is internal. Depend on `unriddle`, which re-exports the parts that stay stable.

mod algorithm;
mod bailout;
mod conformance;
mod driver;
mod game;
mod genetic;
mod index;
mod laboratory;
mod limits;
mod memory;
mod meter;
mod parallel;
mod path;
mod report;
mod slab;
mod sort;
mod space;
mod store;
mod symmetry;

pub use algorithm::{
    AStar, Algorithm, Beam, Bidirectional, BreadthFirst, Component, Components, DepthFirst,
    Dijkstra, Greedy, IdaStar, IterativeDeepening, Layers, Memory, Stage, Staged, Subgoal,
    Subgoals, WeightedAStar,
};
pub use bailout::Bailout;
pub use conformance::{Conformance, Violation};
pub use driver::{Expansion, Observer, Search, Step};
pub use game::{AlphaBeta, Decision, Game, Minimax, Worth};
pub use genetic::{Evolution, Evolved, Generation, Genome, Individual, Origin, Random};
pub use laboratory::{
    Audit, BackwardSearch, Estimates, Experiment, Fate, Formula, Instance, Label, Method,
    Overestimate, Scope, Symmetries, Trace, TraceNode, TraceStep, Trial, Unsupported,
};
pub use limits::{Cancel, Limits, Progress};
pub use memory::{MemoryBudget, Reservation};
pub use meter::Meter;
pub use parallel::{fork_join, in_order, parallel_map};
pub use path::{Path, PathIn};
pub use report::{Exhausted, Halt, Mismatch, Outcome, Report, Stats, Stop};
pub use slab::{Slab, prefetch, slot_of};
pub use sort::{sort, sort_by, sort_by_key};
pub use space::{Goal, Heuristic, Reversible, Space};
pub use symmetry::{Distinct, Merged, Merging, Symmetry};
