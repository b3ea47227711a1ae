//! Writing puzzles in every format, and solutions in the two that other programs ask for.

use quick_xml::escape::escape;
use unriddle_text::{InputError, counted, inert, listed};

use super::{Format, dimacs, read, xml};
use crate::colours::{code, letters};
use crate::puzzle::{BACKGROUND, WHITE};
use crate::{Grid, Ink, Puzzle, Run};

/// A puzzle in one format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// What a file of such puzzles begins with.
    pub opening: &'static str,
    /// The puzzle, ending in a newline. That of a tournament lacks its line `$n`.
    pub body: String,
    /// What stands between two puzzles, if a file can hold several.
    pub divider: Option<&'static str>,
    /// What the file ends with.
    pub closing: &'static str,
    /// What the puzzle has and the format has no place for, such as `author` or `colour`.
    pub dropped: Vec<&'static str>,
}

impl Puzzle {
    /// The text of a file that holds this puzzle, with the credits that `format` has a place for.
    /// Fails if the format cannot hold the clues, as `.nin` cannot hold several colours.
    pub fn write(&self, format: Format) -> Result<String, InputError> {
        write(self, format).map(|written| written.whole(format))
    }

    /// Whether `other` has the same runs, in colours that pair off with these.
    fn has_clues_of(&self, other: &Self) -> bool {
        let mut partners = vec![None; self.colours()];
        let mut is_same = |(own, other): (&Run, &Run)| {
            own.length == other.length
                && *partners[own.colour()].get_or_insert(other.colour) == other.colour
        };
        (self.width(), self.height()) == (other.width(), other.height())
            && self.lines().map(|line| (self.clue(line), other.clue(line))).all(|(own, other)| {
                own.len() == other.len() && own.iter().zip(other).all(&mut is_same)
            })
    }
}

impl Written {
    fn whole(&self, format: Format) -> String {
        let number = if format == Format::Tournament { "$1\n" } else { "" };
        [self.opening, number, &self.body, self.closing].concat()
    }
}

/// Writes `puzzle`, and reads it back to be sure of it.
pub fn write(puzzle: &Puzzle, format: Format) -> Result<Written, InputError> {
    let dropped = dropped(puzzle, format)?;
    let has_letters = has_colour(format) || puzzle.palette().len() > 1;
    let letters = if has_letters { letters(puzzle.palette()) } else { vec![None] };
    let writer = Writer { puzzle, letters };
    let (width, height) = (puzzle.width(), puzzle.height());
    let [rows, columns] =
        writer.sides(|counts| if counts.is_empty() { "0".into() } else { counts.join(" ") });
    let (body, divider) = match format {
        Format::Non => (writer.non(), Some("====\n")),
        Format::Xml => (writer.xml(), Some("")),
        Format::Json => (writer.json(), Some("")),
        Format::Prolog => (writer.prolog(), Some("\n")),
        Format::Tournament => {
            let [rows, columns] = writer.sides(|counts| counts.join("\t"));
            (columns + &rows, Some(""))
        }
        Format::Cnf => (dimacs::write(puzzle)?, None),
        Format::Olsak => (writer.olsak(), None),
        Format::Csv => (writer.csv(), None),
        Format::Nin => (format!("{width} {height}\n{rows}{columns}"), None),
        Format::Mk => (format!("{height} {width}\n{rows}#\n{columns}"), None),
        Format::Cwd => (format!("{height}\n{width}\n{rows}\n{columns}"), None),
    };
    let (opening, closing) = match format {
        Format::Xml => {
            ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<puzzleset>\n", "</puzzleset>\n")
        }
        _ => ("", ""),
    };
    let written = Written { opening, body, divider, closing, dropped };
    let read_back = || read(&written.whole(format), Some(format)).single();
    if format != Format::Cnf && !read_back().is_ok_and(|it| puzzle.has_clues_of(&it)) {
        return Err(InputError::new(format!(
            "written as {format}, this puzzle would be read back as another; choose another format"
        )));
    }
    Ok(written)
}

fn has_colour(format: Format) -> bool {
    matches!(format, Format::Non | Format::Xml | Format::Olsak | Format::Csv | Format::Json)
}

/// What `format` leaves out, or an error if that would be part of the clues.
fn dropped(puzzle: &Puzzle, format: Format) -> Result<Vec<&'static str>, InputError> {
    if !has_colour(format) && format != Format::Cnf && puzzle.palette().len() > 1 {
        return Err(InputError::new(format!(
            "this puzzle has {}, and {format} has only black; expected {}",
            counted(puzzle.palette().len(), "colour"),
            listed(Format::ALL.iter().filter(|&&it| has_colour(it)), "or")
        )));
    }
    if format == Format::Tournament && puzzle.width() != puzzle.height() {
        return Err(InputError::new(format!(
            "this puzzle is {} by {}, and a tournament file holds only square ones",
            puzzle.width(),
            puzzle.height()
        )));
    }
    let has_credits = has_colour(format) || format == Format::Prolog;
    let is_number = |text: &str| format == Format::Tournament && text.starts_with('$');
    let credits = puzzle.credits().given().filter(|it| !has_credits && !is_number(it.1));
    let loses_ink =
        !has_colour(format) && puzzle.palette().iter().any(|it| it.rgb != Ink::BLACK.rgb);
    let loses_paper =
        puzzle.background().is_some() && (format == Format::Non || !has_colour(format));
    let loses_goal = !matches!(format, Format::Non | Format::Xml) && puzzle.goal().is_some();
    let others = [(loses_ink, "colour"), (loses_paper, "background colour"), (loses_goal, "goal")];
    let others = others.into_iter().filter_map(|(is_lost, name)| is_lost.then_some(name));
    Ok(credits.map(|credit| credit.0).chain(others).collect())
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    letters: Vec<Option<char>>,
}

impl Writer<'_> {
    fn counts(&self, clue: &[Run]) -> Vec<String> {
        let count = |run: &Run| match self.letters[run.colour() - 1] {
            Some(letter) => format!("{}{letter}", run.length),
            None => run.length.to_string(),
        };
        clue.iter().map(count).collect()
    }

    /// The rows and the columns, with a line for each clue.
    fn sides(&self, line: impl Fn(Vec<String>) -> String) -> [String; 2] {
        let line = |clue| line(self.counts(clue)) + "\n";
        [self.puzzle.rows().map(line).collect(), self.puzzle.columns().map(line).collect()]
    }

    /// The rows and the columns, each as a list of lists.
    fn lists(&self) -> [String; 2] {
        let item = |count: String| match count.ends_with(|it: char| it.is_ascii_digit()) {
            true => count,
            false => format!("\"{count}\""),
        };
        let list = |counts: Vec<String>| {
            format!("[{}]", counts.into_iter().map(item).collect::<Vec<_>>().join(","))
        };
        self.sides(list).map(|side| format!("[{}]", side.trim_end().replace('\n', ",")))
    }

    /// The inks that have a letter, with it.
    fn lettered(&self) -> impl Iterator<Item = (char, Ink)> {
        self.letters
            .iter()
            .zip(self.puzzle.palette())
            .filter_map(|(letter, &ink)| Some(((*letter)?, ink)))
    }

    /// The credits by name, each on one line.
    fn credits(&self) -> impl Iterator<Item = (&'static str, String)> {
        let is_banned = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
        self.puzzle.credits().given().map(move |(name, text)| (name, text.replace(is_banned, " ")))
    }

    fn non(&self) -> String {
        let credit = |(name, text): (&str, String)| {
            let key = name.replace("author", "by").replace("licence", "license");
            format!("{key} \"{}\"\n", text.replace('&', "&amp;").replace('"', "&quot;"))
        };
        let colour = |(letter, ink): (char, Ink)| format!("color {letter} {}\n", code(ink.rgb));
        let [rows, columns] =
            self.sides(|counts| if counts.is_empty() { "0".into() } else { counts.join(",") });
        let cell = |&colour: &u8| match colour {
            BACKGROUND => '0',
            _ => self.letters[usize::from(colour) - 1].unwrap_or('1'),
        };
        let goal = self.puzzle.goal().map_or_else(String::new, |grid| {
            format!("\ngoal \"{}\"\n", String::from_iter(grid.cells().iter().map(cell)))
        });
        format!(
            "{}width {}\nheight {}\n{}\nrows\n{rows}\ncolumns\n{columns}{goal}",
            self.credits().map(credit).collect::<String>(),
            self.puzzle.width(),
            self.puzzle.height(),
            self.lettered().map(colour).collect::<String>(),
        )
    }

    fn olsak(&self) -> String {
        let credit = |(name, text): (&str, String)| {
            format!("{}{}: {text}\n", name[..1].to_uppercase(), &name[1..])
        };
        let mut text: String = self.credits().map(credit).collect();
        if self.puzzle.palette() != [Ink::BLACK] || self.puzzle.background().is_some() {
            text += &format!("#d\n   0:.   {}\n", code(self.puzzle.background().unwrap_or(WHITE)));
            for (letter, ink) in self.letters.iter().zip(self.puzzle.palette()) {
                text +=
                    &format!("   {}:{}   {}\n", letter.unwrap_or('1'), ink.symbol, code(ink.rgb));
            }
        }
        let [rows, columns] = self.sides(|counts| counts.join(" "));
        format!("{text}: rows\n{rows}: columns\n{columns}: end\n")
    }

    fn xml(&self) -> String {
        let name = |letter: Option<char>| letter.map_or("black".to_owned(), String::from);
        let element = |wanted: &str, tag: &str, prefix: &str| {
            let credit = self.credits().find(|credit| credit.0 == wanted);
            credit
                .map(|it| format!("<{tag}>{prefix}{}</{tag}>\n", escape(it.1)))
                .unwrap_or_default()
        };
        let colour = |name: &str, symbol: char, rgb| {
            let symbol = escape(symbol.to_string());
            format!("<color name=\"{name}\" char=\"{symbol}\">{}</color>\n", &code(rgb)[1..])
        };
        let background = if self.puzzle.background().is_some() { "background" } else { "white" };
        let mut text = format!(
            "<puzzle type=\"grid\" defaultcolor=\"black\" backgroundcolor=\"{background}\">\n"
        );
        text += &element("catalogue", "id", "");
        text.extend(["title", "author", "copyright"].map(|credit| element(credit, credit, "")));
        text += &colour(background, '.', self.puzzle.background().unwrap_or(WHITE));
        text += &colour("black", Ink::BLACK.symbol, Ink::BLACK.rgb);
        text.extend(
            self.lettered().map(|(letter, ink)| colour(&name(Some(letter)), ink.symbol, ink.rgb)),
        );
        let count = |run: &Run| match self.letters[run.colour() - 1] {
            Some(letter) => format!("<count color=\"{letter}\">{}</count>", run.length),
            None => format!("<count>{}</count>", run.length),
        };
        let line =
            |clue: &[Run]| format!("<line>{}</line>\n", clue.iter().map(count).collect::<String>());
        let goal = self.puzzle.goal().map_or_else(String::new, |grid| {
            let image = escape(grid.rows().join("|\n|"));
            format!("<solution type=\"goal\"><image>\n|{image}|\n</image></solution>\n")
        });
        format!(
            "{text}<clues type=\"columns\">\n{}</clues>\n<clues type=\"rows\">\n{}</clues>\n{goal}{}</puzzle>\n",
            self.puzzle.columns().map(line).collect::<String>(),
            self.puzzle.rows().map(line).collect::<String>(),
            element("licence", "note", xml::LICENCE)
        )
    }

    fn json(&self) -> String {
        let pair = |key: &str, text: &str| format!("\"{key}\":{}", serde_json::Value::from(text));
        let mut pairs: Vec<String> = self.credits().map(|(name, text)| pair(name, &text)).collect();
        let colours: Vec<String> = self
            .lettered()
            .map(|(letter, ink)| pair(&letter.to_string(), &code(ink.rgb)))
            .collect();
        pairs.extend(
            (!colours.is_empty()).then(|| format!("\"colours\":{{{}}}", colours.join(","))),
        );
        pairs.extend(self.puzzle.background().map(|rgb| pair("background", &code(rgb))));
        let [rows, columns] = self.lists();
        pairs.extend([format!("\"rows\":{rows}"), format!("\"columns\":{columns}")]);
        format!("{{{}}}\n", pairs.join(","))
    }

    fn prolog(&self) -> String {
        let credits: String =
            self.credits().map(|(name, text)| format!("% {name}: {text}\n")).collect();
        let [rows, columns] = self.lists();
        format!("{credits}Rows = {rows},\nColumns = {columns}.\n")
    }

    fn csv(&self) -> String {
        let cells =
            |clue| Some(self.counts(clue)).filter(|it| !it.is_empty()).unwrap_or(vec!["0".into()]);
        let rows: Vec<Vec<String>> = self.puzzle.rows().map(cells).collect();
        let columns: Vec<Vec<String>> = self.puzzle.columns().map(cells).collect();
        let [left, top] =
            [&rows, &columns].map(|side| side.iter().map(Vec::len).max().unwrap_or(1));
        let credit = |(name, text): (&str, String)| {
            format!("{name},\"{}\"\n", inert(text.trim()).replace('"', "\"\""))
        };
        let mut text: String = self.credits().map(credit).collect();
        text.extend(
            self.lettered().map(|(letter, ink)| format!("colour,{letter},{}\n", code(ink.rgb))),
        );
        text.extend(self.puzzle.background().map(|rgb| format!("background,{}\n", code(rgb))));
        for level in 0..top {
            let counts: Vec<&str> = (columns.iter())
                .map(|clue| (level + clue.len()).checked_sub(top).map_or("", |index| &clue[index]))
                .collect();
            text += &format!("{}{}\n", ",".repeat(left), counts.join(","));
        }
        for clue in rows {
            let (before, after) = (",".repeat(left - clue.len()), ",".repeat(columns.len()));
            text += &format!("{before}{}{after}\n", clue.join(","));
        }
        text
    }
}

/// A solution as a tournament's answer has it under `$n`: rows of `0` and `1`, split by tabs.
pub fn tournament_grid(grid: &Grid) -> Result<String, InputError> {
    if grid.palette().len() > 1 {
        return Err(InputError::new(format!(
            "this puzzle has {}, and a tournament's answer has only black; expected prolog",
            counted(grid.palette().len(), "colour")
        )));
    }
    let row = |cells: &[u8]| cells.iter().map(u8::to_string).collect::<Vec<_>>().join("\t") + "\n";
    Ok(grid.cells().chunks(grid.width()).map(row).collect())
}

/// A solution as a Prolog list of rows. A cell is `' '`, `x` for black, or its ink's symbol in quotes.
pub fn prolog_grid(grid: &Grid) -> String {
    let cell = |&colour: &u8| match grid.symbol(colour) {
        _ if colour == BACKGROUND => "' '".to_owned(),
        '#' => "x".to_owned(),
        // In quotes, `x` would be the same atom as black.
        'x' => "'ink x'".to_owned(),
        symbol @ ('\'' | '\\') => format!("'\\{symbol}'"),
        symbol => format!("'{symbol}'"),
    };
    let row = |cells: &[u8]| format!("[{}]", cells.iter().map(cell).collect::<Vec<_>>().join(","));
    format!("[{}]\n", grid.cells().chunks(grid.width()).map(row).collect::<Vec<_>>().join(",\n "))
}
