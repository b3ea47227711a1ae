//! Algorithms only know how to take a few steps. The driver here owns the limits.

use crate::{Exhausted, Limits, Meter, Outcome, Report, Reservation, Stats, Stop};

/// A large state is slow to copy, hash and estimate, so a step expands fewer of them.
const STATE_BYTES_PER_STEP: usize = 32 << 10;
/// What states keep on the heap is counted only after a step, so a step is kept from adding much more than this.
const GROWTH_PER_STEP: u64 = 1 << 20;

/// Where a search stands after a [`step`](Search::step).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<Solution> {
    /// Step again to go on.
    Running,
    /// A goal was reached.
    Solved(Solution),
    /// Every reachable state has been seen.
    Exhausted,
    /// It cannot go on, and has proved nothing.
    Stopped(Stop),
}

impl<Solution> Step<Solution> {
    /// The ending of a search that has reached a goal. A space that breaks its traits' promises can
    /// leave it without a path there.
    pub(crate) fn reached(solution: Option<Solution>) -> Self {
        solution.map_or(Self::Stopped(Stop::GaveUp), Self::Solved)
    }
}

/// One node, at the moment when its moves are looked at.
#[derive(Debug)]
#[non_exhaustive]
pub struct Expansion<'a, State> {
    /// Its state; with symmetry, the canonical one of its class.
    pub state: &'a State,
    /// Tells it from the other nodes of this search. A node that is reopened keeps its `id`.
    pub id: u64,
    /// The `id` of the node that it was reached from; `None` at a start.
    pub parent: Option<u64>,
    /// The cost of reaching it, or the moves for an algorithm that ignores costs.
    pub cost: u64,
    /// Whether it belongs to the half of a bidirectional search that starts at the goals.
    pub is_backward: bool,
}

impl<'a, State> Expansion<'a, State> {
    #[inline]
    pub(crate) fn new(state: &'a State, id: u64, parent: Option<u64>, cost: u64) -> Self {
        Self { state, id, parent, cost, is_backward: false }
    }
}

/// A node of a frontier. Its fields are those that its [`Expansion`] will have.
#[doc(hidden)]
pub struct Waiting<State> {
    pub(crate) state: State,
    pub(crate) parent: Option<u64>,
    pub(crate) cost: u64,
    pub(crate) is_backward: bool,
}

impl<State> Waiting<State> {
    pub(crate) fn new(state: State, parent: Option<u64>, cost: u64) -> Self {
        Self { state, parent, cost, is_backward: false }
    }
}

/// A closure that watches expansions.
pub trait Observer<State>: FnMut(Expansion<'_, State>) {}

impl<State, F: FnMut(Expansion<'_, State>)> Observer<State> for F {}

/// A search that can be paused, watched and resumed.
pub trait Search {
    /// What it expands.
    type State;
    /// What it finds.
    type Solution;

    /// As [`step`](Self::step), and shows `observer` each node that is expanded.
    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<Self::State>,
    ) -> Step<Self::Solution>;

    /// Expands at most `fuel` nodes. Once the search has ended, further steps repeat the ending.
    fn step(&mut self, fuel: u64) -> Step<Self::Solution> {
        self.step_observed(fuel, &mut |_| {})
    }

    /// The work done so far.
    fn stats(&self) -> Stats;

    /// How many nodes wait for their turn.
    fn frontier(&self) -> usize;

    /// Those nodes, in the order in which they would be taken, for a trace.
    #[doc(hidden)]
    fn waiting(&self) -> Vec<Waiting<Self::State>> {
        Vec::new()
    }

    /// The limit on depth or on cost of the current iteration, for a trace.
    #[doc(hidden)]
    fn bound(&self) -> Option<u64> {
        None
    }

    /// The bytes that the search may hold by the end of its next step.
    fn footprint(&self) -> u64;

    /// The best so far. For a search with a heuristic that is the path to the state with the lowest
    /// estimate; for others, the path to where they stand.
    fn best(&self) -> Option<Self::Solution>;

    /// Steps until the search ends or meets a limit. A stopped search can be run again, and its
    /// report counts the nodes of that run.
    fn run(&mut self, limits: &Limits) -> Report<Self::Solution> {
        self.run_observed(limits, |_| {})
    }

    /// As [`run`](Self::run), and shows `observer` each node that is expanded.
    fn run_observed(
        &mut self,
        limits: &Limits,
        observer: impl Observer<Self::State>,
    ) -> Report<Self::Solution> {
        report(self, limits, observer, true)
    }
}

/// As [`Search::run_observed`], with the best so far only if that `is_wanted`: a depth-first search may
/// stand millions of moves deep.
pub(crate) fn report<S: Search + ?Sized>(
    search: &mut S,
    limits: &Limits,
    mut observer: impl Observer<S::State>,
    is_wanted: bool,
) -> Report<S::Solution> {
    let (mut meter, before) = (Meter::start(limits), search.stats());
    let outcome = drive(search, &mut meter, &mut observer).unwrap_or_else(|reason| {
        Outcome::Stopped { reason, best: is_wanted.then(|| search.best()).flatten() }
    });
    let after = search.stats();
    let (expanded, generated) =
        (after.expanded - before.expanded, after.generated.saturating_sub(before.generated));
    Report::new(outcome, Stats { expanded, generated, ..after })
}

fn drive<S: Search + ?Sized>(
    search: &mut S,
    meter: &mut Meter,
    observer: &mut impl Observer<S::State>,
) -> Result<Outcome<S::Solution>, Stop> {
    let mut held = Reservation::new(meter.memory(), 0)?;
    // One node can have very many children, so the steps start small while the footprint is.
    let (mut stride, mut fuel) = (1, 1);
    let most = (STATE_BYTES_PER_STEP / size_of::<S::State>().max(1)).max(1) as u64;
    loop {
        let (is_watched, footprint) = (meter.observe(search), search.footprint());
        let growth_per_node = footprint.saturating_sub(held.bytes()) / fuel + 1;
        fuel = meter.fuel()?.min(stride).min(most).min(GROWTH_PER_STEP / growth_per_node + 1);
        // A watcher sees even a small search grow, by an eighth at a time.
        stride = if is_watched { meter.own_expanded() / 8 + 1 } else { fuel * 2 };
        held.resize(footprint)?;
        let before = search.stats();
        let step = search.step_observed(fuel, observer);
        let after = search.stats();
        meter.record(
            after.expanded - before.expanded,
            after.generated.saturating_sub(before.generated),
        );
        match step {
            Step::Running => {}
            Step::Solved(solution) => return Ok(Outcome::Solved(solution)),
            Step::Exhausted => return Ok(Outcome::Unsolvable(Exhausted)),
            Step::Stopped(reason) => return Err(reason),
        }
    }
}

/// The bytes that `items` may take once they have doubled.
pub(crate) fn room_for<T>(items: &Vec<T>) -> u64 {
    (items.capacity().max(2 * items.len()) * size_of::<T>()) as u64
}
