//! Checks that a puzzle keeps the promises of its traits. A search that rests on a broken promise
//! gives wrong answers without a sign, so a puzzle's tests should call this.

use std::fmt::{self, Debug};

use crate::{Goal, Heuristic, Layers, Limits, Reversible, Search, Space, Symmetry};

const USUAL_STATES: u64 = 20_000;

/// A broken promise, with the state that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation(String);

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Violation {}

/// A test of a space on the states nearest to a start. Name the abilities that it has, and
/// [`check`](Self::check):
///
/// ```text
/// Conformance::new(&puzzle, start, goal).reversible().symmetry().heuristic(&manhattan).check()?;
/// ```
#[must_use]
pub struct Conformance<'a, S: Space, G> {
    space: &'a S,
    goal: G,
    states: Vec<S::State>,
    verdict: Result<(), Violation>,
}

fn require(holds: bool, broken: impl FnOnce() -> String) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation(broken())) }
}

impl<'a, S: Space<State: Debug, Move: Debug>, G: Goal<S::State>> Conformance<'a, S, G> {
    /// Looks at up to 20,000 states, and checks that moves are the same each time they are asked for
    /// and that a move which [`undoes`](Space::undoes) another leads back.
    pub fn new(space: &'a S, start: S::State, goal: G) -> Self {
        Self::with_states(space, start, goal, USUAL_STATES)
    }

    /// As [`new`](Self::new), on up to this many states.
    pub fn with_states(space: &'a S, start: S::State, goal: G, most: u64) -> Self {
        let mut states = Vec::new();
        let _ = Layers::new()
            .search(space, [start])
            .run_observed(&Limits::new().with_nodes(most), |seen| states.push(seen.state.clone()));
        Self { space, goal, states, verdict: Ok(()) }.at_each_state(|kit, state| {
            let children = kit.children(state);
            let is_steady = children.iter().map(|child| &child.1).eq(kit.children(state).iter().map(|child| &child.1));
            require(is_steady, || format!("the moves of {state:?} differ from one call to the next"))?;
            for (step, child, _) in &children {
                for (back, after, _) in kit.children(child).iter().filter(|(back, ..)| space.undoes(back, step)) {
                    require(after == state, || format!("{back:?} is said to undo {step:?} from {state:?}, but leads to {after:?}"))?;
                }
            }
            Ok(())
        })
    }

    /// Checks that the predecessors of a state are exactly the states with a move to it, at that cost.
    pub fn reversible(self) -> Self
    where
        S: Reversible,
    {
        self.at_each_state(|kit, state| {
            let predecessors = |state: &S::State| {
                let mut found = Vec::new();
                kit.space.predecessors(state, |before, cost| found.push((before, cost)));
                found
            };
            for (step, child, cost) in kit.children(state) {
                let is_listed = predecessors(&child).contains(&(state.clone(), cost));
                require(is_listed, || format!("{step:?} leads from {state:?} to {child:?} for {cost}, but is missing from the predecessors"))?;
            }
            predecessors(state).into_iter().try_for_each(|(before, cost)| {
                let has_move = kit.children(&before).iter().any(|(_, child, paid)| (child, *paid) == (state, cost));
                require(has_move, || format!("{before:?} is given as a predecessor of {state:?} for {cost}, but has no such move"))
            })
        })
    }

    /// Checks that a state's images share its canonical form, are goals if it is, and have the images
    /// of its children as theirs.
    pub fn symmetry(self) -> Self
    where
        S: Symmetry,
    {
        self.at_each_state(|kit, state| {
            let classes = |state: &S::State| {
                let mut classes: Vec<_> = kit
                    .children(state)
                    .iter()
                    .map(|(_, child, cost)| (kit.space.canonical(child), *cost))
                    .collect();
                classes.sort();
                classes
            };
            let (canonical, mut images) = (kit.space.canonical(state), vec![state.clone()]);
            kit.space.images(state, |image| images.push(image));
            require(images.contains(&canonical), || {
                format!("the canonical form of {state:?}, {canonical:?}, is no image of it")
            })?;
            images.iter().try_for_each(|image| {
                let broken = |how: &str| format!("{state:?} and its image {image:?} {how}");
                require(kit.space.canonical(image) == canonical, || {
                    broken("have different canonical forms")
                })?;
                require(kit.goal.is_reached(image) == kit.goal.is_reached(state), || {
                    broken("are not both goals")
                })?;
                require(classes(image) == classes(state), || broken("have moves that do not match"))
            })
        })
    }

    /// Checks that `heuristic` is 0 at goals and falls by no more than a move costs, and that an update
    /// gives what an estimate from scratch does. Where the whole space was seen, that proves it
    /// consistent and so admissible.
    pub fn heuristic(self, heuristic: &impl Heuristic<S>) -> Self {
        self.at_each_state(|kit, state| {
            let (estimate, memo) = heuristic.estimate(state);
            let is_inadmissible = estimate > 0 && kit.goal.is_reached(state);
            require(!is_inadmissible, || format!("the heuristic is not admissible: it gives {estimate} for the goal {state:?}"))?;
            for (step, child, cost) in kit.children(state) {
                let (fresh, (updated, memo)) = (heuristic.estimate(&child).0, heuristic.update(&memo, &step, &child));
                require(estimate <= fresh.saturating_add(cost), || {
                    format!("the heuristic is not consistent: {step:?} from {state:?} costs {cost}, and takes it from {estimate} to {fresh}")
                })?;
                // The memo that an update hands on is used once more, to see that it is right too.
                let onwards = kit.children(&child);
                let later = onwards.iter().map(|(step, next, _)| (heuristic.update(&memo, step, next).0, heuristic.estimate(next).0));
                let agrees = later.chain([(updated, fresh)]).all(|(updated, fresh)| updated == fresh);
                require(agrees, || format!("after {step:?} from {state:?}, an update of the heuristic differs from its estimate"))?;
            }
            Ok(())
        })
    }

    /// The first broken promise, or else how many states were looked at.
    pub fn check(self) -> Result<usize, Violation> {
        self.verdict.map(|()| self.states.len())
    }

    fn at_each_state(mut self, test: impl Fn(&Self, &S::State) -> Result<(), Violation>) -> Self {
        if self.verdict.is_ok() {
            self.verdict = self.states.iter().try_for_each(|state| test(&self, state));
        }
        self
    }

    /// Each move, with where it leads and what it costs.
    fn children(&self, state: &S::State) -> Vec<(S::Move, S::State, u64)> {
        let mut children = Vec::new();
        self.space.moves(state, |step| {
            let (child, cost) = (self.space.apply(state, &step), self.space.cost(state, &step));
            children.push((step, child, cost));
        });
        children
    }
}
