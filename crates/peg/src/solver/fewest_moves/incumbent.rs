//! The best solution so far, and how a better one is traced through the layers of two searches.

use unriddle_search::Halt;

use super::game::{Direction, Game};
use super::layer::{Layer, Meeting};
use crate::Jump;
use crate::solver::bits::Bits;
use crate::solver::breadth_first::CanonicalGame;

/// The solution with the fewest moves so far.
pub struct Incumbent<'a>(pub &'a mut Vec<Jump>);

impl Incumbent<'_> {
    pub fn moves(&self) -> i32 {
        self.0.chunk_by(|jump, next| jump.to() == next.from()).count() as i32
    }

    /// Takes the solution through `meeting` if it is better. `layers` are those that lead up to its
    /// position, from the start and from the goals.
    pub fn offer<B: Bits>(
        &mut self,
        game: &Game<'_, B>,
        meeting: Option<Meeting<B>>,
        [before, after]: [&[Layer<B>]; 2],
    ) -> Result<(), Halt> {
        let Some(meeting) = meeting.filter(|it| it.moves < self.moves()) else { return Ok(()) };
        let Meeting { moves, position, mover } = meeting;
        let mut jumps = trace(game, Direction::Forwards, before, position, mover)?;
        jumps.reverse();
        jumps.extend(trace(game, Direction::Backwards, after, position, mover)?);
        *self.0 = jumps;
        if self.moves() > moves {
            return Err(Halt::bug("a play has more moves than the search counted"));
        }
        Ok(())
    }
}

/// The jumps by which a search in `direction` came through `layers` to `position`, last first. They
/// make the fewest moves, if the next jump is by the peg on the bit `mover`, or by none.
fn trace<B: Bits>(
    game: &Game<'_, B>,
    direction: Direction,
    layers: &[Layer<B>],
    mut position: B,
    mut mover: Option<u32>,
) -> Result<Vec<Jump>, Halt> {
    let CanonicalGame { layout, symmetries } = &game.canonical;
    let mut jumps = Vec::new();
    for layer in layers.iter().rev() {
        let mut parents = Vec::new();
        layout.steps(position, layout.complement(game.passable(position, direction)), |step| {
            let ([to, from], parent) = (layout.ends(step), step.child);
            if let Some(state) = layer.find(symmetries.canonical(parent)) {
                let goes_on = game.has_moved_last(state, parent, B::bit(from));
                let moves = state.moves + i16::from(!goes_on) + i16::from(Some(to) != mover);
                parents.push((moves, parent, from));
            }
        });
        let Some((_, parent, from)) = parents.into_iter().min() else {
            return Err(Halt::bug("a position has no parent in the layer before it"));
        };
        jumps.extend(match direction {
            Direction::Forwards => layout.jump_between(parent, position),
            Direction::Backwards => layout.jump_between(position, parent),
        });
        (position, mover) = (parent, Some(from));
    }
    Ok(jumps)
}
