//! The states of a search after some number of jumps, and how threads make the next layer of them.
//!
//! A layer is divided into *shards* by the hashes of its positions. Threads first take pieces of the
//! parents, and write each child to its shard. Then they take whole shards and merge the duplicates,
//! with a hash table that is small enough to stay in the cache. No step needs a lock, and the result
//! is the same on any number of threads.

use std::ops::Range;

use unriddle_search::{Meter, Reservation, Slab, Stop, parallel_map, slot_of};

use super::game::{Expansion, Game, State};
use crate::solver::bits::Bits;
use crate::solver::position_set::SLOTS_BETWEEN_POLLS;

/// A layer has a shard for every so many of its parents.
const PARENTS_PER_SHARD: usize = 512;
/// Children are written to all shards at once, which gets slow when there are more than this.
const MOST_SHARDS: usize = 2048;
/// A thread is started only for a piece of at least so many shards.
const LEAST_SHARDS_PER_PIECE: usize = 4;
/// With several pieces each, threads finish at about the same time.
const PIECES_PER_THREAD: usize = 8;
/// The smallest page that a system supplies.
const PAGE_BYTES: usize = 4096;

/// A position that a search from each end has reached, and the moves of a solution through it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting<B> {
    pub moves: i32,
    pub position: B,
    /// The bit of the peg whose move runs through the position, if one does.
    pub mover: Option<u32>,
}

/// States with different positions.
pub struct Layer<B> {
    states: Slab<State<B>>,
    /// Where each shard lies. There are gaps between them until the layer is [`packed`](Self::packed).
    shards: Vec<Range<usize>>,
}

impl<B: Bits> Layer<B> {
    /// The layer of `positions` before any move. Those that are not canonical are left out.
    pub fn first(game: &Game<'_, B>, positions: &[B], meter: &Meter) -> Result<Self, Stop> {
        let canonical =
            positions.iter().filter(|&&it| game.canonical.symmetries.canonical(it) == it);
        let mut states = Slab::<State<B>>::zeroed(canonical.clone().count(), meter.memory())?;
        states.iter_mut().zip(canonical).for_each(|(state, &position)| state.position = position);
        Ok(Self { shards: std::iter::once(0..states.len()).collect(), states })
    }

    pub fn empty(meter: &Meter) -> Result<Self, Stop> {
        Ok(Self { states: Slab::zeroed(0, meter.memory())?, shards: vec![Range::default()] })
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Range::len).sum()
    }

    /// The states of each shard. Any shard is a fair sample of the layer.
    pub fn shards(&self) -> impl Iterator<Item = &[State<B>]> {
        self.shards.iter().map(|shard| &self.states[shard.clone()])
    }

    pub fn find(&self, position: B) -> Option<&State<B>> {
        let shard = &self.shards[split_hash(position, self.shards.len()).0];
        self.states[shard.clone()].iter().find(|state| state.position == position)
    }

    /// The children of this layer, and their best meeting with `opposite`, which comes from the other
    /// end and has as many pegs as they have. Both layers are packed, and the children are not.
    pub fn expand(
        &self,
        game: &Game<'_, B>,
        expansion: Expansion<'_, B>,
        opposite: &Self,
        meter: &mut Meter,
    ) -> Result<(Self, Option<Meeting<B>>), Stop> {
        let mut children = self.scatter_children(game, expansion, meter)?;
        let count = children.shards.len();
        let meeting = children.shrink_shards(meter, &|shard, states, scratch, meter| {
            let table = Table::merging(states, count, scratch, meter)?;
            let mut best = None;
            for others in opposite.overlapping(shard, count).chunks(SLOTS_BETWEEN_POLLS) {
                meter.poll()?;
                for other in others {
                    let Some(state) = table.find(other.position) else { continue };
                    let position = other.position;
                    let is_shared = |&peg: &u32| game.has_moved_last(state, position, B::bit(peg));
                    let mover = other.last_moved.ones().find(is_shared);
                    let moves = i32::from(state.moves + other.moves) - i32::from(mover.is_some());
                    best = best.into_iter().chain([Meeting { moves, position, mover }]).min();
                }
            }
            Ok((table.length, best))
        })?;
        if let Some(winning) = &game.winning {
            children.retain(|state| winning.contains(state.position.low_word()), meter)?;
        }
        Ok((children, meeting))
    }

    /// Keeps the states that are `wanted`.
    pub fn retain(
        &mut self,
        wanted: impl Fn(&State<B>) -> bool + Sync,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.shrink_shards(meter, &|_, states, _, meter| {
            meter.poll()?;
            let mut length = 0;
            for first in (0..states.len()).step_by(u64::BITS as usize) {
                // A batch is tested before any of it moves, so that its cache misses overlap.
                let batch = states[first..].iter().zip(0..u64::BITS);
                let kept =
                    batch.fold(0, |kept, (state, bit)| kept | u64::from(wanted(state)) << bit);
                for offset in kept.ones() {
                    states[length] = states[first + offset as usize];
                    length += 1;
                }
            }
            Ok((length, None))
        })?;
        Ok(())
    }

    /// The same layer in no more memory than it needs.
    pub fn packed(self, meter: &mut Meter) -> Result<Self, Stop> {
        let mut packed = Self::with_shards(self.shards.iter().map(Range::len).collect(), meter)?;
        packed.shrink_shards(meter, &|shard, states, _, meter| {
            meter.poll()?;
            states.copy_from_slice(&self.states[self.shards[shard].clone()]);
            Ok((states.len(), None))
        })?;
        Ok(packed)
    }

    /// A layer of zeroes.
    fn with_shards(lengths: Vec<usize>, meter: &Meter) -> Result<Self, Stop> {
        let mut end = 0_usize;
        let span = |length: usize| {
            end = end.saturating_add(length);
            end - length..end
        };
        let shards = lengths.into_iter().map(span).collect();
        Ok(Self { states: Slab::zeroed(end, meter.memory())?, shards })
    }

    /// The children in their shards, duplicates included. They are generated twice: to count what each
    /// piece of the parents adds to each shard, and to write them.
    fn scatter_children(
        &self,
        game: &Game<'_, B>,
        expansion: Expansion<'_, B>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let shards = (self.states.len() / PARENTS_PER_SHARD).clamp(1, MOST_SHARDS);
        let piece_length = self.states.len().div_ceil(piece_count(shards, meter)).max(1);
        let pieces: Vec<_> = self.states.chunks(piece_length).collect();
        let bytes = pieces.len() * shards * size_of::<(usize, &[State<B>])>();
        let _counts_and_rooms = Reservation::new(meter.memory(), bytes as u64)?;
        let counts = parallel_map(pieces.clone(), meter, |parents, meter| {
            let mut counts = vec![0; shards];
            for parent in parents {
                meter.expand()?;
                game.children(parent, expansion, |it| {
                    counts[split_hash(it.position, shards).0] += 1;
                });
            }
            meter.generate(counts.iter().sum::<usize>() as u64);
            Ok(counts)
        })?;

        let lengths = (0..shards).map(|shard| counts.iter().map(|it| it[shard]).sum()).collect();
        let mut children = Self::with_shards(lengths, meter)?;
        // The system supplies a page when it is first written. Left to the first few children, that
        // would be one long pause with no look at the limits.
        children.shrink_shards(meter, &|_, states, _, meter| {
            meter.poll()?;
            let pages = states.iter_mut().step_by(PAGE_BYTES / size_of::<State<B>>());
            pages.for_each(|state| std::hint::black_box(state).moves = 0);
            Ok((states.len(), None))
        })?;

        let mut jobs: Vec<_> = pieces.iter().map(|&it| (it, Vec::with_capacity(shards))).collect();
        let mut rest = &mut children.states[..];
        for shard in 0..shards {
            for ((_, rooms), counts) in jobs.iter_mut().zip(&counts) {
                let room;
                (room, rest) = rest.split_at_mut(counts[shard]);
                rooms.push(room.iter_mut());
            }
        }
        parallel_map(jobs, meter, |(parents, mut rooms), meter| {
            for parents in parents.chunks(PARENTS_PER_SHARD) {
                meter.poll()?;
                for parent in parents {
                    game.children(parent, expansion, |child| {
                        let room = &mut rooms[split_hash(child.position, shards).0];
                        *room.next().expect("each child was counted") = child;
                    });
                }
            }
            Ok(())
        })?;
        Ok(children)
    }

    /// The states of this packed layer that can belong to `shard` of a layer with `count` shards.
    fn overlapping(&self, shard: usize, count: usize) -> &[State<B>] {
        let own = self.shards.len();
        let (first, last) = (shard * own / count, ((shard + 1) * own - 1) / count);
        &self.states[self.shards[first].start..self.shards[last].end]
    }

    /// Lets `work` rewrite each shard, on all threads, and gives the best meeting that it finds.
    fn shrink_shards(
        &mut self,
        meter: &mut Meter,
        work: &ShardWork<'_, B>,
    ) -> Result<Option<Meeting<B>>, Stop> {
        let step = self.shards.len().div_ceil(piece_count(self.shards.len(), meter));
        let (mut pieces, mut rest, mut origin) = (Vec::new(), &mut self.states[..], 0);
        for (index, shards) in self.shards.chunks_mut(step).enumerate() {
            let states;
            let end = shards[shards.len() - 1].end;
            (states, rest) = rest.split_at_mut(end - origin);
            pieces.push((index * step, shards, std::mem::replace(&mut origin, end), states));
        }
        let meetings = parallel_map(pieces, meter, |(first, shards, origin, states), meter| {
            let (mut best, mut scratch) = (None, Slab::zeroed(0, meter.memory())?);
            for (index, shard) in (first..).zip(shards) {
                let own = &mut states[shard.start - origin..shard.end - origin];
                let (length, meeting) = work(index, own, &mut scratch, meter)?;
                shard.end = shard.start + length;
                best = best.into_iter().chain(meeting).min();
            }
            Ok(best)
        })?;
        Ok(meetings.into_iter().flatten().min())
    }
}

/// Takes a shard's number, its states, and scratch memory that the shards of a piece use in turn, since
/// threads that keep mapping memory hold each other up. It says how many of the first states stay.
type ShardWork<'a, B> =
    dyn Fn(usize, &mut [State<B>], &mut Slab<u32>, &mut Meter) -> Shrunk<B> + Sync + 'a;
type Shrunk<B> = Result<(usize, Option<Meeting<B>>), Stop>;

fn piece_count(shards: usize, meter: &Meter) -> usize {
    (shards / LEAST_SHARDS_PER_PIECE).clamp(1, meter.threads().saturating_mul(PIECES_PER_THREAD))
}

/// The shard of `position` among `count`, and a hash that is independent of that.
#[inline(always)]
fn split_hash<B: Bits>(position: B, count: usize) -> (usize, u64) {
    let hash = position.scrambled();
    (slot_of(hash, count), hash.wrapping_mul(count as u64))
}

/// A hash table over one shard, with linear probing.
struct Table<'a, B> {
    states: &'a mut [State<B>],
    /// How many of the first states are in the table.
    length: usize,
    /// Each holds the index of a state plus one, or 0. Their number is a power of two.
    slots: &'a mut [u32],
    shard_count: usize,
}

impl<'a, B: Bits> Table<'a, B> {
    /// Merges the states that have the same position, and moves what is left to the front.
    fn merging(
        states: &'a mut [State<B>],
        shard_count: usize,
        scratch: &'a mut Slab<u32>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let count = u32::try_from(states.len()).map_err(|_| Stop::Memory)? as usize;
        let size = (2 * count).next_power_of_two();
        if scratch.len() < size {
            *scratch = Slab::zeroed(size, meter.memory())?;
        }
        let slots = &mut scratch[..size];
        slots.fill(0);
        let mut table = Self { states, length: 0, slots, shard_count };
        for index in 0..count {
            if index % SLOTS_BETWEEN_POLLS == 0 {
                meter.poll()?;
            }
            let state = table.states[index];
            let slot = table.slot(state.position);
            if let Some(known) = table.slots[slot].checked_sub(1) {
                table.states[known as usize].merge(state);
            } else {
                table.states[table.length] = state;
                table.length += 1;
                table.slots[slot] = table.length as u32;
            }
        }
        Ok(table)
    }

    /// The slot of `position`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, position: B) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (split_hash(position, self.shard_count).1 >> u32::BITS) as usize & mask;
        while let Some(index) = self.slots[slot].checked_sub(1)
            && self.states[index as usize].position != position
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(always)]
    fn find(&self, position: B) -> Option<&State<B>> {
        self.slots[self.slot(position)].checked_sub(1).map(|index| &self.states[index as usize])
    }
}

#[cfg(test)]
mod tests {
    use unriddle_search::Limits;

    use super::super::game::Direction;
    use super::*;
    use crate::Board;
    use crate::solver::breadth_first::BreadthFirst;

    #[test]
    fn shards_hold_each_position_once_and_where_it_is_looked_for() {
        let (board, meter) =
            ("english".parse::<Board>().unwrap(), &mut Meter::start(&Limits::new()));
        let anywhere: Vec<_> = (0..board.holes().len()).map(|it| board.with_lone_peg(it)).collect();
        let game = Game::<u64>::new(&board, &anywhere, meter.memory()).unwrap();
        let expansion = Expansion { direction: Direction::Forwards, limit: 99, heuristic: None };
        let mut layer = Layer::first(&game, &[game.start], meter).unwrap();
        let mut plain = BreadthFirst::new(&game.canonical, &[game.start], &[], meter).unwrap();
        for _ in 0..9 {
            plain.advance(&game.canonical, meter).unwrap();
            let none = Layer::empty(meter).unwrap();
            layer = layer.expand(&game, expansion, &none, meter).unwrap().0.packed(meter).unwrap();
            assert_eq!(layer.len(), plain.frontier().len());
        }
        assert!(layer.shards.len() > 4);
        for state in layer.states.iter().step_by(50) {
            assert!(layer.find(state.position).is_some());
            for count in [1, 2, 7, 9, 100] {
                let nearby = layer.overlapping(split_hash(state.position, count).0, count);
                assert!(nearby.as_ptr_range().contains(&std::ptr::from_ref(state)));
            }
        }
    }
}
