//! Edges in CSV, as spreadsheets save it. A row is an edge, or a vertex on its own.

use std::cell::LazyCell;

use unriddle_search::Limits;
use unriddle_text::{Span, lines, quoted};

use super::flaw::{At, Flaw, Reading, offset};
use super::rows::{ROWS_SAMPLED, Row, Table, name_in};
use super::weights::{Habits, with_point};
use super::{EXPECTED, Found};
use crate::graph::decimal::Decimal;
use crate::graph::digraph::Builder;
use crate::graph::watch::Watch;
use crate::graph::{Format, Graph};

/// The words that head a column of first or of second vertices, by pairs.
const END_HEADINGS: [[&str; 2]; 12] = [
    ["from", "to"],
    ["source", "target"],
    ["src", "dst"],
    ["origin", "destination"],
    ["start", "dest"],
    ["begin", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["u", "v"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["von", "nach"],
];
/// The first so many of those are hardly ever the names of vertices.
const PLAIN_HEADINGS: usize = 4;
/// These make a first row a header even where vertices bear the same names.
const SURE_HEADINGS: [[&str; 2]; 1] = [["from", "to"]];
const WEIGHT_HEADINGS: [&str; 11] = [
    "weight", "cost", "distance", "dist", "length", "km", "miles", "time", "minutes", "value", "w",
];

/// The one graph of `text`.
pub(super) fn read<'a>(text: &'a str, watch: &Watch) -> Found<'a> {
    let table = Table::new(text, watch);
    match Layout::find(table, text, watch) {
        Ok(layout) => {
            // Rows that a limit has cut short may show a title that the whole table does not have.
            let title = layout.title.clone().filter(|_| watch.allows());
            Found { title, ..Found::last(text, layout.read(table, watch)) }
        }
        Err(flaw) => Found::last(text, Err(flaw)),
    }
}

/// Whether `line` names the columns of edges.
pub(super) fn is_header(line: &str) -> bool {
    let watch = Watch::start(&Limits::new(), "");
    let first = Table::new(line, &watch).rows(&watch).next();
    first.is_some_and(|row| headed_ends(&row, &END_HEADINGS).is_some())
}

/// The first column whose heading is the earliest of `words`, or starts with it: `Weight (km)`.
fn headed<'w>(row: &Row<'_>, mut words: impl Iterator<Item = &'w str>) -> Option<usize> {
    const COLUMNS_SAMPLED: usize = 100;
    let says = |heading: &str, word: &str| {
        let mut parts = heading.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let first = parts.next().unwrap_or_default();
        let is_numbered = word.ends_with(|it: char| it.is_ascii_digit());
        let second = parts.next().filter(|_| is_numbered).unwrap_or_default();
        format!("{first}{second}").eq_ignore_ascii_case(word)
    };
    words.find_map(|word| row.filled().take(COLUMNS_SAMPLED).find(|&it| says(row.cell(it), word)))
}

fn headed_ends(row: &Row<'_>, pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    let [from, to] = [0, 1].map(|end| headed(row, pairs.iter().map(|pair| pair[end])));
    Some([from?, to?])
}

fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['-', '−', '+', '.', ',']).starts_with(|it: char| it.is_ascii_digit())
}

/// Which rows and columns hold what.
struct Layout {
    title: Option<String>,
    /// The rows of title and header.
    skipped: usize,
    ends: [usize; 2],
    weight: Option<usize>,
    /// Cells from this column on belong to nothing.
    width: usize,
}

/// The first rows of a table, from which its layout is told.
struct Sample<'a, 'w> {
    table: Table<'a>,
    watch: &'w Watch,
    rows: Vec<Row<'a>>,
    /// The first row with several cells, or else the first row.
    first: usize,
    /// The first three columns that it fills.
    columns: Vec<usize>,
}

impl<'a, 'w> Sample<'a, 'w> {
    fn new(table: Table<'a>, text: &'a str, watch: &'w Watch) -> Reading<'a, Self> {
        let rows = table.rows(watch).take(ROWS_SAMPLED).inspect(|row| watch.keep(row.bytes()));
        let rows: Vec<Row<'a>> = rows.collect();
        rows.iter().try_for_each(|row| row.check_length(table.delimiter))?;
        let wide = rows.iter().position(|row| row.filled().nth(1).is_some());
        // One line of words with only spaces between them is more likely a mistake than an edge.
        if table.delimiter == b' ' && (rows.len() < 2 || wide.is_none()) {
            return Err(Flaw::found(rows.first().map_or(text, |row| row.text), EXPECTED));
        }
        let first = wide.unwrap_or(0);
        let columns = rows.get(first).into_iter().flat_map(Row::filled).take(3).collect();
        Ok(Self { table, watch, rows, first, columns })
    }

    /// Whether what row `index` holds in `columns` is also there in any other row of the table.
    fn recurs(&self, index: usize, columns: [usize; 2]) -> bool {
        let names = columns.map(|column| self.rows[index].cell(column));
        let is_named = |cell: &str| !cell.is_empty() && names.contains(&cell);
        let has_name = |row: Row<'_>| columns.iter().any(|&column| is_named(row.cell(column)));
        self.table.rows(self.watch).enumerate().any(|(other, row)| other != index && has_name(row))
    }

    /// The header's row and the columns of its vertices. A row that could as well be an edge is one if
    /// its names are used again.
    fn header(&self) -> Option<(usize, [usize; 2])> {
        let is_worded = |row: &Row<'_>| !row.filled().any(|column| is_numeric(row.cell(column)));
        let named = self.rows.iter().enumerate().find_map(|(index, row)| {
            Some((index, headed_ends(row, &END_HEADINGS).filter(|_| is_worded(row))?))
        });
        let named = named.filter(|&(index, ends)| {
            let row = &self.rows[index];
            let is_sure =
                headed_ends(row, &SURE_HEADINGS).is_some() || row.filled().nth(2).is_some();
            if index == self.first {
                return is_sure || !self.recurs(index, ends);
            }
            // The rows above a header are dropped, so none of them may look like an edge.
            (is_sure || headed_ends(row, &END_HEADINGS[..PLAIN_HEADINGS]).is_some())
                && !(self.first..=index).any(|above| self.recurs(above, ends))
        });
        // Headings of one's own, `city,neighbour,toll`, show by a word above the weights.
        named.or_else(|| {
            let [from, to, weight] = self.columns[..] else { return None };
            let is_header = is_worded(&self.rows[self.first])
                && is_numeric(self.rows.get(self.first + 1)?.cell(weight))
                && !self.recurs(self.first, [from, to]);
            is_header.then_some((self.first, [from, to]))
        })
    }

    /// Whether the names along the first row also run down the column on their left.
    fn is_matrix(&self) -> bool {
        let [top, one, two, ..] = &self.rows[self.first..] else { return false };
        let Some(&left) = self.columns.first().filter(|&&column| column > 0) else { return false };
        [one.cell(left - 1), two.cell(left - 1)] == [top.cell(left), top.cell(left + 1)]
    }

    /// Whether the first row of several cells is a title that the delimiter has split: `Road map`.
    fn has_split_title(&self, text: &'a str, ends: [usize; 2]) -> Reading<'a, bool> {
        let Some((top, rest)) = self.rows[self.first..].split_first() else { return Ok(false) };
        let is_weighted = |row: &Row<'_>| is_numeric(row.cell(ends[1] + 1));
        let is_sentence = |row: &Row<'_>| {
            (self.table.delimiter == b' ' || row.text.contains(", "))
                && row.cell(ends[0]).starts_with(char::is_uppercase)
                && row.cell(ends[1]).starts_with(char::is_lowercase)
        };
        let is_prose = !is_weighted(top) && Span::new(top.text, 1).reads_as_title("");
        let is_title = is_sentence(top) && !rest.iter().any(is_sentence);
        let is_odd = rest.iter().all(is_weighted)
            || stands_apart(text, top) && !rest.iter().any(|row| stands_apart(text, row));
        if rest.is_empty() || !is_prose || !(is_title || is_odd) || self.recurs(self.first, ends) {
            return Ok(false);
        }
        let message = format!(
            "{} could be a title or an edge; write `#` before a title, or `from,to` above the edges",
            quoted(top.text)
        );
        if is_title { Ok(true) } else { Err(Flaw::new(top.text, message)) }
    }

    /// The title in the first `count` rows.
    fn title(&self, count: usize) -> Option<String> {
        let row = self.rows[..count].first()?;
        row.filled().next().map(|column| row.cell(column).to_owned())
    }
}

/// Whether a blank line lies between `row` and the next.
fn stands_apart(text: &str, row: &Row<'_>) -> bool {
    let mut below = lines(&text[offset(text, row.text)..]).skip(1).map(Span::is_blank);
    below.next() == Some(true) && below.any(|is_blank| !is_blank)
}

impl Layout {
    fn find<'a>(table: Table<'a>, text: &'a str, watch: &Watch) -> Reading<'a, Self> {
        let sample = Sample::new(table, text, watch)?;
        if sample.is_matrix() {
            let message =
                "found an adjacency matrix; expected a row for each edge, such as `A,B,1`";
            return Err(Flaw::new(sample.rows[sample.first].text, message));
        }
        if let Some((index, ends)) = sample.header() {
            let header = &sample.rows[index];
            let weight = weight_column(header, ends, &sample.rows[index + 1..])?;
            let width = header.filled().last().map_or(0, |last| last + 1);
            return Ok(Self {
                title: sample.title(index),
                skipped: index + 1,
                ends,
                weight,
                width,
            });
        }
        let from = sample.columns.first().copied().unwrap_or(0);
        let ends = [from, from + 1];
        let is_short_header = |row: &&Row<'_>| row.cell(from + 1).eq_ignore_ascii_case("weight");
        if let Some(row) = sample.rows.get(sample.first).filter(is_short_header) {
            return Err(Flaw::found(row.text, "two columns of vertices before the weights"));
        }
        let is_title = |&index: &usize| {
            let row = &sample.rows[index];
            let is_prose = row.filled().any(|column| row.cell(column).contains(' '));
            (is_prose || row.width() == 1 && stands_apart(text, row)) && !sample.recurs(index, ends)
        };
        let mut skipped = (0..sample.first).take_while(is_title).count();
        let mut title = sample.title(skipped);
        if skipped == sample.first && sample.has_split_title(text, ends)? {
            title.get_or_insert_with(|| sample.rows[skipped].text.trim().to_owned());
            skipped += 1;
        }
        Ok(Self { title, skipped, ends, weight: Some(from + 2), width: from + 3 })
    }

    fn read<'a>(&self, table: Table<'a>, watch: &Watch) -> Reading<'a, Graph> {
        let rows = || table.rows(watch).skip(self.skipped);
        let any_weight = |test: fn(&str) -> bool| {
            rows().any(|row| self.weight.is_some_and(|column| test(row.cell(column))))
        };
        let habits = LazyCell::new(|| Habits::of(table.delimiter, any_weight));
        let mut builder = Builder::new(watch);
        for row in rows() {
            self.check(&row, table.delimiter)?;
            let mut vertex = |column: usize| {
                let cell = Some(row.cell(column)).filter(|cell| !cell.is_empty());
                cell.map(|cell| builder.mention(name_in(cell))).transpose().at(row.text)
            };
            let ends = [vertex(self.ends[0])?, vertex(self.ends[1])?];
            let weight = self.weight.filter(|&column| !row.cell(column).is_empty());
            match (ends, weight) {
                ([Some(from), Some(to)], None) => builder.join([from, to], None).at(row.text)?,
                ([Some(from), Some(to)], Some(column)) => {
                    with_point(row.cell(column), || *habits)
                        .and_then(|text| builder.join([from, to], Some(Decimal::parse(&text)?)))
                        .map_err(|message| Flaw::new(row.place(column), message))?;
                }
                ([Some(alone), None], None) => builder.single_out(alone),
                _ => return Err(Flaw::found(row.text, "two vertices, or one in the first column")),
            }
        }
        Ok(builder.finish(Format::Csv))
    }

    /// Refuses a row that would be misread.
    fn check<'a>(&self, row: &Row<'a>, delimiter: u8) -> Reading<'a, ()> {
        row.check_length(delimiter)?;
        if let Some(quote) = row.open_quote(delimiter) {
            return Err(Flaw::new(quote, "this quote is never closed"));
        }
        if let Some(column) = row.filled().find(|&column| column >= self.width) {
            let message = format!(
                "found {} past the last column; expected two vertices and perhaps a weight, or a \
                 header that names more columns",
                quoted(row.cell(column))
            );
            return Err(Flaw::new(row.place(column), message));
        }
        if row.width() == 1
            && row.text.trim().contains([' ', ',', ';', '\t'])
            && !row.text.starts_with('"')
        {
            let expected = format!(
                "two vertices with {:?} between them, or one vertex with it after",
                char::from(delimiter)
            );
            return Err(Flaw::found(row.text, &expected));
        }
        Ok(())
    }
}

/// The column that is headed as weights, or else the only other one after the vertices with numbers.
fn weight_column<'a>(
    header: &Row<'a>,
    ends: [usize; 2],
    rows: &[Row<'a>],
) -> Reading<'a, Option<usize>> {
    if let Some(column) =
        headed(header, WEIGHT_HEADINGS.into_iter()).filter(|it| !ends.contains(it))
    {
        return Ok(Some(column));
    }
    let mut numeric = header.filled().filter(|&column| {
        column > ends[0].max(ends[1])
            && !header.cell(column).eq_ignore_ascii_case("id")
            && rows.iter().any(|row| is_numeric(row.cell(column)))
    });
    match (numeric.next(), numeric.next()) {
        (Some(first), Some(second)) => {
            let [one, other] = [first, second].map(|column| quoted(header.cell(column)));
            let message = format!("{one} and {other} could both be weights; name one `weight`");
            Err(Flaw::new(header.place(first), message))
        }
        (column, _) => Ok(column),
    }
}
