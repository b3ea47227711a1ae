//! The answer of `tiles solve --subgoals`.

use serde_json::json;
use unriddle_search::{Outcome, Report, Stop};
use unriddle_text::counted;
use unriddle_tiles::{Notation, Plan, Proof, Stage, Staged, Unfinished, draw};

use super::{rows, sentence, written};
use crate::{Reply, Wants};

/// The reply, and the moves of the stages that were finished.
pub(super) fn reply(
    plan: &Plan,
    report: &Report<Staged, Proof, Unfinished>,
    notation: Notation,
    wants: Wants,
) -> (Reply, Vec<u16>) {
    let with_stages = |reply: Reply, stages: &[Stage]| {
        let objects = stages.iter().zip(plan.subgoals()).map(|(stage, subgoal)| {
            json!({
                "subgoal": subgoal,
                "tiles": stage.tiles,
                "moves": stage.moves,
                "length": stage.moves.len(),
                "board": rows(&stage.board),
                "stats": {"expanded": stage.stats.expanded, "generated": stage.stats.generated},
            })
        });
        reply
            .field("stages", objects.collect::<Vec<_>>())
            .details(wants, || text(plan, stages, notation))
    };
    let (reply, stages) = match report.outcome() {
        Outcome::Solved(Staged { solution, stages, .. }) => {
            let reply = with_stages(Reply::solved(sentence(solution)), stages);
            (reply.solving(plan.puzzle().start(), solution, notation, wants), &stages[..])
        }
        Outcome::Unsolvable(proof) => (Reply::unsolvable(proof.name(), proof), &[][..]),
        Outcome::Stopped { reason, best: None } => (Reply::stopped(*reason, None), &[][..]),
        Outcome::Stopped { reason, best: Some(unfinished) } => (
            with_stages(stopped(plan, *reason, unfinished), &unfinished.stages),
            &unfinished.stages[..],
        ),
    };
    (reply.stats(report.stats()), stages.iter().flat_map(|stage| &stage.moves).copied().collect())
}

fn stopped(plan: &Plan, reason: Stop, unfinished: &Unfinished) -> Reply {
    let number = unfinished.stages.len() + 1;
    let stage = format!("stage {number}, {}", plan.subgoals().nth(number - 1).unwrap_or_default());
    let mut reply =
        Reply::stopped(reason, Some(format!("that was in {stage}"))).field("failed_stage", number);
    let Some(obstacle) = unfinished.dead_end else { return reply };
    reply.text.sentence = format!("stopped: {stage}, is a dead end: {obstacle}");
    let (cause, explanation) = (obstacle.name(), obstacle.to_string());
    reply.field(
        "dead_end",
        json!({"cause": cause, "tile": obstacle.tile(), "explanation": explanation}),
    )
}

fn text(plan: &Plan, stages: &[Stage], notation: Notation) -> String {
    let (mut lines, mut board, mut total) = (Vec::new(), plan.puzzle().start(), 0);
    for ((number, stage), subgoal) in (1..).zip(stages).zip(plan.subgoals()) {
        total += stage.moves.len();
        let (moves, nodes) =
            (counted(stage.moves.len(), "move"), counted(stage.stats.expanded, "node"));
        lines
            .push(format!("stage {number}, {subgoal}: {moves} ({total} so far), {nodes} expanded"));
        lines.extend((!stage.moves.is_empty()).then(|| written(notation, board, &stage.moves)));
        lines.push(draw::text(&stage.board));
        board = &stage.board;
    }
    lines.join("\n")
}
