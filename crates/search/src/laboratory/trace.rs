//! The first steps of a search: the tree of the nodes that it generated, and its frontier after each expansion.

use super::Label;

/// The record of a search's first expansions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// Each state that a node has.
    pub labels: Vec<Label>,
    /// In the order of their generation, so each comes after its parent.
    pub nodes: Vec<TraceNode>,
    /// In the order of their expansion.
    pub steps: Vec<TraceStep>,
    /// The expansions of the whole search.
    pub expanded: u64,
}

/// One node of a [`Trace`]. Costs are in the puzzle's own unit.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceNode {
    /// Its state's place among the labels.
    pub state: usize,
    /// Equal for the nodes that the search takes for the same state.
    pub class: usize,
    /// Its parent's place among the nodes. A search from both ends, or in iterations, has several roots.
    pub parent: Option<usize>,
    /// The cost of the path from its root.
    pub g: f64,
    /// The estimate: 0 if the algorithm takes no heuristic, and infinite at a dead end.
    pub h: f64,
    /// What the algorithm makes of the two.
    pub f: f64,
    /// Whether it was reached from a goal.
    pub is_backward: bool,
    /// Whether it lies on the path that was found.
    pub is_on_path: bool,
}

/// One expansion.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceStep {
    /// The node that was expanded.
    pub node: usize,
    /// How many nodes there were afterwards.
    pub nodes: usize,
    /// The nodes that then waited, in the order in which they would be taken.
    pub frontier: Vec<usize>,
    /// The limit on depth or on f of its iteration.
    pub bound: Option<f64>,
}

/// What has become of a node after some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was expanded in this step, from 0.
    Expanded(usize),
    /// The search ended at it.
    End,
    /// It is in the frontier.
    Waiting,
    /// It was dropped, since another node has its state.
    Duplicate,
    /// It was dropped for lying past a bound, outside a beam or at a dead end.
    Cut,
}

impl Trace {
    /// For each node that the first `steps` generated: its fate after them, and whether it was expanded
    /// though its state had been already.
    pub fn fates(&self, steps: usize) -> Vec<(Fate, bool)> {
        let steps = &self.steps[..steps];
        let nodes = &self.nodes[..steps.last().map_or(self.nodes.len().min(1), |last| last.nodes)];
        let mut fates = vec![(Fate::Cut, false); nodes.len()];
        for &node in steps.last().iter().flat_map(|last| &last.frontier) {
            fates[node].0 = Fate::Waiting;
        }
        if steps.len() as u64 == self.expanded {
            for (fate, _) in fates.iter_mut().zip(nodes).filter(|(_, node)| node.is_on_path) {
                fate.0 = Fate::End;
            }
        }
        // States are duplicates only within one tree. Iterations start afresh, and so do the two ends.
        let mut keys: Vec<(usize, usize)> = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            let root = if node.is_backward { usize::MAX } else { place };
            keys.push((node.parent.map_or(root, |parent| keys[parent].0), node.class));
        }
        let mut taken = hashbrown::HashSet::with_hasher(foldhash::fast::FixedState::default());
        for (number, step) in steps.iter().enumerate() {
            fates[step.node] = (Fate::Expanded(number), !taken.insert(keys[step.node]));
        }
        taken.extend(keys.iter().zip(&fates).filter(|(_, it)| it.0 != Fate::Cut).map(|it| it.0));
        for (fate, key) in fates.iter_mut().zip(&keys) {
            if fate.0 == Fate::Cut && taken.contains(key) {
                fate.0 = Fate::Duplicate;
            }
        }
        fates
    }
}
