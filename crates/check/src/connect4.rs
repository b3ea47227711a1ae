//! Connect-4: the players drop stones in turn, and the first with four in a line wins.
//!
//! The evidence is a strategy. Each of its positions is shown, from those before it, to be *good* for the side
//! to move: won if a winner is claimed, and otherwise not lost.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{Claim, Evidence, Fault, Step, bits, expect, index, unsuited_claim, unsuited_step};

/// A position.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Connect4 {
    /// The rows from the top, with `X` for the first player's stones, `O` for the second's, and `.` for none.
    pub board: Vec<String>,
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Moves when both have as many stones.
    First,
    /// Moves when the first has one more.
    Second,
}

/// The rules on a board of one size. A set of cells has a bit for each, column by column from the bottom
/// left. Above each column is a spare bit, so that no line runs on from one column into the next.
pub struct Rules {
    columns: usize,
    rows: usize,
    bottom: u128,
    cells: u128,
    /// The top row and every second row below it.
    upper: u128,
}

/// The stones of the player who follows the strategy, and those of the opponent.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the type's comment names both")]
pub struct Stones {
    pub own: u128,
    pub other: u128,
}

impl Connect4 {
    pub(crate) fn check(&self, claim: &Claim, evidence: &mut Evidence<'_>) -> Result<(), Fault> {
        let (rules, first) = self.read()?;
        let second = Stones { own: first.other, other: first.own };
        let (must_win, sides) = match claim {
            Claim::Winner(Player::First) => (true, vec![(Player::First, first)]),
            Claim::Winner(Player::Second) => (true, vec![(Player::Second, second)]),
            Claim::Draw => (false, vec![(Player::First, first), (Player::Second, second)]),
            _ => return Err(unsuited_claim()),
        };
        let (mut strategy, mut has_steps) =
            (Strategy { rules, must_win, good: HashSet::new() }, false);
        while let Some(step) = evidence.step()? {
            let Step::Play(moves) = step else { return Err(unsuited_step()) };
            has_steps = true;
            evidence.hold(moves.len(), crate::BYTES_PER_POSITION)?;
            for (position, column) in moves {
                evidence.work(100)?;
                strategy.add(bits(&position)?, column)?;
            }
        }
        require!(has_steps, "there is no strategy");
        for (player, stones) in sides {
            let is_first_to_move = first.own.count_ones() == first.other.count_ones();
            let is_good = match is_first_to_move == (player == Player::First) {
                _ if strategy.rules.has_four(stones.other) => false,
                true => strategy.is_good(stones),
                false => strategy.unanswered(stones).is_none(),
            };
            require!(is_good, "the strategy does not cover the puzzle's own position");
        }
        Ok(())
    }

    /// The rules, and the stones as the first player sees them.
    pub fn read(&self) -> Result<(Rules, Stones), Fault> {
        let (rows, columns) = (self.board.len(), self.board.first().map_or(0, String::len));
        let is_rectangle = columns > 0 && self.board.iter().all(|row| row.len() == columns);
        expect(is_rectangle && columns * (rows + 1) <= 128, "a rectangle of up to 128 bits")?;
        let bottom: u128 = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        let every = |step| (0..rows).rev().step_by(step).map(|row| bottom << row).sum();
        let rules = Rules { columns, rows, bottom, cells: every(1), upper: every(2) };
        let cells_with = |symbol: u8| -> u128 {
            let has_it = |&(column, row): &(usize, usize)| {
                self.board[rows - 1 - row].as_bytes()[column] == symbol
            };
            let all = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
            all.filter(has_it).map(|(column, row)| 1 << (column * (rows + 1) + row)).sum()
        };
        let [own, other, empty] = [b'X', b'O', b'.'].map(cells_with);
        expect(own | other | empty == rules.cells, "rows of X, O and .")?;
        expect(empty << 1 & (own | other) == 0, "no stone above an empty cell")?;
        let lead = own.count_ones().checked_sub(other.count_ones());
        expect(matches!(lead, Some(0 | 1)), "as many stones of X as of O, or one more")?;
        let waiting = if lead == Some(0) { own } else { other };
        expect(!rules.has_four(waiting), "no four of the side to move")?;
        Ok((rules, Stones { own, other }))
    }
}

impl Rules {
    /// The distances between the bits of a line: upright, level, and along each diagonal.
    fn strides(&self) -> [u32; 4] {
        [1, self.rows + 1, self.rows, self.rows + 2].map(|stride| stride as u32)
    }

    fn has_four(&self, stones: u128) -> bool {
        self.strides().into_iter().any(|stride| {
            let pairs = stones & stones.unbounded_shr(stride);
            pairs & pairs.unbounded_shr(2 * stride) != 0
        })
    }

    /// The empty cells in which the player would complete a four.
    fn threats(&self, Stones { own, other }: Stones) -> u128 {
        let along = |stride: u32| {
            let before = |steps| own.unbounded_shl(steps * stride);
            let after = |steps| own.unbounded_shr(steps * stride);
            before(1) & before(2) & (before(3) | after(1))
                | after(1) & after(2) & (after(3) | before(1))
        };
        self.strides().into_iter().fold(0, |all, it| all | along(it)) & self.cells & !(own | other)
    }

    /// The cells of a column, counted from 0, with its spare bit.
    fn column(&self, column: usize) -> u128 {
        u128::MAX >> (127 - self.rows) << (column * (self.rows + 1))
    }

    /// Each column that has room, counted from 0, with the cell that a stone falls to.
    pub fn moves(&self, stones: Stones) -> impl Iterator<Item = (usize, u128)> {
        let playable = ((stones.own | stones.other) + self.bottom) & self.cells;
        (0..self.columns).map(move |it| (it, playable & self.column(it))).filter(|it| it.1 != 0)
    }

    /// The name of a position with the player to move: the player's stones, and the lowest free bit of each column.
    pub fn key(&self, stones: Stones) -> u128 {
        stones.own | ((stones.own | stones.other) + self.bottom)
    }

    /// The lower of the keys of a position and of its mirror image.
    pub fn symmetric_key(&self, stones: Stones) -> u128 {
        let (key, height) = (self.key(stones), self.rows + 1);
        let append = |mirrored: u128, column: usize| {
            mirrored.unbounded_shl(height as u32) | key >> (column * height) & self.column(0)
        };
        key.min((0..self.columns).fold(0, append))
    }

    /// The position that `key` names, if it names one.
    fn stones(&self, key: u128) -> Option<Stones> {
        let mut occupied = 0;
        for column in (0..self.columns).map(|it| self.column(it)) {
            occupied |= ((1 << (key & column).checked_ilog2()?) - 1) & column;
        }
        Some(Stones { own: key & occupied, other: !key & occupied })
            .filter(|&it| self.key(it) == key)
    }

    /// Whether a position with the player to move is good without a strategy: the player wins at once, or
    /// the board is full and a draw will do.
    pub fn is_plainly_good(&self, stones: Stones, must_win: bool) -> bool {
        let occupied = stones.own | stones.other;
        self.threats(stones) & (occupied + self.bottom) != 0 || occupied == self.cells && !must_win
    }

    /// Whether the player, who has just moved, has won or can leave the rest to following up. That is tried with
    /// the threats in the upper rows, and then with each other threat added.
    pub fn is_settled(&self, stones: Stones, must_win: bool) -> bool {
        let threats = self.threats(stones) & !((stones.own | stones.other) + self.bottom);
        let (upper, mut others) = (threats & self.upper, threats & !self.upper);
        let mut holds = self.has_four(stones.own) || self.follows_up(stones, upper, must_win);
        while !holds && others != 0 {
            let one = 1 << others.trailing_zeros();
            others ^= one;
            holds = self.follows_up(stones, upper | one, must_win);
        }
        holds
    }

    /// The follow-up rule (Allis, 1988), with the opponent to move and `threats` that cannot be played yet.
    ///
    /// A column ends at its top, or below the cell under its lowest threat. From that end down its empty cells
    /// are paired, and the player answers each stone in a pair's lower cell with the upper. If a cell is left over
    /// at the bottom it is a *base*, and the player answers a base with another. So the opponent gets at most
    /// the lower cells, the bases, and at last one cell under a threat, which loses.
    fn follows_up(&self, Stones { own, other }: Stones, threats: u128, must_win: bool) -> bool {
        let (empty, playable) = (self.cells & !(own | other), (own | other) + self.bottom);
        let (mut claimed, mut reachable, mut bases) = (0, 0, 0);
        for column in (0..self.columns).map(|it| self.column(it)) {
            let threat = threats & column & (threats & column).wrapping_neg();
            // With no threat this is the whole column. A threat lies in step with the upper cells below it.
            let below = threat.wrapping_sub(1) & column & empty;
            let uppers = below & if threat & !self.upper == 0 { self.upper } else { !self.upper };
            (claimed, reachable) = (claimed | uppers & !playable, reachable | below);
            bases += usize::from(uppers & playable != 0);
        }
        let wins = || threats != 0 || self.has_four(own | claimed);
        bases % 2 == 0 && !self.has_four(other | reachable & !claimed) && (!must_win || wins())
    }
}

/// The positions that have been shown to be good.
struct Strategy {
    rules: Rules,
    must_win: bool,
    good: HashSet<u128>,
}

impl Strategy {
    fn add(&mut self, key: u128, column: u64) -> Result<(), Fault> {
        let flaw = |words: &str| Fault::Flawed(format!("in the position {key:x}, {words}"));
        let stones = self.rules.stones(key).ok_or_else(|| flaw("a column is out of shape"))?;
        let wanted = index(column, self.rules.columns, "column")?;
        let found = self.rules.moves(stones).find(|it| it.0 == wanted);
        let (_, cell) = found.ok_or_else(|| flaw(&format!("column {column} is full")))?;
        if let Some(gap) = self.unanswered(Stones { own: stones.own | cell, ..stones }) {
            return Err(flaw(&format!("after column {column}, {gap}")));
        }
        self.good.insert(self.rules.symmetric_key(stones));
        Ok(())
    }

    fn is_good(&self, stones: Stones) -> bool {
        self.rules.is_plainly_good(stones, self.must_win)
            || self.good.contains(&self.rules.symmetric_key(stones))
    }

    /// What the strategy lacks, if anything, where the opponent is to move.
    fn unanswered(&self, stones: Stones) -> Option<String> {
        if self.rules.is_settled(stones, self.must_win) {
            return None;
        }
        if self.rules.moves(stones).next().is_none() {
            return Some("the game is drawn".to_owned());
        }
        self.rules.moves(stones).find_map(|(column, cell)| {
            let (column, next) = (column + 1, Stones { other: stones.other | cell, ..stones });
            match self.rules.has_four(next.other) {
                true => Some(format!("the opponent wins in column {column}")),
                false if self.is_good(next) => None,
                false => Some(format!("nothing answers the reply in column {column}")),
            }
        })
    }
}
