//! Turns a [`Method`] into a search, and runs it.
//!
//! Each engine is compiled anew for each type of puzzle, which is much of a build's time. So the goal,
//! the merging and the observer have one type each, and the algorithms that share an engine share its
//! code. Those without a heuristic are also shared by all the heuristics of a puzzle.

use super::instance::OptionalMerging;
use super::method::{Blind, Informed, Kind};
use super::recorder::Recorder;
use super::{Instance, Method, Trace, Unsupported};
use crate::algorithm::{BestFirst, Depth, Descent, Priority, Sweep};
use crate::driver::report;
use crate::space::blind;
use crate::{
    Algorithm, Beam, Bidirectional, Expansion, Goal, Heuristic, IdaStar, Limits, Memory, Observer,
    Outcome, PathIn, Report, Reversible, Search, Stats, Step,
};

impl Method {
    /// Searches `instance`, and records up to `traced` of the first expansions. The heuristic is
    /// ignored by a method that takes none. A method that needs more than the instance has is refused.
    pub fn run<S: Instance>(
        &self,
        instance: &S,
        heuristic: impl Heuristic<S> + Clone,
        limits: &Limits,
        traced: usize,
    ) -> Result<(Report<PathIn<S>>, Trace), Unsupported> {
        let (report, (trace, _)) = self.run_keeping_states(instance, heuristic, limits, traced)?;
        Ok((report, trace))
    }

    /// As [`run`](Self::run), with the state of each of the trace's labels.
    #[expect(clippy::type_complexity)]
    pub fn run_keeping_states<S: Instance>(
        &self,
        instance: &S,
        heuristic: impl Heuristic<S> + Clone,
        limits: &Limits,
        traced: usize,
    ) -> Result<(Report<PathIn<S>>, (Trace, Vec<S::State>)), Unsupported> {
        let lacks = |what| Unsupported::Unsuitable(format!("{self} needs a puzzle with {what}"));
        let merging = OptionalMerging(match self.merges {
            true => Some(instance.symmetries().ok_or_else(|| lacks("symmetries"))?.0),
            false => None,
        });
        let copy = (traced > 0 && self.is_informed()).then(|| heuristic.clone());
        let estimate = |state: &S::State| copy.as_ref().map_or(0, |it| it.estimate(state).0);
        let recorder = Recorder::new(instance, self.kind, merging, &estimate, traced);
        let mut run = Run { instance, merging, limits, recorder };
        let report = match self.kind {
            Kind::Blind(kind) => run.blind(kind),
            Kind::Informed(kind) => run.informed(kind, heuristic),
            Kind::Bidirectional => {
                let backward = instance
                    .backward_search()
                    .ok_or_else(|| lacks("a list of its goals, and moves that can be reversed"))?;
                (backward.meet)(&mut run, backward.goals)
            }
        };
        let path = if let Outcome::Solved(path) = report.outcome() { path.states() } else { &[] };
        let trace = run.recorder.finish(path, report.stats().expanded);
        Ok((report, trace))
    }
}

/// What all the algorithms need for one run.
pub(super) struct Run<'a, S: Instance> {
    instance: &'a S,
    merging: OptionalMerging<S>,
    limits: &'a Limits,
    recorder: Recorder<'a, S>,
}

struct GoalOf<'a, S>(&'a S);

impl<S: Instance> Goal<S::State> for GoalOf<'_, S> {
    #[inline]
    fn is_reached(&self, state: &S::State) -> bool {
        self.0.is_goal(state)
    }
}

impl<S: Instance> Run<'_, S> {
    fn blind(&mut self, kind: Blind) -> Report<PathIn<S>> {
        let Self { instance, merging, .. } = *self;
        let (starts, goal) = (vec![instance.start()], GoalOf(instance));
        let (memory, depth) = match kind {
            Blind::DepthFirst(memory) => (memory, Depth::Fixed(usize::MAX)),
            Blind::IterativeDeepening(memory) => (memory, Depth::Growing),
            Blind::BreadthFirst => return self.drive(Sweep::new(instance, starts, goal, merging)),
            Blind::Dijkstra => {
                let search = BestFirst::new(instance, starts, goal, blind, merging, Priority::SUM);
                return self.drive(search);
            }
        };
        self.drive(Descent::new(instance, starts, goal, memory, merging, depth))
    }

    fn informed(&mut self, kind: Informed, heuristic: impl Heuristic<S>) -> Report<PathIn<S>> {
        let Self { instance, merging, .. } = *self;
        let (starts, goal) = (vec![instance.start()], GoalOf(instance));
        let priority = match kind {
            Informed::Greedy => Priority::ESTIMATE,
            Informed::AStar => Priority::SUM,
            Informed::WeightedAStar(weight) => Priority::weighted(weight),
            Informed::IdaStar(memory) => {
                let algorithm = IdaStar::new(heuristic).with_path_check(memory == Memory::Path);
                return self.drive(algorithm.search_from(instance, starts, goal));
            }
            Informed::Beam(width) => {
                let width = usize::try_from(width).unwrap_or(usize::MAX);
                let algorithm = Beam::new(heuristic, width).with_merging(merging);
                return self.drive(algorithm.search_from(instance, starts, goal));
            }
        };
        self.drive(BestFirst::new(instance, starts, goal, heuristic, merging, priority))
    }

    pub(super) fn bidirectional(&mut self, goals: Vec<S::State>) -> Report<PathIn<S>>
    where
        S: Reversible,
    {
        self.recorder.predecessors = |instance, state, visit| instance.predecessors(state, visit);
        let algorithm = Bidirectional::new()
            .with_least_cost(self.instance.least_cost())
            .with_merging(self.merging);
        self.drive(algorithm.search(self.instance, vec![self.instance.start()], goals))
    }

    fn drive(
        &mut self,
        mut search: impl Search<State = S::State, Solution = PathIn<S>>,
    ) -> Report<PathIn<S>> {
        let mut recorded = Recorded { engine: &mut search, recorder: &mut self.recorder };
        report(&mut recorded, self.limits, |_| {}, S::KEEPS_BEST)
    }
}

/// Any search of `S`, so that the driver is compiled once for them all.
trait Engine<S: Instance> {
    fn advance(&mut self, fuel: u64, recorder: &mut Recorder<'_, S>) -> Step<PathIn<S>>;
    /// Its stats, the size of its frontier and its footprint.
    fn measures(&self) -> (Stats, usize, u64);
    fn best_path(&self) -> Option<PathIn<S>>;
}

impl<S: Instance, T: Search<State = S::State, Solution = PathIn<S>>> Engine<S> for T {
    fn advance(&mut self, fuel: u64, recorder: &mut Recorder<'_, S>) -> Step<PathIn<S>> {
        let is_recording = recorder.is_recording();
        let fuel = if is_recording { 1 } else { fuel };
        let step = self.step_observed(fuel, &mut |seen: Expansion<'_, S::State>| {
            if is_recording {
                recorder.observe(seen);
            }
        });
        if is_recording {
            recorder.record(&|| self.waiting(), self.bound());
        }
        step
    }

    fn measures(&self) -> (Stats, usize, u64) {
        (self.stats(), self.frontier(), self.footprint())
    }

    fn best_path(&self) -> Option<PathIn<S>> {
        self.best()
    }
}

struct Recorded<'r, 'a, S: Instance> {
    engine: &'r mut dyn Engine<S>,
    recorder: &'r mut Recorder<'a, S>,
}

impl<S: Instance> Search for Recorded<'_, '_, S> {
    type State = S::State;
    type Solution = PathIn<S>;

    fn step_observed(&mut self, fuel: u64, _: &mut impl Observer<S::State>) -> Step<PathIn<S>> {
        self.engine.advance(fuel, self.recorder)
    }

    fn stats(&self) -> Stats {
        self.engine.measures().0
    }

    fn frontier(&self) -> usize {
        self.engine.measures().1
    }

    fn footprint(&self) -> u64 {
        self.engine.measures().2 + self.recorder.footprint()
    }

    fn best(&self) -> Option<PathIn<S>> {
        self.engine.best_path()
    }
}
