//! The search of a tree that is written out: its steps, what it prunes, and trees to practise on.

use unriddle_search::{Halt, Meter, Mismatch, Random, Stop};
use unriddle_text::{InputError, grouped};

use super::{
    Algorithm, Bound, Decision, Game, MOST_NODES, Node, Position, Record, Side, Tree, Visit,
    Window, search,
};

/// A node, as the moves that lead to it from the root. Each is counted from 1, from the left.
pub type Path = Vec<usize>;

impl<'a> Game for &'a Tree {
    type State = &'a Node;
    type Move = usize;
    type Error = Stop;

    fn position(&self, node: &&'a Node, depth: usize) -> Result<Position<usize>, Stop> {
        Ok(match node {
            Node::Leaf(value) => Position::Leaf(*value),
            Node::Choice(all) => {
                Position::Choice(self.side.after(depth), (1..=all.len()).collect())
            }
        })
    }

    fn apply(&self, node: &&'a Node, step: &usize) -> Result<&'a Node, Stop> {
        Ok(&node.children()[step - 1])
    }

    fn name(&self, _: &&'a Node, _: Option<&usize>) -> Result<String, Stop> {
        Ok(String::new())
    }
}

/// A tree, with the whole record of its search.
#[derive(Clone, Debug)]
pub struct Solution {
    /// What was searched.
    pub tree: Tree,
    /// The principal variation.
    pub line: Path,
    /// Its root has the value.
    pub record: Record,
}

/// What happens in a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The search comes down to the node.
    Enter,
    /// The node gets the value of its child of this number, which is a leaf.
    Leaf(usize, f64),
    /// The node gets the value, or the bound, that its child of this number has come to.
    Return(usize, f64, Bound),
    /// The node's children of these numbers are cut off.
    Cut(std::ops::RangeInclusive<usize>),
}

/// One line of a search that is worked by hand.
#[derive(Clone, Debug)]
pub struct Step {
    /// Where the search stands.
    pub node: Path,
    /// Who chooses there.
    pub side: Side,
    /// What happens there.
    pub event: Event,
    /// The node's best value after it, if there is one yet.
    pub value: Option<f64>,
    /// The node's window before it and after it.
    pub windows: [Window; 2],
}

impl Solution {
    /// The nodes that were cut off, from left to right. Nothing under them was seen either.
    pub fn pruned(&self) -> Vec<(Path, &Node)> {
        fn gather<'a>(
            at: &mut Path,
            visit: &Visit,
            node: &'a Node,
            all: &mut Vec<(Path, &'a Node)>,
        ) {
            for (place, child) in node.children().iter().enumerate() {
                at.push(place + 1);
                match visit.children.get(place) {
                    Some(seen) => gather(at, seen, child, all),
                    None => all.push((at.clone(), child)),
                }
                at.pop();
            }
        }
        let mut all = Vec::new();
        gather(&mut Vec::new(), &self.record.root, &self.tree.root, &mut all);
        all
    }

    /// The first `most` steps, and how many there are.
    pub fn steps(&self, most: usize) -> (Vec<Step>, usize) {
        fn replay(at: &mut Path, visit: &Visit, emit: &mut dyn FnMut(&Path, Step)) {
            let Some(side) = visit.side else { return };
            let step =
                |event, value, windows| Step { node: Vec::new(), side, event, value, windows };
            emit(at, step(Event::Enter, None, [visit.entered; 2]));
            let mut best = -side.ideal();
            for (number, child) in (1..).zip(&visit.children) {
                at.push(number);
                replay(at, child, emit);
                at.pop();
                best = side.better(best, child.value);
                let event = match child.side {
                    Some(_) => Event::Return(number, child.value, child.bound),
                    None => Event::Leaf(number, child.value),
                };
                let after = visit.children.get(number).map_or(visit.left, |next| next.entered);
                emit(at, step(event, Some(best), [child.entered, after]));
            }
            if visit.cut > 0 {
                let cut = visit.children.len() + 1..=visit.children.len() + visit.cut;
                emit(at, step(Event::Cut(cut), Some(best), [visit.left; 2]));
            }
        }
        let (mut steps, mut count) = (Vec::new(), 0);
        replay(&mut Vec::new(), &self.record.root, &mut |at, step| {
            steps.extend((count < most).then(|| Step { node: at.clone(), ..step }));
            count += 1;
        });
        (steps, count)
    }

    /// Whether every node of the principal variation has the root's value, by the definition.
    fn is_right(&self) -> bool {
        let (mut node, mut side, value) = (&self.tree.root, self.tree.side, self.record.root.value);
        let keeps_the_value = |step: &usize| {
            (node, side) = (&node.children()[step - 1], side.after(1));
            node.value(side) == value
        };
        self.tree.root.value(self.tree.side) == value && self.line.iter().all(keeps_the_value)
    }
}

/// Searches `tree`, and checks the result.
pub fn solve(tree: Tree, algorithm: Algorithm, meter: &mut Meter) -> Result<Solution, Halt> {
    let Decision { line, record } = search(&&tree, &tree.root, algorithm, MOST_NODES, meter)?;
    let solution = Solution { tree, line, record };
    match solution.is_right() {
        true => Ok(solution),
        false => Err(Mismatch::new("the best play does not keep the minimax value").into()),
    }
}

/// A full tree of `depth` moves with `branching` at each node, in which alpha-beta prunes, with its search.
///
/// The leaves are different whole numbers from 1, so neither the best move nor a cut hangs on a rule for
/// ties.
pub fn generate(
    (depth, branching): (u32, u32),
    side: Side,
    seed: u64,
    meter: &mut Meter,
) -> Result<Result<Solution, Halt>, InputError> {
    /// A small tree still draws its leaves from this many numbers.
    const FEWEST_VALUES: usize = 20;
    let width = branching as usize;
    let nodes =
        (0..=depth.min(64)).map(|it| width.saturating_pow(it)).fold(0, usize::saturating_add);
    if depth < 2 || branching < 2 {
        return Err(InputError::new(
            "nothing can be pruned; expected a depth and branching from 2",
        ));
    }
    if nodes > MOST_NODES {
        return Err(InputError::new(format!(
            "a tree of depth {depth} and branching {branching} is past the limit of {} nodes",
            grouped(MOST_NODES)
        )));
    }
    let (mut random, leaves) = (Random::new(seed), width.pow(depth));
    let mut values: Vec<usize> = (1..=leaves.max(FEWEST_VALUES)).collect();
    // Even of the smallest trees, two in three have a cut.
    loop {
        (1..values.len()).for_each(|place| values.swap(place, random.below(place + 1)));
        let root = full(&values[..leaves], width);
        match solve(Tree { root, side }, Algorithm::AlphaBeta, meter) {
            Ok(solution) if solution.record.root.leaves_seen == leaves as u64 => {}
            result => return Ok(result),
        }
    }
}

fn full(values: &[usize], branching: usize) -> Node {
    match values {
        [value] => Node::Leaf(*value as f64),
        _ => Node::Choice(
            values.chunks(values.len() / branching).map(|part| full(part, branching)).collect(),
        ),
    }
}
