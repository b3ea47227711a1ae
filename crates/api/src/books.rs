//! Opening books as files, and what is said of them. The command and the cluster runner both build them.

use std::io;
use std::path::Path;

use unriddle_connect4::{Board, Book, Coverage, Size};
use unriddle_search::Stop;
use unriddle_store::OutputFile;
use unriddle_text::{InputError, counted, grouped};

use crate::Reply;
use crate::connect4::load_book;

const USUAL_DEPTH: usize = 8;

/// The book at `path`, or an error that names it.
pub fn load(path: &Path) -> Result<Book, InputError> {
    load_book(path).map_err(|error| InputError::new(format!("{}: {error}", path.display())))
}

/// The book to work on: a new one, or the one at `path`, made deeper if that is asked for. `size` is
/// told the size that holds where none was given.
pub fn open(
    path: &Path,
    size: impl FnOnce(Size) -> Result<Size, InputError>,
    depth: Option<usize>,
) -> Result<Book, InputError> {
    if !path.exists() {
        return Book::new(size(Size::STANDARD)?, depth.unwrap_or(USUAL_DEPTH));
    }
    let old = load(path)?;
    let mut book = Book::new(size(old.size())?, depth.unwrap_or(old.depth()))?;
    if book.size() != old.size() || book.depth() < old.depth() {
        let (path, size, depth) = (path.display(), old.size(), old.depth());
        return Err(InputError::new(format!(
            "{path} is already a {size} book of depth {depth}; name another file"
        )));
    }
    if book.depth() == old.depth() {
        return Ok(old);
    }
    book.merge(&old)?;
    Ok(book)
}

/// Finds out now, and not after hours, whether a new book can be written at `path`.
pub fn probe(path: &Path) -> io::Result<()> {
    if path.exists() { Ok(()) } else { OutputFile::create(path).map(drop) }
}

/// How much of `book` is filled, and its verdict on the empty board.
pub fn describe(book: &Book) -> Reply {
    let Coverage { known, total, .. } = book.coverage();
    let filled = if known == total {
        format!("is complete, with {}", counted(total, "position"))
    } else {
        format!("knows {} of its {}", grouped(known), counted(total, "position"))
    };
    let start = book.value(&Board::new(book.size()));
    let verdict = start.map(|value| format!("; from the empty board {value}")).unwrap_or_default();
    with_shape(
        Reply::done(format!(
            "the {} book of depth {} {filled}{verdict}",
            book.size(),
            book.depth()
        )),
        book,
    )
    .field("known", known)
    .field("positions", total.to_string())
    .field("complete", known == total)
    .optional("score", start.map(|value| value.score()))
}

fn with_shape(reply: Reply, book: &Book) -> Reply {
    reply
        .field("columns", book.size().columns())
        .field("rows", book.size().rows())
        .field("depth", book.depth())
}

/// The reply of a build that was stopped, when it had come `so_far`.
pub fn stopped(book: &Book, reason: Stop, so_far: Option<Coverage>) -> Reply {
    let words = so_far.map(|so_far| {
        format!(
            "{} are solved and saved, and the same command goes on from there",
            fraction(so_far)
        )
    });
    with_shape(Reply::stopped(reason, words), book)
        .optional("remaining", so_far.map(|so_far| so_far.total - so_far.known))
}

/// How far a build has come, in words.
pub fn fraction(coverage: Coverage) -> String {
    format!("{} of the {} to search", grouped(coverage.known), counted(coverage.total, "position"))
}
