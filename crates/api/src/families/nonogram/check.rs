//! `nonogram check`.

use unriddle_nonogram::{Ambiguity, Grid, Puzzle, Solver, certificate, present};

use super::fields::{Graded, Rows, Size};
use super::reading::Reading;
use super::unsolved::{Unsolved, stopped, unsolvable};
use crate::families::prelude::*;

/// Prove that a puzzle has exactly one solution and grade it, or show a second one or why there is none
#[derive(Deserialize, JsonSchema)]
pub(super) struct CheckOptions {
    #[schemars(flatten)]
    pub reading: Reading,
    /// Also fail a puzzle that cannot be solved by looking at one line at a time
    #[schemars(extend("x-python" = false))]
    no_guessing: bool,
    /// If there are several solutions, find every cell in which any two of them differ
    ambiguous_cells: bool,
}

/// How many solutions a puzzle has, and how hard it is.
#[derive(Serialize, JsonSchema)]
pub(super) struct Check {
    #[serde(flatten)]
    graded: Graded,
    /// A solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Rows>,
    #[serde(flatten)]
    second: Option<Second>,
    #[serde(flatten)]
    open: Option<OpenCells>,
    #[serde(flatten)]
    unsolved: Unsolved,
    #[serde(flatten)]
    size: Size,
    /// A hash of its clues, which its mirror images, turns and recolourings share.
    fingerprint: String,
    /// Among several inputs, the first that has the same fingerprint, if that is an earlier one.
    duplicate_of: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Second {
    /// Another solution.
    second_grid: Rows,
    /// The cells in which the two differ.
    differences: Vec<Place>,
}

#[derive(Serialize, JsonSchema)]
struct OpenCells {
    /// If they were asked for, the cells in which any two solutions differ.
    ambiguous_cells: Vec<Place>,
    /// Those that a limit has left open.
    undecided_cells: Vec<Place>,
}

/// A cell.
#[derive(Serialize, JsonSchema)]
struct Place {
    /// Its row, from 1.
    row: usize,
    /// Its column, from 1.
    column: usize,
}

fn places(cells: Vec<(usize, usize)>) -> Vec<Place> {
    cells.into_iter().map(|(row, column)| Place { row: row + 1, column: column + 1 }).collect()
}

/// The fields that sum a puzzle up.
pub(super) const SUMMARY: &str = "verdict width height colours line_solvable grade technique rounds narrow_rounds suspect mend \
    difficulty duplicate_of";

pub(super) fn answer(options: &CheckOptions, puzzle: Puzzle, job: &Job) -> Answered<Check> {
    let (clock, size) = (Meter::start(&job.limits), Size::of(&puzzle));
    let fingerprint = puzzle.fingerprint();
    let check = Solver::new().check(&puzzle, &job.limits)?;
    let asked = job.certifies().then(|| puzzle.clone());
    let needs_guessing = check.line_solvable() == Some(false);
    let (mut difficulty, mut second, mut open, mut unsolved) = Default::default();
    let reply =
        match (check.grid().cloned(), check.second_grid().cloned(), check.proof(), check.stop()) {
            (Some(first), Some(other), ..) => {
                second = Some(Second {
                    second_grid: other.rows(),
                    differences: places(first.differing_cells(&other)),
                });
                let all = options
                    .ambiguous_cells
                    .then(|| Ambiguity::of(&puzzle, [&first, &other], &clock.limits_left()))
                    .transpose()?;
                let tally = all.as_ref().map(|it| (it.ambiguous.len(), it.undecided.is_empty()));
                open = all.map(|it| OpenCells {
                    ambiguous_cells: places(it.ambiguous),
                    undecided_cells: places(it.undecided),
                });
                Reply::solved().fails_if(true).presented(move |out| {
                    present::two_solutions(&puzzle, [&first, &other], tally, out)
                })
            }
            (Some(grid), None, _, Some(stop)) => Reply::stopped(stop)
                .saying("there is this solution, and it is not known whether there is another")
                .presented(move |out| present::draw_grid(&puzzle, &grid, out)),
            (Some(grid), None, _, None) => {
                difficulty =
                    Solver::new().grade(&puzzle, &grid, &clock.limits_left())?.solution().copied();
                Reply::solved().presented(move |out| {
                    present::unique(&puzzle, &grid, needs_guessing, difficulty, out)
                })
            }
            (None, _, proof, stop) => {
                let reply;
                (reply, unsolved) = match (proof, stop) {
                    (Some(proof), _) => unsolvable(puzzle, proof, &clock)?,
                    (None, Some(stop)) => stopped(puzzle, stop, check.partial().cloned()),
                    (None, None) => {
                        return Err(Mismatch::new("a check ended with no evidence").into());
                    }
                };
                reply
            }
        };
    let (graded, grid) = (
        Graded::new(check.verdict(), check.line_solvable(), difficulty),
        check.grid().map(Grid::rows),
    );
    let mut reply = reply.fails_if(options.no_guessing && needs_guessing).stats(check.stats());
    if let Some(puzzle) = asked {
        let grids: Vec<_> = check.grid().into_iter().chain(check.second_grid()).collect();
        reply = job.certify(reply, &clock, &|meter| certificate(&puzzle, (&grids, true), meter))?;
    }
    Ok((
        reply,
        Check { graded, grid, second, open, unsolved, size, fingerprint, duplicate_of: None },
    ))
}
