//! `peg generate`.

use unriddle_peg::{Board, Goal, Puzzle, Solution, generate, present};

use super::setup::Setup;
use super::writing::{Jumps, jump_names};
use crate::families::prelude::*;
use crate::families::worksheet::{Printing, Seeds, around};
use crate::protocol::{Head, Work};

/// A longer row cannot be read on a worksheet.
const MOST_PRINTED_COLUMNS: u32 = 32;
/// What a hole of a layout in a set takes as fields, text and a drawing.
const BYTES_PER_HOLE: usize = 768;

/// Make random layouts on a board's holes that are sure to be solvable, or a worksheet of them
#[derive(Deserialize, JsonSchema)]
pub(super) struct GenerateOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// Start with this many pegs [default: about half of the holes]
    pegs: Option<usize>,
    /// Make this many layouts. In Python, or with --output-format, they are the `runs` of one answer [default: 1]
    #[schemars(range(min = 1, max = 1_000_000))]
    count: Option<u32>,
    #[schemars(flatten)]
    pub printing: Printing,
}

/// A new puzzle, or several in `runs`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Layout {
    #[serde(flatten)]
    made: Option<Made>,
    /// The seed that makes it again.
    seed: Digits,
    /// The layouts that `count` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<GeneratedLayout>>,
}

/// One of several new puzzles.
#[derive(Serialize, JsonSchema)]
struct GeneratedLayout {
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
    /// Its start.
    board: String,
    /// The pegs on that.
    pegs: usize,
    /// A hole, a board or `any`.
    goal: String,
    /// The jumps that solve it.
    jumps: Jumps,
}

/// A layout, its solution and its seed.
type Drawn = (Puzzle, Solution, u64);

fn made((puzzle, play, _): &Drawn) -> Made {
    let (start, goal) = (puzzle.start(), puzzle.goal().to_string());
    Made {
        board: start.to_string(),
        pegs: start.peg_count(),
        goal,
        jumps: jump_names(play.jumps()),
    }
}

impl GenerateOptions {
    /// The tasks to make.
    pub fn copies(&self) -> Option<u32> {
        self.count.filter(|_| !self.printing.is_one_task())
    }

    fn document(&self, all: &[Drawn]) -> Document {
        if self.printing.is_wanted() {
            let problems =
                all.iter().map(|(puzzle, play, seed)| present::problem(puzzle, play, *seed));
            return self.printing.worksheet(
                "Peg solitaire",
                (present::INSTRUCTIONS, None),
                problems,
            );
        }
        let text = |(puzzle, _, seed): &Drawn| {
            let aim = match puzzle.goal() {
                Goal::Any => String::new(),
                goal => format!("\n{}{goal}", unriddle_peg::GOAL_COMMENT),
            };
            format!(
                "Layout of seed {seed}{aim}\n{}\n",
                puzzle.start().to_string().replace('/', "\n")
            )
        };
        let texts: Vec<String> = all.iter().map(text).collect();
        Document::text("txt", Passage::divided(texts.join("\n"), "\n"))
    }
}

pub(super) fn answer(options: &GenerateOptions, board: Board, job: &Job) -> Answered<Layout> {
    let (shape, seed) = (options.setup.puzzle(board)?, job.fresh_seed());
    let (holes, set) =
        (shape.start().holes(), options.count.filter(|_| options.copies().is_none()));
    if options.printing.is_wanted() && holes.iter().any(|it| it.column() >= MOST_PRINTED_COLUMNS) {
        return Err(Failure::unsuitable(format!(
            "this board is too wide for a worksheet; expected at most {MOST_PRINTED_COLUMNS} columns"
        )));
    }
    job.reserve(set.unwrap_or(0) as usize, holes.len() * BYTES_PER_HOLE)?;
    let pegs = options.pegs.unwrap_or((holes.len() + shape.goal().peg_count()) / 2);
    let (mut meter, mut all, mut runs, mut stop) =
        (Meter::start(&job.limits), vec![], vec![], None);
    let mut seeds = Seeds::new(seed, set, options.printing.is_wanted());
    while let Some(own) = seeds.draw() {
        let (report, time) = job.timed(|| generate(&shape, pegs, own, &meter.all_left()));
        let report = report?;
        meter.record(report.stats().expanded, report.stats().generated);
        let Some((puzzle, play)) = known(&report).cloned() else {
            let reply = Reply::of(&report).stats(meter.stats());
            return Ok((reply, Layout { made: None, seed: digits(seed), runs: None }));
        };
        if seeds.is_repeat(puzzle.start())? {
            continue;
        }
        // Unless a number was asked for, the fullest layout will do.
        let short =
            Reply::of(&report).stop.filter(|&it| it != Stop::GaveUp || options.pegs.is_some());
        let (head, stats) = around(&Reply::done(short).stats(report.stats()), all.len() + 1, job);
        let stats = Work { seconds: Some(time.as_secs_f64()), ..stats };
        let drawn = (puzzle, play, own);
        runs.push(GeneratedLayout { head, made: made(&drawn), seed: digits(own), stats });
        all.push(drawn);
        stop = stop.or(short);
    }
    let reply = Reply { has_runs: set.is_some(), ..Reply::done(stop) }
        .stats(meter.stats())
        .document(options.document(&all));
    let made = if set.is_some() { None } else { runs.pop().map(|it| it.made) };
    let puzzles: Vec<Puzzle> = all.into_iter().map(|it| it.0).collect();
    let reply = reply.presented(move |out| match &puzzles[..] {
        [only] => present::layout(only, seed, stop.is_some(), out),
        _ => present::layouts(&puzzles, seed, out),
    });
    Ok((reply, Layout { made, seed: digits(seed), runs: set.map(|_| runs) }))
}
