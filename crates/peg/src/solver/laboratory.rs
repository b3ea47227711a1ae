//! Peg solitaire as a state space for the generic search algorithms, so that they can be compared.
//!
//! Every solution has the same number of jumps, so a heuristic cannot make one shorter or longer. It
//! only decides how soon one is found.

use unriddle_search::{
    BackwardSearch, Experiment, Halt, Instance, Label, Limits, Outcome, PathIn, Report, Reversible,
    Space, Symmetry, Trial, Unsupported,
};

use super::bits::Bits;
use super::layout::Layout;
use super::precheck;
use super::symmetry::Symmetries;
use crate::shape::MAX_HOLES;
use crate::{Board, Proof, Puzzle, Solution, draw};

#[derive(Clone, Copy)]
enum Heuristic {
    /// The sum of each peg's squared distance from the nearest peg of the goal, or from the middle of
    /// the board if any hole will do. It draws the pegs together, and is often too high.
    Distance,
    /// The jumps still to make, which is exact and tells no two moves apart.
    Pegs,
}

const HEURISTICS: [(&str, Heuristic); 2] =
    [("distance", Heuristic::Distance), ("pegs", Heuristic::Pegs)];

/// The state space on bitboards. A move is the three bits that it flips.
struct PackedSpace<'a, B> {
    start: &'a Board,
    layout: Layout<'a, B>,
    symmetries: Symmetries<B>,
    goals: Vec<B>,
    goal_pegs: u32,
    /// The squared distance of the hole at each bit, for [`Heuristic::Distance`].
    distances: [u64; MAX_HOLES],
}

impl<'a, B: Bits> PackedSpace<'a, B> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (start, goal) = (puzzle.start(), puzzle.goal_board());
        let (layout, holes) = (Layout::<B>::new(start.shape()), start.holes());
        let goals = match &goal {
            Some(goal) => vec![layout.position(goal)],
            None => (0..holes.len()).map(|index| B::bit(layout.bit(index))).collect(),
        };
        // A triangle's rows are drawn half a hole apart.
        let slant = if start.is_triangle() { 0.5 } else { 0.0 };
        let place = |hole: crate::Hole| {
            (f64::from(hole.row()), f64::from(hole.column()) - slant * f64::from(hole.row()))
        };
        let middle = holes.iter().map(|&hole| place(hole)).fold((0.0, 0.0), |sum, it| {
            (sum.0 + it.0 / holes.len() as f64, sum.1 + it.1 / holes.len() as f64)
        });
        let targets: Vec<(f64, f64)> =
            goal.map_or_else(|| vec![middle], |goal| goal.pegs().map(place).collect());
        let mut distances = [0; MAX_HOLES];
        for (index, &hole) in holes.iter().enumerate() {
            let squared = |target: &(f64, f64)| {
                (target.0 - place(hole).0).powi(2) + (target.1 - place(hole).1).powi(2)
            };
            distances[layout.bit(index) as usize] =
                targets.iter().map(|target| squared(target).round() as u64).min().unwrap_or(0);
        }
        let symmetries = Symmetries::fixing(&layout, &goals);
        Self {
            start,
            layout,
            symmetries,
            goals,
            goal_pegs: puzzle.goal().peg_count() as u32,
            distances,
        }
    }

    fn estimate(&self, heuristic: Heuristic, position: B) -> u64 {
        match heuristic {
            _ if self.is_goal(&position) => 0,
            Heuristic::Distance => position.ones().map(|bit| self.distances[bit as usize]).sum(),
            Heuristic::Pegs => position.count().saturating_sub(self.goal_pegs).into(),
        }
    }

    fn play(&self, path: &PathIn<Self>) -> Result<Solution, Unsupported> {
        let jumps = path.states().windows(2).map(|ends| self.layout.jump_between(ends[0], ends[1]));
        let jumps = jumps
            .collect::<Option<_>>()
            .ok_or_else(|| Unsupported::bug("a step of the path is no jump"))?;
        Solution::replay(self.start, jumps).map_err(|illegal| Unsupported::bug(illegal.to_string()))
    }
}

impl<B: Bits> Space for PackedSpace<'_, B> {
    type State = B;
    type Move = B;

    #[inline]
    fn moves(&self, &position: &B, mut visit: impl FnMut(B)) {
        if position.count() > self.goal_pegs {
            self.layout.steps(position, position, |step| visit(step.child ^ position));
        }
    }

    #[inline]
    fn apply(&self, &position: &B, &triple: &B) -> B {
        position ^ triple
    }
}

/// A jump taken back is a jump among the empty holes.
impl<B: Bits> Reversible for PackedSpace<'_, B> {
    fn predecessors(&self, &position: &B, mut visit: impl FnMut(B, u64)) {
        let empty = self.layout.complement(position);
        self.layout.steps(empty, empty, |step| visit(self.layout.complement(step.child), 1));
    }
}

impl<B: Bits> Symmetry for PackedSpace<'_, B> {
    fn images(&self, &position: &B, visit: impl FnMut(B)) {
        self.symmetries.orbit(position).for_each(visit);
    }
}

impl<B: Bits> Instance for PackedSpace<'_, B> {
    const KEEPS_BEST: bool = true;

    fn start(&self) -> B {
        self.layout.position(self.start)
    }

    #[inline]
    fn is_goal(&self, position: &B) -> bool {
        position.count() == self.goal_pegs && self.goals.contains(position)
    }

    fn symmetries(&self) -> Option<unriddle_search::Symmetries<Self>> {
        Some(unriddle_search::Symmetries::by_images())
    }

    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        Some(BackwardSearch::from_goals(self.goals.clone()))
    }

    fn label(&self, position: &B) -> Label {
        let board = self.start.with_pegs(|index| position.has(self.layout.bit(index)));
        Label { drawn: draw::bare(&board), typed: board.to_string() }
    }
}

/// Runs one generic algorithm on `puzzle`.
pub fn experiment(
    puzzle: &Puzzle,
    experiment: Experiment<'_>,
    limits: &Limits,
) -> Result<Trial<Solution, Proof>, Unsupported> {
    let (heuristic, holes) = (experiment.method.pick(&HEURISTICS)?, puzzle.start().holes().len());
    if holes > MAX_HOLES {
        return Err(Unsupported::Unsuitable(format!(
            "this line has {holes} holes; the generic algorithms take up to {MAX_HOLES}"
        )));
    }
    if experiment.prechecks && !puzzle.goal().is_met_by(puzzle.start()) {
        match precheck(puzzle, limits.memory()) {
            Ok(Ok(_)) => {}
            Ok(Err(proof)) => return Ok(Trial::unsearched(Outcome::Unsolvable(proof))),
            Err(Halt::Stopped(reason)) => {
                return Ok(Trial::unsearched(Outcome::Stopped { reason, best: None }));
            }
            Err(Halt::Mismatch(mismatch)) => return Err(mismatch.into()),
        }
    }
    if holes <= u64::BITS as usize {
        run::<u64>(puzzle, experiment, heuristic, limits)
    } else {
        run::<u128>(puzzle, experiment, heuristic, limits)
    }
}

fn run<B: Bits>(
    puzzle: &Puzzle,
    experiment: Experiment<'_>,
    heuristic: Heuristic,
    limits: &Limits,
) -> Result<Trial<Solution, Proof>, Unsupported> {
    let space = PackedSpace::<B>::new(puzzle);
    let (report, trace) = experiment.method.run(
        &space,
        |&position: &B| space.estimate(heuristic, position),
        limits,
        experiment.traced,
    )?;
    let outcome = match report.outcome() {
        Outcome::Solved(path) => {
            let play =
                Some(space.play(path)?).filter(|play| puzzle.goal().is_met_by(play.final_board()));
            Outcome::Solved(
                play.ok_or_else(|| Unsupported::bug("the jumps found do not reach the goal"))?,
            )
        }
        Outcome::Unsolvable(_) => Outcome::Unsolvable(Proof::Exhaustion),
        Outcome::Stopped { reason, best } => Outcome::Stopped {
            reason: *reason,
            best: best.as_ref().map(|path| space.play(path)).transpose()?,
        },
    };
    Ok(Trial { report: Report::new(outcome, report.stats()), trace })
}

#[cfg(test)]
mod tests {
    use unriddle_search::{Conformance, Layers, Search};

    use super::*;
    use crate::Goal;

    fn puzzle(name: &str, goal: &str) -> Puzzle {
        Puzzle::new(name.parse().unwrap(), Some(&goal.parse::<Goal>().unwrap())).unwrap()
    }

    #[test]
    fn the_packed_space_conforms() {
        for (name, goal) in
            [("fireplace", "d4"), ("plus", "d1"), ("triangle5", "any"), ("OO_OOO_O", "_O___O__")]
        {
            let puzzle = puzzle(name, goal);
            let space = PackedSpace::<u64>::new(&puzzle);
            let kit =
                Conformance::new(&space, space.start(), |position: &u64| space.is_goal(position));
            assert!(
                kit.reversible()
                    .symmetry()
                    .heuristic(&|&it: &u64| space.estimate(Heuristic::Pegs, it))
                    .check()
                    .unwrap()
                    > 5
            );
        }
    }

    #[test]
    fn it_reaches_the_published_numbers_of_positions() {
        for (name, positions) in [
            ("cross", 24),
            ("plus", 153),
            ("fireplace", 718),
            ("up-arrow", 68_522),
            ("triangle5", 3016),
        ] {
            let puzzle = puzzle(name, "any");
            let space = PackedSpace::<u128>::new(&puzzle);
            let report = Layers::new().search(&space, [space.start()]).run(&Limits::new());
            assert_eq!(report.solution().unwrap().iter().sum::<u64>(), positions, "{name}");
        }
    }
}
