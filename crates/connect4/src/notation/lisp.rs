//! The classroom form: a list of columns, each a list of `W` and `B` from the bottom up.

use unriddle_text::{InputError, Node, counted, quoted};

use super::{Format, Record, moves};
use crate::{Board, Player, Size};

const STONE: &str = "W or B";

pub(super) fn read(node: &Node<'_>, size: Size) -> Result<Record, InputError> {
    let columns = node.items("a list of columns")?;
    if columns.iter().all(|item| matches!(item, Node::Atom(_)) && !is_nil(item)) {
        return moves::play(columns.iter().map(Node::span), size);
    }
    if columns.len() != size.columns() {
        return Err(node.span().error(format!(
            "found {}; expected {} (for another width, give --columns)",
            counted(columns.len(), "column"),
            size.columns(),
        )));
    }
    let stacks: Vec<_> = (1..)
        .zip(columns)
        .map(|(number, column)| stack(number, column, size))
        .collect::<Result<_, _>>()?;
    let board =
        Board::from_stacks(size, &stacks, ['W', 'B']).map_err(|error| node.span().locate(error))?;
    Ok(Record::of(board, Format::Lisp))
}

fn is_nil(node: &Node<'_>) -> bool {
    node.span().as_str().eq_ignore_ascii_case("nil")
}

fn stack(number: usize, column: &Node<'_>, size: Size) -> Result<Vec<Player>, InputError> {
    let stones = if is_nil(column) { &[] } else { column.items("a column, such as (W B)")? };
    if let Some(extra) = stones.get(size.rows()) {
        let (count, rows) = (stones.len(), size.rows());
        return Err(extra
            .span()
            .error(format!("column {number} has {count} stones; it holds at most {rows}")));
    }
    let owner = |stone: &Node<'_>| match stone.atom(STONE)?.as_str() {
        "W" | "w" => Ok(Player::First),
        "B" | "b" => Ok(Player::Second),
        other => Err(stone
            .span()
            .error(format!("found {} in column {number}; expected {STONE}", quoted(other)))),
    };
    stones.iter().map(owner).collect()
}

/// The board as a list of columns: `(() () () (W B) () () ())`.
pub fn to_lisp(board: &Board) -> String {
    let list = |items: Vec<String>| format!("({})", items.join(" "));
    let symbol = |owner: Player| if owner == Player::First { "W" } else { "B" }.to_owned();
    let column =
        |column: usize| list((1..).map_while(|row| board.stone(column, row)).map(symbol).collect());
    list((1..=board.size().columns()).map(column).collect())
}
