//! Subgoal schedules: a hard problem as a row of easy ones, each starting where the last ended.

use crate::{Algorithm, Expansion, Goal, Observer, Path, PathIn, Search, Space, Stats, Step, Stop};

/// One stage of a schedule: a space of its own, with a goal in it.
///
/// Its moves are moves of the whole problem `S`. It may leave some out, to keep what earlier stages
/// have done, and its states may forget whatever does not matter yet.
pub trait Subgoal<S: Space>: Space<Move = S::Move> + Goal<Self::State> {
    /// A state of the whole problem, as this stage sees it.
    fn view(&self, state: &S::State) -> Self::State;
}

/// Runs an algorithm on each stage of a schedule in turn.
///
/// A stage that cannot be finished says nothing about the whole problem, so the search then gives up.
/// The best so far holds the stages that were finished, and the one after them is the one that failed.
#[derive(Clone, Copy, Debug)]
pub struct Subgoals<A> {
    algorithm: A,
}

/// What one stage took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Its number of moves.
    pub length: usize,
    /// Its search.
    pub stats: Stats,
}

/// A path that was found in stages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Staged<State, Move> {
    path: Path<State, Move>,
    stages: Vec<Stage>,
}

impl<State, Move> Staged<State, Move> {
    /// The whole way, in the states of the whole problem.
    pub fn path(&self) -> &Path<State, Move> {
        &self.path
    }

    /// The finished stages, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }
}

impl<A> Subgoals<A> {
    /// Stages searched by `algorithm`; with [`BreadthFirst`](crate::BreadthFirst) each is as short as it can be.
    pub fn new(algorithm: A) -> Self {
        Self { algorithm }
    }

    /// A search from `start` through `schedule`, ready to be stepped or run.
    pub fn search<'a, S: Space, T: Subgoal<S>>(
        self,
        space: &'a S,
        start: S::State,
        schedule: &'a [T],
    ) -> impl Search<State = T::State, Solution = Staged<S::State, S::Move>>
    where
        A: Algorithm<T> + Clone,
    {
        let begin = move |stage: &'a T, state: &S::State| {
            self.algorithm
                .clone()
                .search(stage, stage.view(state), |state: &T::State| stage.is_reached(state))
        };
        let current = schedule.first().map(|stage| begin(stage, &start));
        let so_far = Staged { path: Path::replay(space, start, []), stages: Vec::new() };
        Relay { space, schedule, begin, current, so_far }
    }
}

struct Relay<'a, S: Space, T, Begin, Current> {
    space: &'a S,
    schedule: &'a [T],
    begin: Begin,
    current: Option<Current>,
    so_far: Staged<S::State, S::Move>,
}

impl<'a, S, T, Begin, Current> Search for Relay<'a, S, T, Begin, Current>
where
    S: Space,
    T: Subgoal<S>,
    Begin: Fn(&'a T, &S::State) -> Current,
    Current: Search<State = T::State, Solution = PathIn<T>>,
{
    type State = T::State;
    type Solution = Staged<S::State, S::Move>;

    fn step_observed(
        &mut self,
        fuel: u64,
        observer: &mut impl Observer<T::State>,
    ) -> Step<Self::Solution> {
        let Some(search) = &mut self.current else { return Step::Solved(self.so_far.clone()) };
        // The stages' nodes are told apart by the remainder of their ids.
        let (stages, number) = (self.schedule.len() as u64, self.so_far.stages.len());
        let apart = |id: u64| id * stages + number as u64;
        let mut renumber = |seen: Expansion<'_, T::State>| {
            observer(Expansion { id: apart(seen.id), parent: seen.parent.map(apart), ..seen })
        };
        match search.step_observed(fuel, &mut renumber) {
            Step::Running => Step::Running,
            Step::Exhausted => Step::Stopped(Stop::GaveUp),
            Step::Stopped(reason) => Step::Stopped(reason),
            Step::Solved(path) => {
                path.moves()
                    .iter()
                    .for_each(|step| self.so_far.path.push(self.space, step.clone()));
                self.so_far
                    .stages
                    .push(Stage { length: path.moves().len(), stats: search.stats() });
                self.current = self
                    .schedule
                    .get(number + 1)
                    .map(|stage| (self.begin)(stage, self.so_far.path.end()));
                Step::Running
            }
        }
    }

    fn stats(&self) -> Stats {
        let mut total = self.current.as_ref().map(Search::stats).unwrap_or_default();
        self.so_far.stages.iter().for_each(|stage| total += stage.stats);
        total
    }

    fn frontier(&self) -> usize {
        self.current.as_ref().map_or(0, Search::frontier)
    }

    fn footprint(&self) -> u64 {
        self.current.as_ref().map_or(0, Search::footprint)
    }

    fn best(&self) -> Option<Self::Solution> {
        Some(self.so_far.clone())
    }
}
