//! Each algorithm's runs on many boards, averaged: what speed costs in length.

use schemars::JsonSchema;
use serde::Serialize;
use unriddle_draw::chart::scatter;
use unriddle_draw::table::{left, right, table};
use unriddle_draw::{Presentation, Svg};
use unriddle_text::{counted, grouped};

use crate::protocol::Run;

/// One algorithm's means over the boards that it solved.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Mean {
    /// The algorithm or the schedule.
    algorithm: String,
    /// The boards that it ran on.
    runs: usize,
    /// Those that it solved.
    solved: usize,
    /// The mean length.
    length: Option<f64>,
    /// The mean of the length less the shortest.
    excess: Option<f64>,
    /// The mean of the nodes expanded.
    expanded: Option<f64>,
    /// The mean effective branching factor.
    effective_branching_factor: Option<f64>,
    /// The mean time.
    seconds: Option<f64>,
}

pub(crate) fn means<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<Mean> {
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    for run in runs {
        match groups.iter_mut().find(|group| group[0].algorithm == run.algorithm) {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
    }
    let average = |group: Vec<&Run>| {
        let solved: Vec<_> = group.iter().filter(|run| run.length.is_some()).collect();
        let mean = |of: fn(&Run) -> Option<f64>| {
            let values: Vec<f64> = solved.iter().filter_map(|run| of(run)).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        Mean {
            algorithm: group[0].algorithm.clone(),
            runs: group.len(),
            solved: solved.len(),
            length: mean(|run| Some(run.length? as f64)),
            excess: mean(|run| Some(run.excess?.0))
                .filter(|_| solved.iter().all(|it| it.excess.is_some())),
            expanded: mean(|run| Some(run.stats.expanded as f64)),
            effective_branching_factor: mean(|run| run.effective_branching_factor),
            seconds: mean(|run| run.stats.seconds),
        }
    };
    groups.into_iter().map(average).collect()
}

/// The `means`, and the boards that they are `over`.
pub(crate) fn present(means: &[Mean], over: &str, out: &mut Presentation) {
    let best = |of: fn(&Mean) -> Option<f64>| {
        let whole = means.iter().filter(|mean| mean.solved == mean.runs);
        let rated = whole.filter_map(|mean| Some((of(mean)?, &mean.algorithm)));
        rated.min_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1)
    };
    out.text.sentence = format!("means over {over}");
    if let Some((short, quick)) = best(|mean| mean.length).zip(best(|mean| mean.expanded)) {
        out.say(format!(
            "{short} gave the shortest solutions, and {quick} expanded the fewest nodes"
        ));
    }
    out.details(|| in_a_table(means));
}

fn in_a_table(means: &[Mean]) -> String {
    let shown = |value: Option<f64>, form: fn(f64) -> String| value.map(form).unwrap_or_default();
    table(means.iter().map(|mean| {
        vec![
            left("algorithm", &mean.algorithm),
            right("solved", format!("{} of {}", mean.solved, mean.runs)),
            right("length", shown(mean.length, |it| format!("{it:.1}"))),
            right("excess", shown(mean.excess, |it| format!("{it:.1}"))),
            right("expanded", shown(mean.expanded, |it| grouped(it.round()))),
            right("b*", shown(mean.effective_branching_factor, |it| format!("{it:.2}"))),
            right("ms", shown(mean.seconds, |it| format!("{:.2}", it * 1000.0))),
        ]
    }))
}

/// The means over several `puzzles` as a heading and a table, unless they are games or ranges of sizes.
pub fn summary(puzzles: &[Vec<Run>]) -> Option<String> {
    let runs = || puzzles.iter().flatten();
    let is_apt = puzzles.len() > 1 && runs().all(|run| run.case().is_none());
    is_apt.then(|| {
        format!("means over {}\n{}", counted(puzzles.len(), "puzzle"), in_a_table(&means(runs())))
    })
}

/// A point for each algorithm that solved something.
pub(super) fn chart<'a>(runs: impl Iterator<Item = &'a Run>) -> Svg {
    let points = means(runs).into_iter().filter_map(|mean| {
        let Mean { algorithm, runs, solved, .. } = &mean;
        let part =
            if solved < runs { format!(", {solved} of {runs} solved") } else { String::new() };
        let (length, time) = (mean.length?, mean.seconds? * 1000.0);
        let label = format!("{algorithm} ({length:.1} moves, {time:.2} ms{part})");
        Some((label, mean.expanded?.round() as u64, length))
    });
    scatter(&points.collect::<Vec<_>>(), "mean nodes expanded", "mean length")
}
