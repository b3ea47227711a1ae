//! `frogs review`.

use unriddle_classics::frogs::{self, Play, Puzzle, present, read_moves};
use unriddle_search::Exhausted;

use super::setup::Each;
use crate::families::in_option;
use crate::families::prelude::*;

/// A move may be written in two bytes, and is kept with its place in the text.
const BYTES_PER_WRITTEN_BYTE: usize = 64;

/// Check a play: name its first illegal move, and the first that wasted time or lost the game
#[derive(Deserialize, JsonSchema)]
pub(super) struct ReviewOptions {
    #[schemars(flatten)]
    pub each: Each,
    /// The play or its file: the holes that pieces leave, from 1, such as '2 4 5', or the row after each move
    moves: SecondInput,
}

/// A player's moves, judged as far as they are legal. An illegal one makes the status `invalid`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Review {
    /// Whether every move is legal.
    legal: bool,
    /// Whether they are, and reach the goal.
    finished: bool,
    /// The first move that the rules refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal: Option<Illegal>,
    /// The first move that did not bring the goal nearer.
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<Mistake>,
    /// The holes that the legal moves left, counted from 1.
    played: Vec<u16>,
    /// How many moves those are.
    played_length: usize,
    /// The row that they make.
    row: String,
    /// The length of a shortest solution from the start, if one was found.
    length: Option<u64>,
    /// The fewest moves to the goal at the start and after each move, or null where it is out of reach. A limit
    /// cuts the list short.
    distances: Vec<Option<u64>>,
}

/// A move that the rules refuse.
#[derive(Serialize, JsonSchema)]
struct Illegal {
    /// Its place among the moves, from 1.
    number: usize,
    /// The hole that it leaves.
    hole: usize,
    /// Why it is refused.
    cause: String,
    /// Its line in the text of the moves.
    line: usize,
    /// Its column there.
    column: usize,
}

/// A move that is on no shortest solution.
#[derive(Serialize, JsonSchema)]
struct Mistake {
    /// Its place among the moves, from 1.
    number: usize,
    /// The hole that it leaves.
    hole: u16,
    /// Whether it puts the goal out of reach.
    loses: bool,
    /// If not, how many moves it adds to the game.
    wasted: Option<u64>,
    /// The holes whose pieces would have brought the goal nearer. A limit may leave some out.
    better: Vec<usize>,
}

pub(super) fn answer(options: &ReviewOptions, puzzle: Puzzle, job: &Job) -> Answered<Review> {
    job.reserve(options.moves.0.len(), BYTES_PER_WRITTEN_BYTE)?;
    let written =
        read_moves(&options.moves.0, puzzle.start()).map_err(|error| in_option("moves", &error))?;
    let play = Play::new(&puzzle, &written);
    let review = frogs::review(&puzzle, &play, &job.limits)?;
    let illegal = play.illegal.zip(written.get(play.moves.len())).map(|(cause, it)| Illegal {
        number: play.moves.len() + 1,
        hole: it.hole,
        cause: cause.to_string(),
        line: it.place.line(),
        column: it.place.column(),
    });
    let finished = illegal.is_none() && play.end == puzzle.goal();
    let reply = match (&illegal, review.distances.first()) {
        (Some(Illegal { number, hole, cause, line, column }), _) => {
            let error = InputError::new(format!("at move {number}, from hole {hole}: {cause}"));
            let error = in_option("moves", &error.at(*line, *column));
            // The illegal move is what this verb is there to find.
            Reply { is_error: false, ..Reply::refused(error.to_string()) }
        }
        (None, Some(None)) => Reply::unsolvable(&Exhausted),
        _ if finished && review.stop.is_none() => Reply::solved(),
        _ => Reply::done(review.stop),
    };
    let answer = Review {
        legal: illegal.is_none(),
        finished,
        illegal,
        mistake: review.mistake.as_ref().map(|it| Mistake {
            number: it.number,
            hole: play.moves[it.number - 1] + 1,
            loses: it.wasted.is_none(),
            wasted: it.wasted,
            better: it.better.iter().map(|hole| hole + 1).collect(),
        }),
        played: play.moves.iter().map(|hole| hole + 1).collect(),
        played_length: play.moves.len(),
        row: play.end.to_string(),
        length: review.distances.first().copied().flatten(),
        distances: review.distances.clone(),
    };
    let reply = reply.stats(review.stats);
    Ok((reply.presented(move |out| present::review(&puzzle, &play, &review, out)), answer))
}
