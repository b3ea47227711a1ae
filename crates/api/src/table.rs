//! Columns of text under their headings.

/// Where a cell stands in its column.
#[derive(Clone, Copy)]
pub enum Align {
    /// For words.
    Left,
    /// For numbers.
    Right,
}

/// Each row gives its cells with their headings, which are the same in every row.
pub fn table<'a>(rows: impl IntoIterator<Item = Vec<(&'a str, Align, String)>>) -> String {
    let mut rows: Vec<_> = rows.into_iter().collect();
    let headings: Vec<_> = rows
        .first()
        .into_iter()
        .flatten()
        .map(|&(heading, align, _)| (heading, align, heading.to_owned()))
        .collect();
    rows.insert(0, headings);
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].2.chars().count()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<(&str, Align, String)>| {
        let cells = row.iter().zip(&widths).map(|((_, align, cell), &width)| match align {
            Align::Left => format!("{cell:<width$}"),
            Align::Right => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
