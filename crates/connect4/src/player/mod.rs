//! The computer player, which chooses a move under a deadline. It gives a legal move however little
//! time it has.

mod game;
mod laboratory;
mod level;

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use unriddle_search::{AlphaBeta, Halt, Limits, Meter, Mismatch, Outcome, Search, Stats, Worth};

use self::game::BitboardGame;
pub use self::laboratory::{Lookahead, Strategy};
pub use self::level::Level;
use crate::bitboard::{Bits, Stones, fits_a_word};
use crate::solve::replayed;
use crate::solver::{Interval, ranked_moves};
use crate::{Board, Fate, Solver, Value};

/// The share of the limits by which the position's value must be known.
const VALUE_SHARE: f64 = 0.65;
/// The share by which a move that reaches it must be found.
const PROOF_SHARE: f64 = 0.8;
/// The further share for alpha-beta, if there is no proof. What is left over is a safety margin.
const ALPHA_BETA_SHARE: f64 = 0.15;

/// The source of a move: how it was chosen.
#[doc(alias = "source")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The opening book.
    Book,
    /// The exact solver.
    Proof,
    /// Alpha-beta, which completed this depth. At 0 it had no time, and the likeliest move was taken.
    Search(u32),
    /// A random choice.
    Chance,
}

/// A move, and what is known of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The column to play.
    pub column: usize,
    /// Where it came from.
    pub basis: Basis,
    /// How the game ends for the mover, if the move is *proven*: shown to keep the best result that
    /// the position allows.
    pub fate: Option<Fate>,
    /// Its exact value, if it is also shown to be the quickest win or the slowest loss.
    pub value: Option<Value>,
    /// The work done.
    pub stats: Stats,
}

impl Choice {
    fn unproven(column: usize, basis: Basis) -> Self {
        Self { column, basis, fate: None, value: None, stats: Stats::default() }
    }
}

impl Solver {
    /// A legal move at `level`, found within `limits`; `None` if the game is over. The same `seed`
    /// gives the same move, unless a time limit cuts the search short.
    pub fn choose(
        &self,
        board: &Board,
        level: Level,
        seed: u64,
        limits: &Limits,
    ) -> Result<Option<Choice>, Mismatch> {
        // The position is hashed into the seed, so that one seed serves a whole game.
        let Stones { own, other } = Stones::<u128>::of(board);
        let mut random = Pcg64::seed_from_u64(seed ^ own.digest() ^ other.digest().rotate_left(1));
        let Some(any) = board.moves().choose(&mut random) else { return Ok(None) };
        let choice = match level {
            Level::Random => Choice::unproven(any, Basis::Chance),
            Level::Depth(depth) => alpha_beta_move(
                board,
                depth,
                random.next_u64(),
                &part_of(limits, PROOF_SHARE + ALPHA_BETA_SHARE),
            ),
            Level::Perfect => {
                let (proven, spent) = self.prove(board, limits)?;
                let mut choice = proven.unwrap_or_else(|| {
                    alpha_beta_move(
                        board,
                        u32::MAX,
                        random.next_u64(),
                        &part_of(limits, ALPHA_BETA_SHARE),
                    )
                });
                choice.stats += spent;
                choice
            }
        };
        replayed(board, [choice.column]).map(|_| Some(choice))
    }

    /// A proven move, if the limits allow one, and the work spent either way.
    fn prove(&self, board: &Board, limits: &Limits) -> Result<(Option<Choice>, Stats), Mismatch> {
        let mut first = Meter::start(&part_of(limits, VALUE_SHARE));
        let mut second = match limits.nodes() {
            // Both clocks start now, but each meter counts its own nodes.
            Some(nodes) => Meter::start(
                &part_of(limits, PROOF_SHARE)
                    .with_nodes((nodes as f64 * (PROOF_SHARE - VALUE_SHARE)) as u64),
            ),
            None => Meter::start(&part_of(limits, PROOF_SHARE)),
        };
        // A stop here still leaves bounds, and they may be enough to settle who wins.
        let mut known = Interval::ANY;
        let _ = self.narrow(board, Interval::ANY, &mut known, &mut first);
        let (least, most) = (Value::new(board, known.least), Value::new(board, known.most));

        // Any win is found sooner than the quickest, and is worth having in hand.
        let (mut choice, is_settled) = (None, least.fate() == most.fate());
        for margin in [known.least.min(1), known.least].into_iter().filter(|_| is_settled) {
            match self.move_reaching(board, margin, &mut second) {
                Ok(column) => {
                    let child = replayed(board, [column])?;
                    let is_from_book = !child.is_finished() && self.look_up(&child).is_some();
                    let basis = if is_from_book { Basis::Book } else { Basis::Proof };
                    let value = (margin == known.most).then_some(most);
                    choice = Some(Choice {
                        fate: Some(most.fate()),
                        value,
                        ..Choice::unproven(column, basis)
                    });
                }
                Err(Halt::Stopped(_)) => break,
                Err(Halt::Mismatch(mismatch)) => return Err(mismatch),
            }
        }
        let mut spent = first.stats();
        spent += second.stats();
        Ok((choice, spent))
    }
}

/// `limits` with this share of their time and nodes.
fn part_of(limits: &Limits, share: f64) -> Limits {
    let mut part = limits.clone();
    if let Some(time) = limits.time() {
        part = part.with_time(time.mul_f64(share));
    }
    if let Some(nodes) = limits.nodes() {
        part = part.with_nodes((nodes as f64 * share) as u64);
    }
    part
}

/// Alpha-beta's move on an unfinished board.
fn alpha_beta_move(board: &Board, depth: u32, jitter: u64, limits: &Limits) -> Choice {
    fn search<B: Bits>(board: &Board, depth: u32, jitter: u64, limits: &Limits) -> Choice {
        let game = BitboardGame::<B>::new(board.size(), depth, jitter);
        let report =
            AlphaBeta::new().with_depth(depth).search(&game, Stones::of(board)).run(limits);
        let mut choice = Choice {
            stats: report.stats(),
            ..Choice::unproven(ranked_moves(board)[0], Basis::Search(0))
        };
        if let Outcome::Solved(decision) | Outcome::Stopped { best: Some(decision), .. } =
            report.outcome()
            && let Some(cell) = decision.best()
        {
            choice.column = game.column_of(*cell);
            choice.basis = Basis::Search(decision.depth());
            choice.fate = match decision.worth() {
                Worth::Win(_) => Some(Fate::Win),
                Worth::Draw => Some(Fate::Draw),
                Worth::Loss(_) => Some(Fate::Loss),
                _ => None,
            };
        }
        choice
    }
    if fits_a_word(board.size()) {
        search::<u64>(board, depth, jitter, limits)
    } else {
        search::<u128>(board, depth, jitter, limits)
    }
}
