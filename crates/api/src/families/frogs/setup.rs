//! The rule, and the two ways in which the verbs read a range of sizes.

use unriddle_classics::frogs::{self, Frogs, Puzzle, Start};

use crate::families::prelude::*;

/// The reader of the verbs that give a range one answer.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Rules {
    /// Let toads move only right and frogs only left, and each jump only the other kind
    forward_only: bool,
}

impl Rules {
    /// The games that `start` stands for.
    pub fn puzzles(&self, start: Start) -> impl Iterator<Item = Puzzle> + use<> {
        let (sizes, row) = match start {
            Start::Sizes(sizes) => (Some(sizes), None),
            Start::Row(row) => (None, Some(row)),
        };
        let usual = sizes.into_iter().flatten().flat_map(Frogs::new).map(|it| it.start());
        let is_forward_only = self.forward_only;
        usual.chain(row).map(move |row| Puzzle::new(row, is_forward_only))
    }
}

impl Reader for Rules {
    type Puzzle = Start;
    const INPUT: Option<&str> =
        Some("the number of each kind, a range such as 1..7, or a row such as 'T T _ T F F F'");

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Start>> + 'a {
        frogs::read(input.text)
    }

    fn is_cell(&self, word: &str) -> bool {
        matches!(word.trim_matches([',', ';']), "T" | "t" | "F" | "f" | "_" | "." | "-")
    }
}

/// The reader of the verbs for which each size of a range is a puzzle of its own.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Each {
    #[schemars(flatten)]
    rules: Rules,
}

impl Reader for Each {
    type Puzzle = Puzzle;
    const INPUT: Option<&str> = Rules::INPUT;

    fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Entry<Puzzle>> + 'a {
        self.rules.read(input).flat_map(|Entry { title, puzzle, .. }| {
            let games = puzzle.clone().into_iter().flat_map(|start| self.rules.puzzles(start));
            games.map(Ok).chain(puzzle.err().map(Err)).map(move |it| Entry::new(title.clone(), it))
        })
    }

    fn is_cell(&self, word: &str) -> bool {
        self.rules.is_cell(word)
    }
}
