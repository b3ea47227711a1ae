//! A stored file mapped into memory, which processes then share.
#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::path::Path;
use std::time::SystemTime;

use memmap2::Mmap;
use xxhash_rust::xxh3::Xxh3;

use crate::Format;
use crate::envelope::HEADER_BYTES;

/// The bytes that are read or written between two looks at the caller's limits.
pub(crate) const CHUNK: usize = 2 << 20;

/// The content of a file whose every byte has been checked against its hash.
#[derive(Debug)]
pub struct Mapped {
    map: Mmap,
    file: File,
    stamp: Stamp,
}

/// A file's length, and when it was last written.
type Stamp = (u64, Option<SystemTime>);

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

/// Makes `file` read-only. Copying over a mapped file would cut it short, and whoever maps it would die of
/// SIGBUS. Windows refuses that by itself, and would not let a read-only file be replaced.
pub(crate) fn protect(file: &File) {
    let permissions = file.metadata().map(|found| found.permissions());
    if let Some(mut permissions) = permissions.ok().filter(|it| cfg!(unix) && !it.readonly()) {
        permissions.set_readonly(true);
        // Another user's file, or one on a read-only disk, serves as it is.
        let _ = file.set_permissions(permissions);
    }
}

impl Mapped {
    /// `None` unless `path` is a sound file of exactly this format, with `bytes` of content.
    pub(crate) fn open<E>(
        path: &Path,
        format: Format,
        bytes: usize,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Self>, E> {
        let Some(this) = Self::unchecked(path, HEADER_BYTES + bytes) else { return Ok(None) };
        let mut hasher = Xxh3::new();
        for start in (0..this.map.len()).step_by(CHUNK) {
            poll()?;
            let end = this.map.len().min(start + CHUNK);
            if !this.load(start, end) {
                return Ok(None);
            }
            hasher.update(&this.map[start.max(HEADER_BYTES)..end]);
        }
        let expected = (format.version, hasher.digest());
        let is_sound = format.split(&this.map).is_ok_and(|found| (found.0, found.1) == expected);
        Ok(is_sound.then_some(this).inspect(|this| protect(&this.file)))
    }

    fn unchecked(path: &Path, length: usize) -> Option<Self> {
        // Opening a pipe would wait for a writer.
        let file = path.is_file().then(|| File::open(path).ok())??;
        let stamp = stamp(&file.metadata().ok()?);
        // SAFETY: a stored file is read-only, and is replaced only by renaming, so the mapped bytes
        // stay as they are. `is_unchanged` tells if another program has written all the same.
        let map = unsafe { Mmap::map(&file) }.ok()?;
        #[cfg(all(target_os = "linux", not(portable)))]
        let _ = map.advise(memmap2::Advice::HugePage);
        (map.len() == length).then_some(Self { map, file, stamp })
    }

    /// Reads a range in. A failing disk is then an error, where a first touch would be a signal.
    #[cfg(all(target_os = "linux", not(portable)))]
    fn load(&self, start: usize, end: usize) -> bool {
        match self.map.advise_range(memmap2::Advice::PopulateRead, start, end - start) {
            Ok(()) => true,
            // Kernels before 5.14 do not know this advice.
            Err(error) => error.kind() == std::io::ErrorKind::InvalidInput,
        }
    }

    #[cfg(any(not(target_os = "linux"), portable))]
    fn load(&self, _start: usize, _end: usize) -> bool {
        true
    }

    /// What follows the header.
    #[inline]
    pub fn content(&self) -> &[u8] {
        &self.map[HEADER_BYTES..]
    }

    /// Whether nothing has written into the file since it was checked. Replacing or removing it does
    /// no harm.
    pub fn is_unchanged(&self) -> bool {
        self.file.metadata().is_ok_and(|now| stamp(&now) == self.stamp)
    }
}
