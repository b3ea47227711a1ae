//! Answers for people: sentences, tables and the choice of drawings. Nothing here searches.

use unriddle_draw::Presentation;
use unriddle_draw::table::labelled_list;
use unriddle_text::{counted, grouped, listed};

use crate::tactics::{Explanation, Kind, Tactic, explain_step};
use crate::{
    Analysis, Basis, Board, Bounds, Census, Choice, Fate, History, Review, ReviewedMove, Size,
    Value, draw,
};

/// The board, and under it whose turn it is.
fn board_text(board: &Board) -> String {
    let (drawing, mover) = (draw::text(board), board.to_move());
    if board.is_finished() {
        drawing
    } else {
        format!("{drawing}\n{}, {mover}, is to move", draw::symbol(mover))
    }
}

/// How a finished game ended.
pub fn ending(board: &Board) -> String {
    match board.winner() {
        Some(winner) => format!("the game is finished: {winner} has won"),
        None => "the game is finished: the board is full, and it is a draw".to_owned(),
    }
}

/// A value in words first, and then its score.
fn verdict(board: &Board, value: Value) -> String {
    if board.is_finished() {
        ending(board)
    } else {
        format!("with perfect play {value} (score {})", signed(value))
    }
}

fn signed(value: Value) -> String {
    if value.score() == 0 { "0".to_owned() } else { format!("{:+}", value.score()) }
}

/// A move on `board` and what is known of it: `column 4 (proven; from the book): it is a draw`.
pub fn choice_in_words(board: &Board, choice: &Choice) -> String {
    let origin = match choice.basis {
        Basis::Book => "from the book".to_owned(),
        Basis::Chance => "at random".to_owned(),
        Basis::Search(0) => "with no time to search".to_owned(),
        Basis::Search(depth) => format!("looking {} ahead", counted(depth, "stone")),
        _ => "by exact search".to_owned(),
    };
    let after = board.after(choice.column).ok().filter(Board::is_finished);
    let result = match (choice.value, choice.fate) {
        _ if after.as_ref().and_then(Board::winner).is_some() => {
            "this move wins the game".to_owned()
        }
        _ if after.is_some() => "this move fills the board, and the game is a draw".to_owned(),
        (Some(value), _) => value.to_string(),
        (None, Some(Fate::Win)) => "it wins".to_owned(),
        (None, Some(Fate::Draw)) => "it holds the draw".to_owned(),
        (None, Some(Fate::Loss)) => "every move loses".to_owned(),
        (None, None) => return format!("column {} (not proven; {origin})", choice.column),
    };
    format!("column {} (proven; {origin}): {result}", choice.column)
}

/// A position's value or else the bounds on it, and a perfect `line` if one is known.
pub fn value(
    board: &Board,
    value: Option<Value>,
    bounds: Option<Bounds>,
    line: &[usize],
    out: &mut Presentation,
) {
    if let Some(value) = value.or(bounds.and_then(Bounds::exact)) {
        out.say(verdict(board, value));
    } else if let Some(bounds) = bounds {
        let (least, most) = (bounds.lower(), bounds.upper());
        let winner = bounds.fate().and(least.winner());
        let lead = winner.map(|winner| format!("{winner} wins, and ")).unwrap_or_default();
        out.say(format!("{lead}the score is between {} and {}", signed(least), signed(most)));
    }
    out.details(|| labelled_list("best line", line));
    out.draw(|| board_text(board), || draw::svg(board, None, None));
}

/// The value of each column.
pub fn analysis(board: &Board, analysis: &Analysis, out: &mut Presentation) {
    let (best, moves) = (analysis.best_columns(), board.moves().count());
    out.say(match (analysis.value().map(|value| verdict(board, value)), best.len()) {
        (None, _) => format!(
            "{} of {} solved",
            analysis.columns().iter().flatten().count(),
            counted(moves, "move")
        ),
        (Some(verdict), 0) => verdict,
        (Some(verdict), all @ 2..) if all == moves => format!("{verdict}, whatever is played now"),
        (Some(verdict), _) => format!("{verdict}; the best move is column {}", listed(&best, "or")),
    });
    let width = board.size().columns().to_string().len();
    for (column, value) in (1..).zip(analysis.columns()).filter(|_| !board.is_finished()) {
        let words = || match *value {
            Some(value) => {
                let (fate, mark) =
                    (value.fate().to_string(), if best.contains(&column) { "  best" } else { "" });
                format!("{fate:<4}  {:<34} {:>3}{mark}", value.to_string(), signed(value))
            }
            None if board.after(column).is_ok() => "not reached".to_owned(),
            None => "full".to_owned(),
        };
        out.details(|| format!("column {column:>width$}: {}", words()));
    }
    out.details(|| labelled_list("best line", analysis.line().unwrap_or_default()));
    out.draw(|| board_text(board), || draw::analysis_svg(board, analysis));
}

/// The `column` to play, whether it is `proven` to keep the best outcome, and `why`. `sorted` has the columns
/// that win, draw, lose and are undecided.
pub fn hint(
    board: &Board,
    analysis: &Analysis,
    sorted: &[Vec<usize>; 4],
    (column, proven): (Option<usize>, bool),
    why: Option<&Explanation>,
    out: &mut Presentation,
) {
    if let Some(column) = column {
        let reason = why.map(|it| format!(": {}", it.sentence)).unwrap_or_default();
        out.say(format!(
            "play column {column}{}{reason}",
            if proven { "" } else { " (not proven)" }
        ));
    }
    analysis.value().into_iter().for_each(|value| out.say(verdict(board, value)));
    for (label, columns) in ["winning", "drawing", "losing", "undecided"].iter().zip(sorted) {
        out.details(|| labelled_list(label, columns));
    }
    out.draw(|| board_text(board), || draw::hint_svg(board, analysis, column, why));
}

/// The move that leads from one board to the other and `why`, or else how the game has ended.
pub fn choice(
    before: &Board,
    after: &Board,
    choice: Option<Choice>,
    why: Option<&Explanation>,
    out: &mut Presentation,
) {
    let played =
        choice.map(|it| format!("{} plays {}", before.to_move(), choice_in_words(before, &it)));
    out.say(played.unwrap_or_else(|| ending(before)));
    // The words for a proven move say already that it wins.
    let is_said = |it: &&Explanation| {
        it.kind == Kind::Plays(Tactic::Win) && choice.is_some_and(|it| it.fate.is_some())
    };
    why.filter(|it| !is_said(it)).into_iter().for_each(|it| out.say(&it.sentence));
    out.draw(|| board_text(after), || draw::svg(after, choice.map(|it| it.column), why));
}

/// The positions at each ply, and the estimates.
pub fn census(size: Size, census: &Census, out: &mut Presentation) {
    let (positions, plies) =
        (counted(census.by_depth.iter().sum::<u64>(), "position"), &census.by_depth);
    out.say(match census.is_complete {
        true => format!("the {size} board has {positions} in all"),
        false => format!(
            "the {size} board has {positions} of up to {}",
            counted(plies.len() - 1, "stone")
        ),
    });
    out.details(|| format!("ply {:>15}  growth", "positions"));
    for (ply, &count) in plies.iter().enumerate() {
        let before = ply.checked_sub(1).map(|ply| plies[ply]).filter(|&before| before > 0);
        let growth = before.map(|before| format!("  {:>6.2}", count as f64 / before as f64));
        out.details(|| format!("{ply:>3} {:>15}{}", grouped(count), growth.unwrap_or_default()));
    }
    out.details(|| {
        format!("full boards: {}, whether or not a game can end so", grouped(census.full_boards))
    });
    if let Some(sample) = census.sample {
        let (moves, stones, samples) =
            (sample.branching_factor, sample.mean_game_length, counted(sample.samples, "sample"));
        let (games, error) = (sample.games, sample.games_standard_error);
        out.details(|| format!("branching factor: {moves:.2} moves a turn, in random games of {stones:.1} stones on average"));
        out.details(|| {
            format!("games: about {games:.2e}, give or take {error:.1e}, from {samples}")
        });
    }
}

/// The mistakes of a game of `length` moves, as far as it was reviewed.
pub fn review(
    game: &History,
    length: usize,
    review: Option<&Review>,
    is_whole: bool,
    out: &mut Presentation,
) {
    let board = game.board();
    let Some(review) = review else {
        return out.draw(|| board_text(board), || draw::svg(board, None, None));
    };
    out.say(match review.mistakes().next_back() {
        _ if !is_whole => {
            format!(
                "the last {} of {} were reviewed",
                review.moves().len(),
                counted(length, "move")
            )
        }
        Some((step, _)) => {
            format!("{} threw away the {} with move {}", step.player, step.best.fate(), step.number)
        }
        None => "neither player threw anything away".to_owned(),
    });
    if is_whole {
        out.say(verdict(board, review.value()));
    }
    for (step, mistake) in review.mistakes() {
        let ReviewedMove { number, player, column, best, played, .. } = step;
        let (fate, scores) =
            (best.fate(), format!("score {} to {}", signed(*best), signed(*played)));
        let kept = if fate == Fate::Win { "won" } else { "held the draw" };
        out.details(|| {
            format!(
                "move {number}, by {player}, in column {column}, threw away the {fate} ({scores})"
            )
        });
        out.details(|| {
            explain_step(game, step).map(|it| format!("  {}", it.sentence)).unwrap_or_default()
        });
        out.details(|| {
            format!(
                "  column {} would have {kept}; instead {played}",
                listed(&mistake.holding, "or")
            )
        });
        out.details(|| labelled_list("  refutation", &mistake.refutation));
    }
    out.draw(|| board_text(board), || draw::review_svg(game, review));
}
