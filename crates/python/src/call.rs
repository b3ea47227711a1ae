//! A verb with its options, and the puzzles that it has read.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyString;
use unriddle_api::{Content, Lease, Product, Setting};
use unriddle_search::Limits;

use crate::engine::{Engine, Parcel, given, parcel};
use crate::interrupt::{Switch, released};
use crate::{failed, invalid};

/// A search that ends sooner draws nothing, since it can be repeated if its picture is asked for.
const REPEATABLE: Duration = Duration::from_millis(200);
/// The same for one that may take helpers, and then need not find the same answer twice.
const REPEATABLE_WITH_THREADS: Duration = Duration::from_millis(5);
/// A shorter text is read sooner than the GIL can be handed over.
pub const LONG_TEXT: usize = 4096;

/// The options of a verb.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Grammar(Mutex<unriddle_api::Grammar>);

#[pymethods]
impl Grammar {
    #[new]
    fn new(family: &str, verb: &str) -> PyResult<Self> {
        Ok(Self(Mutex::new(unriddle_api::Grammar::local(family, verb).map_err(invalid)?)))
    }

    /// The verb with the options in a JSON object. The GIL is kept, so no fork finds the lock taken.
    fn call(&self, options: &str) -> PyResult<Call> {
        let mut grammar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        grammar.call(given(options)?).map(Call).map_err(invalid)
    }
}

/// A verb with its options read.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Call(pub unriddle_api::Call);

/// One puzzle, which can be answered once.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Task {
    /// Whether it could not be read.
    #[pyo3(get)]
    is_flawed: bool,
    task: Mutex<Option<(unriddle_api::Task, Option<Lease>)>>,
}

impl Task {
    /// One that holds `lease` until it has been answered.
    pub fn new(task: unriddle_api::Task, lease: Option<Lease>) -> Self {
        Self { is_flawed: task.error().is_some(), task: Mutex::new(Some((task, lease))) }
    }
}

/// A string or bytes.
pub fn content(value: &Bound<'_, PyAny>) -> PyResult<Content> {
    Ok(match value.cast::<PyString>() {
        Ok(text) => Content::Text(text.to_str()?.to_owned()),
        Err(_) => Content::Bytes(value.extract::<&[u8]>()?.to_vec()),
    })
}

#[pymethods]
impl Call {
    /// Whether its answers can be drawn.
    #[getter]
    fn has_picture(&self) -> bool {
        self.0.picture().is_some()
    }

    /// The first `most` puzzles of `content`, which came from the file `name` if there is one.
    fn tasks(
        &self,
        engine: &Engine,
        switch: Option<&Switch>,
        source: &str,
        content: &Bound<'_, PyAny>,
        name: Option<&str>,
        most: usize,
    ) -> PyResult<Vec<Task>> {
        let (py, content) = (content.py(), self::content(content)?);
        let tasks = match content.bytes() {
            ..LONG_TEXT => self.0.tasks(source, content, name, most, &Limits::new()),
            _ => released(py, switch, |hooks| {
                let setting = Setting { hooks, options: self.0.options(), ..Setting::default() };
                self.0.tasks(source, content, name, most, &engine.0.reading_limits(&setting))
            })?,
        };
        Ok(tasks.into_iter().map(|task| Task::new(task, None)).collect())
    }

    /// Whether `text` was meant as the name of a file.
    fn means_a_file(&self, text: &str) -> bool {
        self.0.means_a_file(text)
    }

    /// Runs `task`. It is drawn if it takes long, or if `draws`.
    fn answer(
        &self,
        py: Python<'_>,
        engine: &Engine,
        task: &Task,
        switch: Option<&Switch>,
        is_one_of_many: bool,
        draws: bool,
    ) -> PyResult<Parcel> {
        let task = task.task.lock().unwrap_or_else(PoisonError::into_inner).take();
        let (task, _lease) = task.ok_or_else(|| failed("this task has been answered"))?;
        let (picture, options) = (self.0.picture(), self.0.options());
        let is_alone = options.threads.map_or(is_one_of_many, |threads| threads.get() == 1);
        let patience = match (draws, is_alone) {
            (true, _) => Duration::ZERO,
            (false, true) => REPEATABLE,
            (false, false) => REPEATABLE_WITH_THREADS,
        };
        // What a search has when its time runs out cannot be had again.
        let patience = options.time_limit.map_or(patience, |time| patience.min(time / 4));
        released(py, switch, |hooks| {
            let mut setting = Setting { hooks, is_one_of_many, ..Setting::default() };
            // The answer of a verb that counts or compares is a table.
            setting.wants.text = picture != Some(Product::Svg);
            setting.wants.drawings_after = Some(Instant::now() + patience);
            parcel(&self.0.answer(task, &engine.0, &setting), picture)
        })?
    }
}
