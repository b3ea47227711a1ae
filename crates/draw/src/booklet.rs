//! Pages for a printer: a puzzle a page, and the answers together at the back.

use serde::{Deserialize, Serialize};

use crate::page::{FOOT, GUTTER, MARGIN, Page, SMALL_SIZE, TINY_SIZE};
use crate::pdf::{Layer, Writer};
use crate::svg::Pair;
use crate::{Svg, palette};

const HEAD: f64 = 50.0;
/// Small figures are enlarged no more than this.
const LARGEST_SCALE: f64 = 1.3;
/// A figure that must shrink below this turns its page, if that helps.
const CRAMPED_SCALE: f64 = 0.6;
/// The columns and rows of a page of answers.
const ANSWERS: (usize, usize) = (2, 3);

/// One puzzle of a booklet. Its drawings are in points, at the size that suits them best.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leaf {
    /// The width and height of its upright paper, in points.
    pub paper: (f64, f64),
    /// The heading.
    pub title: Option<String>,
    /// The line under the heading.
    pub byline: String,
    /// The small print at the foot.
    pub footnote: String,
    /// What fills the page.
    pub figure: Svg,
    /// What goes to the back.
    pub answer: Option<Svg>,
}

impl Leaf {
    /// Its page, standing alone.
    pub fn page(&self) -> Svg {
        self.under(self.title.as_deref().unwrap_or_default(), &self.figure).svg
    }

    /// The scale at which its figure is printed.
    pub fn scale(&self) -> f64 {
        scale(&self.figure, room(self.turned_for(&self.figure)))
    }

    fn turned_for(&self, figure: &Svg) -> Pair {
        let turned = (self.paper.1, self.paper.0);
        let upright = scale(figure, room(self.paper));
        let helps = upright < CRAMPED_SCALE && scale(figure, room(turned)) > 1.1 * upright;
        if helps { turned } else { self.paper }
    }

    fn under(&self, heading: &str, figure: &Svg) -> Page {
        let paper = self.turned_for(figure);
        let (mut page, room) = (Page::new(paper, heading), room(paper));
        page.words((MARGIN, MARGIN + 30.0), room.0, SMALL_SIZE, palette::MUTED, &self.byline);
        let foot = (MARGIN, page.foot());
        page.words(foot, room.0 - 2.0 * GUTTER, TINY_SIZE, palette::MUTED, &self.footnote);
        let scale = scale(figure, room);
        let left = MARGIN + (room.0 - scale * figure.size().0) / 2.0;
        page.svg.place_scaled((left, MARGIN + HEAD), scale, figure);
        page
    }
}

/// A PDF with a page for each leaf, and then those of their answers. Several puzzles are numbered.
///
/// Pages are written as they fill, so a long booklet holds few drawings and is soon finished.
#[derive(Default)]
pub struct Booklet {
    writer: Writer,
    /// The first leaf, until a second shows that it is not alone.
    first: Option<Leaf>,
    /// The paper of the answers, which is the first leaf's.
    paper: Pair,
    puzzles: usize,
    /// The answers that do not fill a page yet, with their headings.
    answers: Vec<(String, Svg)>,
    /// The pages of answers, whose numbers are not known until the end.
    back: Vec<Layer>,
}

impl Booklet {
    /// Takes the next puzzle.
    pub fn add(&mut self, leaf: &Leaf) {
        if self.puzzles == 0 && self.first.is_none() {
            (self.first, self.paper) = (Some(leaf.clone()), leaf.paper);
            return;
        }
        self.first.take().iter().chain([leaf]).for_each(|leaf| self.bind(leaf));
    }

    fn bind(&mut self, leaf: &Leaf) {
        self.puzzles += 1;
        let heading = match &leaf.title {
            Some(title) => format!("{}. {title}", self.puzzles),
            None => format!("Puzzle {}", self.puzzles),
        };
        let page = leaf.under(&heading, &leaf.figure).numbered(self.puzzles);
        self.print(&page);
        self.answers.extend(leaf.answer.clone().map(|answer| (heading, answer)));
        if self.answers.len() == ANSWERS.0 * ANSWERS.1 {
            self.set_answers();
        }
    }

    fn print(&mut self, page: &Svg) {
        let layer = self.writer.layer(page);
        self.writer.page(page.size(), &[layer]);
    }

    fn set_answers(&mut self) {
        let page = answer_page(self.paper, &std::mem::take(&mut self.answers));
        self.back.push(self.writer.layer(&page.svg));
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        if let Some(only) = self.first.take() {
            self.print(&only.page());
            if let Some(answer) = &only.answer {
                let heading =
                    only.title.as_ref().map_or("Answer".to_owned(), |it| format!("Answer: {it}"));
                self.print(&only.under(&heading, answer).svg);
            }
            return self.writer.finish(only.title.as_deref());
        }
        if !self.answers.is_empty() {
            self.set_answers();
        }
        for (number, answers) in (self.puzzles + 1..).zip(self.back) {
            let foot = self.writer.layer(&Page::new(self.paper, "").numbered(number));
            self.writer.page(self.paper, &[answers, foot]);
        }
        self.writer.finish(None)
    }
}

fn answer_page(paper: Pair, answers: &[(String, Svg)]) -> Page {
    let (mut page, room) = (Page::new(paper, "Answers"), room(paper));
    let pitch = ((room.0 + GUTTER) / ANSWERS.0 as f64, (room.1 + GUTTER) / ANSWERS.1 as f64);
    let frame = (pitch.0 - GUTTER, pitch.1 - 2.0 * GUTTER);
    for (index, (heading, answer)) in answers.iter().enumerate() {
        let x = MARGIN + (index % ANSWERS.0) as f64 * pitch.0;
        let y = MARGIN + HEAD + (index / ANSWERS.0) as f64 * pitch.1;
        page.words((x, y + SMALL_SIZE / 2.0), frame.0, SMALL_SIZE, palette::INK, heading);
        page.svg.place_scaled((x, y + GUTTER), scale(answer, frame), answer);
    }
    page
}

/// What is left of `paper` for a figure.
fn room(paper: Pair) -> Pair {
    (paper.0 - 2.0 * MARGIN, paper.1 - 2.0 * MARGIN - HEAD - FOOT)
}

fn scale(figure: &Svg, room: Pair) -> f64 {
    (room.0 / figure.size().0).min(room.1 / figure.size().1).min(LARGEST_SCALE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaf(title: &str, width: f64) -> Leaf {
        Leaf {
            paper: (595.0, 842.0),
            title: Some(title.to_owned()),
            byline: String::new(),
            footnote: String::new(),
            figure: Svg::new(width, 100.0),
            answer: Some(Svg::new(100.0, 100.0)),
        }
    }

    #[test]
    fn seven_puzzles_take_seven_pages_and_two_of_answers() {
        let mut booklet = Booklet::default();
        (0..7).for_each(|_| booklet.add(&leaf("Hen", 100.0)));
        let held: Vec<_> = booklet.answers.iter().map(|(heading, _)| heading).collect();
        assert_eq!(held, ["7. Hen"]);
        assert!(String::from_utf8_lossy(&booklet.finish()).contains("/Count 9"));
    }

    #[test]
    fn only_a_wide_figure_turns_its_page() {
        assert_eq!(leaf("", 500.0).page().size(), (595.0, 842.0));
        assert_eq!(leaf("", 2000.0).page().size(), (842.0, 595.0));
    }

    #[test]
    fn a_title_too_long_for_its_page_is_cut_short() {
        let page = leaf(&"long ".repeat(100), 100.0).page().finish_page("");
        assert!(page.contains('…') && page.matches("long").count() < 30);
    }

    #[test]
    fn the_font_has_latin_greek_and_cyrillic() {
        assert_eq!(crate::unprintable("Łódź Ελλάδα Щука"), None);
        assert_eq!(crate::unprintable("a 猫"), Some('猫'));
    }
}
