//! A position as the columns played, with or without its score after them.

use unriddle_text::{DELIMITERS, InputError, Span, quoted};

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
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Moves,
    /// Two moves, unless other lines show that it is one move and its score.
    TwoMoves,
    Either,
    Scored,
}

fn words(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.words().map(Span::without_decimals)
}

fn reading(line: Span<'_>, size: Size) -> Reading {
    let (count, last) = words(line).fold((0, line), |(count, _), word| (count + 1, word));
    let first = words(line).next().unwrap_or(line);
    let is_column = |digit: char| {
        digit.to_digit(10).is_some_and(|n| (1..=size.columns()).contains(&(n as usize)))
    };
    match score(last, size) {
        Ok(_) if count > 1 && !last.as_str().starts_with(|it: char| it.is_ascii_digit()) => {
            Reading::Scored
        }
        Ok(_) if count == 2 && size.columns() <= MOST_ONE_DIGIT_COLUMNS => {
            let could_be_moves = last.as_str().chars().all(is_column) && !is_start(first);
            match first.as_str().len() {
                1 if could_be_moves || last.as_str() != "0" => Reading::TwoMoves,
                _ if could_be_moves => Reading::Either,
                _ => Reading::Scored,
            }
        }
        _ => Reading::Moves,
    }
}

impl Scores {
    /// A text is scored if one of its first lines can be nothing else, and most of them can be scored.
    pub(super) fn in_lines<'a>(lines: impl Iterator<Item = Span<'a>>, size: Size) -> Self {
        let readings: Vec<Reading> =
            lines.take(LINES_SAMPLED).map(|line| reading(line, size)).collect();
        let possible = readings.iter().filter(|&&reading| reading != Reading::Moves).count();
        if readings.contains(&Reading::Scored) && 2 * possible > readings.len() {
            Self::Present
        } else {
            Self::Doubtful
        }
    }
}

fn is_start(word: Span<'_>) -> bool {
    word.as_str().eq_ignore_ascii_case(START)
}

/// Whether a line that would pass for a title holds a position: `start`, or moves after a label, as in
/// `Game 1: 4453`.
pub(super) fn is_no_title(line: Span<'_>) -> bool {
    let is_plain = |word: Span<'_>| !word.as_str().contains(char::is_alphabetic);
    let (mut words, labelled) =
        (line.words(), line.as_str().rsplit_once(':').map(|(_, rest)| rest.trim()));
    let has_label = labelled.is_some_and(|moves| {
        moves.len() > 2 && moves.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' ' | b','))
    });
    !line.as_str().contains('#')
        && (has_label || words.next().is_some_and(is_start) && words.all(is_plain))
}

fn score(word: Span<'_>, size: Size) -> Result<i32, InputError> {
    let (digits, most) =
        (word.as_str().trim_start_matches(['-', '−', '+']), size.cells() as i32 / 2 + 1);
    let sign = if word.as_str().starts_with(['-', '−']) { -1 } else { 1 };
    match word.after(word.as_str().len() - digits.len()).number::<i32>("a score")? {
        score if score <= most => Ok(sign * score),
        _ => Err(word.error(format!(
            "found {}; expected a score from -{most} to {most}",
            quoted(word.as_str())
        ))),
    }
}

pub(super) fn read_line(line: Span<'_>, size: Size, scores: Scores) -> Result<Record, InputError> {
    let line = line.as_str().rfind(':').map_or(line, |label| line.after(label + 1));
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
        // Beside an id or a year, a spreadsheet's column of games would be played as part of them.
        let run = words(line).find(|word| word.as_str().len() > 1 && !is_start(*word));
        let has_cells = line.unpadded().as_str().contains(DELIMITERS)
            && size.columns() <= MOST_ONE_DIGIT_COLUMNS;
        if let Some(run) = run.filter(|_| has_cells && scores == Scores::Doubtful) {
            return Err(run.error(format!("found {} beside other cells; expected a move in each cell, or all the moves in one", quoted(run.as_str()))));
        }
        return play(words(line), size);
    }
    let (count, last) = words(line).fold((0, line), |(count, _), word| (count + 1, word));
    if count < 2 {
        return Err(last.error(format!(
            "found only {}; expected the moves and then their score",
            quoted(last.as_str())
        )));
    }
    let record = play(words(line).take(count - 1), size)?;
    Ok(Record { stated_score: Some(score(last, size)?), format: Format::Scored, ..record })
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
