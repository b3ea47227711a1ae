//! Sliding tiles: a tile slides into the blank from beside it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Claim, Evidence, Fault, Step, expect, unsuited_claim, unsuited_step};

const BLANK: u16 = 0;
/// The most cells of a board that is searched for a shorter solution. A cell's number has four bits.
pub const SEARCHED_CELLS: usize = 16;

/// A board and its goal, row by row. The tiles count from 1, and 0 is the blank.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tiles {
    /// Each tile once.
    pub start: Vec<Vec<u16>>,
    /// `None` where any tile will do.
    pub goal: Vec<Vec<Option<u16>>>,
}

/// The same puzzle, with its cells numbered in reading order.
struct Board {
    columns: usize,
    start: Vec<u16>,
    goal: Vec<Option<u16>>,
}

impl Tiles {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let board = self.board()?;
        match *claim {
            Claim::Length(length) => board.replay(length, evidence),
            Claim::Shortest(length) => {
                let is_whole = board.goal.iter().all(Option::is_some);
                let is_small = board.start.len() <= SEARCHED_CELLS;
                expect(is_whole && is_small, "a whole goal of up to 16 cells for this claim")?;
                board.replay(length, evidence)?;
                Search::rule_out_shorter(&board, length, evidence)
            }
            Claim::Unsolvable => board.refute(evidence),
            _ => Err(unsuited_claim()),
        }
    }

    fn board(&self) -> Result<Board, Fault> {
        let (columns, start, goal) =
            (self.start.first().map_or(0, Vec::len), self.start.concat(), self.goal.concat());
        let mut lengths = self.start.iter().map(Vec::len).chain(self.goal.iter().map(Vec::len));
        let is_even = columns > 0 && start.len() == goal.len() && lengths.all(|it| it == columns);
        expect(is_even, "a start and a goal that are the same rectangle")?;
        let are_distinct = |mut tiles: Vec<u16>| {
            tiles.sort_unstable();
            tiles.is_sorted_by(|one, next| one < next)
                && tiles.iter().all(|&tile| usize::from(tile) < start.len())
        };
        let named = goal.iter().flatten().copied().collect();
        expect(are_distinct(start.clone()) && are_distinct(named), "the tiles from 0, each once")?;
        Ok(Board { columns, start, goal })
    }
}

/// For each tile, its cell on `board`.
fn cells_of(board: &[u16]) -> Vec<usize> {
    let mut cells = vec![0; board.len()];
    board.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
    cells
}

impl Board {
    /// The steps from one cell to another, along rows and columns.
    fn steps(&self, one: usize, other: usize) -> usize {
        let columns = self.columns;
        (one / columns).abs_diff(other / columns) + (one % columns).abs_diff(other % columns)
    }

    fn is_goal(&self, board: &[u16]) -> bool {
        self.goal.iter().zip(board).all(|(wanted, found)| wanted.is_none_or(|it| it == *found))
    }

    fn replay(&self, length: u64, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (mut board, mut cells) = (self.start.clone(), cells_of(&self.start));
        let made = evidence.replay(&mut |tile| {
            let tile = crate::index(tile, cells.len() - 1, "tile")? + 1;
            require!(self.steps(cells[tile], cells[0]) == 1, "tile {tile} is not beside the blank");
            board.swap(cells[tile], cells[0]);
            cells.swap(tile, 0);
            Ok(())
        })?;
        require!(self.is_goal(&board), "the moves do not end at the goal");
        require!(made == length, "the solution has {made} moves, and not {length}");
        Ok(())
    }

    fn refute(&self, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let mut is_refuted = false;
        while let Some(step) = evidence.step()? {
            evidence.work(self.start.len())?;
            match step {
                Step::Argument(name) if name == "parity" => self.refute_by_parity()?,
                Step::Argument(name) if name == "order" => self.refute_by_order(evidence)?,
                _ => return Err(unsuited_step()),
            }
            is_refuted = true;
        }
        require!(is_refuted, "there is no argument");
        Ok(())
    }

    /// A move is one swap of two cells and one step of the blank. So a board is out of reach if the swaps
    /// that make it and the steps to its blank are not both even or both odd.
    fn refute_by_parity(&self) -> Result<(), Fault> {
        let (origins, mut is_named) = (cells_of(&self.start), vec![false; self.start.len()]);
        self.goal.iter().flatten().for_each(|&tile| is_named[usize::from(tile)] = true);
        let free: Vec<u16> =
            self.start.iter().copied().filter(|&it| !is_named[it as usize]).collect();
        require!(free.len() <= 2, "the goal leaves so many tiles free that either parity meets it");
        for mut free in [free.clone(), free.into_iter().rev().collect()] {
            let goal: Vec<u16> =
                self.goal.iter().flat_map(|it| it.or_else(|| free.pop())).collect();
            let mut sources: Vec<usize> = goal.iter().map(|&it| origins[it as usize]).collect();
            let mut swaps = 0;
            for cell in 0..sources.len() {
                while sources[cell] != cell {
                    let source = sources[cell];
                    sources.swap(cell, source);
                    swaps += 1;
                }
            }
            let steps = self.steps(origins[0], cells_of(&goal)[0]);
            require!(
                swaps % 2 != steps % 2,
                "{swaps} swaps and {steps} steps have the same parity"
            );
        }
        Ok(())
    }

    /// In a single row or column the tiles keep their order, and only the blank's place changes.
    fn refute_by_order(&self, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        require!([1, self.start.len()].contains(&self.columns), "the board is no single line");
        let tiles: Vec<u16> = self.start.iter().copied().filter(|&tile| tile != BLANK).collect();
        for cell in (0..self.goal.len()).filter(|&it| self.goal[it].is_none_or(|it| it == BLANK)) {
            evidence.work(tiles.len())?;
            let board = [&tiles[..cell], &[BLANK], &tiles[cell..]].concat();
            require!(!self.is_goal(&board), "the tiles are in the order of the goal");
        }
        Ok(())
    }
}

/// Iterative-deepening A*. The tiles fall into groups, and a table for each has the moves that its own tiles
/// would need if there were no others. No move serves two groups, so those numbers add up to a lower bound.
/// The tiles are grouped twice, along the rows and along the columns, and the higher sum counts.
struct Search<'a, 'e> {
    evidence: &'a mut Evidence<'e>,
    neighbours: Vec<Vec<usize>>,
    board: Vec<u16>,
    /// For each tile and each grouping, its group and the shift of its four bits in that group's placing.
    slots: [[(usize, usize); 2]; SEARCHED_CELLS],
    /// For each group, the cells of its tiles, and the moves that are needed from each such placing.
    placings: Vec<usize>,
    tables: Vec<Vec<u8>>,
}

impl<'a, 'e> Search<'a, 'e> {
    /// Each move changes the parity, so only every second length below that of a solution can be another's.
    fn rule_out_shorter(
        puzzle: &Board,
        length: u64,
        evidence: &'a mut Evidence<'e>,
    ) -> Result<(), Fault> {
        let (cells, board) = (0..puzzle.start.len(), puzzle.start.clone());
        let beside = |cell| cells.clone().filter(|&it| puzzle.steps(cell, it) == 1).collect();
        let (neighbours, (slots, placings, tables)) =
            (cells.clone().map(beside).collect(), Default::default());
        let mut search = Self { evidence, neighbours, board, slots, placings, tables };
        let goal: Vec<u16> = puzzle.goal.iter().flatten().copied().collect();
        let (origins, homes) = (cells_of(&puzzle.start), cells_of(&goal));
        let (mut tiles, mut needed) = (Vec::from_iter(1..goal.len()), [0; 2]);
        for (way, wrap) in [goal.len(), puzzle.columns].into_iter().enumerate() {
            tiles.sort_by_key(|&tile| (homes[tile] % wrap, homes[tile]));
            // Larger groups prune more, and take longer to tabulate.
            for group in tiles.chunks((length / 11).clamp(1, 5) as usize) {
                let (mut first, mut home) = (0, 0);
                for (shift, &tile) in (0..).step_by(4).zip(group) {
                    search.slots[tile][way] = (search.tables.len(), shift);
                    (first, home) = (first | origins[tile] << shift, home | homes[tile] << shift);
                }
                let table = search.tabulate(home, group.len())?;
                needed[way] += u64::from(table[first]);
                search.placings.push(first);
                search.tables.push(table);
            }
        }
        for moves in (length % 2..length).step_by(2) {
            require!(
                !search.solves([origins[0]; 2], needed, moves)?,
                "a solution has only {moves} moves"
            );
        }
        Ok(())
    }

    /// A breadth-first search from the placing `home` of so many `tiles`.
    fn tabulate(&mut self, home: usize, tiles: usize) -> Result<Vec<u8>, Fault> {
        self.evidence.hold(1 << (4 * tiles), 2)?;
        let (mut table, mut queue) = (vec![u8::MAX; 1 << (4 * tiles)], VecDeque::from([home]));
        table[home] = 0;
        while let Some(placing) = queue.pop_front() {
            self.evidence.work(tiles)?;
            let places = (0..tiles).map(|it| (4 * it, (placing >> (4 * it)) % 16));
            let taken: usize = places.clone().map(|(_, cell)| 1 << cell).sum();
            for (shift, cell) in places {
                for next in self.neighbours[cell].iter().filter(|&next| taken >> next & 1 == 0) {
                    let moved = placing ^ (cell ^ next) << shift;
                    if table[moved] == u8::MAX {
                        table[moved] = table[placing] + 1;
                        queue.push_back(moved);
                    }
                }
            }
        }
        Ok(table)
    }

    /// Whether the goal is within so many `moves`. The blank does not go back to where it was `before`, as no
    /// shortest solution does.
    fn solves(
        &mut self,
        [blank, before]: [usize; 2],
        needed: [u64; 2],
        moves: u64,
    ) -> Result<bool, Fault> {
        if needed[0] == 0 {
            return Ok(true);
        }
        self.evidence.work(1)?;
        for side in 0..self.neighbours[blank].len() {
            let cell = self.neighbours[blank][side];
            let slots = self.slots[usize::from(self.board[cell])];
            let mut needed = needed;
            for (needed, (group, shift)) in needed.iter_mut().zip(slots) {
                let (table, placing) = (&self.tables[group], self.placings[group]);
                *needed += u64::from(table[placing ^ (cell ^ blank) << shift]);
                *needed -= u64::from(table[placing]);
            }
            if cell != before && needed[0].max(needed[1]) < moves {
                self.swap(cell, blank, slots);
                if self.solves([cell, blank], needed, moves - 1)? {
                    return Ok(true);
                }
                self.swap(cell, blank, slots);
            }
        }
        Ok(false)
    }

    /// Makes the move of the tile with these `slots` between two cells, or takes it back.
    fn swap(&mut self, one: usize, other: usize, slots: [(usize, usize); 2]) {
        self.board.swap(one, other);
        slots.into_iter().for_each(|(group, shift)| self.placings[group] ^= (one ^ other) << shift);
    }
}
