//! `frogs count`.

use unriddle_classics::frogs::{self, Start};
use unriddle_draw::Presentation;
use unriddle_draw::table::{right, table};

use super::setup::Rules;
use crate::families::laboratory::Runs;
use crate::families::prelude::*;
use crate::protocol::{Head, Work};

/// After a limit, `count` still gives what formulas say of the sizes up to this one, which takes no time.
const MOST_UNCOUNTED: usize = 100;

/// Count the rows that there are, and visit those that moves can reach
#[derive(Deserialize, JsonSchema)]
pub(super) struct CountOptions {
    #[schemars(flatten)]
    pub rules: Rules,
}

/// The counts for one `n`, or for several in `runs`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Census {
    #[serde(flatten)]
    only: Option<Counts>,
    /// The counts for each `n` of a range.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<Size>>,
}

/// The counts for one `n` of a range.
#[derive(Clone, Serialize, JsonSchema)]
struct Size {
    #[serde(flatten)]
    head: Head,
    #[serde(flatten)]
    counts: Counts,
    /// The work done.
    stats: Work,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Counts {
    /// The number of each kind, if there are as many of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<usize>,
    /// The rows that there are.
    states: Digits,
    /// The length of the shortest solution, if there is one.
    length: Option<u64>,
    /// The rows that moves can reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Digits>,
    /// How many of those are each number of moves from the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    by_depth: Option<Vec<u64>>,
}

pub(super) fn answer(options: &CountOptions, start: Start, job: &Job) -> Answered<Census> {
    let (mut parts, mut sizes, clock) = (Runs::new(job), Vec::new(), Meter::start(&job.limits));
    // Once one size has met a limit the larger ones would too, so they are not tried.
    let mut stop = None;
    for game in options.rules.puzzles(start) {
        let (n, usual) = (game.pairs(), game.usual());
        if stop.is_some() && n > Some(MOST_UNCOUNTED) {
            break;
        }
        let (report, time) =
            job.timed(|| stop.is_none().then(|| frogs::count(&game, &clock.limits_left())));
        let mut reply = report.as_ref().map_or_else(|| Reply::done(stop), Reply::of_count);
        let mut length = usual.map(|it| it.fewest_moves() as u64);
        if usual.is_none() && reply.stop.is_none() {
            let search = frogs::shortest(&game, &clock.limits_left())?;
            length = search.solution().map(frogs::Solution::length);
            reply = Reply::of_count(&search).stats(reply.stats);
        }
        let ((head, stats), by_depth) =
            (parts.count(&reply, time), report.and_then(|it| it.solution().cloned()));
        let (states, positions) =
            (digits(game.states()), by_depth.as_deref().map(|it| digits(sum(it))));
        sizes.push(Size { head, counts: Counts { n, states, length, positions, by_depth }, stats });
        stop = reply.stop;
    }
    let census = match &sizes[..] {
        [only] => Census { only: Some(only.counts.clone()), runs: None },
        _ => Census { only: None, runs: Some(sizes.clone()) },
    };
    Ok((parts.into_parts().0.presented(move |out| present_counts(&sizes, out)), census))
}

fn sum(layers: &[u64]) -> u64 {
    layers.iter().sum()
}

fn present_counts(sizes: &[Size], out: &mut Presentation) {
    let reachable = |size: &Size| size.counts.by_depth.as_deref().map(sum);
    if let Some(last) = sizes.iter().find(|it| reachable(it).is_none()).or(sizes.last()) {
        let reach = reachable(last).map(|it| format!(", of which {} can be reached", grouped(it)));
        let Counts { n, states, .. } = &last.counts;
        let subject = n.map_or("this row".to_owned(), |n| format!("n = {n}"));
        out.say(format!(
            "{subject} has {}{}",
            counted(&states.0, "state"),
            reach.unwrap_or_default()
        ));
    }
    let row = |(size, before): (&Size, Option<u64>)| {
        let growth = reachable(size)
            .zip(before)
            .map(|(now, before)| format!("{:.2}", now as f64 / before as f64));
        vec![
            right("n", size.counts.n.map(|n| n.to_string()).unwrap_or_default()),
            right("states", grouped(&size.counts.states.0)),
            right("reachable", reachable(size).map_or_else(|| "not counted".to_owned(), grouped)),
            right("growth", growth.unwrap_or_default()),
            right("shortest", size.counts.length.map(grouped).unwrap_or_default()),
        ]
    };
    out.details(|| {
        table(sizes.iter().zip([None].into_iter().chain(sizes.iter().map(reachable))).map(row))
    });
}
