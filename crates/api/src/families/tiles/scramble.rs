//! `tiles scramble`.

use unriddle_tiles::{self as tiles, Goal, Metric, Puzzle, Solution, present};

use super::moves::{Rows, rows};
use super::setup::{Measure, Setup, Tuning};
use crate::families::prelude::*;
use crate::families::worksheet::{Printing, Seeds, around};
use crate::protocol::{Head, Work};

/// A longer side cannot be read on a worksheet.
const MOST_PRINTED_SIDE: usize = 12;
/// What a board of a set takes as fields, text and a drawing, beside its moves.
const BYTES_PER_BOARD: usize = 1024;
const BYTES_PER_TILE: usize = 160;

/// Make random boards that can be solved, at any distance from the goal or at an exact one, or a worksheet
/// of them
#[derive(Deserialize, JsonSchema)]
pub(super) struct ScrambleOptions {
    #[schemars(flatten)]
    setup: Setup,
    #[schemars(flatten)]
    measure: Measure,
    /// Make different boards whose shortest solutions have exactly this many moves
    #[schemars(range(max = 1000))]
    depth: Option<u32>,
    /// Make this many. In Python, or with --depth or --output-format, they are the `runs` of one answer [default: 1]
    #[schemars(range(min = 1))]
    count: Option<u32>,
    #[schemars(flatten)]
    pub printing: Printing,
}

/// A random board, or several in `runs`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Scramble {
    #[serde(flatten)]
    only: Option<Made>,
    /// The boards that `count` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<ScrambledBoard>>,
}

/// One of several random boards.
#[derive(Serialize, JsonSchema)]
struct ScrambledBoard {
    #[serde(flatten)]
    head: Head,
    #[serde(flatten)]
    made: Made,
    /// The work done for them all.
    stats: Work,
}

#[derive(Serialize, JsonSchema)]
struct Made {
    /// Its rows.
    board: Rows,
    /// Those of its goal.
    goal: Rows,
    /// The board as `solve` reads it.
    text: String,
    /// The seed that makes it again. The boards of one `depth` share theirs.
    seed: Digits,
    /// Its distance from the goal, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    /// The tiles to slide in a solution, for a `depth` or a worksheet's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<u16>>,
    /// How many boards are at that depth, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards_at_depth: Option<usize>,
}

/// One board is made beforehand, so that a bad size or goal is told once.
impl Reader for ScrambleOptions {
    type Puzzle = Weight;
    const INPUT: Option<&str> = None;

    fn read<'a>(&'a self, _: Input<'a>) -> impl Iterator<Item = Entry<Weight>> + 'a {
        std::iter::once(Entry::new(
            None,
            self.setup.scrambled(0).map(|it| Weight { bytes: 0, ..Setup::weigh(&it) }),
        ))
    }

    fn weigh(weight: &Weight) -> Weight {
        *weight
    }
}

/// A board, its seed, and a solution if one is known.
type Drawn = (Puzzle, u64, Option<Solution>);

impl ScrambleOptions {
    /// The tasks to make. Boards that must differ are made by one.
    pub fn copies(&self) -> Option<u32> {
        self.count.filter(|_| self.depth.is_none() && !self.printing.is_one_task())
    }

    /// Boards from all that can be solved, with solutions if there `is_key` to be made.
    fn anywhere(
        &self,
        mut seeds: Seeds,
        is_key: bool,
        (meter, job): (&mut Meter, &Job),
    ) -> Result<Vec<Drawn>, Failure> {
        let mut all = Vec::new();
        while let Some(seed) = seeds.draw() {
            if !all.is_empty() {
                meter.poll()?;
            }
            let (puzzle, mut solution) = (self.setup.scrambled(seed)?, None);
            if seeds.is_repeat(puzzle.start())? {
                continue;
            }
            if is_key {
                let settings = Tuning { measure: self.measure, optimal: false, tables: None }
                    .settings(&puzzle, job)?;
                let report = job.solvers.tiles.solve_with(&puzzle, settings, &job.limits)?;
                meter.record(report.stats().expanded, report.stats().generated);
                if let Some(stop) = Reply::of(&report).stop {
                    return Err(Failure::stopped(stop, "a board was not solved for the key"));
                }
                solution = report.solution().cloned();
            }
            all.push((puzzle, seed, solution));
        }
        Ok(all)
    }

    fn document(&self, all: &[Drawn], goal: &Puzzle) -> Result<Document, Failure> {
        if self.printing.is_wanted() {
            let (words, legend) = present::instructions(
                goal.goal(),
                self.measure.metric(),
                self.depth.map(u64::from),
            );
            let problem = |(puzzle, seed, solution): &Drawn| {
                present::problem(puzzle.start(), solution.as_ref(), *seed)
            };
            let instructions = (words.as_str(), Some(legend));
            return Ok(self.printing.worksheet(
                "Sliding tiles",
                instructions,
                all.iter().map(problem),
            ));
        }
        let is_usual = Puzzle::new(goal.start().clone(), &Goal::BlankLast)? == *goal;
        let goal = if is_usual { String::new() } else { format!("# Goal: {}\n", goal.goal()) };
        let metric = if self.measure.metric() == Metric::MultiTile { "multi-tile " } else { "" };
        let depth = self.depth.map(|it| format!(", {metric}depth {it}")).unwrap_or_default();
        let text = |(puzzle, seed, _): &Drawn| {
            format!("# seed {seed}{depth}\n{}\n{goal}", present::grid(puzzle.start()))
        };
        let texts: Vec<String> = all.iter().map(text).collect();
        Ok(Document::text("txt", Passage::divided(texts.join("\n"), "\n")))
    }
}

/// The refusal of more boards than the `population` at a depth.
fn too_few(population: usize, (metric, depth): (Metric, u32), count: usize, size: &str) -> Failure {
    let distance = format!("exactly {} from the goal", counted(depth, metric.noun()));
    Failure::unsuitable(match population {
        0 => format!("the {size} has no board {distance}; expected a smaller --depth"),
        _ => format!(
            "the {size} has only {} {distance}; found --count {count}, expected at most that",
            counted(population, "board")
        ),
    })
}

pub(super) fn answer(options: &ScrambleOptions, _: Weight, job: &Job) -> Answered<Scramble> {
    let (seed, mut meter) = (job.fresh_seed(), Meter::start(&job.limits));
    let (set, any) =
        (options.count.filter(|_| options.copies().is_none()), options.setup.scrambled(0)?);
    let (height, width, count) =
        (any.goal().rows(), any.goal().columns(), set.unwrap_or(1) as usize);
    let (size, is_printed) = (format!("{height}x{width}"), options.printing.is_wanted());
    if is_printed && height.max(width) > MOST_PRINTED_SIDE {
        return Err(Failure::unsuitable(format!(
            "found a {size} board; expected sides of at most {MOST_PRINTED_SIDE} on a worksheet"
        )));
    }
    if set.is_some() {
        let slid =
            if options.measure.metric() == Metric::MultiTile { height.max(width) } else { 1 };
        let moves = 8 * slid * options.depth.unwrap_or(0) as usize;
        job.reserve(count, BYTES_PER_BOARD + height * width * BYTES_PER_TILE + moves)?;
    }
    let metric = options.measure.metric();
    let started = unriddle_platform::now();
    let (all, population): (Vec<Drawn>, _) = match options.depth {
        Some(depth) => {
            let report = tiles::sample(
                &job.solvers.tiles,
                &any,
                (metric, depth.into(), count),
                seed,
                &job.limits,
            )?;
            meter.record(report.stats().expanded, report.stats().generated);
            let undone = |stop| Failure::stopped(stop, "too few boards were found at that depth");
            let tiles::Sample { boards, population } = so_far(&report).map_err(undone)?.clone();
            if let Some(population) = population.filter(|&all| all < count) {
                return Err(too_few(population, (metric, depth), count, &size));
            }
            (
                boards.into_iter().map(|(it, solution)| (it, seed, Some(solution))).collect(),
                population,
            )
        }
        None => {
            let is_key = is_printed && options.printing.has_key();
            (options.anywhere(Seeds::new(seed, set, is_printed), is_key, (&mut meter, job))?, None)
        }
    };
    let time = unriddle_platform::now().saturating_sub(started);
    let mut made = all.iter().map(|(puzzle, seed, solution)| Made {
        board: rows(puzzle.start()),
        goal: rows(puzzle.goal()),
        text: puzzle.start().to_string(),
        seed: digits(seed),
        depth: options.depth,
        moves: solution.as_ref().map(|it| it.moves().to_vec()),
        boards_at_depth: population,
    });
    let run = |(made, index)| {
        let (head, stats) = around(&Reply::done(None).stats(meter.stats()), index, job);
        let stats = Work { seconds: Some(time.as_secs_f64()), ..stats };
        ScrambledBoard { head, made, stats }
    };
    let answer = match set {
        Some(_) => Scramble { only: None, runs: Some(made.zip(1..).map(run).collect()) },
        None => Scramble { only: made.next(), runs: None },
    };
    let reply = Reply { has_runs: set.is_some(), ..Reply::done(None) }
        .stats(meter.stats())
        .document(options.document(&all, &any)?);
    let (puzzles, layer): (Vec<Puzzle>, _) = (
        all.into_iter().map(|it| it.0).collect(),
        (metric, options.depth.map(u64::from), population),
    );
    Ok((reply.presented(move |out| present::scramble(&puzzles, layer, seed, out)), answer))
}
