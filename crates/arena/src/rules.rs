//! What a tournament's organiser chooses, and the games that follow from it.

use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};
use unriddle_connect4::{Board, Book, Fate, Size};

/// How often an opening is drawn again in the hope of one that is new and even.
const DRAWS: usize = 400;

/// What a crash, an illegal move or a timeout costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnFault {
    /// The entry is out, and its games count for nobody.
    Disqualify,
    /// It loses that game.
    Lose,
}

/// All that decides a tournament's games besides its entries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// The games of each pairing.
    pub games: usize,
    /// Whether only the first entry plays the others.
    pub gauntlet: bool,
    /// The stones that are on the board when a game starts; at most 8.
    pub opening: usize,
    /// The games against the random mover that come first.
    pub trials: usize,
    /// The wall time for each move.
    pub move_time: Duration,
    /// The bytes that each process of an entry may hold.
    pub memory: u64,
    /// What a fault costs.
    pub on_fault: OnFault,
    /// Seeds the openings and the entries' random numbers.
    pub seed: u64,
}

/// A game that is to be played.
pub(crate) struct Fixture {
    /// The entries' places in the list, the first player's first. `None` is the random mover of a trial.
    pub sides: [Option<usize>; 2],
    pub opening: Vec<usize>,
    pub seed: u64,
}

impl Rules {
    /// The trials of each entry. Every entry meets the same random mover, as it does when run alone.
    pub(crate) fn trials(&self, entry: usize) -> impl Iterator<Item = Fixture> {
        let mut random = Pcg64::seed_from_u64(self.seed);
        (0..self.trials).map(move |round| {
            let sides = if round % 2 == 0 { [Some(entry), None] } else { [None, Some(entry)] };
            Fixture { sides, opening: Vec::new(), seed: random.next_u64() }
        })
    }

    /// The games between so many entries. Each opening is played twice, with the colours swapped.
    pub(crate) fn games(&self, entries: usize) -> Vec<Fixture> {
        let mut random = Pcg64::seed_from_u64(!self.seed);
        let openings = self.openings(&mut random);
        let firsts = 0..if self.gauntlet { 1 } else { entries };
        let pairs = firsts.flat_map(|one| (one + 1..entries).map(move |other| (one, other)));
        let rounds = pairs.flat_map(|pair| (0..self.games).map(move |round| (pair, round)));
        let fixture = |((one, other), round): ((usize, usize), usize)| {
            // With an odd number of games, the extra first move goes to each entry about as often.
            let sides = if (round + one + other) % 2 == 1 { [one, other] } else { [other, one] };
            Fixture {
                sides: sides.map(Some),
                opening: openings[round / 2].clone(),
                seed: random.next_u64(),
            }
        };
        rounds.map(fixture).collect()
    }

    /// Different openings while there are any, and of those the drawn ones first.
    fn openings(&self, random: &mut Pcg64) -> Vec<Vec<usize>> {
        let (book, mut used) = (Book::standard(), std::collections::HashMap::new());
        let mut draw = || {
            let (mut board, mut columns) = (Board::new(Size::STANDARD), Vec::new());
            while columns.len() < self.opening {
                let is_quiet =
                    |&column: &usize| board.after(column).is_ok_and(|it| !it.is_finished());
                let Some(column) = board.moves().filter(is_quiet).choose(random) else { break };
                columns.extend(board.play(column).map(|()| column));
            }
            (board, columns)
        };
        let mut next = || {
            let rank = |(board, _): &(Board, _)| {
                (
                    used.get(board).copied().unwrap_or(0),
                    book.value(board).is_none_or(|it| it.fate() != Fate::Draw),
                )
            };
            let (board, columns) = (0..DRAWS).map(|_| draw()).min_by_key(rank)?;
            *used.entry(board).or_insert(0) += 1;
            Some(columns)
        };
        (0..self.games.div_ceil(2)).filter_map(|_| next()).collect()
    }
}
