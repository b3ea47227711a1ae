//! Why a move is good or bad, where a player can see it on the board.
//!
//! A threat is an empty cell that would complete a four. Everything here is found by playing stones by
//! the plain rules, at most four ahead, so it is true whatever the solver says.

use unriddle_text::listed;

use crate::{Board, History, ReviewedMove};

/// A column and a row, from 1 at the left and at the bottom.
pub type Cell = (usize, usize);

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tactic {
    /// It makes four.
    Win,
    /// It fills a cell where the opponent would make four next.
    Block,
    /// It makes two threats, side by side or one above the other, and no reply stops both.
    DoubleThreat,
    /// It is the only move after which the opponent cannot make four.
    OnlySafeMove,
    /// It leaves the opponent only moves that are right under the mover's threats.
    Zugzwang,
}

/// Whose tactic explains a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The move's own.
    Plays(Tactic),
    /// That of another column, which would have won.
    Misses(Tactic),
    /// That of the opponent's reply, which wins.
    Allows(Tactic),
}

/// A reason that can be seen on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Which reason it is.
    pub kind: Kind,
    /// The reason in words, in which "it" is the move.
    pub sentence: String,
    /// The stones and the empty cells of the fours that it speaks of, in order.
    pub cells: Vec<Cell>,
}

/// The first [`Tactic`] that is true of the move in `column`, if any is.
pub fn explain_move(board: &Board, column: usize) -> Option<Explanation> {
    let after = board.after(column).ok()?;
    // A move that passes over a four has not made that threat, which was there already.
    let forced = || forced_win(&after).filter(|_| winning_columns(board).is_empty());
    let found = win(board, column)
        .or_else(|| block(board, column, &after))
        .or_else(|| forced().filter(|it| it.tactic == Tactic::DoubleThreat))
        .or_else(|| only_safe_move(board, column))
        .or_else(forced)?;
    let sentence = match found.tactic {
        Tactic::OnlySafeMove => found.words.clone(),
        _ => format!("it {}", found.words),
    };
    Some(found.explains(Kind::Plays, sentence))
}

/// The quickest win that the move in `column` misses or allows, if one can be seen.
pub fn explain_mistake(board: &Board, column: usize) -> Option<Explanation> {
    type Search = fn(&Board, usize) -> Option<Found>;
    let (after, next): (_, Search) =
        (board.after(column).ok()?, |board, column| forced_win(&board.after(column).ok()?));
    [win, next].into_iter().find_map(|search| {
        let first = |board: &Board| board.moves().find_map(|it| Some((it, search(board, it)?)));
        if search(board, column).is_some() {
            Some(None)
        } else if let Some((better, found)) = first(board) {
            let sentence = format!("it misses column {better}, which {}", found.words);
            Some(Some(found.explains(Kind::Misses, sentence)))
        } else {
            let (reply, found) = first(&after)?;
            let sentence = format!("it allows the reply in column {reply}, which {}", found.words);
            Some(Some(found.explains(Kind::Allows, sentence)))
        }
    })?
}

/// What is wrong with a move of `game` if it is a mistake, and otherwise what it does.
pub fn explain_step(game: &History, step: &ReviewedMove) -> Option<Explanation> {
    let explain = if step.mistake.is_some() { explain_mistake } else { explain_move };
    explain(game.board_after(step.number - 1), step.column)
}

/// A tactic, with words that follow the name of its move.
struct Found {
    tactic: Tactic,
    words: String,
    cells: Vec<Cell>,
}

impl Found {
    fn explains(self, kind: fn(Tactic) -> Kind, sentence: String) -> Explanation {
        let mut cells = self.cells;
        cells.sort_unstable();
        cells.dedup();
        Explanation { kind: kind(self.tactic), sentence, cells }
    }
}

/// The cells of the fours that the side to move makes in `column`.
fn four(board: &Board, column: usize) -> Vec<Cell> {
    board.fours_through(column, board.height(column) + 1, board.to_move())
}

/// The columns in which the side to move makes four.
fn winning_columns(board: &Board) -> Vec<usize> {
    board.moves().filter(|&column| !four(board, column).is_empty()).collect()
}

/// The cells of every four that the side to move can make at once.
fn fours(board: &Board) -> Vec<Cell> {
    board.moves().flat_map(|column| four(board, column)).collect()
}

/// The cells of the fours that the side which is not to move would make in `column`, if it were.
fn threat(board: &Board, column: usize) -> Vec<Cell> {
    board.fours_through(column, board.height(column) + 1, board.to_move().opponent())
}

fn columns(numbers: &[usize], conjunction: &str) -> String {
    let noun = if numbers.len() > 1 && conjunction == "and" { "columns" } else { "column" };
    format!("{noun} {}", listed(numbers, conjunction))
}

fn win(board: &Board, column: usize) -> Option<Found> {
    let (words, cells) = ("wins with four in a row".to_owned(), four(board, column));
    (!cells.is_empty()).then_some(Found { tactic: Tactic::Win, words, cells })
}

fn block(board: &Board, column: usize, after: &Board) -> Option<Found> {
    let mut cells = Some(threat(board, column)).filter(|it| !it.is_empty())?;
    let mut words = format!("blocks column {column}, where the opponent would make four");
    let open = winning_columns(after);
    if !open.is_empty() {
        words += &format!(", but the opponent can still win in {}", columns(&open, "or"));
        cells.extend(fours(after));
    }
    Some(Found { tactic: Tactic::Block, words, cells })
}

fn only_safe_move(board: &Board, column: usize) -> Option<Found> {
    let losses = board.children().map(|(other, child)| (other, fours(&child)));
    let (safe, losing): (Vec<_>, Vec<_>) = losses.partition(|(_, cells)| cells.is_empty());
    (matches!(safe[..], [(only, _)] if only == column) && !losing.is_empty()).then(|| Found {
        tactic: Tactic::OnlySafeMove,
        words: "every other move allows a four".to_owned(),
        cells: losing.into_iter().flat_map(|(_, cells)| cells).collect(),
    })
}

/// The tactic of the move that led to `after`, if every reply to it allows a four.
fn forced_win(after: &Board) -> Option<Found> {
    if after.is_finished() || after.children().any(|(_, it)| winning_columns(&it).is_empty()) {
        return None;
    }
    let open: Vec<_> = after.moves().filter(|&it| !threat(after, it).is_empty()).collect();
    let mut cells: Vec<_> = open.iter().flat_map(|&it| threat(after, it)).collect();
    let (tactic, words) = match open[..] {
        [] => {
            cells.extend(after.children().flat_map(|(_, child)| fours(&child)));
            let left = columns(&Vec::from_iter(after.moves()), "or");
            (Tactic::Zugzwang, format!("leaves the other side to play under a threat, in {left}"))
        }
        [only] => {
            cells.extend(four(&after.after(only).ok()?, only));
            let words = format!("makes two threats at once, one above the other in column {only}");
            (Tactic::DoubleThreat, words)
        }
        _ => {
            let count = if open.len() == 2 { "two" } else { "several" };
            let words = format!("makes {count} threats at once, in {}", columns(&open, "and"));
            (Tactic::DoubleThreat, words)
        }
    };
    Some(Found { tactic, words, cells })
}
