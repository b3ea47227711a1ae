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
/// Optimal algorithms find a cheapest path only if the estimate is never too high.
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

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State, Move> {
    states: Vec<State>,
    moves: Vec<Move>,
    cost: u64,
}

impl<State: Clone, Move> Path<State, Move> {
    /// Plays `moves` from `start`.
    pub(crate) fn replay<S>(space: &S, start: State, moves: Vec<Move>) -> Self
    where
        S: Space<State = State, Move = Move>,
    {
        let mut states = vec![start];
        let mut cost = 0_u64;
        for (index, step) in moves.iter().enumerate() {
            cost = cost.saturating_add(space.cost(&states[index], step));
            states.push(space.apply(&states[index], step));
        }
        Self { states, moves, cost }
    }

    /// Every state on the way, the start and the goal included.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The moves, one fewer than the states.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}
