//! A heuristic as text: a vertex and its estimate in each row of a table, or in each pair of a list.

use std::borrow::Cow;

use unriddle_search::Limits;
use unriddle_text::syntax::{self, OPENERS, after_comments, unescaped};
use unriddle_text::{Flaw, InputError, Locator, Reading, listed, offset, quoted};

use super::rows::{Row, Table};
use super::weights::{Habits, is_number, with_point};
use crate::graph::decimal::Decimal;
use crate::graph::watch::Watch;
use crate::graph::{Graph, Heuristic};

const EXPECTED: &str = "a vertex and its estimate, such as `A,3`";
/// A title and a header.
const MOST_HEADINGS: usize = 2;
const MOST_NAMED: usize = 5;

/// Reads an estimate for each vertex of `graph`. That of `goal` may be left out, and is then 0.
pub fn read_heuristic(text: &str, graph: &Graph, goal: &str) -> Result<Heuristic, InputError> {
    let mut draft = Draft { graph, values: vec![None; graph.vertices().len()] };
    let list = after_comments(text, &["#", ";"]);
    let read = match list.starts_with(OPENERS) && graph.find(first_cell(list)).is_none() {
        true => draft.read_list(list),
        false => draft.read_table(text),
    };
    read.map_err(|flaw| Locator::new(text).place(flaw))?;
    if let Some(goal) = graph.find(goal) {
        draft.values[goal as usize].get_or_insert_with(|| "0".into());
    }
    let lacking = || graph.vertices().zip(&draft.values).filter(|it| it.1.is_none());
    let mut names: Vec<String> = lacking().take(MOST_NAMED).map(|it| quoted(it.0)).collect();
    let others = lacking().count() - names.len();
    names.extend((others > 0).then(|| format!("{others} more")));
    if !names.is_empty() {
        let names = listed(names, "and");
        return Err(InputError::new(format!(
            "found no estimate for {names}; expected one for each vertex"
        )));
    }
    Ok(Heuristic(draft.values.into_iter().flatten().collect()))
}

fn first_cell(text: &str) -> &str {
    text.split([',', ';', '\t']).next().unwrap_or_default().trim()
}

/// The items of a list whose brackets are known to match.
fn items(list: &str) -> Reading<'_, Vec<&str>> {
    if !list.starts_with(OPENERS) {
        return Err(Flaw::found(list, EXPECTED));
    }
    let (mut rest, in_braces) = (&list[1..list.len() - 1], list.starts_with('{'));
    std::iter::from_fn(|| syntax::value(&mut rest, in_braces, &mut |_| Ok(())).transpose())
        .collect()
}

fn is_infinity(value: &str) -> bool {
    ["inf", "infinity", "∞"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

struct Draft<'g> {
    graph: &'g Graph,
    /// As in [`Heuristic`].
    values: Vec<Option<Box<str>>>,
}

impl Draft<'_> {
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let vertex = self.graph.vertex(name).map_err(|error| error.message().to_owned())?;
        if !is_infinity(value) && !Decimal::parse(value).is_ok_and(|it| !it.is_negative()) {
            return Err(format!(
                "found {}; expected an estimate of 0 or more, or inf",
                quoted(value)
            ));
        }
        let value = if is_infinity(value) { "" } else { value };
        match self.values[vertex as usize].replace(value.into()) {
            Some(earlier) if *earlier != *value => {
                Err(format!("{} has two estimates", quoted(name)))
            }
            _ => Ok(()),
        }
    }

    /// Reads `{"A": 3}`, `((A 3))` or `[("A", 3)]`.
    fn read_list<'a>(&mut self, text: &'a str) -> Reading<'a, ()> {
        let mut rest = text;
        let list = syntax::value(&mut rest, false, &mut |_| Ok(()))?.unwrap_or(text);
        if let Some(more) = syntax::token(&mut rest, false)? {
            return Err(Flaw::found(more, "nothing after the list"));
        }
        let members = items(list)?;
        for member in members.chunks(if list.starts_with('{') { 3 } else { 1 }) {
            let parts = if let [pair] = member { items(pair)? } else { member.to_vec() };
            let ([name, value] | [name, ":" | ".", value]) = parts[..] else {
                return Err(Flaw::found(member[0], EXPECTED));
            };
            self.set(&unescaped(name), &unescaped(value))
                .map_err(|cause| Flaw::new(name, cause))?;
        }
        Ok(())
    }

    fn read_table<'a>(&mut self, text: &'a str) -> Reading<'a, ()> {
        let watch = Watch::start(&Limits::new(), "");
        let table = Table::new(text, &watch);
        let habits = Habits::of(table.delimiter, |test| {
            let value = |row: Row<'a>| Some(self.pair(&row, table.delimiter)?.1);
            table.rows(&watch).flatten().filter_map(value).any(test)
        });
        let mut headings = 0..MOST_HEADINGS;
        for row in table.rows(&watch) {
            let row = row?;
            let pair = self.pair(&row, table.delimiter);
            let is_data = |(name, value): &(Cow<'_, str>, &str)| {
                is_number(value) || is_infinity(value) || self.graph.find(name).is_some()
            };
            if !pair.as_ref().is_some_and(is_data) && headings.next().is_some() {
                continue;
            }
            headings = 0..0;
            let (name, cell) = pair.ok_or_else(|| Flaw::found(row.text, EXPECTED))?;
            let value = with_point(cell, || habits).map_err(|cause| Flaw::new(cell, cause))?;
            self.set(&name, &value).map_err(|cause| Flaw::new(row.text.trim_start(), cause))?;
        }
        Ok(())
    }

    /// The name and the value among `columns` in any order, if one is a number and one other is a vertex.
    fn by_content<'a>(&self, row: &Row<'a>, columns: &[usize]) -> Option<(Cow<'a, str>, &'a str)> {
        let is_value = |&it: &usize| is_number(row.cell(it)) || is_infinity(row.cell(it));
        let (values, mut names): (Vec<usize>, Vec<usize>) =
            columns.iter().copied().partition(is_value);
        names.retain(|&it| self.graph.find(&row.name(it)).is_some());
        let ([name], [value]) = (&names[..], &values[..]) else { return None };
        // Where 7 is a vertex too, `7,A` may be an edge.
        let is_named = value < name && self.graph.find(&row.name(*value)).is_some();
        (!is_named).then(|| (row.name(*name), row.cell(*value)))
    }

    /// The name and the value in a row such as `A,3`, `New York 3`, `A: 3` or `h(A) = 3`.
    fn pair<'a>(&self, row: &Row<'a>, delimiter: char) -> Option<(Cow<'a, str>, &'a str)> {
        let columns: Vec<usize> = row.filled().collect();
        let (&first, &last) = columns.first().zip(columns.last())?;
        if let Some(pair) = self.by_content(row, &columns).filter(|_| delimiter != ' ') {
            return Some(pair);
        }
        if columns.len() == 2 && (delimiter != ' ' || self.graph.find(&row.name(first)).is_some()) {
            return Some((row.name(first), row.cell(last)));
        }
        let end = offset(row.text, row.cells[last]) + row.cells[last].len();
        let is_spaced = delimiter == ' ' || columns.len() == 1;
        let (name, value) = row.text[..end].rsplit_once([' ', ':', '=']).filter(|_| is_spaced)?;
        let name = name.trim_end_matches([' ', ':', '=']).trim_start().trim_matches('"');
        let bare = name.strip_prefix("h(").and_then(|it| it.strip_suffix(')'));
        Some((bare.filter(|_| self.graph.find(name).is_none()).unwrap_or(name).into(), value))
    }
}
