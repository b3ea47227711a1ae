//! A problem that is written as Python functions, under the generic algorithms.
//!
//! The search keeps the GIL, since nearly all its time is spent in those functions. Each runs inside a
//! [`Bailout`], which keeps the first exception and stops the search. The clock is read there too, as
//! the meter's thousand nodes between polls can be seconds of Python.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use unriddle_search::{
    BackwardSearch, Bailout, Instance, Label, Limits, Method, PathIn, Reversible, Space, Stop,
    Symmetries, Unsupported,
};

use crate::invalid;

/// Costs and estimates are counted in millionths, so that they need not be whole.
const PLACES: u32 = 6;
const UNITS: f64 = 10_u32.pow(PLACES) as f64;
/// Thousands of such moves still add up within 64 bits.
const DEAREST: f64 = 1e9;
pub const DEAREST_PATH: f64 = u64::MAX as f64 / UNITS;

pub type Object<'py> = Bound<'py, PyAny>;

/// What `unriddle.search` makes of a `Problem`.
#[derive(FromPyObject)]
pub struct Functions<'py> {
    start: Object<'py>,
    moves: Object<'py>,
    apply: Option<Object<'py>>,
    is_goal: Object<'py>,
    goals: Vec<Object<'py>>,
    cost: Option<Object<'py>>,
    /// Their names, in lower case, and the default first.
    heuristics: Vec<(String, Object<'py>)>,
    /// It gives pairs of a state and the cost of its move.
    predecessors: Option<Object<'py>>,
    pub is_reversible: bool,
    canonical: Option<Object<'py>>,
    label: Object<'py>,
    state_bytes: usize,
}

enum Halt {
    Raised(PyErr),
    OutOfTime,
}

/// Makes the calls into Python of one search, until one fails or the time is up.
struct Gate {
    bailout: Bailout<Halt>,
    deadline: Option<Instant>,
}

impl Gate {
    fn pass<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        self.bailout.guard(|| match self.deadline.is_some_and(|end| Instant::now() >= end) {
            true => Err(Halt::OutOfTime),
            false => call().map_err(Halt::Raised),
        })
    }
}

#[derive(Clone)]
pub struct State<'a, 'py> {
    pub object: Object<'py>,
    hash: isize,
    gate: &'a Gate,
}

impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.object.is(&other.object)
            || self.hash == other.hash
                && self.gate.pass(|| self.object.eq(&other.object)).unwrap_or(false)
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

pub struct Problem<'a, 'py> {
    functions: &'a Functions<'py>,
    gate: &'a Gate,
    start: State<'a, 'py>,
    /// The nodes whose moves were refused, which the search counts as expanded.
    pub refused: Cell<u64>,
}

/// The number that the function `name` gave, which is not negative by more than a rounding error.
fn amount(name: &str, value: &Object<'_>) -> PyResult<f64> {
    let number = value.extract::<f64>().ok().filter(|number| *number > -0.5 / UNITS);
    number
        .ok_or_else(|| invalid(format!("`{name}` gave {value:?}; expected a number of 0 or more")))
}

fn cost_in_units(value: &Object<'_>) -> PyResult<u64> {
    match amount("cost", value)? {
        cost if cost > DEAREST || cost > 0.0 && cost < 1.0 / UNITS => Err(invalid(format!(
            "`cost` gave {value:?}; expected 0, or from a millionth to a thousand million"
        ))),
        cost => Ok((cost * UNITS).round() as u64),
    }
}

impl<'a, 'py> Problem<'a, 'py> {
    fn state(&self, object: Object<'py>) -> PyResult<State<'a, 'py>> {
        Ok(State { hash: object.hash()?, object, gate: self.gate })
    }

    /// What `function` yields for `state`, each item read by `read`.
    fn listed<T>(
        &self,
        function: &Object<'py>,
        state: &State<'a, 'py>,
        read: impl Fn(Object<'py>) -> PyResult<T>,
    ) -> Vec<T> {
        let items = self.gate.pass(|| {
            let item = |item: PyResult<_>| function.py().check_signals().and(item).and_then(&read);
            function.call1((&state.object,))?.try_iter()?.map(item).collect()
        });
        self.refused.set(self.refused.get() + u64::from(items.is_none()));
        items.unwrap_or_default()
    }

    pub fn estimate(&self, heuristic: Option<&Object<'py>>, state: &State<'a, 'py>) -> u64 {
        let Some(heuristic) = heuristic else { return 0 };
        match self.gate.pass(|| amount("heuristic", &heuristic.call1((&state.object,))?)) {
            Some(f64::INFINITY) | None => u64::MAX,
            Some(estimate) => (estimate.min(DEAREST * 1e3) * UNITS).round() as u64,
        }
    }

    /// The sum of the unrounded costs along `path`, if moves have costs.
    pub fn price(&self, path: &PathIn<Self>) -> Option<f64> {
        let (cost, steps) = (self.functions.cost.as_ref()?, path.states().iter().zip(path.moves()));
        self.gate.pass(|| {
            steps.map(|(state, step)| amount("cost", &cost.call1((&state.object, step))?)).sum()
        })
    }

    /// Whether `path` is a way to a goal when the functions are asked again.
    pub fn confirms(&self, path: &PathIn<Self>) -> bool {
        let is_step = |pair: &[State<'a, 'py>]| {
            let mut is_found = false;
            self.moves(&pair[0], |step| is_found |= self.apply(&pair[0], &step) == pair[1]);
            is_found
        };
        path.states().windows(2).all(is_step) && self.is_goal(path.end())
    }
}

impl<'a, 'py> Space for Problem<'a, 'py> {
    type State = State<'a, 'py>;
    type Move = Object<'py>;

    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move)) {
        self.listed(&self.functions.moves, state, Ok).into_iter().for_each(visit);
    }

    fn apply(&self, state: &Self::State, step: &Self::Move) -> Self::State {
        let next = self.gate.pass(|| match &self.functions.apply {
            Some(apply) => self.state(apply.call1((&state.object, step))?),
            None => self.state(step.clone()),
        });
        next.unwrap_or_else(|| state.clone())
    }

    fn cost(&self, state: &Self::State, step: &Self::Move) -> u64 {
        let ask = |cost: &Object<'py>| {
            self.gate.pass(|| cost_in_units(&cost.call1((&state.object, step))?))
        };
        self.functions.cost.as_ref().and_then(ask).unwrap_or(UNITS as u64)
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        self.functions.state_bytes
    }
}

impl Reversible for Problem<'_, '_> {
    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::State, u64)) {
        let Some(predecessors) = &self.functions.predecessors else { return };
        let pairs = self.listed(predecessors, state, |pair| {
            let (before, cost): (Object<'_>, Option<Object<'_>>) = pair.extract()?;
            Ok((self.state(before)?, cost.as_ref().map_or(Ok(UNITS as u64), cost_in_units)?))
        });
        pairs.into_iter().for_each(|(before, cost)| visit(before, cost));
    }
}

impl Instance for Problem<'_, '_> {
    fn start(&self) -> Self::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        let ask = || self.functions.is_goal.call1((&state.object,))?.is_truthy();
        self.gate.pass(ask).unwrap_or(false)
    }

    fn symmetries(&self) -> Option<Symmetries<Self>> {
        Some(Symmetries::<Self>::by_canonical_form(|problem, state| {
            let canonical = problem.functions.canonical.as_ref().and_then(|canonical| {
                problem.gate.pass(|| problem.state(canonical.call1((&state.object,))?))
            });
            canonical.unwrap_or_else(|| state.clone())
        }))
    }

    fn backward_search(&self) -> Option<BackwardSearch<Self>> {
        let goals = self.functions.goals.iter().map(|goal| self.state(goal.clone()));
        Some(BackwardSearch::from_goals(self.gate.pass(|| goals.collect()).unwrap_or_default()))
    }

    fn label(&self, state: &Self::State) -> Label {
        // A search that has run out of time still has its tree drawn.
        let label = self.functions.label.call1((&state.object,)).and_then(|it| it.str());
        let label = label.map(|label| label.to_string());
        label.unwrap_or_else(|error| self.gate.pass(|| Err(error)).unwrap_or_default()).into()
    }

    fn decimal_places(&self) -> u32 {
        PLACES
    }

    fn least_cost(&self) -> u64 {
        if self.functions.cost.is_some() { 0 } else { UNITS as u64 }
    }

    fn halted(&self) -> Option<Stop> {
        self.gate.bailout.guard(|| Ok(())).is_none().then_some(Stop::Time)
    }
}

impl<'py> Functions<'py> {
    /// The method of that name, and its heuristic.
    pub fn method(&self, name: &str) -> PyResult<(Method, Option<&Object<'py>>)> {
        let method: Method = name.parse().map_err(invalid)?;
        let lacks = |what| Err(invalid(format!("{method} needs a problem with {what}")));
        let name = method.to_string();
        if name.starts_with("bidirectional")
            && (self.predecessors.is_none() || self.goals.is_empty())
        {
            return lacks("`goals`, and with `predecessors` or `reversible=True`");
        }
        if name.split(':').any(|setting| setting.trim() == "symmetry") && self.canonical.is_none() {
            return lacks("a `canonical` function");
        }
        let known: Vec<_> = self.heuristics.iter().map(|(name, it)| (name.as_str(), it)).collect();
        let heuristic = match (known.is_empty(), method.heuristic()) {
            (true, Some(_)) => return lacks("a `heuristic`"),
            (true, None) => None,
            (false, _) => Some(method.pick(&known).map_err(|unsupported| match unsupported {
                Unsupported::Unsuitable(cause) => invalid(cause),
                Unsupported::Mismatch(mismatch) => crate::failed(mismatch),
            })?),
        };
        Ok((method, heuristic))
    }

    /// Does `work` on the problem, and says whether the time `allowed` ran out in one of its functions.
    /// Their answers were then made up, and the work is only good for what it had found before.
    pub fn within<T>(
        &self,
        limits: &Limits,
        allowed: Option<Duration>,
        work: impl FnOnce(&Problem<'_, 'py>, &Limits) -> T,
    ) -> PyResult<(T, bool)> {
        let deadline = allowed.and_then(|time| Instant::now().checked_add(time));
        let gate = &Gate { bailout: Bailout::new(), deadline };
        let start = State { object: self.start.clone(), hash: self.start.hash()?, gate };
        let (problem, mut result) =
            (Problem { functions: self, gate, start, refused: Cell::new(0) }, None);
        let is_late = match gate.bailout.run(limits, |limits| result = Some(work(&problem, limits)))
        {
            Err(Halt::Raised(error)) => return Err(error),
            ending => ending.is_err(),
        };
        Ok((result.ok_or_else(|| crate::failed("no work was done"))?, is_late))
    }
}
