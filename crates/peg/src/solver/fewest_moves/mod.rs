//! The solution with the fewest moves. A *move* is one or more jumps in a row by the same peg.
//!
//! Two searches take turns. Ever wider beam searches (`beam`) improve the best solution (`incumbent`),
//! and a search from both ends (`bidirectional`) raises a lower bound. The minimum is proved when the
//! bound reaches the best solution, or when a beam was wide enough to drop nothing. The wider the gap
//! between the two, the less hope there is of a proof, and the more of the work goes to the beams.
//!
//! Both searches have a layer of states for each jump (`layer`), and prune by the same estimates
//! (`game`), which count full Merson regions (`merson_regions`). Once they have cost about as much
//! as a bitmap of the winning positions, that bitmap is built, and they keep only the positions in it.

mod beam;
mod bidirectional;
mod game;
mod incumbent;
mod layer;
mod merson_regions;

use unriddle_search::{Halt, Meter, Stop};

use super::bitmap::{self, Bitmap};
use super::bits::Bits;
use crate::{Board, Jump};
use bidirectional::Bidirectional;
use game::Game;
use incumbent::Incumbent;

const FIRST_WIDTH: usize = 64;
const WIDENING: usize = 4;
/// At a gap of so many moves, both searches get the same work. The beams' share is in proportion.
const EVEN_GAP: i64 = 4;
/// The bitmap is built when the searches have generated so many states for each of its blocks.
const STATES_PER_BLOCK: u64 = 4;

/// Improves `best`, a solution, until it is proved to have the fewest moves.
pub fn minimise<B: Bits>(
    board: &Board,
    goals: &[Board],
    best: &mut Vec<Jump>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let (game, best) = (&mut Game::<B>::new(board, goals, meter.memory())?, &mut Incumbent(best));
    let (heuristic, mut width) = (beam::heuristic(game, meter)?, FIRST_WIDTH);
    let (mut proof, mut plan) =
        (Bidirectional::new(game, meter)?, bitmap::affordable(board, meter)?);
    // The states that the beams have generated beyond their share.
    let mut lead = 0;
    let (mut beam_fits, mut proof_fits) = (true, true);
    while proof.lower_bound() < best.moves() {
        let (moves, least, before) = (best.moves(), proof.lower_bound(), meter.stats().generated);
        let work = |meter: &Meter| (meter.stats().generated - before) as i64;
        if let Some(plan) = plan.take_if(|plan| before > STATES_PER_BLOCK * plan.blocks()) {
            match Bitmap::reachable(board, &plan, meter) {
                Err(Stop::Memory) => {}
                reachable => game.winning = Some(reachable?.winning(goals, meter)?),
            }
        } else if !proof_fits || beam_fits && lead <= 0 {
            meter.stage(format_args!("{moves} moves so far; a beam of width {width}"));
            match beam::search(game, &heuristic, width, proof.backward_layers(), best, meter) {
                Ok(true) => break,
                Ok(false) => width = width.saturating_mul(WIDENING),
                // It is tried again if the proof gives up its memory.
                Err(Halt::Stopped(Stop::Memory)) if proof_fits => beam_fits = false,
                Err(halt) => return Err(halt),
            }
            lead += work(meter);
        } else {
            meter.stage(format_args!("{moves} moves so far; ruling out {least} from both ends"));
            match proof.advance(game, best, meter) {
                Err(Halt::Stopped(Stop::Memory)) => {
                    proof.give_up(meter)?;
                    proof_fits = false;
                }
                result => result?,
            }
            lead -= work(meter) * i64::from(moves - least) / EVEN_GAP;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
