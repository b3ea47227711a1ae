//! Answers for people: sentences, tables and the choice of drawings. Nothing here searches.

mod learning;

use unriddle_draw::table::{labelled_list, right, table};
use unriddle_draw::worksheet::{Key, Problem, gallery};
use unriddle_draw::{Presentation, Svg, palette};
use unriddle_text::{counted, grouped, listed};

pub use self::learning::{games_csv, lesson, offspring};
use crate::{
    Blunder, Board, Census, Finishes, Goal, Hint, Hole, Jump, Proof, Puzzle, Review, Solution,
    Tally, draw,
};

/// The goal, as what a play has to leave.
pub fn goal_in_words(goal: &Goal) -> String {
    match goal {
        Goal::Any => "one peg anywhere".to_owned(),
        Goal::Hole(hole) => format!("one peg at {hole}"),
        _ => format!("the {} of the goal board", counted(goal.peg_count(), "peg")),
    }
}

/// A play as rows, columns and directions.
pub fn directed(play: &Solution) -> String {
    // The spaces within a jump are hidden from the breaking of lines.
    let jumps = play.directed_jumps().map(|jump| jump.replace(' ', "_") + ",");
    labelled_list("jumps", jumps).trim_end_matches(',').replace('_', " ")
}

/// A play under a label, as its board's players write it.
pub fn moves_in_words(play: &Solution) -> String {
    if play.final_board().is_triangle() {
        directed(play)
    } else {
        labelled_list("moves", play.moves())
    }
}

/// How long a play is, and what it leaves: `2 jumps (1 move), leaving one peg at d4`.
pub fn result_in_words(goal: &Goal, play: &Solution) -> String {
    let end = play.final_board();
    let left = match (goal, end.pegs().next().filter(|_| end.peg_count() == 1)) {
        (Goal::Any, Some(hole)) => format!("one peg at {hole} (the goal was any hole)"),
        _ if goal.is_met_by(end) => goal_in_words(goal),
        (_, Some(hole)) => format!("one peg at {hole}"),
        _ => counted(end.peg_count(), "peg"),
    };
    format!(
        "{} ({}), leaving {left}",
        counted(play.jumps().len(), "jump"),
        counted(play.move_count(), "move")
    )
}

/// The jumps that win, that lose, or that are undecided.
pub fn with_verdict(hint: &Hint, verdict: Option<bool>) -> Vec<Jump> {
    hint.verdicts().iter().filter(|it| it.1 == verdict).map(|it| it.0).collect()
}

/// How many jumps win, and which, if they are few enough to name.
pub fn hint_in_words(hint: &Hint) -> String {
    const MOST_NAMED: usize = 24;
    let (winning, all) = (with_verdict(hint, Some(true)), hint.verdicts().len());
    let verb = match (winning.len() == 1, with_verdict(hint, None).is_empty()) {
        (true, true) => "still wins",
        (false, true) => "still win",
        (true, false) => "is known to win",
        (false, false) => "are known to win",
    };
    let mut words = format!("{} of {} {verb}", grouped(winning.len()), counted(all, "jump"));
    if (1..=MOST_NAMED).contains(&winning.len()) {
        words += &format!(": {}", listed(&winning, "and"));
    }
    if let open @ 1.. = with_verdict(hint, None).len() {
        words += &format!(" ({} undecided)", grouped(open));
    }
    words
}

/// The play that reaches the goal, or else the `best` of a stopped search. With `counts_moves`, the fewest
/// moves were sought.
pub fn solution(
    puzzle: &Puzzle,
    solution: Option<&Solution>,
    best: Option<&Solution>,
    counts_moves: bool,
    out: &mut Presentation,
) {
    if let Some(play) = solution {
        out.say(format!("solved in {}", result_in_words(puzzle.goal(), play)));
        match (counts_moves, play.is_optimal()) {
            (true, true) => out.say("no solution has fewer moves"),
            (true, false) => out.say("a limit came before the fewest moves were proved"),
            _ => {}
        }
    } else if let Some(play) = best {
        let (goal, left) =
            (goal_in_words(puzzle.goal()), counted(play.final_board().peg_count(), "peg"));
        out.say(format!("the goal is {goal}, and the best play so far leaves {left}"));
    }
    out.draw(|| draw::text(puzzle.start()), || draw::svg(puzzle, solution.or(best)));
}

/// A proof, and the play that leaves the fewest pegs if one was looked for.
pub fn proof(
    puzzle: &Puzzle,
    proof: &Proof,
    play: Option<&Solution>,
    is_proven: bool,
    out: &mut Presentation,
) {
    if let Some(play) = play {
        let (end, pegs) = (play.final_board(), play.final_board().peg_count());
        out.say(match end.pegs().next().filter(|_| pegs == 1) {
            Some(hole) => format!("one peg can be left at {hole}"),
            None if is_proven => {
                format!("the fewest pegs that can be left are {}", grouped(pegs))
            }
            None => format!("{} can be left, and perhaps fewer", counted(pegs, "peg")),
        });
        out.details(|| labelled_list("best play", play.moves()));
    }
    out.details(|| draw::proof_text(puzzle, proof));
    out.draw(|| draw::text(puzzle.start()), || draw::proof_svg(puzzle, proof));
}

/// The jumps that win, lose and are undecided.
pub fn hint(puzzle: &Puzzle, hint: &Hint, out: &mut Presentation) {
    let board = puzzle.start();
    out.say(match puzzle.goal().is_met_by(board) {
        true => "the goal is already met".to_owned(),
        false => format!("{}; the goal is {}", hint_in_words(hint), goal_in_words(puzzle.goal())),
    });
    out.details(|| labelled_list("losing", with_verdict(hint, Some(false))));
    out.details(|| labelled_list("undecided", with_verdict(hint, None)));
    out.draw(
        || draw::text(board),
        || draw::jumps_svg(board, &with_verdict(hint, Some(true)), "the jumps that still win"),
    );
}

/// Where the last peg can end, and the play to each finish.
pub fn finishes(board: &Board, finishes: &Finishes, out: &mut Presentation) {
    let holes: Vec<Hole> = finishes.plays().iter().map(|it| it.0).collect();
    if !holes.is_empty() {
        out.say(format!("the last peg can end at {}", listed(&holes, "or")));
    }
    for (hole, play) in finishes.plays() {
        out.details(|| labelled_list(&hole.to_string(), play.moves()));
    }
    out.details(|| labelled_list("undecided", finishes.undecided()));
    out.draw(|| draw::text(board), || draw::holes_svg(board, &holes, "where the last peg can end"));
}

/// A player's jumps, as far as they are `legal`.
pub fn replay(puzzle: &Puzzle, play: &Solution, legal: bool, out: &mut Presentation) {
    let (result, goal) = (result_in_words(puzzle.goal(), play), goal_in_words(puzzle.goal()));
    let next = match play.final_board().jumps().count() {
        0 => "no jump".to_owned(),
        jumps => counted(jumps, "jump"),
    };
    if legal && puzzle.goal().is_met_by(play.final_board()) {
        out.say(format!("legal, and won in {result}"));
    } else if legal {
        out.say(format!("legal: {result}, with {next} left; the goal was {goal}"));
    }
    out.draw(|| draw::text(play.final_board()), || draw::svg(puzzle, Some(play)));
}

/// A random layout. One that `is_short` has fewer pegs than were asked for.
pub fn layout(puzzle: &Puzzle, seed: u64, is_short: bool, out: &mut Presentation) {
    let lead = if is_short { "the fullest layout has" } else { "made a layout of" };
    out.say(format!(
        "{lead} {} that can leave {} (seed {seed})",
        counted(puzzle.start().peg_count(), "peg"),
        goal_in_words(puzzle.goal())
    ));
    out.details(|| format!("board: {}", puzzle.start()));
    out.draw(|| draw::text(puzzle.start()), || draw::svg(puzzle, None));
}

/// Several random layouts, the first of which has this `seed`.
pub fn layouts(puzzles: &[Puzzle], seed: u64, out: &mut Presentation) {
    let goal = puzzles.first().map(|it| goal_in_words(it.goal())).unwrap_or_default();
    out.say(format!(
        "made {} that can leave {goal} (seed {seed})",
        counted(puzzles.len(), "layout")
    ));
    out.draw(String::new, || gallery(puzzles.iter().map(|it| draw::printed(it.start()))));
}

/// What a worksheet of layouts asks.
pub const INSTRUCTIONS: &str = "A peg jumps over a neighbour into the empty hole just beyond it, and that \
    neighbour is taken off. Write each jump as the hole that the peg leaves and the hole where it lands, \
    such as a3-c3. On a triangle, a letter names a line of holes that runs down to the left.";

/// A layout on a worksheet, with the `play` that solves it for the key.
pub fn problem(puzzle: &Puzzle, play: &Solution, seed: u64) -> Problem {
    const JUMPS_PER_LINE: usize = 5;
    let (jumps, mut figure) = (play.jumps().len(), draw::printed(puzzle.start()));
    let mut aim = goal_in_words(puzzle.goal());
    if let Some(goal) = puzzle.goal_board().filter(|_| matches!(puzzle.goal(), Goal::Board(_))) {
        let (width, height) = figure.size();
        let mut pair = Svg::new(2.0 * width + 40.0, height);
        pair.place((0.0, 0.0), &figure);
        pair.arrow((width + 10.0, height / 2.0), (width + 30.0, height / 2.0), 1.5, palette::MUTED);
        pair.place((width + 40.0, 0.0), &draw::printed(&goal));
        (figure, aim) = (pair, "the pegs of the second board".to_owned());
    }
    let names: Vec<String> = play.jumps().iter().map(Jump::to_string).collect();
    let words =
        format!("A solution, in {} (seed {seed})\n{}", counted(jumps, "jump"), names.join(", "));
    Problem {
        question: format!("Leave {aim}."),
        figure,
        lines: jumps.div_ceil(JUMPS_PER_LINE).max(2),
        key: Some(Key { words, figure: None }),
    }
}

fn counts(puzzle: &Puzzle, census: &Census, out: &mut Presentation) {
    let (goal, symmetries) = (goal_in_words(puzzle.goal()), census.symmetries());
    let winning =
        census.winning().map(|it| format!(", of which {} can leave {goal}", grouped(it.positions)));
    out.say(
        counted(census.reachable().positions, "reachable position") + &winning.unwrap_or_default(),
    );
    census.solutions().into_iter().for_each(|solutions| out.say(counted(solutions, "solution")));
    let row = |pegs: String, reachable: Tally, winning: Option<Tally>| {
        let counts = [
            ("reachable", Some(reachable.positions)),
            ("winning", winning.map(|it| it.positions)),
            ("distinct", Some(reachable.distinct).filter(|_| symmetries > 1)),
            ("distinct winning", winning.map(|it| it.distinct).filter(|_| symmetries > 1)),
        ];
        let counts = counts.into_iter().filter_map(|(name, it)| Some(right(name, grouped(it?))));
        [right("pegs", pegs)].into_iter().chain(counts).collect()
    };
    let layers = census
        .peg_counts()
        .map(|it| row(it.to_string(), census.reachable_with(it), census.winning_with(it)));
    out.details(|| {
        table(layers.chain([row("all".to_owned(), census.reachable(), census.winning())]))
    });
    if symmetries > 1 {
        out.details(|| format!("distinct: merged under the {symmetries} symmetries that keep the start and the goal"));
    }
    census
        .games()
        .into_iter()
        .for_each(|games| out.details(|| format!("complete games: {}", grouped(games))));
    if let Some((chance, odds)) = census.random_win_probability().map(|it| (it, 1.0 / it)) {
        out.details(|| match odds {
            ..1e4 => format!("random play wins 1 game in {odds:.2} (probability {chance:.9})"),
            ..1e15 => format!(
                "random play wins 1 game in {} (probability {chance:.9e})",
                grouped(odds.round())
            ),
            _ if census.solutions() == Some("0") => "random play never wins".to_owned(),
            _ => format!("random play wins with probability {chance:.9e}"),
        });
    }
}

/// The counts of a game, as far as they got.
pub fn census(puzzle: &Puzzle, census: Option<&Census>, out: &mut Presentation) {
    census.into_iter().for_each(|census| counts(puzzle, census, out));
    out.draw(|| draw::text(puzzle.start()), || draw::svg(puzzle, None));
}

/// The verdict on a play whose jumps are `legal`, or on those before the first that is not.
pub fn review(
    puzzle: &Puzzle,
    (play, legal): (&Solution, bool),
    review: &Review,
    out: &mut Presentation,
) {
    let goal = goal_in_words(puzzle.goal());
    if let Some(blunder @ Blunder { number, jump, board, holding, undecided }) = &review.blunder {
        out.say(format!("jump {number}, {jump}, lost the game"));
        out.say(match holding.is_empty() {
            true => "the goal had been met before it".to_owned(),
            false => format!("{} would have held it", listed(holding, "or")),
        });
        out.details(|| format!("above is the board before that jump; the goal is {goal}"));
        out.details(|| labelled_list("undecided", undecided));
        return out.draw(|| draw::text(board), || draw::blunder_svg(blunder));
    }
    let jumps = counted(play.jumps().len(), "legal jump");
    out.say(match (review.winnable_after, review.lost_after) {
        _ if legal && puzzle.goal().is_met_by(play.final_board()) => {
            format!("legal, and won in {}", result_in_words(puzzle.goal(), play))
        }
        (Some(_), None) => {
            format!("no jump lost the game: after {jumps} it can still leave {goal}")
        }
        (Some(held), Some(lost)) => format!("one of jumps {} to {lost} lost the game", held + 1),
        (None, Some(0)) => "the game was lost from the start".to_owned(),
        (None, Some(lost)) => format!("the game is lost after jump {lost}, and perhaps sooner"),
        (None, None) => format!("it is not known whether the game is lost after {jumps}"),
    });
    out.draw(|| draw::text(play.final_board()), || draw::svg(puzzle, Some(play)));
}
