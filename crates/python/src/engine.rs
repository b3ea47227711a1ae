//! The engine, and the form in which its answers cross into Python.

use pyo3::prelude::*;
use unriddle_api::engine::{Answer, Setting};
use unriddle_api::protocol::{Caller, Given, Group, LimitOptions, Parameter, Product};
use unriddle_api::request::Request;
use unriddle_search::Limits;

use crate::interrupt::{Switch, released};
use crate::invalid;

/// An answer's JSON object, its words and its picture.
pub type Parcel = (String, String, Option<Picture>);

/// A picture that is drawn from the puzzle and its answer when it is asked for.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Picture(Answer, Product);

#[pymethods]
impl Picture {
    fn svg(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.0.draw(self.1))
    }
}

/// `answer`, which may be drawn as `picture`.
pub fn parcel(mut answer: Answer, picture: Option<Product>) -> Parcel {
    let (json, text) = (answer.json(), answer.text());
    let words = text.details.iter().fold(text.sentence.clone(), |all, lines| all + "\n" + lines);
    // Python may keep it for ever, and later calls need the whole budget.
    answer.keep_only_drawing();
    (json, words, picture.map(|product| Picture(answer, product)))
}

/// One answer with the means of the comparisons of several boards, each given as its JSON object.
#[pyfunction]
pub fn means(engine: &Engine, comparisons: Vec<String>) -> Parcel {
    parcel(unriddle_api::families::tiles::averaged(comparisons, &engine.0), Some(Product::Plot))
}

/// The options in a JSON object.
pub fn given(json: &str) -> PyResult<Given> {
    serde_json::from_str(json).map_err(invalid)
}

/// The limits in a JSON object.
pub fn options(json: &str) -> PyResult<LimitOptions> {
    given(json)?
        .read(&Parameter::all::<LimitOptions>(Group::Limits), Caller::default())
        .map_err(invalid)
}

/// Tables and a memory budget, which any number of threads may share.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Engine(pub unriddle_api::engine::Engine);

impl Engine {
    /// The limits of a search on one thread, with a caller's `hooks`.
    pub fn limits(&self, hooks: Limits) -> Limits {
        self.0.limits(&Setting { hooks, is_one_of_many: true, ..Setting::default() })
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(limits: &str) -> PyResult<Self> {
        Ok(Self(unriddle_host::engine(options(limits)?)))
    }

    /// How many threads it may keep busy.
    #[getter]
    fn threads(&self) -> usize {
        self.0.host.threads
    }

    /// What `unriddle batch` writes for a line of `source`, its status, and the rank of its standing.
    fn request(
        &self,
        py: Python<'_>,
        source: &str,
        index: usize,
        line: usize,
        json: &str,
        switch: &Switch,
    ) -> PyResult<(String, &'static str, u8)> {
        released(py, Some(switch), |hooks| {
            let setting = Setting { hooks, is_one_of_many: true, ..Setting::default() };
            let answer = Request::read(json, source, index, line).answer(&self.0, &setting);
            (answer.json(), answer.head().status.name(), answer.standing() as u8)
        })
    }
}
