//! Boards for a terminal and as SVG.

use unriddle_draw::{Anchor, Colour, Svg, palette};

use crate::tactics::{Explanation, explain_step};
use crate::{Analysis, Board, History, Player, Review, Value};

const CELL: f64 = 48.0;
const STONE: f64 = 19.0;
/// The scale of a stone that is not yet played.
const SMALL: f64 = 0.72;
const FRAME: f64 = 6.0;
/// The room for two lines of labels above a board, and for the column numbers and the key below.
const ABOVE: f64 = 38.0;
const BELOW: f64 = 52.0;
const GAP: f64 = 28.0;
const BOARDS_ACROSS: usize = 3;

/// The letter for a player's stones: `X` or `O`.
pub fn symbol(player: Player) -> char {
    if player == Player::First { 'X' } else { 'O' }
}

/// The board in a frame, above its column numbers. [`read`](crate::read) takes it back.
pub fn text(board: &Board) -> String {
    let columns = || 1..=board.size().columns();
    let width = board.size().columns().to_string().len() + 1;
    let mut lines: Vec<String> = Vec::new();
    for row in (1..=board.size().rows()).rev() {
        let cell = |column| format!("{:>width$}", board.stone(column, row).map_or('·', symbol));
        lines.push(format!("│{} │", columns().map(cell).collect::<String>()));
    }
    lines.push(format!("└{}┘", "─".repeat(width * board.size().columns() + 1)));
    lines.push(format!(
        " {}",
        columns().map(|column| format!("{column:>width$}")).collect::<String>()
    ));
    lines.join("\n")
}

/// The board, with a ring round any winning stones, round the cells of `why`, and in white round the top
/// stone of column `last`.
pub fn svg(board: &Board, last: Option<usize>, why: Option<&Explanation>) -> Svg {
    let mut picture = Picture::new(board, 0.0);
    picture.mark(why);
    if let Some(column) = last {
        picture.ring(column, board.height(column), palette::WHITE);
    }
    picture.svg
}

/// The board with each move's result above its column. A best line is played out in small numbered
/// stones.
pub fn analysis_svg(board: &Board, analysis: &Analysis) -> Svg {
    analysed(board, analysis).svg
}

/// The same with a small stone where `column` puts it, and rings round the cells of `why`.
pub fn hint_svg(
    board: &Board,
    analysis: &Analysis,
    column: Option<usize>,
    why: Option<&Explanation>,
) -> Svg {
    let mut picture = analysed(board, analysis);
    picture.mark(why);
    if let Some(column) = column {
        let centre = picture.centre(column, board.height(column) + 1);
        picture.svg.disc(centre, STONE * SMALL, colours(board.to_move()).0);
        picture.letter(centre, 14.0, board.to_move());
    }
    picture.svg
}

fn analysed(board: &Board, analysis: &Analysis) -> Picture {
    let mut picture = Picture::new(board, ABOVE);
    let best = analysis.best_columns();
    for (column, value) in (1..).zip(analysis.columns()) {
        if let Some(value) = value {
            picture.label(column, *value, best.contains(&column));
        }
    }
    picture.sequence(board, analysis.line().unwrap_or_default(), 1, SMALL);
    picture
}

/// The whole game in numbered stones, and then the board after each mistake, with arrows above the
/// columns that would have held, and rings round the cells that explain it.
pub fn review_svg(game: &History, review: &Review) -> Svg {
    let mut whole = Picture::new(game.board(), ABOVE);
    whole.heading("The game");
    whole.sequence(game.board_after(0), game.columns(), 1, 1.0);
    let mut pictures = vec![whole];
    for (step, mistake) in review.mistakes() {
        let board = game.board_after(step.number);
        let mut picture = Picture::new(board, ABOVE);
        picture.heading(&format!("Move {} throws away the {}", step.number, step.best.fate()));
        picture.sequence(game.board_after(step.number - 1), &[step.column], step.number, 1.0);
        picture.mark(explain_step(game, step).as_ref());
        picture.ring(step.column, board.height(step.column), palette::WHITE);
        for &column in &mistake.holding {
            let x = picture.centre(column, 1).0;
            picture.svg.arrow((x, ABOVE - 17.0), (x, ABOVE - 4.0), 2.5, palette::GREEN);
        }
        pictures.push(picture);
    }
    let (width, height) = pictures[0].svg.size();
    let (across, down) =
        (pictures.len().min(BOARDS_ACROSS), pictures.len().div_ceil(BOARDS_ACROSS));
    let mut sheet =
        Svg::new(across as f64 * (width + GAP) - GAP, down as f64 * (height + GAP) - GAP);
    for (place, picture) in pictures.iter().enumerate() {
        sheet.place(
            ((place % across) as f64 * (width + GAP), (place / across) as f64 * (height + GAP)),
            &picture.svg,
        );
    }
    sheet
}

/// A stone's colour, and the colour of what is written on it.
fn colours(player: Player) -> (Colour, Colour) {
    if player == Player::First {
        (palette::RED, palette::WHITE)
    } else {
        (palette::YELLOW, palette::INK)
    }
}

/// One board being drawn.
struct Picture {
    svg: Svg,
    /// Where the frame starts.
    top: f64,
    rows: usize,
}

impl Picture {
    fn new(board: &Board, top: f64) -> Self {
        let (columns, rows) = (board.size().columns(), board.size().rows());
        let frame = (columns as f64 * CELL + 2.0 * FRAME, rows as f64 * CELL + 2.0 * FRAME);
        let mut picture =
            Self { svg: Svg::new(frame.0.max(5.0 * CELL), top + frame.1 + BELOW), top, rows };
        picture.svg.rectangle((0.0, top), frame, 12.0, palette::BLUE);
        for column in 1..=columns {
            for row in 1..=rows {
                let fill =
                    board.stone(column, row).map_or(palette::PAPER, |owner| colours(owner).0);
                picture.svg.disc(picture.centre(column, row), STONE, fill);
                if let Some(owner) = board.stone(column, row) {
                    picture.letter(picture.centre(column, row), 16.0, owner);
                }
                if board.is_in_a_four(column, row) {
                    picture.ring(column, row, palette::INK);
                }
            }
            let below = (picture.centre(column, 1).0, top + frame.1 + 14.0);
            picture.svg.text(below, Anchor::Middle, 14.0, palette::MUTED, &column.to_string());
        }
        let y = top + frame.1 + 40.0;
        for (x, player, name) in
            [(12.0, Player::First, "first player"), (122.0, Player::Second, "second player")]
        {
            picture.svg.disc((x, y), 8.0, colours(player).0);
            picture.letter((x, y), 10.0, player);
            picture.svg.text((x + 13.0, y), Anchor::Start, 13.0, palette::MUTED, name);
        }
        picture
    }

    fn centre(&self, column: usize, row: usize) -> (f64, f64) {
        (
            FRAME + (column as f64 - 0.5) * CELL,
            self.top + FRAME + ((self.rows - row) as f64 + 0.5) * CELL,
        )
    }

    fn ring(&mut self, column: usize, row: usize, colour: Colour) {
        // The white ring of the last move lies inside a dark one, so that a stone can have both.
        let radius = if colour == palette::WHITE { STONE - 2.0 } else { STONE + 1.5 };
        self.svg.ring(self.centre(column, row), radius, 3.5, colour);
    }

    fn mark(&mut self, why: Option<&Explanation>) {
        for &(column, row) in why.iter().flat_map(|it| &it.cells) {
            self.ring(column, row, palette::INK);
        }
    }

    fn letter(&mut self, centre: (f64, f64), size: f64, owner: Player) {
        self.svg.text(centre, Anchor::Middle, size, colours(owner).1, &symbol(owner).to_string());
    }

    fn heading(&mut self, words: &str) {
        self.svg.text((2.0, 8.0), Anchor::Start, 14.0, palette::INK, words);
    }

    fn label(&mut self, column: usize, value: Value, is_best: bool) {
        let x = self.centre(column, 1).0;
        let ink = if is_best { palette::WHITE } else { palette::INK };
        if is_best {
            self.svg.rectangle(
                (x - CELL / 2.0 + 2.0, 0.0),
                (CELL - 4.0, ABOVE - 4.0),
                6.0,
                palette::INK,
            );
        }
        let distance = value.moves_to_win().map(|moves| format!("in {moves}"));
        let y = if distance.is_some() { 10.0 } else { 17.0 };
        self.svg.text((x, y), Anchor::Middle, 13.0, ink, &value.fate().to_string());
        self.svg.text((x, 25.0), Anchor::Middle, 12.0, ink, &distance.unwrap_or_default());
    }

    /// Draws `columns` as played from `board`, numbered from `first`, at `scale` times a stone's size.
    fn sequence(&mut self, board: &Board, columns: &[usize], first: usize, scale: f64) {
        let mut board = board.clone();
        for (number, &column) in (first..).zip(columns) {
            let (fill, ink) = colours(board.to_move());
            if board.play(column).is_ok() {
                let centre = self.centre(column, board.height(column));
                self.svg.disc(centre, STONE * scale, fill);
                self.svg.text(centre, Anchor::Middle, 14.0, ink, &number.to_string());
            }
        }
    }
}
