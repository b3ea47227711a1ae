//! Toads and frogs: a piece steps into the gap, or jumps over one piece into it. At the goal the frogs are left
//! of the gap, and the toads right of it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{Claim, Evidence, Fault, Step, expect, index, unsuited_claim, unsuited_step};

/// What a row takes in a hash table that is growing, besides its letters.
const BYTES_PER_ROW: u64 = 120;

/// A row of holes, which count from 1.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Frogs {
    /// `T` for a toad, `F` for a frog, and one `_` for the gap.
    pub start: String,
    /// Whether toads go only right and frogs only left, and each jumps only over the other kind.
    pub forward_only: bool,
}

fn is_goal(row: &[u8]) -> bool {
    row.is_sorted_by_key(|symbol| b"F_T".iter().position(|it| it == symbol))
}

fn gap_of(row: &[u8]) -> usize {
    row.iter().take_while(|&&symbol| symbol != b'_').count()
}

fn is_row(row: &[u8]) -> bool {
    row.iter().filter(|symbol| !b"TF".contains(symbol)).eq(b"_")
}

impl Frogs {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        expect(is_row(self.start.as_bytes()), "a row of T and F, with one _")?;
        match *claim {
            Claim::Length(length) => self.replay(length, evidence),
            Claim::Unsolvable => self.refute(evidence),
            _ => Err(unsuited_claim()),
        }
    }

    fn may_move(&self, row: &[u8], hole: usize, gap: usize) -> bool {
        let distance = hole.abs_diff(gap);
        let is_forward = (row[hole] == b'T') == (hole < gap)
            && (distance == 1 || row[hole.midpoint(gap)] != row[hole]);
        (1..=2).contains(&distance) && (is_forward || !self.forward_only)
    }

    fn replay(&self, length: u64, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let mut row = self.start.clone().into_bytes();
        let mut gap = gap_of(&row);
        let made = evidence.replay(&mut |number| {
            let hole = index(number, row.len(), "hole")?;
            require!(self.may_move(&row, hole, gap), "nothing can move from hole {number}");
            row.swap(hole, std::mem::replace(&mut gap, hole));
            Ok(())
        })?;
        require!(is_goal(&row), "the moves do not end at the goal");
        require!(made == length, "the solution has {made} moves, and not {length}");
        Ok(())
    }

    fn refute(&self, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let mut dead = HashSet::new();
        while let Some(step) = evidence.step()? {
            let Step::Dead(rows) = step else { return Err(unsuited_step()) };
            for (number, row) in (1..).zip(rows.into_iter().map(String::into_bytes)) {
                evidence.hold(1, BYTES_PER_ROW + row.len() as u64)?;
                require!(is_row(&row) && !is_goal(&row), "its row {number} is a goal, or no row");
                let gap = gap_of(&row);
                for hole in (0..row.len()).filter(|&hole| self.may_move(&row, hole, gap)) {
                    let mut next = row.clone();
                    next.swap(hole, gap);
                    require!(
                        dead.contains(&next),
                        "its row {number} leads to one that is not listed"
                    );
                }
                dead.insert(row);
            }
        }
        require!(dead.contains(self.start.as_bytes()), "the start is not listed as dead");
        Ok(())
    }
}
