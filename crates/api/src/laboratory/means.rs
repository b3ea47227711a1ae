//! Each algorithm's runs on many boards, averaged: what speed costs in length.

use serde::Serialize;
use unriddle_draw::Svg;
use unriddle_draw::chart::scatter;
use unriddle_text::{counted, grouped};

use super::Run;
use crate::table::{Align, table};
use crate::{Reply, Wants};

/// The means are over the runs that found a solution, and are `None` if there is none.
#[derive(Serialize)]
struct Mean<'a> {
    algorithm: &'a str,
    runs: usize,
    solved: usize,
    length: Option<f64>,
    excess: Option<f64>,
    expanded: Option<f64>,
    seconds: Option<f64>,
}

fn means<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<Mean<'a>> {
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    for run in runs {
        match groups.iter_mut().find(|group| group[0].algorithm == run.algorithm) {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
    }
    let average = |group: Vec<&'a Run>| {
        let solved: Vec<_> = group.iter().filter(|run| run.ending.length().is_some()).collect();
        let mean = |of: fn(&Run) -> Option<f64>| {
            let sum = solved.iter().map(|run| of(run)).sum::<Option<f64>>()?;
            (!solved.is_empty()).then(|| sum / solved.len() as f64)
        };
        Mean {
            algorithm: &group[0].algorithm,
            runs: group.len(),
            solved: solved.len(),
            length: mean(|run| run.ending.length().map(|length| length as f64)),
            excess: mean(|run| run.excess.map(|excess| excess as f64)),
            expanded: mean(|run| Some(run.stats.expanded as f64)),
            seconds: mean(|run| Some(run.time.as_secs_f64())),
        }
    };
    groups.into_iter().map(average).collect()
}

impl Reply {
    /// As [`Reply::compared`], for runs on the random boards of `seed`. People get only the means.
    pub(crate) fn averaged(runs: Vec<Run>, seed: u64, wants: Wants) -> Self {
        let means = means(runs.iter());
        let boards =
            counted(runs.last().and_then(|run| run.case).map_or(0, |case| case.1), "random board");
        let best = |of: fn(&Mean<'_>) -> Option<f64>| {
            let whole = means.iter().filter(|mean| mean.solved == mean.runs);
            let rated = whole.filter_map(|mean| Some((of(mean)?, mean.algorithm)));
            rated.min_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1)
        };
        let winners =
            best(|mean| mean.length).zip(best(|mean| mean.expanded)).map(|(short, quick)| {
                format!(
                    "; {short} gave the shortest solutions, and {quick} expanded the fewest nodes"
                )
            });
        let mut reply = Self::compared(runs.clone(), Wants { text: false, ..wants });
        reply.text.sentence =
            format!("means over {boards} from the seed {seed}{}", winners.unwrap_or_default());
        reply.field("seed", seed.to_string()).field("means", &means).details(wants, || text(&means))
    }
}

fn text(means: &[Mean<'_>]) -> String {
    let shown = |value: Option<f64>, form: fn(f64) -> String| value.map(form).unwrap_or_default();
    table(means.iter().map(|mean| {
        vec![
            ("algorithm", Align::Left, mean.algorithm.to_owned()),
            ("solved", Align::Right, format!("{} of {}", mean.solved, mean.runs)),
            ("length", Align::Right, shown(mean.length, |it| format!("{it:.1}"))),
            ("excess", Align::Right, shown(mean.excess, |it| format!("{it:.1}"))),
            ("expanded", Align::Right, shown(mean.expanded, |it| grouped(it.round()))),
            ("ms", Align::Right, shown(mean.seconds, |it| format!("{:.2}", it * 1000.0))),
        ]
    }))
}

/// A point for each algorithm that solved something.
pub(super) fn chart<'a>(runs: impl Iterator<Item = &'a Run>) -> Svg {
    let means = means(runs);
    let points = means.iter().filter_map(|mean| {
        let part = if mean.solved < mean.runs {
            format!(", {} of {} solved", mean.solved, mean.runs)
        } else {
            String::new()
        };
        let label = format!(
            "{} ({:.1} moves, {:.2} ms{part})",
            mean.algorithm,
            mean.length?,
            mean.seconds? * 1000.0
        );
        Some((label, mean.expanded?.round() as u64, mean.length?))
    });
    scatter(&points.collect::<Vec<_>>(), "mean nodes expanded", "mean length")
}
