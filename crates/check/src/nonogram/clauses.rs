//! Checks a clausal proof, in the part of DRAT that needs only *reverse unit propagation*: a clause follows from
//! the others if making all its literals false leads to a conflict.
//!
//! Each clause is *watched* at its first two literals, and is looked at only when one of them becomes false.

use std::collections::HashMap;

use super::Clause;
use crate::{Evidence, Fault};

/// What a clause takes with its watches and its entry in the index, and then for each literal.
const BYTES_PER_CLAUSE: u64 = 120;
const BYTES_PER_LITERAL: u64 = 12;
/// What each of a variable's two literals takes for its value and its list of watches.
const BYTES_PER_SLOT: u64 = 80;

#[derive(Default)]
pub(super) struct Clauses {
    /// One that is forgotten is empty.
    clauses: Vec<Clause>,
    /// Where the learnt ones are, by their literals in order.
    learnt: HashMap<Clause, usize>,
    /// By each literal's [`slot`]: whether it is true, and the clauses that watch it. Each has another of its
    /// literals beside it, since it needs no look if that one is true.
    is_true: Vec<bool>,
    watches: Vec<Vec<(u32, i32)>>,
    /// The literals that are true, in the order in which they became so.
    trail: Vec<i32>,
    /// Whether the clauses are in conflict with nothing supposed.
    is_refuted: bool,
}

fn slot(literal: i32) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

fn sorted(mut clause: Clause) -> Clause {
    clause.sort_unstable();
    clause.dedup();
    clause
}

impl Clauses {
    /// Adds a clause that is known to hold.
    pub(super) fn add(&mut self, clause: Clause, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let slots =
            clause.iter().map(|&it| slot(it.abs()) + 2).fold(self.is_true.len(), usize::max);
        evidence.hold(slots - self.is_true.len(), BYTES_PER_SLOT).and(evidence.work(8))?;
        self.is_true.resize(slots, false);
        self.watches.resize(slots, Vec::new());
        if self.is_refuted || clause.iter().any(|&it| self.is_true[slot(it)]) {
            return Ok(());
        }
        let mut open = sorted(clause);
        open.retain(|&it| !self.is_true[slot(-it)]);
        if let [first, second, ..] = open[..] {
            evidence.hold(1, BYTES_PER_CLAUSE + BYTES_PER_LITERAL * open.len() as u64)?;
            let number = u32::try_from(self.clauses.len()).map_err(|_| Fault::Stopped)?;
            self.watches[slot(first)].push((number, second));
            self.watches[slot(second)].push((number, first));
            self.clauses.push(open);
        } else {
            self.is_refuted = open.is_empty() || self.conflicts(&open, evidence)?;
        }
        Ok(())
    }

    /// Adds a clause if it follows from the others.
    pub(super) fn learn(
        &mut self,
        clause: Clause,
        evidence: &mut Evidence<'_>,
    ) -> Result<(), Fault> {
        if self.is_refuted {
            return Ok(());
        }
        let variables = 1..(self.is_true.len() / 2) as u32;
        let are_known = clause.iter().all(|it| variables.contains(&it.unsigned_abs()));
        require!(are_known, "the clause has a variable that the formula lacks");
        let (known, denied) = (self.trail.len(), clause.iter().map(|it| -it).collect::<Clause>());
        require!(
            self.conflicts(&denied, evidence)?,
            "the clause does not follow by unit propagation"
        );
        self.trail.drain(known..).for_each(|literal| self.is_true[slot(literal)] = false);
        let number = self.clauses.len();
        self.add(clause.clone(), evidence)?;
        if self.clauses.len() > number {
            evidence.hold(clause.len(), BYTES_PER_LITERAL)?;
            self.learnt.insert(sorted(clause), number);
        }
        Ok(())
    }

    /// Drops a learnt clause, if there is such a one. That only saves time.
    pub(super) fn forget(&mut self, clause: Clause) {
        if let Some(number) = self.learnt.remove(&sorted(clause)) {
            self.clauses[number] = Clause::new();
        }
    }

    /// Makes `literals` true, and then the last open literal of each clause, until nothing changes or a clause
    /// is false. Says whether one is.
    fn conflicts(&mut self, literals: &[i32], evidence: &mut Evidence<'_>) -> Result<bool, Fault> {
        let mut next = self.trail.len();
        let mut is_sound = literals.iter().all(|&literal| self.assign(literal));
        while is_sound && let Some(&literal) = self.trail.get(next) {
            next += 1;
            let (mut watches, mut work) = (std::mem::take(&mut self.watches[slot(-literal)]), 1);
            watches.retain_mut(|(number, other)| {
                work += 1;
                if !is_sound || self.is_true[slot(*other)] {
                    return true;
                }
                let clause = &mut self.clauses[*number as usize];
                let Some(([first, second], rest)) = clause.split_first_chunk_mut() else {
                    return false;
                };
                if *first == -literal {
                    std::mem::swap(first, second);
                }
                *other = *first;
                if self.is_true[slot(*first)] {
                    return true;
                }
                work += rest.len();
                if let Some(open) = rest.iter_mut().find(|it| !self.is_true[slot(-**it)]) {
                    std::mem::swap(second, open);
                    self.watches[slot(*second)].push((*number, *first));
                    return false;
                }
                is_sound = self.assign(*other);
                true
            });
            self.watches[slot(-literal)] = watches;
            evidence.work(work)?;
        }
        Ok(!is_sound)
    }

    /// Makes `literal` true, unless it is false. Says whether it is true now.
    fn assign(&mut self, literal: i32) -> bool {
        if !self.is_true[slot(literal)] && !self.is_true[slot(-literal)] {
            self.is_true[slot(literal)] = true;
            self.trail.push(literal);
        }
        self.is_true[slot(literal)]
    }
}
