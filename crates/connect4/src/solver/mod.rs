//! The exact solver: MTD(f) over a null-window negamax search on bitboards, with transposition
//! tables.
//!
//! It computes a position's *margin*, the score that `value` defines. The invariant is that every
//! bound that is returned or stored is proved: keys are exact, and no pruning is heuristic.
//!
//! - `mtdf` finds the margin by a series of null-window searches from the root, called *probes*.
//! - `search` runs one probe, and `parallel` spreads it over threads.
//! - `children` evaluates all the moves of a node at once, with the bounds of `follow_up`, the keys
//!   of `key` and the ranks of `move_ordering`.
//! - `transposition` holds the tables, and `checkpoint` keeps the costliest proofs in a file.
//! - `cpu_dispatch` picks the vector instructions, and `oracle` answers the questions of a certificate.

mod checkpoint;
mod children;
mod cpu_dispatch;
mod follow_up;
mod key;
mod move_ordering;
mod mtdf;
mod oracle;
mod parallel;
mod search;
#[cfg(test)]
mod tests;
mod transposition;

use std::fmt;
use std::sync::{Arc, Mutex};

use unriddle_search::{Meter, Stop, sort};
use unriddle_store::Uncertified;

pub use self::checkpoint::Checkpoint;
pub(crate) use self::oracle::Oracle;
pub(crate) use self::transposition::{Interval, lock};

use self::checkpoint::Moment;
use self::children::{Children, Node};
use self::search::{Storage, Worker};
use self::transposition::{TableKey, Tables};
use crate::bitboard::{Bits, Geometry, Halves, Stones, WORD_COLUMNS, fits_a_word};
use crate::value::win_with;
use crate::{Board, Book, Size, Value};

/// The most that a table takes unasked, where no memory limit tells what the machine has.
const UNLIMITED_BYTES: u64 = 1 << 30;
/// Room for the children of a node on the widest board in a `u64`, and in 128 bits.
const NARROW_SLOTS: usize = WORD_COLUMNS.next_power_of_two();
const WIDE_SLOTS: usize = 64;

/// Keeps the transposition tables of the board size that was last solved with the word `B`.
type TableCache<B> = Arc<Mutex<Option<Arc<Tables<B>>>>>;

/// The exact solver, which finds the game-theoretic value of positions of any size.
///
/// It keeps its transposition tables, so related positions get quicker. Clones share the tables,
/// and many threads may use one solver at once. No table is allocated until a search needs it.
#[derive(Clone)]
pub struct Solver {
    book: Option<Book>,
    table_bytes: Option<u64>,
    checkpoint: Option<Arc<Checkpoint>>,
    narrow: TableCache<u64>,
    wide: TableCache<Halves>,
}

impl Solver {
    /// A solver that knows the standard opening book.
    pub fn new() -> Self {
        Self {
            book: Some(Book::standard()),
            table_bytes: None,
            checkpoint: None,
            narrow: TableCache::default(),
            wide: TableCache::default(),
        }
    }

    /// Uses another book, or none. A book is consulted only for boards of its own size.
    #[must_use]
    pub fn with_book(mut self, book: Option<Book>) -> Self {
        self.book = book;
        self
    }

    /// Keeps the table within `bytes`. Otherwise it grows as a search fills it: up to the memory
    /// limit, or to 1 GB if there is none.
    #[must_use]
    pub fn with_table_size(mut self, bytes: u64) -> Self {
        self.table_bytes = Some(bytes);
        self
    }

    /// Starts from what `checkpoint` holds, and saves there what it proves on boards of that size. The
    /// solver gets tables of its own.
    #[must_use]
    pub fn with_checkpoint(self, checkpoint: Arc<Checkpoint>) -> Self {
        let (narrow, wide) = Default::default();
        Self { checkpoint: Some(checkpoint), narrow, wide, ..self }
    }

    /// Frees the tables that no search is using, and so forgets what it has learnt.
    pub fn release_idle_tables(&self) {
        fn release<B: TableKey>(cache: &TableCache<B>) {
            // A cache that is locked is in use, perhaps by the very search that needs the memory.
            if let Ok(mut cache) = cache.try_lock() {
                cache.take_if(|tables| Arc::strong_count(tables) == 1);
            }
        }
        release(&self.narrow);
        release(&self.wide);
    }

    /// The value of `board`, if the game is over or the book has it.
    pub(crate) fn look_up(&self, board: &Board) -> Option<Value> {
        Value::of_finished(board).or_else(|| self.book.as_ref()?.value(board))
    }

    /// Narrows what is `known` of the margin of `board` until it is one number, or lies at or beyond
    /// an end of `window`. After a stop, `known` holds what had been proved.
    pub(crate) fn narrow(
        &self,
        board: &Board,
        window: Interval,
        known: &mut Interval,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if let Some(value) = self.look_up(board) {
            *known = Interval::exactly(value.margin());
            Ok(())
        } else if fits_a_word(board.size()) {
            self.search::<_, NARROW_SLOTS>(&self.narrow, board, window, known, meter)
        } else {
            self.search::<_, WIDE_SLOTS>(&self.wide, board, window, known, meter)
        }
    }

    fn search<B: TableKey, const SLOTS: usize>(
        &self,
        cache: &TableCache<B>,
        board: &Board,
        window: Interval,
        known: &mut Interval,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let geometry = Geometry::<B>::new(board.size());
        let root = match Node::root(&geometry, Stones::of(board)) {
            Ok(root) => root,
            Err(margin) => {
                *known = Interval::exactly(margin);
                return Ok(());
            }
        };
        known.least = known.least.max(-win_with(root.ply + 4, geometry.area));
        known.most = known.most.min(win_with(root.ply + 3, geometry.area));
        let storage = self.storage(board.size(), meter);
        let tables = tables_for(cache, board.size(), storage, meter)?;
        let result = Worker::<B, SLOTS>::run(&tables, storage, meter, |worker| {
            worker.narrow(&root, window, known)
        });
        let moment = if result.is_ok() { Moment::Solved } else { Moment::Stopped };
        storage.checkpoint.inspect(|it| it.save_if_due(moment));
        result
    }

    /// Lets `ask` put its questions about boards of this `size`.
    pub(crate) fn consult(
        &self,
        size: Size,
        meter: &mut Meter,
        ask: &mut dyn FnMut(&mut dyn Oracle) -> Result<(), Uncertified>,
    ) -> Result<(), Uncertified> {
        let storage = self.storage(size, meter);
        if fits_a_word(size) {
            let tables = tables_for(&self.narrow, size, storage, meter)?;
            Worker::<_, NARROW_SLOTS>::run(&tables, storage, meter, |worker| Ok(ask(worker)))?
        } else {
            let tables = tables_for(&self.wide, size, storage, meter)?;
            Worker::<_, WIDE_SLOTS>::run(&tables, storage, meter, |worker| Ok(ask(worker)))?
        }
    }

    fn storage(&self, size: Size, meter: &Meter) -> Storage<'_> {
        let checkpoint = self.checkpoint.as_deref().filter(|it| it.size == size);
        let usual = if meter.memory().available() == u64::MAX { UNLIMITED_BYTES } else { u64::MAX };
        Storage { table_bytes: self.table_bytes.unwrap_or(usual), checkpoint }
    }
}

/// The legal columns of `board`, likeliest first: the order in which a search for a win tries them,
/// after any that win at once and before those that lose at once.
pub(crate) fn ranked_moves(board: &Board) -> Vec<usize> {
    let geometry = Geometry::<Halves>::new(board.size());
    let mut children = Children::<Halves, WIDE_SLOTS>::new();
    if let Ok(root) = Node::root(&geometry, Stones::of(board)) {
        children.bound::<1>(&geometry, &root, 1);
        children.rank::<1>(&geometry, &root, 1, [Halves::zero(); 2]);
    }
    let rank = |column: usize| {
        let is_in_column =
            |&slot: &usize| (children.cells[slot] & geometry.column(column - 1)).any();
        (0..children.count).find(is_in_column).map(|slot| children.ranks[slot])
    };
    let mut moves: Vec<_> = board
        .children()
        .map(|(column, child)| (child.winner().is_some(), rank(column), column))
        .collect();
    sort(&mut moves);
    moves.into_iter().rev().map(|(.., column)| column).collect()
}

fn tables_for<B: TableKey>(
    cache: &TableCache<B>,
    size: Size,
    storage: Storage<'_>,
    meter: &mut Meter,
) -> Result<Arc<Tables<B>>, Stop> {
    let mut cache = lock(cache);
    // Tables of another size go first, so that their memory is free for the new ones.
    let tables = match cache.take().filter(|tables| tables.size == size) {
        Some(tables) => tables,
        None => {
            let tables = Tables::new(size, meter.memory())?;
            if let Some(checkpoint) = storage.checkpoint {
                checkpoint.restore(&tables, storage.table_bytes, meter)?;
            }
            Arc::new(tables)
        }
    };
    Ok(Arc::clone(cache.insert(tables)))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("book", &self.book).finish_non_exhaustive()
    }
}
