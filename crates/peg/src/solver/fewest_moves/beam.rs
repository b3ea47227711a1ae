//! The upper bound on the moves, by a beam search from the start.
//!
//! It makes only the jumps whose estimate (`game`) can beat the incumbent, and of their children each
//! layer keeps about as many as the beam is wide. A solution is complete as soon as the beam meets
//! the backward search.

use unriddle_search::{Halt, Meter, Stop};

use super::game::{Direction, Expansion, Game, State};
use super::incumbent::Incumbent;
use super::layer::Layer;
use crate::solver::bits::Bits;
use crate::solver::breadth_first::BreadthFirst;
use crate::solver::heuristic::{Cost, Heuristic};

/// What a move made, and a move that is sure to come, add to a position's cost.
const MOVE_MADE: Cost = 48;
const MOVE_NEEDED: Cost = 24;
/// The search from the goal grows to this size, to tell the heuristic where pegs are needed.
const GUIDING_POSITIONS: usize = 2048;
/// The cutoff of a layer is estimated from a sample of which about this many states are kept.
const KEPT_OF_SAMPLE: usize = 256;

/// The heuristic that steers the beams of `game` towards its goals.
pub fn heuristic<B: Bits>(game: &Game<'_, B>, meter: &mut Meter) -> Result<Heuristic<B>, Stop> {
    let Game { canonical, start, goals, .. } = game;
    let complements: Vec<B> = goals.iter().map(|&goal| canonical.layout.complement(goal)).collect();
    let mut from_goal = BreadthFirst::new(canonical, &complements, &[*start], meter)?;
    while from_goal.depth() < game.length() / 2 && from_goal.frontier().len() < GUIDING_POSITIONS {
        from_goal.advance(canonical, meter)?;
    }
    Ok(Heuristic::new(canonical, from_goal.frontier()))
}

/// Runs one beam, which may improve `best`. It says whether it dropped nothing for lack of width,
/// which proves that `best` has the fewest moves.
pub fn search<B: Bits>(
    game: &Game<'_, B>,
    heuristic: &Heuristic<B>,
    width: usize,
    from_goals: &[Layer<B>],
    best: &mut Incumbent<'_>,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    let (mut layers, mut is_complete) = (vec![Layer::first(game, &[game.start], meter)?], true);
    for (depth, left) in (0..game.length()).rev().enumerate() {
        let (direction, heuristic) = (Direction::Forwards, Some(heuristic));
        let expansion = Expansion { direction, limit: best.moves() - 1, heuristic };
        let (mut layer, meeting) =
            layers[depth].expand(game, expansion, &from_goals[left], meter)?;
        best.offer(game, meeting, [&layers, &from_goals[..left]])?;
        if layer.len() > width {
            let cutoff = cutoff(&layer, width);
            layer.retain(|state| rank(state) < cutoff, meter)?;
            is_complete = false;
        }
        layers.push(layer.packed(meter)?);
    }
    Ok(is_complete)
}

/// A state's place in the beam's order. A hash breaks ties.
#[inline(always)]
fn rank<B: Bits>(state: &State<B>) -> i64 {
    let [made, needed] = [state.moves, state.estimate - state.moves].map(Cost::from);
    let cost = state.cost + MOVE_MADE * made + MOVE_NEEDED * needed;
    i64::from(cost) << u32::BITS | i64::from(state.position.scrambled() as u32)
}

/// The rank that about `width` states of `layer` lie below. The layer has more than so many.
fn cutoff<B: Bits>(layer: &Layer<B>, width: usize) -> i64 {
    let (wanted, mut sample) = (KEPT_OF_SAMPLE * layer.len().div_ceil(width), Vec::new());
    // The order within a shard follows the parents, so only whole shards are a fair sample.
    for shard in layer.shards() {
        if sample.len() < wanted {
            sample.extend(shard.iter().map(rank));
        }
    }
    let kept = sample.len() as u64 * width as u64 / layer.len() as u64;
    *sample.select_nth_unstable(kept as usize).1
}
