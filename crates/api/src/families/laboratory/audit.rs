//! The answer of `check-heuristic`, in every family.

use unriddle_draw::curves::spans_by_diagonal;
use unriddle_search::{Audit, Overestimate};
use unriddle_text::printable;

use crate::families::prelude::*;

/// The states that a puzzle's check covers when neither time nor nodes are limited.
const USUAL_STATES: u64 = 1_000_000;

/// Whether a heuristic is admissible and consistent.
#[derive(Serialize, JsonSchema)]
pub(crate) struct HeuristicCheck {
    /// Whether no estimate passes the true cost to a goal; null if none that was checked does, and
    /// some were not checked.
    admissible: Option<bool>,
    /// If it is not admissible, the state nearest to a goal that shows it, in words.
    admissible_counterexample: Option<String>,
    /// Whether it is 0 at the goals, and no move lowers it by more than the move's cost; null as for
    /// `admissible`.
    consistent: Option<bool>,
    /// If it is not consistent, the goal or the move nearest to a goal that shows it, in words.
    consistent_counterexample: Option<String>,
    /// The mean of the estimate over the true distance, on the `measured` states that can reach a goal.
    mean_ratio: Option<f64>,
    /// The states whose moves were checked.
    checked: u64,
    /// Those of them whose true distance is known.
    measured: u64,
    /// Whether every state was checked.
    complete: bool,
}

/// The limits of a check of a puzzle, whose space may be vast.
pub(crate) fn check_limits(job: &Job) -> Limits {
    if job.is_limited() { job.limits.clone() } else { job.limits.clone().with_nodes(USUAL_STATES) }
}

fn in_words(fault: &Overestimate, is_exact: bool) -> String {
    let (state, estimate, cost) =
        (printable(&fault.state), Amount(fault.estimate), Amount(fault.cost));
    match &fault.next {
        Some((next, lower)) => format!(
            "the estimate falls from {estimate} at {state} to {} at {}, by a move that costs only {cost}",
            Amount(*lower),
            printable(next)
        ),
        None if fault.is_goal => {
            format!("the estimate at {state} is {estimate}, but that is a goal")
        }
        None if is_exact => {
            format!("the estimate at {state} is {estimate}, but its true cost is {cost}")
        }
        None => format!(
            "the estimate at {state} is {estimate}, but a path from there to a goal costs only {cost}"
        ),
    }
}

/// What `audit` has found, as an answer.
pub(crate) fn checked(audit: &Audit) -> (Reply, HeuristicCheck) {
    let complete = audit.stop.is_none();
    let [too_high, too_steep] = [&audit.inadmissible, &audit.inconsistent]
        .map(|it| it.as_ref().map(|it| in_words(it, complete)));
    let verdict = |is_refuted: bool| (complete || is_refuted).then_some(!is_refuted);
    let answer = HeuristicCheck {
        admissible: verdict(too_high.is_some()),
        consistent: verdict(too_steep.is_some()),
        mean_ratio: audit.mean_ratio.map(|mean| (mean * 1e6).round() / 1e6),
        checked: audit.stats.expanded,
        measured: audit.measured,
        complete,
        admissible_counterexample: too_high.clone(),
        consistent_counterexample: too_steep.clone(),
    };
    let (states, measured) = (counted(answer.checked, "state"), grouped(answer.measured));
    let sentence = match (answer.admissible, answer.consistent) {
        (Some(true), Some(true)) => format!("admissible and consistent, on all {states}"),
        (Some(true), _) => format!("admissible but not consistent, on all {states}"),
        (Some(false), _) => "not admissible, and so not consistent".to_owned(),
        (None, consistent) => format!(
            "{}; {measured} of them have a known distance, and none is overestimated; the rest of the space is not checked",
            match consistent {
                Some(_) => format!("not consistent, on the {states} checked"),
                None => format!("no fault in the moves of the {states} checked"),
            }
        ),
    };
    let mean = answer
        .mean_ratio
        .map(|mean| format!("on average the estimate is {mean:.3} of the true cost"));
    let faults = [("not admissible", too_high), ("not consistent", too_steep)];
    let faults = faults.into_iter().filter_map(|(name, words)| Some(format!("{name}: {}", words?)));
    let details = faults.chain(mean).collect::<Vec<_>>().join("\n");
    // One counterexample settles the question, whatever is left unchecked.
    let is_refuted = answer.admissible == Some(false);
    let reply =
        Reply::done(audit.stop.filter(|_| !is_refuted)).stats(audit.stats).fails_if(is_refuted);
    let spans = audit.spans.clone();
    let reply = reply.saying(sentence).presented(move |out| {
        out.details(|| details.clone());
        out.draw(String::new, || spans_by_diagonal(&spans, "true cost to a goal", "estimates"));
    });
    (reply, answer)
}
