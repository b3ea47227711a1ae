//! A beam: breadth-first search that keeps only the best positions of each layer.
//!
//! Costs are small whole numbers, so a tally of them takes the place of a heap. It tells at any
//! moment the cost that a newcomer has to beat, and most children fail there, before they are made
//! canonical or hashed.

use unriddle_search::{Meter, Slab, Stop};

use super::bits::Bits;
use super::position_set::{PositionSet, SLOTS_BETWEEN_POLLS};
use super::score::{Cost, Score};
use super::side::Game;

/// Costs are tallied over this range, around the best cost of the layer before. Those outside it
/// count as its ends.
const RANKS: usize = 512;

/// The layers of one beam, each with its cheapest position first.
pub struct Beam<B> {
    layers: Vec<Slab<B>>,
    /// The costs of the last layer.
    costs: Slab<Cost>,
}

impl<B: Bits> Beam<B> {
    /// A beam whose first layer is the best `width` of `seeds`.
    pub fn new(
        seeds: &[B],
        width: usize,
        score: &Score<B>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let typical = seeds.first().map_or(0, |&seed| score.cost(seed));
        let mut shortlist = Shortlist::new(width.min(seeds.len()), typical, meter)?;
        for chunk in seeds.chunks(SLOTS_BETWEEN_POLLS / 16) {
            meter.poll()?;
            for &seed in chunk {
                shortlist.make_room(1, meter)?;
                shortlist.offer(score.cost(seed), || seed);
            }
        }
        let (layer, costs) = shortlist.best(meter)?;
        Ok(Self { layers: vec![layer], costs })
    }

    pub fn layers(&self) -> &[Slab<B>] {
        &self.layers
    }

    pub fn last(&self) -> &[B] {
        &self.layers[self.layers.len() - 1]
    }

    /// Adds a layer of at most `width` children of the last one, unless there are none.
    pub fn advance(
        &mut self,
        game: &Game<'_, B>,
        width: usize,
        score: &Score<B>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(&least) = self.costs.first() else { return Ok(false) };
        let mut shortlist = Shortlist::new(width, least, meter)?;
        for (&parent, &cost) in self.last().iter().zip(self.costs.iter()).take(width) {
            meter.expand()?;
            shortlist.make_room(game.layout.triples().len(), meter)?;
            let images = game.symmetries.images(parent);
            let mut generated = 0;
            game.layout.steps(parent, |step| {
                generated += 1;
                shortlist.offer(cost + score.change(step), || images.canonical_child(step));
            });
            meter.generate(generated);
        }
        let (layer, costs) = shortlist.best(meter)?;
        if layer.is_empty() {
            return Ok(false);
        }
        self.layers.push(layer);
        self.costs = costs;
        Ok(true)
    }
}

/// Distinct positions, among which are the `width` cheapest of all that were offered.
struct Shortlist<B> {
    width: usize,
    seen: PositionSet<B>,
    /// The first `seen.len()` are in use.
    entries: Slab<(B, Cost)>,
    /// The cost of rank 0.
    floor: Cost,
    tally: [usize; RANKS],
    /// The rank that a newcomer has to beat. Fewer than `width` entries do.
    cutoff: usize,
    below_cutoff: usize,
}

impl<B: Bits> Shortlist<B> {
    fn new(width: usize, typical: Cost, meter: &Meter) -> Result<Self, Stop> {
        Ok(Self {
            width,
            seen: PositionSet::with_room(3 * width, meter)?,
            entries: Slab::zeroed(3 * width, meter.memory())?,
            floor: typical - RANKS as Cost / 2,
            tally: [0; RANKS],
            cutoff: RANKS,
            below_cutoff: 0,
        })
    }

    #[inline(always)]
    fn rank(&self, cost: Cost) -> usize {
        (cost - self.floor).clamp(0, RANKS as Cost - 1) as usize
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.seen.len() + more > self.entries.len() {
            self.grow(more, meter)?;
        }
        self.seen.reserve(more, meter)
    }

    #[cold]
    fn grow(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        let mut larger = Slab::zeroed(2 * self.entries.len() + more, meter.memory())?;
        let old = self.entries.chunks(SLOTS_BETWEEN_POLLS);
        for (old, new) in old.zip(larger.chunks_mut(SLOTS_BETWEEN_POLLS)) {
            meter.poll()?;
            new[..old.len()].copy_from_slice(old);
        }
        self.entries = larger;
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, cost: Cost, position: impl FnOnce() -> B) {
        let rank = self.rank(cost);
        if rank >= self.cutoff {
            return;
        }
        let position = position();
        if !self.seen.insert(position) {
            return;
        }
        self.entries[self.seen.len() - 1] = (position, cost);
        self.tally[rank] += 1;
        self.below_cutoff += 1;
        while self.below_cutoff >= self.width {
            self.cutoff -= 1;
            self.below_cutoff -= self.tally[self.cutoff];
        }
    }

    /// The cheapest positions and their costs, by a counting sort.
    fn best(mut self, meter: &mut Meter) -> Result<(Slab<B>, Slab<Cost>), Stop> {
        let kept = self.seen.len().min(self.width);
        let mut positions = Slab::zeroed(kept, meter.memory())?;
        let mut costs = Slab::zeroed(kept, meter.memory())?;
        self.tally.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for chunk in self.entries[..self.seen.len()].chunks(SLOTS_BETWEEN_POLLS) {
            meter.poll()?;
            for &(position, cost) in chunk {
                let rank = self.rank(cost);
                let place = self.tally[rank];
                if place < kept {
                    (positions[place], costs[place]) = (position, cost);
                    self.tally[rank] += 1;
                }
            }
        }
        Ok((positions, costs))
    }
}
