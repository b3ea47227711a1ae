//! `tree solve`.

use unriddle_classics::tree::{self, Algorithm, Bound, Event, Path, Tree, present};
use unriddle_search::Halt;

use super::{Number, SideName};
use crate::families::laboratory::StepCount;
use crate::families::prelude::*;

/// What a node takes in the record and in the answer, and what each move of a path takes there.
const BYTES_PER_NODE: usize = 200;
const BYTES_PER_MOVE: usize = 24;
const BYTES_PER_STEP: usize = 3000;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reading {
    /// Who moves first [default: max, unless a line above the tree says MIN to move]
    root: Option<SideName>,
}

impl Reader for Reading {
    type Puzzle = Tree;
    const INPUT: Option<&str> = Some("a game tree, as nested lists of the leaves' values");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Tree>> + 'a {
        tree::read(input.text, self.root.map(Into::into))
    }

    fn weigh(tree: &Tree) -> Weight {
        Weight { bytes: tree.root().size(0).0 * 2 * size_of::<tree::Node>(), ..Weight::default() }
    }
}

/// Find a game tree's value and best move, and what alpha-beta prunes. It goes from left to right, and
/// cuts as soon as alpha >= beta
#[derive(Deserialize, JsonSchema)]
pub(super) struct SolveOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// The search [default: alphabeta]
    algorithm: Option<Spelled<Algorithm>>,
    /// Give the steps of the search: the first 200, or the first N
    steps: Option<Spelled<StepCount>>,
}

/// The search of a game tree. A node is named by the moves that lead to it, each counted from 1.
#[derive(Serialize, JsonSchema)]
pub(super) struct Solution {
    #[serde(flatten)]
    found: Option<Findings>,
    /// The tree, as JSON.
    tree: String,
    /// Who moves first.
    root: SideName,
    /// The search that ran.
    algorithm: String,
    /// The steps, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<TreeStep>>,
    /// How many steps the whole search takes, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    step_count: Option<usize>,
}

/// What the search of a tree has found.
#[derive(Serialize, JsonSchema)]
pub(super) struct Findings {
    /// The root's minimax value.
    value: Number,
    /// The root's best move, counted from 1. Of equal moves it is the first.
    best_move: usize,
    /// The best move, the best reply, and so on to a leaf.
    principal_variation: Path,
    /// The leaves that the tree has.
    leaves: usize,
    /// Those that the search saw.
    leaves_seen: u64,
    /// The nodes that were cut off, with all under them.
    pruned: Vec<Path>,
    /// The values of the leaves that were not seen, from left to right.
    pruned_leaves: Vec<Number>,
}

impl Findings {
    pub fn of(solution: &tree::Solution) -> Self {
        let (root, pruned) = (&solution.record.root, solution.pruned());
        Self {
            value: Number(root.value),
            best_move: root.best + 1,
            principal_variation: solution.line.clone(),
            leaves: solution.tree.root().leaves().len(),
            leaves_seen: root.leaves_seen,
            pruned_leaves: pruned.iter().flat_map(|it| it.1.leaves()).map(Number).collect(),
            pruned: pruned.into_iter().map(|it| it.0).collect(),
        }
    }
}

/// One step of the search of a game tree.
#[derive(Serialize, JsonSchema)]
struct TreeStep {
    /// The search comes down to the node, sees a leaf of it, returns to it, or cuts off its other moves.
    #[schemars(extend("enum" = ["enter", "leaf", "return", "cut"]))]
    event: &'static str,
    /// Where the search stands. The root is the empty list.
    node: Path,
    /// Who chooses there.
    side: SideName,
    /// The node's move that has been searched or, for a cut, the first that is cut off.
    child: Option<usize>,
    /// The value that the child gives.
    returned: Option<Number>,
    /// Whether that is the child's minimax value, or only a lower or an upper bound on it.
    #[schemars(extend("enum" = ["exact", "lower", "upper", null]))]
    bound: Option<&'static str>,
    /// The node's best value so far.
    value: Option<Number>,
    /// Alpha after the step, unless it is minus infinity.
    alpha: Option<Number>,
    /// Beta after the step, unless it is infinity.
    beta: Option<Number>,
    /// The step in words.
    explanation: String,
}

fn step(step: &tree::Step) -> TreeStep {
    let (event, child, returned) = match step.event {
        Event::Enter => ("enter", None, None),
        Event::Leaf(child, value) => ("leaf", Some(child), Some((value, Bound::Exact))),
        Event::Return(child, value, bound) => ("return", Some(child), Some((value, bound))),
        Event::Cut(ref children) => ("cut", Some(*children.start()), None),
    };
    let finite = |value: f64| value.is_finite().then_some(Number(value));
    TreeStep {
        event,
        node: step.node.clone(),
        side: step.side.into(),
        child,
        returned: returned.map(|it| Number(it.0)),
        bound: returned.map(|it| match it.1 {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        }),
        value: step.value.map(Number),
        alpha: finite(step.windows[1].alpha),
        beta: finite(step.windows[1].beta),
        explanation: present::explanation(step),
    }
}

/// Takes room for the record of the search of `tree`, and for its [`Findings`].
pub(super) fn reserve(tree: &Tree, job: &Job) -> Result<(), Failure> {
    let (nodes, depths) = tree.root().size(0);
    job.reserve(nodes, BYTES_PER_NODE).and_then(|()| job.reserve(depths, BYTES_PER_MOVE))
}

pub(super) fn answer(options: &SolveOptions, tree: Tree, job: &Job) -> Answered<Solution> {
    reserve(&tree, job)?;
    let (algorithm, mut meter) =
        (*options.algorithm.unwrap_or_default(), Meter::start(&job.limits));
    let mut answer = Solution {
        found: None,
        tree: tree.root().to_string(),
        root: tree.side().into(),
        algorithm: algorithm.to_string(),
        steps: None,
        step_count: None,
    };
    let solution = match tree::solve(tree, algorithm, &mut meter).map_err(Halt::into_stop) {
        Ok(solution) => solution,
        Err(halt) => return Ok((Reply::stopped(halt?).stats(meter.stats()), answer)),
    };
    answer.found = Some(Findings::of(&solution));
    let most = options.steps.as_deref().map_or(0, |it| it.0);
    // A node takes three steps at most: the way down, its cut and the way back.
    job.reserve(most.min(3 * solution.tree.root().size(0).0), BYTES_PER_STEP)?;
    let steps = (most > 0).then(|| solution.steps(most));
    if let Some((steps, count)) = &steps {
        (answer.steps, answer.step_count) = (Some(steps.iter().map(step).collect()), Some(*count));
    }
    let reply = Reply::solved().stats(meter.stats());
    let reply = job
        .certify(reply, &meter, &|meter| tree::certificate(&solution, meter))?
        .presented(move |out| {
            present::solution(&solution, out);
            if let Some((steps, count)) = &steps {
                out.details(|| present::steps(algorithm, steps, *count));
            }
        });
    Ok((reply, answer))
}
