//! The report: one HTML file with no script, in which each game prints on a page of its own.

use std::collections::HashMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unriddle_connect4::{FirstMistake, Size};
use unriddle_text::{counted, listed, printable};

use super::Review;
use crate::{Game, OnFault, Results, Rules};

const SIDES: [&str; 2] = ["first", "second"];
/// The moves in one column of a transcript.
const MOVES_DOWN: usize = 14;

pub(super) fn page(results: &Results, rules: &Rules, reviews: &[Review]) -> Markup {
    // A trial is of interest only if something went wrong in it.
    let mut shown: Vec<_> = results
        .games
        .iter()
        .zip(reviews)
        .filter(|(game, _)| !game.is_trial || game.fault().is_some())
        .collect();
    shown.sort_by_key(|(game, _)| game.is_trial);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Connect-4 tournament" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main {
                h1 #top { "Connect-4 tournament" }
                p.muted { (preamble(results, rules)) }
                @if results.left > 0 { p.notice { "Unfinished: " (counted(results.left, "game")) " still to play." } }
                (standings(results))
                (faults(results))
                (cross_table(results))
                @for (game, review) in shown { (transcript(game, review, results.counts(game))) }
            } }
        }
    }
}

fn preamble(results: &Results, rules: &Rules) -> String {
    format!(
        "{} of {}, with {} a pairing and {:?} a move. Games start from {}, seed {}. A fault {}.",
        if rules.gauntlet { "A gauntlet" } else { "A round robin" },
        results.standings.len(),
        counted(rules.games, "game"),
        rules.move_time,
        if rules.opening == 0 {
            "the empty board".to_owned()
        } else {
            format!("openings of {}", counted(rules.opening, "stone"))
        },
        rules.seed,
        if rules.on_fault == OnFault::Lose {
            "loses that game"
        } else {
            "disqualifies, and that entry's games count for nobody"
        },
    )
}

fn anchor(game: &Game) -> String {
    game.label().replace(' ', "-")
}

fn standings(results: &Results) -> Markup {
    html! {
        h2 { "Standings" }
        div.wide { table.standings {
            thead { tr {
                th { "Rank" } th.name { "Entry" }
                @for heading in ["Points", "Games", "Won", "Drawn", "Lost", "Elo", "95%"] { th { (heading) } }
            } }
            tbody { @for standing in &results.standings { tr {
                td { @if let Some(rank) = standing.rank { (rank) } @else { "out" } }
                th.name scope="row" { (standing.name) }
                @if standing.disqualified {
                    td.name.muted colspan="7" { "disqualified: " (standing.fault.unwrap_or_default()) }
                } @else {
                    td { b { (standing.points) } }
                    @for count in [standing.games, standing.wins, standing.draws, standing.losses] { td { (count) } }
                    td { @if let Some(elo) = standing.elo { (format!("{elo:+}")) } }
                    td.muted { @if let Some(margin) = standing.elo_margin { "±" (margin) } }
                }
            } } }
        } }
    }
}

fn faults(results: &Results) -> Markup {
    let faults: Vec<_> =
        results.games.iter().filter_map(|game| Some((game, game.fault()?))).collect();
    html! {
        @if !faults.is_empty() {
            h2 { "Faults" }
            ul { @for (game, (side, fault)) in faults {
                li { b { (game.players[side]) } " " (fault) " (" a href={ "#" (anchor(game)) } { (game.label()) } ")" }
            } }
        }
    }
}

fn cross_table(results: &Results) -> Markup {
    let players: Vec<&str> =
        results.standings.iter().filter(|it| !it.disqualified).map(|it| it.name.as_str()).collect();
    let mut first_games = HashMap::new();
    for game in results.games.iter().rev().filter(|game| !game.is_trial) {
        let [one, other] = [0, 1].map(|side| game.players[side].as_str());
        first_games.extend([((one, other), game), ((other, one), game)]);
    }
    html! {
        section.crossing {
            h2 { "Cross table" }
            p.muted { "Each row has an entry's points against the others. A number leads to their first game." }
            div.wide { table.cross style={ "--entries:" (players.len()) } {
                thead { tr { td {} @for number in 1..=players.len() { th { (number) } } } }
                tbody { @for (row, &name) in players.iter().enumerate() { tr {
                    th.name scope="row" { span.muted { (row + 1) } " " (name) }
                    @for (&other, &(points, games)) in players.iter().zip(&results.cross[row]) {
                        @if let Some(game) = first_games.get(&(name, other)) {
                            td.won[2.0 * points > games as f64].lost[2.0 * points < games as f64] {
                                a href={ "#" (anchor(game)) } title={ (name) " against " (other) } { (points) }
                            }
                        } @else { td.none {} }
                    }
                } } }
            } }
        }
    }
}

fn transcript(game: &Game, review: &Review, counts: bool) -> Markup {
    let mistake = review.get().and_then(Option::as_ref);
    let marked = mistake.map(|mistake| mistake.number);
    let numbered: Vec<(usize, usize)> = (1..).zip(game.columns.iter().copied()).collect();
    html! {
        section.game id=(anchor(game)) {
            p.muted.kicker {
                (game.label())
                @if !counts { ", which does not count" }
                a.back href="#top" { "Standings" }
            }
            h2 {
                span.stone.first { "W" } " " (game.players[0]) span.muted { " against " }
                span.stone.second { "B" } " " (game.players[1])
            }
            p.notice[game.fault().is_some()] { (game.verdict()) "." }
            p { @match (mistake, review.get()) {
                (Some(mistake), _) => { b { "First mistake: " } (in_words(game, mistake)) }
                (None, Some(_)) => "No move threw away a win or a draw.",
                (None, None) => "The solver was stopped before it had judged this game.",
            } }
            div.record {
                (board(game, marked))
                @for moves in numbered.chunks(MOVES_DOWN) { table.moves {
                    thead { tr { th { "Move" } th { "Column" } th { "Time" } } }
                    tbody { @for &(number, column) in moves { tr.mistake[marked == Some(number)] {
                        td { (number) " " (["B", "W"][number % 2]) }
                        td { (column) @if marked == Some(number) { "?" } }
                        td.muted { (time(number.checked_sub(game.opening + 1).map(|it| game.seconds[it]))) }
                    } } }
                } }
            }
            @if !game.columns.is_empty() { p.muted { "In full: " code { "unriddle connect4 review " (game.moves()) } } }
            @for (name, log) in game.players.iter().zip(&game.logs).filter(|(_, log)| !log.trim().is_empty()) {
                h3 { (name) " printed" }
                pre tabindex="0" { @for line in log.lines() { (printable(line)) "\n" } }
            }
        }
    }
}

fn time(seconds: Option<f64>) -> String {
    match seconds {
        None => "opening".to_owned(),
        Some(seconds) if seconds < 1.0 => format!("{:.1} ms", seconds * 1000.0),
        Some(seconds) => format!("{seconds:.1} s"),
    }
}

fn in_words(game: &Game, mistake: &FirstMistake) -> String {
    let FirstMistake { number, thrown, holding } = mistake;
    let (player, column) = (&game.players[(number - 1) % 2], game.columns[number - 1]);
    format!(
        "at move {number}, {player} threw away a {thrown} with column {column}. Column {} would have kept it.",
        listed(holding, "or")
    )
}

/// The last position, with each stone's move number on it.
fn board(game: &Game, marked: Option<usize>) -> Markup {
    let mut stacks = vec![Vec::new(); Size::STANDARD.columns()];
    (1..).zip(&game.columns).for_each(|(number, &column)| stacks[column - 1].push(number));
    html! {
        div.board role="img" aria-label="The last position, with the number of each move on its stone" {
            @for row in (0..Size::STANDARD.rows()).rev() { @for stack in &stacks {
                @if let Some(&number) = stack.get(row) {
                    i.(SIDES[(number - 1) % 2]).mistake[marked == Some(number)] { (number) }
                } @else { i {} }
            } }
            @for column in 1..=stacks.len() { small { (column) } }
        }
    }
}
