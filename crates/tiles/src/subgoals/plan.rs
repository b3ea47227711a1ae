//! A schedule of subgoals, fitted to one puzzle and checked against it.

use unriddle_text::InputError;

use super::schedule::{AXES, Form, MOST_CELLS, Named, Region, Schedule, Subgoal, read_stages};
use crate::board::BLANK;
use crate::{Board, Puzzle};

/// A puzzle, and stages that fit it and leave no tile out.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) puzzle: Puzzle,
    pub(super) stages: Vec<Subgoal>,
    pub(super) is_breadth_first: bool,
    pub(super) prechecks: bool,
}

impl Plan {
    /// The stages of `schedule`, and a last one for any tiles that it does not bring home.
    pub fn new(puzzle: Puzzle, schedule: &Schedule) -> Result<Self, InputError> {
        let puzzle = puzzle.with_whole_goal()?;
        let goal = puzzle.goal();
        let cells = goal.tiles().len();
        if cells > MOST_CELLS {
            return Err(InputError::new(format!(
                "found a board of {cells} cells; expected at most {MOST_CELLS} for a schedule"
            )));
        }
        let mut stages = match &schedule.0 {
            Form::Listed(stages) => stages.clone(),
            &Form::Named(name, named) => facing(goal, by_name(name, named, goal)?),
        };
        let mut is_placed = vec![false; cells];
        for (number, stage) in (1..).zip(&stages) {
            check(stage, goal, &is_placed).map_err(|(found, expected)| {
                InputError::new(format!(
                    "found {found} in stage {number} of the schedule; expected {expected}"
                ))
            })?;
            for &tile in stage.tiles.iter().filter(|&&tile| stage.target.is_none() && tile != BLANK)
            {
                is_placed[usize::from(tile)] = true;
            }
        }
        let tiles: Vec<u16> =
            (1..cells as u16).filter(|&tile| !is_placed[usize::from(tile)]).collect();
        stages.extend((!tiles.is_empty()).then(|| Subgoal { tiles, ..Subgoal::default() }));
        Ok(Self { puzzle, stages, is_breadth_first: false, prechecks: true })
    }

    /// Whether to search each stage breadth first, and not by A*. Its length is the same, but not its
    /// nodes, and perhaps not the board that it ends on.
    #[must_use]
    pub fn with_breadth_first(mut self, is_breadth_first: bool) -> Self {
        self.is_breadth_first = is_breadth_first;
        self
    }

    /// Whether to test the parity first. Without that, a board that cannot be solved meets a dead end.
    #[must_use]
    pub fn with_precheck(mut self, prechecks: bool) -> Self {
        self.prechecks = prechecks;
        self
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Each stage, as a schedule writes it.
    pub fn subgoals(&self) -> impl Iterator<Item = String> {
        self.stages.iter().map(Subgoal::to_string)
    }
}

/// Checks that `stage` fits the board and the stages before it. An error is what was found and what
/// was expected.
fn check(stage: &Subgoal, goal: &Board, is_placed: &[bool]) -> Result<(), (String, String)> {
    let (rows, columns, cells) = (goal.rows(), goal.columns(), is_placed.len());
    for &tile in &stage.tiles {
        match is_placed.get(usize::from(tile)) {
            Some(false) => {}
            Some(true) => {
                return Err((
                    format!("tile {tile}"),
                    "one that no earlier stage brings home".to_owned(),
                ));
            }
            None => {
                let expected = format!("at most {} on a {rows}x{columns} board", cells - 1);
                return Err((format!("tile {tile}"), expected));
            }
        }
    }
    for region in stage.target.iter().chain(&stage.blank_region) {
        for ((range, axis), lines) in region.0.iter().zip(AXES).zip([rows, columns]) {
            if range.as_ref().is_some_and(|range| *range.end() > lines) {
                return Err((format!("`{region}`"), format!("no {axis} past {lines}")));
            }
        }
    }
    let room = |region: &Region| (0..cells).filter(|&cell| region.holds(cell, columns)).count();
    match stage.target.as_ref().filter(|region| room(region) < stage.tiles.len()) {
        Some(region) => {
            Err((format!("`{region}`"), format!("a region with room for {}", stage.tiles.len())))
        }
        None => Ok(()),
    }
}

/// The stages of a named schedule. In place of tiles they have cells, counted from 1.
fn by_name(name: &str, named: Named, goal: &Board) -> Result<Vec<Subgoal>, InputError> {
    let (rows, columns) = (goal.rows(), goal.columns());
    let rows_first = match named {
        Named::Fixed(side, text) if (rows, columns) == (side, side) => return read_stages(text),
        Named::Fixed(side, _) => {
            return Err(InputError::new(format!(
                "found a {rows}x{columns} board; expected a {side}x{side} one for the schedule {name}"
            )));
        }
        Named::Lines { rows_first } => rows_first,
    };
    // A line may go if two remain, or if what remains is two tiles in a row, which parity puts right.
    let (mut corner, mut stages) = ([0, 0], Vec::new());
    for axis in if rows_first { [0, 1] } else { [1, 0] } {
        loop {
            let left = [rows - corner[0], columns - corner[1]];
            let is_last = stages.is_empty() && (left[axis], left[1 - axis]) == (2, 3);
            if left[axis] <= 2 && !is_last || left[0].min(left[1]) == 1 {
                break;
            }
            let (first, stride) = (corner[0] * columns + corner[1], [1, columns][axis]);
            let tiles =
                (0..left[1 - axis]).map(|step| (first + step * stride + 1) as u16).collect();
            stages.push(Subgoal { tiles, ..Subgoal::default() });
            corner[axis] += 1;
        }
    }
    Ok(stages)
}

/// Flips `stages` so that they end in the corner nearest to the blank's home, and names their tiles.
fn facing(goal: &Board, mut stages: Vec<Subgoal>) -> Vec<Subgoal> {
    let (lines, (row, column)) = ([goal.rows(), goal.columns()], goal.blank());
    let flips = [2 * row + 1 < lines[0], 2 * column + 1 < lines[1]];
    let flipped =
        |axis: usize, line: usize| if flips[axis] { lines[axis] - 1 - line } else { line };
    for stage in &mut stages {
        let tiles = stage.tiles.iter().filter_map(|&number| {
            let Some(cell) = usize::from(number).checked_sub(1) else { return Some(BLANK) };
            let cell = flipped(0, cell / lines[1]) * lines[1] + flipped(1, cell % lines[1]);
            Some(goal.tiles()[cell]).filter(|&tile| tile != BLANK)
        });
        stage.tiles = tiles.collect();
        for region in stage.target.iter_mut().chain(&mut stage.blank_region) {
            for (axis, range) in region.0.iter_mut().enumerate() {
                *range = range.take().map(|range| {
                    let [one, other] =
                        [range.start(), range.end()].map(|it| flipped(axis, it - 1) + 1);
                    one.min(other)..=one.max(other)
                });
            }
        }
    }
    stages.retain(|stage| !stage.tiles.is_empty());
    stages
}
