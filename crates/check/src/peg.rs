//! Peg solitaire: a peg jumps over its neighbour into an empty hole, and that neighbour is removed.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Claim, Evidence, Fault, Step, bits, expect, index, unsuited_claim, unsuited_step};

/// The most holes of a board whose positions can be listed.
pub const LISTED_HOLES: usize = 128;
/// What a hole takes with its jumps.
const BYTES_PER_HOLE: u64 = 600;

/// A board and its goal, as rows of `O` for a peg, `_` for an empty hole and `X` for no hole. The holes count
/// from 1 in reading order.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Peg {
    /// Whether pegs also jump along the diagonal that falls to the right, and not only along rows and columns.
    pub triangular: bool,
    /// The board before the first jump.
    pub start: Vec<String>,
    /// The board after the last. With none, one peg must be left, anywhere.
    pub goal: Option<Vec<String>>,
}

/// The same puzzle, by the indices of its holes.
struct Board {
    holes: usize,
    /// For the holes that each jump leaves and lands in, the one between them.
    jumps: BTreeMap<[usize; 2], usize>,
    /// The pegs of the start, and those of each goal that has not been ruled out.
    start: Vec<usize>,
    goals: Vec<Vec<usize>>,
}

/// The row and the column of each hole, and the indices of those with a peg.
fn read(rows: &[String]) -> Result<(Vec<[usize; 2]>, Vec<usize>), Fault> {
    let (mut holes, mut pegs) = (Vec::new(), Vec::new());
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.chars().enumerate().filter(|&(_, cell)| cell != 'X') {
            expect(cell == 'O' || cell == '_', "rows of O, _ and X")?;
            pegs.extend((cell == 'O').then_some(holes.len()));
            holes.push([row, column]);
        }
    }
    Ok((holes, pegs))
}

impl Peg {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        evidence.hold(self.start.iter().map(String::len).sum(), BYTES_PER_HOLE)?;
        match claim {
            Claim::Solvable => self.board(evidence)?.replay(evidence),
            Claim::Unsolvable => self.board(evidence)?.refute(evidence),
            _ => Err(unsuited_claim()),
        }
    }

    fn board(&self, evidence: &mut Evidence<'_>) -> Result<Board, Fault> {
        let (holes, start) = read(&self.start)?;
        let goals = match self.goal.as_deref().map(read).transpose()? {
            Some((own, pegs)) => {
                expect(own == holes, "a goal with the same holes").map(|()| vec![pegs])?
            }
            None => (0..holes.len()).map(|hole| vec![hole]).collect(),
        };
        let mut jumps = BTreeMap::new();
        for (first, [row, column]) in holes.iter().enumerate() {
            evidence.work(100)?;
            for [down, right] in
                [[0, 1], [1, 0], [1, 1]].iter().take(2 + usize::from(self.triangular))
            {
                let after = |steps: usize| {
                    holes.binary_search(&[row + steps * down, column + steps * right])
                };
                if let (Ok(over), Ok(last)) = (after(1), after(2)) {
                    jumps.extend([([first, last], over), ([last, first], over)]);
                }
            }
        }
        Ok(Board { holes: holes.len(), jumps, start, goals })
    }
}

impl Board {
    fn replay(&self, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (mut has_peg, mut has_jumps) = (vec![false; self.holes], false);
        self.start.iter().for_each(|&hole| has_peg[hole] = true);
        while let Some(step) = evidence.step()? {
            let Step::Jumps(jumps) = step else { return Err(unsuited_step()) };
            has_jumps = true;
            for [left, reached] in jumps {
                let [from, to] =
                    [index(left, self.holes, "hole")?, index(reached, self.holes, "hole")?];
                let over = self.jumps.get(&[from, to]).filter(|&&over| has_peg[over]);
                let is_legal = over.is_some() && has_peg[from] && !has_peg[to];
                require!(is_legal, "no peg can jump from hole {left} to hole {reached}");
                over.into_iter().chain([&from, &to]).for_each(|&hole| has_peg[hole] ^= true);
            }
        }
        require!(has_jumps, "there are no jumps");
        let pegs = (0..self.holes).filter(|&hole| has_peg[hole]).collect();
        require!(self.goals.contains(&pegs), "the jumps do not end at the goal");
        Ok(())
    }

    /// Each step rules out some goals. Dead positions rule out all that are left, if the start is one of them.
    fn refute(mut self, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (mut dead, mut has_steps) = (HashSet::new(), false);
        while let Some(step) = evidence.step()? {
            evidence.work(self.holes)?;
            has_steps = true;
            match step {
                // Each jump removes a peg, and leaves one.
                Step::Argument(name) if name == "count" => self.goals.retain(|goal| {
                    *goal == self.start || (1..self.start.len()).contains(&goal.len())
                }),
                Step::Parity(holes) => self.apply_parity(&holes)?,
                Step::Pagoda(weights) => self.apply_pagoda(&weights)?,
                Step::Dead(positions) => self.add_dead(&positions, &mut dead, evidence)?,
                _ => return Err(unsuited_step()),
            }
        }
        let is_dead = !dead.is_empty() && dead.contains(&position(&self.start));
        require!(has_steps && self.goals.is_empty() || is_dead, "the goal is not ruled out");
        Ok(())
    }

    fn apply_parity(&mut self, holes: &[u64]) -> Result<(), Fault> {
        let mut counts = vec![false; self.holes];
        for &hole in holes {
            counts[index(hole, self.holes, "hole")?] = true;
        }
        let is_odd = |holes: &[usize]| holes.iter().filter(|&&hole| counts[hole]).count() % 2 == 1;
        self.require_of_jumps("changes the parity", &|holes| !is_odd(&holes))?;
        let start = is_odd(&self.start);
        self.goals.retain(|goal| is_odd(goal) == start);
        Ok(())
    }

    fn apply_pagoda(&mut self, weights: &[i64]) -> Result<(), Fault> {
        require!(weights.len() == self.holes, "each hole needs one weight");
        let weight =
            |holes: &[usize]| holes.iter().map(|&it| i128::from(weights[it])).sum::<i128>();
        self.require_of_jumps("gains weight", &|holes| weight(&holes[..2]) >= weight(&holes[2..]))?;
        let start = weight(&self.start);
        self.goals.retain(|goal| weight(goal) <= start);
        Ok(())
    }

    /// Tests the holes that each jump leaves, passes and lands in.
    fn require_of_jumps(
        &self,
        flaw: &str,
        holds: &dyn Fn([usize; 3]) -> bool,
    ) -> Result<(), Fault> {
        for (&[from, to], &over) in &self.jumps {
            require!(
                holds([from, over, to]),
                "the jump from hole {} to hole {} {flaw}",
                from + 1,
                to + 1
            );
        }
        Ok(())
    }

    fn add_dead(
        &self,
        positions: &[String],
        dead: &mut HashSet<u128>,
        evidence: &mut Evidence<'_>,
    ) -> Result<(), Fault> {
        require!(self.holes <= LISTED_HOLES, "positions have at most {LISTED_HOLES} holes");
        evidence.hold(positions.len(), crate::BYTES_PER_POSITION)?;
        let goals: Vec<u128> = self.goals.iter().map(|goal| position(goal)).collect();
        let masks = |(&[from, to], &over): (&[usize; 2], &usize)| {
            [position(&[from, over]), position(&[from, over, to])]
        };
        let jumps: Vec<[u128; 2]> = self.jumps.iter().map(masks).collect();
        for written in positions {
            evidence.work(self.holes)?;
            let pegs = bits(written)?;
            require!(!goals.contains(&pegs), "the position {pegs:x} is a goal");
            for [_, changed] in jumps.iter().filter(|[emptied, changed]| pegs & changed == *emptied)
            {
                let next = pegs ^ changed;
                require!(
                    dead.contains(&next),
                    "a jump leads from {pegs:x} to {next:x}, which is not listed"
                );
            }
            dead.insert(pegs);
        }
        Ok(())
    }
}

/// A bit for each of `holes`.
fn position(holes: &[usize]) -> u128 {
    holes.iter().map(|hole| 1 << hole).sum()
}
