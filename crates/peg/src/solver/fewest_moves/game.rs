//! The game as the searches for the fewest moves see it: states, their children in either direction,
//! and the estimates by which jumps are pruned.
//!
//! Take one jump of a solution, and let *r* be the Merson bound of the position without the peg that
//! jumps. It is the same before the jump and after it, as the captured peg lies in no full region.
//!
//! | The jump's estimate | Is | Along a solution it |
//! |---|---|---|
//! | Forwards | The moves up to and including the jump's own, plus *r* | Never falls |
//! | Backwards | The moves after the jump's own, less *r* | Never rises, and ends at 0 |
//!
//! The two add up to the solution's moves. Each is known to a search that comes from its end.

use bytemuck::Zeroable;
use unriddle_search::{MemoryBudget, Stop};

use super::merson_regions::MersonRegions;
use crate::Board;
use crate::solver::bitmap::Bitmap;
use crate::solver::bits::Bits;
use crate::solver::breadth_first::CanonicalGame;
use crate::solver::heuristic::{Cost, Heuristic};
use crate::solver::peg_types::PegTypeBounds;

/// A search makes jumps from the start, or takes them back from the goals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// A canonical position, and what a search keeps of the plays that reach it in the fewest moves.
///
/// A play with more moves is dominated: at best it saves the one move that the shorter play can
/// spend to begin anew.
#[derive(Clone, Copy, Zeroable)]
pub struct State<B> {
    pub position: B,
    /// The pegs that such a play can have moved last. A jump by one of them continues that move.
    pub last_moved: B,
    /// The beam's heuristic, which other searches leave at 0.
    pub cost: Cost,
    pub moves: i16,
    /// The least estimate of such a play's last jump.
    pub estimate: i16,
}

impl<B: Bits> State<B> {
    /// Takes in the plays of `other`, which has the same position.
    #[inline(always)]
    pub fn merge(&mut self, other: Self) {
        if other.moves < self.moves {
            *self = other;
        } else if other.moves == self.moves {
            self.last_moved = self.last_moved | other.last_moved;
            self.estimate = self.estimate.min(other.estimate);
        }
    }
}

/// Which children a search wants.
#[derive(Clone, Copy)]
pub struct Expansion<'a, B> {
    pub direction: Direction,
    /// A jump with a higher estimate is not made.
    pub limit: i32,
    pub heuristic: Option<&'a Heuristic<B>>,
}

/// A puzzle, with its bounds.
pub struct Game<'a, B> {
    pub canonical: CanonicalGame<'a, B>,
    pub start: B,
    pub goals: Vec<B>,
    pub regions: MersonRegions<B>,
    /// The positions that lie on a solution, once it has become worth the time to mark them.
    pub winning: Option<Bitmap<'a>>,
    /// For each direction. A jump taken back is a jump made on the complement.
    peg_types: [PegTypeBounds<B>; 2],
}

impl<'a, B: Bits> Game<'a, B> {
    pub fn new(start: &'a Board, goals: &[Board], memory: &MemoryBudget) -> Result<Self, Stop> {
        let (canonical, start, goals) = CanonicalGame::<B>::fixing_both(start, goals);
        let regions = MersonRegions::new(&canonical, start, &goals, memory)?;
        let layout = &canonical.layout;
        let peg_types =
            [&goals[..], &[layout.complement(start)]].map(|it| PegTypeBounds::new(layout, it));
        Ok(Self { canonical, start, goals, regions, winning: None, peg_types })
    }

    /// The number of jumps of every solution.
    pub fn length(&self) -> usize {
        (self.start.count() - self.goals[0].count()) as usize
    }

    /// The holes that a step in `direction` can pass over: pegs forwards, and empty holes backwards.
    #[inline(always)]
    pub fn passable(&self, position: B, direction: Direction) -> B {
        match direction {
            Direction::Forwards => position,
            Direction::Backwards => self.canonical.layout.complement(position),
        }
    }

    /// Calls `visit` with each child of `parent` that `expansion` wants.
    #[inline(always)]
    pub fn children(
        &self,
        parent: &State<B>,
        expansion: Expansion<'_, B>,
        mut visit: impl FnMut(State<B>),
    ) {
        let (&State { position, last_moved, .. }, direction) = (parent, expansion.direction);
        let packing = self.regions.packing(position);
        // A jump's estimate is `least`, plus 1 unless its peg moved last, plus 1 unless it is favoured.
        let (least, favoured) = match direction {
            Direction::Forwards => (i32::from(parent.moves) - 1 + packing.size, packing.critical),
            Direction::Backwards => (i32::from(parent.moves) - 1 - packing.size, !packing.critical),
        };
        let movers = match expansion.limit - least {
            ..0 => return,
            0 => last_moved & favoured,
            1 => (last_moved | favoured) & position,
            2.. => position,
        };
        let CanonicalGame { layout, symmetries } = &self.canonical;
        let victims =
            self.peg_types[direction as usize].capturable_pegs(self.passable(position, direction));
        let images = symmetries.images(position);
        layout.steps_by(position, movers, victims, |step| {
            let [from, to] = layout.ends(step);
            let (child, landing) = images.canonical_child_and_bit(step, to);
            let begun = i16::from(!last_moved.has(from));
            visit(State {
                position: child,
                last_moved: B::bit(landing),
                cost: expansion.heuristic.map_or(0, |it| parent.cost + it.change(step)),
                moves: parent.moves + begun,
                estimate: least as i16 + begun + i16::from(!favoured.has(from)),
            });
        });
    }

    /// Whether a play of `state` can have moved one of `pegs` last, when it is turned to end in
    /// `position`. A symmetric position can be reached in several such ways.
    pub fn has_moved_last(&self, state: &State<B>, position: B, pegs: B) -> bool {
        let symmetries = &self.canonical.symmetries;
        let mut turned = symmetries.orbit(position).zip(symmetries.orbit(pegs));
        turned.any(|(image, pegs)| image == state.position && pegs & state.last_moved != B::NONE)
    }
}
