//! The engine, and the form in which its answers cross into Python.

use pyo3::prelude::*;
use unriddle_api::{Answer, Given, Options, Product, Request, Setting};
use unriddle_search::Limits;

use crate::interrupt::{Switch, released};
use crate::{failed, invalid};

/// An answer's JSON object, its words and its picture.
pub type Parcel = (String, String, Option<String>);

/// `answer`, with `picture` if that was drawn.
pub fn parcel(answer: &Answer, picture: Option<Product>) -> PyResult<Parcel> {
    let text = answer.text();
    let words = match &text.details {
        Some(details) => format!("{}\n{details}", text.sentence),
        None => text.sentence.clone(),
    };
    let json = serde_json::to_string(answer).map_err(failed)?;
    Ok((json, words, picture.and_then(|picture| answer.product(picture))))
}

/// The options in a JSON object.
pub fn given(json: &str) -> PyResult<Given> {
    serde_json::from_str(json).map_err(invalid)
}

/// The limits in a JSON object.
pub fn options(json: &str) -> PyResult<Options> {
    Options::read(&given(json)?).map_err(invalid)
}

/// Tables and a memory budget, which any number of threads may share.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Engine(pub unriddle_api::Engine);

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
        Ok(Self(unriddle_api::Engine::new(options(limits)?)))
    }

    /// How many threads it may keep busy.
    #[getter]
    fn threads(&self) -> usize {
        self.0.threads()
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
            Ok((
                serde_json::to_string(&answer).map_err(failed)?,
                answer.status().name(),
                answer.standing() as u8,
            ))
        })?
    }
}
