//! The options that say where a game starts and how it must end.

use unriddle_peg::{Board, Goal, Puzzle, Symbols, read_with};

use crate::families::in_option;
use crate::families::prelude::*;

spelling! {
    Symbols => json_schema!({"type": "string", "title": "CHARACTERS", "x-hyphen": true});
}

/// Where a game starts.
#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// Fill every hole but this one, such as d4, or 5 on a triangle
    #[schemars(title = "HOLE", extend("type" = ["string", "integer", "null"]))]
    vacancy: Option<String>,
    /// The characters for a peg, an empty hole and no hole, such as 'XO.' [default: O_X, and their usual
    /// stand-ins]
    pub symbols: Option<Spelled<Symbols>>,
}

impl Reader for Start {
    type Puzzle = Board;
    const INPUT: Option<&str> = Some(
        "rows of O (peg), _ (hole) and X (no hole) with / between them, or a preset: english, french, wiegleb, \
         diamond41, asymmetric, square6, triangleN, cross, plus, fireplace, pyramid, up-arrow, diamond",
    );

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Board>> + 'a {
        read_with(input.text, self.vacancy.as_deref(), self.symbols.as_deref())
    }

    fn is_cell(&self, word: &str) -> bool {
        word.trim_matches([',', ';', '/']).chars().count() <= 1
    }

    fn recognises(text: &str) -> bool {
        Board::preset(text).is_some()
    }

    fn weigh(board: &Board) -> Weight {
        Weight { bytes: size_of_val(board.holes()), ..Weight::default() }
    }
}

/// Where a game starts, and how it must end.
#[derive(Deserialize, JsonSchema)]
pub struct Setup {
    /// What reads its boards.
    #[schemars(flatten)]
    pub start: Start,
    /// Where to end: a hole for the last peg, a whole board or its file, or any [default: d4 for an
    /// unchanged English preset, the goal that generate wrote above a board, and else any]
    goal: Option<SecondInput>,
}

impl Setup {
    /// The puzzle that starts from `board`.
    pub fn puzzle(&self, board: Board) -> Result<Puzzle, InputError> {
        let goal = self
            .goal
            .as_ref()
            .map(|text| Goal::read(&text.0, &board, self.start.symbols.as_deref()));
        Puzzle::new(board, goal.transpose().map_err(|error| in_option("goal", &error))?.as_ref())
    }
}
