//! Node expansion: all that is known of a node's children without searching them.
//!
//! It has three stages, so that a node that ends early skips the rest: the children's bounds, their
//! keys, and their ranks in the move order. The work for one child has no branch, so a compiler can
//! give each of `LANES` children a lane of a vector.

use super::follow_up::follow_up;
use super::key::{live_cells, merged_key, position_key};
use super::move_ordering::{Move, rank};
use super::transposition::{Interval, TableKey};
use crate::bitboard::{Geometry, Stones};
use crate::value::win_with;

/// The low bits of a rank hold the child's slot, so that the highest rank names its move.
const SLOT_BITS: u32 = 6;

/// A position in the search. The side to move cannot win at once, and has a safe move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<B> {
    pub(super) stones: Stones<B>,
    /// The empty cells that would win for each side.
    pub(super) threats: Stones<B>,
    /// The moves that do not lose at once.
    pub(super) moves: B,
    /// The transposition key, in the form of [`TableKey::scrambled`]; zero if the node is not worth an entry.
    pub(super) key: B,
    /// The opponent's last stone, or none at the root.
    pub(super) last: B,
    /// The number of stones.
    pub(super) ply: i64,
}

impl<B> Node<B> {
    /// Whether a move leaves an odd number of empty cells.
    #[inline(always)]
    pub(super) fn leaves_odd(&self, geometry: &Geometry<B>) -> bool {
        (geometry.area - self.ply) & 1 == 0
    }

    /// How many more stones can be played before a win would come too late to bear on `beta`.
    #[inline(always)]
    pub(super) fn horizon(&self, geometry: &Geometry<B>, beta: i64) -> i64 {
        geometry.area - self.ply - 2 * (beta - 1).max(-beta)
    }
}

impl<B: TableKey> Node<B> {
    /// The node for an unfinished position, or its margin if the next two stones decide it.
    pub(super) fn root(geometry: &Geometry<B>, stones: Stones<B>) -> Result<Self, i64> {
        let ply = stones.occupied().count();
        let empty = geometry.cells & !stones.occupied();
        let playable = geometry.playable(stones.occupied());
        let threats = Stones {
            own: geometry.threats(stones.own, empty),
            other: geometry.threats(stones.other, empty),
        };
        let moves = geometry.safe_moves(playable, threats.other);
        if (threats.own & playable).any() {
            return Err(win_with(ply + 1, geometry.area));
        }
        if moves.is_zero() {
            return Err(-win_with(ply + 2, geometry.area));
        }
        let key = position_key(geometry, stones).scrambled(geometry);
        Ok(Self { stones, threats, moves, key, last: B::zero(), ply })
    }
}

/// A node's children, in slots from the left. A slot without a move holds nothing of use.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Children<B, const SLOTS: usize> {
    pub(super) cells: [B; SLOTS],
    threats: [B; SLOTS],
    replies: [B; SLOTS],
    /// The [`live_cells`] of the side that moves into the child.
    live: [B; SLOTS],
    pub(super) keys: [B; SLOTS],
    gaps: [B; SLOTS],
    /// Each ends in its own slot, even before the third stage.
    pub(super) ranks: [i64; SLOTS],
    pub(super) count: usize,
}

/// What the children's bounds say about whether a node's margin reaches `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChildBounds {
    /// A lower bound on the node's margin: the most that some move is sure of.
    pub(super) lower: i64,
    /// An upper bound on what the moves that cannot reach `beta` give. It is the node's result if
    /// no move is open.
    pub(super) fail_low: i64,
    /// A bit for each slot whose move might still reach `beta`. Such a move is *open*.
    pub(super) open: u64,
}

/// The slots in a set of them.
#[inline(always)]
pub(super) fn slots<const SLOTS: usize>(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then(|| set.trailing_zeros() as usize % SLOTS);
        set &= set.wrapping_sub(1);
        slot
    })
}

/// Calls `visit` with the first `count` slots, of which there is one at least, and with as many more
/// as fill the last vector.
#[inline(always)]
fn in_vectors<const SLOTS: usize, const LANES: usize>(count: usize, mut visit: impl FnMut(usize)) {
    let mut vector = 0;
    loop {
        let first = vector % (SLOTS / LANES) * LANES;
        for lane in 0..LANES {
            visit(first + lane);
        }
        vector += 1;
        if vector * LANES >= count {
            return;
        }
    }
}

impl<B: TableKey, const SLOTS: usize> Children<B, SLOTS> {
    pub(super) fn new() -> Self {
        let [cells, threats, replies, live, keys, gaps] = [[B::zero(); SLOTS]; 6];
        let ranks = std::array::from_fn(|slot| slot as i64);
        Self { cells, threats, replies, live, keys, gaps, ranks, count: 0 }
    }

    /// The child of `parent` in `slot`.
    #[inline(always)]
    pub(super) fn node(&self, parent: &Node<B>, slot: usize) -> Node<B> {
        let cell = self.cells[slot];
        Node {
            stones: parent.stones.after(cell),
            threats: Stones { own: parent.threats.other & !cell, other: self.threats[slot] },
            moves: self.replies[slot],
            key: self.keys[slot],
            last: cell,
            ply: parent.ply + 1,
        }
    }

    /// Whether each child's slot is its column. Where one vector spans the board that is a seventh quicker,
    /// since the stages need no loop and do not wait for the moves to be dealt out.
    #[inline(always)]
    fn is_by_column<const LANES: usize>(geometry: &Geometry<B>) -> bool {
        LANES == 8 && geometry.has_byte_columns
    }

    #[inline(always)]
    fn slots_used<const LANES: usize>(&self, geometry: &Geometry<B>) -> usize {
        if Self::is_by_column::<LANES>(geometry) { LANES } else { self.count }
    }

    /// Deals `moves` into the slots, from the left.
    #[inline(always)]
    fn list<const LANES: usize>(&mut self, geometry: &Geometry<B>, mut moves: B) {
        self.count = moves.count() as usize;
        if Self::is_by_column::<LANES>(geometry) {
            for slot in 0..LANES {
                self.cells[slot] = moves & B::from_u128(0xff << (8 * slot));
            }
        } else {
            in_vectors::<SLOTS, LANES>(self.count, |slot| {
                (self.cells[slot], moves) = (moves.lowest(), moves.without_lowest());
            });
        }
    }

    /// The first stage: lists the children of `node`, and bounds them by the static rules.
    #[inline(always)]
    pub(super) fn bound<const LANES: usize>(
        &mut self,
        geometry: &Geometry<B>,
        node: &Node<B>,
        beta: i64,
    ) -> ChildBounds {
        self.list::<LANES>(geometry, node.moves);
        let none = -Interval::INFINITY;
        let mut all = ChildBounds { lower: none, fail_low: none, open: 0 };
        let win_in = |stones: i64| win_with(node.ply + stones, geometry.area);
        in_vectors::<SLOTS, LANES>(
            self.slots_used::<LANES>(geometry),
            #[inline(always)]
            |slot| {
                let cell = self.cells[slot];
                let (mover, opponent) = (node.stones.own | cell, node.stones.other);
                let empty = geometry.cells & !(mover | opponent);
                let threats = geometry.threats(mover, empty);
                let replies = geometry.safe_moves(geometry.playable(mover | opponent), threats);
                let live = live_cells(geometry, mover, empty);
                let is_odd = node.leaves_odd(geometry);
                let follow_up = follow_up(geometry, mover, opponent, threats, is_odd);
                (self.threats[slot], self.replies[slot]) = (threats, replies);
                (self.live[slot], self.gaps[slot]) = (live, follow_up.gaps);

                // The move is safe, so the opponent's next stone does not win. Nor does the mover's
                // next, unless the opponent has no safe reply.
                let least = if follow_up.holds { follow_up.margin } else { -win_in(4) };
                let most = if live.any() { win_in(5) } else { 0 };
                let (least, most) =
                    if replies.any() { (least, most) } else { (win_in(3), win_in(3)) };
                all.lower = all.lower.max(if cell.any() { least } else { none });
                all.fail_low =
                    all.fail_low.max(if cell.any() & (most < beta) { most } else { none });
                all.open |= u64::from(cell.any() & (most >= beta)) << slot;
            },
        );
        all
    }

    /// The second stage: their keys.
    #[inline(always)]
    pub(super) fn identify<const LANES: usize>(&mut self, geometry: &Geometry<B>, node: &Node<B>) {
        in_vectors::<SLOTS, LANES>(
            self.slots_used::<LANES>(geometry),
            #[inline(always)]
            |slot| {
                let mover = node.stones.own | self.cells[slot];
                let key = merged_key(geometry, mover, node.stones.other, self.live[slot]);
                self.keys[slot] = key.scrambled(geometry);
            },
        );
    }

    /// The third stage: their ranks in a search for a margin of `beta`.
    #[inline(always)]
    pub(super) fn rank<const LANES: usize>(
        &mut self,
        geometry: &Geometry<B>,
        node: &Node<B>,
        beta: i64,
        refutations: [B; 2],
    ) {
        in_vectors::<SLOTS, LANES>(
            self.slots_used::<LANES>(geometry),
            #[inline(always)]
            |slot| {
                let (cell, gaps) = (self.cells[slot], self.gaps[slot]);
                let (threats, replies) = (self.threats[slot], self.replies[slot]);
                let step = Move { cell, threats, replies, gaps };
                let rank = rank(geometry, node, beta, refutations, step);
                self.ranks[slot] = rank << SLOT_BITS | slot as i64;
            },
        );
    }

    /// The slot with the highest rank in the set `open`.
    #[inline(always)]
    pub(super) fn best(&self, open: u64) -> usize {
        let rank = slots::<SLOTS>(open).fold(i64::MIN, |top, slot| top.max(self.ranks[slot]));
        (rank & ((1 << SLOT_BITS) - 1)) as usize % SLOTS
    }
}
