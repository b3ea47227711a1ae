//! `--steps`: what a generic algorithm did, as fields and as the table that a student writes.

use std::str::FromStr;
use std::sync::Arc;

use unriddle_draw::table::{left, right, table};
use unriddle_search::{Method, Trace, TraceNode};
use unriddle_text::printable;

use super::tree::{MOST_DRAWN, tree};
use crate::families::prelude::*;

const USUAL_STEPS: usize = 200;
const MOST_STEPS: usize = 100_000;
/// What a node of a frontier takes as a field, as JSON and in Python, beside its state.
const BYTES_PER_NODE: usize = 200;
/// A frontier in the table is broken to this width, and to so many lines.
const FRONTIER_ROOM: (usize, usize) = (78, 4);

/// How many steps are asked for.
#[derive(Clone, Copy)]
pub(crate) struct StepCount(pub usize);

spelling! {
    StepCount => json_schema!({"type": ["boolean", "integer"], "title": "N", "minimum": 0, "maximum": MOST_STEPS, "x-bare": "true"});
}

impl FromStr for StepCount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let switch = || text.parse().ok().map(|is_on| if is_on { USUAL_STEPS } else { 0 });
        let count =
            text.trim_end_matches(".0").parse().ok().or_else(switch).filter(|&it| it <= MOST_STEPS);
        count.map(Self).ok_or_else(|| {
            format!(
                "found {}; expected a number of steps, up to {}",
                quoted(text),
                grouped(MOST_STEPS)
            )
        })
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Stepping {
    /// Give each expansion of a textbook algorithm, with the frontier after it: the first 200, or the first N
    pub steps: Option<Spelled<StepCount>>,
}

/// What a generic algorithm adds to an answer.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Searched {
    /// The algorithm, if one was named or implied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<String>,
    /// Its first expansions, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
    /// With them, the order in which it takes nodes, and its rule for ties.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-csv" = false))]
    order: Option<&'static str>,
}

/// One expansion.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Step {
    #[serde(flatten)]
    node: Node,
    /// For `iddfs` and `idastar`, the iteration's limit on depth or on f.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Amount>,
    /// The nodes that wait after it, in the order in which they would be taken.
    frontier: Vec<Node>,
}

/// A state, as a search has reached it.
#[derive(Serialize, JsonSchema)]
struct Node {
    /// The state, on one line.
    state: Arc<str>,
    /// The cost of the path to it.
    g: Amount,
    /// The estimate of the cost to come; 0 for an algorithm that takes no heuristic.
    h: Amount,
    /// g + h; but h for `greedy` and `beam`, and g + weight * h for `weighted-astar`.
    f: Amount,
    /// The step that generated it, from 1; absent at a start.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    /// True if a bidirectional search reached it from a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    backward: Option<bool>,
}

impl Stepping {
    fn count(&self) -> usize {
        self.steps.as_deref().map_or(0, |it| it.0)
    }

    /// The expansions that a search must record, for the steps and for a tree if that `is_drawn`.
    pub fn needs(&self, is_drawn: bool) -> usize {
        self.count().max(if is_drawn { MOST_DRAWN } else { 0 })
    }

    /// The same for the tree of `--trace`.
    pub fn traced(&self, job: &Job) -> usize {
        self.needs(job.setting.wants.has(Product::Trace))
    }

    /// `reply` with what `method` did, its steps and its tree, if a generic algorithm ran.
    pub fn tell(
        &self,
        reply: Reply,
        method: Option<&Method>,
        trace: Trace,
        job: &Job,
    ) -> Answered<Searched> {
        let Some(method) = method else { return Ok((reply, Searched::default())) };
        let steps = trace.steps.iter().take(self.count());
        let longest = trace.labels.iter().map(|label| label.typed.len()).max().unwrap_or(0);
        job.reserve(steps.map(|step| 1 + step.frontier.len()).sum(), BYTES_PER_NODE + 3 * longest)?;
        Ok(self.tell_of(reply, method, trace))
    }

    /// As [`tell`](Self::tell), outside any limit on memory.
    pub fn tell_of(&self, reply: Reply, method: &Method, trace: Trace) -> (Reply, Searched) {
        let (stats, wanted, method) = (reply.stats, self.count(), method.clone());
        let searched = Searched {
            algorithm: Some(method.to_string()),
            steps: (wanted > 0).then(|| fields(&trace, wanted)),
            order: (wanted > 0).then(|| method.order()),
        };
        let reply = Reply { counts_states: true, ..reply }.presented(move |out| {
            let [generated, held] = [stats.generated, stats.peak_states].map(grouped);
            let expanded = counted(stats.expanded, "node");
            out.details(|| {
                format!(
                    "{method} expanded {expanded}, generated {generated} and held {held} at most"
                )
            });
            if wanted > 0 && !trace.steps.is_empty() {
                out.details(|| by_hand(&trace, wanted, &method));
            }
            out.tree = out.wants.tree.then(|| tree(&method, &trace));
        });
        (reply, searched)
    }
}

fn fields(trace: &Trace, wanted: usize) -> Vec<Step> {
    let states: Vec<Arc<str>> =
        trace.labels.iter().map(|label| label.typed.as_str().into()).collect();
    let mut numbers = vec![0; trace.nodes.len()];
    (1..).zip(&trace.steps).for_each(|(number, step)| numbers[step.node] = number);
    let node = |&place: &usize| {
        let TraceNode { state, g, h, f, parent, is_backward, .. } = trace.nodes[place];
        let ([g, h, f], parent) = ([g, h, f].map(Amount), parent.map(|parent| numbers[parent]));
        Node {
            state: Arc::clone(&states[state]),
            g,
            h,
            f,
            parent,
            backward: is_backward.then_some(true),
        }
    };
    let steps = trace.steps.iter().take(wanted).map(|step| Step {
        node: node(&step.node),
        bound: step.bound.map(Amount),
        frontier: step.frontier.iter().map(node).collect(),
    });
    steps.collect()
}

/// The table of the first `wanted` steps, and a line on how to read it.
fn by_hand(trace: &Trace, wanted: usize, method: &Method) -> String {
    let name = |node: &TraceNode| {
        let side = if node.is_backward { "<" } else { "" };
        format!("{side}{}", printable(&trace.labels[node.state].typed))
    };
    let are_words = trace.labels.iter().all(|label| label.typed.chars().all(char::is_alphabetic));
    let entry = |&place: &usize| {
        let (name, f) = (name(&trace.nodes[place]), Amount(trace.nodes[place].f));
        if are_words { format!("{name} {f:#}") } else { format!("{name} ({f:#})") }
    };
    let mut rows = Vec::new();
    for (number, step) in (1..).zip(trace.steps.iter().take(wanted)) {
        let node = &trace.nodes[step.node];
        for (line, frontier) in broken(step.frontier.iter().map(entry)).into_iter().enumerate() {
            let once = |text: String| if line == 0 { text } else { String::new() };
            let number_cell = |heading, value| right(heading, once(format!("{:#}", Amount(value))));
            let mut cells = vec![right("step", once(grouped(number)))];
            cells.extend(step.bound.map(|bound| number_cell("bound", bound)));
            cells.extend([left("expanded", once(name(node))), number_cell("g", node.g)]);
            if method.is_informed() {
                cells.extend([number_cell("h", node.h), number_cell("f", node.f)]);
            }
            cells.push(left(
                if method.is_informed() { "frontier, with f" } else { "frontier, with g" },
                frontier,
            ));
            rows.push(cells);
        }
    }
    let mut lines = vec![table(rows), method.order().to_owned()];
    if trace.nodes.iter().any(|node| node.is_backward) {
        lines.push("< marks a node that was reached from the goal".to_owned());
    }
    let shown = wanted.min(trace.steps.len());
    if (shown as u64) < trace.expanded {
        let more = if shown == wanted { "--steps=N gives more" } else { "no more can be listed" };
        lines.push(format!(
            "these are the first {} of {} steps; {more}",
            grouped(shown),
            grouped(trace.expanded)
        ));
    }
    lines.join("\n")
}

/// The first `entries` in a few lines, and how many more there are.
fn broken(entries: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let (count, mut lines) = (entries.len(), Vec::<String>::new());
    for (done, entry) in entries.enumerate() {
        let is_full = lines.len() == FRONTIER_ROOM.1;
        match lines.last_mut() {
            Some(line) if line.chars().count() + 2 + entry.chars().count() <= FRONTIER_ROOM.0 => {
                line.extend([", ", &entry]);
            }
            Some(line) if is_full => {
                *line += &format!(", and {} more", grouped(count - done));
                break;
            }
            last => {
                last.into_iter().for_each(|line| line.push(','));
                lines.push(entry);
            }
        }
    }
    lines.extend((count == 0).then(|| "empty".to_owned()));
    lines
}
