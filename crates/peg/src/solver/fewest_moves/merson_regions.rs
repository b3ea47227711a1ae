//! A lower bound on the moves that are still needed, by counting full Merson regions.
//!
//! A *Merson region* is a set of holes that no peg can jump across: a corner, two neighbours on an
//! edge, a square of four. While it is full nothing can land in it either, so the first change to it
//! comes from a move that starts inside. Full regions that do not overlap, a *packing*, need a move
//! each. Barker and Korf use the same bound (AAAI 2012).
//!
//! The bound is the size of a largest packing. Unlike that of a greedy one, it is *consistent*: no
//! move lowers it by more than one. Regions that overlap, directly or through others, form a
//! *cluster*, with a table of its largest packing for each set of full regions. A large board leaves
//! out some regions, to keep the tables small.

use bytemuck::Zeroable;
use unriddle_search::{MemoryBudget, Slab, Stop, sort, sort_by_key};

use crate::hole::Offset;
use crate::solver::bits::Bits;
use crate::solver::breadth_first::CanonicalGame;
use crate::solver::layout::Layout;

/// The patterns that can be regions, smallest first. The last is a triangle's hexagon.
const PATTERNS: [&[Offset]; 6] = [
    &[(0, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 1)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2)],
];
/// The most regions of a cluster. Its table doubles with each.
const LARGEST_CLUSTER: usize = 12;

/// What the largest packings of a position have in common.
#[derive(Clone, Copy, Zeroable)]
pub struct Packing<B> {
    /// How many regions each has.
    pub size: i32,
    /// The pegs that lie in all of them. Without one of these the size is one less, and without any
    /// other peg it is the same.
    pub critical: B,
}

impl<B: Bits> Packing<B> {
    const EMPTY: Self = Self { size: 0, critical: B::NONE };

    /// The packings of two sets of regions that share no hole, taken together.
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { size: self.size + other.size, critical: self.critical | other.critical }
    }

    /// The larger of two alternatives.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let size = self.size.max(other.size);
        let critical = |it: Self| if it.size == size { it.critical } else { !B::NONE };
        Self { size, critical: critical(self) & critical(other) }
    }
}

/// For each set of `regions`, with a bit for each, its largest packings.
fn tabulate<B: Bits>(regions: &[B], memory: &MemoryBudget) -> Result<Slab<Packing<B>>, Stop> {
    let mut table = Slab::<Packing<B>>::zeroed(1 << regions.len(), memory)?;
    for (index, &region) in regions.iter().enumerate() {
        let apart = (0..index).filter(|&other| regions[other] & region == B::NONE);
        let apart: usize = apart.map(|other| 1 << other).sum();
        for earlier in 0..1 << index {
            let with_region = table[earlier & apart].and(Packing { size: 1, critical: region });
            table[1 << index | earlier] = table[earlier].or(with_region);
        }
    }
    Ok(table)
}

/// The look-up tables of one choice of regions. A set of them is a word with a bit for each.
struct Tables<B> {
    /// For each byte of a position and each of its values, the regions that have an empty hole there.
    broken: Slab<[B; 256]>,
    /// The packings of the first few regions, of the next few, and so on. No cluster is split.
    packings: Vec<Slab<Packing<B>>>,
}

impl<B: Bits> Tables<B> {
    fn new(regions: &[B], memory: &MemoryBudget) -> Result<Self, Stop> {
        let mut groups: Vec<Vec<B>> = Vec::new();
        for cluster in clusters(regions) {
            match groups.iter_mut().find(|it| it.len() + cluster.len() <= LARGEST_CLUSTER) {
                Some(group) => group.extend(cluster),
                None => groups.push(cluster),
            }
        }
        let mut broken = Slab::<[B; 256]>::zeroed(size_of::<B>(), memory)?;
        for (region, index) in groups.iter().flatten().zip(0..) {
            for hole in region.ones() {
                let values = broken[hole as usize / 8].iter_mut().zip(0_u32..);
                for (regions, _) in values.filter(|(_, value)| value >> (hole % 8) & 1 == 0) {
                    *regions = *regions | B::bit(index);
                }
            }
        }
        let packings = groups.iter().map(|it| tabulate(it, memory)).collect::<Result<_, _>>()?;
        Ok(Self { broken, packings })
    }

    #[inline(always)]
    fn packing(&self, position: B) -> Packing<B> {
        let bytes = self.broken[..size_of::<B>()].iter().zip(0..);
        let mut full = !bytes.fold(B::NONE, |broken, (values, byte)| {
            broken | values[position.rotated(8 * byte).low_word() as usize % 256]
        });
        self.packings.iter().fold(Packing::EMPTY, |sum, table| {
            let own = full.low_word() as usize & (table.len() - 1);
            full = full.rotated(table.len().trailing_zeros());
            sum.and(table[own])
        })
    }
}

/// The regions of a board that have to be broken up on the way to a goal.
pub struct MersonRegions<B> {
    /// The tables of the regions that were chosen, and those of each different image of that
    /// choice. The best of them all is the same for positions that a symmetry maps onto each other.
    choices: Vec<Tables<B>>,
}

impl<B: Bits> MersonRegions<B> {
    pub fn new(
        game: &CanonicalGame<'_, B>,
        start: B,
        goals: &[B],
        memory: &MemoryBudget,
    ) -> Result<Self, Stop> {
        let chosen = choose(all_regions(&game.layout, goals), start);
        let (mut seen, mut choices) = (Vec::new(), Vec::new());
        for symmetry in 0..game.symmetries.order() {
            let mut image: Vec<B> =
                chosen.iter().map(|&region| game.symmetries.image(symmetry, region)).collect();
            sort(&mut image);
            if !seen.contains(&image) {
                choices.push(Tables::new(&image, memory)?);
                seen.push(image);
            }
        }
        Ok(Self { choices })
    }

    /// The largest packings of the regions that are full in `position`.
    #[inline(always)]
    pub fn packing(&self, position: B) -> Packing<B> {
        self.choices.iter().fold(Packing::EMPTY, |best, tables| best.or(tables.packing(position)))
    }
}

/// The regions that hold no smaller one, smallest first, without those that can stay full to the end.
fn all_regions<B: Bits>(layout: &Layout<'_, B>, goals: &[B]) -> Vec<B> {
    let (shape, mut regions) = (layout.shape(), Vec::<B>::new());
    let places =
        PATTERNS.iter().flat_map(|it| (0..shape.holes().len()).map(move |hole| (it, hole)));
    for (pattern, first) in places {
        let bits = pattern.iter().map(|&offset| Some(layout.bit(shape.neighbour(first, offset)?)));
        let Some(region) = bits.collect::<Option<Vec<_>>>().map(B::from_ones) else { continue };
        let is_crossed = |triple: &[usize; 3]| {
            triple.map(|hole| region.has(layout.bit(hole))) == [false, true, false]
        };
        // A lone peg has made the last jump, so it has not stayed where it was.
        let can_stay = |&goal: &B| goal & region == region && goal.count() > 1;
        if !shape.triples().iter().any(is_crossed)
            && !goals.iter().any(can_stay)
            && regions.iter().all(|&smaller| smaller & region != smaller)
        {
            regions.push(region);
        }
    }
    regions
}

/// A greedy packing that prefers the regions which are full at `start`, and then each other region
/// that makes no cluster too large, as far as a word has bits for them.
fn choose<B: Bits>(mut regions: Vec<B>, start: B) -> Vec<B> {
    sort_by_key(&mut regions, |&region| start & region != region);
    let mut chosen = Vec::new();
    for largest in [1, LARGEST_CLUSTER] {
        regions.retain(|&region| {
            chosen.push(region);
            let is_too_large = clusters(&chosen).iter().any(|it| it.len() > largest);
            chosen.pop_if(|_| is_too_large).is_some()
        });
    }
    chosen.truncate(B::WIDTH as usize);
    chosen
}

/// `regions`, divided into the smallest lists of which no two share a hole.
fn clusters<B: Bits>(regions: &[B]) -> Vec<Vec<B>> {
    let mut clusters: Vec<Vec<B>> = Vec::new();
    for &region in regions {
        let mut joined = vec![region];
        clusters.retain_mut(|cluster| {
            if cluster.iter().any(|&other| other & region != B::NONE) {
                joined.append(cluster);
            }
            !cluster.is_empty()
        });
        clusters.push(joined);
    }
    clusters
}
