//! `unriddle._native`, the compiled part of the Python package. It is private to that package, whose
//! typed functions and answers are generated from the schema.
//!
//! Options come in as JSON and answers go out as JSON, so no verb is declared twice on this side.

mod call;
mod engine;
mod game;
mod interrupt;
mod problem;
mod reader;
mod split;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn failed(error: impl ToString) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        call::{Call, Task},
        engine::{Engine, Picture, means},
        game::solve_game,
        interrupt::Switch,
        problem::{check_heuristic, count, search},
        reader::{Reader, Tasks},
        split::{Ledger, Split, book_margin},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LONG_TEXT: usize = crate::call::LONG_TEXT;
    #[pymodule_export]
    const MAX_INPUT_BYTES: u64 = unriddle_text::MAX_INPUT_BYTES;
    #[pymodule_export]
    const MAX_REQUEST_BYTES: usize = unriddle_api::request::MAX_REQUEST_BYTES;

    /// Text, in whichever encoding it was saved.
    #[pyfunction]
    fn decode(content: &[u8]) -> PyResult<String> {
        unriddle_text::decode(content).map(Into::into).map_err(crate::invalid)
    }

    /// The usual suffix of the format that a file's name stands for.
    #[pyfunction]
    fn format_of_name(name: &str) -> Option<&'static str> {
        unriddle_text::format_of_name(name)
    }

    /// Whether `text`, which may be known to be no puzzle, was meant as the name of a file.
    #[pyfunction]
    fn means_a_file(text: &str, is_no_puzzle: bool) -> bool {
        unriddle_text::means_a_file(text, || is_no_puzzle)
    }

    /// The seconds in a time such as `500ms`.
    #[pyfunction]
    fn seconds(time: &str) -> PyResult<f64> {
        Ok(unriddle_text::parse_duration(time).map_err(crate::invalid)?.as_secs_f64())
    }

    /// Replaces a file, so that a crash leaves the old one or the new one.
    #[pyfunction]
    fn write_atomically(py: Python<'_>, path: std::path::PathBuf, content: &[u8]) -> PyResult<()> {
        Ok(py.detach(|| unriddle_store::write_atomically(&path, content))?)
    }
}
