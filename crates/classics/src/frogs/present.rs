//! Answers for people: sentences, tables and the choice of drawings. Nothing here searches.

use unriddle_draw::Presentation;
use unriddle_draw::table::labelled_list;
use unriddle_text::{counted, grouped, listed};

use super::draw::{self, Note};
use super::{Mistake, Play, Puzzle, Review, Solution};

/// More rows than are ever drawn.
const MOST_NOTES: usize = 200;

/// The start, and the moves if there are any.
pub fn solution(puzzle: &Puzzle, solution: Option<&Solution>, out: &mut Presentation) {
    if let Some(solution) = solution {
        let moves = counted(solution.length(), "move");
        out.say(match solution.fewest {
            _ if solution.is_optimal() => format!("solved in {moves}, the fewest possible"),
            Some(fewest) => format!("solved in {moves}, where {} would do", grouped(fewest)),
            None => format!("solved in {moves}, which may not be the fewest"),
        });
        out.details(|| labelled_list("holes to move from", solution.moves().map(|hole| hole + 1)));
    }
    let (start, moves) = (puzzle.start(), solution.map_or(&[][..], |it| &it.moves));
    out.draw(|| draw::text(start, moves, &[]), || draw::svg(start, moves, &[]));
}

/// A play, with the distance to the goal beside each row, and its first mistake.
pub fn review(puzzle: &Puzzle, play: &Play, review: &Review, out: &mut Presentation) {
    let (played, fewest) = (play.moves.len(), review.distances.first().copied().flatten());
    let (moves, left) = (counted(played, "legal move"), review.distances.get(played));
    if play.illegal.is_none() {
        out.say(match (play.end == puzzle.goal(), fewest, left) {
            (true, Some(fewest), _) if fewest == played as u64 => {
                format!("solved in {moves}, the fewest possible")
            }
            (true, Some(fewest), _) => {
                format!("solved in {moves}, where {} would do", grouped(fewest))
            }
            (true, None, _) => format!("solved in {moves}"),
            (false, _, Some(Some(left))) => {
                format!("not solved after {moves}, with {} to go", grouped(left))
            }
            (false, ..) => format!("not solved after {moves}"),
        });
    }
    match (&review.mistake, review.distances.len()) {
        (Some(mistake), _) => out.say(blame(mistake, play)),
        (None, judged @ 2..) if fewest.is_some() && judged <= played => {
            out.say(format!("no move is wasted up to move {}", grouped(judged - 1)));
        }
        (None, 2..) if fewest.is_some() && play.end != puzzle.goal() => {
            out.say("no move is wasted so far");
        }
        _ => {}
    }
    let (start, notes) = (puzzle.start(), notes(&review.distances));
    out.draw(|| draw::text(start, &play.moves, &notes), || draw::svg(start, &play.moves, &notes));
}

fn blame(Mistake { number, wasted, better }: &Mistake, play: &Play) -> String {
    let culprit = format!("move {}, from hole {},", grouped(number), play.moves[number - 1] + 1);
    let holes = listed(better.iter().map(|hole| hole + 1), "or");
    match wasted {
        None => format!("{culprit} lost the game, which moving from hole {holes} would have held"),
        Some(_) if better.is_empty() => format!("{culprit} left the goal"),
        Some(_) => format!("{culprit} was the first wasted; from hole {holes} was better"),
    }
}

fn notes(distances: &[Option<u64>]) -> Vec<Note> {
    let note = |(index, &distance): (usize, &Option<u64>)| match (
        index.checked_sub(1).and_then(|last| distances[last]),
        distance,
    ) {
        (Some(before), Some(left)) if left >= before => {
            (format!("{left} to go: {} wasted", counted(left + 1 - before, "move")), true)
        }
        (_, Some(0)) => ("the goal".to_owned(), false),
        (_, Some(left)) => (format!("{left} to go"), false),
        (Some(_), None) => ("this move lost the game".to_owned(), true),
        (None, None) => ("lost".to_owned(), false),
    };
    distances.iter().enumerate().take(MOST_NOTES).map(note).collect()
}
