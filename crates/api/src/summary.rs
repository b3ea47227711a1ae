//! Some fields of every answer of a command, as a table and as CSV.

use serde_json::Value;
use unriddle_text::{inert, printable};

use crate::Answer;
use crate::table::{Align, table};

const LONGEST_TITLE: usize = 30;

/// A row for each puzzle, whether it was answered or not.
pub struct Summary {
    fields: &'static [&'static str],
    rows: Vec<Row>,
}

struct Row {
    source: String,
    index: usize,
    title: String,
    status: &'static str,
    values: Vec<Value>,
    sentence: String,
}

impl Summary {
    /// A table with a column for each of these JSON fields.
    pub fn new(fields: &'static [&'static str]) -> Self {
        Self { fields, rows: Vec::new() }
    }

    /// Adds a row.
    pub fn add(&mut self, answer: &Answer) {
        self.rows.push(Row {
            source: answer.source().to_owned(),
            index: answer.index(),
            title: answer.title().unwrap_or_default().to_owned(),
            status: answer.status().name(),
            values: self.fields.iter().map(|name| answer.field(name)).collect(),
            sentence: answer.text().sentence.clone(),
        });
    }

    /// The table for a terminal, without the columns that are empty.
    pub fn text(&self) -> String {
        let is_used = |column: usize| self.rows.iter().any(|row| !row.values[column].is_null());
        let headings: Vec<Option<String>> = (self.fields.iter().enumerate())
            .map(|(column, name)| is_used(column).then(|| name.replace('_', " ")))
            .collect();
        let has_titles = self.rows.iter().any(|row| !row.title.is_empty());
        let is_numbered = self.rows.iter().any(|row| row.index > 1);
        let is_numeric: Vec<bool> = (0..self.fields.len())
            .map(|column| self.rows.iter().any(|row| row.values[column].is_number()))
            .collect();
        table(self.rows.iter().map(|row| {
            let number = if is_numbered { format!(" #{}", row.index) } else { String::new() };
            let mut cells = vec![("puzzle", Align::Left, printable(&row.source) + &number)];
            cells.extend(has_titles.then(|| ("title", Align::Left, shortened(&row.title))));
            for (column, value) in row.values.iter().enumerate() {
                let Some(heading) = &headings[column] else { continue };
                let cell = match value {
                    // The first field is what came of a puzzle.
                    Value::Null if column == 0 => row.status.to_owned(),
                    Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
                    value => printable(&plain(value)),
                };
                cells.push((
                    heading,
                    if is_numeric[column] { Align::Right } else { Align::Left },
                    cell,
                ));
            }
            cells
        }))
    }

    /// A heading, and every row with its sentence.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let heading = [&["source", "index", "title", "status"], self.fields, &["message"]].concat();
        let records = self.rows.iter().map(|row| {
            let mut cells = vec![
                inert(&row.source),
                row.index.to_string(),
                inert(&row.title),
                row.status.into(),
            ];
            cells.extend(
                row.values.iter().map(|value| value.as_str().map_or_else(|| plain(value), inert)),
            );
            cells.push(inert(&row.sentence));
            cells
        });
        for record in [heading.into_iter().map(str::to_owned).collect()].into_iter().chain(records)
        {
            writer.write_record(record).expect("every row has the same columns");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn shortened(title: &str) -> String {
    match title.chars().nth(LONGEST_TITLE) {
        Some(_) => printable(title).chars().take(LONGEST_TITLE - 3).chain("...".chars()).collect(),
        None => printable(title),
    }
}
