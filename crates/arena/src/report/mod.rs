//! The files of a tournament's results.

mod page;

use std::path::Path;
use std::sync::OnceLock;

use serde_json::{Value, json};
use unriddle_connect4::{FirstMistake, first_mistake};
use unriddle_search::Limits;
use unriddle_store::write_atomically;
use unriddle_text::inert;

use crate::{Error, Game, Results, Tournament};

pub(crate) const FILES: [&str; 5] =
    ["standings.csv", "cross.csv", "games.csv", "results.json", "report.html"];
const STANDING_FIELDS: [&str; 12] = [
    "rank",
    "name",
    "points",
    "games",
    "wins",
    "draws",
    "losses",
    "elo",
    "elo_margin",
    "disqualified",
    "fault",
    "explanation",
];
const GAME_FIELDS: [&str; 11] = [
    "trial",
    "number",
    "first",
    "second",
    "winner",
    "ending",
    "explanation",
    "counts",
    "moves",
    "opening",
    "first_mistake",
];
/// The solver gives up on a game after so many nodes, which is many seconds.
const REVIEW_NODES: u64 = 100_000_000;

/// A game's first mistake: unset if the solver was stopped, and `None` if there is none.
type Review = OnceLock<Option<FirstMistake>>;

/// Writes every file. If the reviews are cut short and no game is new, those that are there say more, and stay.
pub(crate) fn write(
    tournament: &Tournament<'_>,
    results: &Results,
    folder: &Path,
    has_new_games: bool,
) -> Result<(), Error> {
    let reviews = vec![Review::new(); results.games.len()];
    let limits = Limits::new().with_nodes(REVIEW_NODES).with_cancel(tournament.cancel.clone());
    tournament.in_parallel(reviews.len(), |index| {
        let game = &results.games[index];
        if let Some(Ok(found)) =
            game.history().map(|it| first_mistake(tournament.solver, &it, game.opening, &limits))
        {
            reviews[index].get_or_init(|| found);
        }
        Ok(())
    })?;
    let standings = results.standings.iter().map(|standing| json!(standing)).collect::<Vec<_>>();
    let games: Vec<Value> = results
        .games
        .iter()
        .zip(&reviews)
        .map(|(game, review)| game_object(results, game, review))
        .collect();
    let points: Vec<Vec<Option<f64>>> = results
        .cross
        .iter()
        .map(|row| row.iter().map(|&(points, games)| (games > 0).then_some(points)).collect())
        .collect();
    let names = || results.standings.iter().map(|standing| json!(standing.name));
    let cross = names()
        .zip(&points)
        .map(|(name, row)| [name].into_iter().chain(row.iter().map(|it| json!(it))).collect());
    let whole = json!({"complete": results.left == 0, "standings": standings, "cross": points, "games": games});
    let contents = [
        fields_as_csv(&STANDING_FIELDS, &standings),
        csv([[json!("name")].into_iter().chain(names()).collect()].into_iter().chain(cross)),
        fields_as_csv(&GAME_FIELDS, &games),
        format!("{whole:#}\n").into_bytes(),
        page::page(results, tournament.rules, &reviews).into_string().into_bytes(),
    ];
    let may_replace = has_new_games || !tournament.cancel.is_cancelled();
    let mut due =
        FILES.iter().zip(contents).filter(|it| may_replace || !folder.join(it.0).exists());
    due.try_for_each(|(name, content)| {
        write_atomically(&folder.join(name), &content)
            .map_err(|error| Error::Unwritable(folder.join(name), error))
    })
}

fn game_object(results: &Results, game: &Game, review: &Review) -> Value {
    json!({
        "trial": game.is_trial,
        "number": game.number,
        "first": game.players[0],
        "second": game.players[1],
        "winner": game.winning_side(),
        "ending": game.reason(),
        "explanation": game.verdict(),
        "counts": results.counts(game),
        "moves": game.played(),
        "opening": game.opening,
        "seconds": game.seconds,
        "first_mistake": review.get().and_then(|found| Some(found.as_ref()?.number)),
        "reviewed": review.get().is_some(),
    })
}

fn fields_as_csv(fields: &[&str], objects: &[Value]) -> Vec<u8> {
    let heading = fields.iter().map(|name| json!(name)).collect();
    let rows =
        objects.iter().map(|object| fields.iter().map(|&name| object[name].clone()).collect());
    csv([heading].into_iter().chain(rows))
}

fn csv(rows: impl Iterator<Item = Vec<Value>>) -> Vec<u8> {
    let cell = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => inert(&text),
        // The columns of a game, as the other verbs read them.
        Value::Array(digits) => digits.iter().map(Value::to_string).collect(),
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(cell)).expect("every row has the same columns");
    }
    writer.into_inner().expect("memory can be written")
}
