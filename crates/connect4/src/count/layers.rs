//! Counts positions by breadth-first search, a ply at a time. A position's ply is its number of
//! stones, so only two layers are ever held, and each holds one of every pair of mirror images.

use bytemuck::Zeroable;
use unriddle_search::{Meter, Slab, Stop, slot_of};

use crate::Size;
use crate::bitboard::{Bits, Geometry, Stones};

/// An open-addressed set of keys, in which 0 is an empty slot. Its size is fixed, so that no single
/// insertion takes long.
struct Layer<B> {
    slots: Slab<B>,
    /// The keys held.
    len: usize,
    /// The positions that they stand for.
    positions: u64,
}

impl<B: Bits + Zeroable> Layer<B> {
    fn with_room_for(keys: usize, meter: &Meter) -> Result<Self, Stop> {
        let slots = Slab::zeroed(keys.saturating_add(keys / 4 + 8), meter.memory())?;
        Ok(Self { slots, len: 0, positions: 0 })
    }

    /// Adds a position, or gives `None` if the set is too full.
    fn insert(&mut self, geometry: &Geometry<B>, stones: Stones<B>) -> Option<()> {
        let own = stones.other | geometry.above(stones.occupied());
        let image = geometry.mirrored(own);
        let key = if image.is_below(own) { image } else { own };
        let mut slot = slot_of(key.digest(), self.slots.len());
        while self.slots[slot].any() && self.slots[slot] != key {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        if std::mem::replace(&mut self.slots[slot], key).is_zero() {
            self.len += 1;
            self.positions += if own == image { 1 } else { 2 };
        }
        (self.len * 8 < self.slots.len() * 7).then_some(())
    }

    /// The layer after this one, or `None` if it has many more than `keys` keys.
    fn next(
        &self,
        geometry: &Geometry<B>,
        keys: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut next = Self::with_room_for(keys, meter)?;
        for stones in self.slots.iter().filter(|key| key.any()).map(|&key| unpacked(geometry, key))
        {
            meter.expand()?;
            for (_, cell) in
                geometry.moves(stones.occupied()).filter(|_| !geometry.has_four(stones.other))
            {
                meter.generate(1);
                if next.insert(geometry, stones.after(cell)).is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(next))
    }
}

/// The stones of a key, which holds the last mover's stones under a marker in each column.
fn unpacked<B: Bits>(geometry: &Geometry<B>, key: B) -> Stones<B> {
    let occupied =
        (0..geometry.rows).fold(B::zero(), |below, _| (below | key) >> 1 & geometry.cells);
    Stones { own: occupied & !key, other: occupied & key }
}

/// Adds each ply's positions to `by_depth`, until that is enough or the board is full.
pub(super) fn count<B: Bits + Zeroable>(
    size: Size,
    by_depth: &mut Vec<u64>,
    is_enough: &dyn Fn(&[u64]) -> bool,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let geometry = Geometry::<B>::new(size);
    let mut layer = Layer::with_room_for(1, meter)?;
    layer.insert(&geometry, Stones::default());
    let mut growth = size.columns() as f64;
    while !is_enough(by_depth) && by_depth.len() <= size.cells() {
        meter.stage(format_args!("counting ply {}", by_depth.len()));
        match layer.next(&geometry, (layer.len as f64 * growth * 1.25) as usize, meter)? {
            Some(next) => {
                growth = next.len as f64 / layer.len.max(1) as f64;
                by_depth.push(next.positions);
                layer = next;
            }
            None => growth *= 2.0,
        }
    }
    Ok(())
}
