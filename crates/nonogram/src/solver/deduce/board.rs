//! A half-filled grid whose lines are solved one at a time, and whose clues may change.
//!
//! Lines are numbered rows first, and cells row by row. A line is one mask for each colour, of the
//! cells that may still take it. Every strike goes on a trail, from which it can be taken back.

use std::collections::VecDeque;

use unriddle_search::{Limits, Meter, Reservation, Stop};

use crate::grid::UNKNOWN;
use crate::puzzle::cells_needed;
use crate::solver::any_line::{LineSolver, mask_words};
use crate::solver::effort::Effort;
use crate::{Line, Puzzle, Run};

/// A colour that a cell has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strike {
    row: u16,
    column: u16,
    pub colour: u8,
}

impl Strike {
    pub fn place(self) -> (usize, usize) {
        (self.row.into(), self.column.into())
    }
}

/// The colours that a cell may take, with bit 0 for the background.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Options(u128);

impl Options {
    pub fn has(self, colour: u8) -> bool {
        self.0 >> colour & 1 != 0
    }

    pub fn are_several(self) -> bool {
        self.0.count_ones() > 1
    }

    /// The one colour that is left, if only one is.
    pub fn settled(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8)
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..(u128::BITS - self.0.leading_zeros()) as u8).filter(move |&colour| self.has(colour))
    }
}

/// A line that has no way to place its runs, and how many lines had struck something before it.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub line: usize,
    pub steps: usize,
}

/// The cells' domains and the clues, with a queue of lines to solve and a trail of strikes.
pub(crate) struct Board {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    /// The words in one mask.
    pub words: usize,
    clues: Vec<Vec<Run>>,
    /// The number under which the line solver remembers each clue. It changes with the clue.
    tags: Vec<u64>,
    masks: Vec<u64>,
    solver: LineSolver,
    narrowed: Vec<u64>,
    trail: Vec<Strike>,
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    /// For each line, if they are being kept, its masks before and after each step that it made.
    steps: Option<Vec<Vec<u64>>>,
    kept_words: usize,
    counts_lines: bool,
    memory: Reservation,
    effort: Effort,
}

impl Board {
    /// A blank board. Every clue of `puzzle` must fit its line.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Result<Self, Stop> {
        let (width, height, colours) = (puzzle.width(), puzzle.height(), puzzle.colours());
        let (words, lines) = (mask_words(puzzle), width + height);
        let mut effort = Effort::start(limits);
        effort.meter.poll()?;
        // The line solver takes its room from the longest clue, and here any clue may become that.
        let mut rows = vec![Vec::new(); height];
        rows[0] = vec![Run { length: 1, colour: 1 }; width.max(height)];
        let roomiest = Puzzle::in_colour(rows, vec![Vec::new(); width], puzzle.palette().to_vec());
        let mut board = Self {
            width,
            height,
            colours,
            words,
            clues: vec![Vec::new(); lines],
            tags: vec![0; lines],
            memory: Reservation::new(limits.memory(), (8 * lines * colours * words) as u64)?,
            masks: vec![0; lines * colours * words],
            solver: LineSolver::new(roomiest.as_ref().unwrap_or(puzzle), limits.memory())?,
            narrowed: vec![0; colours * words],
            trail: Vec::new(),
            pending: VecDeque::new(),
            is_pending: vec![false; lines],
            steps: None,
            kept_words: 0,
            counts_lines: false,
            effort,
        };
        for (number, line) in puzzle.lines().enumerate() {
            debug_assert!(cells_needed(puzzle.clue(line)) <= puzzle.length(line) as u64);
            board.set_clue(number, puzzle.clue(line).iter().copied());
        }
        board.clear();
        Ok(board)
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.effort.meter
    }

    /// From now on, each line that is solved is an expanded node.
    pub fn count_lines_as_nodes(&mut self) {
        self.counts_lines = true;
    }

    /// Polls the limits after so many steps of a few nanoseconds.
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.effort.spend(steps)
    }

    /// The steps spent so far.
    pub fn spent(&self) -> u64 {
        self.effort.steps()
    }

    /// Makes room to remember solved lines, for work that meets the same ones again and again.
    pub fn enlarge_cache(&mut self) -> Result<(), Stop> {
        self.solver.grow_cache(self.cells() / 2 + 1, self.effort.meter.memory())
    }

    pub fn lines(&self) -> usize {
        self.height + self.width
    }

    pub fn cells(&self) -> usize {
        self.height * self.width
    }

    pub fn line(&self, number: usize) -> Line {
        number.checked_sub(self.height).map_or(Line::Row(number), Line::Column)
    }

    pub fn length(&self, number: usize) -> usize {
        if number < self.height { self.width } else { self.height }
    }

    /// The cell at `position` of a line.
    pub fn cell(&self, number: usize, position: usize) -> usize {
        match self.line(number) {
            Line::Row(row) => row * self.width + position,
            Line::Column(column) => position * self.width + column,
        }
    }

    /// The row and the column through `cell`, as lines.
    pub fn lines_through(&self, cell: usize) -> [usize; 2] {
        [cell / self.width, self.height + cell % self.width]
    }

    pub fn clue(&self, number: usize) -> &[Run] {
        &self.clues[number]
    }

    /// Replaces a clue. What was deduced from the old one stays.
    pub fn set_clue(&mut self, number: usize, runs: impl Iterator<Item = Run>) {
        /// The fraction of the golden ratio, whose bits mix well.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, value: u64| (hash.rotate_left(29) ^ value).wrapping_mul(MIXER);
        self.clues[number].clear();
        self.clues[number].extend(runs);
        let runs =
            self.clues[number].iter().map(|run| u64::from(run.length << 8) + u64::from(run.colour));
        self.tags[number] = runs.fold(mix(1, number as u64), mix) >> 1;
    }

    pub fn masks(&self, number: usize) -> &[u64] {
        &self.masks[number * self.narrowed.len()..][..self.narrowed.len()]
    }

    pub fn options(&self, cell: usize) -> Options {
        let (row, column) = (cell / self.width, cell % self.width);
        let words = self.masks(row)[column / 64..].iter().step_by(self.words).enumerate();
        Options(words.map(|(colour, word)| u128::from(word >> (column % 64) & 1) << colour).sum())
    }

    /// Whether some cell of a line still has several colours.
    pub fn is_open(&self, number: usize) -> bool {
        self.masks(number).iter().map(|word| word.count_ones() as usize).sum::<usize>()
            > self.length(number)
    }

    /// Whether every cell has one colour left.
    pub fn is_full(&self) -> bool {
        self.trail.len() == self.cells() * (self.colours - 1)
    }

    /// Every cell's colour, with `UNKNOWN` where it has several.
    pub fn picture(&self) -> Vec<u8> {
        (0..self.cells()).map(|cell| self.options(cell).settled().unwrap_or(UNKNOWN)).collect()
    }

    /// The strikes so far, in order. Their number marks a state for [`undo`](Self::undo).
    pub fn trail(&self) -> &[Strike] {
        &self.trail
    }

    /// Makes the board blank, with every line waiting to be solved.
    pub fn clear(&mut self) {
        for number in 0..self.lines() {
            let (length, stride) = (self.length(number), self.narrowed.len());
            for (index, word) in self.masks[number * stride..][..stride].iter_mut().enumerate() {
                let cells = length.saturating_sub(64 * (index % self.words)).min(64);
                *word = u64::MAX.unbounded_shr(64 - cells as u32);
            }
            self.enqueue(number);
        }
        self.trail.clear();
        self.steps.iter_mut().flatten().for_each(Vec::clear);
        self.kept_words = 0;
    }

    /// Puts a line among those that wait to be solved.
    pub fn enqueue(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_pending[number], true) {
            self.pending.push_back(number);
        }
    }

    /// A line that has changed since it was last taken.
    pub fn take_pending(&mut self) -> Option<usize> {
        self.pending.pop_front().inspect(|&number| self.is_pending[number] = false)
    }

    #[inline]
    fn toggle(&mut self, strike: Strike) {
        let (row, column) = strike.place();
        for (number, position) in [(row, column), (self.height + column, row)] {
            let mask = (number * self.colours + usize::from(strike.colour)) * self.words;
            self.masks[mask + position / 64] ^= 1 << (position % 64);
        }
    }

    /// Takes `colour`, which it must have, from `cell`.
    pub fn strike(&mut self, cell: usize, colour: u8) {
        let strike =
            Strike { row: (cell / self.width) as u16, column: (cell % self.width) as u16, colour };
        self.toggle(strike);
        self.trail.push(strike);
        self.lines_through(cell).into_iter().for_each(|number| self.enqueue(number));
    }

    /// Takes every other colour from `cell`.
    pub fn settle(&mut self, cell: usize, colour: u8) {
        self.options(cell).iter().filter(|&it| it != colour).for_each(|it| self.strike(cell, it));
    }

    /// Returns to the state in which the trail had this length, and no line was waiting.
    pub fn undo(&mut self, mark: usize) {
        while self.take_pending().is_some() {}
        while self.trail.len() > mark {
            if let Some(strike) = self.trail.pop() {
                self.toggle(strike);
            }
        }
    }

    /// Writes to `narrowed` what full line logic leaves of a line. Returns whether its clue fits.
    pub fn narrow(&mut self, number: usize, narrowed: &mut [u64]) -> Result<bool, Stop> {
        let (length, clue, stride) = (self.length(number), &self.clues[number], narrowed.len());
        if self.counts_lines {
            self.effort.meter.expand()?;
        }
        self.effort.spend(8 + stride + 4 * clue.len() * self.words)?;
        let before = &self.masks[number * stride..][..stride];
        let after = self.solver.solve(self.tags[number], clue, length, before);
        Ok(after.map(|after| narrowed.copy_from_slice(after)).is_some())
    }

    /// Strikes from a line what `narrowed` lacks, and queues the lines that cross it there.
    pub fn apply(&mut self, number: usize, narrowed: &[u64]) -> Result<(), Stop> {
        let mark = self.trail.len();
        for (index, &word) in narrowed.iter().enumerate() {
            let mut lost = self.masks(number)[index] & !word;
            while lost != 0 {
                let position = index % self.words * 64 + lost.trailing_zeros() as usize;
                let (row, column, crossing) = match self.line(number) {
                    Line::Row(row) => (row, position, self.height + position),
                    Line::Column(column) => (position, column, position),
                };
                let colour = (index / self.words) as u8;
                let strike = Strike { row: row as u16, column: column as u16, colour };
                self.toggle(strike);
                self.trail.push(strike);
                self.enqueue(crossing);
                lost &= lost - 1;
            }
        }
        // Lists double as they grow.
        let bytes = 8 * (self.masks.len() + 2 * self.kept_words)
            + self.trail.capacity() * size_of::<Strike>();
        if bytes as u64 > self.memory.bytes() {
            self.memory.resize(bytes as u64 + 4096)?;
        }
        self.effort.spend(3 * (self.trail.len() - mark))
    }

    /// Applies full line logic until no line is waiting.
    pub fn propagate(&mut self) -> Result<Option<Failure>, Stop> {
        self.run(false)
    }

    /// As [`propagate`](Self::propagate), keeping each step for [`steps_hold`](Self::steps_hold).
    pub fn propagate_for_good(&mut self) -> Result<Option<Failure>, Stop> {
        let lines = self.lines();
        self.steps.get_or_insert_with(|| vec![Vec::new(); lines]);
        self.run(true)
    }

    fn run(&mut self, keeps_steps: bool) -> Result<Option<Failure>, Stop> {
        let (mut narrowed, mut steps) = (self.narrowed.clone(), 0);
        while let Some(line) = self.take_pending() {
            if !self.narrow(line, &mut narrowed)? {
                return Ok(Some(Failure { line, steps }));
            }
            let before = &self.masks[line * narrowed.len()..][..narrowed.len()];
            if before == narrowed {
                continue;
            }
            if let Some(kept) = self.steps.as_mut().filter(|_| keeps_steps) {
                kept[line].extend(before.iter().chain(&narrowed));
                self.kept_words += 2 * narrowed.len();
            }
            steps += 1;
            self.apply(line, &narrowed)?;
        }
        Ok(None)
    }

    /// Whether a line's present clue would have made every step that was kept for it.
    pub fn steps_hold(&mut self, number: usize) -> Result<bool, Stop> {
        let (length, clue, stride) =
            (self.length(number), &self.clues[number], self.narrowed.len());
        for step in self.steps.iter().flat_map(|steps| steps[number].rchunks(2 * stride)) {
            let (before, after) = step.split_at(stride);
            self.effort.spend(8 + stride + 4 * clue.len() * self.words)?;
            let now = self.solver.solve(self.tags[number], clue, length, before);
            if !now.is_some_and(|now| now.iter().zip(after).all(|(now, then)| now & !then == 0)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Supposes that `cell` has `colour`, and takes it back. Returns the contradiction, if line logic
    /// meets one. No line may be waiting.
    pub fn refute(&mut self, cell: usize, colour: u8) -> Result<Option<Failure>, Stop> {
        let mark = self.trail.len();
        self.effort.meter.generate(1);
        self.settle(cell, colour);
        let failure = self.propagate();
        self.undo(mark);
        failure
    }

    /// Probing: strikes each colour that [`refute`](Self::refute) can, round and round, sparing the
    /// probes of a known `solution`. Returns whether that ended without a contradiction.
    pub fn look_ahead(&mut self, solution: Option<&[u8]>) -> Result<bool, Stop> {
        let (mut cell, mut quiet) = (0, 0);
        while quiet < self.cells() && !self.is_full() {
            self.effort.spend(self.colours)?;
            for colour in self.options(cell).iter() {
                let options = self.options(cell);
                let is_doubtful = solution.is_none_or(|solution| solution[cell] != colour);
                if is_doubtful
                    && options.are_several()
                    && options.has(colour)
                    && self.refute(cell, colour)?.is_some()
                {
                    self.strike(cell, colour);
                    if self.propagate()?.is_some() {
                        return Ok(false);
                    }
                    quiet = 0;
                }
            }
            (cell, quiet) = ((cell + 1) % self.cells(), quiet + 1);
        }
        Ok(true)
    }
}
