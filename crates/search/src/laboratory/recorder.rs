//! Watches a search's first expansions, and makes a [`Trace`] of them.
//!
//! The engines tell only which node they expand and which nodes wait, each by its parent and its state.
//! The recorder generates the children again, so that a search which is not traced does nothing for it.
//! [`Tree`] knows states only as numbers, and so is compiled once for all puzzles.

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashSet};

use super::instance::OptionalMerging;
use super::method::{Blind, Informed, Kind};
use super::{Instance, Label, Trace, TraceNode, TraceStep, scaled};
use crate::driver::{Waiting, room_for};
use crate::{Expansion, Memory, Merging};

/// Recording ends before the nodes and the frontiers of all the steps together pass this number.
const MOST_RECORDED: usize = 500_000;
/// What a node takes in the tree and its index, and then in the trace.
const NODE_BYTES: usize = 256;

/// These stand for the parent of the roots at the start, and of those at the goals.
const ROOTS: [usize; 2] = [usize::MAX, usize::MAX - 1];

/// A state's place among those that have been met, and the place of the state that stands for its class.
type Known = (usize, usize);

struct Node {
    state: Known,
    parent: Option<usize>,
    cost: u64,
    is_backward: bool,
    is_expanded: bool,
}

struct Tree {
    kind: Kind,
    nodes: Vec<Node>,
    steps: Vec<TraceStep>,
    /// The node that each of the engine's ids last stood for.
    latest: HashMap<u64, usize, FixedState>,
    /// The children of a node that have one class.
    twins: HashMap<(usize, usize), Vec<usize>, FixedState>,
    /// The classes that have been expanded.
    visited: HashSet<usize, FixedState>,
    /// The nodes in the frontiers of all the steps.
    listed: usize,
}

impl Tree {
    fn add(&mut self, state: Known, parent: Option<usize>, cost: u64, is_backward: bool) -> usize {
        let place = self.nodes.len();
        let cost = parent.map_or(0, |parent| self.nodes[parent].cost).saturating_add(cost);
        self.nodes.push(Node { state, parent, cost, is_backward, is_expanded: false });
        self.twins
            .entry((parent.unwrap_or(ROOTS[usize::from(is_backward)]), state.1))
            .or_default()
            .push(place);
        place
    }

    /// The node that the engine means, among those that are not expanded and not `claimed`. Of several
    /// moves to one state, a depth-first search takes each in turn, and the others keep the cheapest.
    fn find(&self, seen: &Waiting<Known>, claimed: &HashSet<usize, FixedState>) -> Option<usize> {
        let is_free = |node: &usize| !self.nodes[*node].is_expanded && !claimed.contains(node);
        let parent = match seen.parent {
            Some(id) => *self.latest.get(&id)?,
            None => ROOTS[usize::from(seen.is_backward)],
        };
        let twins = self.twins.get(&(parent, seen.state.1))?;
        twins.iter().copied().filter(is_free).min_by_key(|&node| match self.kind {
            Kind::Blind(Blind::DepthFirst(_) | Blind::IterativeDeepening(_)) => 0,
            Kind::Blind(Blind::BreadthFirst) | Kind::Informed(Informed::Beam(_)) => {
                self.nodes[node].cost
            }
            _ => self.nodes[node].cost.abs_diff(seen.cost),
        })
    }

    /// As [`find`](Self::find), and adds a root that is new.
    fn resolve(
        &mut self,
        seen: &Waiting<Known>,
        claimed: &HashSet<usize, FixedState>,
    ) -> Option<usize> {
        let found = self.find(seen, claimed);
        found.or_else(|| {
            seen.parent.is_none().then(|| self.add(seen.state, None, 0, seen.is_backward))
        })
    }

    /// Ends the step that expanded `node`. A depth-first engine refuses a state only when its turn comes,
    /// so what it is sure to refuse is left out here.
    fn close(&mut self, node: usize, waiting: &[Waiting<Known>], bound: Option<f64>) {
        let (mut claimed, mut classes) = (HashSet::default(), HashSet::<_, FixedState>::default());
        let mut frontier = Vec::new();
        self.visited.insert(self.nodes[node].state.1);
        for seen in waiting {
            let Some(node) = self.resolve(seen, &claimed) else { continue };
            claimed.insert(node);
            let (class, parent) = (seen.state.1, |&it: &usize| self.nodes[it].parent);
            let mut ancestors = std::iter::successors(parent(&node), parent);
            let is_refused = match self.kind {
                Kind::Blind(Blind::DepthFirst(Memory::Visited)) => {
                    self.visited.contains(&class) || !classes.insert(class)
                }
                Kind::Blind(
                    Blind::DepthFirst(Memory::Path) | Blind::IterativeDeepening(Memory::Path),
                ) => {
                    self.visited.contains(&class)
                        && ancestors.any(|it| self.nodes[it].state.1 == class)
                }
                _ => false,
            };
            frontier.extend((!is_refused).then_some(node));
        }
        self.listed += waiting.len();
        self.steps.push(TraceStep { node, nodes: self.nodes.len(), frontier, bound });
    }

    /// The nodes along the `classes` of a path, from the latest root of its end.
    fn follow(&self, classes: &mut dyn Iterator<Item = usize>, is_backward: bool) -> Vec<usize> {
        let roots = classes
            .next()
            .and_then(|class| self.twins.get(&(ROOTS[usize::from(is_backward)], class)));
        let next = |&parent: &usize| {
            let twins = self.twins.get(&(parent, classes.next()?))?.iter().copied();
            twins.min_by_key(|&it| (!self.nodes[it].is_expanded, self.nodes[it].cost))
        };
        std::iter::successors(roots.and_then(|it| it.last().copied()), next).collect()
    }

    fn finish(
        self,
        labels: Vec<Label>,
        estimates: &[u64],
        places: u32,
        path: &[usize],
        expanded: u64,
    ) -> Trace {
        let node = |it: &Node| {
            let (g, estimate) = (scaled(it.cost, places), estimates[it.state.1]);
            let h = if estimate == u64::MAX { f64::INFINITY } else { scaled(estimate, places) };
            let f = match self.kind {
                Kind::Informed(Informed::Greedy | Informed::Beam(_)) => h,
                _ if h.is_infinite() => h,
                // Twelve digits hide the error of the product.
                Kind::Informed(Informed::WeightedAStar(weight)) => {
                    format!("{:.11e}", g + weight * h).parse().unwrap_or(h)
                }
                _ => scaled(it.cost.saturating_add(estimate), places),
            };
            let Node { state: (state, class), parent, is_backward, .. } = *it;
            TraceNode { state, class, parent, g, h, f, is_backward, is_on_path: false }
        };
        let mut nodes: Vec<TraceNode> = self.nodes.iter().map(node).collect();
        let ahead = self.follow(&mut path.iter().copied(), false);
        for place in ahead.into_iter().chain(self.follow(&mut path.iter().rev().copied(), true)) {
            nodes[place].is_on_path = true;
        }
        Trace { labels, nodes, steps: self.steps, expanded }
    }
}

/// Gives each state before a state, with the cost of its move there.
pub(super) type Predecessors<S> =
    fn(&S, &<S as crate::Space>::State, &mut dyn FnMut(<S as crate::Space>::State, u64));

pub(super) struct Recorder<'a, S: Instance> {
    instance: &'a S,
    merging: OptionalMerging<S>,
    estimate: &'a dyn Fn(&S::State) -> u64,
    pub(super) predecessors: Predecessors<S>,
    /// The steps that are still wanted.
    wanted: usize,
    /// The expansion that the engine has just made, and its id.
    last: Option<(Waiting<S::State>, u64)>,
    states: Vec<S::State>,
    places: HashMap<S::State, usize, FixedState>,
    estimates: Vec<u64>,
    tree: Tree,
}

impl<'a, S: Instance> Recorder<'a, S> {
    pub(super) fn new(
        instance: &'a S,
        kind: Kind,
        merging: OptionalMerging<S>,
        estimate: &'a dyn Fn(&S::State) -> u64,
        wanted: usize,
    ) -> Self {
        let (nodes, steps, latest, twins, visited, listed) = Default::default();
        let tree = Tree { kind, nodes, steps, latest, twins, visited, listed };
        let (last, states, places, estimates) = Default::default();
        let predecessors: Predecessors<S> = |_, _, _| {};
        let mut recorder = Self {
            instance,
            merging,
            estimate,
            predecessors,
            wanted,
            last,
            states,
            places,
            estimates,
            tree,
        };
        if wanted > 0 {
            let start = recorder.know(instance.start());
            recorder.tree.add(start, None, 0, false);
        }
        recorder
    }

    /// While it is, the search must be stepped by one expansion at a time.
    #[inline]
    pub(super) fn is_recording(&self) -> bool {
        self.wanted > 0
    }

    #[cold]
    pub(super) fn observe(
        &mut self,
        Expansion { state, id, parent, cost, is_backward }: Expansion<'_, S::State>,
    ) {
        self.last = Some((Waiting { state: state.clone(), parent, cost, is_backward }, id));
    }

    #[inline(never)]
    fn place(&mut self, state: S::State) -> usize {
        *self.places.entry(state).or_insert_with_key(|state| {
            self.estimates.push((self.estimate)(state));
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    #[inline(never)]
    fn know(&mut self, state: S::State) -> Known {
        let class = self.merging.key(self.instance, state.clone());
        (self.place(state), self.place(class))
    }

    fn named(
        &mut self,
        Waiting { state, parent, cost, is_backward }: Waiting<S::State>,
    ) -> Waiting<Known> {
        Waiting { state: self.know(state), parent, cost, is_backward }
    }

    /// Records the expansion that was just made, if there was one, with the nodes that now wait.
    #[cold]
    pub(super) fn record(
        &mut self,
        waiting: &dyn Fn() -> Vec<Waiting<S::State>>,
        bound: Option<u64>,
    ) {
        let Some((seen, id)) = self.last.take() else { return };
        let (instance, seen) = (self.instance, self.named(seen));
        let Some(node) = self.tree.resolve(&seen, &HashSet::default()) else {
            // The puzzle's moves have changed since the parent was expanded.
            return self.wanted = 0;
        };
        // An engine that merges holds canonical states, and the tree those that the moves really make.
        let (state, mut children) = (&self.states[self.tree.nodes[node].state.0], Vec::new());
        let mut keep = |child, cost| children.push((child, cost));
        match seen.is_backward {
            true => (self.predecessors)(instance, state, &mut keep),
            false => instance
                .moves(state, |it| keep(instance.apply(state, &it), instance.cost(state, &it))),
        }
        let waiting = waiting();
        if self.tree.nodes.len() + self.tree.listed + children.len() + waiting.len() > MOST_RECORDED
        {
            return self.wanted = 0;
        }
        let children: Vec<_> =
            children.into_iter().map(|(it, cost)| (self.know(it), cost)).collect();
        let waiting: Vec<_> = waiting.into_iter().map(|it| self.named(it)).collect();
        if instance.halted().is_some() {
            return self.wanted = 0;
        }
        self.tree.nodes[node].is_expanded = true;
        self.tree.latest.insert(id, node);
        for (child, cost) in children {
            self.tree.add(child, Some(node), cost, seen.is_backward);
        }
        let counts_moves = matches!(self.tree.kind, Kind::Blind(_));
        let places = if counts_moves { 0 } else { instance.decimal_places() };
        self.tree.close(node, &waiting, bound.map(|bound| scaled(bound, places)));
        self.wanted -= 1;
    }

    /// The bytes that it holds.
    pub(super) fn footprint(&self) -> u64 {
        let heap_bytes = self.states.first().map_or(0, |state| self.instance.heap_bytes(state));
        let lists = self.tree.nodes.len() * NODE_BYTES + self.tree.listed * size_of::<usize>();
        3 * room_for(&self.states) + (lists + self.states.len() * heap_bytes) as u64
    }

    /// The trace, and the state of each of its labels. `path` has the solution's states, if there is one.
    #[inline(never)]
    pub(super) fn finish(self, path: &[S::State], expanded: u64) -> (Trace, Vec<S::State>) {
        let Self { instance, merging, states, places, estimates, tree, .. } = self;
        if states.is_empty() {
            return Default::default();
        }
        let class = |state: &S::State| places.get(&merging.key(instance, state.clone())).copied();
        let path: Vec<usize> = path.iter().map(|it| class(it).unwrap_or(usize::MAX)).collect();
        let labels = states.iter().map(|state| instance.label(state)).collect();
        (tree.finish(labels, &estimates, instance.decimal_places(), &path, expanded), states)
    }
}
