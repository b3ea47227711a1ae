//! Reads the moves that a person wrote down.

use unriddle_text::{InputError, Span, lines, listed, quoted};

use super::{LETTERS, Notation, WORDS};
use crate::Puzzle;
use crate::board::neighbours;

const ARROWS: [char; 4] = ['↑', '←', '→', '↓'];
const EXPECTED: &str = "a tile's number, or directions such as `R2 U L` or `right up`";

#[derive(Clone, Copy)]
enum Step {
    Tile(u32),
    /// A direction, and how many times.
    Way(usize, u32),
}

/// The tiles that `text` slides from the start of `puzzle`, and the notation that it was read in.
///
/// Directions are the tile's or the blank's as `notation` says, or else as a label such as `blank:`
/// does. With neither, the reading that is legal is taken, or the one that reaches the goal; if that
/// does not settle it, the error says so.
pub fn read_moves(
    text: &str,
    puzzle: &Puzzle,
    notation: Option<Notation>,
) -> Result<(Vec<u16>, Notation), InputError> {
    let (text, mut label) = (Text::read(text)?, notation.filter(|&it| it != Notation::Tiles));
    if let (Some(asked), Some((written, span))) = (label, text.label)
        && asked != written
    {
        let (found, asked) = (written.label(), asked.label());
        return Err(span.error(format!("found moves labelled as {found}; expected {asked}")));
    }
    label = label.or(text.label.map(|label| label.0));
    let read = |notation| play(&text.steps, puzzle, notation).map(|played| (played, notation));
    let chosen = match (text.steps.first(), label) {
        (None | Some((Step::Tile(_), _)), _) => read(Notation::Tiles),
        (_, Some(notation)) => read(notation),
        (Some((_, first)), None) => {
            match [Notation::TileDirections, Notation::BlankDirections].map(read) {
                [Ok(one), Ok(other)] if one.0.is_solved == other.0.is_solved => {
                    return Err(first.error(
                        "found directions that could be the tile's or the blank's; expected `tile:` \
                         or `blank:` before them, or --notation",
                    ));
                }
                [Ok(one), Ok(other)] => Ok(if one.0.is_solved { one } else { other }),
                [Ok(only), Err(_)] | [Err(_), Ok(only)] => Ok(only),
                [Err(one), Err(other)] => Err(if one.0 >= other.0 { one } else { other }),
            }
        }
    };
    chosen.map(|(played, notation)| (played.moves, notation)).map_err(|(_, error)| error)
}

struct Played {
    moves: Vec<u16>,
    is_solved: bool,
}

/// An error comes with the number of legal moves before it.
fn play(
    steps: &[(Step, Span<'_>)],
    puzzle: &Puzzle,
    notation: Notation,
) -> Result<Played, (usize, InputError)> {
    let (mut board, mut moves) = (puzzle.start().clone(), Vec::new());
    let (columns, cells) = (board.columns(), board.tiles().len());
    for &(step, span) in steps {
        let fault = |made: usize, found: String, expected: String| {
            (made, span.error(format!("found {found} as move {}{expected}", made + 1)))
        };
        match (step, notation) {
            (Step::Tile(tile), Notation::Tiles) => {
                if !u16::try_from(tile).is_ok_and(|tile| board.slide(tile)) {
                    let movable = listed(board.movable_tiles(), "or");
                    let expected = format!("; expected a tile next to the blank: {movable}");
                    return Err(fault(moves.len(), format!("tile {tile}"), expected));
                }
                moves.push(tile as u16);
            }
            (Step::Tile(_), _) | (Step::Way(..), Notation::Tiles) => {
                let expected = "; expected only tiles' numbers, or only directions".to_owned();
                return Err(fault(moves.len(), quoted(span.as_str()), expected));
            }
            (Step::Way(way, times), _) => {
                for _ in 0..times {
                    let (row, column) = board.blank();
                    let exits = neighbours(row * columns + column, columns, cells);
                    let tile = exits[notation.of_the_blank(way)].map(|cell| board.tiles()[cell]);
                    let Some(tile) = tile.filter(|&tile| board.slide(tile)) else {
                        let open =
                            (0..4).filter(|&way| exits[notation.of_the_blank(way)].is_some());
                        let expected = format!(
                            ", which leaves the board when read as {}; expected {}",
                            notation.label(),
                            listed(open.map(|way| LETTERS[way]), "or")
                        );
                        return Err(fault(moves.len(), LETTERS[way].to_string(), expected));
                    };
                    moves.push(tile);
                }
            }
        }
    }
    Ok(Played { moves, is_solved: puzzle.is_goal(&board) })
}

#[derive(Default)]
struct Text<'a> {
    label: Option<(Notation, Span<'a>)>,
    steps: Vec<(Step, Span<'a>)>,
}

impl<'a> Text<'a> {
    fn read(text: &'a str) -> Result<Self, InputError> {
        let mut this = Self::default();
        // A spreadsheet's error would pass for a comment, and hide the rest of its line.
        let is_error = |cell: &Span<'_>| {
            let text = cell.as_str();
            text == "#N/A"
                || text.starts_with('#')
                    && text.ends_with(['!', '?'])
                    && text.len() > 4
                    && text == text.to_uppercase()
        };
        if let Some(cell) = lines(text).flat_map(|line| line.split(is_gap)).find(is_error) {
            return Err(cell.unexpected(EXPECTED));
        }
        let lines = lines(text).map(|line| line.before('#')).filter(|line| !line.is_blank());
        let mut lines = lines.peekable();
        while let Some(mut line) = lines.next() {
            let may_be_a_heading = this.steps.is_empty();
            if let Some(colon) = line.as_str().find(':').filter(|_| may_be_a_heading) {
                this.note_label(line.slice(0..colon));
                line = line.after(colon + 1);
            }
            let mut words = line.split(is_gap).filter(|word| !word.is_empty());
            match words.try_for_each(|word| this.add(word)) {
                Err(_) if may_be_a_heading && lines.peek().is_some() && is_prose(line) => {
                    this.steps.clear();
                    this.note_label(line);
                }
                ended => ended?,
            }
        }
        if this.steps.is_empty() {
            return Err(InputError::new(format!("found no moves; expected {EXPECTED}")));
        }
        Ok(this)
    }

    fn note_label(&mut self, span: Span<'a>) {
        let words = span.as_str().trim().to_lowercase().replace('-', " ");
        if words.starts_with("blank") {
            self.label = Some((Notation::BlankDirections, span));
        } else if ["tile", "tiles"].contains(&&*words) || words.starts_with("tile direction") {
            self.label = Some((Notation::TileDirections, span));
        }
    }

    fn add(&mut self, word: Span<'a>) -> Result<(), InputError> {
        let text = word.as_str();
        if let Some(way) = WORDS.iter().position(|name| text.eq_ignore_ascii_case(name)) {
            self.steps.push((Step::Way(way, 1), word));
            return Ok(());
        }
        if let Ok(tile) = word.without_decimals().as_str().parse() {
            self.steps.push((Step::Tile(tile), word));
            return Ok(());
        }
        let mut rest = word;
        while let Some(letter) = rest.as_str().chars().next() {
            let is_named =
                |&way: &usize| [LETTERS[way], ARROWS[way]].contains(&letter.to_ascii_uppercase());
            let way = (0..4).find(is_named).ok_or_else(|| word.unexpected(EXPECTED))?;
            let after = &rest.as_str()[letter.len_utf8()..];
            let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
            let times = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
            let times =
                times.filter(|&times| times > 0).ok_or_else(|| word.unexpected(EXPECTED))?;
            let end = letter.len_utf8() + digits.len();
            self.steps.push((Step::Way(way, times), rest.slice(0..end)));
            rest = rest.after(end);
        }
        Ok(())
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;()[]'\"`".contains(character)
}

/// Whether a line that is no list of moves is a title, and not one with a slip in it.
fn is_prose(line: Span<'_>) -> bool {
    let is_foreign = |word: Span<'_>| Text::default().add(word).is_err();
    let foreign = line.words().filter(|&word| is_foreign(word));
    let letters = |word: Span<'_>| {
        word.as_str().chars().filter(|it| it.is_alphabetic() && !"udlrUDLR".contains(*it)).count()
    };
    line.reads_as_label()
        || 2 * foreign.clone().count() >= line.words().count()
            && foreign.map(letters).sum::<usize>() > 2
}
