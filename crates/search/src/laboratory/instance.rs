//! What a puzzle tells the laboratory: its start and goal always, and its symmetries and backward
//! moves only if it has them.

use super::run::Run;
use crate::symmetry::sealed::Sealed;
use crate::{Merging, PathIn, Report, Reversible, Space, Stop, Symmetry};

/// A puzzle in the form that `--algorithm` and `compare` run any algorithm on.
pub trait Instance: Space + Sized {
    /// Whether a stopped search gives the best path that it has.
    const KEEPS_BEST: bool = false;

    /// Where searches start.
    fn start(&self) -> Self::State;

    /// Whether a search ends here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// A state as text, for a trace.
    fn label(&self, state: &Self::State) -> Label;

    /// How many digits of a cost or an estimate stand after the point.
    fn decimal_places(&self) -> u32 {
        0
    }

    /// No move costs less.
    fn least_cost(&self) -> u64 {
        1
    }

    /// For a puzzle whose functions can be cut short: why their answers have stopped being true.
    fn halted(&self) -> Option<Stop> {
        None
    }

    /// What the setting `symmetry` needs. Without it, that setting is refused.
    fn symmetries(&self) -> Option<Symmetries<Self>> {
        None
    }

    /// What bidirectional search needs. Without it, that algorithm is refused.
    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        None
    }
}

/// A state as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// In a few short lines, for a picture.
    pub drawn: String,
    /// On one line, as the puzzle is typed.
    pub typed: String,
}

/// Its rows are typed with slashes between them.
impl From<String> for Label {
    fn from(drawn: String) -> Self {
        let rows = || drawn.lines().map(str::trim).collect::<Vec<_>>().join(" / ");
        Self { typed: if drawn.contains('\n') { rows() } else { drawn.clone() }, drawn }
    }
}

type Canonical<S> = fn(&S, &<S as Space>::State) -> <S as Space>::State;

/// The symmetries of an [`Instance`].
pub struct Symmetries<S: Space>(pub(super) Canonical<S>);

impl<S: Space> Symmetries<S> {
    /// Those of its [`Symmetry`].
    pub fn by_images() -> Self
    where
        S: Symmetry,
    {
        Self(S::canonical)
    }

    /// For a puzzle that knows only which state stands for each class.
    pub fn by_canonical_form(canonical: Canonical<S>) -> Self {
        Self(canonical)
    }
}

/// A [`Merging`] that is chosen at run time, so that one build of an algorithm serves both cases.
pub(super) struct OptionalMerging<S: Space>(pub(super) Option<Canonical<S>>);

impl<S: Space> Clone for OptionalMerging<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Space> Copy for OptionalMerging<S> {}

impl<S: Space> Sealed for OptionalMerging<S> {}

impl<S: Space> Merging<S> for OptionalMerging<S> {
    #[inline]
    fn merges(self) -> bool {
        self.0.is_some()
    }

    #[inline]
    fn key(self, space: &S, state: S::State) -> S::State {
        match self.0 {
            Some(canonical) => canonical(space, &state),
            None => state,
        }
    }
}

/// Bidirectional search towards some goals, built where the moves are known to be [`Reversible`].
type Meet<S> = fn(&mut Run<'_, S>, Vec<<S as Space>::State>) -> Report<PathIn<S>>;

/// The means to search an [`Instance`] backwards: a list of its goals, and reversible moves.
pub struct BackwardSearch<S: Instance> {
    pub(super) goals: Vec<S::State>,
    pub(super) meet: Meet<S>,
}

impl<S: Instance + Reversible> BackwardSearch<S> {
    /// `goals` must be every state at which a search ends.
    pub fn from_goals(goals: Vec<S::State>) -> Self {
        Self { goals, meet: |run, goals| run.bidirectional(goals) }
    }
}
