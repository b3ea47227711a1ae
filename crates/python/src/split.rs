//! The two single jobs that a cluster shares out: an opening book, and one tile board.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use unriddle_api::engine::{Answer, Content, Fields, Reply};
use unriddle_api::families::connect4::books::{describe, stopped};
use unriddle_api::families::tiles::of_split;
use unriddle_api::protocol::{Origin, Product};
use unriddle_connect4::Size;
use unriddle_host::books;
use unriddle_search::{Meter, Mismatch, Stats, Stop};
use unriddle_store::write_atomically;
use unriddle_text::{decode, parse_size};
use unriddle_tiles::{Branch, Iteration, read_puzzles};

use crate::call::content;
use crate::engine::{Engine, Parcel, parcel};
use crate::interrupt::{Switch, released};
use crate::{failed, invalid};

/// The nodes expanded, the nodes generated and the seconds of a whole job.
type Work = (u64, u64, f64);

fn halted(stop: Stop) -> PyErr {
    if stop == Stop::Memory { PyMemoryError::new_err(stop.to_string()) } else { failed(stop) }
}

fn unwritable(file: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{} cannot be written: {error}", file.display())).into()
}

/// Runs one piece of a job on this thread, and adds the nodes expanded and generated to its result.
fn piece<T: Send>(
    py: Python<'_>,
    engine: &Engine,
    switch: &Switch,
    work: impl FnOnce(&mut Meter) -> Result<Result<T, Stop>, Mismatch> + Send,
) -> PyResult<(T, u64, u64)> {
    released(py, Some(switch), |hooks| {
        let mut meter = Meter::start(&engine.limits(hooks));
        let result = work(&mut meter).map_err(failed)?.map_err(halted)?;
        Ok((result, meter.stats().expanded, meter.stats().generated))
    })?
}

fn ending(
    (reply, fields): (Reply, Fields),
    source: &str,
    (expanded, generated, seconds): Work,
) -> PyResult<Parcel> {
    let mut stats = Stats::default();
    (stats.expanded, stats.generated) = (expanded, generated);
    let time = Duration::try_from_secs_f64(seconds).map_err(invalid)?;
    let answer =
        Answer::new((reply.stats(stats), fields), Origin::new(source), time, &Default::default());
    Ok(parcel(answer, Some(Product::Svg)))
}

/// The value that a book keeps for the position at the end of `path`.
#[pyfunction]
pub fn book_margin(
    py: Python<'_>,
    engine: &Engine,
    size: (usize, usize),
    path: &[u8],
    switch: &Switch,
) -> PyResult<(i64, u64, u64)> {
    let size = Size::new(size.0, size.1).map_err(invalid)?;
    let solver = engine.0.solvers.connect4().clone().with_book(None);
    piece(py, engine, switch, |meter| unriddle_connect4::Ledger::margin(&solver, size, path, meter))
}

/// A book's file, and the positions that it lacks.
#[pyclass(module = "unriddle._native")]
pub struct Ledger {
    file: PathBuf,
    ledger: unriddle_connect4::Ledger,
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(
        py: Python<'_>,
        file: PathBuf,
        columns: Option<usize>,
        rows: Option<usize>,
        depth: Option<usize>,
        switch: Option<&Switch>,
    ) -> PyResult<Self> {
        let size = |usual: Size| {
            Size::new(columns.unwrap_or(usual.columns()), rows.unwrap_or(usual.rows()))
        };
        let book = books::open(&file, size, depth).map_err(invalid)?;
        books::probe(&file).map_err(|error| unwritable(&file, &error))?;
        let ledger = released(py, switch, |hooks| unriddle_connect4::Ledger::open(book, &hooks))?;
        Ok(Self { file, ledger: ledger.map_err(halted)? })
    }

    /// The board's columns and rows.
    #[getter]
    fn size(&self) -> (usize, usize) {
        let size = self.ledger.book().size();
        (size.columns(), size.rows())
    }

    /// How many of the positions that need a search have a value, and how many there are.
    #[getter]
    fn coverage(&self) -> (usize, usize) {
        (self.ledger.coverage().known, self.ledger.coverage().total)
    }

    /// The columns that lead to a lacking position.
    fn path(&self, number: usize) -> PyResult<&[u8]> {
        self.ledger.path(number).ok_or_else(|| failed("the book lacks no such position"))
    }

    /// Enters what `book_margin` gave.
    fn record(&mut self, number: usize, margin: i64) -> PyResult<()> {
        self.ledger.record(number, margin).map_err(failed)
    }

    /// Writes the book as it stands.
    fn save(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| write_atomically(&self.file, &self.ledger.book().to_bytes()))
            .map_err(|error| unwritable(&self.file, &error))
    }

    /// Completes the book if no position is lacking, and describes it.
    fn finish(&mut self, py: Python<'_>, work: Work, switch: Option<&Switch>) -> PyResult<Parcel> {
        let coverage = self.ledger.coverage();
        let reply = if coverage.known < coverage.total {
            stopped(self.ledger.book(), Stop::Time, Some(coverage))
        } else {
            released(py, switch, |hooks| self.ledger.back_up(&hooks))?.map_err(halted)?;
            self.save(py)?;
            py.detach(|| describe(self.ledger.book()))
        };
        ending(reply, &self.file.to_string_lossy(), work)
    }
}

/// One board's search for a shortest solution, in subtrees.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Split(unriddle_tiles::Split);

#[pymethods]
impl Split {
    #[new]
    fn new(board: &Bound<'_, PyAny>, goal: Option<&str>, size: Option<&str>) -> PyResult<Self> {
        let text = match content(board)? {
            Content::Text(text) => text,
            Content::Bytes(bytes) => decode(&bytes).map_err(invalid)?.into_owned(),
            Content::Absent => String::new(),
        };
        let read = || {
            let (size, goal) =
                (size.map(parse_size).transpose()?, goal.map(str::parse).transpose()?);
            unriddle_tiles::Split::new(read_puzzles(&text, size, goal.as_ref()).single()?)
        };
        read().map(Self).map_err(invalid)
    }

    /// The start and the goal, as text.
    #[getter]
    fn boards(&self) -> (String, String) {
        let puzzle = self.0.puzzle();
        (puzzle.start().to_string(), puzzle.goal().to_string())
    }

    /// The names of the subtrees at `depth`, in the order of the search.
    fn openings(&self, depth: u16) -> Vec<u64> {
        self.0.openings(depth)
    }

    /// The solution of an iteration's bound that begins with a branch's opening, if there is one.
    fn search(
        &self,
        py: Python<'_>,
        engine: &Engine,
        iteration: (u32, Option<String>, u64),
        branch: (u64, u16),
        switch: &Switch,
    ) -> PyResult<(Option<Vec<u16>>, u64, u64)> {
        let ((bound, tables, last_pass), (opening, depth)) = (iteration, branch);
        let tables = tables.map(|name| name.parse()).transpose().map_err(invalid)?;
        let (iteration, branch) =
            (Iteration { bound, tables, last_pass }, Branch { opening, depth });
        piece(py, engine, switch, |meter| {
            self.0.search(&engine.0.solvers.tiles, iteration, branch, meter)
        })
    }

    /// The answer once the iteration of `bound` has found `moves`, or has run out of time.
    fn finish(
        &self,
        source: &str,
        bound: u32,
        moves: Option<Vec<u16>>,
        work: Work,
    ) -> PyResult<Parcel> {
        ending(of_split(&self.0, bound, moves), source, work)
    }
}
