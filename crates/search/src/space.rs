//! What a problem tells the algorithms: its moves, its goal and, if it has one, its heuristic.

use std::hash::Hash;

/// States and the moves between them.
pub trait Space {
    /// A position. Algorithms copy and hash it often, so a packed form pays.
    type State: Clone + Eq + Hash;
    /// A step from one state to another.
    type Move: Clone;

    /// Calls `visit` with each move that is legal in `state`.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move));

    /// The state after `step`, which is one of the moves of `state`.
    fn apply(&self, state: &Self::State, step: &Self::Move) -> Self::State;

    /// What `step` costs when made in `state`.
    fn cost(&self, _state: &Self::State, _step: &Self::Move) -> u64 {
        1
    }

    /// Whether `step`, made straight after `previous`, only takes it back. Depth-first algorithms
    /// skip such a move.
    fn undoes(&self, _step: &Self::Move, _previous: &Self::Move) -> bool {
        false
    }

    /// The bytes that a state like this one keeps on the heap, for the memory limit to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }
}

/// A space whose moves can be followed backwards.
///
/// Where every move can be taken back at the same cost, the default is right and the whole
/// implementation is `impl Reversible for MyPuzzle {}`.
pub trait Reversible: Space {
    /// Calls `visit` with each state that has a move to `state`, and with that move's cost.
    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::State, u64)) {
        self.moves(state, |step| visit(self.apply(state, &step), self.cost(state, &step)));
    }
}

/// Says which states end the search. Any `Fn(&State) -> bool` is a goal.
pub trait Goal<State> {
    /// Whether `state` ends the search.
    fn is_reached(&self, state: &State) -> bool;
}

impl<State, F: Fn(&State) -> bool> Goal<State> for F {
    #[inline]
    fn is_reached(&self, state: &State) -> bool {
        self(state)
    }
}

/// An estimate of the cost still to pay. Any `Fn(&State) -> u64` is a heuristic.
///
/// Optimal algorithms find a cheapest path only if the estimate is never too high. `u64::MAX` says
/// that no goal can be reached from the state, and the search goes no further there.
pub trait Heuristic<S: Space> {
    /// What a parent hands to its children so that they need not be estimated from scratch.
    type Memo: Clone;

    /// Estimates `state` from scratch.
    fn estimate(&self, state: &S::State) -> (u64, Self::Memo);

    /// Estimates `child`, which `step` made from the state that `memo` belongs to.
    #[inline]
    fn update(&self, _memo: &Self::Memo, _step: &S::Move, child: &S::State) -> (u64, Self::Memo) {
        self.estimate(child)
    }
}

impl<S: Space, F: Fn(&S::State) -> u64> Heuristic<S> for F {
    type Memo = ();

    #[inline]
    fn estimate(&self, state: &S::State) -> (u64, ()) {
        (self(state), ())
    }
}

/// The heuristic of algorithms that have none.
pub(crate) fn blind<State>(_: &State) -> u64 {
    0
}
