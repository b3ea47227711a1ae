//! Runs whichever algorithm is named on a puzzle, for `--algorithm` and `compare`, records its steps, and
//! checks heuristics.

mod audit;
mod experiment;
mod formula;
mod instance;
mod method;
mod recorder;
mod run;
mod trace;

pub use self::audit::{Audit, Estimates, Overestimate, Scope};
pub use self::experiment::{Experiment, Trial, Unsupported};
pub use self::formula::Formula;
pub use self::instance::{BackwardSearch, Instance, Label, Symmetries};
pub use self::method::Method;
pub use self::trace::{Fate, Trace, TraceNode, TraceStep};

/// The number nearest to so many `units` of the last of `places` after the point.
fn scaled(units: u64, places: u32) -> f64 {
    match places {
        0 => units as f64,
        _ => format!("{units}e-{places}").parse().unwrap_or(f64::NAN),
    }
}
