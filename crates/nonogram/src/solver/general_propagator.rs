//! The propagator for any puzzle: many colours, or lines longer than a word.
//!
//! Lines are numbered rows first. The undo trail lists each colour struck from a cell; nothing is
//! listed while line logic first runs, since those steps are never taken back.

use std::collections::VecDeque;

use unriddle_search::{MemoryBudget, Slab, Stop};

use super::any_line::{LineSolver, mask_words};
use super::bits::{lowest, ones};
use super::effort::Effort;
use super::propagator::{Cell, Colours, LineSet, NewPropagator, Propagator, Trial};
use super::stack::Stack;
use crate::grid::UNKNOWN;
use crate::{Line, Puzzle};

/// A colour that a cell has lost.
#[derive(Clone, Copy)]
struct Strike {
    cell: Cell,
    colour: u8,
}

/// One mask for each line and colour.
struct Masks {
    words: Slab<u64>,
    height: usize,
    colours: usize,
    mask_words: usize,
}

impl Masks {
    fn stride(&self) -> usize {
        self.colours * self.mask_words
    }

    fn line(&self, number: usize) -> &[u64] {
        &self.words[number * self.stride()..][..self.stride()]
    }

    /// The index of the word that holds a cell of a line, and the cell's bit.
    #[inline]
    fn locate(&self, number: usize, colour: u8, position: usize) -> (usize, u64) {
        let mask = (number * self.colours + usize::from(colour)) * self.mask_words;
        (mask + position / 64, 1 << (position % 64))
    }

    #[inline]
    fn allows(&self, Strike { cell, colour }: Strike) -> bool {
        let (row, column) = cell.place();
        let (word, bit) = self.locate(row, colour, column);
        self.words[word] & bit != 0
    }

    /// Makes a strike, or takes it back, in both its row and its column.
    #[inline]
    fn toggle(&mut self, Strike { cell, colour }: Strike) {
        let (row, column) = cell.place();
        for (number, position) in [(row, column), (self.height + column, row)] {
            let (word, bit) = self.locate(number, colour, position);
            self.words[word] ^= bit;
        }
    }
}

/// The lines that wait to be solved, each at most once. A line whose clue is disabled is marked as
/// queued, which keeps it out of the queue.
struct Pending {
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Pending {
    #[inline]
    fn push(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_queued[number], true) {
            self.queue.push_back(number);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.queue.pop_front().inspect(|&number| self.is_queued[number] = false)
    }
}

/// A propagator with a bit mask of one or more words for each line and colour.
pub(super) struct GeneralPropagator<'a> {
    puzzle: &'a Puzzle,
    masks: Masks,
    solver: LineSolver,
    pending: Pending,
    has_started: bool,
    trail: Stack<Strike>,
    agreed: Stack<Strike>,
    changes: LineSet,
    /// If it is kept, the lines that have struck something or failed, in order.
    journal: Option<Stack<Line>>,
}

impl GeneralPropagator<'_> {
    /// The same, and it keeps a [`journal`](Self::journal).
    pub fn with_journal(self, memory: &MemoryBudget) -> Result<Self, Stop> {
        Ok(Self { journal: Some(Stack::new(memory)?), ..self })
    }

    /// The steps of line logic that had an effect, since it was last cleared.
    pub fn journal(&self) -> &[Line] {
        self.journal.as_deref().unwrap_or_default()
    }

    pub fn clear_journal(&mut self) {
        self.journal.iter_mut().for_each(|journal| journal.truncate(0));
    }

    /// The same blank propagator with every clue disabled, in place of a
    /// [`start`](Propagator::start).
    pub fn with_clues_disabled(mut self) -> Self {
        self.pending.queue.clear();
        Self { has_started: true, ..self }
    }

    /// Enables the clues of `lines`, which are disabled, and applies line logic. Returns whether
    /// that ended without a contradiction.
    pub fn enable_clues(&mut self, lines: &[Line], effort: &mut Effort) -> Result<bool, Stop> {
        for &line in lines {
            self.pending.queue.push_back(self.number(line));
        }
        let failed = self.propagate(effort);
        while self.pending.pop().is_some() {}
        Ok(failed?.is_none())
    }

    /// Disables the clues of `lines`. What they have struck stays until it is undone.
    pub fn disable_clues(&mut self, lines: &[Line]) {
        for &line in lines {
            let number = self.number(line);
            self.pending.is_queued[number] = true;
        }
    }

    fn number(&self, line: Line) -> usize {
        match line {
            Line::Row(row) => row,
            Line::Column(column) => self.masks.height + column,
        }
    }

    /// Solves pending lines until there are none. Returns the line that failed, if any.
    fn propagate(&mut self, effort: &mut Effort) -> Result<Option<Line>, Stop> {
        while let Some(number) = self.pending.pop() {
            let line =
                number.checked_sub(self.masks.height).map_or(Line::Row(number), Line::Column);
            if !self.solve_line(number, line, effort)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn solve_line(&mut self, number: usize, line: Line, effort: &mut Effort) -> Result<bool, Stop> {
        let Self { puzzle, masks, solver, pending, trail, journal, .. } = self;
        let clue = puzzle.clue(line);
        effort.spend(masks.stride() + 4 * clue.len() * masks.mask_words)?;
        let after = solver.solve(number as u64, clue, puzzle.length(line), masks.line(number));
        if let Some(journal) = journal.as_mut().filter(|_| after != Some(masks.line(number))) {
            journal.push(line)?;
        }
        let Some(after) = after else { return Ok(false) };
        let (Line::Row(own_position) | Line::Column(own_position)) = line;
        let (first, word_bits) = (number * masks.stride(), masks.mask_words.trailing_zeros());
        for (index, &word) in after.iter().enumerate() {
            let lost = masks.words[first + index] & !word;
            if lost == 0 {
                continue;
            }
            let (colour, offset) = (index >> word_bits, (index & (masks.mask_words - 1)) * 64);
            for position in ones(lost).map(|bit| offset + bit) {
                let (cell, crossing) = match line {
                    Line::Row(row) => (Cell::new(row, position), masks.height + position),
                    Line::Column(column) => (Cell::new(position, column), position),
                };
                let strike = Strike { cell, colour: colour as u8 };
                if self.has_started {
                    trail.push(strike)?;
                }
                let (word, bit) = masks.locate(crossing, strike.colour, own_position);
                masks.words[word] ^= bit;
                pending.push(crossing);
            }
            masks.words[first + index] = word;
            effort.spend(2 * lost.count_ones() as usize)?;
        }
        Ok(true)
    }

    /// As [`Propagator::restrict`], without noting the changes.
    fn suppose(&mut self, cell: Cell, kept: Colours, effort: &mut Effort) -> Result<bool, Stop> {
        while self.pending.pop().is_some() {}
        for colour in Colours(self.options(cell).0 & !kept.0).iter() {
            self.trail.push(Strike { cell, colour })?;
            self.masks.toggle(Strike { cell, colour });
        }
        let (row, column) = cell.place();
        self.pending.push(row);
        self.pending.push(self.masks.height + column);
        Ok(self.propagate(effort)?.is_none())
    }

    fn lines_since(&self, mark: usize) -> LineSet {
        let mut lines = LineSet::default();
        self.trail[mark..].iter().for_each(|strike| lines.add(LineSet::through(strike.cell)));
        lines
    }

    fn retract(&mut self, mark: usize) {
        self.trail[mark..].iter().for_each(|&strike| self.masks.toggle(strike));
        self.trail.truncate(mark);
    }

    /// Merges the strikes since `mark` into what the trials agree on.
    fn note_agreement(&mut self, mark: usize, first: bool) -> Result<(), Stop> {
        if first {
            self.agreed.truncate(0);
            return self.trail[mark..].iter().try_for_each(|&strike| self.agreed.push(strike));
        }
        self.agreed.retain(|&strike| !self.masks.allows(strike));
        Ok(())
    }
}

impl<'a> NewPropagator<'a> for GeneralPropagator<'a> {
    fn new(puzzle: &'a Puzzle, memory: &MemoryBudget) -> Result<Self, Stop> {
        let (colours, mask_words) = (puzzle.colours(), mask_words(puzzle));
        let lines = puzzle.height() + puzzle.width();
        let mut words = Slab::zeroed(lines * colours * mask_words, memory)?;
        for (line, masks) in puzzle.lines().zip(words.chunks_mut(colours * mask_words)) {
            for (word, index) in masks.iter_mut().zip((0..mask_words).cycle()) {
                *word = lowest(puzzle.length(line).saturating_sub(64 * index));
            }
        }
        Ok(Self {
            puzzle,
            masks: Masks { words, height: puzzle.height(), colours, mask_words },
            solver: LineSolver::new(puzzle, memory)?,
            pending: Pending { queue: (0..lines).collect(), is_queued: vec![true; lines] },
            has_started: false,
            trail: Stack::new(memory)?,
            agreed: Stack::new(memory)?,
            changes: LineSet::default(),
            journal: None,
        })
    }
}

impl Propagator for GeneralPropagator<'_> {
    fn colours(&self) -> usize {
        self.masks.colours
    }

    fn start(&mut self, effort: &mut Effort) -> Result<Option<Line>, Stop> {
        let failed = self.propagate(effort);
        self.has_started = true;
        failed
    }

    fn enlarge_cache(&mut self, memory: &MemoryBudget) -> Result<(), Stop> {
        self.solver.grow_cache(self.puzzle.width() * self.puzzle.height(), memory)
    }

    fn options(&self, cell: Cell) -> Colours {
        let allowed = |colour| u128::from(self.masks.allows(Strike { cell, colour })) << colour;
        Colours((0..self.masks.colours as u8).map(allowed).sum())
    }

    fn picture(&self) -> Vec<u8> {
        let mut picture = vec![UNKNOWN; self.puzzle.width() * self.puzzle.height()];
        for (row, cells) in picture.chunks_mut(self.puzzle.width()).enumerate() {
            for (index, cells) in cells.chunks_mut(64).enumerate() {
                let words = self.masks.line(row)[index..].iter().step_by(self.masks.mask_words);
                let count = |(once, twice): (u64, u64), word| (once | word, twice | once & word);
                let (_, several) = words.clone().fold((0, 0), count);
                for (colour, word) in words.enumerate() {
                    ones(word & !several).for_each(|position| cells[position] = colour as u8);
                }
            }
        }
        picture
    }

    fn restrict(&mut self, cell: Cell, kept: Colours, effort: &mut Effort) -> Result<bool, Stop> {
        let mark = self.mark();
        let result = self.suppose(cell, kept, effort);
        self.changes.add(self.lines_since(mark));
        result
    }

    fn trial(
        &mut self,
        cell: Cell,
        colour: u8,
        first: bool,
        effort: &mut Effort,
    ) -> Result<Option<Trial>, Stop> {
        let mark = self.mark();
        let result = self.suppose(cell, Colours::only(colour), effort).and_then(|holds| {
            self.note_agreement(mark, first)?;
            let struck = (self.mark() - mark) as u32;
            Ok(holds.then(|| Trial { struck, lines: self.lines_since(mark) }))
        });
        self.retract(mark);
        result
    }

    fn strike_agreed(&mut self) {
        for &strike in self.agreed.iter() {
            // A trial has held these and more, so the trail has room.
            if self.trail.push(strike).is_ok() {
                self.masks.toggle(strike);
                self.changes.add(LineSet::through(strike.cell));
            }
        }
        self.agreed.truncate(0);
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        self.changes.add(self.lines_since(mark));
        self.retract(mark);
    }

    fn take_changes(&mut self) -> LineSet {
        std::mem::take(&mut self.changes)
    }
}
