//! Minimax and alpha-beta, with and without move ordering and a transposition table, to compare
//! them.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use unriddle_search::{AlphaBeta, Game, Limits, Minimax, Outcome, Report, Search, Space, Worth};
use unriddle_text::{InputError, quoted};

use super::game::BitboardGame;
use crate::Board;
use crate::bitboard::{Bits, Stones, fits_a_word};

/// A way to search a game tree, by name: `minimax`, or `alphabeta` with `:ordering`, `:table` or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    prunes: bool,
    /// Columns are tried from the centre outwards, and not from the left.
    orders: bool,
    /// A table carries bounds and best moves from each depth of an iterative deepening to the next.
    remembers: bool,
}

/// A position as a [`Strategy`] sees it, for a search of the caller's own.
pub struct Lookahead {
    game: Rc<BitboardGame<u128>>,
    stones: Stones<u128>,
}

impl Lookahead {
    /// How the game has ended for the side to move, if it has.
    pub fn result(&self) -> Option<Ordering> {
        self.game.result(&self.stones)
    }

    /// The static evaluation, for the side to move.
    pub fn evaluate(&self) -> i32 {
        self.game.evaluate(&self.stones)
    }

    /// The columns that have room, in the order in which they are tried.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = Vec::new();
        self.game.moves(&self.stones, |cell| columns.push(self.game.column_of(cell)));
        columns
    }

    /// The position after a stone in `column`, which has room.
    pub fn after(&self, column: usize) -> Self {
        let mut stones = self.stones;
        self.game.moves(&self.stones, |cell| {
            if self.game.column_of(cell) == column {
                stones = self.stones.after(cell);
            }
        });
        Self { game: Rc::clone(&self.game), stones }
    }
}

impl Strategy {
    /// Whether it is alpha-beta.
    pub fn prunes(self) -> bool {
        self.prunes
    }

    /// The same search with no table and no deepening.
    pub fn without_table(self) -> Self {
        Self { remembers: false, ..self }
    }

    /// `board`, with this search's evaluation and order of moves.
    pub fn lookahead(self, board: &Board) -> Lookahead {
        let game = Rc::new(BitboardGame::plain(board.size(), self.orders));
        Lookahead { game, stones: Stones::of(board) }
    }

    /// The column that it would play after looking `depth` stones ahead, and what it makes of the
    /// position. A finished game has no column.
    pub fn run(self, board: &Board, depth: u32, limits: &Limits) -> Report<(Option<usize>, Worth)> {
        if fits_a_word(board.size()) {
            self.search::<u64>(board, depth, limits)
        } else {
            self.search::<u128>(board, depth, limits)
        }
    }

    fn search<B: Bits>(
        self,
        board: &Board,
        depth: u32,
        limits: &Limits,
    ) -> Report<(Option<usize>, Worth)> {
        let (game, start) =
            (BitboardGame::<B>::plain(board.size(), self.orders), Stones::of(board));
        let pruned = AlphaBeta::new().with_depth(depth);
        let report = match self {
            Self { prunes: false, .. } => Minimax::new(depth).search(&game, start).run(limits),
            Self { remembers: false, .. } => {
                pruned.with_table(0).with_deepening(false).search(&game, start).run(limits)
            }
            _ => pruned.search(&game, start).run(limits),
        };
        let outcome = match *report.outcome() {
            Outcome::Solved(ref decision) => Outcome::Solved((
                decision.best().map(|&cell| game.column_of(cell)),
                decision.worth(),
            )),
            Outcome::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Outcome::Stopped { reason, .. } => Outcome::Stopped { reason, best: None },
        };
        Report::new(outcome, report.stats())
    }
}

impl FromStr for Strategy {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let name = text.trim().to_ascii_lowercase().replace('-', "");
        let (algorithm, settings): (&str, Vec<&str>) = name
            .split_once(':')
            .map_or((&name, vec![]), |(first, rest)| (first, rest.split(':').collect()));
        match algorithm {
            "minimax" if settings.is_empty() => {
                Ok(Self { prunes: false, orders: false, remembers: false })
            }
            "alphabeta"
                if settings.iter().all(|setting| ["ordering", "table"].contains(setting)) =>
            {
                Ok(Self {
                    prunes: true,
                    orders: settings.contains(&"ordering"),
                    remembers: settings.contains(&"table"),
                })
            }
            _ => Err(InputError::new(format!(
                "found {}; expected minimax, or alphabeta with :ordering, :table or both",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (!self.prunes, "minimax"),
            (self.prunes, "alphabeta"),
            (self.orders, ":ordering"),
            (self.remembers, ":table"),
        ];
        parts.iter().filter(|part| part.0).try_for_each(|part| formatter.write_str(part.1))
    }
}
