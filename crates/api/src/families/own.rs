//! The answers for a problem that a caller has described in functions of their own.

use std::time::Duration;

use unriddle_draw::table::{right, table};
use unriddle_search::{Audit, Method, Trace};

use super::laboratory::{Runs, Searched, StepCount, Stepping, checked};
use super::prelude::*;
use crate::engine::{Answer, Engine, Fields, Setting, Task};
use crate::present::Wants;

/// The `source` of these answers.
pub const SOURCE: &str = "problem";

#[derive(Serialize)]
struct Solution {
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(flatten)]
    searched: Searched,
}

/// What is kept of a path.
#[derive(Clone, Copy)]
pub struct Path {
    /// Its moves.
    pub length: u64,
    /// Its cost, if moves have costs.
    pub cost: Option<f64>,
}

/// One search, and the time that it took.
pub type Search = (Method, Report<Path>, Duration);

/// What is to be shown of a search.
#[derive(Clone, Copy)]
pub struct Showing {
    stepping: Stepping,
    is_drawn: bool,
}

impl Showing {
    /// The `steps` as that option gives them, and the tree if it `is_drawn`.
    pub fn new(steps: &str, is_drawn: bool) -> Result<Self, String> {
        let count: StepCount = steps.parse()?;
        Ok(Self { stepping: Stepping { steps: Some(Spelled(count)) }, is_drawn })
    }

    /// Whether any steps are shown.
    pub fn has_steps(self) -> bool {
        self.stepping.needs(false) > 0
    }

    /// The expansions that the search must record.
    pub fn traced(self) -> usize {
        self.stepping.needs(self.is_drawn)
    }
}

/// Costs count to a millionth.
fn rounded(cost: f64) -> Amount {
    Amount(format!("{cost:.6}").parse().unwrap_or(cost))
}

/// What one search came to.
pub fn searched((method, report, _): &Search, trace: Trace, showing: Showing) -> (Reply, Fields) {
    let words = report.solution().map(|Path { length, cost }| {
        let cost = cost.map(|cost| format!(", at a cost of {}", rounded(cost)));
        format!("solved in {}{}", counted(length, "move"), cost.unwrap_or_default())
    });
    let reply = words.into_iter().fold(Reply::of(report), Reply::saying);
    let (reply, searched) = showing.stepping.tell_of(reply, method, trace);
    (reply, Fields::of(&Solution { length: report.solution().map(|it| it.length), searched }))
}

/// Several searches side by side. Each is measured against the best of them.
pub fn compared(searches: Vec<Search>, engine: &Engine) -> Answer {
    let time = searches.iter().map(|search| search.2).sum();
    let price = |path: &Path| path.cost.unwrap_or(path.length as f64);
    let least =
        searches.iter().filter_map(|search| search.1.solution()).map(price).reduce(f64::min);
    let gather = move |job: &Job| {
        let mut runs = Runs::new(job);
        for (method, report, time) in searches {
            let path = report.solution();
            let run = runs.add(method, Reply::of(&report), path.map(|it| it.length), time);
            run.cost = path.and_then(|it| Some(rounded(it.cost?).to_string()));
            run.excess = path.zip(least).map(|(path, least)| rounded(price(path) - least));
        }
        let (reply, runs) = runs.compared();
        Ok((reply, Fields::of(&runs)))
    };
    engine
        .answer(
            Task::of(SOURCE, gather),
            &Setting { wants: Wants { text: true, products: Vec::new() }, ..Setting::default() },
        )
        .lasting(time)
}

/// What the check of a heuristic has found.
pub fn audited(audit: &Audit) -> (Reply, Fields) {
    let (reply, check) = checked(audit);
    (reply, Fields::of(&check))
}

#[derive(Serialize)]
struct Census<'a> {
    by_depth: &'a [u64],
    positions: u64,
    complete: bool,
}

/// The states at each depth, as far as they were counted.
pub fn census(
    by_depth: Vec<u64>,
    stop: Option<Stop>,
    stats: unriddle_search::Stats,
) -> (Reply, Fields) {
    let positions = by_depth.iter().sum();
    let fields = Fields::of(&Census { by_depth: &by_depth, positions, complete: stop.is_none() });
    let reply = Reply::done(stop).stats(stats).presented(move |out| {
        let (states, moves) =
            (counted(positions, "state"), counted(by_depth.len().saturating_sub(1), "move"));
        out.say(match stop {
            None => format!("{states} can be reached, the farthest in {moves}"),
            Some(_) => format!("{states} can be reached within {moves}"),
        });
        let row = |(depth, count): (usize, &u64)| {
            vec![right("depth", depth), right("states", grouped(count))]
        };
        out.details(|| {
            table(by_depth.iter().enumerate().take(unriddle_draw::table::MOST_ITEMS).map(row))
        });
    });
    (reply, fields)
}
