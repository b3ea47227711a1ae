//! A position as the columns played, with or without its score after them.

use unriddle_text::{InputError, Span, quoted};

use super::{Format, Record};
use crate::{Board, IllegalMove, Size};

/// The name of the empty board.
pub(super) const START: &str = "start";
/// On wider boards a column can take two digits, so moves need separators.
const MOST_ONE_DIGIT_COLUMNS: usize = 9;
const LINES_SAMPLED: usize = 200;

/// Whether a text's lines end in a score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scores {
    Present,
    Absent,
    /// Nothing settles it, so a line that reads both ways is an error.
    Doubtful,
}

/// How one line reads, taken alone.
#[derive(PartialEq, Eq)]
enum Reading {
    Moves,
    Either,
    Scored,
}

fn reading(line: Span<'_>, size: Size) -> Reading {
    let mut words = line.words();
    let (Some(moves), Some(last), None) = (words.next(), words.next(), words.next()) else {
        return Reading::Moves;
    };
    let is_score =
        score(last).is_ok_and(|score| score.unsigned_abs() as usize <= size.cells() / 2 + 1);
    let is_column = |(digit, _): (char, Span<'_>)| {
        digit.to_digit(10).is_some_and(|n| (1..=size.columns()).contains(&(n as usize)))
    };
    if !is_score
        || size.columns() > MOST_ONE_DIGIT_COLUMNS
        || moves.as_str().len() == 1 && last.as_str().starts_with(|it: char| it.is_ascii_digit())
    {
        Reading::Moves
    } else if last.characters().all(is_column) && !is_start(moves) {
        Reading::Either
    } else {
        Reading::Scored
    }
}

impl Scores {
    /// A text is scored if most of its first lines can be, and it is not one line that reads both ways.
    pub(super) fn in_lines<'a>(lines: impl Iterator<Item = Span<'a>>, size: Size) -> Self {
        let readings: Vec<Reading> =
            lines.take(LINES_SAMPLED).map(|line| reading(line, size)).collect();
        let scored = readings.iter().filter(|&reading| *reading != Reading::Moves).count();
        if 2 * scored > readings.len() && readings != [Reading::Either] {
            Self::Present
        } else {
            Self::Doubtful
        }
    }
}

fn is_start(word: Span<'_>) -> bool {
    word.as_str().eq_ignore_ascii_case(START)
}

fn score(word: Span<'_>) -> Result<i32, InputError> {
    let digits = word.as_str().trim_start_matches(['-', '−', '+']);
    let sign = if word.as_str().starts_with(['-', '−']) { -1 } else { 1 };
    Ok(sign * word.after(word.as_str().len() - digits.len()).number::<i32>("a score")?)
}

pub(super) fn read_line(line: Span<'_>, size: Size, scores: Scores) -> Result<Record, InputError> {
    let is_scored = match (scores, reading(line, size)) {
        (Scores::Doubtful, Reading::Either) => {
            return Err(line.unpadded().error(format!(
                "{} could be moves and their score, or only moves; say which with --format scored or --format moves",
                quoted(line.unpadded().as_str()),
            )));
        }
        (Scores::Doubtful, reading) => reading == Reading::Scored,
        _ => scores == Scores::Present,
    };
    if !is_scored {
        return play(line.words(), size);
    }
    let (count, last) = line.words().fold((0, line), |(count, _), word| (count + 1, word));
    if count < 2 {
        return Err(last.error(format!(
            "found only {}; expected the moves and then their score",
            quoted(last.as_str())
        )));
    }
    let record = play(line.words().take(count - 1), size)?;
    Ok(Record { stated_score: Some(score(last)?), format: Format::Scored, ..record })
}

/// Plays the columns that `words` name, from the empty board.
pub(super) fn play<'a>(
    words: impl Iterator<Item = Span<'a>>,
    size: Size,
) -> Result<Record, InputError> {
    let (mut board, mut moves) = (Board::new(size), Vec::new());
    let expected = format!("a column from 1 to {}", size.columns());
    let mut drop_stone = |name: Span<'_>| {
        let column = name.number(&expected).map_err(|_| {
            name.error(format!(
                "move {} is {}; expected {expected}",
                moves.len() + 1,
                quoted(name.as_str())
            ))
        })?;
        board.play(column).map_err(|illegal| name.error(refusal(&board, column, illegal)))?;
        moves.push(column);
        Ok(())
    };
    for (position, word) in words.enumerate() {
        if position == 0 && is_start(word) {
            continue;
        }
        if size.columns() > MOST_ONE_DIGIT_COLUMNS {
            drop_stone(word)?;
        } else {
            word.characters().try_for_each(|(_, digit)| drop_stone(digit))?;
        }
    }
    Ok(Record { moves: Some(moves), ..Record::of(board, Format::Moves) })
}

fn refusal(board: &Board, column: usize, illegal: IllegalMove) -> String {
    let (number, columns) = (board.stones() + 1, board.size().columns());
    match (illegal, board.winner()) {
        (IllegalMove::ColumnFull, _) => {
            format!("move {number} is in column {column}, which is full")
        }
        (IllegalMove::GameOver, Some(winner)) => {
            format!("move {number} comes after the end; {winner} won with move {}", number - 1)
        }
        (IllegalMove::GameOver, None) => {
            format!("move {number} comes after the end; the board is full")
        }
        (IllegalMove::NoSuchColumn, _) => {
            let hint = match column {
                0 => " (they count from 1)",
                _ if columns > MOST_ONE_DIGIT_COLUMNS => {
                    " (on a board this wide, put spaces between the moves)"
                }
                _ => "",
            };
            format!(
                "move {number} is in column {column}; expected a column from 1 to {columns}{hint}"
            )
        }
    }
}

/// Columns played from the empty board, written so that [`read`](super::read) takes them back.
pub fn to_moves(columns: &[usize], size: Size) -> String {
    let names: Vec<String> = columns.iter().map(usize::to_string).collect();
    match names.join(if size.columns() > MOST_ONE_DIGIT_COLUMNS { " " } else { "" }) {
        moves if moves.is_empty() => START.to_owned(),
        moves => moves,
    }
}
