//! The replies for a problem that a caller has described in functions of their own.

use std::time::Duration;

use unriddle_search::{Method, Outcome, Report, Trace};
use unriddle_text::counted;

use crate::laboratory::{Ending, Run};
use crate::{Reply, Wants};

const PROOF: &str = "exhaustion";

/// What `method` came to. A solution is given as its number of moves.
pub fn searched(method: &Method, report: &Report<u64>, trace: &Trace, wants: Wants) -> Reply {
    let reply = match *report.outcome() {
        Outcome::Solved(length) => {
            Reply::solved(format!("solved in {}", counted(length, "move"))).field("length", length)
        }
        Outcome::Unsolvable(_) => Reply::unsolvable(PROOF, "a complete search did not meet a goal"),
        Outcome::Stopped { reason, .. } => Reply::stopped(reason, None),
    };
    reply.stats(report.stats()).experimental(method, trace, wants)
}

/// Several such searches side by side.
pub fn compared(searches: &[(Method, Report<u64>, Duration)]) -> Reply {
    let run = |(method, report, time): &(Method, Report<u64>, Duration)| {
        let ending = match *report.outcome() {
            Outcome::Solved(length) => Ending::Solved(length),
            Outcome::Unsolvable(_) => Ending::Unsolvable(PROOF.into()),
            Outcome::Stopped { reason, .. } => Ending::Stopped(reason),
        };
        Run::new(method.to_string(), ending, report.stats(), *time)
    };
    Reply::compared(searches.iter().map(run).collect(), Wants::default())
}
