//! A folder of files that can be made again, shared by any number of processes.
//!
//! Nothing here is an error to a solver: a file that is missing or damaged is not found, and one that
//! cannot be written is not kept. Locks only spare work. A reader is safe without one, since a file
//! gets its name when it is whole.
//!
//! ```text
//! NAME.table                 a whole file, which is read-only
//! NAME.table.lock            held by the process that is making it
//! NAME.table.XXXXXX.partial  being written, or left by a process that was killed
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::envelope::HEADER_BYTES;
use crate::mapped::{CHUNK, protect};
use crate::size_limit::check_size_limit;
use crate::{Format, Mapped};

/// Every file of the cache starts so, and every name ends in a version such as `-v1`. That keeps
/// `clear` off other files in a shared folder.
const PREFIX: &str = "unriddle-";
const WHOLE: &str = ".table";
const LOCK: &str = ".lock";
const PARTIAL: &str = ".partial";

/// A cache folder, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// A file in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CachedFile {
    /// Its name in the folder.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// Whether its writing came to an end.
    pub is_whole: bool,
}

/// A process's turn to make one file. It ends on drop, or with the process.
#[derive(Debug)]
pub struct Turn {
    _lock: Option<File>,
}

impl Cache {
    /// The cache in `folder`. Nothing is read or made yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, name: &str, suffix: &str) -> PathBuf {
        self.folder.join(format!("{PREFIX}{name}{WHOLE}{suffix}"))
    }

    /// Whether there is a file for `name`, sound or not.
    pub fn holds(&self, name: &str) -> bool {
        self.path(name, "").is_file()
    }

    /// How many bytes of content the file for `name` has, sound or not.
    pub fn content_bytes(&self, name: &str) -> Option<usize> {
        usize::try_from(self.path(name, "").metadata().ok()?.len()).ok()?.checked_sub(HEADER_BYTES)
    }

    /// The file for `name`, if it is sound and has `bytes` of content. An error of `poll`, which is
    /// called every few milliseconds, ends the reading.
    pub fn map<E>(
        &self,
        name: &str,
        format: Format,
        bytes: usize,
        poll: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Mapped>, E> {
        Mapped::open(&self.path(name, ""), format, bytes, poll)
    }

    /// The turn to make `name`, or `None` while another has it. Where locks cannot be had, everyone
    /// gets a turn.
    pub fn take_turn(&self, name: &str) -> Option<Turn> {
        let _ = fs::create_dir_all(&self.folder);
        let lock = File::options().read(true).append(true).create(true).open(self.path(name, LOCK));
        let Ok(lock) = lock else { return Some(Turn { _lock: None }) };
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return None,
            Err(TryLockError::Error(_)) => {}
            Ok(()) => {
                let own = format!("{PREFIX}{name}{WHOLE}.");
                let files = self.list().unwrap_or_default();
                for left_over in files.iter().filter(|file| file.name.starts_with(&own)) {
                    let _ = fs::remove_file(self.folder.join(&left_over.name));
                }
            }
        }
        Some(Turn { _lock: Some(lock) })
    }

    /// Stores `parts`, one after another, as the content of `name`. It gives up as soon as `goes_on`
    /// says no, and leaves nothing behind if it fails.
    pub fn write(
        &self,
        name: &str,
        format: Format,
        parts: &[&[u8]],
        mut goes_on: impl FnMut() -> bool,
    ) -> io::Result<()> {
        check_size_limit(
            (HEADER_BYTES + parts.iter().map(|part| part.len()).sum::<usize>()) as u64,
        )?;
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(&format!("{PREFIX}{name}{WHOLE}."))
            .suffix(PARTIAL)
            .make_in(&self.folder, |path| File::create_new(path))?;
        // Whole, aligned chunks let the system keep the file in huge pages.
        let (mut chunk, mut hasher) = (vec![0; HEADER_BYTES], Xxh3::new());
        for mut part in parts.iter().copied() {
            while !part.is_empty() {
                let piece;
                (piece, part) = part.split_at(part.len().min(CHUNK - chunk.len()));
                hasher.update(piece);
                chunk.extend_from_slice(piece);
                if chunk.len() == CHUNK {
                    goes_on().then_some(()).ok_or(io::ErrorKind::Interrupted)?;
                    file.write_all(&chunk)?;
                    chunk.clear();
                }
            }
        }
        file.write_all(&chunk)?;
        file.rewind()?;
        file.write_all(&format.header(hasher.digest()))?;
        protect(file.as_file());
        // There is no waiting for the disk: what a power cut spoils fails its hash, and is made again.
        file.persist(self.path(name, "")).map(drop).map_err(|refusal| refusal.error)
    }

    /// The files, whole or not, by name. A folder that does not exist has none.
    pub fn list(&self) -> io::Result<Vec<CachedFile>> {
        let mut files = self.own_files()?;
        files.retain(|file| !file.name.ends_with(LOCK));
        Ok(files)
    }

    /// Removes the cache's own files, and lists them. Processes that use one go on undisturbed.
    pub fn clear(&self) -> io::Result<Vec<CachedFile>> {
        let listed = self.list()?;
        for file in self.own_files()? {
            match fs::remove_file(self.folder.join(file.name)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(listed)
    }

    fn own_files(&self) -> io::Result<Vec<CachedFile>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let (Ok(name), Ok(metadata)) = (entry.file_name().into_string(), entry.metadata())
            else {
                continue;
            };
            let Some((stem, suffix)) =
                name.strip_prefix(PREFIX).and_then(|it| it.split_once(WHOLE))
            else {
                continue;
            };
            let is_whole = suffix.is_empty();
            let is_versioned =
                stem.rsplit_once("-v").is_some_and(|(_, it)| it.parse::<u32>().is_ok());
            let is_partial = suffix.starts_with('.') && suffix.ends_with(PARTIAL);
            if is_versioned && (is_whole || suffix == LOCK || is_partial) && !metadata.is_dir() {
                files.push(CachedFile { name, bytes: metadata.len(), is_whole });
            }
        }
        files.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTES: Format = Format { kind: *b"notes   ", version: 1 };

    fn read(cache: &Cache, bytes: usize) -> Option<Mapped> {
        cache.map("a-v1", NOTES, bytes, || Ok::<(), ()>(())).unwrap()
    }

    #[test]
    fn a_file_of_several_chunks_is_an_ordinary_envelope_and_maps_back() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path().join("not/yet"));
        let content: Vec<u8> = (0..2 * CHUNK + 5).map(|index| (index % 251) as u8).collect();
        cache.write("a-v1", NOTES, &[&content[..9], &content[9..]], || true).unwrap();
        assert!(fs::read(cache.path("a-v1", "")).unwrap() == NOTES.seal(&content));
        assert!(read(&cache, content.len()).unwrap().content() == content);
        assert_eq!(cache.map("a-v1", NOTES, content.len(), || Err("stop")).unwrap_err(), "stop");
    }

    #[test]
    fn no_cut_and_no_flipped_bit_is_mapped() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, sound) = (Cache::new(folder.path()), NOTES.seal(b"text"));
        for position in 0..sound.len() {
            let flips = (0..8).map(|bit| {
                let mut changed = sound.clone();
                changed[position] ^= 1 << bit;
                changed
            });
            for damaged in flips.chain([sound[..position].to_vec()]) {
                cache.clear().unwrap();
                fs::write(cache.path("a-v1", ""), damaged).unwrap();
                assert!(read(&cache, 4).is_none());
            }
        }
    }

    #[test]
    fn a_mapped_file_outlives_its_removal_and_notices_a_write() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        let mut file = File::create(cache.path("a-v1", "")).unwrap();
        file.write_all(&NOTES.seal(b"text")).unwrap();
        let mapped = read(&cache, 4).unwrap();
        cache.clear().unwrap();
        assert!(mapped.is_unchanged() && mapped.content() == b"text");
        file.write_all(b"!").unwrap();
        assert!(!mapped.is_unchanged());
    }

    #[cfg(unix)]
    #[test]
    fn a_file_is_read_only_once_it_is_written_or_mapped_and_can_still_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        let is_read_only = || cache.path("a-v1", "").metadata().unwrap().permissions().readonly();
        fs::write(cache.path("a-v1", ""), NOTES.seal(b"old!")).unwrap();
        let old = read(&cache, 4).unwrap();
        assert!(is_read_only() && old.is_unchanged());
        cache.write("a-v1", NOTES, &[b"new!"], || true).unwrap();
        assert!(is_read_only());
        assert_eq!([old.content(), read(&cache, 4).unwrap().content()], [b"old!", b"new!"]);
    }

    #[test]
    fn an_abandoned_write_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        assert!(cache.write("a-v1", NOTES, &[&vec![0; CHUNK]], || false).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn one_has_the_turn_and_sweeps_up_after_a_killed_writer() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        fs::write(cache.path("a-v1", ".123456.partial"), "half").unwrap();
        assert!(!cache.list().unwrap()[0].is_whole);
        let turn = cache.take_turn("a-v1").unwrap();
        assert!(cache.take_turn("a-v1").is_none() && cache.take_turn("b-v1").is_some());
        assert_eq!(cache.list().unwrap(), []);
        drop(turn);
        assert!(cache.take_turn("a-v1").is_some());
    }

    #[test]
    fn clearing_spares_other_peoples_files() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        for name in
            ["mine.table", "unriddle-notes.txt", "unriddle-a-v1.table.bak", "unriddle-my.table"]
        {
            fs::write(folder.path().join(name), "").unwrap();
        }
        drop(cache.take_turn("a-v1"));
        cache.write("a-v1", NOTES, &[b"text"], || true).unwrap();
        assert_eq!(cache.clear().unwrap().len(), 1);
        assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    }
}
