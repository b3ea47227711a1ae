//! Move ordering. The order changes how much is searched, and never a result.
//!
//! A move's rank is a weighted sum of a few features. What matters depends on the phase of the game,
//! on what the mover needs, and on who will have the last move, so there are sixteen sets of weights.
//! They were fitted by random perturbation (SPSA), to minimise the nodes needed for freshly drawn random
//! positions on boards from 6x5 to 10x4 and 9x6.

use super::children::Node;
use crate::bitboard::{Bits, Geometry};

/// A move, and what is known of the position that it leads to.
pub(super) struct Move<B> {
    pub(super) cell: B,
    /// The mover's threats.
    pub(super) threats: B,
    /// The opponent's safe replies.
    pub(super) replies: B,
    /// The first cells of the opponent's fours that following up would not stop.
    pub(super) gaps: B,
}

/// The weight of each feature, as [`rank`] defines them.
#[derive(Clone, Copy)]
struct Weights {
    threats: i32,
    own_parity_threats: i32,
    stacked_threats: i32,
    replies: i32,
    gaps: i32,
    several_gaps: i32,
    builds: i32,
    blocks: i32,
    centre: i32,
    own_parity: i32,
    on_own_stone: i32,
    wastes_threat: i32,
    nears_own_threat: i32,
    top_row: i32,
    follows_up: i32,
    killer: i32,
    countermove: i32,
}

/// The weights for one case, so that each line compares them. The second eight are for the opening. In each
/// eight there are two for delaying a loss, for drawing, for winning and for winning early. The first of
/// those two is for a move that leaves an odd number of empty cells.
#[rustfmt::skip]
const fn weights(case: usize) -> Weights {
    Weights {
        threats:           [  84,  92,  72,  84,  90,  51,  92,  50,   83,  96,  71,  88,  89,  54,  91,  53][case],
        own_parity_threats:[  47,  46,  58,  38,  30, 100,  32,  94,   63,  64,  74,  56,  59, 131,  61, 125][case],
        stacked_threats:   [  38,  38,  50,  44, 164, 174, 136, 164,   36,  42,  48,  48, 146, 163, 118, 153][case],
        replies:           [ -80, -78, -72, -61, -42, -42, -44, -37,  -80, -73, -72, -56, -47, -42, -49, -37][case],
        gaps:              [ -30, -33, -34, -44, -21, -36, -20, -38,  -39, -42, -43, -53, -28, -43, -27, -45][case],
        several_gaps:      [ -33, -34, -52, -54, -54, -42, -78, -64,   -6,  -3, -25, -23, -48, -32, -72, -54][case],
        builds:            [  43,  26,  42,  30,  34,  49,  38,  50,   46,  34,  45,  38,  35,  56,  39,  57][case],
        blocks:            [  33,  38,  29,  34,  14,   6,  18,  -7,   30,  35,  26,  31,  15,   8,  19,  -5][case],
        centre:            [  38,  31,  40,  27,  22,   0,  25,   6,  131, 121, 133, 117, 109,  84, 112,  90][case],
        own_parity:        [  16,  12,  12,   0, -23,  32, -16,  33,   19,  -1,  15, -13,  -8,  32,  -1,  33][case],
        on_own_stone:      [  43,  29,  32,  20,  54,  50,  68,  62,  136,  97, 125,  88, 154, 125, 168, 137][case],
        wastes_threat:     [-198,-256,-245,-276,-263,-344,-302,-326, -219,-240,-266,-260,-274,-319,-313,-301][case],
        nears_own_threat:  [ 142,  78, 154, 109, 150, 127, 148, 179,  135,  69, 147, 100, 159, 134, 157, 186][case],
        top_row:           [  29,  24,  32,  22,  37,  41,  46,  48,   49,  46,  52,  44,  37,  43,  46,  50][case],
        follows_up:        [  45,  30,  58,  38,  42,  41,  44,  46,   43,  40,  56,  48,  39,  50,  41,  55][case],
        killer:            [  89,  88,  71,  88, 105,  99, 115,  99,  112, 105,  94, 105, 144, 132, 154, 132][case],
        countermove:       [  72,  74,  70,  64,  78, 108,  78,  88,   72,  93,  70,  83,  64, 113,  64,  93][case],
    }
}

static WEIGHTS: [Weights; 16] = {
    let (mut all, mut case) = ([weights(0); 16], 1);
    while case < all.len() {
        all[case] = weights(case);
        case += 1;
    }
    all
};

#[inline(always)]
fn weights_for<B>(geometry: &Geometry<B>, node: &Node<B>, beta: i64) -> &'static Weights {
    let (is_opening, need) = (7 * node.ply < 2 * geometry.area, (beta.clamp(-1, 2) + 1) as usize);
    &WEIGHTS[8 * usize::from(is_opening) + 2 * need + usize::from(!node.leaves_odd(geometry))]
}

/// The rank of a move from `node`. `refutations` are those of [`Refutations::of`].
#[inline(always)]
pub(super) fn rank<B: Bits>(
    geometry: &Geometry<B>,
    node: &Node<B>,
    beta: i64,
    [killer, countermove]: [B; 2],
    Move { cell, threats, replies, gaps }: Move<B>,
) -> i64 {
    let Node { stones, threats: before, last, .. } = *node;
    let (weights, is_odd) = (weights_for(geometry, node, beta), node.leaves_odd(geometry));
    // The cells that fall to the mover if the board fills up in pairs.
    let own_parity = if is_odd { !geometry.top_parity } else { geometry.top_parity };
    // A threat above one of the opponent's is rarely reached.
    let useful = threats & !(geometry.at_or_above(before.other) << 1);

    let each = |weight: i32, cells: B| i64::from(weight) * i64::from(cells.count() as i32);
    let any = |weight: i32, cells: B| if cells.any() { i64::from(weight) } else { 0 };
    let when = |weight: i32, cells: B| any(weight, cell & cells);
    each(weights.threats, useful)
        + each(weights.own_parity_threats, useful & own_parity)
        + any(weights.stacked_threats, threats & threats >> 1)
        + each(weights.replies, replies)
        + each(weights.gaps, gaps)
        + any(weights.several_gaps, gaps.without_lowest())
        + each(weights.builds, fours_begun(geometry, stones.own, stones.other, cell))
        + each(weights.blocks, fours_begun(geometry, stones.other, stones.own, cell))
        + when(weights.centre, geometry.inwards[0])
        + when(2 * weights.centre, geometry.inwards[1])
        + when(4 * weights.centre, geometry.inwards[2])
        + when(weights.own_parity, own_parity)
        + when(weights.on_own_stone, stones.own << 1)
        + when(weights.wastes_threat, before.own >> 1)
        + when(weights.nears_own_threat, before.own >> 2)
        + when(weights.top_row, !(geometry.cells >> 1))
        + when(weights.follows_up, last << 1)
        + when(weights.killer, killer)
        + when(weights.countermove, countermove)
}

/// The first cells of the level and diagonal fours through `cell` that hold one of `stones` and none
/// of `blockers`.
#[inline(always)]
fn fours_begun<B: Bits>(geometry: &Geometry<B>, stones: B, blockers: B, cell: B) -> B {
    let along = |step: usize| {
        let begun = (geometry.cells & !blockers).fours(step) & stones.starts_through(step);
        begun & cell.starts_through(step)
    };
    let [falling, level, rising] = geometry.slants();
    along(falling) | along(level) | along(rising)
}

/// The bits of the largest board.
const CELLS: usize = 128;

/// The moves that have lately caused cutoffs. Siblings are often refuted alike, and refuting them alike
/// also leads to the same positions, which the table then knows.
pub(super) struct Refutations<B> {
    /// The latest at each ply.
    killers: [B; CELLS],
    /// For each side, the latest in answer to a stone in each cell.
    countermoves: [[B; CELLS]; 2],
}

impl<B: Bits> Refutations<B> {
    pub(super) fn new() -> Self {
        Self { killers: [B::zero(); CELLS], countermoves: [[B::zero(); CELLS]; 2] }
    }

    /// The killer move and the countermove for `node`.
    #[inline(always)]
    pub(super) fn of(&self, node: &Node<B>) -> [B; 2] {
        let ply = node.ply as usize;
        [self.killers[ply % CELLS], self.countermoves[ply % 2][node.last.index() % CELLS]]
    }

    #[inline(always)]
    pub(super) fn record(&mut self, node: &Node<B>, cell: B) {
        let ply = node.ply as usize;
        self.killers[ply % CELLS] = cell;
        self.countermoves[ply % 2][node.last.index() % CELLS] = cell;
    }
}
