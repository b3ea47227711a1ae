//! `peg replay`.

use unriddle_peg::{Board, Jump, Solution, present, read_jumps};

use super::setup::{Setup, Start};
use super::writing::{Jumps, Play, Writing, Written, jump_names};
use crate::families::in_option;
use crate::families::prelude::*;

/// Check a player's jumps, and name the first illegal one
#[derive(Deserialize, JsonSchema)]
pub(super) struct ReplayOptions {
    #[schemars(flatten)]
    pub setup: Setup,
    /// The jumps or their file, such as 'd2-d4 f3-d3', '4-1 6-4' or '(2 0) UR (3 2) UL', or a list of positions
    moves: SecondInput,
    #[schemars(flatten)]
    pub writing: Writing,
}

/// A player's jumps, as far as they are legal. An illegal one makes the status `invalid`.
#[derive(Serialize, JsonSchema)]
pub(super) struct Replay {
    /// The first jump that the rules refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal: Option<Illegal>,
    #[serde(flatten)]
    play: Play,
    /// Whether every jump is legal.
    legal: bool,
    /// Whether they reach the goal.
    finished: bool,
    /// The board that the legal jumps leave.
    board: String,
    /// The pegs on it.
    pegs_left: usize,
    /// The jumps that can be made on it.
    legal_jumps: Jumps,
    /// A hole, a board or `any`.
    goal: String,
    #[serde(flatten)]
    written: Written,
}

/// A jump that the rules refuse.
#[derive(Serialize, JsonSchema)]
pub(super) struct Illegal {
    /// Its place among the jumps, from 1.
    number: usize,
    /// The holes that it goes from and to.
    jump: [String; 2],
    /// Its line in the text of the jumps.
    line: Option<usize>,
    /// Its column there.
    column: Option<usize>,
}

/// The jumps of `moves` as far as they are legal, and the one that is not with its error.
pub(super) fn replay(
    start: &Board,
    (option, moves): (&str, &SecondInput),
    options: &Start,
) -> Result<(Solution, Option<(Illegal, InputError)>), Failure> {
    let written = read_jumps(&moves.0, start, options.symbols.as_deref())
        .map_err(|error| in_option(option, &error))?;
    let mut board = start.clone();
    let illegal = written.iter().zip(1..).find_map(|(it, number)| {
        let error = InputError::new(format!("at jump {number}, {}", board.play(it.jump).err()?));
        let error =
            it.place().into_iter().fold(error, |error, place| error.at(place.line, place.column));
        let (line, column) = it.place().map(|place| (place.line, place.column)).unzip();
        Some((
            Illegal { number, jump: jump_names(&[it.jump]).pop()?, line, column },
            in_option(option, &error),
        ))
    });
    let legal = &written[..illegal.as_ref().map_or(written.len(), |it| it.0.number - 1)];
    let play = Solution::replay(start, legal.iter().map(|it| it.jump).collect());
    Ok((play.map_err(|cause| Mismatch::new(cause.to_string()))?, illegal))
}

pub(super) fn answer(options: &ReplayOptions, board: Board, job: &Job) -> Answered<Replay> {
    let puzzle = options.setup.puzzle(board)?;
    let (play, illegal) = replay(puzzle.start(), ("moves", &options.moves), &options.setup.start)?;
    let (end, (illegal, error)) = (play.final_board(), illegal.unzip());
    let (legal, next) = (illegal.is_none(), end.jumps().collect::<Vec<Jump>>());
    let finished = legal && puzzle.goal().is_met_by(end);
    let reply = match error {
        // The illegal jump is what this verb is there to find.
        Some(error) => Reply { is_error: false, ..Reply::refused(error.to_string()) },
        None if finished => Reply::solved(),
        None => Reply::done(None),
    };
    let (reply, written) = options.writing.write(reply, legal.then(|| play.clone()), job)?;
    let (board, pegs_left, goal) = (end.to_string(), end.peg_count(), puzzle.goal().to_string());
    let legal_jumps = jump_names(&next);
    let answer = Replay {
        illegal,
        play: Play::new(&play),
        legal,
        finished,
        board,
        pegs_left,
        legal_jumps,
        goal,
        written,
    };
    let reply = reply.presented(move |out| present::replay(&puzzle, &play, legal, out));
    Ok((reply, answer))
}
