//! What an entry's answer means by the rules: a column, a resignation, or why it is illegal.

use unriddle_connect4::{Board, Player};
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

/// An answer that names a column, counting from `first`.
pub(crate) fn column(board: &Board, answer: &str, first: usize) -> Result<Choice, String> {
    let columns = board.size().columns();
    let number = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
    match number.filter(|&number| number < columns).map(|number| number + 1) {
        _ if resigns(answer) => Ok(Choice::Resignation),
        Some(column) if board.after(column).is_ok() => Ok(Choice::Column(column)),
        Some(column) if first == 1 => Err(format!("it played column {column}, which is full")),
        Some(column) => Err(format!("it answered {answer}, for column {column}, which is full")),
        None => Err(format!(
            "it answered {}; expected a column from {first} to {}",
            quoted(answer),
            first + columns - 1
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
    let stone = |node: &Node<'_>| match node.atom("").ok()?.as_str() {
        "W" | "w" => Some(Player::First),
        "B" | "b" => Some(Player::Second),
        _ => None,
    };
    let stack = |column: &Node<'_>| column.items("").ok()?.iter().map(stone).collect();
    list.items("").ok()?.iter().map(stack).collect()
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
        assert_eq!(
            [column(&board, "6", 0), column(&board, "7", 1)],
            [Ok(Choice::Column(7)), Ok(Choice::Column(7))]
        );
        for (answer, first) in
            [("0", 0), ("7", 0), ("0", 1), ("1", 1), ("-1", 0), ("3.0", 0), ("None", 0)]
        {
            assert!(column(&board, answer, first).is_err(), "{answer}");
        }
    }
}
