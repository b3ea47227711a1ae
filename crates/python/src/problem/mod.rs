//! What `unriddle.search` does with a `Problem`: solves it, checks its heuristic and counts its states.

mod space;

use std::time::Instant;

use pyo3::prelude::*;
use unriddle_api::engine::{Answer, Fields, Reply, Setting};
use unriddle_api::families::own::{self, Path, Showing};
use unriddle_api::present::Wants;
use unriddle_api::protocol::{Origin, Product};
use unriddle_search::{
    Audit, Estimates, Instance, Layers, Limits, Method, Outcome, Report, Scope, Search, Stop,
    Trace, TraceStep,
};

use self::space::{DEAREST_PATH, Functions, Object, State};
use crate::engine::{Engine, Parcel, options, parcel};
use crate::invalid;

/// The states and the moves of a solution.
type Route<'py> = (Vec<Object<'py>>, Vec<Object<'py>>);
/// An answer, its route, and for each step the state that it expands and those of its frontier.
type Found<'py> = (Parcel, Option<Route<'py>>, Vec<Vec<Object<'py>>>);

struct Searched<'py> {
    report: Report<Path>,
    route: Option<Route<'py>>,
    trace: Trace,
    /// The state of each of the trace's labels.
    states: Vec<Object<'py>>,
}

fn limits_of(engine: &Engine, json: &str) -> PyResult<Limits> {
    Ok(engine.0.limits(&Setting { options: options(json)?, ..Setting::default() }))
}

fn answer(reply: (Reply, Fields), started: Instant, has_details: bool) -> Answer {
    let wants = Wants { text: has_details, products: Vec::new() };
    Answer::new(reply, Origin::new(own::SOURCE), started.elapsed(), &wants)
}

fn objects<'py>(states: &[State<'_, 'py>]) -> Vec<Object<'py>> {
    states.iter().map(|state| state.object.clone()).collect()
}

fn run<'py>(
    functions: &Functions<'py>,
    (method, heuristic): &(Method, Option<&Object<'py>>),
    limits: &Limits,
    traced: usize,
) -> PyResult<Searched<'py>> {
    let (searched, is_late) = functions.within(limits, limits.time(), |problem, limits| {
        let estimate = |state: &State<'_, 'py>| problem.estimate(*heuristic, state);
        // `Functions::method` has refused what the problem cannot support, in the words of Python.
        let (report, (trace, states)) =
            method.run_keeping_states(problem, estimate, limits, traced).ok()?;
        let mut stats = report.stats();
        stats.expanded = stats.expanded.saturating_sub(problem.refused.get());
        let is_confirmed = report.solution().is_none_or(|path| problem.confirms(path));
        let route = report.solution().map(|path| (objects(path.states()), path.moves().to_vec()));
        let outcome = match report.into_outcome() {
            Outcome::Solved(path) => Outcome::Solved(Path {
                length: path.moves().len() as u64,
                cost: problem.price(&path),
            }),
            Outcome::Unsolvable(proof) => Outcome::Unsolvable(proof),
            Outcome::Stopped { reason, .. } => Outcome::Stopped { reason, best: None },
        };
        Some((
            Searched {
                report: Report::new(outcome, stats),
                route,
                trace,
                states: objects(&states),
            },
            is_confirmed,
        ))
    })?;
    let (searched, is_confirmed) = searched.ok_or_else(|| crate::failed("no search was run"))?;
    if is_late {
        let report = Report::new(
            Outcome::Stopped { reason: Stop::Time, best: None },
            searched.report.stats(),
        );
        Ok(Searched { report, route: None, ..searched })
    } else if !is_confirmed {
        Err(invalid(
            "the path found does not lead to a goal when it is played again; the problem's functions must \
             give the same answer for the same state, and leave it unchanged",
        ))
    } else if searched.report.solution().is_some_and(|path| path.cost >= Some(DEAREST_PATH)) {
        Err(invalid("the costs of a path add up to more than 18 million million; scale them down"))
    } else {
        Ok(searched)
    }
}

/// What each algorithm found. `shown` has the option `steps`, and whether to draw the trees; without it,
/// the algorithms are also compared.
#[pyfunction]
pub fn search<'py>(
    engine: &Engine,
    functions: Functions<'py>,
    algorithms: Vec<String>,
    limits: &str,
    shown: Option<(String, bool)>,
) -> PyResult<(Vec<Found<'py>>, Option<Parcel>)> {
    let limits = limits_of(engine, limits)?;
    let (steps, is_drawn) = shown.as_ref().map_or(("0", false), |it| (&it.0, it.1));
    let showing = Showing::new(steps, is_drawn)
        .map_err(|cause| invalid(format!("option `steps`: {cause}")))?;
    let methods: Vec<_> =
        algorithms.iter().map(|it| functions.method(it)).collect::<PyResult<_>>()?;
    let (mut answers, mut searches) = (Vec::new(), Vec::new());
    for chosen in methods {
        let started = Instant::now();
        let Searched { report, route, trace, states } =
            run(&functions, &chosen, &limits, showing.traced())?;
        let of_step = |step: &TraceStep| {
            let nodes = [&step.node].into_iter().chain(&step.frontier);
            nodes.map(|&node| states[trace.nodes[node].state].clone()).collect()
        };
        let states = trace.steps.iter().map(of_step).collect();
        let search = searches.push_mut((chosen.0, report, started.elapsed()));
        let answer = answer(own::searched(search, trace, showing), started, showing.has_steps());
        answers.push((parcel(answer, is_drawn.then_some(Product::Trace)), route, states));
    }
    let is_compared = shown.is_none() && !searches.is_empty();
    Ok((
        answers,
        is_compared.then(|| parcel(own::compared(searches, &engine.0), Some(Product::Plot))),
    ))
}

/// Checks the heuristic that `algorithm` would use.
#[pyfunction]
pub fn check_heuristic<'py>(
    engine: &Engine,
    functions: Functions<'py>,
    algorithm: &str,
    limits: &str,
) -> PyResult<Parcel> {
    let (limits, heuristic, started) =
        (limits_of(engine, limits)?, functions.method(algorithm)?.1, Instant::now());
    let allowed = limits.time().map(Audit::time_to_explore);
    let (mut audit, is_late) = functions.within(&limits, allowed, |problem, limits| {
        let of = |state: &State<'_, 'py>| problem.estimate(heuristic, state);
        let scope = match functions.is_reversible {
            true => Scope::of_reversible(problem),
            false => Scope::From(vec![problem.start()]),
        };
        Audit::of(problem, &Estimates { of: &of, finer: 0, is_rounded: true }, scope, limits)
    })?;
    audit.stop = audit.stop.map(|stop| if is_late { Stop::Time } else { stop });
    Ok(parcel(answer(own::audited(&audit), started, true), Some(Product::Svg)))
}

/// Counts the states by their distance from the start.
#[pyfunction]
pub fn count(engine: &Engine, functions: Functions<'_>, limits: &str) -> PyResult<Parcel> {
    let (limits, started) = (limits_of(engine, limits)?, Instant::now());
    let ((report, whole), is_late) =
        functions.within(&limits, limits.time(), |problem, limits| {
            // The depth of the last state that was taken up in time, which shows its layer to be whole.
            let mut whole = 0;
            let report =
                Layers::new().search(problem, [problem.start()]).run_observed(limits, |seen| {
                    whole = if problem.halted().is_none() { seen.cost as usize } else { whole };
                });
            (report, whole)
        })?;
    let stats = report.stats();
    let (mut by_depth, stop) = match report.into_outcome() {
        Outcome::Solved(counts) => (counts, None),
        Outcome::Stopped { reason, best } => (best.unwrap_or_default(), Some(reason)),
        Outcome::Unsolvable(_) => (Vec::new(), None),
    };
    if is_late {
        by_depth.truncate(whole + 1);
    }
    let stop = if is_late { Some(Stop::Time) } else { stop };
    Ok(parcel(answer(own::census(by_depth, stop, stats), started, true), None))
}
