//! A puzzle as SVG: the start beside the end, above a small board for each move.

use std::ops::Range;

use unriddle_draw::palette::{BLUE, DARK_WOOD, INK, MUTED, RED, WHITE, WOOD};
use unriddle_draw::{Anchor, Colour, Svg};
use unriddle_text::counted;

use crate::hole::column_name;
use crate::{Board, Gene, Hole, Jump, Move, Offspring, Puzzle, Solution};

/// The distance between neighbouring holes on the large boards, and on the small ones.
pub(super) const LARGE_PITCH: f64 = 36.0;
const SMALL_PITCH: f64 = 17.0;
/// The width that boards are arranged in, unless a single one is wider.
const SHEET_WIDTH: f64 = 880.0;
const GUTTER: f64 = 20.0;
const CAPTION_HEIGHT: f64 = 24.0;
const CAPTION_SIZE: f64 = 12.0;
/// The most columns of a line that one drawing shows.
const LINE_WINDOW: u32 = 24;
/// The most moves that are drawn. Only a long line can have more.
const MOST_MOVES: usize = 128;

/// The start beside the goal. With a solution, the start beside the final board, and below them
/// the board before each move, with arrows for its jumps.
///
/// Of a long line, each drawing shows only the stretch where something happens.
pub fn svg(puzzle: &Puzzle, solution: Option<&Solution>) -> Svg {
    let start = puzzle.start();
    let mut large = vec![large_board(start, "start")];
    let Some(solution) = solution else {
        large.extend(puzzle.goal_board().map(|goal| large_board(&goal, "goal")));
        return arranged(&large);
    };
    large.push(large_board(solution.final_board(), "end"));
    let mut parts = vec![arranged(&large)];
    parts.extend((solution.move_count() > 0).then(|| sheet(start, solution)));
    if let Some(rest @ 1..) = solution.move_count().checked_sub(MOST_MOVES) {
        parts.push(captioned(&Svg::new(0.0, 0.0), &format!("and {}", counted(rest, "more move"))));
    }
    stacked(&parts)
}

/// The whole board with the names of its rows and columns, for a printer. It is measured in points.
pub fn printed(board: &Board) -> Svg {
    const SCALE: f64 = 0.6;
    let view = View::unabridged(board);
    let mut large = view.board();
    view.label(&mut large);
    let mut drawing = Svg::new(SCALE * large.size().0, SCALE * large.size().1);
    drawing.place_scaled((0.0, 0.0), SCALE, &large);
    drawing
}

fn large_board(board: &Board, name: &str) -> Svg {
    let first_peg = board.pegs().next().map_or(0, Hole::column);
    let view = View::whole(board, first_peg);
    let mut caption = format!("{name}: {}", counted(board.peg_count(), "peg"));
    if view.columns.len() < board.shape().columns() as usize {
        caption += &format!(" in {}, shown in part", counted(board.holes().len(), "hole"));
    }
    let mut drawing = view.board();
    view.label(&mut drawing);
    captioned(&drawing, &caption)
}

fn sheet(start: &Board, solution: &Solution) -> Svg {
    let mut board = start.clone();
    let mut drawings = Vec::new();
    for (run, number) in solution.moves().zip(1..=MOST_MOVES) {
        drawings.push(captioned(
            &small_board(&board, run.jumps()),
            &format!("{number}. {}", name(run)),
        ));
        if run.jumps().iter().any(|&jump| board.play(jump).is_err()) {
            // The solution belongs to another puzzle.
            break;
        }
    }
    arranged(&drawings)
}

/// A move's name, without the middle of a long one.
fn name(run: Move<'_>) -> String {
    match run.jumps() {
        [first, _, _, _, .., last] => format!("{first}-…-{}", last.to()),
        _ => run.to_string(),
    }
}

/// The board before each jump of a child, with where that jump came from.
pub fn offspring_svg(start: &Board, child: &Offspring) -> Svg {
    let steps = child.play.positions().zip(child.play.jumps()).zip(&child.genes).zip(1..);
    let drawn = |(((board, &jump), gene), number): (((Board, &Jump), &Gene), usize)| {
        let (origin, colour) = match gene {
            Gene::First => ("kept".to_owned(), MUTED),
            Gene::Second(number) => (format!("second parent's {number}"), BLUE),
            Gene::Mutated(old) => (format!("mutation of {old}"), RED),
            Gene::Repaired(old) => (format!("repair of {old}"), RED),
            Gene::Added => ("added".to_owned(), INK),
        };
        let small = captioned(&small_board(&board, &[jump]), &format!("{number}. {jump}"));
        let (width, height) = (small.size().0.max(10.0 * CAPTION_SIZE), small.size().1);
        let mut drawing = Svg::new(width, height + CAPTION_SIZE);
        drawing.place(((width - small.size().0) / 2.0, 0.0), &small);
        drawing.text((width / 2.0, height + 4.0), Anchor::Middle, CAPTION_SIZE, colour, &origin);
        drawing
    };
    let ends = [large_board(start, "start"), large_board(child.play.final_board(), "end")];
    stacked(&[arranged(&ends), arranged(&steps.map(drawn).collect::<Vec<_>>())])
}

/// The board before some jumps of one peg.
fn small_board(board: &Board, jumps: &[Jump]) -> Svg {
    let view = View::new(board, jumps[0].from().column(), SMALL_PITCH, false);
    let mut drawing = view.board();
    view.peg(&mut drawing, jumps[0].from(), RED);
    for jump in jumps.iter().filter(|jump| view.columns.contains(&jump.to().column())) {
        view.peg(&mut drawing, jump.over(), WHITE);
        drawing.arrow(view.centre(jump.from()), view.centre(jump.to()), SMALL_PITCH / 9.0, INK);
    }
    drawing
}

/// Where a board's holes fall in one drawing.
pub(super) struct View<'a> {
    board: &'a Board,
    columns: Range<u32>,
    pitch: f64,
    /// The room for letters above and numbers to the left.
    margin: f64,
}

impl<'a> View<'a> {
    /// A view of the whole board or, on a long line, of the stretch around the column `focus`.
    fn new(board: &'a Board, focus: u32, pitch: f64, has_labels: bool) -> Self {
        let all = board.shape().columns();
        let shown = if board.shape().is_line() { all.min(LINE_WINDOW) } else { all };
        let first = focus.saturating_sub(shown / 2).min(all - shown);
        let margin = if has_labels { 0.6 * pitch } else { 0.0 };
        Self { board, columns: first..first + shown, pitch, margin }
    }

    /// A large view, with room for labels.
    pub fn whole(board: &'a Board, focus: u32) -> Self {
        Self::new(board, focus, LARGE_PITCH, true)
    }

    /// A large view that leaves out no part of a line.
    pub fn unabridged(board: &'a Board) -> Self {
        Self { columns: 0..board.shape().columns(), ..Self::whole(board, 0) }
    }

    pub fn shows(&self, hole: Hole) -> bool {
        self.columns.contains(&hole.column())
    }

    /// The point at a row and a column, which need not be on the board.
    fn point(&self, row: f64, column: f64) -> (f64, f64) {
        let (across, down) = if self.board.is_triangle() {
            let rows_below = f64::from(self.board.shape().rows() - 1) - row;
            (column + rows_below / 2.0, row * 0.75_f64.sqrt())
        } else {
            (column - f64::from(self.columns.start), row)
        };
        let place = |pitches: f64| self.margin + (pitches + 0.6) * self.pitch;
        (place(across), place(down))
    }

    pub fn centre(&self, hole: Hole) -> (f64, f64) {
        self.point(hole.row().into(), hole.column().into())
    }

    fn holes(&self) -> impl Iterator<Item = Hole> {
        let row = |row| self.columns.clone().map(move |column| Hole::new(row, column));
        (0..self.board.shape().rows()).flat_map(row).filter(|&it| self.board.cell(it).is_some())
    }

    pub fn board(&self) -> Svg {
        let mut drawing = self.bare_board();
        self.holes()
            .filter(|&it| self.board.has_peg(it))
            .for_each(|it| self.peg(&mut drawing, it, BLUE));
        drawing
    }

    /// The wood and its holes, with no peg.
    pub fn bare_board(&self) -> Svg {
        let rows = self.board.shape().rows();
        let columns = if self.board.is_triangle() { rows } else { self.columns.end };
        let (right, bottom) = self.centre(Hole::new(rows - 1, columns - 1));
        let mut drawing = Svg::new(right + 0.6 * self.pitch, bottom + 0.6 * self.pitch);
        self.holes().for_each(|hole| self.wood(&mut drawing, hole));
        self.holes().for_each(|hole| drawing.disc(self.centre(hole), 0.13 * self.pitch, DARK_WOOD));
        drawing
    }

    /// The wood around a hole and up to its neighbours. The pieces overlap into one outline.
    fn wood(&self, drawing: &mut Svg, hole: Hole) {
        let width = 1.2 * self.pitch;
        let is_shown =
            |it: &Hole| self.columns.contains(&it.column()) && self.board.cell(*it).is_some();
        let axes = self.board.shape().lattice().axes().iter();
        drawing.disc(self.centre(hole), width / 2.0, WOOD);
        for neighbour in axes.filter_map(|&axis| hole.moved_by(axis)).filter(is_shown) {
            drawing.line(self.centre(hole), self.centre(neighbour), width, WOOD);
        }
    }

    fn peg(&self, drawing: &mut Svg, hole: Hole, colour: Colour) {
        drawing.disc(self.centre(hole), 0.33 * self.pitch, colour);
    }

    pub fn label(&self, drawing: &mut Svg) {
        let mut write = |row: f64, column: f64, text: &str| {
            drawing.text(self.point(row, column), Anchor::Middle, CAPTION_SIZE, MUTED, text);
        };
        let is_triangle = self.board.is_triangle();
        for column in self.columns.clone() {
            let above = if is_triangle { f64::from(column) - 1.05 } else { -0.9 };
            write(above, column.into(), &column_name(column));
        }
        let before = f64::from(self.columns.start) - if is_triangle { 1.05 } else { 0.9 };
        for row in 0..self.board.shape().rows() {
            write(row.into(), before, &(row + 1).to_string());
        }
    }
}

pub(super) fn captioned(drawing: &Svg, caption: &str) -> Svg {
    /// A generous mean width of a letter, as a share of the font's size.
    const LETTER_WIDTH: f64 = 0.56;
    let (own_width, height) = drawing.size();
    let width = own_width.max(caption.chars().count() as f64 * LETTER_WIDTH * CAPTION_SIZE);
    let mut whole = Svg::new(width, height + CAPTION_HEIGHT);
    whole.place(((width - own_width) / 2.0, 0.0), drawing);
    let middle = (width / 2.0, height + CAPTION_HEIGHT / 2.0);
    whole.text(middle, Anchor::Middle, CAPTION_SIZE, INK, caption);
    whole
}

/// Drawings in equal cells, as many to a row as the sheet takes.
pub(super) fn arranged(drawings: &[Svg]) -> Svg {
    let sizes = drawings.iter().map(Svg::size);
    let (width, height) = sizes.fold((0.0, 0.0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    let (across, down) = (width + GUTTER, height + GUTTER);
    let columns = (((SHEET_WIDTH + GUTTER) / across) as usize).min(drawings.len()).max(1);
    let rows = drawings.len().div_ceil(columns);
    let mut whole = Svg::new(columns as f64 * across - GUTTER, rows as f64 * down - GUTTER);
    for (index, drawing) in drawings.iter().enumerate() {
        let left = (index % columns) as f64 * across + (width - drawing.size().0) / 2.0;
        whole.place((left, (index / columns) as f64 * down), drawing);
    }
    whole
}

/// Drawings centred one below another.
pub(super) fn stacked(drawings: &[Svg]) -> Svg {
    let width = drawings.iter().map(|drawing| drawing.size().0).fold(0.0, f64::max);
    let height: f64 = drawings.iter().map(|drawing| drawing.size().1 + GUTTER).sum();
    let mut whole = Svg::new(width, height - GUTTER);
    drawings.iter().fold(0.0, |top, drawing| {
        whole.place(((width - drawing.size().0) / 2.0, top), drawing);
        top + drawing.size().1 + GUTTER
    });
    whole
}
