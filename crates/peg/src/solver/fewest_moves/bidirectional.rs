//! The lower bound on the moves, by a search from both ends whose limits are raised step by step. It
//! is a form of bidirectional breadth-first iterative-deepening A* (Barker and Korf, AAAI 2012).
//!
//! Each *place* in a solution, such as its fifth jump, has a forward limit *a* and a backward limit
//! *b*. There, each search makes the jumps whose estimate (`game`) is within its own limit. The
//! invariants are that *a* + *b* + 2 is at least the lower bound at every place, and that a search's
//! limits never rise with the distance from its end.
//!
//! A jump's two estimates add up to the moves of the solution. So in a solution below the bound, every
//! jump is within one limit or the other. The forward search makes the first of those jumps, the
//! backward search makes the rest, and the two meet.
//!
//! To raise the bound by one, either limit has to be raised at each place, and that search's layer
//! made again. The next is always the layer with the fewest parents. So each search goes as far as it
//! is the cheaper one, which differs a great deal from board to board.

use unriddle_search::{Halt, Meter, Stop};

use super::game::{Direction, Expansion, Game};
use super::incumbent::Incumbent;
use super::layer::Layer;
use crate::solver::bits::Bits;

/// The search from one end. Its lists are indexed by the jumps from that end.
struct Side<B> {
    layers: Vec<Layer<B>>,
    /// The limit of the jumps out of each layer.
    limits: Vec<i32>,
}

impl<B: Bits> Side<B> {
    /// A search that has made no jump, as none has an estimate within `limit`.
    fn new(game: &Game<'_, B>, origins: &[B], limit: i32, meter: &Meter) -> Result<Self, Stop> {
        let mut layers = vec![Layer::first(game, origins, meter)?];
        for _ in 0..game.length() {
            layers.push(Layer::empty(meter)?);
        }
        Ok(Self { layers, limits: vec![limit; game.length()] })
    }

    /// The depths at which the limit needs raising for more than `bound`, and can be raised.
    fn open_depths(&self, other: &Self, bound: i32) -> impl Iterator<Item = usize> {
        let sums = self.limits.iter().zip(other.limits.iter().rev()).map(|(a, b)| a + b + 2);
        let is_below_last =
            |depth: usize| depth == 0 || self.limits[depth] < self.limits[depth - 1];
        sums.zip(0..).filter(move |&(sum, it)| sum == bound && is_below_last(it)).map(|it| it.1)
    }
}

pub struct Bidirectional<B> {
    forwards: Side<B>,
    backwards: Side<B>,
    bound: i32,
}

impl<B: Bits> Bidirectional<B> {
    pub fn new(game: &Game<'_, B>, meter: &Meter) -> Result<Self, Stop> {
        let bound = game.regions.packing(game.start).size;
        Ok(Self {
            forwards: Side::new(game, &[game.start], bound - 1, meter)?,
            backwards: Side::new(game, &game.goals, -1, meter)?,
            bound,
        })
    }

    /// No solution has fewer moves than both this and the incumbent.
    pub fn lower_bound(&self) -> i32 {
        self.bound
    }

    /// The layers of the backward search, from the goals to the start.
    pub fn backward_layers(&self) -> &[Layer<B>] {
        &self.backwards.layers
    }

    /// Makes one layer again with a higher limit, or raises the bound if none needs that.
    pub fn advance(
        &mut self,
        game: &Game<'_, B>,
        best: &mut Incumbent<'_>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Self { forwards, backwards, bound } = self;
        let mut open = Vec::new();
        for (direction, side, other) in [
            (Direction::Forwards, &*forwards, &*backwards),
            (Direction::Backwards, &*backwards, &*forwards),
        ] {
            let depths = side.open_depths(other, *bound);
            open.extend(depths.map(|depth| (side.layers[depth].len(), direction, depth)));
        }
        let Some((_, direction, depth)) = open.into_iter().min() else {
            *bound += 1;
            return Ok(());
        };
        let (side, other) = match direction {
            Direction::Forwards => (forwards, backwards),
            Direction::Backwards => (backwards, forwards),
        };
        let (limit, left) = (side.limits[depth] + 1, game.length() - depth - 1);
        let expansion = Expansion { direction, limit, heuristic: None };
        let (layer, meeting) =
            side.layers[depth].expand(game, expansion, &other.layers[left], meter)?;
        let mut halves = [&side.layers[..=depth], &other.layers[..left]];
        halves.rotate_left(direction as usize);
        best.offer(game, meeting, halves)?;
        (side.layers[depth + 1], side.limits[depth]) = (layer.packed(meter)?, limit);
        Ok(())
    }

    /// Frees every layer but those of the two ends. The bound stays true, but must not be advanced.
    pub fn give_up(&mut self, meter: &Meter) -> Result<(), Stop> {
        for side in [&mut self.forwards, &mut self.backwards] {
            for layer in &mut side.layers[1..] {
                *layer = Layer::empty(meter)?;
            }
        }
        Ok(())
    }
}
