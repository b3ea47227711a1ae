//! Traits to describe a puzzle or a game, algorithms that run on them, and the limits and reports that
//! all solvers share.

pub use unriddle_search::{
    AStar, Algorithm, AlphaBeta, Bailout, Beam, Bidirectional, BreadthFirst, Cancel, Component,
    Components, Conformance, Decision, DepthFirst, Dijkstra, Distinct, Evolution, Evolved,
    Exhausted, Expansion, Game, Generation, Genome, Goal, Greedy, Heuristic, IdaStar, Individual,
    IterativeDeepening, Layers, Limits, Memory, MemoryBudget, Merged, Merging, Minimax, Mismatch,
    Observer, Origin, Outcome, Path, PathIn, Progress, Random, Report, Reversible, Search, Space,
    Stage, Staged, Stats, Step, Stop, Subgoal, Subgoals, Symmetry, Violation, WeightedAStar, Worth,
};
