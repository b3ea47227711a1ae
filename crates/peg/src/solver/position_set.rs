//! A hash set of positions with open addressing.

use unriddle_search::{Meter, Slab, Stop, slot_of};

use super::bits::Bits;

/// How many slots a scan visits between two checks of the limits.
pub const SLOTS_BETWEEN_POLLS: usize = 1 << 16;

/// Linear probing in a table that is at most two thirds full. An empty slot is zero, which no
/// position is, since a jump always leaves a peg.
///
/// A set lists its positions in the order of their hashes. Inserted in that order into a smaller
/// set, they would all cluster in its first slots.
pub struct PositionSet<B> {
    slots: Slab<B>,
    length: usize,
}

impl<B: Bits> PositionSet<B> {
    /// An empty set with room for `room` positions.
    pub fn with_room(room: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut slots = Slab::zeroed(room + room / 2 + 1, meter.memory())?;
        // The system supplies a page when it is first written. Left to the first few insertions,
        // that would be one long pause with no look at the limits.
        for chunk in slots.chunks_mut(SLOTS_BETWEEN_POLLS).skip(1) {
            meter.poll()?;
            std::hint::black_box(chunk).fill(B::NONE);
        }
        Ok(Self { slots, length: 0 })
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Makes sure that `more` positions can be inserted.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        if 3 * (self.length + more) < 2 * self.slots.len() {
            Ok(())
        } else {
            self.grow(more, meter)
        }
    }

    #[cold]
    fn grow(&mut self, more: usize, meter: &mut Meter) -> Result<(), Stop> {
        let mut larger = Self::with_room(2 * (self.length + more), meter)?;
        self.for_each(meter, |position| _ = larger.insert(position))?;
        *self = larger;
        Ok(())
    }

    #[inline(always)]
    fn home(&self, position: B) -> usize {
        slot_of(position.scrambled(), self.slots.len())
    }

    /// The slot that holds `position`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, position: B) -> usize {
        let (slots, mut slot) = (&*self.slots, self.home(position));
        while slots[slot] != position && slots[slot] != B::NONE {
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    #[inline(always)]
    pub fn contains(&self, position: B) -> bool {
        self.slot_of(position).is_some()
    }

    /// Where `position` lies, until the set grows.
    #[inline(always)]
    pub fn slot_of(&self, position: B) -> Option<usize> {
        Some(self.slot(position)).filter(|&slot| self.slots[slot] != B::NONE)
    }

    /// How many slots there are.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// Each position with its slot.
    pub fn iter(&self) -> impl Iterator<Item = (usize, B)> {
        self.slots.iter().copied().enumerate().filter(|&(_, position)| position != B::NONE)
    }

    /// Adds `position`, for which there is room, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, position: B) -> bool {
        let slot = self.slot(position);
        let is_new = std::mem::replace(&mut self.slots[slot], position) == B::NONE;
        self.length += usize::from(is_new);
        is_new
    }

    /// Reads the slots of `positions` with no branch between them, so that the cache misses of the
    /// look-ups that follow overlap.
    #[inline(always)]
    pub fn prefetch(&self, positions: &[B]) {
        let read = |sum: B, &position: &B| sum ^ self.slots[self.home(position)];
        std::hint::black_box(positions.iter().fold(B::NONE, read));
    }

    fn for_each(&self, meter: &mut Meter, mut visit: impl FnMut(B)) -> Result<(), Stop> {
        for chunk in self.slots.chunks(SLOTS_BETWEEN_POLLS) {
            meter.poll()?;
            chunk.iter().copied().filter(|&slot| slot != B::NONE).for_each(&mut visit);
        }
        Ok(())
    }

    /// The positions, packed.
    pub fn to_list(&self, meter: &mut Meter) -> Result<Slab<B>, Stop> {
        let mut list = Slab::zeroed(self.length, meter.memory())?;
        let mut free = list.iter_mut();
        self.for_each(meter, |position| free.next().into_iter().for_each(|it| *it = position))?;
        drop(free);
        Ok(list)
    }
}
