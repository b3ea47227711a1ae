//! Checkpoints: the costliest entries of the main transposition table, kept in a file.
//!
//! An entry is true of its position whatever search proved it. So a search that starts again from
//! its root runs straight through the finished subtrees, and nothing of its stack need be saved.
//! `docs/formats.md` has the layout.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, io};

use unriddle_search::{Meter, Stop};
use unriddle_store::{Damage, Format};
use unriddle_text::InputError;

use super::transposition::{Interval, Replacement, TableKey, Tables, lock};
use crate::Size;

const FORMAT: Format = Format { kind: *b"c4search", version: 1 };
const ENTRY_BYTES: usize = 19;
/// The most entries in a file.
const MOST_ENTRIES: usize = 500_000;
/// A file has one entry for so many of the table's, so that its copies in memory stay small beside that.
const TABLE_SHARE: usize = 32;
const WORK_LEVELS: usize = 16;
/// Entries that are restored between two looks at the limits.
const POLL_ENTRIES: usize = 4096;
/// The nodes between two saves are a quarter of all so far, within these bounds.
const SAVE_NODES: (u64, u64) = (1 << 21, 1 << 29);

/// What is proved of one position.
#[derive(Clone, Copy)]
struct Entry {
    /// Its transposition key, with `rows + 1` bits for each column.
    key: u128,
    known: Interval,
    /// The logarithm to base 4 of the nodes that the proof took.
    work: u32,
}

impl Entry {
    fn from_bytes(&[key @ .., least, most, work]: &[u8; ENTRY_BYTES]) -> Self {
        let [least, most] = [least, most].map(|byte| byte.cast_signed().into());
        Self { key: u128::from_le_bytes(key), known: Interval { least, most }, work: work.into() }
    }

    fn write(self, file: &mut Vec<u8>) {
        file.extend(self.key.to_le_bytes());
        file.extend([self.known.least as u8, self.known.most as u8, self.work as u8]);
    }

    fn fits(self, size: Size) -> bool {
        let (stride, widest) = (size.rows() + 1, size.cells() as i64 / 2);
        let column = |index: usize| self.key >> (index * stride) << (128 - stride);
        let Interval { least, most } = self.known;
        (0..size.columns()).all(|index| column(index) != 0)
            && self.key.unbounded_shr((size.columns() * stride) as u32) == 0
            && least.max(-widest) <= most.min(widest)
    }
}

type Save = dyn Fn(&[u8]) -> io::Result<()> + Send + Sync;

/// What long searches on one size of board have proved, saved now and then so that they can go on after
/// a kill. See [`Solver::with_checkpoint`](crate::Solver::with_checkpoint).
pub struct Checkpoint {
    pub(super) size: Size,
    save: Box<Save>,
    /// The entries as they are in the file. The thread that is saving holds the lock.
    entries: Mutex<Vec<u8>>,
    failure: Mutex<Option<String>>,
    nodes: AtomicU64,
    saved_nodes: AtomicU64,
}

impl Checkpoint {
    /// Goes on from `file`, or starts with nothing. `save` must replace the file with the bytes that it is
    /// given, whole or not at all. It is called at once, so that a file that cannot be written is refused
    /// before any work is done.
    pub fn new(
        size: Size,
        file: Option<&[u8]>,
        save: impl Fn(&[u8]) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self, InputError> {
        let (own, entries) = file.map_or(Ok((size, &[][..])), read).map_err(|damage| {
            InputError::new(format!("this cannot be read as a Connect-4 checkpoint: {damage}"))
        })?;
        if own != size {
            let message = format!("this checkpoint is for {own}, and the board is {size}");
            return Err(InputError::new(message));
        }
        let (failure, nodes, saved_nodes) = Default::default();
        let (save, entries) = (Box::new(save), Mutex::new(entries.to_vec()));
        let checkpoint = Self { size, save, entries, failure, nodes, saved_nodes };
        checkpoint.write(&lock(&checkpoint.entries));
        checkpoint.failure().map_or(Ok(checkpoint), |cause| Err(InputError::new(cause)))
    }

    /// Why the latest save failed, if it did. The search goes on all the same.
    pub fn failure(&self) -> Option<String> {
        lock(&self.failure).clone()
    }

    /// Puts the saved entries in the main table.
    pub(super) fn restore<B: TableKey>(
        &self,
        tables: &Tables<B>,
        max_table_bytes: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (saved, geometry) = (lock(&self.entries), &tables.geometry);
        let wanted =
            (TABLE_SHARE * entries(&saved).len() * size_of::<B::Bucket>() / B::ENTRIES) as u64;
        tables.enlarge(wanted.min(max_table_bytes), meter)?;
        let table = tables.main_table();
        for (number, Entry { key, known, work }) in entries(&saved).enumerate() {
            if number % POLL_ENTRIES == 0 {
                meter.poll()?;
            }
            let key = geometry.unpacked(key).scrambled(geometry);
            table.store(key, known, work, Replacement::LeastWork);
        }
        Ok(())
    }

    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Saves, if the work since the last time is worth that at this `moment`.
    pub(super) fn save_if_due<B: TableKey>(&self, moment: Moment, tables: &Tables<B>) {
        let nodes = self.nodes.load(Relaxed);
        let allowed = match moment {
            Moment::Searching => (nodes / 4).clamp(SAVE_NODES.0, SAVE_NODES.1),
            // Of many positions in a row, few are followed by a save.
            Moment::Solved => nodes / 100,
            Moment::Stopped => 0,
        };
        let claim = |saved: u64| (nodes.saturating_sub(saved) > allowed).then_some(nodes);
        if self.saved_nodes.fetch_update(Relaxed, Relaxed, claim).is_ok() {
            self.save(tables);
        }
    }

    /// Saves the costliest entries among those of the main table and those that were saved before.
    fn save<B: TableKey>(&self, tables: &Tables<B>) {
        let (mut saved, table, geometry) =
            (lock(&self.entries), tables.main_table(), &tables.geometry);
        let is_lost = |it: &Entry| !table.has(geometry.unpacked(it.key).scrambled(geometry));
        let lost = || entries(&saved).filter(is_lost);

        // How many entries to take of each amount of work.
        let mut quotas = [0; WORK_LEVELS];
        let level = |work: u32| (work as usize).min(WORK_LEVELS - 1);
        table.for_each(|_, _, work| quotas[level(work)] += 1);
        lost().for_each(|entry| quotas[level(entry.work)] += 1);
        let mut room =
            (table.capacity() / TABLE_SHARE).max(entries(&saved).len()).min(MOST_ENTRIES);
        for quota in quotas.iter_mut().rev() {
            *quota = room.min(*quota);
            room -= *quota;
        }

        let mut chosen = Vec::new();
        let mut takes = |work| {
            let quota = &mut quotas[level(work)];
            quota.checked_sub(1).map(|left| *quota = left).is_some()
        };
        lost().filter(|entry| takes(entry.work)).for_each(|entry| entry.write(&mut chosen));
        table.for_each(|key, known, work| {
            if takes(work) {
                let key = geometry.packed(key.unscrambled(geometry));
                Entry { key, known, work }.write(&mut chosen);
            }
        });
        *saved = chosen;
        self.write(&saved);
    }

    fn write(&self, entries: &[u8]) {
        let header = [self.size.columns() as u8, self.size.rows() as u8];
        let result = (self.save)(&FORMAT.seal(&[&header, entries].concat()));
        *lock(&self.failure) = result.err().map(|error| format!("it cannot be written: {error}"));
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Checkpoint").field("size", &self.size).finish_non_exhaustive()
    }
}

/// Where a search stands.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    Searching,
    Solved,
    Stopped,
}

fn entries(bytes: &[u8]) -> impl ExactSizeIterator<Item = Entry> {
    bytes.as_chunks().0.iter().map(Entry::from_bytes)
}

/// The size and the entries of a file.
fn read(file: &[u8]) -> Result<(Size, &[u8]), Damage> {
    let (_, content) = FORMAT.open(file)?;
    let (&[columns, rows], rest) = content.split_first_chunk().ok_or(Damage::Corrupt)?;
    let size = Size::new(columns.into(), rows.into()).map_err(|_| Damage::Corrupt)?;
    let is_sound = rest.len().is_multiple_of(ENTRY_BYTES) && entries(rest).all(|it| it.fits(size));
    if is_sound { Ok((size, rest)) } else { Err(Damage::Corrupt) }
}
