//! A comparison as a picture: bars for one problem, lines across several, and for schedules their
//! length against their work.

use unriddle_draw::Svg;
use unriddle_draw::chart::{Reading, bars, lines};
use unriddle_text::{counted, grouped};

use super::comparison::result;
use super::means;
use crate::protocol::{Run, Status};

const QUANTITY: &str = "nodes expanded";
const LETTERS_ACROSS: usize = 48;

/// The nodes that each algorithm expanded on each of the `puzzles`, as SVG.
pub fn plot(puzzles: &[Vec<Run>]) -> String {
    // A problem is one case of one puzzle.
    let problems =
        puzzles.iter().flat_map(|runs| runs.chunk_by(|one, other| one.case() == other.case()));
    let (problems, runs) = (problems.collect::<Vec<_>>(), || puzzles.iter().flatten());
    let origins = puzzles.iter().filter_map(|runs| Some(&runs.first()?.head.origin));
    let names: Vec<_> =
        origins.map(|it| it.title.clone().unwrap_or_else(|| it.source.clone())).collect();
    let title = if let [only] = &names[..] { only.clone() } else { counted(names.len(), "puzzle") };
    if runs().any(|run| run.staged.is_some()) {
        let boards = counted(problems.len(), "board");
        let caption = format!("means over {boards}; each upright line is ten times the one before");
        return means::chart(runs()).finish(Some(&title), &caption);
    }
    let chart = match problems[..] {
        [runs] => {
            let bar = |run: &Run| (run.algorithm.clone(), reading(run), remark(run));
            bars(&runs.iter().map(bar).collect::<Vec<_>>(), QUANTITY)
        }
        _ => growth(&problems, names),
    };
    let hollow =
        runs().any(Run::is_stopped).then_some("; a hollow mark is a run that stopped early");
    let caption =
        format!("each line of the scale is ten times the one before{}", hollow.unwrap_or(""));
    chart.finish(Some(&title), &caption)
}

/// A line for each algorithm. Puzzles go by their `names` if those tell them apart and fit, else by number.
fn growth(problems: &[&[Run]], names: Vec<String>) -> Svg {
    let is_apt = |(place, name): (usize, &String)| {
        name.chars().count() * names.len() <= LETTERS_ACROSS && !names[..place].contains(name)
    };
    let cases: Vec<_> = problems.iter().filter_map(|runs| runs[0].case()).collect();
    let (axis, labels) = match cases.first() {
        Some((axis, _)) => (*axis, cases.iter().map(|case| case.1.to_string()).collect()),
        None if names.iter().enumerate().all(is_apt) => ("puzzle", names),
        None => ("puzzle", (1..=names.len()).map(|number| number.to_string()).collect()),
    };
    let mut series: Vec<(String, Vec<Option<Reading>>)> = Vec::new();
    for Run { algorithm, .. } in problems.iter().copied().flatten() {
        if series.iter().all(|line| line.0 != *algorithm) {
            let own =
                |runs: &&[Run]| runs.iter().find(|run| run.algorithm == *algorithm).map(reading);
            series.push((algorithm.clone(), problems.iter().map(own).collect()));
        }
    }
    lines(&labels, &series, axis.trim_end_matches("_number"), QUANTITY)
}

fn reading(run: &Run) -> Reading {
    Reading { count: run.stats.expanded, is_partial: run.is_stopped() }
}

fn remark(run: &Run) -> String {
    let nodes = grouped(run.stats.expanded);
    match run.length {
        _ if let Some(cost) = &run.cost => format!("{nodes} (cost {cost})"),
        Some(length) => format!("{nodes} (length {})", grouped(length)),
        None if run.head.status == Status::Solved => nodes,
        None => format!("{nodes} ({})", result(run)),
    }
}
