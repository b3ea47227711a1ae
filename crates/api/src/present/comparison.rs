//! Runs side by side: in a sentence, as a table and as CSV.

use unriddle_draw::Presentation;
use unriddle_draw::table::{left, right, table};
use unriddle_text::{counted, grouped, inert};

pub use super::means::summary;
pub use super::plot::plot;
use super::rows::csv_line;
use crate::protocol::{Decision, Run};

pub(crate) fn present(runs: &[Run], out: &mut Presentation) {
    out.text.sentence = counted(runs.len(), "run");
    if let stopped @ 1.. = runs.iter().filter(|run| run.is_stopped()).count() {
        out.text.sentence += &format!(", of which {stopped} stopped early");
    }
    let last_case = runs.last().and_then(Run::case);
    let finished = runs.iter().filter(|run| run.case() == last_case && !run.is_stopped());
    if let Some(run) =
        finished.filter(|run| run.stats.expanded > 0).min_by_key(|run| run.stats.expanded)
    {
        let case =
            last_case.map(|(name, value)| format!("at {name} {value}, ")).unwrap_or_default();
        let nodes = grouped(run.stats.expanded);
        out.say(format!("{case}{} finished with the fewest expansions, {nodes}", run.algorithm));
    }
    let (has_costs, has_lengths) =
        (runs.iter().any(|it| it.cost.is_some()), runs.iter().any(|it| it.length.is_some()));
    out.details(|| {
        table(runs.iter().map(|run| {
            let mut cells = Vec::from_iter(run.case().map(|(name, value)| right(name, value)));
            cells.extend([left("algorithm", &run.algorithm), left("result", result(run))]);
            let [first, second] = findings(run).map(|(heading, text)| right(heading, text));
            cells.extend(
                [first]
                    .into_iter()
                    .chain(has_costs.then(|| right("cost", shown(run.cost.as_ref()))))
                    .chain([second]),
            );
            cells.extend([
                right("expanded", grouped(run.stats.expanded)),
                right("generated", grouped(run.stats.generated)),
            ]);
            let branching = run.effective_branching_factor.map(|it| format!("{it:.2}"));
            cells.extend(has_lengths.then(|| right("b*", shown(branching))));
            cells.extend([
                right("peak states", grouped(run.stats.peak_states.unwrap_or(0))),
                right("ms", format!("{:.2}", run.stats.seconds.unwrap_or(0.0) * 1000.0)),
            ]);
            cells
        }))
    });
}

/// The status, and the reason if there is one.
pub(super) fn result(run: &Run) -> String {
    let reason = run.head.reason.as_ref().map(|reason| format!(": {reason}"));
    run.head.status.name().to_owned() + &reason.unwrap_or_default()
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

/// The headings and the values of the two columns that tell what a run found.
fn findings(run: &Run) -> [(&'static str, String); 2] {
    let Some(Decision { column, value, outcome, moves_to_win }) =
        run.depth.and(run.decision.as_ref())
    else {
        return [("length", shown(run.length)), ("excess", shown(run.excess))];
    };
    let moves = shown(moves_to_win.map(|moves| format!(" in {moves}")));
    [("column", shown(*column)), ("value", shown(*value) + &shown(outcome.as_ref()) + &moves)]
}

/// A heading, and a row for each run on each puzzle.
pub fn csv(puzzles: &[Vec<Run>]) -> String {
    let mut text = String::new();
    let has_costs = puzzles.iter().flatten().any(|run| run.cost.is_some());
    for run in puzzles.iter().flatten() {
        let (head, stats) = (&run.head, run.stats);
        let mut cells = vec![
            ("source", inert(&head.origin.source)),
            ("index", head.origin.index.to_string()),
            ("title", inert(&shown(head.origin.title.as_ref()))),
        ];
        cells.extend(run.case().map(|(name, value)| (name, value.to_string())));
        cells.extend([
            ("algorithm", run.algorithm.clone()),
            ("status", head.status.name().to_owned()),
            ("reason", shown(head.reason.as_ref())),
        ]);
        cells.extend(findings(run));
        cells.extend([
            ("expanded", stats.expanded.to_string()),
            ("generated", stats.generated.to_string()),
            ("peak_states", shown(stats.peak_states)),
            ("seconds", format!("{:.6}", stats.seconds.unwrap_or(0.0))),
        ]);
        if run.depth.is_none() {
            cells.push(("effective_branching_factor", shown(run.effective_branching_factor)));
        }
        cells.extend(has_costs.then(|| ("cost", shown(run.cost.as_ref()))));
        if text.is_empty() {
            text = csv_line(cells.iter().map(|cell| cell.0));
        }
        text += &csv_line(cells.iter().map(|cell| &cell.1));
    }
    text
}
