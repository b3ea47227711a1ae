//! Positions in brackets: a list of moves, of rows or of cells, a Kaggle observation, or the classroom's
//! list of columns, each a list of `W` and `B` from the bottom up.

use unriddle_text::{InputError, Node, Span, counted, quoted};

use super::stones::Turn;
use super::{Format, ReadOptions, Record, grid, moves, stones};
use crate::{Board, Player, Size};

const STONE: &str = "W or B";

pub(super) fn read(
    node: &Node<'_>,
    size: Size,
    options: ReadOptions,
) -> Result<Record, InputError> {
    if options.format == Some(Format::Moves) {
        let words = node.items("a list of moves")?.iter().map(|item| item.atom("a column"));
        let words: Vec<_> = words.collect::<Result<_, _>>()?;
        return moves::play(words.into_iter().map(Span::without_decimals), size, options);
    }
    if node.is_object() {
        return observation(node, size, options);
    }
    let items = node.items("a list of columns")?;
    let is_a_game =
        |word: &Span<'_>| word.without_decimals().as_str().len() > 2 && !moves::is_start(*word);
    match (rows(node, size), moves(node, size)) {
        (Some(rows), _) => grid::board(node.span(), rows?, None, size, options),
        (_, Some(words)) if words.len() > 1 && words.iter().any(is_a_game) => {
            Err(node.span().error("found a list that could be one game or several; expected a move in each item, or a game on each line"))
        }
        (_, Some(words)) => moves::play(words.into_iter().map(Span::without_decimals), size, options),
        _ => columns(node, items, size, options),
    }
}

fn atoms<'a>(items: &[Node<'a>]) -> Result<Vec<Span<'a>>, InputError> {
    items.iter().map(|item| item.atom("a stone or an empty cell")).collect()
}

/// The items of `node`, if it is a list of moves.
pub(super) fn moves<'a>(node: &Node<'a>, size: Size) -> Option<Vec<Span<'a>>> {
    let items = node.as_list().filter(|it| !node.is_object() && !it.iter().any(is_nil))?;
    items.iter().map(Node::as_atom).collect::<Option<_>>().filter(|_| rows(node, size).is_none())
}

/// The rows of `node`, if it holds all the cells of a board: flat, as strings, or as lists.
fn rows<'a>(node: &Node<'a>, size: Size) -> Option<Result<grid::Rows<'a>, InputError>> {
    let items = node.as_list()?;
    if let Some(atoms) = items.iter().map(Node::as_atom).collect::<Option<Vec<_>>>() {
        let are_rows = atoms.len() == size.rows()
            && size.columns() > 1
            && atoms.iter().all(|&row| grid::could_be_row(row, size));
        let of_strings = || atoms.iter().map(|&row| (row, grid::cells(row, size))).collect();
        let flat = grid::is_flat(&atoms, size).then(|| grid::in_rows(&atoms, size));
        return flat.or_else(|| are_rows.then(of_strings)).map(Ok);
    }
    let row = |row: &Node<'a>| Ok((row.span(), atoms(row.items("a row in brackets")?)?));
    let is_in_a_column = |cell: &Node<'_>| matches!(cell.span().as_str(), "W" | "w" | "B" | "b");
    let mut cells = items.iter().flat_map(|item| item.as_list().unwrap_or_default());
    let is_wide =
        items.iter().any(|item| item.as_list().is_some_and(|it| it.len() == size.columns()));
    (is_wide && (items.len() != size.columns() || !cells.all(is_in_a_column)))
        .then(|| items.iter().map(row).collect())
}

/// The position of an object such as `{"board": [0, 0, ...], "mark": 1}`, as Kaggle's ConnectX has it.
fn observation(node: &Node<'_>, size: Size, options: ReadOptions) -> Result<Record, InputError> {
    let settings = node.member(&["configuration", "config"]).unwrap_or(node);
    for (key, expected) in [("columns", size.columns()), ("rows", size.rows()), ("inarow", 4)] {
        let stated = settings.member(&[key]).map(Node::span);
        if let Some(other) = stated.filter(|it| it.number("") != Ok(expected)) {
            let option = if key == "inarow" { String::new() } else { format!(", or else --{key}") };
            return Err(
                other.unexpected(&format!("{expected} for the observation's `{key}`{option}"))
            );
        }
    }
    let node = node.member(&["observation"]).unwrap_or(node);
    let missing = || node.span().error("found no `board`; expected a Kaggle observation");
    let cells = node.member(&["board"]).ok_or_else(missing)?;
    let rows = match atoms(cells.items("the observation's cells")?) {
        Ok(flat) if flat.len() == size.cells() => grid::in_rows(&flat, size),
        _ => rows(cells, size).ok_or_else(|| {
            let expected = size.cells();
            cells.span().error(format!(
                "found an observation of another size; expected {expected} cells, or --columns and --rows"
            ))
        })??,
    };
    // The mark may be that of the player who waits, so it cannot tell who began.
    let mark = node.member(&["mark", "player", "current_player", "turn", "to_move"]);
    let side = mark.and_then(|mark| stones::side(mark.span().as_str()));
    let first_player =
        options.first_player.or(side.and_then(|it| it.parse::<i8>().ok()).map(|_| "1"));
    let turn = side.map(|side| Turn { side, is_first: false });
    grid::board(cells.span(), rows, turn, size, ReadOptions { first_player, ..options })
}

fn columns(
    node: &Node<'_>,
    columns: &[Node<'_>],
    size: Size,
    options: ReadOptions,
) -> Result<Record, InputError> {
    let names = if options.first_player == Some("B") { ["B", "W"] } else { ["W", "B"] };
    if columns.len() != size.columns() {
        return Err(node.span().error(format!(
            "found {}; expected {} (for another width, give --columns)",
            counted(columns.len(), "column"),
            size.columns(),
        )));
    }
    let stacks: Vec<_> = (1..)
        .zip(columns)
        .map(|(number, column)| stack(number, column, size, names))
        .collect::<Result<_, _>>()?;
    let board =
        stones::position(size, &stacks, names).map_err(|error| node.span().locate(error))?;
    Ok(Record::of(board, Format::Lisp))
}

fn is_nil(node: &Node<'_>) -> bool {
    node.span().as_str().eq_ignore_ascii_case("nil")
}

fn stack(
    number: usize,
    column: &Node<'_>,
    size: Size,
    [first, second]: [&str; 2],
) -> Result<Vec<Player>, InputError> {
    let stones = if is_nil(column) { &[] } else { column.items("a column, such as (W B)")? };
    if let Some(extra) = stones.get(size.rows()) {
        let (count, rows) = (stones.len(), size.rows());
        return Err(extra
            .span()
            .error(format!("column {number} has {count} stones; it holds at most {rows}")));
    }
    let owner = |stone: &Node<'_>| match stone.atom(STONE)?.as_str() {
        name if name.eq_ignore_ascii_case(first) => Ok(Player::First),
        name if name.eq_ignore_ascii_case(second) => Ok(Player::Second),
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
