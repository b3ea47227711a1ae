//! A comparison as a picture: bars for one problem, lines across several, and for schedules their
//! length against their work.

use unriddle_draw::chart::{Reading, bars, lines};
use unriddle_text::{counted, grouped};

use super::{Comparison, Ending, Origin, Run, means};

const QUANTITY: &str = "nodes expanded";
const LETTERS_ACROSS: usize = 48;

fn reading(run: &Run) -> Reading {
    Reading { count: run.stats.expanded, is_partial: matches!(run.ending, Ending::Stopped(_)) }
}

fn remark(run: &Run) -> String {
    let result = match &run.ending {
        Ending::Solved(_) if run.decision.is_some() => return grouped(run.stats.expanded),
        Ending::Solved(length) => format!("length {}", grouped(length)),
        ending => ending.in_words(),
    };
    format!("{} ({result})", grouped(run.stats.expanded))
}

impl Comparison {
    /// The puzzles' titles or sources, if those tell them apart and fit under a chart; else their numbers.
    fn names(&self) -> Vec<String> {
        let name = |(origin, _): &(Origin, _)| {
            origin.title.clone().unwrap_or_else(|| origin.source.clone())
        };
        let names: Vec<String> = self.puzzles.iter().map(name).collect();
        let is_apt = |(place, name): (usize, &String)| {
            name.chars().count() * names.len() <= LETTERS_ACROSS && !names[..place].contains(name)
        };
        match names.iter().enumerate().all(is_apt) {
            true => names,
            false => (1..=names.len()).map(|number| number.to_string()).collect(),
        }
    }

    /// The nodes that each algorithm expanded, as SVG.
    pub fn plot(&self) -> String {
        // A problem is one case of one puzzle.
        let problems: Vec<&[Run]> = self
            .puzzles
            .iter()
            .flat_map(|(_, runs)| runs.chunk_by(|one, other| one.case == other.case))
            .collect();
        let runs = || problems.iter().flat_map(|runs| runs.iter());
        let hollow = if runs().any(|run| reading(run).is_partial) {
            "; a hollow mark is a run that stopped early"
        } else {
            ""
        };
        let title = match &self.puzzles[..] {
            [(origin, _)] => origin.title.clone().unwrap_or_else(|| origin.source.clone()),
            several => counted(several.len(), "puzzle"),
        };
        if runs().any(|run| run.is_staged) {
            let caption = format!(
                "means over {}; each upright line is ten times the one before",
                counted(problems.len(), "board")
            );
            return means::chart(runs()).finish(Some(&title), &caption);
        }
        let chart = if let [runs] = problems[..] {
            bars(
                &runs
                    .iter()
                    .map(|run| (run.algorithm.clone(), reading(run), remark(run)))
                    .collect::<Vec<_>>(),
                QUANTITY,
            )
        } else {
            let cases: Vec<String> = match problems[0][0].case {
                Some(_) => problems
                    .iter()
                    .filter_map(|runs| runs[0].case)
                    .map(|case| case.1.to_string())
                    .collect(),
                None => self.names(),
            };
            let mut series: Vec<(String, Vec<Option<Reading>>)> = Vec::new();
            for run in runs() {
                if series.iter().all(|line| line.0 != run.algorithm) {
                    let readings = problems.iter().map(|runs| {
                        runs.iter().find(|other| other.algorithm == run.algorithm).map(reading)
                    });
                    series.push((run.algorithm.clone(), readings.collect()));
                }
            }
            lines(
                &cases,
                &series,
                runs()
                    .find_map(|run| run.case)
                    .map_or("puzzle", |case| case.0.name().trim_end_matches("_number")),
                QUANTITY,
            )
        };
        chart.finish(
            Some(&title),
            &format!("each line of the scale is ten times the one before{hollow}"),
        )
    }
}
