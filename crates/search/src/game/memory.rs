//! Values, and the table in which a game search keeps them.

use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// The value of a win at the root. Each move on the way to a win takes one off, and no evaluation
/// comes near.
pub(super) const WIN: i64 = 1 << 62;

pub(super) fn is_decisive(value: i64) -> bool {
    value.abs() > WIN / 2
}

/// What a search of one state found.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) value: i64,
    /// Whether the true value may be higher, or lower, because moves were skipped.
    pub(super) may_be_higher: bool,
    pub(super) may_be_lower: bool,
    /// How far it looked; `u32::MAX` if every line that mattered ran to the end of the game.
    pub(super) depth: u32,
    /// Where the best move stands among the state's moves.
    pub(super) best: usize,
}

/// Notes by state. When it is full it starts again, and the searches that follow refill it.
pub(super) struct Memory<State> {
    notes: HashMap<State, Note, FixedState>,
    capacity: usize,
}

impl<State: Eq + Hash> Memory<State> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { notes: HashMap::default(), capacity }
    }

    /// The note on a state that is met `ply` moves from the root.
    pub(super) fn recall(&self, state: &State, ply: usize) -> Option<Note> {
        self.notes.get(state).map(|&note| moved(note, -(ply as i64)))
    }

    pub(super) fn keep(&mut self, state: State, ply: usize, note: Note) {
        if self.notes.len() >= self.capacity {
            self.notes.clear();
        }
        if self.capacity > 0 {
            self.notes.insert(state, moved(note, ply as i64));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.notes.len()
    }

    /// The bytes held while the table doubles.
    pub(super) fn footprint(&self) -> u64 {
        3 * self.notes.allocation_size() as u64
    }
}

/// A search counts the moves to a win from its root; a note counts them from its own state.
fn moved(note: Note, plies: i64) -> Note {
    let shift = if is_decisive(note.value) { note.value.signum() * plies } else { 0 };
    Note { value: note.value + shift, ..note }
}
