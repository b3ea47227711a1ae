//! A goal in which `?` stands for any tile: `1 2 3 / ? ? ? / ? ? 0`.

use unriddle_text::{InputError, Span, blocks, counted};

use super::{ALPHABET, row};
use crate::Goal;
use crate::puzzle::MOST_PARTIAL_CELLS;

/// Whether `line` only draws a frame or a rule.
fn is_rule(line: Span<'_>) -> bool {
    !line.as_str().contains(|it: char| it.is_alphanumeric() || it == '?')
        && line.as_str().contains(['-', '─', '='])
}

/// The cells of one row, which may be run together if `?` is among them or `is_joined` says so.
fn cells(row: Span<'_>, is_joined: bool) -> Vec<Span<'_>> {
    let words = row.words().map(|it| it.trim_matches(|it| "[('‘’“”".contains(it)));
    let words = words.filter(|it| !it.is_empty()).take(MOST_PARTIAL_CELLS + 1);
    match is_joined {
        true => {
            words.flat_map(Span::characters).map(|it| it.1).take(MOST_PARTIAL_CELLS + 1).collect()
        }
        false => words.collect(),
    }
}

/// The goal in `text`, if that has a `?` outside its comments and its title.
pub(crate) fn partial_goal(text: &str) -> Option<Result<Goal, InputError>> {
    let lines = || blocks(text, ALPHABET).flat_map(|block| block.rows()).map(|it| it.labelled().1);
    let place = lines().find(|line| line.as_str().contains('?'))?;
    // In `123/???/??0` no row has two words.
    let parts =
        || lines().filter(|&it| !is_rule(it)).flat_map(|it| it.split(|it| "/])".contains(it)));
    let is_joined = parts().all(|row| cells(row, false).len() <= 1)
        && parts().any(|row| {
            cells(row, false).iter().any(|it| it.as_str().contains('?') && it.as_str().len() > 1)
        });
    let rows = parts().map(|row| cells(row, is_joined)).filter(|row| !row.is_empty());
    let rows: Vec<_> = rows.take(MOST_PARTIAL_CELLS + 1).collect();
    let is_flat = rows.len() == 1 && !lines().any(|line| line.as_str().contains('/'));
    Some(goal(&rows, is_flat).map_err(|error| place.locate(error)))
}

fn goal(rows: &[Vec<Span<'_>>], is_flat: bool) -> Result<Goal, InputError> {
    let (columns, all) = (rows.first().map_or(0, Vec::len), rows.concat());
    if all.len() > MOST_PARTIAL_CELLS {
        let cause = format!("a goal with `?` is past the limit of {MOST_PARTIAL_CELLS} cells");
        return Err(all[MOST_PARTIAL_CELLS].error(cause));
    }
    if let Some(row) = rows.iter().find(|row| row.len() != columns) {
        let found = counted(row.len(), "cell");
        return Err(
            row[0].error(format!("found a row of {found}; expected {columns}, as in the first"))
        );
    }
    let mut cells = Vec::new();
    for &cell in &all {
        let tile = (cell.as_str() != "?").then(|| row::number(cell)).transpose()?;
        if tile.is_some_and(|tile| tile >= all.len() as u64) {
            return Err(
                cell.unexpected(&format!("`?`, the blank, or a tile up to {}", all.len() - 1))
            );
        }
        let tile = tile.map(|tile| tile as u16);
        if tile.is_some() && cells.contains(&tile) {
            return Err(
                cell.error(format!("found `{}` a second time; expected it once", cell.as_str()))
            );
        }
        cells.push(tile);
    }
    Ok(Goal::Partial { columns: (!is_flat).then_some(columns), cells })
}
