//! Static proofs of a draw or a win, by the follow-up strategy, which needs no search (Allis,
//! 1988).
//!
//! The *follower* has just moved, and from now on answers each move directly on top of it. In a column
//! with an even number of empty cells that earns the follower the top cell and every second one below
//! (Allis's *claimeven*). A column with an odd number has a *base* cell left over at the bottom. When
//! the opponent takes a base, the follower takes another (*baseinverse*), so there must be an even
//! number of them, and any of them may fall to the opponent.
//!
//! With an odd number of empty cells the follower needs a threat on the opponent's parity: the *odd
//! threat*. The opponent can never play under it, so that column in effect ends two cells lower, its
//! parity is reversed, and the count is even again.
//!
//! If the cells left to the opponent hold no four, the follower cannot lose.

use crate::bitboard::{Bits, Geometry, UP};
use crate::value::win_with;

/// What following up achieves.
pub(super) struct FollowUp<B> {
    /// Whether the strategy can be played, and stops every four of the opponent's.
    pub(super) holds: bool,
    /// If it holds, the follower's margin is at least this.
    pub(super) margin: i64,
    /// The first cells of the opponent's fours that it fails to stop.
    pub(super) gaps: B,
}

/// `threats` are the follower's, and `is_odd` says whether the number of empty cells is odd.
#[inline(always)]
pub(super) fn follow_up<B: Bits>(
    geometry: &Geometry<B>,
    follower: B,
    opponent: B,
    threats: B,
    is_odd: bool,
) -> FollowUp<B> {
    let empty = geometry.cells & !(follower | opponent);
    let playable = geometry.playable(follower | opponent);

    let odd_threats = (threats & !geometry.top_parity & !playable).only_if(is_odd);
    let reversed = geometry.columns_of(odd_threats ^ odd_threats.without_lowest());
    let claimed = empty & (geometry.top_parity ^ reversed) & !playable;

    // The game ends at a claimed threat, so the cells above it are out of the opponent's reach.
    let closed = geometry.at_or_above(threats & claimed);
    let conceded = (opponent | (empty & !claimed)) & !closed;

    // A four that lies straight above one of the follower's comes too late.
    let (mut unstopped, mut own_fours) = (conceded.fours(UP), B::zero());
    let mut weigh = |step: usize| {
        let fours = (follower | claimed).fours(step);
        unstopped = unstopped | (conceded.fours(step) & !geometry.at_or_above(fours));
        own_fours = own_fours | fours;
    };
    let [falling, level, rising] = geometry.slants();
    weigh(falling);
    weigh(level);
    weigh(rising);

    // The opponent delays by filling everything else, and then has to play under a threat.
    let avoided = (closed | closed >> 1).count();
    let margin = if closed.any() {
        win_with(geometry.area - avoided + 2, geometry.area)
    } else {
        i64::from(own_fours.any())
    };
    let holds = unstopped.is_zero() & (!is_odd | reversed.any());
    FollowUp { holds, margin, gaps: unstopped }
}
