//! Runs side by side, as a table and as CSV.

use serde::{Deserialize, Serialize};
use unriddle_text::{counted, grouped, inert};

use super::{Ending, Run};
use crate::table::{Align, table};
use crate::{Reply, Wants};

/// The puzzle that some runs were made on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) source: String,
    pub(crate) index: usize,
    pub(crate) title: Option<String>,
}

/// The runs on one puzzle, or on all the puzzles of a command.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Comparison {
    pub(super) puzzles: Vec<(Origin, Vec<Run>)>,
}

impl Reply {
    /// The answer of `compare`: a table for people, and a line of JSON for each run.
    pub(crate) fn compared(runs: Vec<Run>, wants: Wants) -> Self {
        let mut reply = Self::in_parts(summary(&runs), runs.iter().map(Run::reply).collect())
            .details(wants, || text(&runs));
        reply.comparison = Some(Comparison { puzzles: vec![(Origin::default(), runs)] });
        reply
    }
}

fn summary(runs: &[Run]) -> String {
    let is_stopped = |run: &&Run| matches!(run.ending, Ending::Stopped(_));
    let stopped = match runs.iter().filter(is_stopped).count() {
        0 => String::new(),
        count => format!(", of which {count} stopped early"),
    };
    let last_case = runs.last().and_then(|run| run.case);
    let finished = runs
        .iter()
        .filter(|run| run.case == last_case && !is_stopped(run) && run.stats.expanded > 0);
    let thriftiest = finished.min_by_key(|run| run.stats.expanded).map(|run| {
        let case = run
            .case
            .map(|(axis, value)| format!("at {} {value}, ", axis.name()))
            .unwrap_or_default();
        format!(
            "; {case}{} finished with the fewest expansions, {}",
            run.algorithm,
            grouped(run.stats.expanded)
        )
    });
    format!("{}{stopped}{}", counted(runs.len(), "run"), thriftiest.unwrap_or_default())
}

impl Run {
    /// The headings and the values of the two columns that tell what it found.
    fn findings(&self) -> [(&'static str, String); 2] {
        let shown =
            |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        match &self.decision {
            Some(decision) => [
                ("column", shown(decision.column.map(|column| column as u64))),
                ("value", decision.worth_in_words()),
            ],
            None => [("length", shown(self.ending.length())), ("excess", shown(self.excess))],
        }
    }
}

fn text(runs: &[Run]) -> String {
    let cells = |run: &Run| -> Vec<(&str, Align, String)> {
        let case = run.case.map(|(axis, value)| (axis.name(), Align::Right, value.to_string()));
        let words = [("algorithm", run.algorithm.clone()), ("result", run.ending.in_words())];
        let work = [
            ("expanded", grouped(run.stats.expanded)),
            ("generated", grouped(run.stats.generated)),
            ("peak states", grouped(run.stats.peak_states)),
            ("ms", format!("{:.2}", run.time.as_secs_f64() * 1000.0)),
        ];
        let numbers = run
            .findings()
            .into_iter()
            .chain(work)
            .map(|(heading, cell)| (heading, Align::Right, cell));
        case.into_iter()
            .chain(words.map(|(heading, cell)| (heading, Align::Left, cell)))
            .chain(numbers)
            .collect()
    };
    table(runs.iter().map(cells))
}

impl Comparison {
    /// Adds the runs of another puzzle.
    pub fn extend(&mut self, other: &Self) {
        self.puzzles.extend_from_slice(&other.puzzles);
    }

    /// Whether it has no run.
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    pub(crate) fn set_origin(&mut self, origin: &Origin) {
        self.puzzles.iter_mut().for_each(|puzzle| puzzle.0 = origin.clone());
    }

    /// A heading, and a row for each run.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let runs = self
            .puzzles
            .iter()
            .flat_map(|(origin, runs)| runs.iter().map(move |run| (origin, run)));
        for (number, (origin, run)) in runs.enumerate() {
            let (status, reason) = run.ending.names();
            let mut cells = vec![
                ("source", inert(&origin.source)),
                ("index", origin.index.to_string()),
                ("title", inert(origin.title.as_deref().unwrap_or_default())),
            ];
            cells.extend(run.case.map(|(axis, value)| (axis.name(), value.to_string())));
            cells.extend([
                ("algorithm", run.algorithm.clone()),
                ("status", status.to_owned()),
                ("reason", reason.unwrap_or_default().to_owned()),
            ]);
            cells.extend(run.findings());
            cells.extend(
                [
                    ("expanded", run.stats.expanded),
                    ("generated", run.stats.generated),
                    ("peak_states", run.stats.peak_states),
                ]
                .map(|(name, count)| (name, count.to_string())),
            );
            cells.push(("seconds", format!("{:.6}", run.time.as_secs_f64())));
            let heading = if number == 0 {
                writer.write_record(cells.iter().map(|cell| cell.0))
            } else {
                Ok(())
            };
            heading
                .and_then(|()| writer.write_record(cells.iter().map(|cell| &cell.1)))
                .expect("one verb's runs have the same columns");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
    }
}
