//! A book of puzzles, as a PDF that a printer accepts.
//!
//! Each puzzle is first checked and graded by itself, which gives an [`Entry`]. Once all are known they are
//! sorted and given their places (`plan`), and only then drawn (`pages`), each at its true size. Nothing is
//! scaled afterwards, so lines and type keep to the least sizes in `press`.

mod entry;
mod figure;
mod front;
mod key;
mod pages;
mod plan;
mod press;

use unriddle_draw::pdf::{Metadata, Writer};
use unriddle_draw::{FontFile, Fonts};
use unriddle_search::sort_by_key;
use unriddle_text::{counted, listed, quoted};

pub use self::entry::Entry;
use self::plan::Plan;
pub use self::press::{Geometry, INCH, MILLIMETRE};

/// A point or a size, in points: across, then down.
type Pair = (f64, f64);

/// The most puzzles or characters that a warning names.
const MOST_NAMED: usize = 8;

/// The order of a book's puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// A section for each grade, in which the difficulty rises.
    Difficulty,
    /// By the number of cells.
    Size,
    /// As they were given.
    #[default]
    Input,
}

/// How a book is laid out.
#[derive(Clone)]
pub struct Style {
    /// Its paper and margins.
    pub geometry: Geometry,
    /// The puzzles on a page. Without it, as many share one as stay large enough for a pencil.
    pub per_page: Option<usize>,
    /// Their order.
    pub order: Order,
    /// With this or an author, it has a title page and the rules.
    pub title: Option<String>,
    /// Its author.
    pub author: Option<String>,
    /// Whether a title stands at its puzzle, and not only at its answer.
    pub shows_titles: bool,
    /// Whether the puzzles' own grids are filled in.
    pub is_filled: bool,
    /// Whether the answers follow the puzzles.
    pub has_answers: bool,
    /// Whether the file has bookmarks and metadata.
    pub has_bookmarks: bool,
    /// The font of all the text that it has characters for.
    pub font: Option<FontFile>,
}

/// A finished PDF.
pub struct Book {
    /// The file.
    pub bytes: Vec<u8>,
    /// The number of its pages.
    pub pages: usize,
    /// What whoever prints it should know.
    pub warnings: Vec<String>,
}

impl Style {
    fn has_front(&self) -> bool {
        self.title.is_some() || self.author.is_some()
    }

    /// The PDF of `entries`, of which there is at least one. It fails for a damaged font, and as
    /// [`Self::check_scripts`] does.
    pub fn book(&self, mut entries: Vec<Entry>) -> Result<Book, String> {
        self.check_scripts(&entries)?;
        match self.order {
            Order::Difficulty => sort_by_key(&mut entries, |it| (it.rank(), it.cells())),
            Order::Size => sort_by_key(&mut entries, |it| (it.cells(), it.rank())),
            Order::Input => {}
        }
        let fonts = Fonts::new(self.font.as_ref());
        let (plan, mut writer) =
            (Plan::new(self, &fonts, &entries), Writer::new(self.font.as_ref()));
        for number in 1..=plan.pages.len() {
            let layer = writer.layer(&plan.page(number));
            writer.page(plan.frame.paper, &[layer]);
        }
        let mut metadata = Metadata { has_facing_pages: !plan.is_lone, ..Metadata::default() };
        if self.has_bookmarks {
            let own = entries[0].title.as_deref().filter(|_| plan.is_lone && self.shows_titles);
            (metadata.title, metadata.author) =
                (self.title.as_deref().or(own), self.author.as_deref());
            metadata.bookmarks = plan.bookmarks();
        }
        let mut warnings = self.lacking(&fonts, &entries);
        if !plan.is_lone {
            warnings.extend(cramped(&plan).into_iter().chain(repeated(&entries)));
        }
        warnings.extend(self.geometry.warnings(plan.pages.len(), self.has_front()));
        Ok(Book { bytes: writer.finish(&metadata)?, pages: plan.pages.len(), warnings })
    }

    /// The SVG file of the page that `entry` has when it stands alone.
    pub fn page(&self, entry: &Entry) -> String {
        let (style, fonts) = (self.alone(), Fonts::new(self.font.as_ref()));
        let title = entry.title.as_deref().filter(|_| self.shows_titles).unwrap_or("Puzzle");
        Plan::new(&style, &fonts, std::slice::from_ref(entry)).page(1).finish_page(title)
    }

    fn alone(&self) -> Self {
        Self { title: None, author: None, ..self.clone() }
    }

    /// What whoever prints `entry` should know, in a PDF or not.
    pub fn warnings(&self, entry: &Entry, is_pdf: bool) -> Vec<String> {
        let (entries, fonts) = (std::slice::from_ref(entry), Fonts::new(self.font.as_ref()));
        let style = self.alone();
        let mut warnings = if is_pdf { style.lacking(&fonts, entries) } else { Vec::new() };
        let cell = Plan::new(&style, &fonts, entries).cells().next().map_or(0.0, |it| it.1);
        warnings.extend(figure::is_cramped(cell).then(|| {
            let width = cell / MILLIMETRE;
            format!("its cells are {width:.1} mm wide on this paper, and its clues under 7 points")
        }));
        warnings
    }

    /// The titles and credits that a PDF of `entries` shows.
    fn texts(&self, entries: &[Entry]) -> Vec<String> {
        let has_titles = self.shows_titles || self.has_answers;
        let mut texts: Vec<_> =
            [&self.title, &self.author].into_iter().flatten().cloned().collect();
        for entry in entries {
            texts.extend(entry.title.clone().filter(|_| has_titles));
            texts.push(entry.credit_line(None));
        }
        texts
    }

    /// Refuses text that a PDF would set wrongly, since it is set from left to right, a glyph for each character.
    pub fn check_scripts(&self, entries: &[Entry]) -> Result<(), String> {
        match self.texts(entries).iter().find(|text| text.contains(needs_shaping)) {
            Some(text) => Err(format!(
                "a PDF cannot show {}, whose script runs from right to left or joins its letters; \
                 write it in another script, or render an SVG",
                quoted(text)
            )),
            None => Ok(()),
        }
    }

    /// A warning of the characters that no font has.
    fn lacking(&self, fonts: &Fonts<'_>, entries: &[Entry]) -> Vec<String> {
        let lacking = fonts.lacking(&self.texts(entries).concat());
        if lacking.is_empty() {
            return Vec::new();
        }
        let result = if lacking.len() == 1 { "prints as a box" } else { "print as boxes" };
        let lacking = some_of(lacking.iter().map(|it| quoted(&it.to_string())).collect());
        vec![format!("the font lacks {lacking}, which {result}; --font names another")]
    }
}

/// Whether `letter` is Hebrew or Arabic, or of the scripts of India, Tibet, Myanmar, Cambodia or Mongolia.
fn needs_shaping(letter: char) -> bool {
    matches!(
        letter,
        '\u{590}'..='\u{dff}'
            | '\u{f00}'..='\u{109f}'
            | '\u{1780}'..='\u{18af}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
    )
}

fn some_of(mut items: Vec<String>) -> String {
    if items.len() > MOST_NAMED + 1 {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    listed(items, "and")
}

fn cramped(plan: &Plan<'_>) -> Option<String> {
    let cramped = plan.cells().filter(|it| figure::is_cramped(it.1));
    let names: Vec<String> = cramped.map(|it| plan.entries[it.0].name.clone()).collect();
    let count = counted(names.len(), "puzzle");
    (!names.is_empty()).then(|| {
        format!(
            "the clues are under the 7 points that printers ask for in {count}: {}",
            some_of(names)
        )
    })
}

fn repeated(entries: &[Entry]) -> Option<String> {
    let (mut first, mut repeats) = (std::collections::HashMap::new(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let earlier = *first.entry(&entry.fingerprint).or_insert(index);
        if earlier != index {
            repeats.push(format!("{} repeats {}", entry.name, entries[earlier].name));
        }
    }
    (!repeats.is_empty()).then(|| some_of(repeats))
}
