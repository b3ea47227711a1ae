//! A certificate's puzzle and claim in words, so that a reader can tell whether they are the ones that matter.

use std::fmt::{Display, Write};

use unriddle_check::connect4::Player;
use unriddle_check::nonogram::Clue;
use unriddle_check::{Claim, Header, Puzzle};
use unriddle_draw::Presentation;
use unriddle_text::counted;

/// The most characters of a puzzle that go into the sentence, and under it.
const LONGEST: [usize; 2] = [200, 20_000];

#[derive(Clone)]
pub(super) struct Statement {
    pub family: &'static str,
    pub claim: String,
    pub puzzle: String,
    /// What stands for the puzzle if that is long.
    brief: String,
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, gap: &str) -> String {
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        _ = write!(text, "{}{item}", if place == 0 { "" } else { gap });
    }
    text
}

/// `text` with an escape for each character that cannot be seen, or that steers a terminal or the order of writing.
pub(super) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            ' '..='~' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

impl Statement {
    pub fn of(Header { puzzle, claim, .. }: &Header) -> Self {
        let (family, brief, notation) = match puzzle {
            Puzzle::Tiles(it) => {
                let tile = |it: &Option<u16>| it.map_or("?".to_owned(), |it| it.to_string());
                let start = joined(it.start.iter().map(|row| joined(row, " ")), " / ");
                let goal =
                    joined(it.goal.iter().map(|row| joined(row.iter().map(tile), " ")), " / ");
                ("tiles", "the tile board".to_owned(), format!("{start} with the goal {goal}"))
            }
            Puzzle::Peg(it) => {
                let goal =
                    it.goal.as_ref().map_or("one peg anywhere".to_owned(), |it| it.join("/"));
                let brief =
                    if it.triangular { "the triangular peg board" } else { "the peg board" };
                ("peg", brief.to_owned(), format!("{} with the goal {goal}", it.start.join("/")))
            }
            Puzzle::Nonogram(it) => {
                let run = |&(length, colour): &(u32, u8)| match it.colours {
                    1 => length.to_string(),
                    _ => format!("{length}:{colour}"),
                };
                let clue = |clue: &Clue| format!("[{}]", joined(clue.iter().map(run), ","));
                let [rows, columns] =
                    [&it.rows, &it.columns].map(|it| joined(it.iter().map(clue), ","));
                let brief = format!("the {} x {} nonogram", it.columns.len(), it.rows.len());
                ("nonogram", brief, format!("[{rows}] [{columns}]"))
            }
            Puzzle::Connect4(it) => {
                ("connect4", "the Connect-4 position".to_owned(), it.board.join("/"))
            }
            Puzzle::Graph(it) => {
                // Two names may look alike, so vertices go by their numbers.
                let vertex = |number: u64, longest: usize| {
                    let index = usize::try_from(number).ok().and_then(|it| it.checked_sub(1));
                    let name =
                        index.and_then(|index| it.vertices.get(index)).map_or("", String::as_str);
                    let shown = &name[..name.floor_char_boundary(longest)];
                    format!("{number} {shown:?}{}", if shown == name { "" } else { "..." })
                };
                let [from, to] = [it.from, it.to].map(|number| vertex(number, LONGEST[0]));
                let brief = format!(
                    "the way from vertex {from} to {to} in the graph of {}",
                    counted(it.edges.len(), "edge")
                );
                let vertices =
                    joined((1..=it.vertices.len() as u64).map(|it| vertex(it, usize::MAX)), ", ");
                let edges = joined(
                    it.edges.iter().map(|(from, to, cost)| format!("{from} to {to} at {cost}")),
                    ", ",
                );
                ("graph", brief, format!("(vertices {vertices}; edges {edges})"))
            }
            Puzzle::Frogs(it) => {
                let rule = if it.forward_only { " with no moves back" } else { "" };
                ("frogs", "the row".to_owned(), format!("{}{rule}", it.start))
            }
            Puzzle::Tree(it) => {
                let root = joined(it.root.get().split_whitespace(), "");
                let side = if it.max { "MAX" } else { "MIN" };
                ("tree", "the game tree".to_owned(), format!("{root} with {side} to move"))
            }
        };
        let puzzle = visible(&format!("{brief} {notation}"));
        Self { family, claim: visible(&claimed(claim, family)), puzzle, brief }
    }

    pub fn present(&self, is_proved: bool, out: &mut Presentation) {
        let Self { claim, puzzle, brief, .. } = self;
        let opening = if is_proved { "verified:" } else { "it is not shown that" };
        if puzzle.len() <= LONGEST[0] {
            return out.say(format!("{opening} {puzzle} {claim}"));
        }
        out.say(format!("{opening} {brief} {claim}"));
        let shown = &puzzle[..puzzle.floor_char_boundary(LONGEST[1])];
        let rest =
            if shown.len() < puzzle.len() { "... (the file's first line has it all)" } else { "" };
        out.details(|| format!("That is {shown}{rest}"));
    }
}

fn claimed(claim: &Claim, family: &str) -> String {
    match claim {
        Claim::Solvable => "has a solution".to_owned(),
        Claim::Unsolvable if family == "graph" => "does not exist".to_owned(),
        Claim::Unsolvable => "has no solution".to_owned(),
        Claim::Length(moves) => format!("has a solution of {}", counted(moves, "move")),
        Claim::Shortest(moves) => format!("takes {} and no fewer", counted(moves, "move")),
        Claim::Unique => "has exactly one solution".to_owned(),
        Claim::Multiple => "has more than one solution".to_owned(),
        Claim::Winner(Player::First) => "is won for the first player, X".to_owned(),
        Claim::Winner(Player::Second) => "is won for the second player, O".to_owned(),
        Claim::Draw => "is a draw".to_owned(),
        Claim::Cost(cost) => format!("has a route that costs {cost}"),
        Claim::Cheapest(cost) => format!("costs {cost} and no less"),
        Claim::Value(value) => format!("has the value {value}"),
    }
}
