//! One pass over a bitmap, level by level. The blocks of a level need nothing from each other, so
//! threads share them out.

use std::array;

use unriddle_search::{Meter, Stop};

use super::super::team::share_out;
use super::Block;
use super::atlas::{Atlas, LOW_HOLES};
use super::processor::Fill;
use super::pull::{Direction, Link, Pull};

/// About this many blocks are one thread's turn, and lie between two looks at the limits.
const PIECE: usize = 1 << 14;

/// How many positions there are with each number of pegs.
pub type ByPegs = [u64; 65];

/// What stays the same throughout a pass.
pub struct Sweep<'a> {
    atlas: &'a Atlas,
    direction: Direction,
    outer: Vec<Pull>,
    inner: Vec<Pull>,
    /// The block and the bit of each position that the pass starts from.
    seeds: Vec<(usize, usize)>,
    /// For each phase, each number of inner pegs with the bits that have it.
    sizes: Vec<Vec<(usize, Block)>>,
}

/// Some runs of one level, and the levels that are finished.
pub struct Piece<'a> {
    runs: &'a [(usize, usize)],
    blocks: &'a mut [Block],
    finished: &'a [Block],
    /// The address of the first finished block.
    origin: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(atlas: &'a Atlas, pulls: Vec<Pull>, direction: Direction, seeds: &[u64]) -> Self {
        let (inner, outer) = pulls.into_iter().partition(Pull::is_inner);
        let seeds = seeds.iter().filter_map(|&seed| atlas.locate(seed)).collect();
        let mut sizes = vec![Vec::new(); atlas.inner.len()];
        let most = atlas.inner.iter().flatten().map(|pegs| pegs.count_ones()).max().unwrap_or(0);
        for pegs in 0..=most {
            for (sizes, mask) in sizes.iter_mut().zip(atlas.masks(|it| it.count_ones() == pegs)) {
                sizes.extend((!is_empty(&mask)).then_some((pegs as usize, mask)));
            }
        }
        Self { atlas, direction, outer, inner, seeds, sizes }
    }

    /// Forwards, sets what the seeds lead to. Backwards, clears what does not lead to a seed. The
    /// levels below `first_level` are empty.
    pub fn run(
        &self,
        blocks: &mut [Block],
        first_level: usize,
        fill: Fill,
        meter: &mut Meter,
    ) -> Result<ByPegs, Stop> {
        let mut levels: Vec<_> = self.atlas.levels.iter().enumerate().skip(first_level).collect();
        if self.direction == Direction::Backwards {
            levels.reverse();
        }
        let mut total = [0; _];
        for (level, span) in levels {
            let (below, rest) = blocks.split_at_mut(span.start);
            let (mut rest, above) = rest.split_at_mut(span.len());
            let (finished, origin) = match self.direction {
                Direction::Forwards => (&*below, 0),
                Direction::Backwards => (&*above, span.end),
            };
            let runs: Vec<_> = self.atlas.runs_at(level).collect();
            let mut pieces = Vec::new();
            for runs in runs.chunks((PIECE * runs.len() / span.len().max(1)).max(1)) {
                let length = runs.iter().map(|&(_, level)| self.atlas.runs[level].len()).sum();
                let blocks;
                (blocks, rest) = rest.split_at_mut(length);
                pieces.push(Piece { runs, blocks, finished, origin });
            }
            let counts = share_out(pieces, meter, |piece, meter| {
                meter.fuel()?;
                meter.record(piece.blocks.len() as u64, 0);
                let counts = fill(self, piece);
                meter.generate(counts.iter().sum());
                Ok(counts)
            })?;
            total =
                counts.iter().fold(total, |sum, it| array::from_fn(|pegs| sum[pegs] + it[pegs]));
        }
        Ok(total)
    }
}

/// Calls a closure-like body with `$name` as a constant equal to `$exchange`.
macro_rules! with_constant {
    ($name:ident = $exchange:expr, $body:expr) => {
        with_constant!(@ $name, $exchange, $body, 0 1 2 3)
    };
    (@ $name:ident, $exchange:expr, $body:expr, $($value:literal)+) => {
        match $exchange {
            $($value => {
                const $name: usize = $value;
                $body
            })+
            _ => {}
        }
    };
}

/// Finishes the blocks of `piece`, and counts their positions.
#[inline(always)]
pub fn fill(sweep: &Sweep<'_>, piece: Piece<'_>) -> ByPegs {
    let (atlas, mut counts, mut rest) = (sweep.atlas, [0; _], piece.blocks);
    let mut fresh = Vec::new();
    for &(high, low_level) in piece.runs {
        let (lows, run);
        lows = &atlas.runs[low_level];
        (run, rest) = rest.split_at_mut(lows.len());
        let is_backwards = sweep.direction == Direction::Backwards;
        if is_backwards && are_empty(run) {
            continue;
        }
        fresh.clear();
        fresh.resize(run.len(), Block::default());
        let phase = atlas.highs[high].phase;
        for pull in &sweep.outer {
            let (holes, (source_level, links)) =
                (pull.outer_holes >> LOW_HOLES, &pull.links[low_level]);
            if high & holes == pull.outer_pegs >> LOW_HOLES && !links.is_empty() {
                let sources =
                    &piece.finished[atlas.run_start(high ^ holes, *source_level) - piece.origin..];
                with_constant!(EXCHANGE = pull.flip / 64, {
                    gather::<EXCHANGE>(pull, links, phase, sources, &mut fresh);
                });
            }
        }
        for &(address, bit) in &sweep.seeds {
            let place = address.wrapping_sub(atlas.run_start(high, low_level));
            fresh.get_mut(place).into_iter().for_each(|block| block[bit / 64] |= 1 << (bit % 64));
        }
        let mut is_growing = !are_empty(&fresh);
        if !is_growing && !is_backwards {
            continue;
        }
        while std::mem::take(&mut is_growing) {
            for pull in &sweep.inner {
                with_constant!(EXCHANGE = pull.flip / 64, {
                    is_growing |=
                        spread::<EXCHANGE>(pull, &pull.links[low_level].1, phase, &mut fresh);
                });
            }
        }
        for ((block, fresh), &low) in run.iter_mut().zip(&fresh).zip(lows) {
            *block = if is_backwards { array::from_fn(|it| block[it] & fresh[it]) } else { *fresh };
            if !is_empty(block) {
                let low = atlas.lows[usize::from(low)];
                let outer_pegs = (atlas.highs[high].pegs | low.pegs).count_ones() as usize;
                for (pegs, mask) in &sweep.sizes[usize::from(phase ^ low.phase)] {
                    let words =
                        block.iter().zip(mask).map(|(word, mask)| (word & mask).count_ones());
                    counts[outer_pegs + pegs] += u64::from(words.sum::<u32>());
                }
            }
        }
    }
    counts
}

/// Makes one jump from another run.
#[inline(always)]
fn gather<const EXCHANGE: usize>(
    pull: &Pull,
    links: &[Link],
    phase: u8,
    sources: &[Block],
    targets: &mut [Block],
) {
    for link in links {
        let carried = pull.carry(&sources[usize::from(link.source)], phase ^ link.phase, EXCHANGE);
        let target = &mut targets[usize::from(link.target)];
        *target = union(target, &carried);
    }
}

/// Makes one jump within each block, and says whether that set any bit.
#[inline(always)]
fn spread<const EXCHANGE: usize>(
    pull: &Pull,
    links: &[Link],
    phase: u8,
    blocks: &mut [Block],
) -> bool {
    let mut added = Block::default();
    for (block, link) in blocks.iter_mut().zip(links) {
        let carried = pull.carry(block, phase ^ link.phase, EXCHANGE);
        added = array::from_fn(|word| added[word] | carried[word] & !block[word]);
        *block = union(block, &carried);
    }
    !is_empty(&added)
}

#[inline(always)]
pub fn union(one: &Block, other: &Block) -> Block {
    array::from_fn(|word| one[word] | other[word])
}

#[inline(always)]
pub fn is_empty(block: &Block) -> bool {
    are_empty(std::slice::from_ref(block))
}

#[inline(always)]
fn are_empty(blocks: &[Block]) -> bool {
    blocks.as_flattened().iter().fold(0, |any, word| any | word) == 0
}
