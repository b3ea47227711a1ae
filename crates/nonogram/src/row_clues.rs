//! The fillings of one line, or the images of several rows whose columns have no clues: counted by a formula,
//! listed, and shown.

use num_bigint::BigUint;
use unriddle_draw::worksheet::gallery;
use unriddle_draw::{Presentation, Svg, palette};
use unriddle_text::{counted, grouped};

use crate::classroom::images;

/// A count of more digits is told by their number.
const MOST_DIGITS: usize = 60;
/// The picture ends before it has more cells than this.
const MOST_DRAWN_CELLS: usize = 20_000;

/// The clues of some rows in black and white, and their length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowClues {
    pub(crate) rows: Vec<Vec<u32>>,
    pub(crate) length: usize,
    pub(crate) is_line: bool,
}

/// The cells that the runs of `clue` and the gaps between them take.
fn cells_needed(clue: &[u32]) -> u64 {
    clue.iter().map(|&run| u64::from(run) + 1).sum::<u64>().saturating_sub(1)
}

impl RowClues {
    /// Whether they were written as one clue, and not as a list of clues.
    pub fn is_line(&self) -> bool {
        self.is_line
    }

    /// The cells of one image.
    pub fn cells(&self) -> usize {
        self.rows.len() * self.length
    }

    /// In decimal, the fillings of each row, and their product. With k runs and s cells to spare, a filling
    /// is an order of the runs among the spare cells, so there are C(s + k, k).
    pub fn counts(&self) -> (Vec<String>, String) {
        let count = |clue: &Vec<u32>| match (self.length as u64).checked_sub(cells_needed(clue)) {
            Some(spare) => {
                (1..=clue.len() as u64).fold(BigUint::from(1_u8), |ways, k| ways * (spare + k) / k)
            }
            None => BigUint::ZERO,
        };
        let counts: Vec<BigUint> = self.rows.iter().map(count).collect();
        (
            counts.iter().map(BigUint::to_string).collect(),
            counts.iter().product::<BigUint>().to_string(),
        )
    }

    /// Every image, leftmost first, as a string for each row with `#` for a filled cell.
    pub fn images(&self) -> impl Iterator<Item = Vec<String>> + use<> {
        let text = |row: &Vec<bool>| row.iter().map(|&it| if it { '#' } else { '.' }).collect();
        images(&self.rows, self.length).map(move |image| image.iter().map(text).collect())
    }

    /// Says that there are `count` images, and shows those that are `listed`.
    pub fn present(&self, count: &str, listed: &[Vec<String>], out: &mut Presentation) {
        let (noun, cells) =
            (if self.is_line { "filling" } else { "image" }, counted(self.length, "cell"));
        let many = match count.len() {
            ..=MOST_DIGITS => counted(count, noun),
            digits => format!("about {}.{}e{} {noun}s", &count[..1], &count[1..4], digits - 1),
        };
        out.say(match self.is_line {
            true => format!("{many} of {cells}"),
            false => format!("{many} of {} of {cells}", counted(self.rows.len(), "row")),
        });
        let needs = self.rows.iter().map(|clue| cells_needed(clue)).zip(1..);
        if let Some((needed, row)) = needs.into_iter().find(|it| it.0 > self.length as u64) {
            let whose = if self.is_line { "the clue".to_owned() } else { format!("row {row}") };
            out.say(format!("{whose} needs {}", grouped(needed)));
        } else if !listed.is_empty() && listed.len().to_string() != count {
            out.say(format!("the list has the first {}", grouped(listed.len())));
        }
        let between = if self.is_line { "\n" } else { "\n\n" };
        out.details(|| listed.iter().map(|it| it.join("\n")).collect::<Vec<_>>().join(between));
        let drawn = listed.iter().take(MOST_DRAWN_CELLS / self.cells());
        out.draw(String::new, || gallery(drawn.map(|image| picture(image))));
    }
}

fn picture(image: &[String]) -> Svg {
    const CELL: f64 = 16.0;
    let mut svg = Svg::new(image[0].len() as f64 * CELL + 1.0, image.len() as f64 * CELL + 1.0);
    svg.rectangle((0.0, 0.0), svg.size(), 0.0, palette::PRINTED_RULE);
    for (row, cells) in image.iter().enumerate() {
        for (column, cell) in cells.bytes().enumerate() {
            let corner = (column as f64 * CELL + 1.0, row as f64 * CELL + 1.0);
            let fill = if cell == b'#' { palette::INK } else { palette::WHITE };
            svg.rectangle(corner, (CELL - 1.0, CELL - 1.0), 0.0, fill);
        }
    }
    svg
}
