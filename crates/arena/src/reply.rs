//! What an entry's answer means by the rules: a column, a resignation, or why it is illegal.

use unriddle_connect4::{Board, MoveNotation, Player};
use unriddle_text::{Node, counted, forms, listed, quoted};

/// More items than any board's list has, so that a wrong one can still be described.
const MOST_ITEMS: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// A legal column, from 1.
    Column(usize),
    Resignation,
}

fn resigns(answer: &str) -> bool {
    answer.eq_ignore_ascii_case("fail") || answer.eq_ignore_ascii_case("resign")
}

/// A Kaggle agent's answer, which is a number from 0.
pub(crate) fn index(board: &Board, answer: &str) -> Result<Choice, String> {
    let column =
        answer.parse::<u8>().ok().and_then(|_| MoveNotation::FromZero.column(board, answer));
    judge(board, answer, column, MoveNotation::FromZero)
}

/// An engine's answer.
pub(crate) fn named_move(
    board: &Board,
    answer: &str,
    notation: MoveNotation,
) -> Result<Choice, String> {
    // From an engine that has spoken in letters, a number could count from 0 or from 1.
    let takes_numbers = matches!(notation, MoveNotation::FromOne | MoveNotation::FromZero);
    let column = notation
        .column(board, answer)
        .filter(|_| takes_numbers || answer.starts_with(char::is_alphabetic));
    judge(board, answer, column, notation)
}

fn judge(
    board: &Board,
    answer: &str,
    column: Option<usize>,
    notation: MoveNotation,
) -> Result<Choice, String> {
    match column {
        _ if resigns(answer) => Ok(Choice::Resignation),
        Some(column) if board.after(column).is_ok() => Ok(Choice::Column(column)),
        Some(column) if answer == column.to_string() => {
            Err(format!("it played column {column}, which is full"))
        }
        Some(column) => Err(format!("it answered {answer}, for column {column}, which is full")),
        None => Err(format!(
            "it answered {}; expected a column from {}",
            quoted(answer),
            notation.range(board)
        )),
    }
}

/// An answer that is the whole new board, as a list of columns.
pub(crate) fn whole_board(board: &Board, answer: &str) -> Result<Choice, String> {
    if resigns(answer) {
        return Ok(Choice::Resignation);
    }
    let (size, no_board) = (board.size(), || {
        format!(
            "it answered {}; expected a list of seven columns of W and B, or FAIL",
            quoted(answer)
        )
    });
    // The reader of handouts is lenient about commas and quotes, which no board has.
    let is_plain = answer.starts_with('(') && answer.chars().all(|it| "() WBwb".contains(it));
    let form = forms(answer, "wb", MOST_ITEMS).next().and_then(Result::ok).filter(|_| is_plain);
    let stacks = form
        .and_then(|form| stacks(&form.node))
        .filter(|it| it.len() == size.columns())
        .ok_or_else(no_board)?;
    let mut added = Vec::new();
    for (column, stack) in (1..).zip(&stacks) {
        let old: Vec<Player> = (1..).map_while(|row| board.stone(column, row)).collect();
        if !stack.starts_with(&old) {
            let advice = if stack.ends_with(&old) {
                "; a new stone goes at the end of its column's list"
            } else {
                ""
            };
            return Err(format!("it moved or changed an old stone in column {column}{advice}"));
        }
        added.extend(stack[old.len()..].iter().map(|&owner| (column, owner)));
    }
    match added[..] {
        [] => Err("it added no stone".into()),
        [(column, owner)] if owner != board.to_move() => {
            Err(format!("it added a stone of the other colour to column {column}"))
        }
        [(column, _)] if board.height(column) == size.rows() => {
            Err(format!("it put a seventh stone in column {column}"))
        }
        [(column, _)] => Ok(Choice::Column(column)),
        _ => Err(format!(
            "it added {}, in columns {}",
            counted(added.len(), "stone"),
            listed(added.iter().map(|it| it.0).take(8), "and")
        )),
    }
}

fn stacks(list: &Node<'_>) -> Option<Vec<Vec<Player>>> {
    let stone = |node: &Node<'_>| match node.as_atom()?.as_str() {
        "W" | "w" => Some(Player::First),
        "B" | "b" => Some(Player::Second),
        _ => None,
    };
    let stack = |column: &Node<'_>| column.as_list()?.iter().map(stone).collect();
    list.as_list()?.iter().map(stack).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_legal_only_with_one_more_stone_of_the_movers() {
        let board: Board = "1111112".parse().unwrap();
        let judge = |first: &str, rest: &str| {
            whole_board(&board, &format!("(({first}) {rest} () () () ())"))
        };
        assert_eq!(judge("w b w b w b", "(W) (b)"), Ok(Choice::Column(3)));
        for (first, rest, words) in [
            ("W B W B W B", "(W) ()", "no stone"),
            ("W B W B W B", "(W B) (B)", "2 stones"),
            ("W B W B W B", "(B W) ()", "at the end"),
            ("W B W B W", "(W B) (B)", "old stone in column 1"),
            ("W B W B W B", "(W W) ()", "other colour"),
            ("W B W B W B B", "(W) ()", "seventh"),
            ("W B W B W B", "(W B)", "seven columns"),
            ("W B W B W B", "(W . B) ()", "seven columns"),
            ("W B W B W B", "(W \"B\") ()", "seven columns"),
        ] {
            assert!(judge(first, rest).is_err_and(|it| it.contains(words)), "{first} {rest}");
        }
    }

    #[test]
    fn columns_count_from_where_the_protocol_starts() {
        let board: Board = "111111".parse().unwrap();
        assert_eq!(index(&board, "6"), Ok(Choice::Column(7)));
        for answer in ["0", "7", "-1", "3.0", "None", "d"] {
            assert!(index(&board, answer).is_err(), "{answer}");
        }
        for (first, last, wrong) in [
            ("1", "7", "0 1 8"),
            ("0", "6", "0 7"),
            ("a", "g", "a h 3"),
            ("A", "G", "A é"),
            ("a1", "g1", "a7 g2"),
        ] {
            let judge = |answer| named_move(&board, answer, first.parse().unwrap());
            assert_eq!(judge(last), Ok(Choice::Column(7)));
            assert!(wrong.split(' ').all(|answer| judge(answer).is_err()), "{wrong}");
        }
    }
}
