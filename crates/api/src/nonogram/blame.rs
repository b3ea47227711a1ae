//! The answer for a puzzle without a solution: the proof, and the clues that may be mistyped.

use serde::Serialize;
use unriddle_nonogram::{Line, Proof, Puzzle, Run, Solver, draw};
use unriddle_search::{Meter, Mismatch};

use crate::{Reply, Wants};

#[derive(Serialize)]
struct Blamed {
    line: String,
    clue: String,
    mend: Option<String>,
}

impl Blamed {
    fn new(puzzle: &Puzzle, line: Line, mend: Option<&[Run]>) -> Self {
        let mend = mend.map(|clue| spelled(puzzle, clue));
        Self { line: line.to_string(), clue: spelled(puzzle, puzzle.clue(line)), mend }
    }

    fn in_words(&self) -> String {
        match &self.mend {
            Some(mend) => {
                format!("{} reads `{}`, and `{mend}` would mend it", self.line, self.clue)
            }
            None => format!("{}, which reads `{}`", self.line, self.clue),
        }
    }
}

/// Counts with spaces between them, each followed by its colour's character unless it is black.
fn spelled(puzzle: &Puzzle, clue: &[Run]) -> String {
    let count = |run: &Run| match puzzle.palette()[run.colour() - 1].symbol() {
        '#' => run.length().to_string(),
        symbol => format!("{}{symbol}", run.length()),
    };
    if clue.is_empty() {
        "0".to_owned()
    } else {
        clue.iter().map(count).collect::<Vec<_>>().join(" ")
    }
}

/// `clock` has run since the verb began, and the suspects get the time that is left.
pub(super) fn unsolvable(
    puzzle: &Puzzle,
    proof: &Proof,
    clock: &Meter,
    wants: Wants,
) -> Result<Reply, Mismatch> {
    let suspects = Solver::new().suspects(puzzle, &clock.limits_left())?;
    let mut blamed: Vec<Blamed> =
        suspects.iter().map(|it| Blamed::new(puzzle, it.line(), it.mend())).collect();
    if blamed.is_empty() {
        blamed.extend(proof.line().map(|line| Blamed::new(puzzle, line, None)));
    }
    let first = blamed.first();
    let advice = match first {
        Some(first) if first.mend.is_some() => format!("; {}", first.in_words()),
        Some(first) => format!("; check {}", first.in_words()),
        None => String::new(),
    };
    let others = || {
        blamed
            .iter()
            .skip(1)
            .map(|it| format!("or else {}", it.in_words()))
            .collect::<Vec<_>>()
            .join("\n")
    };
    Ok(Reply::unsolvable(proof.name(), format!("{proof}{advice}"))
        .optional("suspect", first.map(|it| &it.line))
        .optional("mend", first.and_then(|it| it.mend.as_ref()))
        .field("suspects", &blamed)
        .details(wants, others)
        .drawn(wants, String::new, || draw::svg(puzzle, None)))
}
