//! Answers for people: sentences, tables and the choice of drawings. Nothing here searches.

use unriddle_draw::table::{labelled_list, left, right, table};
use unriddle_draw::worksheet::{Key, Problem, gallery};
use unriddle_draw::{Presentation, Svg};
use unriddle_text::{counted, grouped, listed};

use super::{
    Algorithm, Bound, Event, Node, Record, Side, Solution, Step, Tree, Visit, draw, spelled,
};

/// The outline of a tree with more nodes would fill the terminal.
const MOST_OUTLINED: usize = 200;

/// Writes a value, or an infinity.
pub type Spelling = fn(f64) -> String;

/// A value for a picture: with a true minus sign, and rounded if it is long.
pub fn shown(value: f64) -> String {
    let (whole, rounded) = (spelled(value), format!("{value:.5e}").parse().unwrap_or(value));
    let is_long = whole.len() > 12 && rounded != value;
    if is_long { format!("{}…", spelled(rounded)) } else { whole }.replace('-', "−")
}

pub(super) fn bounded(value: f64, bound: Bound, spelling: Spelling) -> String {
    let sign = match bound {
        Bound::Exact => "",
        Bound::Lower => "≥",
        Bound::Upper => "≤",
    };
    format!("{sign}{}", spelling(value))
}

/// A node's name: `2.1` is the first child of the root's second.
fn named(path: &[usize]) -> String {
    let moves: Vec<_> = path.iter().map(usize::to_string).collect();
    if moves.is_empty() { "root".to_owned() } else { moves.join(".") }
}

/// A number of leaves.
pub fn leaves(count: u64) -> String {
    format!("{} {}", grouped(count), if count == 1 { "leaf" } else { "leaves" })
}

/// What a step does, in a clause or two.
pub fn explanation(Step { node, side, event, windows: [before, after], .. }: &Step) -> String {
    let child = |number: usize| named(&[node.as_slice(), &[number]].concat());
    let news = match *event {
        Event::Enter if node.is_empty() => {
            return format!("start at the root, where {side} chooses");
        }
        Event::Enter => return format!("go down to {}, where {side} chooses", named(node)),
        Event::Cut(ref numbers) => {
            let all = match numbers.clone().count() {
                ..=3 => listed(numbers.clone().map(child), "and"),
                _ => format!("{} to {}", child(*numbers.start()), child(*numbers.end())),
            };
            return format!(
                "α = {} ≥ β = {}, so prune {all}",
                spelled(after.alpha),
                spelled(after.beta)
            );
        }
        Event::Leaf(number, value) => format!("leaf {} is {}", child(number), spelled(value)),
        Event::Return(number, value, bound) => {
            format!("{} returns {}", child(number), bounded(value, bound, spelled))
        }
    };
    match side {
        _ if before == after => news,
        Side::Max => format!("{news}, so α rises to {}", spelled(after.alpha)),
        Side::Min => format!("{news}, so β falls to {}", spelled(after.beta)),
    }
}

/// The table that a student writes by hand. `count` is the number of all the steps.
pub fn steps(algorithm: Algorithm, steps: &[Step], count: usize) -> String {
    let rows = (1..).zip(steps).map(|(number, step): (usize, _)| {
        let mut cells = vec![
            right("step", number),
            left("node", named(&step.node)),
            left("side", step.side),
            right("value", step.value.map(spelled).unwrap_or_default()),
        ];
        if algorithm == Algorithm::AlphaBeta {
            let window = step.windows[1];
            cells.extend([right("α", spelled(window.alpha)), right("β", spelled(window.beta))]);
        }
        cells.push(left("what happens", explanation(step)));
        cells
    });
    let rest =
        format!("\nthese are the first {} of {} steps", grouped(steps.len()), grouped(count));
    table(rows) + if steps.len() < count { &rest } else { "" }
}

/// A line for each node but the leaves of a node that has only leaves. What was pruned is in brackets.
fn outline(Solution { tree, record, .. }: &Solution) -> String {
    fn add(
        lines: &mut Vec<String>,
        at: &[usize],
        node: &Node,
        visit: Option<&Visit>,
        has_windows: bool,
    ) {
        let mut line = format!("{}{}", "  ".repeat(at.len()), named(at));
        let Some((visit, side)) = visit.and_then(|it| Some((it, it.side?))) else {
            let rest = if visit.is_some() { format!("{node}") } else { format!("({node})") };
            return lines.push(format!("{line}: {rest}"));
        };
        line += &format!(": {side} {}", bounded(visit.value, visit.bound, spelled));
        if has_windows {
            line += &format!("  α={} β={}", spelled(visit.left.alpha), spelled(visit.left.beta));
        }
        let children =
            node.children().iter().enumerate().map(|(at, it)| (it, visit.children.get(at)));
        if node.children().iter().all(|it| matches!(it, Node::Leaf(_))) {
            let leaves = children.map(|(leaf, seen)| match seen {
                Some(_) => format!(" {leaf}"),
                None => format!(" ({leaf})"),
            });
            return lines.push(format!("{line}  leaves{}", leaves.collect::<String>()));
        }
        lines.push(line);
        for (number, (child, seen)) in (1..).zip(children) {
            add(lines, &[at, &[number]].concat(), child, seen, has_windows);
        }
    }
    let mut lines = Vec::new();
    if tree.root().size(0).0 <= MOST_OUTLINED {
        add(
            &mut lines,
            &[],
            tree.root(),
            Some(&record.root),
            record.algorithm == Algorithm::AlphaBeta,
        );
    }
    lines.join("\n")
}

/// The clause for a picture that stops short of the leaves.
pub fn shortened(levels: usize) -> String {
    let moves = if levels == 1 { "move".to_owned() } else { format!("{levels} moves") };
    format!("the picture shows only the first {moves} of each line")
}

fn show((svg, levels): (Svg, Option<usize>), out: &mut Presentation) {
    // The sentence is the caption, and is also the terminal's if both are wanted.
    levels.into_iter().for_each(|levels| out.say(shortened(levels)));
    out.picture = Some(svg);
}

/// The value, the best move and the work, in a sentence.
fn result(Solution { tree, line, record }: &Solution) -> String {
    format!(
        "the value is {}, and {}'s best move is {}; {} saw {} of {}",
        spelled(record.root.value),
        tree.side(),
        named(&line[..1]),
        record.algorithm,
        grouped(record.root.leaves_seen),
        leaves(tree.root().leaves().len() as u64),
    )
}

/// A tree's search.
pub fn solution(solution: &Solution, out: &mut Presentation) {
    out.say(result(solution));
    out.details(|| labelled_list("pruned", solution.pruned().iter().map(|it| named(&it.0))));
    out.text.drawing = out.wants.text.then(|| outline(solution)).filter(|it| !it.is_empty());
    if out.wants.picture {
        show(draw::solution(solution), out);
    }
}

/// New trees of one shape, without their answers.
pub fn exercises(trees: &[Tree], seed: u64, out: &mut Presentation) {
    let Some(first) = trees.first() else { return };
    let (count, size) = (counted(trees.len(), "tree"), leaves(first.root().leaves().len() as u64));
    out.say(format!("{count} of {size} with {} to move, from seed {seed}", first.side()));
    let lines = || trees.iter().map(|it| it.root().to_string()).collect::<Vec<_>>().join("\n");
    out.text.drawing = out.wants.text.then(lines);
    if out.wants.picture {
        let (only, levels) = draw::exercise(first);
        let several = || gallery(trees.iter().map(|it| draw::exercise(it).0));
        show((if trees.len() == 1 { only } else { several() }, levels), out);
    }
}

/// What a worksheet asks.
pub const INSTRUCTIONS: &str = "Search each tree by alpha-beta, from left to right, and cut as soon as α ≥ β. \
    MAX's triangles point up, and MIN's down. Write α, β and the value beside each node that you visit, and \
    cross out what is pruned. Then give the root's value, the best move and the number of leaves seen.";

/// A tree for a worksheet, with its search as the key.
pub fn problem(solution: &Solution, seed: u64) -> Problem {
    let unseen = solution.pruned().into_iter().flat_map(|it| it.1.leaves()).map(spelled);
    let words = format!(
        "Value {}. Best move {}. {} leaves seen. Values pruned: {}. Seed {seed}.",
        spelled(solution.record.root.value),
        named(&solution.line[..1]),
        solution.record.root.leaves_seen,
        listed(unseen, "and")
    );
    let key = Some(Key { words, figure: Some(draw::solution(solution).0) });
    Problem { question: String::new(), figure: draw::exercise(&solution.tree).0, lines: 1, key }
}

/// The search of a game, whose `best` move is in words unless the game is over.
pub fn decision(record: &Record, best: Option<&str>, out: &mut Presentation) {
    let Record { algorithm, root } = record;
    out.say(match root.side.zip(best) {
        Some((side, best)) => format!(
            "the value is {}, and {side}'s best move is {best}; {algorithm} saw {}",
            spelled(root.value),
            leaves(root.leaves_seen)
        ),
        None => format!("the game is over, with the value {}", spelled(root.value)),
    });
    if out.wants.picture {
        show(draw::game(record, shown), out);
    }
}
