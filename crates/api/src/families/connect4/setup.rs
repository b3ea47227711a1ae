//! The options that say how positions are read, and what the solver may know beforehand.

use serde::Deserializer;
use serde::de::Error;
use unriddle_connect4::{Book, Format, ReadOptions, Record, Size, Solver, linked_moves, read_with};
use unriddle_text::Span;

use crate::engine::Solvers;
use crate::families::prelude::*;
use crate::protocol::ByteSize;

spelling! {
    Format => named(["moves", "scored", "lisp", "grid"]);
}

/// The size of the board.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Sizing {
    /// The board's width [default: 7]
    pub columns: Option<usize>,
    /// The board's height [default: 6]
    pub rows: Option<usize>,
}

impl Sizing {
    /// The size, with the sides of `usual` where none is given.
    pub fn or(self, usual: Size) -> Result<Size, InputError> {
        Size::new(self.columns.unwrap_or(usual.columns()), self.rows.unwrap_or(usual.rows()))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reading {
    #[schemars(flatten)]
    sizing: Sizing,
    /// Read the input in this format [default: told from its content]
    format: Option<Spelled<Format>>,
    /// The number of the leftmost column in the input, 0 or 1. Answers count from 1 [default: 1]
    #[schemars(range(max = 1))]
    first_column: Option<usize>,
    /// The side that began on a drawn board, such as O or Y [default: X, R, W or 1]
    #[schemars(title = "SYMBOL", extend("type" = ["string", "integer", "null"], "x-hyphen" = true))]
    first_player: Option<String>,
}

impl Reading {
    fn read_on<'a>(
        &self,
        size: Result<Size, InputError>,
        text: &'a str,
    ) -> impl Iterator<Item = Entry<Record>> + use<'a> {
        let entries = size.and_then(|size| {
            let options =
                self.format.iter().fold(ReadOptions::new(), |it, format| it.with_format(format.0));
            let options =
                self.first_column.into_iter().try_fold(options, ReadOptions::with_first_column)?;
            Ok(read_with(
                text,
                size,
                self.first_player
                    .iter()
                    .try_fold(options, |it, name| it.with_first_player(name))?,
            ))
        });
        let error = entries.as_ref().err().map(|error| Entry::new(None, Err(error.clone())));
        entries.into_iter().flatten().chain(error)
    }
}

impl Reader for Reading {
    type Puzzle = Record;
    const INPUT: Option<&str> = Some("the columns played, counted from 1, or `start`");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Record>> + 'a {
        self.read_on(self.sizing.or(Size::STANDARD), input.text)
    }

    fn is_cell(&self, word: &str) -> bool {
        is_one_column(self.sizing.or(Size::STANDARD), word)
    }

    /// A link that holds a position.
    fn recognises(text: &str) -> bool {
        linked_moves(Span::new(text.trim(), 1)).is_some()
    }
}

/// On a narrow board, `44` is two columns.
fn is_one_column(size: Result<Size, InputError>, word: &str) -> bool {
    let digits = if size.is_ok_and(|size| size.columns() > 9) { 2 } else { 1 };
    word.trim_matches([',', ';']).chars().count() <= digits
}

/// How positions are read, and what the solver may know beforehand.
#[derive(Deserialize, JsonSchema)]
pub struct Setup {
    #[schemars(flatten)]
    reading: Reading,
    /// Search every position, without the opening book
    no_book: bool,
    /// Use this opening book, whose size becomes the default
    #[serde(default, deserialize_with = "book")]
    #[schemars(with = "Option<String>", title = "FILE", extend("format" = "file", "x-conflicts" = "no_book"))]
    book: Option<Book>,
    /// Keep the transposition table within this [default: it grows up to the memory limit]
    table_size: Option<Spelled<ByteSize>>,
}

/// Bytes are what [`Given`](crate::protocol::Given) makes of a file's name.
fn book<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Book>, D::Error> {
    let file: Option<Vec<u8>> = serde_bytes::deserialize(from)?;
    file.map(|bytes| Book::from_bytes(&bytes).map_err(Error::custom)).transpose()
}

impl Setup {
    fn size(&self) -> Result<Size, InputError> {
        let own = self.book.as_ref().map(Book::size);
        let size = self.reading.sizing.or(own.unwrap_or(Size::STANDARD))?;
        match own.filter(|&own| own != size) {
            Some(own) => {
                Err(InputError::new(format!("the book is for {own}, and the board is {size}")))
            }
            None => Ok(size),
        }
    }

    /// The shared solver, with this book and table size.
    pub fn solver(&self, solvers: &Solvers) -> Solver {
        let mut solver = solvers.connect4().clone();
        if self.no_book || self.book.is_some() {
            solver = solver.with_book(self.book.clone());
        }
        self.table_size.iter().fold(solver, |solver, bytes| solver.with_table_size(bytes.0.0))
    }
}

impl Reader for Setup {
    type Puzzle = Record;
    const INPUT: Option<&str> = Reading::INPUT;

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Record>> + 'a {
        self.reading.read_on(self.size(), input.text)
    }

    fn is_cell(&self, word: &str) -> bool {
        is_one_column(self.size(), word)
    }

    fn recognises(text: &str) -> bool {
        Reading::recognises(text)
    }
}
