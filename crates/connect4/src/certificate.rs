//! Certificates: a strategy, in which the solver chooses each move and the checker's rules say where it may end.
//!
//! Any good move would do, but the choice decides the size. So a move is preferred that needs no more positions,
//! then one that wins soon, and then the first in the solver's own order.

use foldhash::HashSet;
use unriddle_check::connect4::{self as check, Connect4, Rules, Stones};
use unriddle_check::{BYTES_PER_POSITION, Claim, Puzzle, Step};
use unriddle_search::{Halt, Meter, Reservation};
use unriddle_store::{Certificate, List, Uncertified};

use crate::solver::Oracle;
use crate::value::win_with;
use crate::{Board, Player, Solver};

/// A win within so many stones is preferred. To look further ahead costs more than it saves.
const QUICK_STONES: i64 = 9;

/// That `winner` wins from `board`, or with none that it is a draw.
pub fn certificate(
    solver: &Solver,
    board: &Board,
    winner: Option<Player>,
    meter: &mut Meter,
) -> Result<Certificate, Uncertified> {
    let (size, puzzle) = (board.size(), stated(board));
    let (rules, first) = puzzle.read().map_err(|_| Halt::bug("the checker refuses a position"))?;
    let side =
        |player| if player == Player::First { check::Player::First } else { check::Player::Second };
    let claim = winner.map(side).map_or(Claim::Draw, Claim::Winner);
    let mut certificate = Certificate::new(Puzzle::Connect4(puzzle), claim, meter)?;
    let mut strategy = Strategy {
        rules: &rules,
        cells: size.cells() as i64,
        must_win: winner.is_some(),
        good: HashSet::default(),
        room: Reservation::new(meter.memory(), 0)?,
        moves: List::new(Step::Play, &mut certificate),
    };
    let sides =
        [(Player::First, first), (Player::Second, Stones { own: first.other, other: first.own })];
    for (player, stones) in
        sides.into_iter().filter(|it| winner.is_none_or(|winner| winner == it.0))
    {
        solver.consult(size, meter, &mut |oracle| match player == board.to_move() {
            true => strategy.add(stones, oracle),
            false => strategy.answer_replies(stones, oracle),
        })?;
    }
    strategy.moves.finish().map(|()| certificate)
}

fn stated(board: &Board) -> Connect4 {
    let symbol = |stone| match stone {
        Some(Player::First) => 'X',
        Some(Player::Second) => 'O',
        None => '.',
    };
    let line = |row| (1..=board.size().columns()).map(|it| symbol(board.stone(it, row))).collect();
    Connect4 { board: (1..=board.size().rows()).rev().map(line).collect() }
}

struct Strategy<'a> {
    rules: &'a Rules,
    cells: i64,
    must_win: bool,
    /// The symmetric keys of the positions that are in `moves`.
    good: HashSet<u128>,
    room: Reservation,
    moves: List<'a, (String, u64)>,
}

impl Strategy<'_> {
    fn is_good(&self, stones: Stones) -> bool {
        self.rules.is_plainly_good(stones, self.must_win)
            || self.good.contains(&self.rules.symmetric_key(stones))
    }

    /// The positions after each of the opponent's replies, unless the player needs no strategy for them.
    fn replies(&self, stones: Stones) -> Vec<Stones> {
        let after = |(_, cell)| Stones { other: stones.other | cell, ..stones };
        match self.rules.is_settled(stones, self.must_win) {
            true => Vec::new(),
            false => self.rules.moves(stones).map(after).collect(),
        }
    }

    fn answer_replies(
        &mut self,
        stones: Stones,
        oracle: &mut dyn Oracle,
    ) -> Result<(), Uncertified> {
        self.replies(stones).into_iter().try_for_each(|next| self.add(next, oracle))
    }

    /// Adds a position with the player to move, after all that its move leads to.
    fn add(&mut self, stones: Stones, oracle: &mut dyn Oracle) -> Result<(), Uncertified> {
        if self.is_good(stones) {
            return Ok(());
        }
        let cell = self.choose(stones, oracle)?;
        self.answer_replies(Stones { own: stones.own | cell, ..stones }, oracle)?;
        self.room.resize((self.good.len() as u64 + 1) * BYTES_PER_POSITION)?;
        self.good.insert(self.rules.symmetric_key(stones));
        let column =
            self.rules.moves(stones).find(|it| it.1 == cell).map_or(0, |it| it.0 as u64 + 1);
        self.moves.push((format!("{:x}", self.rules.key(stones)), column))
    }

    /// The cell that the player fills.
    fn choose(&self, stones: Stones, oracle: &mut dyn Oracle) -> Result<u128, Halt> {
        let (Stones { own, other }, least) = (stones, i64::from(self.must_win));
        let cells = oracle.safe_moves([own, other], least)?;
        if let [only] = cells[..] {
            return Ok(only);
        }
        for &cell in &cells {
            let replies = self.replies(Stones { own: own | cell, other });
            let is_covered = replies.into_iter().all(|it| self.is_good(it));
            if is_covered && oracle.reaches([own, other], cell, least)? {
                return Ok(cell);
            }
        }
        let played = i64::from((own | other).count_ones());
        let quick = (5..=QUICK_STONES).step_by(2).map(|it| win_with(played + it, self.cells));
        for margin in quick.filter(|&margin| margin > least).chain([least]) {
            for &cell in &cells {
                if oracle.reaches([own, other], cell, margin)? {
                    return Ok(cell);
                }
            }
        }
        Err(Halt::bug("no move keeps the outcome that was proved"))
    }
}
