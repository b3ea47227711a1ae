//! Pattern databases for the multi-tile metric.
//!
//! A *view* paints the tiles in three or four colours, in bands, and does not tell those of one
//! colour apart. A *class* is the painted boards that differ only by a move along the blank's column,
//! or along its row. Each board is in two classes, one of each axis, and a solution goes from class
//! to class. A table gives each class the fewest such crossings to one that holds the goal, which
//! leaves one more move to make.
//!
//! A crossing changes that distance by one at most, so two bits hold it modulo three. A search seldom
//! gains from the greatest distances, so a table stops at its *cap* and gives that for all the rest.

use unriddle_search::{Meter, Reservation, Slab, Stop, prefetch};

use super::sequences::{Crossings, Numbering, Sequence, home_line, line_number, reading, sequence};
use super::{Axis, line_length, locate};
use crate::solver::database_store::{PatternSize, Source, Tables};
use crate::solver::standard::{Position, Shape};
use crate::solver::table_file::{Bits, TableFile};

/// The largest board that gets tables.
pub(in crate::solver) const MAX_CELLS: usize = 16;
pub(super) const VIEWS: usize = 2;
/// The entries in a word of a table. The search that fills it keeps a bit for each in half a word.
const WORD_ENTRIES: usize = 32;
const WORDS_PER_POLL: usize = 1 << 12;
/// A table is capped once it has reached so many hundredths of its entries.
const FILLED_PERCENT: u64 = 40;
/// Filling this many entries takes about as long as one node.
const ENTRIES_PER_NODE: u64 = 8;
/// Covers the numbering and the crossings.
const INDEX_BYTES: u64 = 1 << 20;

/// A class in both views.
#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    sequences: [Sequence; VIEWS],
    pub(super) distances: [u8; VIEWS],
    pub(super) axis: u8,
    /// The blank's line along that axis.
    pub(super) line: u8,
}

/// The tables of one shape. One view has bands of rows, and the other of columns. Where the goal is
/// its own image in the diagonal, the second reads the first one's table with the axes exchanged.
#[derive(Debug)]
pub(in crate::solver) struct ColourTables {
    size: PatternSize,
    index: Index,
    tables: Vec<Bits>,
    _room: Reservation,
}

/// The entries of a table: for each line, a row with one for each sequence. A last word has the cap.
#[derive(Debug)]
struct Index {
    shape: Shape,
    /// Each tile's colour in each view.
    colours: [Vec<u8>; VIEWS],
    numbering: Numbering,
    crossings: Crossings,
    row_words: usize,
}

fn colour_count(size: PatternSize) -> usize {
    if size == PatternSize::Large { 4 } else { 3 }
}

/// The colours of the tiles, in bands of lines along `axis`.
fn bands(shape: Shape, size: PatternSize, axis: Axis) -> Vec<u8> {
    let (mut colours, tiles) = (vec![0; shape.cells()], shape.cells() - 1);
    for (index, tile) in reading(shape, axis).filter(|&cell| cell != shape.blank_home).enumerate() {
        colours[tile] = ((tiles - 1 - index) * colour_count(size) / tiles) as u8;
    }
    colours
}

/// The views that have a table of their own.
fn own_views(shape: Shape) -> std::ops::Range<usize> {
    0..if shape.is_symmetric() { 1 } else { VIEWS }
}

fn file<'a>(source: Source<'a>, shape: Shape, size: PatternSize, view: usize) -> TableFile<'a> {
    let colours = sequence(bands(shape, size, 1 - view).into_iter());
    TableFile::new(source, "multi", shape, colours)
}

impl Tables for ColourTables {
    fn stored_sizes(_: Shape) -> &'static [PatternSize] {
        &[PatternSize::Large]
    }

    fn price(shape: Shape, size: PatternSize) -> u64 {
        let (mut counts, mut orders) = ([0; 4], 1);
        let colours = bands(shape, size, 0);
        for (placed, tile) in (1..).zip((0..shape.cells()).filter(|&it| it != shape.blank_home)) {
            let count = &mut counts[usize::from(colours[tile])];
            *count += 1;
            orders = orders * placed / *count;
        }
        orders * ((shape.rows + shape.columns) * own_views(shape).len()) as u64 / ENTRIES_PER_NODE
    }

    fn are_stored(shape: Shape, size: PatternSize, source: Source<'_>) -> bool {
        own_views(shape).all(|view| file(source, shape, size, view).exists())
    }

    fn obtain(
        shape: Shape,
        size: PatternSize,
        source: Source<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let _room = Reservation::new(meter.memory(), INDEX_BYTES)?;
        let (index, mut tables) = (Index::new(shape, size), Vec::new());
        for view in own_views(shape) {
            let bytes = (index.words() + 1) * size_of::<u64>();
            tables.push(
                file(source, shape, size, view)
                    .obtain(bytes, meter, &|meter| index.fill(view, meter))?,
            );
        }
        Ok(Self { size, index, tables, _room })
    }

    fn kind(&self) -> (Shape, PatternSize) {
        (self.index.shape, self.size)
    }

    fn are_intact(&self) -> bool {
        self.tables.iter().all(Bits::are_intact)
    }
}

impl ColourTables {
    /// The class of `position` along `axis`.
    pub(super) fn class_of(&self, position: &Position, axis: Axis) -> Class {
        let line = locate(position.shape, axis, position.blank()).0;
        let sequences = [0, 1].map(|view| self.index.sequence_of(position, view, axis));
        let distances = [0, 1].map(|view| self.distance(view, (axis, line), sequences[view]));
        Class { sequences, distances, axis: axis as u8, line: line as u8 }
    }

    /// The class across `class` at `place`, still with the old distances, and its entries, which start
    /// to load.
    #[inline]
    pub(super) fn crossing(&self, class: &Class, place: usize) -> (Class, [u32; VIEWS]) {
        let (axis, line) = (usize::from(class.axis), usize::from(class.line));
        let (mut next, mut entries) =
            (Class { axis: 1 - class.axis, line: place as u8, ..*class }, [0; VIEWS]);
        for (view, sequence) in next.sequences.iter_mut().enumerate() {
            *sequence = self.index.crossings.across(*sequence, (axis, line), place);
            let entry = self.entry(view, (1 - axis, place), *sequence);
            prefetch(&self.bytes(view)[entry / 4]);
            entries[view] = entry as u32;
        }
        (next, entries)
    }

    /// Whether a [`crossing`](Self::crossing) is within `most` of the goal. If so, it gets its distances.
    #[inline]
    pub(super) fn is_within(&self, class: &mut Class, entries: [u32; VIEWS], most: u32) -> bool {
        (0..VIEWS).fold(true, |is_within, view| {
            let distance = &mut class.distances[view];
            let rise = (self.residue(view, entries[view] as usize) + 4 - *distance % 3) % 3;
            *distance = (*distance + rise).wrapping_sub(1);
            is_within & (u32::from(*distance) <= most)
        })
    }

    /// The whole distance of a class, found by walking downhill. There is no way down from the goal,
    /// nor from most classes beyond the cap.
    fn distance(
        &self,
        view: usize,
        (mut axis, mut line): (Axis, usize),
        mut sequence: Sequence,
    ) -> u8 {
        let (shape, bytes) = (self.index.shape, self.bytes(view));
        let cap = bytes[bytes.len() - size_of::<u64>()];
        for distance in 0..cap {
            if line == home_line(shape, axis)
                && sequence == self.index.sequence_of(&Position::goal(shape), view, axis)
            {
                return distance;
            }
            let lower = (self.residue(view, self.entry(view, (axis, line), sequence)) + 2) % 3;
            let across =
                |place| (place, self.index.crossings.across(sequence, (axis, line), place));
            let is_lower = |&(place, next): &_| {
                self.residue(view, self.entry(view, (1 - axis, place), next)) == lower
            };
            let Some(next) = (0..line_length(shape, axis)).map(across).find(is_lower) else {
                break;
            };
            (axis, (line, sequence)) = (1 - axis, next);
        }
        cap
    }

    #[inline]
    fn bytes(&self, view: usize) -> &[u8] {
        self.tables[view.min(self.tables.len() - 1)].bytes()
    }

    #[inline]
    fn entry(&self, view: usize, (axis, line): (Axis, usize), sequence: Sequence) -> usize {
        self.index.entry((axis ^ usize::from(view >= self.tables.len()), line), sequence)
    }

    #[inline]
    fn residue(&self, view: usize, entry: usize) -> u8 {
        self.bytes(view)[entry / 4] >> (2 * (entry % 4)) & 3
    }
}

impl Index {
    fn new(shape: Shape, size: PatternSize) -> Self {
        let colours = [1, 0].map(|axis| bands(shape, size, axis));
        let tiles = (0..shape.cells()).filter(|&tile| tile != shape.blank_home);
        let numbering =
            Numbering::new(sequence(tiles.map(|tile| colours[0][tile])), shape.cells() - 1);
        let row_words = numbering.count().div_ceil(WORD_ENTRIES);
        Self { shape, colours, numbering, crossings: Crossings::new(shape), row_words }
    }

    fn words(&self) -> usize {
        (self.shape.rows + self.shape.columns) * self.row_words
    }

    fn sequence_of(&self, position: &Position, view: usize, axis: Axis) -> Sequence {
        let tiles = reading(self.shape, axis).map(|cell| usize::from(position.tiles[cell]));
        sequence(
            tiles
                .filter(|&tile| tile != self.shape.blank_home)
                .map(|tile| self.colours[view][tile]),
        )
    }

    #[inline]
    fn entry(&self, (axis, line): (Axis, usize), sequence: Sequence) -> usize {
        line_number(self.shape, axis, line) * self.row_words * WORD_ENTRIES
            + self.numbering.number(sequence)
    }

    /// The table of `view`, by breadth-first search from the two classes of the goal.
    fn fill(&self, view: usize, meter: &mut Meter) -> Result<Slab<u64>, Stop> {
        meter.stage(format_args!("building multi-tile pattern tables"));
        let (shape, words) = (self.shape, self.words());
        let set = || Slab::<u32>::zeroed(words, meter.memory());
        let (mut seen, mut layer, mut reached) = (set()?, set()?, set()?);
        let mut table = Slab::<u64>::zeroed(words + 1, meter.memory())?;
        for axis in 0..2 {
            let goal = self.sequence_of(&Position::goal(shape), view, axis);
            let entry = self.entry((axis, home_line(shape, axis)), goal);
            reached[entry / WORD_ENTRIES] |= 1 << (entry % WORD_ENTRIES);
        }
        let (mut distance, mut filled) = (0, 0);
        loop {
            let before = filled;
            for word in 0..words {
                layer[word] = std::mem::take(&mut reached[word]) & !seen[word];
                seen[word] |= layer[word];
                filled += u64::from(layer[word].count_ones());
                table[word] |= spread(layer[word]) * (distance % 3);
            }
            distance += 1;
            if filled == before || 100 * filled >= FILLED_PERCENT * (words * WORD_ENTRIES) as u64 {
                break;
            }
            self.expand(&layer, &mut reached, meter)?;
        }
        for (word, seen) in table.iter_mut().zip(seen.iter()) {
            *word = (*word | (spread(!seen) * (distance % 3))).to_le();
        }
        table[words] = distance.to_le();
        Ok(table)
    }

    /// Marks in `reached` every class across one of `layer`.
    fn expand(&self, layer: &[u32], reached: &mut [u32], meter: &mut Meter) -> Result<(), Stop> {
        let lines = (0..2)
            .flat_map(|axis| (0..line_length(self.shape, 1 - axis)).map(move |line| (axis, line)));
        for ((axis, line), row) in lines.zip(layer.chunks(self.row_words)) {
            let mut sequence_of = self.numbering.sequences();
            for (word, mut bits) in row.iter().copied().enumerate() {
                if word % WORDS_PER_POLL == 0 {
                    meter.poll()?;
                }
                while bits != 0 {
                    let sequence =
                        sequence_of(word * WORD_ENTRIES + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                    for place in 0..line_length(self.shape, axis) {
                        let next = self.crossings.across(sequence, (axis, line), place);
                        let entry = self.entry((1 - axis, place), next);
                        reached[entry / WORD_ENTRIES] |= 1 << (entry % WORD_ENTRIES);
                    }
                }
            }
        }
        Ok(())
    }
}

/// `bits` with a zero after each.
#[inline]
fn spread(bits: u32) -> u64 {
    let step = |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(bits.into(), step)
}
