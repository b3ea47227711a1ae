//! `--trace`: the first nodes of a search, as a tree.

use unriddle_draw::Svg;
use unriddle_draw::tree::{Branch, Weight, forest};
use unriddle_search::{Fate, Method, Trace};

use crate::families::prelude::{Amount, counted, grouped};

/// A tree of more nodes is too large to read.
pub(super) const MOST_DRAWN: usize = 150;

/// The picture of a trace, and its caption.
pub(super) fn tree(method: &Method, trace: &Trace) -> (Svg, String) {
    let whole = trace.steps.iter().take_while(|step| step.nodes <= MOST_DRAWN).count();
    let steps = whole.max(trace.steps.len().min(1));
    let fates = trace.fates(steps);
    let branches =
        trace.nodes.iter().zip(&fates).take(MOST_DRAWN).map(|(node, &(fate, is_again))| {
            let (tag, weight) = match fate {
                Fate::Expanded(step) => {
                    let bound = trace.steps[step].bound.filter(|_| node.parent.is_none());
                    let remark = match bound {
                        Some(bound) => format!(", bound {:#}", Amount(bound)),
                        None if is_again => ", again".to_owned(),
                        None if node.is_backward && node.parent.is_none() => ", goal".to_owned(),
                        None => String::new(),
                    };
                    (format!("{}{remark}", step + 1), Weight::Plain)
                }
                Fate::End => ("end".to_owned(), Weight::Plain),
                Fate::Waiting => (String::new(), Weight::Open),
                Fate::Duplicate => ("duplicate".to_owned(), Weight::Faint),
                Fate::Cut => ("cut".to_owned(), Weight::Faint),
            };
            let [g, h, f] = [node.g, node.h, node.f].map(Amount);
            let figures = if method.is_informed() {
                format!("g={g:#} h={h:#}\nf={f:#}")
            } else {
                format!("g={g:#}")
            };
            let weight = if node.is_on_path { Weight::Heavy } else { weight };
            Branch {
                label: &trace.labels[node.state].drawn,
                figures,
                tag,
                parent: node.parent,
                weight,
            }
        });
    let branches: Vec<_> = branches.collect();
    let part = if (steps as u64) < trace.expanded {
        format!("the first {steps} of ")
    } else {
        String::new()
    };
    let mut caption = format!(
        "{part}the {} that {method} expanded, numbered in order, with their children",
        counted(trace.expanded, "node")
    );
    let has = |weight| branches.iter().any(|branch| branch.weight == weight);
    let legend = [
        (Weight::Heavy, "the path found is drawn heavily"),
        (Weight::Open, "a yellow node waits in the frontier"),
        (Weight::Faint, "a faint one was dropped, as a duplicate or cut by a bound or a beam"),
    ];
    legend.iter().filter(|it| has(it.0)).for_each(|it| caption.extend(["; ", it.1]));
    if fates.len() > MOST_DRAWN {
        caption += &format!("; {} more are not drawn", grouped(fates.len() - MOST_DRAWN));
    }
    (forest(&branches), caption)
}
