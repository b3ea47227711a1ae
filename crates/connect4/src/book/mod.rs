//! Opening books: the value of every position up to some number of stones, at a byte each.
//!
//! Inside the store's envelope a book is three bytes (columns, rows, depth) and then one byte for each
//! slot of its `index`: 0 if the position is not known, else its margin plus 128.

mod build;
mod index;
mod ledger;
mod walk;

use std::borrow::Cow;
use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, LazyLock};

use unriddle_platform::IS_SITE;
use unriddle_platform::javascript::part;
use unriddle_store::{Damage, Format};
use unriddle_text::{InputError, MAX_INPUT_BYTES};

pub use self::build::Share;
use self::index::Index;
pub use self::ledger::Ledger;
pub use self::walk::Coverage;
use crate::bitboard::Stones;
use crate::{Board, Size, Value};

const FORMAT: Format = Format { kind: *b"connect4", version: 1 };
/// The file of [`Book::standard`].
pub const STANDARD_BOOK: &[u8] = include_bytes!("../../books/7x6.book");
const UNKNOWN: u8 = 0;
const DRAW: i64 = 128;
/// A book must stay readable as an input, header and all.
const MOST_SLOTS: usize = MAX_INPUT_BYTES as usize - 64;

/// The values of the early positions of one board size. A book that is only part filled is a valid
/// book, and says nothing about the positions it lacks. Clones are cheap.
#[derive(Clone)]
pub struct Book {
    size: Size,
    index: Arc<Index>,
    slots: Arc<Cow<'static, [u8]>>,
}

impl Book {
    /// An empty book for the positions of up to `depth` stones.
    pub fn new(size: Size, depth: usize) -> Result<Self, InputError> {
        let index = Index::new(size, depth.min(size.cells()));
        if index.len() > MOST_SLOTS {
            return Err(InputError::new(format!(
                "a {size} book of depth {depth} would be past the limit of 256 MB; choose a smaller depth"
            )));
        }
        let slots = Arc::new(vec![UNKNOWN; index.len()].into());
        Ok(Self { size, index: Arc::new(index), slots })
    }

    /// The book that comes with unriddle: the standard board, up to eight stones.
    pub fn standard() -> Self {
        static FILE: LazyLock<Cow<'static, [u8]>> =
            LazyLock::new(|| if IS_SITE { part("book", &[]).into() } else { STANDARD_BOOK.into() });
        Self::read(&FILE, Cow::Borrowed).expect("a test reads the embedded book")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(file: &[u8]) -> Result<Self, InputError> {
        Self::read(file, |slots| slots.to_vec().into()).map_err(|damage| {
            InputError::new(format!("this cannot be read as a Connect-4 book: {damage}"))
        })
    }

    fn read<'a>(
        file: &'a [u8],
        hold: impl FnOnce(&'a [u8]) -> Cow<'static, [u8]>,
    ) -> Result<Self, Damage> {
        let (_, content) = FORMAT.open(file)?;
        let (header, slots) = content.split_first_chunk().ok_or(Damage::Corrupt)?;
        let [columns, rows, depth] = header.map(usize::from);
        let size = Size::new(columns, rows).map_err(|_| Damage::Corrupt)?;
        let index = Index::new(size, depth);
        let widest = slots.iter().fold(0, |widest, &byte| {
            widest.max(if byte == UNKNOWN { 0 } else { byte.abs_diff(DRAW as u8) })
        });
        if depth > size.cells()
            || index.len() != slots.len()
            || usize::from(widest) > size.cells() / 2
        {
            return Err(Damage::Corrupt);
        }
        Ok(Self { size, index: Arc::new(index), slots: Arc::new(hold(slots)) })
    }

    /// The book as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header =
            [self.size.columns(), self.size.rows(), self.depth()].map(|number| number as u8);
        FORMAT.seal(&[&header[..], &self.slots].concat())
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The most stones in a position that it has room for.
    pub fn depth(&self) -> usize {
        self.index.depth()
    }

    /// The value of `board`, if the book has it. It holds no finished games.
    pub fn value(&self, board: &Board) -> Option<Value> {
        let has_room = board.size() == self.size && board.stones() <= self.depth();
        let slot = has_room.then(|| self.index.slot(Stones::of(board)))?;
        self.margin(slot).map(|margin| Value::new(board, margin))
    }

    /// Adds what `other` knows, and all that follows from the two together. The deeper book sets the
    /// depth. Books that contradict each other are refused, and nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), InputError> {
        if other.size != self.size {
            return Err(InputError::new(format!(
                "found a book for {}; expected one for {}",
                other.size, self.size
            )));
        }
        // A shallower book's slots are the first slots of a deeper one.
        let (deeper, shallower) =
            if other.depth() > self.depth() { (other, &*self) } else { (&*self, other) };
        let mut merged = deeper.clone();
        for (kept, &given) in merged.slots_mut().iter_mut().zip(shallower.slots.iter()) {
            if *kept != UNKNOWN && given != UNKNOWN && *kept != given {
                return Err(InputError::new(
                    "the books give one position two values, so one of them is wrong",
                ));
            }
            *kept = given.max(*kept);
        }
        let Ok(()) = merged.back_up::<Infallible>(|| Ok(()));
        *self = merged;
        Ok(())
    }

    fn margin(&self, slot: usize) -> Option<i64> {
        Some(self.slots[slot]).filter(|&byte| byte != UNKNOWN).map(|byte| i64::from(byte) - DRAW)
    }

    fn set_margin(&mut self, slot: usize, margin: i64) {
        self.slots_mut()[slot] = (margin + DRAW) as u8;
    }

    fn slots_mut(&mut self) -> &mut [u8] {
        Arc::make_mut(&mut self.slots).to_mut()
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Book")
            .field("size", &self.size)
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
