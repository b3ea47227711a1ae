//! Boards drawn as rows of symbols: a row to a line, or on one line with `/` between rows.

use unriddle_text::{Block, DELIMITERS, Entry, InputError, Span, head};

use super::Found;
use super::sketch::{Ruler, Sketch};

/// The board of a block, or a board for each line if its first line is a whole one with `/`.
pub fn read(block: Block<'_>) -> impl Iterator<Item = Entry<Found<'_>>> {
    let is_inline = block.first().as_str().contains('/');
    let drawn = (!is_inline).then(|| board(block.first(), block.rows()));
    let inline = is_inline.then(|| block.rows().map(|line| board(line, inline_rows(line))));
    let mut title = block.title();
    let boards = drawn.into_iter().chain(inline.into_iter().flatten());
    boards.map(move |board| Entry::new(title.take(), board))
}

/// The rows between the slashes of `line`. If every slash has a space on each side, the one after
/// it is no indentation.
fn inline_rows(line: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    let line = line.slice(0..line.as_str().trim_end().trim_end_matches('/').len());
    let is_spaced = line.as_str().matches(" / ").count() == line.as_str().matches('/').count();
    let rows = line.split(|character| character == '/').enumerate();
    rows.map(move |(index, row)| row.after(usize::from(is_spaced && index > 0)))
}

fn board<'a>(
    start: Span<'a>,
    rows: impl Iterator<Item = Span<'a>> + Clone,
) -> Result<Found<'a>, InputError> {
    // The first pass keeps to the limits, so that nothing else looks through an oversized input.
    let mut by_character = Sketch::default();
    for row in rows.clone() {
        let opening = row.slice(0..head(row.as_str()).len());
        if opening.as_str().len() < row.as_str().len() {
            Sketch::default().add_row(row.unpadded(), character_positions(opening))?;
        }
        by_character.add_row(row.unpadded(), character_positions(row))?;
    }
    if !rows.clone().any(skips_a_cell) {
        return by_character.into_board(start.unpadded(), Ruler::Characters);
    }
    let mut by_cell = Sketch::default();
    for row in rows {
        if by_character.is_ragged() && is_indented_by_spaces(row) {
            return Err(row.error(
                "found a row indented by spaces among rows placed by tabs or empty cells; \
                 expected one way or the other",
            ));
        }
        by_cell.add_row(row.unpadded(), cell_positions(row))?;
    }
    by_cell.into_board(start.unpadded(), Ruler::Cells)
}

/// Whether a spreadsheet's empty cell comes before one of the row's symbols.
fn skips_a_cell(row: Span<'_>) -> bool {
    row.as_str().contains(DELIMITERS)
        && row.cells().skip_while(|cell| !cell.is_empty()).any(|cell| !cell.is_empty())
}

fn is_indented_by_spaces(row: Span<'_>) -> bool {
    row.as_str().starts_with(' ') && !row.as_str().contains(DELIMITERS)
}

/// The symbols of a word. Among other words, a spreadsheet's `1.0` is one symbol and not three.
fn symbols(word: Span<'_>, has_company: bool) -> impl Iterator<Item = Span<'_>> {
    let is_number = has_company && matches!(word.as_str(), "1.0" | "0.0");
    let characters = word.characters().filter(move |_| !is_number).map(|(_, symbol)| symbol);
    characters.chain(is_number.then_some(word))
}

fn has_several_words(row: Span<'_>) -> bool {
    row.words().nth(1).is_some()
}

/// Each symbol, and how many characters of the row come before it.
fn character_positions(row: Span<'_>) -> impl Iterator<Item = (Span<'_>, usize)> {
    let has_company = has_several_words(row);
    let (mut bytes, mut characters) = (0, 0);
    row.words().flat_map(move |word| symbols(word, has_company)).map(move |symbol| {
        let offset = symbol.offset_in(row.as_str());
        characters += row.as_str()[bytes..offset].chars().count();
        bytes = offset;
        (symbol, characters)
    })
}

/// Each symbol, and how many symbols and empty cells come before it.
fn cell_positions(row: Span<'_>) -> impl Iterator<Item = (Span<'_>, usize)> {
    let has_company = has_several_words(row);
    let with_empty = move |cell| symbols(cell, has_company).chain(cell.is_empty().then_some(cell));
    row.cells().flat_map(with_empty).zip(0..).filter(|(symbol, _)| !symbol.is_empty())
}
