//! The number of plays that lead to each reachable position, and so the number of complete games.
//!
//! The blocks are visited in the order of a sweep, each with a row of 256 counts. Of the blocks that a
//! symmetry of the start maps onto each other, only the least is kept, and a level's rows are freed
//! once no jump can start there.

use std::collections::VecDeque;

use bytemuck::Zeroable;
use num_bigint::BigUint;
use unriddle_search::{Meter, Slab, Stop};

use super::super::bits::Bits;
use super::super::symmetry::Symmetries;
use super::super::team::share_out;
use super::atlas::{Atlas, LOW_HOLES};
use super::pull::{Direction, Pull};
use super::sweep::{is_empty, union};
use super::{BLOCK_BITS, Bitmap, Block};

/// The rows of one thread's turn.
const PIECE: usize = 512;

/// A count that sticks at its largest value. Every position leads on to the end of some game, so an
/// overflow anywhere shows there.
pub trait Count: Copy + Eq + Zeroable + Send + Sync + From<u8> + Into<u128> {
    const OVERFLOW: Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! implement_count {
    ($($word:ty),+) => {$(
        impl Count for $word {
            const OVERFLOW: Self = Self::MAX;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )+};
}

implement_count!(u64, u128);

/// A symmetry that maps inner holes to inner holes, and so blocks to blocks.
struct Turn {
    highs: Vec<u32>,
    lows: Vec<u32>,
    /// For each phase, where each bit goes.
    bits: Vec<[u8; BLOCK_BITS]>,
}

impl Turn {
    fn new(atlas: &Atlas, image: impl Fn(u64) -> u64) -> Self {
        let key = |pegs: u64| atlas.key(image(pegs));
        let bits = |inner: &Vec<u64>| {
            std::array::from_fn(|bit| inner.get(bit).map_or(0, |&pegs| key(pegs).bit as u8))
        };
        Self {
            highs: atlas.highs.iter().map(|half| key(half.pegs).outer as u32).collect(),
            lows: atlas.lows.iter().map(|half| key(half.pegs).outer as u32).collect(),
            bits: atlas.inner.iter().map(bits).collect(),
        }
    }

    #[inline(always)]
    fn outer(&self, outer: usize) -> usize {
        (self.highs[outer >> LOW_HOLES] | self.lows[outer % (1 << LOW_HOLES)]) as usize
    }
}

/// The blocks of a bitmap of reachable positions that need a row, and how to fill one.
pub struct Games<'a> {
    bitmap: &'a Bitmap<'a>,
    turns: Vec<Turn>,
    arrivals: Vec<Pull>,
    departures: Vec<Pull>,
    /// For each phase, the jumps within a block as two bits, earlier ones first.
    inner_jumps: Vec<Vec<(u8, u8)>>,
    /// For each level, the outer pegs of each row.
    members: Vec<Slab<u32>>,
    /// For each block that has a row, its place in its level.
    rows: Slab<u32>,
    /// The most levels that a jump climbs.
    reach: usize,
}

impl<'a> Games<'a> {
    pub fn new(bitmap: &'a Bitmap<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let Bitmap { atlas, layout, blocks, .. } = bitmap;
        let (high, low) = atlas.halves(blocks.len() - 1);
        let symmetries = Symmetries::fixing(layout, &[bitmap.start]).keeping(high.pegs | low.pegs);
        let turn = |index| Turn::new(atlas, |pegs| symmetries.image(index, pegs));
        let turns: Vec<Turn> = (0..symmetries.order()).map(turn).collect();
        let (inner, arrivals): (Vec<_>, Vec<_>) =
            Pull::all(atlas, layout, Direction::Forwards).into_iter().partition(Pull::is_inner);

        let (mut members, mut rows) = (Vec::new(), Slab::zeroed(blocks.len(), meter.memory())?);
        for (level, span) in atlas.levels.iter().enumerate() {
            let (mut found, mut length) = (Slab::<u32>::zeroed(span.len(), meter.memory())?, 0);
            for (high, low_level) in atlas.runs_at(level) {
                meter.poll()?;
                for (&low, address) in
                    atlas.runs[low_level].iter().zip(atlas.run_start(high, low_level)..)
                {
                    let outer = high << LOW_HOLES | usize::from(low);
                    if !is_empty(&blocks[address])
                        && turns.iter().all(|it| it.outer(outer) >= outer)
                    {
                        (found[length], rows[address]) = (outer as u32, length as u32);
                        length += 1;
                    }
                }
            }
            let mut kept = Slab::zeroed(length, meter.memory())?;
            kept.copy_from_slice(&found[..length]);
            members.push(kept);
        }

        let inner_jumps = |(phase, pegs): (usize, &Vec<u64>)| {
            let jumps = inner.iter().flat_map(|pull| {
                bits(pull.masks[phase]).map(|bit| ((bit ^ pull.flip) as u8, bit as u8))
            });
            let mut jumps: Vec<_> = jumps.collect();
            jumps.sort_by_key(|&(from, _)| pegs[usize::from(from)].count_zeros());
            jumps
        };
        let climb = |pull: &Pull| {
            level_of(atlas, pull.outer_pegs) - level_of(atlas, pull.outer_pegs ^ pull.outer_holes)
        };
        Ok(Self {
            bitmap,
            turns,
            departures: Pull::all(atlas, layout, Direction::Backwards),
            inner_jumps: atlas.inner.iter().enumerate().map(inner_jumps).collect(),
            members,
            rows,
            reach: arrivals.iter().map(climb).max().unwrap_or(0),
            arrivals,
        })
    }

    /// The complete games, and the plays that end at one of `goals`. `None` if `C` is too narrow.
    pub fn count<C: Count>(
        &self,
        goals: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<(BigUint, BigUint)>, Stop> {
        let atlas = &self.bitmap.atlas;
        let windows = self.members.windows(self.members.len().min(self.reach + 1));
        let most_rows = windows.map(|it| it.iter().map(|level| level.len() as u64).sum()).max();
        if most_rows.unwrap_or(0_u64) * size_of::<[C; BLOCK_BITS]>() as u64
            > meter.memory().available()
        {
            return Err(Stop::Memory);
        }
        let (mut games, mut solutions) = (BigUint::ZERO, BigUint::ZERO);
        // The rows of the levels below, the nearest first.
        let mut below: VecDeque<Slab<[C; BLOCK_BITS]>> = VecDeque::new();
        for (level, members) in self.members.iter().enumerate() {
            below.truncate(self.reach);
            let mut rows = Slab::zeroed(members.len(), meter.memory())?;
            let pieces = members.chunks(PIECE).zip(rows.chunks_mut(PIECE)).collect();
            let endings = share_out(pieces, meter, |(members, rows), meter| {
                let mut games = 0_u128;
                for (&outer, row) in members.iter().zip(rows) {
                    meter.expand()?;
                    self.fill(outer as usize, row, &below);
                    games = games.saturating_add(self.endings(outer as usize, row));
                }
                Ok(games)
            })?;
            if endings.contains(&u128::MAX) {
                return Ok(None);
            }
            games += endings.into_iter().map(BigUint::from).sum::<BigUint>();
            for key in goals.iter().filter(|&&it| self.bitmap.contains(it)).map(|&it| atlas.key(it))
            {
                if level_of(atlas, key.outer) == level {
                    let (row, bits) = self.row_of(key.outer);
                    solutions += Into::<u128>::into(rows[row][usize::from(bits[key.bit])]);
                }
            }
            below.push_front(rows);
        }
        Ok(Some((games, solutions)))
    }

    /// The row that stands for a block, and the place in it of each of the block's bits.
    #[inline(always)]
    fn row_of(&self, outer: usize) -> (usize, &[u8; BLOCK_BITS]) {
        let atlas = &self.bitmap.atlas;
        let images = self.turns.iter().enumerate().map(|(index, it)| it.outer(outer) << 4 | index);
        let least = images.fold(usize::MAX, usize::min);
        let bits = &self.turns[least % 16].bits[usize::from(phase_of(atlas, outer))];
        (self.rows[atlas.address(least >> 4)] as usize, bits)
    }

    fn fill<C: Count>(
        &self,
        outer: usize,
        row: &mut [C; BLOCK_BITS],
        below: &VecDeque<Slab<[C; BLOCK_BITS]>>,
    ) {
        let Bitmap { atlas, blocks, start, .. } = self.bitmap;
        let (level, phase) = (level_of(atlas, outer), phase_of(atlas, outer));
        let start = atlas.key(*start);
        if start.outer == outer {
            row[start.bit] = C::from(1);
        }
        for pull in self.arrivals.iter().filter(|it| outer & it.outer_holes == it.outer_pegs) {
            let parent = outer ^ pull.outer_holes;
            let reached = pull.carry(&blocks[atlas.address(parent)], phase, pull.flip / 64 % 4);
            if is_empty(&reached) {
                continue;
            }
            let (source, places) = self.row_of(parent);
            let source = &below[level - level_of(atlas, parent) - 1][source];
            for (word, first) in reached.into_iter().zip((0..).step_by(64)) {
                for bit in word.ones().map(|bit| (first + bit as usize) % BLOCK_BITS) {
                    let place = places[(bit ^ pull.flip) % BLOCK_BITS];
                    row[bit] = row[bit].plus(source[usize::from(place)]);
                }
            }
        }
        for &(from, to) in &self.inner_jumps[usize::from(phase)] {
            row[usize::from(to)] = row[usize::from(to)].plus(row[usize::from(from)]);
        }
    }

    /// The games that end in a block or in its images; the largest number after an overflow.
    fn endings<C: Count>(&self, outer: usize, row: &[C; BLOCK_BITS]) -> u128 {
        let Bitmap { atlas, blocks, .. } = self.bitmap;
        let phase = usize::from(phase_of(atlas, outer));
        let possible = self.departures.iter().filter(|it| outer & it.outer_holes == it.outer_pegs);
        let alive =
            possible.fold(Block::default(), |alive, pull| union(&alive, &pull.masks[phase]));
        let block = &blocks[atlas.address(outer)];
        let ended = bits(std::array::from_fn(|word| block[word] & !alive[word])).map(|it| row[it]);
        let widened = |count: C| if count == C::OVERFLOW { u128::MAX } else { count.into() };
        let own_images = self.turns.iter().filter(|turn| turn.outer(outer) == outer).count();
        let games = ended.map(widened).fold(0, u128::saturating_add);
        games.saturating_mul((self.turns.len() / own_images) as u128)
    }
}

fn bits(block: Block) -> impl Iterator<Item = usize> {
    (0..block.len()).flat_map(move |word| block[word].ones().map(move |it| 64 * word + it as usize))
}

#[inline(always)]
fn level_of(atlas: &Atlas, outer: usize) -> usize {
    let (high, low) = atlas.halves(outer);
    high.level + low.level
}

#[inline(always)]
fn phase_of(atlas: &Atlas, outer: usize) -> u8 {
    let (high, low) = atlas.halves(outer);
    high.phase ^ low.phase
}
