//! `tiles compare`.

use std::str::FromStr;

use unriddle_search::Experiment;
use unriddle_tiles::{self as tiles, LowerBound, Plan, Proof, Puzzle, Schedule, Solution, Solver};

use super::moves::{BYTES_PER_MOVE, Rows, rows};
use super::setup::{Algorithm, SNAKE, Setup};
use super::solve::check_snake;
use crate::engine::{Answer, Engine, Fields, Setting, Task, derived_seed};
use crate::families::laboratory::{Allowance, Choices, Runs, Subject, TrialOf};
use crate::families::prelude::*;
use crate::present::Wants;
use crate::present::means::{self, Mean, means};

const USUAL_BOARDS: u32 = 10;
/// Past this size, a shortest solution is not sought just to measure the others against.
const MEASURED_CELLS: usize = 16;

/// Run several algorithms or schedules on a board, or on random boards, and set their work side by side
#[derive(Deserialize, JsonSchema)]
pub(super) struct CompareOptions {
    #[schemars(flatten)]
    setup: Setup,
    /// The algorithms, with commas between them: snake, dfs, bfs, iddfs, dijkstra, bidirectional, greedy,
    /// astar, weighted-astar, idastar, beam; settings follow colons, as in bfs:symmetry or beam:100
    #[schemars(extend("x-alias" = "algorithm"))]
    algorithms: Vec<Spelled<Algorithm>>,
    /// Run each algorithm that takes a heuristic, and names none, with each of these: manhattan,
    /// misplaced, linear-conflict, tables
    #[schemars(extend("x-alias" = "heuristic"))]
    heuristics: Vec<String>,
    /// The schedules, such as X,Y,Z,[[1-4],[5-8]]
    subgoals: Option<Spelled<Schedules>>,
    /// How many boards the input `random` stands for [default: 10]
    #[schemars(range(min = 1, max = 100_000))]
    count: Option<u32>,
    /// Skip the proofs that need no search, to see what search does without them
    no_precheck: bool,
}

struct Schedules(Vec<Schedule>);

spelling! {
    Schedules => json_schema!({"type": "array", "items": {"type": "string"}, "format": "schedules"});
}

impl FromStr for Schedules {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        // A request may give a list of strings.
        let joined = serde_json::from_str::<Vec<String>>(text).map(|each| each.join(","));
        Schedule::read_all(joined.as_deref().unwrap_or(text)).map(Self)
    }
}

/// Several algorithms or schedules side by side.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Comparison")]
pub(super) struct BoardComparison {
    #[serde(flatten)]
    random: Option<RandomBoards>,
    /// For several boards, the means over them.
    #[serde(skip_serializing_if = "Option::is_none")]
    means: Option<Vec<Mean>>,
    #[serde(flatten)]
    runs: Comparison,
}

#[derive(Serialize, JsonSchema)]
struct RandomBoards {
    /// For the input `random`, the seed of the boards.
    seed: Digits,
    /// The boards.
    boards: Vec<Rows>,
}

impl Reader for CompareOptions {
    /// `None` stands for random boards.
    type Puzzle = Option<Puzzle>;
    const INPUT: Option<&str> =
        Some("the tiles, with 0 for the blank and / between rows, or the word random");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Option<Puzzle>>> + 'a {
        let is_random = input.text.trim().eq_ignore_ascii_case("random");
        let boards = (!is_random).then(|| self.setup.read_any_goal(input)).into_iter().flatten();
        boards
            .map(|it| it.and_then(|it| Ok(Some(it))))
            .chain(is_random.then(|| Entry::new(None, Ok(None))))
    }

    fn is_cell(&self, word: &str) -> bool {
        self.setup.is_cell(word)
    }

    fn weigh(puzzle: &Option<Puzzle>) -> Weight {
        puzzle.as_ref().map(Setup::weigh).unwrap_or_default()
    }
}

pub(super) fn answer(
    options: &CompareOptions,
    puzzle: Option<Puzzle>,
    job: &Job,
) -> Answered<BoardComparison> {
    let (mut allowance, mut runs) = (Allowance::start(job), Runs::new(job));
    if let Some(puzzle) = puzzle {
        if options.count.is_some() {
            return Err(Failure::unsuitable(
                "--count is for random boards; give the word random as the input",
            ));
        }
        options.run(&puzzle, &allowance, &mut runs, job)?;
        let (reply, runs) = runs.compared();
        return Ok((reply, BoardComparison { random: None, means: None, runs }));
    }
    let (count, seed, mut boards) =
        (options.count.unwrap_or(USUAL_BOARDS) as usize, job.seed, Vec::new());
    for number in 1..=count {
        let (puzzle, first) =
            (options.setup.scrambled(derived_seed(seed, number))?, runs.all.len());
        options.run(
            &puzzle,
            &Allowance::of(&allowance.one_of(count - number + 1)),
            &mut runs,
            job,
        )?;
        runs.all[first..].iter_mut().for_each(|run| run.board_number = Some(number as u64));
        allowance.set_aside(runs.all.len() - first);
        job.reserve(puzzle.start().tiles().len(), BYTES_PER_MOVE)?;
        boards.push(rows(puzzle.start()));
        if runs.last_stop == Some(Stop::Cancelled)
            || runs.last_stop == Some(Stop::Time) && allowance.is_spent()
        {
            break;
        }
    }
    let ((reply, runs), over) = (runs.into_parts(), counted(boards.len(), "random board"));
    let (reply, comparison) = with_means(reply, runs, format!("{over} from the seed {seed}"));
    Ok((
        reply,
        BoardComparison { random: Some(RandomBoards { seed: digits(seed), boards }), ..comparison },
    ))
}

/// The answer for `runs` on several boards, which are named by `over`.
fn with_means(reply: Reply, runs: Vec<Run>, over: String) -> (Reply, BoardComparison) {
    let means = means(runs.iter());
    let comparison =
        BoardComparison { random: None, means: Some(means.clone()), runs: Comparison { runs } };
    (reply.presented(move |out| means::present(&means, &over, out)), comparison)
}

/// One answer for the boards of a file, from the JSON objects of their `comparisons`.
pub fn averaged(comparisons: Vec<String>, engine: &Engine) -> Answer {
    let gather = move |job: &Job| {
        let mut runs = Runs::new(job);
        for (number, json) in (1..).zip(&comparisons) {
            let Comparison { runs: own } = serde_json::from_str(json).unwrap_or_default();
            own.into_iter().for_each(|run| runs.adopt(Run { board_number: Some(number), ..run }));
        }
        let (reply, runs) = runs.into_parts();
        let (reply, comparison) = with_means(reply, runs, counted(comparisons.len(), "board"));
        Ok((reply, Fields::of(&comparison)))
    };
    engine.answer(
        Task::of("input", gather),
        &Setting { wants: Wants { text: true, products: Vec::new() }, ..Setting::default() },
    )
}

impl CompareOptions {
    /// Adds the runs on one board.
    fn run(
        &self,
        puzzle: &Puzzle,
        allowance: &Allowance,
        runs: &mut Runs<'_>,
        job: &Job,
    ) -> Result<(), Failure> {
        let (solver, schedules) =
            (&job.solvers.tiles, self.subgoals.as_deref().map_or(&[][..], |it| &it.0));
        let plans = schedules.iter().map(|schedule| Plan::new(puzzle.clone(), schedule));
        let plans: Vec<Plan> = plans.collect::<Result<_, _>>()?;
        let algorithms: Vec<_> = self.algorithms.iter().filter_map(|it| it.0.0.clone()).collect();
        let has_snake = algorithms.len() < self.algorithms.len();
        if has_snake {
            check_snake(puzzle)?;
        }
        let (first, own) = (runs.all.len(), plans.len() + usize::from(has_snake));
        if !algorithms.is_empty() || !self.heuristics.is_empty() || own == 0 {
            let choices = Choices {
                algorithms,
                heuristics: self.heuristics.clone(),
                no_precheck: self.no_precheck,
            };
            choices.compare(&(solver, puzzle), (allowance, own), runs)?;
        }
        let first_own = runs.all.len();
        job.reserve(own, Run::BYTES)?;
        if has_snake {
            let (report, time) = job.timed(|| tiles::snake(puzzle, &allowance.one_of(own)));
            report.map(|it| {
                runs.add(SNAKE, Reply::of(&it), it.solution().map(Solution::length), time)
            })?;
        }
        for (schedule, plan) in schedules.iter().zip(plans) {
            let limits = allowance.one_of(first_own + own - runs.all.len());
            let (report, time) =
                job.timed(|| solver.follow(&plan.with_precheck(!self.no_precheck), &limits));
            let run = report.map(|it| {
                runs.add(
                    schedule,
                    Reply::of(&it),
                    it.solution().map(|it| it.solution.length()),
                    time,
                )
            })?;
            run.staged = Some(true);
        }
        if runs.all[first_own..].iter().any(|run| run.length.is_some()) {
            let known =
                runs.all[first..].iter().find_map(|run| Some(run.length? - run.excess?.0 as u64));
            let is_small = puzzle.start().tiles().len() <= MEASURED_CELLS;
            let optimum = known
                .or_else(|| is_small.then(|| (solver, puzzle).optimum(&allowance.one_of(1)))?);
            runs.all[first_own..].iter_mut().for_each(|run| run.measure_against(optimum));
        }
        Ok(())
    }
}

impl Subject for (&Solver, &Puzzle) {
    type Solution = Solution;
    type Proof = Proof;
    type Best = LowerBound;
    const USUAL: &'static str = "bfs,bidirectional,greedy,astar:misplaced,astar:manhattan,astar:linear-conflict,weighted-astar,idastar,beam";

    fn run(&self, experiment: Experiment<'_>, limits: &Limits) -> TrialOf<Self> {
        tiles::experiment(self.0, self.1, experiment, limits)
    }

    fn length(solution: &Solution) -> u64 {
        solution.length()
    }

    fn optimum(&self, limits: &Limits) -> Option<u64> {
        self.0
            .solve(self.1, limits)
            .ok()?
            .solution()
            .filter(|it| it.is_optimal())
            .map(Solution::length)
    }
}
