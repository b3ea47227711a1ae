//! A game that is written as Python functions, under minimax and alpha-beta.
//!
//! The search keeps the GIL, and looks at the clock and for Ctrl-C before each call into Python.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use unriddle_api::engine::{Answer, Setting};
use unriddle_api::families::tree::own::{self, Algorithm, Decision, Game, Position, Side};
use unriddle_api::protocol::{Origin, Product};
use unriddle_search::{Meter, Stop};

use crate::engine::{Engine, Parcel, options, parcel};
use crate::invalid;

/// A line that is longer has almost surely come round to a state again.
const LONGEST_LINE: usize = 100_000;

type Object<'py> = Bound<'py, PyAny>;
/// The value, and the principal variation.
type Found<'py> = Option<(f64, Vec<Object<'py>>)>;

/// What `solve_game` makes of a `Game` and its own options.
#[derive(FromPyObject)]
pub struct Rules<'py> {
    start: Object<'py>,
    moves: Object<'py>,
    apply: Object<'py>,
    is_over: Object<'py>,
    utility: Object<'py>,
    evaluate: Object<'py>,
    /// Without it the sides take turns.
    maximises: Option<Object<'py>>,
    label: Option<Object<'py>>,
    is_max_first: bool,
    depth: Option<usize>,
    state_bytes: usize,
}

enum Halt {
    Raised(PyErr),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<PyErr> for Halt {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

struct Timed<'py> {
    rules: Rules<'py>,
    deadline: Option<Instant>,
}

impl<'py> Timed<'py> {
    fn check(&self) -> Result<(), Halt> {
        self.rules.start.py().check_signals()?;
        match self.deadline.is_some_and(|end| Instant::now() >= end) {
            true => Err(Stop::Time.into()),
            false => Ok(()),
        }
    }

    fn ask(&self, function: &Object<'py>, state: &Object<'py>) -> Result<Object<'py>, Halt> {
        self.check()?;
        Ok(function.call1((state,))?)
    }
}

/// The number that the function `name` gave.
fn leaf<Move>(name: &str, value: &Object<'_>) -> Result<Position<Move>, Halt> {
    let refusal =
        |expected| Err(invalid(format!("`{name}` gave {value:?}; expected {expected}")).into());
    match value.extract::<f64>().ok().filter(|it| !it.is_nan()) {
        None => refusal("a number"),
        // Two values that differ must not become equal.
        Some(number) if value.is_instance_of::<PyInt>() && !value.eq(number)? => {
            refusal("a whole number within 2**53, or math.inf")
        }
        Some(number) => Ok(Position::Leaf(number)),
    }
}

impl<'py> Game for Timed<'py> {
    type State = Object<'py>;
    type Move = Object<'py>;
    type Error = Halt;

    fn position(&self, state: &Object<'py>, depth: usize) -> Result<Position<Object<'py>>, Halt> {
        let (rules, mut moves) = (&self.rules, Vec::new());
        let is_horizon = rules.depth == Some(depth);
        if !self.ask(&rules.is_over, state)?.is_truthy()? {
            // At the horizon, one move shows that the game goes on.
            let wanted = if is_horizon { 1 } else { usize::MAX };
            for step in self.ask(&rules.moves, state)?.try_iter()?.take(wanted) {
                moves.push(step?);
                self.check()?;
            }
        }
        if moves.is_empty() {
            return leaf("utility", &self.ask(&rules.utility, state)?);
        }
        if is_horizon {
            return leaf("evaluate", &self.ask(&rules.evaluate, state)?);
        }
        if depth == LONGEST_LINE {
            let message = "a line of play is past the limit of 100,000 moves; a game that can go on for \
                           ever needs a `depth`";
            return Err(invalid(message).into());
        }
        let is_max = match &rules.maximises {
            Some(maximises) => self.ask(maximises, state)?.is_truthy()?,
            None => rules.is_max_first == depth.is_multiple_of(2),
        };
        Ok(Position::Choice(if is_max { Side::Max } else { Side::Min }, moves))
    }

    fn apply(&self, state: &Object<'py>, step: &Object<'py>) -> Result<Object<'py>, Halt> {
        self.check()?;
        Ok(self.rules.apply.call1((state, step))?)
    }

    fn name(&self, state: &Object<'py>, step: Option<&Object<'py>>) -> Result<String, Halt> {
        Ok(match (&self.rules.label, step) {
            (Some(label), _) => self.ask(label, state)?.str()?.to_string(),
            (None, Some(step)) => step.str()?.to_string(),
            (None, None) => String::new(),
        })
    }

    fn heap_bytes(&self) -> usize {
        self.rules.state_bytes
    }
}

/// The answer, with the value and the principal variation unless a limit came first.
#[pyfunction]
pub fn solve_game<'py>(
    engine: &Engine,
    rules: Rules<'py>,
    algorithm: &str,
    limits: &str,
) -> PyResult<(Parcel, Found<'py>)> {
    let algorithm: Algorithm = algorithm.parse().map_err(invalid)?;
    let limits = engine.0.limits(&Setting { options: options(limits)?, ..Setting::default() });
    let (started, mut meter) = (Instant::now(), Meter::start(&limits));
    let game = Timed { rules, deadline: limits.time().and_then(|time| started.checked_add(time)) };
    let start = game.rules.start.clone();
    let (result, found) = match own::search(&game, start, algorithm, own::RECORDED, &mut meter) {
        Ok(Decision { line, record }) => {
            let best = line.first().map(|it| it.repr()).transpose()?.map(|it| it.to_string());
            let value = record.root.value;
            (Ok((record, best)), Some((value, line)))
        }
        Err(Halt::Stopped(stop)) => (Err(stop), None),
        Err(Halt::Raised(error)) => return Err(error),
    };
    let (answer, origin) =
        (own::searched(algorithm, result, meter.stats()), Origin::new(own::SOURCE));
    let answer = Answer::new(answer, origin, started.elapsed(), &Default::default());
    Ok((parcel(answer, Some(Product::Svg)), found))
}
