//! The XML of webpbn.com: a `puzzleset` of puzzles, each with its colours and its clues or its goal.
//!
//! `defaultcolor` is the colour of a bare `count`, and `backgroundcolor` that of an empty cell. Black
//! and white need no declaration.

use unriddle_text::{Entry, InputError, Span, counted, quoted};

use super::clipped;
use super::clue::{BLOTTED, TRIDDLER, count, push_run};
use super::inks::rgb;
use super::xml_tree::{Element, Elements};
use crate::puzzle::{BACKGROUND, WHITE, check_side};
use crate::{Credits, Grid, Ink, MAX_INKS, Puzzle, Run, colours};

/// What begins the `note` that holds a licence, for which the format has no element.
pub(super) const LICENCE: &str = "Licence: ";

pub(super) fn opens(line: Span<'_>) -> bool {
    let starts = |with: &str| {
        line.as_str().get(..with.len()).is_some_and(|start| start.eq_ignore_ascii_case(with))
    };
    ["<?xml", "<puzzle", "<!DOCTYPE pbn"].into_iter().any(starts)
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Entry<Puzzle>> + Send {
    let mut shared = Credits::default();
    Elements::new(text).filter_map(move |element| {
        let element = match element {
            Ok(element) => element,
            Err(error) => return Some(Entry::new(None, Err(error))),
        };
        match element.name.as_str() {
            "puzzle" => {
                let credits = credits(&element, &shared);
                let title = credits.title.clone();
                return Some(Entry::new(
                    title,
                    puzzle(&element).map(|it| it.with_credits(credits)),
                ));
            }
            "author" => shared.author = words(&element),
            "copyright" => shared.copyright = words(&element),
            "title" | "source" | "id" | "authorid" | "description" | "note" => {}
            other => {
                let message = format!("found the element {}; expected `puzzle`", quoted(other));
                return Some(Entry::new(None, Err(element.error(message))));
            }
        }
        None
    })
}

fn words(element: &Element) -> Option<String> {
    let words: Vec<&str> = clipped(element.text.trim()).split_ascii_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn credits(puzzle: &Element, shared: &Credits) -> Credits {
    let own = |name| puzzle.children(name).find_map(words);
    let mut notes = puzzle.children("note").filter_map(words);
    Credits {
        title: own("title"),
        author: own("author").or_else(|| shared.author.clone()),
        copyright: own("copyright").or_else(|| shared.copyright.clone()),
        licence: notes.find_map(|note| note.strip_prefix(LICENCE).map(str::to_owned)),
        catalogue: own("id"),
    }
}

fn puzzle(element: &Element) -> Result<Puzzle, InputError> {
    match element.attribute("type").map(str::to_ascii_lowercase).as_deref() {
        None | Some("grid") => {}
        Some("triddler") => return Err(element.error(TRIDDLER)),
        Some(other) => {
            return Err(element.error(format!("found the type {}; expected `grid`", quoted(other))));
        }
    }
    let mut palette = Palette::of(element)?;
    let has_type = |child: &Element, kind: &str| {
        child.attribute("type").unwrap_or("goal").eq_ignore_ascii_case(kind)
    };
    let [rows, columns] =
        ["rows", "columns"].map(|kind| element.children("clues").find(|it| has_type(it, kind)));
    let goals = element.children("solution").filter(|solution| has_type(solution, "goal"));
    let image = goals.flat_map(|goal| goal.children("image")).next();
    let puzzle = match (rows, columns, image) {
        (Some(rows), Some(columns), _) => {
            let (rows, columns) = (palette.clues(rows, "row")?, palette.clues(columns, "column")?);
            Puzzle::in_colour(rows, columns, palette.inks())?
        }
        (_, _, Some(image)) => palette.picture(image)?.puzzle(),
        _ => {
            let missing = if rows.is_none() { "rows" } else { "columns" };
            return Err(element.error(format!(
                "found no clues for the {missing}; expected `<clues type=\"{missing}\">` or a goal"
            )));
        }
    };
    let goal = image.and_then(|image| palette.picture(image).ok());
    let puzzle = puzzle.with_goal(goal.iter().flat_map(Grid::cells).map(|&it| it != BACKGROUND));
    let background = palette.declared.iter().find(|colour| colour.name == palette.background);
    Ok(puzzle.on_background(background.map(|colour| colour.rgb)))
}

struct Colour {
    name: String,
    character: Option<char>,
    rgb: [u8; 3],
    /// Its place in the palette, once it has been used.
    number: Option<u8>,
}

struct Palette {
    declared: Vec<Colour>,
    used: Vec<Ink>,
    default: String,
    background: String,
}

impl Palette {
    fn of(puzzle: &Element) -> Result<Self, InputError> {
        let mut declared = Vec::new();
        for element in puzzle.children("color") {
            let name = element.attribute("name").unwrap_or_default().to_owned();
            let rgb = rgb(element.text.trim()).ok_or_else(|| {
                let found = quoted(element.text.trim());
                element.error(format!("found {found}; expected a colour such as `cc0000`"))
            })?;
            // A background, and a black and a white that go unused, are no inks.
            if declared.len() == MAX_INKS + 3 {
                return Err(too_many(element));
            }
            let character = element.attribute("char").and_then(|it| it.parse().ok());
            declared.push(Colour { name, character, rgb, number: None });
        }
        for (name, character, rgb) in [("white", '.', WHITE), ("black", 'X', Ink::BLACK.rgb)] {
            let character = Some(character);
            declared.push(Colour { name: name.to_owned(), character, rgb, number: None });
        }
        let named = |attribute, usual| puzzle.attribute(attribute).unwrap_or(usual).to_owned();
        let (default, background) =
            (named("defaultcolor", "black"), named("backgroundcolor", "white"));
        Ok(Self { declared, used: Vec::new(), default, background })
    }

    fn inks(&self) -> Vec<Ink> {
        if self.used.is_empty() { vec![Ink::BLACK] } else { self.used.clone() }
    }

    /// The number of the declared colour at `index`.
    fn number(&mut self, index: usize, place: &Element) -> Result<u8, InputError> {
        let colour = &mut self.declared[index];
        if colour.name == self.background {
            return Ok(BACKGROUND);
        }
        if let Some(number) = colour.number {
            return Ok(number);
        }
        if self.used.len() == MAX_INKS {
            return Err(too_many(place));
        }
        self.used.push(colours::ink(colour.rgb, colour.character, &self.used));
        Ok(*colour.number.insert(self.used.len() as u8))
    }

    fn clues(&mut self, clues: &Element, noun: &str) -> Result<Vec<Vec<Run>>, InputError> {
        only(clues, "line")?;
        check_side(clues.children("line").count(), noun).map_err(|it| clues.error(it.message()))?;
        clues.children("line").map(|line| self.clue(line)).collect()
    }

    fn clue(&mut self, line: &Element) -> Result<Vec<Run>, InputError> {
        only(line, "count")?;
        let mut clue = Vec::new();
        for element in line.children("count") {
            let placed = |error: InputError| element.error(error.message());
            let word = Span::new(element.text.trim(), 1);
            let length = count(word).map_err(placed)?;
            if length == 0 {
                return Err(element.error(format!("{BLOTTED} (an empty line is `<line/>`)")));
            }
            let name = element.attribute("color").unwrap_or(&self.default);
            let refusal = |why| element.error(format!("found the colour {}, {why}", quoted(name)));
            if name == self.background {
                return Err(refusal("which is the background; expected that of a run"));
            }
            let index = self.declared.iter().position(|colour| colour.name == name);
            let index = index.ok_or_else(|| refusal("which no `color` element declares"))?;
            let run = Run { length, colour: self.number(index, element)? };
            push_run(&mut clue, run, word).map_err(placed)?;
        }
        Ok(clue)
    }

    /// Reads rows such as `|.X.|`.
    fn picture(&mut self, image: &Element) -> Result<Grid, InputError> {
        let has_space = self.declared.iter().any(|it| it.character == Some(' '));
        let is_cell = move |it: &char| !it.is_whitespace() || has_space && *it == ' ';
        let rows = || image.text.split('|').skip(1).step_by(2).map(|it| it.chars().filter(is_cell));
        let width = rows().next().map_or(0, Iterator::count);
        let sides = check_side(rows().count(), "row").and(check_side(width, "column"));
        sides.map_err(|error| image.error(error.message()))?;
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(rows()) {
            let refusal = |found: String, expected: String| {
                image.error(format!(
                    "found {found} in row {number} of this image; expected {expected}"
                ))
            };
            if row.clone().count() != width {
                return Err(refusal(counted(row.count(), "cell"), width.to_string()));
            }
            for character in row {
                let index = self.declared.iter().position(|it| it.character == Some(character));
                let index = index.ok_or_else(|| {
                    refusal(quoted(&character.to_string()), "a colour's `char`".to_owned())
                })?;
                cells.push(self.number(index, image)?);
            }
        }
        Ok(Grid::painted(width, cells, self.inks()))
    }
}

/// Refuses whatever else `parent` holds, which would otherwise vanish.
fn only(parent: &Element, name: &str) -> Result<(), InputError> {
    parent.stray(name).map_or(Ok(()), |found| {
        Err(parent.error(format!("found {} here; expected only `<{name}>`", quoted(&found))))
    })
}

fn too_many(place: &Element) -> InputError {
    place.error(format!("this puzzle is past the limit of {MAX_INKS} colours"))
}
