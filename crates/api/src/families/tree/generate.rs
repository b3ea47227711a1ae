//! `tree generate`.

use unriddle_classics::tree::{self, Solution, present};

use super::SideName;
use super::solve::{Findings, reserve};
use crate::families::prelude::*;
use crate::families::worksheet::{Printing, Seeds, around};
use crate::protocol::{Head, Work};

/// The key of a larger tree would be too small to read on A4.
const MOST_PRINTED_LEAVES: u32 = 27;
/// About what the two drawings of a tree on a worksheet take.
const BYTES_PER_PROBLEM: usize = 100_000;

/// Make a random game tree in which alpha-beta prunes. Its leaves all differ
#[derive(Deserialize, JsonSchema)]
pub(super) struct GenerateOptions {
    /// The moves from the root to each leaf [default: 3]
    #[schemars(range(min = 2, max = 15))]
    depth: Option<u32>,
    /// The moves at each node [default: 3]
    #[schemars(range(min = 2, max = 315))]
    branching: Option<u32>,
    /// Who moves first [default: max]
    root: Option<SideName>,
    /// Make this many trees. In Python, or with --output-format, they are the `runs` of one answer [default: 1]
    #[schemars(range(min = 1, max = 1_000_000))]
    count: Option<u32>,
    #[schemars(flatten)]
    pub printing: Printing,
}

/// A new game tree with what alpha-beta finds in it, or several in `runs`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Exercise {
    #[serde(flatten)]
    made: Option<Made>,
    /// The seed that makes it again.
    seed: Digits,
    /// The trees that `count` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<GeneratedTree>>,
}

/// One of several new game trees.
#[derive(Serialize, JsonSchema)]
struct GeneratedTree {
    #[serde(flatten)]
    head: Head,
    #[serde(flatten)]
    made: Made,
    /// The seed that makes it again.
    seed: Digits,
    /// The work done.
    stats: Work,
}

#[derive(Serialize, JsonSchema)]
struct Made {
    /// The tree, as JSON.
    tree: String,
    /// Who moves first.
    root: SideName,
    #[serde(flatten)]
    key: Findings,
}

impl GenerateOptions {
    /// The tasks to make.
    pub fn copies(&self) -> Option<u32> {
        self.count.filter(|_| !self.printing.is_one_task())
    }

    fn document(&self, all: &[(Solution, u64)]) -> Document {
        if self.printing.is_wanted() {
            let problems = all.iter().map(|(solution, seed)| present::problem(solution, *seed));
            return self.printing.worksheet("Alpha-beta", (present::INSTRUCTIONS, None), problems);
        }
        let texts = all.iter().map(|(it, seed)| format!("# seed {seed}\n{}\n", it.tree));
        Document::text("txt", Passage::divided(texts.collect::<Vec<_>>().join("\n"), "\n"))
    }
}

pub(super) fn answer(options: &GenerateOptions, (): (), job: &Job) -> Answered<Exercise> {
    let (seed, set) = (job.fresh_seed(), options.count.filter(|_| options.copies().is_none()));
    let (depth, branching) = (options.depth.unwrap_or(3), options.branching.unwrap_or(3));
    if options.printing.is_wanted() {
        if branching.saturating_pow(depth) > MOST_PRINTED_LEAVES {
            return Err(Failure::unsuitable(format!(
                "this tree is too wide for a worksheet; expected at most {MOST_PRINTED_LEAVES} leaves"
            )));
        }
        job.reserve(set.unwrap_or(1) as usize, BYTES_PER_PROBLEM)?;
    }
    let (root, mut meter) = (options.root.unwrap_or(SideName::Max), Meter::start(&job.limits));
    let (mut all, mut runs) = (Vec::new(), Vec::new());
    let mut seeds = Seeds::new(seed, set, options.printing.is_wanted());
    while let Some(own) = seeds.draw() {
        let mut part = Meter::start(&meter.all_left());
        let result = tree::generate((depth, branching), root.into(), own, &mut part)?;
        let solution = result.map_err(|halt| Failure::Halt(halt, Some("no tree is given")))?;
        meter.record(part.stats().expanded, part.stats().generated);
        if seeds.is_repeat(solution.tree.root())? {
            continue;
        }
        reserve(&solution.tree, job)?;
        let (head, stats) = around(&Reply::done(None).stats(part.stats()), all.len() + 1, job);
        let made =
            Made { tree: solution.tree.root().to_string(), root, key: Findings::of(&solution) };
        runs.push(GeneratedTree { head, made, seed: digits(own), stats });
        all.push((solution, own));
    }
    let reply = Reply { has_runs: set.is_some(), ..Reply::done(None) }
        .stats(meter.stats())
        .document(options.document(&all));
    let trees: Vec<_> = all.into_iter().map(|it| it.0.tree).collect();
    let made = runs.pop_if(|_| set.is_none()).map(|it| it.made);
    let reply = reply.presented(move |out| present::exercises(&trees, seed, out));
    Ok((reply, Exercise { made, seed: digits(seed), runs: set.map(|_| runs) }))
}
