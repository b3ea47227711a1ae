//! Whether a heuristic is admissible and consistent.
//!
//! The states are written out as a graph, breadth first, and Dijkstra's algorithm from the goals gives
//! each one's distance. Every edge of that graph is a real move, so a counterexample in it is real even if a
//! limit has left the graph incomplete. Its distances may then be too long, and only those within the
//! *horizon* are known to be true.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::time::Duration;

use super::{Instance, scaled};
use crate::driver::room_for;
use crate::store::{Entry, Id, Store};
use crate::{Limits, Meter, Reservation, Stats, Step, Stop};

const FAR: u64 = u64::MAX;
const MOST_SPANS: usize = 500;
/// What judging takes for each state, and for each move.
const JUDGING_BYTES: (u64, u64) = (32, 24);

/// The states that a check covers.
pub enum Scope<State> {
    /// All that moves lead to from these.
    From(Vec<State>),
    /// Where every move can be taken back: all around these, which are all the goals, and then all
    /// around the start. What a limit leaves of this has true distances.
    AroundGoals(Vec<State>),
}

impl<State> Scope<State> {
    /// That of a puzzle whose moves can all be taken back.
    pub fn of_reversible<S: Instance<State = State>>(instance: &S) -> Self {
        let goals = instance.backward_search().map(|it| it.goals).filter(|it| !it.is_empty());
        goals.map_or_else(|| Self::From(vec![instance.start()]), Self::AroundGoals)
    }
}

/// A state whose estimate is more than it may be. Amounts are in the puzzle's own unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Overestimate {
    /// The state, on one line.
    pub state: String,
    /// Its estimate, which may be infinite.
    pub estimate: f64,
    /// The cost of a path to a goal, or of the move to `next`.
    pub cost: f64,
    /// The state after a move that lowers the estimate too far, with its estimate.
    pub next: Option<(String, f64)>,
    /// Whether `state` is a goal.
    pub is_goal: bool,
}

/// What a check of a heuristic has found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audit {
    /// What ended it before all the states were seen.
    pub stop: Option<Stop>,
    /// `expanded` counts the states whose moves were checked.
    pub stats: Stats,
    /// The states whose estimate was set against their true distance, which may be infinite.
    pub measured: u64,
    /// The mean of the estimate over the true distance, where both are finite and the distance is not 0.
    pub mean_ratio: Option<f64>,
    /// For the nearest true distances: each, with the least and the greatest finite estimate there.
    pub spans: Vec<[f64; 3]>,
    /// The state nearest to a goal whose estimate passes the cost of a path to one.
    pub inadmissible: Option<Overestimate>,
    /// The goal whose estimate is not 0, or the move nearest to a goal that lowers it by more than its cost.
    pub inconsistent: Option<Overestimate>,
}

/// A heuristic to check.
pub struct Estimates<'a, State> {
    /// `u64::MAX` stands for infinity.
    pub of: &'a dyn Fn(&State) -> u64,
    /// How many more decimal places its values have than the puzzle's costs.
    pub finer: u32,
    /// Whether costs and estimates were rounded to their last place. Each move is then allowed one unit.
    pub is_rounded: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    to: Id,
    cost: u64,
}

/// The states by number. Those before `expanded` have all their moves among the edges.
#[derive(Default)]
struct Graph {
    estimates: Vec<u64>,
    goals: Vec<Id>,
    edges: Vec<Edge>,
    expanded: usize,
}

impl Audit {
    /// The part of a time limit that goes to writing out the graph. Judging it takes less.
    pub fn time_to_explore(limit: Duration) -> Duration {
        limit / 2
    }

    /// Checks `estimates` on the states of `scope`, or on as many as the limits allow.
    pub fn of<S: Instance>(
        instance: &S,
        estimates: &Estimates<'_, S::State>,
        scope: Scope<S::State>,
        limits: &Limits,
    ) -> Self {
        let limits = limits
            .time()
            .into_iter()
            .fold(limits.clone(), |it, all| it.with_time(Self::time_to_explore(all)));
        let (mut meter, mut graph) = (Meter::start(&limits), Graph::default());
        let mut store = Store::new(instance.heap_bytes(&instance.start()));
        let (seeds, later) = match scope {
            Scope::From(seeds) => (seeds, None),
            Scope::AroundGoals(goals) => (goals, Some(instance.start())),
        };
        // Without its goals, the graph has no true distances short of its end.
        let least_expanded = if later.is_some() { seeds.len() } else { usize::MAX };
        let unit = 10_u64.pow(estimates.finer);
        let mut held = None;
        let explore = || {
            let held = held.insert(Reservation::new(meter.memory(), 0)?);
            let mut meet = |store: &mut Store<S::State>, graph: &mut Graph, state| {
                while let Some(step) = store.tidy::<()>() {
                    if let Step::Stopped(stop) = step {
                        return Err(stop);
                    }
                }
                held.resize(store.footprint() + graph.footprint())?;
                let id = match store.add(state, None, 0) {
                    Entry::Known(id) => return instance.halted().map_or(Ok(id), Err),
                    Entry::New(id) => id,
                };
                let (estimate, is_goal) =
                    ((estimates.of)(store.state(id)), instance.is_goal(store.state(id)));
                instance.halted().map_or(Ok(()), Err)?;
                graph.estimates.push(estimate);
                graph.goals.extend(is_goal.then_some(id));
                Ok(id)
            };
            for seeds in [seeds, Vec::from_iter(later)] {
                for seed in seeds {
                    meet(&mut store, &mut graph, seed)?;
                }
                while graph.expanded < store.len() {
                    meter.expand()?;
                    let (from, mut children) = (graph.expanded as Id, Vec::new());
                    let state = store.state(from);
                    instance.moves(state, |it| {
                        children.push((instance.apply(state, &it), instance.cost(state, &it)))
                    });
                    instance.halted().map_or(Ok(()), Err)?;
                    meter.generate(children.len() as u64);
                    for (child, cost) in children {
                        let to = meet(&mut store, &mut graph, child)?;
                        graph.edges.push(Edge { from, to, cost: cost.saturating_mul(unit) });
                    }
                    graph.expanded += 1;
                }
            }
            Ok(())
        };
        let stop = explore().err();
        let stats = Stats {
            expanded: graph.expanded as u64,
            peak_states: store.len() as u64,
            ..meter.stats()
        };
        let places = instance.decimal_places() + estimates.finer;
        let label = |id| instance.label(store.state(id)).typed;
        let has_horizon = graph.expanded >= least_expanded;
        Self {
            stop,
            stats,
            ..graph.judge(stop.is_none(), has_horizon, estimates.is_rounded, places, &label)
        }
    }
}

impl Graph {
    fn footprint(&self) -> u64 {
        room_for(&self.estimates)
            + room_for(&self.goals)
            + room_for(&self.edges)
            + JUDGING_BYTES.0 * self.estimates.len() as u64
            + JUDGING_BYTES.1 * self.edges.len() as u64
    }

    /// Each state's least cost to a goal along the edges, and the moves of that path.
    fn distances(&self) -> Vec<(u64, u64)> {
        // The edges into each state form a linked list.
        let mut last_into = vec![usize::MAX; self.estimates.len()];
        let edges = self.edges.iter().enumerate();
        let earlier: Vec<usize> = edges
            .map(|(place, edge)| std::mem::replace(&mut last_into[edge.to as usize], place))
            .collect();
        let mut distances = vec![(FAR, 0); self.estimates.len()];
        self.goals.iter().for_each(|&goal| distances[goal as usize] = (0, 0));
        let mut open: BinaryHeap<_> = self.goals.iter().map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((queued, state))) = open.pop() {
            let ((distance, moves), mut place) =
                (distances[state as usize], last_into[state as usize]);
            while let Some(edge) = self.edges.get(place).filter(|_| queued == distance) {
                let total = distance.saturating_add(edge.cost);
                if total < distances[edge.from as usize].0 {
                    distances[edge.from as usize] = (total, moves + 1);
                    open.push(Reverse((total, edge.from)));
                }
                place = earlier[place];
            }
        }
        distances
    }

    fn judge(
        &self,
        is_whole: bool,
        has_horizon: bool,
        is_rounded: bool,
        places: u32,
        label: &dyn Fn(Id) -> String,
    ) -> Audit {
        let (distances, slack) = (self.distances(), u64::from(is_rounded));
        let (distance, estimate) =
            (|id: Id| distances[id as usize].0, |id: Id| self.estimates[id as usize]);
        // A cheaper path from outside the expanded states would enter them at a state that has a move out.
        let leaving = self.edges.iter().filter(|edge| edge.to as usize >= self.expanded);
        let horizon = match is_whole {
            true => Some(FAR),
            false => leaving.map(|edge| distance(edge.from)).min().filter(|_| has_horizon),
        };
        let states = || 0..self.estimates.len() as Id;
        let measured = states()
            .take(self.expanded)
            .filter(|&id| horizon.is_some_and(|most| distance(id) <= most));
        let rated =
            measured.clone().filter(|&id| (1..FAR).contains(&distance(id)) && estimate(id) != FAR);
        let (sum, count) = rated.fold((0.0, 0), |(sum, count), id| {
            (sum + estimate(id) as f64 / distance(id) as f64, count + 1)
        });

        let amount = |units| if units == FAR { f64::INFINITY } else { scaled(units, places) };
        let mut spans = BTreeMap::new();
        for id in measured.clone().filter(|&id| distance(id) != FAR && estimate(id) != FAR) {
            let (least, most) = spans.entry(distance(id)).or_insert((FAR, 0));
            (*least, *most) = (estimate(id).min(*least), estimate(id).max(*most));
            if spans.len() > MOST_SPANS {
                spans.pop_last();
            }
        }
        let fault = |id: Id, cost: u64, next: Option<Id>| Overestimate {
            state: label(id),
            estimate: amount(estimate(id)),
            cost: amount(cost),
            next: next.map(|next| (label(next), amount(estimate(next)))),
            is_goal: self.goals.contains(&id),
        };
        let too_high = states().filter(|&id| {
            let (distance, moves) = distances[id as usize];
            estimate(id) > distance.saturating_add(slack * moves)
        });
        let too_steep = self.edges.iter().filter(|edge| {
            estimate(edge.from) > estimate(edge.to).saturating_add(edge.cost).saturating_add(slack)
        });
        let inconsistent = match self.goals.iter().find(|&&goal| estimate(goal) > 0) {
            Some(&goal) => Some(fault(goal, 0, None)),
            None => too_steep
                .min_by_key(|edge| (distance(edge.from), distance(edge.to)))
                .map(|edge| fault(edge.from, edge.cost, Some(edge.to))),
        };
        Audit {
            measured: measured.count() as u64,
            mean_ratio: (count > 0).then(|| sum / f64::from(count)),
            inadmissible: too_high
                .min_by_key(|&id| distance(id))
                .map(|id| fault(id, distance(id), None)),
            inconsistent,
            spans: spans
                .into_iter()
                .map(|(distance, (least, most))| [distance, least, most].map(amount))
                .collect(),
            ..Audit::default()
        }
    }
}
