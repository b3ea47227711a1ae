//! A puzzle and its plain rules.
//!
//! Each row and column has a clue, which lists its runs of filled cells in order. Runs of one
//! colour need a gap between them; runs of different colours may touch. A colour is a number: 0 is
//! the background, and `n` is the `n`th ink of the palette.

use std::fmt;
use std::iter::repeat_n;

use unriddle_text::{InputError, counted, grouped};

use crate::Grid;

/// The most rows, and the most columns, that a puzzle may have.
pub const MAX_SIDE: usize = 1000;
/// The most colours that a puzzle may have, besides its background.
pub const MAX_INKS: usize = 64;

/// The colour of an empty cell.
pub(crate) const BACKGROUND: u8 = 0;

pub(crate) const WHITE: [u8; 3] = [0xff; 3];

/// A colour that cells are filled with: one entry of a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "colour")]
#[doc(alias = "color")]
pub struct Ink {
    pub(crate) symbol: char,
    pub(crate) rgb: [u8; 3],
}

impl Ink {
    /// The ink of a count that names no colour.
    pub(crate) const BLACK: Self = Self { symbol: '#', rgb: [0; 3] };

    /// How light `rgb` looks, from 0 to 255, by the weights of ITU-R BT.601.
    pub(crate) fn lightness(rgb: [u8; 3]) -> u32 {
        let [red, green, blue] = rgb.map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    }

    /// The character that stands for it in a grid's rows: `#` for plain black.
    pub fn symbol(self) -> char {
        self.symbol
    }

    /// Its red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        self.rgb
    }
}

/// One count of a clue: a block of neighbouring cells of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "block")]
pub struct Run {
    pub(crate) length: u32,
    pub(crate) colour: u8,
}

impl Run {
    /// How many cells it covers; at least one.
    pub fn length(self) -> usize {
        self.length as usize
    }

    /// Its colour, where 1 is the first ink of the palette.
    pub fn colour(self) -> usize {
        self.colour.into()
    }
}

/// A row or a column. Its index counts from 0, but it is displayed counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(formatter, "row {}", index + 1),
            Self::Column(index) => write!(formatter, "column {}", index + 1),
        }
    }
}

/// A puzzle's metadata: what its file says about it, besides the clues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "metadata")]
pub struct Credits {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) copyright: Option<String>,
    pub(crate) licence: Option<String>,
    pub(crate) catalogue: Option<String>,
}

impl Credits {
    /// The name of each credit that is given, and its text.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Self { title, author, copyright, licence, catalogue } = self;
        let names = ["title", "author", "copyright", "licence", "catalogue"];
        let texts = [title, author, copyright, licence, catalogue];
        names.into_iter().zip(texts).filter_map(|(name, text)| Some((name, text.as_deref()?)))
    }

    /// The credit that `name` stands for, in any of its spellings.
    pub(crate) fn named(&mut self, name: &str) -> Option<&mut Option<String>> {
        match name.to_ascii_lowercase().as_str() {
            "title" => Some(&mut self.title),
            "author" | "by" => Some(&mut self.author),
            "copyright" => Some(&mut self.copyright),
            "licence" | "license" => Some(&mut self.licence),
            "catalogue" => Some(&mut self.catalogue),
            _ => None,
        }
    }

    /// The puzzle's name.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Who made it.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// Its copyright notice.
    pub fn copyright(&self) -> Option<&str> {
        self.copyright.as_deref()
    }

    /// The terms on which it may be used.
    pub fn licence(&self) -> Option<&str> {
        self.licence.as_deref()
    }

    /// Where it is listed, and under what number.
    pub fn catalogue(&self) -> Option<&str> {
        self.catalogue.as_deref()
    }
}

/// The clues of a nonogram. They are well formed and within the limits, but they may contradict
/// each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rows: Vec<Vec<Run>>,
    columns: Vec<Vec<Run>>,
    palette: Vec<Ink>,
    /// The colour of an empty cell, where it is not white.
    background: Option<[u8; 3]>,
    credits: Credits,
    goal: Goal,
}

/// The cells of the answer that a puzzle's file carries. Puzzles that differ only in it are equal.
#[derive(Clone, Debug, Default, Eq)]
struct Goal(Option<Vec<u8>>);

impl PartialEq for Goal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Puzzle {
    /// A black-and-white puzzle from the lengths of its runs. An empty line is `[]` or `[0]`.
    pub fn new(
        rows: &[impl AsRef<[u32]>],
        columns: &[impl AsRef<[u32]>],
    ) -> Result<Self, InputError> {
        fn clues(lines: &[impl AsRef<[u32]>]) -> Vec<Vec<Run>> {
            let black = |&length: &u32| (length > 0).then_some(Run { length, colour: 1 });
            lines.iter().map(|line| line.as_ref().iter().filter_map(black).collect()).collect()
        }
        Self::in_black(clues(rows), clues(columns))
    }

    pub(crate) fn in_black(
        rows: Vec<Vec<Run>>,
        columns: Vec<Vec<Run>>,
    ) -> Result<Self, InputError> {
        Self::in_colour(rows, columns, vec![Ink::BLACK])
    }

    /// The caller vouches that every run's colour is in `palette`.
    pub(crate) fn in_colour(
        rows: Vec<Vec<Run>>,
        columns: Vec<Vec<Run>>,
        palette: Vec<Ink>,
    ) -> Result<Self, InputError> {
        check_side(rows.len(), "row")?;
        check_side(columns.len(), "column")?;
        debug_assert!((1..=MAX_INKS).contains(&palette.len()));
        let (background, credits, goal) = Default::default();
        Ok(Self { rows, columns, palette, background, credits, goal })
    }

    /// The same with these cells filled in its goal, row by row, if that meets the clues. Their colours follow
    /// from the rows' clues.
    pub(crate) fn with_goal(self, filled: impl Iterator<Item = bool>) -> Self {
        let mut colours =
            self.rows.iter().flatten().flat_map(|run| repeat_n(run.colour, run.length()));
        let cell = |is_filled| if is_filled { colours.next() } else { Some(BACKGROUND) };
        let size = self.width() * self.height();
        let cells: Option<Vec<u8>> = filled.take(size + 1).map(cell).collect();
        let fits =
            |it: &Vec<u8>| it.len() == size && self.is_solved_by(&Grid::new(&self, it.clone()));
        Self { goal: Goal(cells.filter(fits)), ..self }
    }

    /// The same without the answer that its file carried.
    #[must_use]
    pub fn without_goal(self) -> Self {
        Self { goal: Goal::default(), ..self }
    }

    /// The answer that its `.non` or XML file carried, if that meets the clues.
    pub fn goal(&self) -> Option<Grid> {
        Some(Grid::new(self, self.goal.0.clone()?))
    }

    pub(crate) fn with_credits(self, credits: Credits) -> Self {
        Self { credits, ..self }
    }

    pub(crate) fn on_background(self, rgb: Option<[u8; 3]>) -> Self {
        Self { background: rgb.filter(|&rgb| rgb != WHITE), ..self }
    }

    pub(crate) fn background(&self) -> Option<[u8; 3]> {
        self.background
    }

    /// The same puzzle with this title.
    #[must_use]
    pub fn with_title(mut self, title: &str) -> Self {
        self.credits.title = Some(title.to_owned());
        self
    }

    /// The same puzzle with this author.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.credits.author = Some(author.to_owned());
        self
    }

    /// The same puzzle with this licence.
    #[must_use]
    pub fn with_licence(mut self, licence: &str) -> Self {
        self.credits.licence = Some(licence.to_owned());
        self
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The rows' clues, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Run]> + Clone {
        self.rows.iter().map(Vec::as_slice)
    }

    /// The columns' clues, from the left.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Run]> + Clone {
        self.columns.iter().map(Vec::as_slice)
    }

    /// The inks that the clues use; at least one.
    pub fn palette(&self) -> &[Ink] {
        &self.palette
    }

    /// Its title, author and licence.
    pub fn credits(&self) -> &Credits {
        &self.credits
    }

    /// Whether `grid` has the puzzle's size and the runs of every clue.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        (grid.width(), grid.height()) == (self.width(), self.height())
            && grid.palette() == self.palette
            && self.lines().all(|line| grid.runs(line) == self.clue(line))
    }

    /// The rows and then the columns.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.height()).map(Line::Row).chain((0..self.width()).map(Line::Column))
    }

    /// The clue of `line`; empty if the puzzle has no such line.
    pub fn clue(&self, line: Line) -> &[Run] {
        match line {
            Line::Row(index) => self.rows.get(index),
            Line::Column(index) => self.columns.get(index),
        }
        .map_or(&[], Vec::as_slice)
    }

    /// The number of cells in `line`.
    pub(crate) fn length(&self, line: Line) -> usize {
        match line {
            Line::Row(_) => self.width(),
            Line::Column(_) => self.height(),
        }
    }

    /// The number of colours, counting the background.
    pub(crate) fn colours(&self) -> usize {
        self.palette.len() + 1
    }
}

/// The fewest cells that hold `clue`.
pub(crate) fn cells_needed(clue: &[Run]) -> u64 {
    let gaps = clue.windows(2).filter(|pair| pair[0].colour == pair[1].colour).count();
    clue.iter().map(|run| u64::from(run.length)).sum::<u64>() + gaps as u64
}

/// Refuses a number of rows or of columns that no puzzle may have.
pub(crate) fn check_side(count: usize, noun: &str) -> Result<(), InputError> {
    let found = || counted(count, noun);
    match count {
        0 => Err(InputError::new(format!("found {}; expected at least one", found()))),
        1..=MAX_SIDE => Ok(()),
        _ => Err(InputError::new(format!(
            "found {}, which is past the limit of {}",
            found(),
            grouped(MAX_SIDE)
        ))),
    }
}
