//! Edges in a table, as spreadsheets save it. A row is an edge, or a vertex on its own.

use std::cell::LazyCell;

use unriddle_text::{At, Flaw, Reading, Span, lines, offset, quoted};

use super::draft::{Attribute, Direction, Draft, is_among};
use super::rows::{Row, Table};
use super::weights::{Habits, is_number, with_point};
use super::{EXPECTED, LINES_SAMPLED, lists};
use crate::graph::decimal::Decimal;
use crate::graph::watch::Watch;

/// The words that head the column of first vertices, and of second ones. The plainest come first.
const HEADINGS: [&str; 2] = [
    "from source src origin start begin tail parent u node1 vertex1 von",
    "to target dst destination dest end head child v node2 vertex2 nach",
];
const COLUMNS_SAMPLED: usize = 100;
const ADVICE: &str = "give --header if it is no edge, or else --no-header";

/// How many rows are title and header, the columns of the vertices, and the others with their headings.
type Layout<'a> = (usize, [usize; 2], Vec<(usize, Attribute<'a>)>);

/// The one graph of `text`.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a, '_>) -> Reading<'a, ()> {
    let (table, watch) = (Table::new(text, draft.watch), draft.watch);
    let rows: Vec<_> = table.rows(watch).take(LINES_SAMPLED).collect::<Reading<_>>()?;
    watch.keep(rows.iter().map(|row| 2 * size_of_val(&row.cells[..])).sum());
    let (skipped, columns, others) = Sample { text, table, watch, rows }.layout(draft)?;
    let rows = || table.rows(watch).skip(skipped);
    let weights = || others.iter().filter(|it| it.1.is_weight());
    let any_weight = |test: fn(&str) -> bool| {
        rows().flatten().any(|row| weights().any(|&(column, _)| test(row.cell(column))))
    };
    let habits = LazyCell::new(|| Habits::of(table.delimiter, any_weight));
    let width = others.iter().map(|it| it.0).chain(columns).max().unwrap_or(0) + 1;
    let mut attributes = Vec::new();
    for row in rows() {
        let row = row?;
        check(&row, width, table)?;
        attributes.clear();
        for &(column, heading) in &others {
            match row.cell(column) {
                it if it.starts_with('{') => attributes.extend(lists::attributes(it, draft)?),
                value => attributes.push(Attribute { value, ..heading }),
            }
        }
        let weight = draft.weight(&attributes)?;
        let is_lone = row.cell(columns[1]).is_empty();
        if row.cell(columns[0]).is_empty() || is_lone && weight.is_some() {
            return Err(Flaw::found(row.text, "two vertices, or one in the first column"));
        }
        let mut vertex = |column: usize| {
            let name = row.name(column);
            // A row of its own declares a name, and single letters are often told apart by their case.
            let is_exact = draft.options.exact_names || is_lone || table.is_own && name.len() == 1;
            draft.builder.mention_typed(&name, is_exact).at(row.cell(column))
        };
        let from = vertex(columns[0])?;
        if is_lone {
            draft.builder.single_out(from);
            continue;
        }
        let ends = [from, vertex(columns[1])?];
        let text = weight.map(|cell| with_point(cell.trim(), || *habits).at(cell)).transpose()?;
        let number = text.as_deref().zip(weight).map(|(text, cell)| Decimal::parse(text).at(cell));
        draft.join(ends, number.transpose()?, Direction::Forward.unless(&attributes), row.text)?;
    }
    Ok(())
}

/// Refuses a row that would be misread.
fn check<'a>(row: &Row<'a>, width: usize, table: Table<'_>) -> Reading<'a, ()> {
    if let Some(column) = row.filled().find(|&column| column >= width) {
        let expected = "no cell past the last column: two vertices and perhaps a weight, or what a header names";
        return Err(Flaw::found(row.cell(column), expected));
    }
    // Spaces also part the words of `A: B C`, `a = 1` and `- item`.
    let is_mark = |it: &&str| it.ends_with(':') || it.bytes().all(|it| it.is_ascii_punctuation());
    let (delimiter, count) = (table.delimiter, |cell: &str, marks| cell.matches(marks).count());
    let is_misparted = match row.cells[..] {
        // Such as `(A, B)`, and `A-B 4`.
        [first, ..] if count(first, ['(', '[']) > count(first, [')', ']']) => !table.is_own,
        [first, last] if first.contains('-') && is_number(last) && delimiter == ' ' => true,
        _ if delimiter == ' ' => row.cells.iter().take(2).filter(|it| !it.is_empty()).any(is_mark),
        [only] => only.contains([' ', ',', ';', '\t']) && !only.starts_with('"'),
        _ => false,
    };
    let expected = || format!("two vertices with {delimiter:?} between them, or `A -> B`");
    if is_misparted { Err(Flaw::found(row.text, &expected())) } else { Ok(()) }
}

/// The columns of the vertices, if `row` names them with the first `most` of the [`HEADINGS`].
fn headed_ends(row: &Row<'_>, most: usize) -> Option<[usize; 2]> {
    let says = |heading: &str, word: &str| {
        let mut parts = heading.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let first = parts.next().unwrap_or_default();
        is_among(word, [first, &format!("{first}{}", parts.next().unwrap_or_default())])
    };
    let columns = || row.filled().take(COLUMNS_SAMPLED);
    let column = |word| columns().find(|&column| says(row.cell(column), word));
    let [from, to] = HEADINGS.map(|words| words.split(' ').take(most).find_map(column));
    Some([from?, to?]).filter(|_| !columns().any(|column| is_number(row.cell(column))))
}

fn is_prose(row: &Row<'_>) -> bool {
    Span::new(row.text, 1).reads_as_title("")
}

/// The first rows of a table, from which its layout is told.
struct Sample<'a, 'w> {
    text: &'a str,
    table: Table<'a>,
    watch: &'w Watch,
    rows: Vec<Row<'a>>,
}

impl<'a> Sample<'a, '_> {
    fn layout(&self, draft: &mut Draft<'a, '_>) -> Reading<'a, Layout<'a>> {
        let (rows, is_spaced) = (&self.rows, self.table.delimiter == ' ');
        let is_sentence = |row: &Row<'_>| {
            let mut others = row.filled().skip(2).map(|column| row.cell(column));
            is_spaced && is_prose(row) && others.nth(1).is_some() && !is_number(row.cell(2))
        };
        let is_wide = |row: &Row<'_>| row.filled().nth(1).is_some() && !is_sentence(row);
        let wide = rows.iter().position(is_wide);
        // One line of words with only spaces between them is more likely a mistake than an edge.
        let is_lone = rows.len() == 1 && !rows[0].text.contains('{');
        if rows.is_empty() || is_spaced && (wide.is_none() || is_lone) {
            return Err(Flaw::found(rows.first().map_or(self.text, |row| row.text), EXPECTED));
        }
        let first = wide.unwrap_or(0);
        let left = |row: &Row<'_>| row.filled().next().unwrap_or(0);
        let from = left(&rows[first]);
        let (ends, third) = ([from, from + 1], rows[first].cell(from + 2));
        let has_headings = !third.is_empty() && !is_number(third);
        let is_plain = || self.doubt(first, first, from).is_none();
        let (skipped, headed) = match (draft.options.header, self.header(first, draft)) {
            (None | Some(true), Some((index, ends))) => (index + 1, Some(ends)),
            (Some(true), None) if first > 0 && is_plain() => (first, None),
            (Some(true), None) => (first + 1, Some(ends).filter(|_| has_headings)),
            (header, _) => {
                let titles = (0..first).take_while(|&index| self.is_title(index, ends)).count();
                if let Some(doubt) = self.doubt(titles, first, from).filter(|_| header.is_none()) {
                    let row = rows[titles].text.trim();
                    let message = format!("{} could be {doubt}; {ADVICE}", quoted(row));
                    return Err(Flaw::new(row, message));
                }
                (titles, None)
            }
        };
        let title = rows[..skipped - usize::from(headed.is_some())].first();
        // Rows that a limit has cut short may show a title that the whole table does not have.
        let title = title.filter(|row| is_prose(row) && self.watch.allows());
        draft.title = title.map(|row| Span::new(row.text, 1).unpadded().as_str().to_owned());
        let Some(ends) = headed else {
            let from = rows[skipped..].iter().find(|row| is_wide(row)).map_or(from, left);
            return Ok((skipped, [from, from + 1], vec![(from + 2, draft.attribute("", ""))]));
        };
        let header = &rows[skipped - 1];
        let headed = |column| (column, draft.attribute(header.cell(column).trim(), ""));
        Ok((skipped, ends, header.filled().filter(|it| !ends.contains(it)).map(headed).collect()))
    }

    /// Whether what row `index` holds in `columns` is also there in any other row of the table.
    fn recurs(&self, index: usize, columns: [usize; 2]) -> bool {
        let names = columns.map(|column| self.rows[index].cell(column));
        let is_named = |cell: &str| !cell.is_empty() && names.contains(&cell);
        let has_name = |row: Row<'_>| columns.iter().any(|&column| is_named(row.cell(column)));
        let mut rows = self.table.rows(self.watch).flatten().enumerate();
        rows.any(|(it, row)| it != index && has_name(row))
    }

    /// The header's row and the columns of its vertices. A row that could as well be an edge is one if
    /// its names are used again.
    fn header(&self, first: usize, draft: &Draft<'a, '_>) -> Option<(usize, [usize; 2])> {
        const PLAIN: usize = 4;
        let named = self.rows.iter().enumerate().find_map(|(index, row)| {
            let ends = headed_ends(row, usize::MAX)?;
            let is_sure = headed_ends(row, 1).is_some() || row.filled().nth(2).is_some();
            let is_likely = index <= first || headed_ends(row, PLAIN).is_some();
            let is_title = |above: usize| is_prose(&self.rows[above]) && !self.recurs(above, ends);
            let is_header = is_sure || is_likely && !self.recurs(index, ends);
            (is_header && (first..index).all(is_title)).then_some((index, ends))
        });
        // Headings of one's own, `city,neighbour,km`, show by the name of the weights.
        let (row, mut columns) = (&self.rows[first], self.rows[first].filled());
        named.or_else(|| {
            let ends = [columns.next()?, columns.next()?];
            draft.attribute(row.cell(columns.next()?), "").is_weight().then_some((first, ends))
        })
    }

    /// Whether a row that is no edge is prose or stands above a blank line, and names no vertex.
    fn is_title(&self, index: usize, ends: [usize; 2]) -> bool {
        let row = &self.rows[index];
        let mut below = lines(&self.text[offset(self.text, row.text)..]).skip(1);
        let stands_apart = row.cells.len() == 1 && below.next().is_some_and(Span::is_blank);
        (stands_apart || row.text.trim().contains(' '))
            && !is_number(row.text.trim())
            && !self.recurs(index, ends)
    }

    /// What row `index` could be besides an edge or a vertex. Row `first` is the first with two cells.
    fn doubt(&self, index: usize, first: usize, from: usize) -> Option<&'static str> {
        let (top, rest) = self.rows[index..].split_first().filter(|it| !it.1.is_empty())?;
        let ends = |row: &Row<'a>| [row.cell(from), row.cell(from + 1)];
        let is_weighted = |row: &Row<'_>| !row.cell(from + 2).is_empty();
        let counts: Option<Vec<u64>> = top.filled().map(|it| top.cell(it).parse().ok()).collect();
        if let Some(counts) = counts {
            let highest = rest.iter().flat_map(ends).filter_map(|it| it.parse().ok()).max();
            let edges =
                LazyCell::new(|| self.table.rows(self.watch).skip(index + 1).count() as u64);
            let fits = |pair: [u64; 2]| pair[0] >= highest.unwrap_or(2) && pair[1] == *edges;
            let are_counts = match counts[..] {
                [one, other] => fits([one, other]) || fits([other, one]),
                [one, other, third] => fits([one, if one == other { third } else { other }]),
                _ => index < first && top.cells.len() == 1,
            };
            let is_unlike = rest.iter().all(|row| row.filled().count() != counts.len());
            if are_counts || index == first && is_unlike {
                return Some("the counts of the vertices and edges, or part of the graph");
            }
        }
        let kind = |name: &str| name.chars().next().map(|it| (it.is_numeric(), it.is_uppercase()));
        let is_unlike = rest.iter().all(|row| ends(row).map(kind) != ends(top).map(kind));
        let meets = |(at, row): (usize, &Row<'a>)| {
            rest[..at].iter().flat_map(ends).any(|it| ends(row).contains(&it))
        };
        let is_odd = match is_number(top.cell(from + 2)) || top.cell(from + 2).starts_with('{') {
            true => is_prose(top) && is_unlike,
            false if is_weighted(top) || rest.iter().all(is_weighted) => true,
            false if is_prose(top) => is_unlike || rest.iter().enumerate().any(meets),
            false => is_unlike && rest.iter().flat_map(ends).all(is_number),
        };
        let names_weights = is_among("weight", ends(top));
        (index == first && (is_odd || names_weights) && !self.recurs(index, [from, from + 1]))
            .then_some("a title, a header or an edge")
    }
}
